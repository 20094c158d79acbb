mod bad_bytes;
#[path = "../common/mod.rs"]
mod common;
mod lengths;
mod round_trips;

use rand::RngExt;
use setjoin::Sets;
use setjoin::random::Rng;
use setjoin::wire::{Coding, Reader, WireError, Writer};

const CODINGS: [Coding; 2] = [Coding::Plain, Coding::Modelled];

fn written(coding: Coding, sets: &Sets, ordered: bool) -> Writer {
    let mut out = Writer::new(coding);
    if ordered {
        out.sets(sets)
    } else {
        out.unordered_sets(sets)
    }
    out
}

fn read(coding: Coding, bytes: Vec<u8>, universe: u32, ordered: bool) -> Result<Sets, WireError> {
    let mut input = Reader::new(bytes, coding);
    if ordered { input.sets(universe) } else { input.unordered_sets(universe) }
}

fn sorted(sets: &Sets) -> Vec<&[u32]> {
    let mut rows: Vec<_> = sets.iter().collect();
    rows.sort();
    rows
}

/// The length of a list's code, which must decode to that list.
fn checked_bits(coding: Coding, sets: &Sets, ordered: bool) -> u64 {
    let out = written(coding, sets, ordered);
    let bits = out.position();
    let decoded = read(coding, out.finish().0, sets.universe(), ordered).unwrap();
    assert!(if ordered { decoded == *sets } else { sorted(&decoded) == sorted(sets) });
    bits
}

/// A graph of uneven degrees. Each edge is in both directions with chance `mutual`.
fn graph(rng: &mut Rng, nodes: u32, edges: u32, mutual: f64) -> Sets {
    let weights: Vec<u32> = (0..nodes).map(|_| 1 << rng.random_range(0..5)).collect();
    let ends: Vec<u32> =
        (0..).zip(weights).flat_map(|(node, weight)| (0..weight).map(move |_| node)).collect();
    let mut rows = vec![Vec::new(); nodes as usize];
    for _ in 0..edges {
        let [from, to] = [(); 2].map(|()| ends[rng.random_range(0..ends.len())]);
        rows[from as usize].push(to);
        if rng.random_bool(mutual) {
            rows[to as usize].push(from);
        }
    }
    Sets::from_rows(nodes, rows).unwrap()
}

/// Each set is a random part of one of a few templates.
fn clustered(rng: &mut Rng, len: u32, universe: u32) -> Sets {
    let templates: Vec<Vec<u32>> =
        (0..len / 20 + 1).map(|_| (0..16).map(|_| rng.random_range(0..universe)).collect()).collect();
    let rows = (0..len).map(|_| {
        let template = &templates[rng.random_range(0..templates.len())];
        template.iter().copied().filter(|_| rng.random_bool(0.8)).collect::<Vec<_>>()
    });
    Sets::from_rows(universe, rows).unwrap()
}
