//! Whether a graph's edges can be directed so that the result is transitive.
//!
//! Directing a→b forces a→c when c is adjacent to a but not to b, and c→b when c is adjacent to b but not
//! to a. An orientation exists exactly when no edge forces its own reverse. The search below follows these
//! rules over edge ends: the end of {v, u} at v is the place of u in v's row.

use super::{Matrix, MatrixError, Row, check_square};
use crate::Sets;
use alloc::{vec, vec::Vec};

/// A verdict with its proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Comparability {
    /// Yes: every edge once, directed so that a→b and b→c imply a→c.
    Orientation(Sets),
    /// No: each of these directed edges forces the next, and the last is the reverse of the first.
    ForcingChain(Vec<[u32; 2]>),
}

/// Decides whether `graph`, taken as undirected and without loops, is the graph of a partial order.
/// The time is Õ(edges + triangles), which is Õ(edges^1.5).
///
/// ```
/// use setjoin::Sets;
/// use setjoin::matrix::{Comparability, comparability};
///
/// let cycle = |n| Sets::from_rows(n, (0..n).map(|node| [(node + 1) % n]));
/// assert!(matches!(comparability(&cycle(4)?)?, Comparability::Orientation(_)));
/// assert!(matches!(comparability(&cycle(5)?)?, Comparability::ForcingChain(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn comparability(graph: &Sets) -> Result<Comparability, MatrixError> {
    check_square(graph)?;
    let graph = &undirected(graph);
    let mut search = Search::new(graph)?;
    let mut orientation = Sets::new(graph.len());
    for node in 0..graph.len() {
        let ends = graph.indptr()[node as usize]..graph.indptr()[node as usize + 1];
        for end in ends.clone() {
            // Directing each class's least edge from low to high keeps the classes consistent with each other.
            if search.marks[end as usize] == UNDIRECTED
                && let Some(chain) = search.direct_class(node, end)
            {
                return Ok(Comparability::ForcingChain(chain));
            }
        }
        orientation.push(ends.filter(|&end| search.leaves(end)).map(|end| graph.indices()[end as usize]));
    }
    Ok(Comparability::Orientation(orientation))
}

fn undirected(graph: &Sets) -> Sets {
    let (mut undirected, mut row) = (Sets::new(graph.len()), Vec::new());
    for (node, (targets, sources)) in (0..).zip(graph.iter().zip(graph.transpose().iter())) {
        row.extend_from_slice(targets);
        if targets != sources {
            row.extend_from_slice(sources);
            row.sort_unstable();
            row.dedup();
        }
        undirected.push(row.drain(..).filter(|&other| other != node));
    }
    undirected
}

const UNDIRECTED: u32 = u32::MAX;

struct Search<'g> {
    graph: &'g Sets,
    /// The graph again, with long rows as bits.
    adjacent: Matrix,
    /// For each end, twice the end that forced it (at first, itself), plus 1 if the edge leaves its node there.
    marks: Vec<u32>,
    /// Each node's neighbours along undirected ends, 32 at a time: a word's index, and its bits.
    waiting: Vec<[u32; 2]>,
    /// Each node's range in `waiting`.
    ranges: Vec<[usize; 2]>,
    /// The nodes and ends of the current class, in the order directed.
    queue: Vec<[u32; 2]>,
}

impl<'g> Search<'g> {
    fn new(graph: &'g Sets) -> Result<Self, MatrixError> {
        let (mut waiting, mut ranges) = (Vec::new(), Vec::with_capacity(graph.len() as usize));
        for row in graph.iter() {
            let start = waiting.len();
            waiting.extend(
                row.chunk_by(|a, b| a / 32 == b / 32).map(|run| [run[0] / 32, word(run, run[0] / 32)]),
            );
            ranges.push([start, waiting.len()]);
        }
        let marks = vec![UNDIRECTED; graph.entries()];
        Ok(Self { graph, adjacent: Matrix::from_sets(graph)?, marks, waiting, ranges, queue: Vec::new() })
    }

    /// Directs one edge out of `node` and everything that this forces. A contradiction gives its chain.
    fn direct_class(&mut self, node: u32, end: u32) -> Option<Vec<[u32; 2]>> {
        self.queue.clear();
        self.direct_at(node, end, end, true);
        let mut next = 0;
        while let Some(&[node, end]) = self.queue.get(next) {
            let other = self.graph.indices()[end as usize];
            let opposite = end_at(self.graph, other, node);
            if self.marks[opposite as usize] == UNDIRECTED {
                self.direct_at(other, opposite, end, !self.leaves(end));
            } else if self.leaves(opposite) == self.leaves(end) {
                return Some(self.chain(end, opposite));
            }
            next += 1;
        }
        None
    }

    /// Directs an end, and with it all ends at the same node that a sequence of non-adjacent neighbours
    /// leads to. A neighbour that is looked at and left waiting closes a triangle, which bounds the time.
    fn direct_at(&mut self, node: u32, first: u32, cause: u32, leaves: bool) {
        let mut next = self.queue.len();
        self.marks[first as usize] = 2 * cause + u32::from(leaves);
        self.queue.push([node, first]);
        let [start, mut stop] = self.ranges[node as usize];
        while let Some(&[_, end]) = self.queue.get(next).filter(|_| start < stop) {
            let (neighbours, mut kept) = (self.adjacent.row(self.graph.indices()[end as usize]), start);
            for at in start..stop {
                let [index, waiting] = self.waiting[at];
                let adjacent = match neighbours {
                    Row::Bits(words, _) => words[index as usize],
                    Row::List(list) => {
                        word(&list[list.partition_point(|&other| other / 32 < index)..], index)
                    }
                };
                let mut forced = waiting & !adjacent;
                while forced != 0 {
                    let found = end_at(self.graph, node, index * 32 + forced.trailing_zeros());
                    if found != first {
                        self.marks[found as usize] = 2 * end + u32::from(leaves);
                        self.queue.push([node, found]);
                    }
                    forced &= forced - 1;
                }
                self.waiting[kept] = [index, waiting & adjacent];
                kept += usize::from(waiting & adjacent != 0);
            }
            (stop, next) = (kept, next + 1);
        }
        self.ranges[node as usize][1] = stop;
    }

    fn leaves(&self, end: u32) -> bool {
        self.marks[end as usize] & 1 == 1
    }

    /// The directed edges from one end back to the last cause it shares with the other, and on to the other.
    fn chain(&self, from: u32, to: u32) -> Vec<[u32; 2]> {
        let causes = |first: u32| -> Vec<u32> {
            let cause = |&end: &u32| Some(self.marks[end as usize] / 2).filter(|&cause| cause != end);
            core::iter::successors(Some(first), cause).collect()
        };
        let (mut up, mut down) = (causes(from), causes(to));
        let shared = up.iter().rev().zip(down.iter().rev()).take_while(|(a, b)| a == b).count();
        up.truncate(up.len() - shared + 1);
        down.truncate(down.len() - shared);
        let mut chain = Vec::new();
        for &end in up.iter().chain(down.iter().rev()) {
            let node = self.graph.indptr().partition_point(|&start| start <= end) as u32 - 1;
            let other = self.graph.indices()[end as usize];
            let edge = if self.leaves(end) { [node, other] } else { [other, node] };
            if chain.last() != Some(&edge) {
                chain.push(edge);
            }
        }
        chain
    }
}

fn end_at(graph: &Sets, node: u32, neighbour: u32) -> u32 {
    graph.indptr()[node as usize] + graph.get(node).partition_point(|&other| other < neighbour) as u32
}

/// The bits of the leading nodes of an ascending list that lie in word `index`.
fn word(nodes: &[u32], index: u32) -> u32 {
    nodes.iter().take_while(|&&node| node / 32 == index).fold(0, |bits, node| bits | 1 << (node % 32))
}
