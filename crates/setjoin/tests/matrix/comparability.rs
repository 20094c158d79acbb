use crate::{graph, naive_closure, random_graph};
use rand::RngExt;
use setjoin::matrix::{Comparability, comparability};
use setjoin::{Sets, random};

fn edges(graph: &Sets) -> impl Iterator<Item = (u32, u32)> {
    (0..).zip(graph.iter()).flat_map(|(from, row)| row.iter().map(move |&to| (from, to)))
}

fn has(graph: &Sets, from: u32, to: u32) -> bool {
    graph.get(from).binary_search(&to).is_ok()
}

/// The verdict, once its proof has been checked from the definitions.
fn checked_verdict(graph: &Sets) -> bool {
    let adjacent = |a, b| a != b && (has(graph, a, b) || has(graph, b, a));
    match comparability(graph).unwrap() {
        Comparability::Orientation(order) => {
            assert!(edges(graph).all(|(a, b)| a == b || has(&order, a, b) != has(&order, b, a)));
            for (a, b) in edges(&order) {
                assert!(adjacent(a, b) && order.get(b).iter().all(|&c| has(&order, a, c)));
            }
            true
        }
        Comparability::ForcingChain(chain) => {
            assert!(chain.iter().all(|&[a, b]| adjacent(a, b)));
            for (&[a, b], &[c, d]) in chain.iter().zip(&chain[1..]) {
                assert!(if a == c { b != d && !adjacent(b, d) } else { b == d && !adjacent(a, c) });
            }
            assert_eq!(chain.last(), Some(&[chain[0][1], chain[0][0]]));
            false
        }
    }
}

#[test]
fn every_graph_of_up_to_six_nodes_is_decided_with_a_proof() {
    let accepted = (0..=6).map(|nodes| {
        let pairs: Vec<_> = (0..nodes).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
        let chosen =
            |mask: u32| (0..).zip(&pairs).filter(move |(at, _)| mask >> at & 1 == 1).map(|(_, &pair)| pair);
        (0..1 << pairs.len()).filter(|&mask| checked_verdict(&graph(nodes, chosen(mask)))).count()
    });
    assert_eq!(accepted.collect::<Vec<_>>(), [1, 1, 2, 8, 64, 1012, 30164]);
}

#[test]
fn partial_orders_are_accepted_and_damaged_ones_get_a_proof() {
    let rng = &mut random::stream(1, "orders");
    let mut refused = 0;
    for round in 0..200 {
        let nodes = rng.random_range(1..[20, 60, 300][round % 3]);
        let order = naive_closure(&random_graph(rng, nodes, 0.0));
        assert!(checked_verdict(&order));
        let damaged = graph(nodes, edges(&order).filter(|_| rng.random_bool(0.98)));
        refused += usize::from(!checked_verdict(&damaged));
    }
    assert!(refused > 20, "{refused} chains are too few to have tested much");
}

/// A method that costs the sum of the squared degrees would not finish these.
#[test]
fn large_stars_windmills_and_cycles_are_decided() {
    const NODES: u32 = 300_001;
    let star = || (1..NODES).map(|leaf| (0, leaf));
    assert!(checked_verdict(&graph(NODES, star())));
    assert!(checked_verdict(&graph(NODES, star().chain((1..NODES).step_by(2).map(|leaf| (leaf, leaf + 1))))));
    assert!(!checked_verdict(&graph(NODES, (0..NODES).map(|node| (node, (node + 1) % NODES)))));
}
