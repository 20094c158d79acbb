//! Aligning, splitting and graphs.

use crate::{common::random_sets, guess, show};
use setjoin::Sets;
use setjoin::random::stream;
use setjoin::read::{NamedSets, Names, Sides, Split, align, graph, split};

fn both(sides: &Sides) -> [String; 2] {
    let one = |names: &Names, sets: &Sets| {
        show(&NamedSets::new(names.clone(), sides.items.clone(), sets.clone()).unwrap())
    };
    [one(&sides.alice_names, &sides.alice), one(&sides.bob_names, &sides.bob)]
}

fn aligned(alice: &[&str], bob: &[&str]) -> Sides {
    align(NamedSets::from_rows([alice]).unwrap(), NamedSets::from_rows([bob]).unwrap()).unwrap()
}

#[test]
fn sides_share_the_union_of_their_items() {
    let sides = aligned(&["a10", " 1", "é"], &["a9", "1", "01"]);
    assert!(sides.items.iter().eq(["1", "01", "a9", "a10", "é"]));
    assert_eq!(both(&sides), ["1: 1|a10|é", "1: 1|01|a9"]);
    assert_eq!(sides.name_bits(), 8 * "1\n01\na9\na10\né\n".len() as u64);
}

#[test]
fn a_callers_items_may_be_unsorted_or_repeated() {
    let items = Names::from_packed("b\0a\0 b\0".into());
    let sets =
        NamedSets::new(Names::numbered(1), items.clone(), Sets::from_rows(3, [[0, 1, 2]]).unwrap()).unwrap();
    assert_eq!(both(&align(sets.clone(), sets).unwrap()), ["1: a|b", "1: a|b"]);
    assert!(NamedSets::new(Names::numbered(1), items, Sets::new(3)).is_err());
    assert!(NamedSets::from_rows([["a\0b"]]).is_err());
}

#[test]
fn hints_name_near_misses() {
    let hints = |alice: &[&str], bob: &[&str]| aligned(alice, bob).hints.join(" ");
    assert_eq!(hints(&["a", "B", "b"], &["a", "c"]), "");
    assert!(hints(&["a"], &["b"]).contains("share no item"));
    assert!(hints(&["x", "été"], &["x", "ÉTÉ"]).contains("“été” and Bob's “ÉTÉ” differ only in letter case"));
    assert!(hints(&["x", "Tea"], &["x", "TEA"]).contains("letter case"));
    assert!(hints(&["x", "007"], &["x", "7.0"]).contains("zeros"));
}

#[test]
fn a_graph_splits_into_targets_and_sources() {
    let edges = guess("1 2\n1 10\n2 10\n").sets;
    assert_eq!(both(&split(edges.clone(), Split::TwoHop, 0).unwrap()), ["1: 2|10; 2: 10", "2: 1; 10: 1|2"]);
    let square = graph(&edges).unwrap();
    assert_eq!(show(&square), "1: 2|10; 2: 10; 10: ");
    assert_eq!(square.names, square.items);
}

#[test]
fn splits_deal_every_set_once() {
    let mut rng = stream(1, "splits");
    let mut differing = 0;
    for seed in 0..100 {
        let matrix = random_sets(&mut rng, 30, 12);
        let count = matrix.len();
        let sets = NamedSets::new(Names::numbered(count), Names::numbered(12), matrix.clone()).unwrap();
        let [halves, random] =
            [Split::Halves, Split::Random].map(|how| split(sets.clone(), how, seed).unwrap());
        assert_eq!(halves.alice_names, Names::numbered(count / 2));
        assert_eq!(random.alice.len(), count / 2);
        differing += u32::from(random.alice_names != halves.alice_names);
        for sides in [halves, random] {
            let names = sides.alice_names.iter().chain(sides.bob_names.iter());
            let mut dealt: Vec<(u32, _)> = names
                .map(|name| name.parse().unwrap())
                .zip(sides.alice.iter().chain(sides.bob.iter()))
                .collect();
            dealt.sort();
            assert!(dealt.into_iter().eq((1..).zip(matrix.iter())));
        }
    }
    assert!(differing > 70);
}
