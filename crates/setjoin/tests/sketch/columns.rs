use crate::common::random_sets;
use rand::RngExt;
use setjoin::Sets;
use setjoin::random::{Rng, stream};
use setjoin::sketch::{Columns, Dyadic, Fingerprint, L0, Linear, Unions, merge};
use setjoin::wire::{Coding, Reader, Writer};

fn encode(columns: &Columns) -> Vec<u8> {
    let mut message = Writer::new(Coding::Plain);
    columns.write(&mut message, ["cells", "values"]);
    message.finish().0
}

fn check_linearity(rng: &mut Rng, matrix: &impl Linear, alice: &Sets) {
    let columns = Columns::new(matrix, &alice.transpose(), 0).unwrap();
    let mut cells = vec![0; matrix.cells()];
    for set in random_sets(rng, 6, alice.universe()).iter() {
        let common = |other: &[u32]| other.iter().filter(|item| set.contains(item)).count() as i32;
        let direct = matrix.sketch(&(0..).zip(alice.iter().map(common)).collect::<Vec<_>>());
        columns.add_to(&mut cells, set, 1);
        assert_eq!(cells, direct);
        columns.clear(&mut cells, set);
        columns.add_to(&mut cells, set, -3);
        merge(&mut cells, &direct, 3);
        assert!(cells.iter().all(|&cell| cell == 0));
    }

    let cut = rng.random_range(0..=alice.len());
    let [low, high] = [0..cut, cut..alice.len()].map(|part| {
        Columns::new(matrix, &alice.select(&part.clone().collect::<Vec<_>>()).transpose(), part.start)
            .unwrap()
    });
    assert_eq!(low.plus(&high).unwrap(), columns);

    let mut message = Reader::new(encode(&columns), Coding::Plain);
    assert_eq!(Columns::read(&mut message, alice.universe(), matrix.cells()).unwrap(), columns);
}

#[test]
fn columns_sum_split_and_travel_as_their_vectors_do() {
    let rng = &mut stream(1, "columns");
    for seed in 0..100 {
        let alice = random_sets(rng, 300, 12);
        check_linearity(rng, &Dyadic::lean(alice.len() << (seed % 9), 3, seed).unwrap(), &alice);
        check_linearity(rng, &L0::new(alice.len(), 0.2, 0.01, seed).unwrap(), &alice);
        check_linearity(rng, &Fingerprint::new(9, 9, 1e-9, seed).unwrap(), &alice);
    }
}

#[test]
fn unions_agree_with_the_estimate_of_the_sum() {
    let rng = &mut stream(1, "unions");
    for seed in 0..200 {
        let alice = random_sets(rng, 300, 12);
        let l0 = L0::with_shape(alice.len(), rng.random_range(1..4), rng.random_range(1..200), seed).unwrap();
        let columns = Columns::new(&l0, &alice.transpose(), 0).unwrap();
        let mut unions = Unions::new(&l0, &columns);
        for set in random_sets(rng, 10, 12).iter() {
            let mut cells = vec![0; l0.cells()];
            columns.add_to(&mut cells, set, 1);
            assert_eq!(unions.estimate(set), l0.estimate(&cells));
        }
    }
}

#[test]
fn a_truncated_message_is_refused() {
    let sets = Sets::from_rows(5, (0..200).map(|set| [set % 5, set % 3])).unwrap();
    let dyadic = Dyadic::lean(200, 2, 1).unwrap();
    let bytes = encode(&Columns::new(&dyadic, &sets.transpose(), 0).unwrap());
    for length in 0..bytes.len() {
        let mut message = Reader::new(bytes[..length].to_vec(), Coding::Plain);
        assert!(Columns::read(&mut message, 5, dyadic.cells()).is_err());
    }
}
