//! Random files: well-formed ones must come back as written, and no others may panic.

use rand::{RngExt, seq::IndexedRandom};
use setjoin::random::{Rng, stream};
use setjoin::read::{Column, Layout, NamedSets, Options, Split, graph, read, split};
use std::collections::{BTreeMap, BTreeSet};

fn text(rng: &mut Rng, pieces: &[&str], most: usize) -> String {
    (0..rng.random_range(1..=most)).map(|_| *pieces.choose(rng).unwrap()).collect()
}

#[test]
fn natural_order_matches_a_naive_comparison() {
    let key = |name: &String| {
        let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        let value = |run: &[u8]| str::from_utf8(run).ok().and_then(|run| run.parse::<u128>().ok());
        let parts: Vec<_> = runs.map(|run| value(run).map_or((run[0], 0), |value| (b'0', value))).collect();
        let mut numbers = name.split(|c: char| !c.is_ascii_digit());
        (parts, numbers.any(|run| run.len() > 1 && run.starts_with('0')), name.clone())
    };
    let mut rng = stream(1, "order");
    for round in 0..300 {
        let pieces = ["1", "9", "0", "12345", "a", "-", ":", "é"];
        let mut names: Vec<_> =
            (0..200).map(|_| text(&mut rng, &pieces[..2 + round % 7], 1 + round % 6)).collect();
        let sets = NamedSets::from_rows([&names]).unwrap();
        names.sort_by_key(key);
        names.dedup();
        assert_eq!(sets.items.iter().collect::<Vec<_>>(), names);
    }
}

#[test]
fn pairs_survive_every_dialect() {
    let mut rng = stream(2, "dialects");
    for _ in 0..3000 {
        let delimiter = *[",", ";", "\t", " ", "|"].choose(&mut rng).unwrap();
        let ending = *["\n", "\r\n", "\r", "\n\n"].choose(&mut rng).unwrap();
        let pad = if rng.random() { " " } else { "" };
        let trailing = delimiter.repeat(rng.random_range(0..3));
        let (always_quoted, indexed) = (rng.random(), delimiter != " " && rng.random());
        let pieces =
            ["a", "7", "é", "long enough for two chunks", " ", ",", ";", "\t", "\"", "\n", "#", "{", "\\"];
        let quote = |cell: &str| match always_quoted || cell.contains([' ', ',', ';', '\t', '"', '\n']) {
            true => format!("{pad}\"{}\"{pad}", cell.replace('"', "\"\"")),
            false => format!("{pad}{cell}{pad}"),
        };
        let line = |index: String, set: &str, item: &str| {
            let index = if indexed { index + delimiter } else { String::new() };
            format!("{index}{}{delimiter}{}{trailing}{ending}", quote(set), quote(item))
        };
        let mut file = line(String::new(), "user", "item");
        let mut expected = BTreeMap::<_, BTreeSet<_>>::new();
        for row in 0..rng.random_range(1..12) {
            let [set, item] = [1, 4].map(|most| format!("x{}y", text(&mut rng, &pieces, most)));
            file += &line(row.to_string(), &set, &item);
            expected.entry(set).or_default().insert(item);
        }
        let sets = read(&file, &Options::default()).unwrap_or_else(|error| panic!("{file:?}: {error}")).sets;
        let members = |set| (sets.names.get(set).to_string(), sets.members(set).map(String::from).collect());
        assert_eq!((0..sets.matrix.len()).map(members).collect::<BTreeMap<_, _>>(), expected, "{file:?}");
    }
}

#[test]
fn noise_gives_sets_or_an_error() {
    let table = "a|user|V1|V2|0|1|2|é|\u{a0}|\u{feff}|\u{fffd}|NA|.0|,|,|;|\t| | |\n|\n|\n|\r|\"|'|\\|#|%|{|}|[|]|=|sep=|\x01";
    let matrix = "0|1|2|3|1 1 |2 2 1\n|-|.|e|9999999999|é|\x01| | | |\n|\n|%";
    let banners = ["coordinate real general", "coordinate pattern symmetric", "array real skew-symmetric"];
    let [table, matrix] = [table, matrix].map(|pieces| pieces.split('|').collect::<Vec<_>>());
    let mut rng = stream(3, "noise");
    let mut accepted = 0;
    for round in 0..60_000 {
        let file = match banners.get(round % 9) {
            Some(banner) => format!("%%MatrixMarket matrix {banner}\n{}", text(&mut rng, &matrix, 12)),
            None => text(&mut rng, &table, 40),
        };
        let columns = [Column::Index(0), Column::Index(1), Column::Index(u32::MAX), Column::Name("a".into())];
        let options = Options {
            layout: sometimes(&mut rng, &[Layout::Lines, Layout::Pairs, Layout::MatrixMarket]),
            header: sometimes(&mut rng, &[true, false]),
            delimiter: sometimes(&mut rng, &[',', ' ', '\t', 'a', '\\', '\'', '\0']),
            set_column: sometimes(&mut rng, &columns),
            item_column: sometimes(&mut rng, &columns),
            skip: sometimes(&mut rng, &[0, 1, u32::MAX]),
            comments: sometimes(&mut rng, &[true, false]),
        };
        let Ok(reading) = read(&file, &options) else { continue };
        let NamedSets { names, items, matrix } = reading.sets;
        let sets = NamedSets::new(names, items, matrix).unwrap();
        assert_eq!(graph(&sets).map(|graph| graph.names == graph.items), Ok(true));
        let sides = split(sets, Split::TwoHop, 0).unwrap();
        assert_eq!(sides.alice.universe(), sides.items.len());
        accepted += 1;
    }
    assert!(accepted > 10_000);
}

fn sometimes<T: Clone>(rng: &mut Rng, values: &[T]) -> Option<T> {
    values.choose(rng).cloned().filter(|_| rng.random_ratio(1, 8))
}
