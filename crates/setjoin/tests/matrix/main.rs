//! Products, closures and comparability, each held to a naive oracle.

mod closure;
mod comparability;
mod product;
mod sets;
mod sketched;

use rand::{RngExt, seq::SliceRandom};
use setjoin::Sets;
use setjoin::matrix::Matrix;
use setjoin::random::Rng;

/// A matrix whose rows range from empty to full and whose columns differ widely in popularity.
fn random_matrix(rng: &mut Rng, rows: u32, cols: u32) -> Sets {
    let typical = f64::from(cols).powf(rng.random::<f64>().powi(2));
    let skew = rng.random_range(1..4);
    let mut all: Vec<Vec<u32>> = Vec::new();
    for _ in 0..rows {
        let size = (typical * 2.0 * rng.random::<f64>().powi(2)) as u32;
        all.push(match rng.random_range(0..200) {
            0 => (0..cols).collect(),
            1..20 if !all.is_empty() => all[rng.random_range(0..all.len())].clone(),
            _ if cols == 0 => Vec::new(),
            _ => (0..size).map(|_| (f64::from(cols) * rng.random::<f64>().powi(skew)) as u32).collect(),
        });
    }
    Sets::from_rows(cols, all).unwrap()
}

fn naive_product(p: &Sets, q: &Sets) -> Sets {
    let rows = p.iter().map(|items| items.iter().flat_map(|&item| q.get(item)).copied().collect::<Vec<_>>());
    Sets::from_rows(q.universe(), rows).unwrap()
}

#[track_caller]
fn assert_holds(matrix: &Matrix, expected: &Sets) {
    assert_eq!(&matrix.to_sets().unwrap(), expected);
    assert_eq!(matrix.count(), expected.entries() as u64);
    for (i, row) in (0..).zip(expected.iter()) {
        for j in (i % 37..expected.universe() + 200).step_by(37).take(20).chain(row.last().copied()) {
            assert_eq!(matrix.has(i, j), row.binary_search(&j).is_ok(), "entry ({i}, {j})");
        }
    }
    assert!(!matrix.has(expected.len(), 0));
}

/// The graph with these edges.
fn graph(nodes: u32, edges: impl IntoIterator<Item = (u32, u32)>) -> Sets {
    let mut rows = vec![Vec::new(); nodes as usize];
    edges.into_iter().for_each(|(from, to)| rows[from as usize].push(to));
    Sets::from_rows(nodes, rows).unwrap()
}

/// A graph without cycles, but for a few edges that are reversed. Its nodes are numbered at random.
fn random_graph(rng: &mut Rng, nodes: u32, reversed: f64) -> Sets {
    let mut names: Vec<u32> = (0..nodes).collect();
    names.shuffle(rng);
    let count = f64::from(nodes) * 8f64.powf(rng.random_range(-1.0..1.0));
    let reach = rng.random_range(1..=nodes.max(1));
    let edges = (0..count as u32).map(|_| {
        let from = rng.random_range(0..nodes);
        let to = (from + rng.random_range(1..=reach)).min(nodes - 1);
        let (from, to) = (names[from as usize], names[to as usize]);
        if rng.random_bool(reversed) { (to, from) } else { (from, to) }
    });
    graph(nodes, edges)
}

fn naive_closure(graph: &Sets) -> Sets {
    let rows = graph.iter().map(|targets| {
        let (mut reached, mut stack) = (vec![false; graph.len() as usize], targets.to_vec());
        while let Some(node) = stack.pop() {
            if !std::mem::replace(&mut reached[node as usize], true) {
                stack.extend(graph.get(node));
            }
        }
        (0..graph.len()).filter(|&node| reached[node as usize]).collect::<Vec<_>>()
    });
    Sets::from_rows(graph.len(), rows).unwrap()
}
