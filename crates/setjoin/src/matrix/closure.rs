//! Transitive closure by strong components: one row for each, built from the rows of its successors.

use super::components::strong_components;
use super::lists::{self, Seen};
use super::row::Written;
use super::stored::{Store, read};
use super::{MAX_BYTES, Matrix, MatrixError, Row, Span, bits, check_square};
use crate::Sets;
use alloc::{vec, vec::Vec};

/// The pairs of nodes that a path of one edge or more joins.
///
/// ```
/// use setjoin::{Sets, matrix};
///
/// let path = Sets::from_rows(3, [vec![1], vec![2], vec![]])?;
/// let reached = matrix::closure(&path)?;
/// assert_eq!(reached.to_sets()?.get(0), [1, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn closure(graph: &Sets) -> Result<Matrix, MatrixError> {
    check_square(graph)?;
    let (component, members) = strong_components(graph);
    let dag = Condensation::new(graph, &component, members);
    let stride = bits::stride(graph.len());
    if dag.least_words(stride) > MAX_BYTES as u64 / 4 {
        return Err(MatrixError::TooLarge);
    }
    let (mut store, mut seen) = (Store::new(graph.len()), Seen::new(graph.len()));
    let mut spans: Vec<Span> = Vec::with_capacity(dag.members.len() as usize);
    for current in 0..dag.members.len() {
        let (words, out) = store.open()?;
        let row_of = |component: u32| read(words, spans[component as usize], stride);
        spans.push(match dag.same_row(current, row_of) {
            Some(other) => spans[other as usize],
            None => {
                let written =
                    match dag.write_list(current, row_of, &mut seen, &mut out[..lists::limit(stride)]) {
                        Some(count) => Written::List(count),
                        None => Written::Bits(dag.write_bits(current, row_of, &mut out[..stride])),
                    };
                store.keep(written)
            }
        });
    }
    Ok(store.finish(component.iter().map(|&component| spans[component as usize]).collect()))
}

/// The graph of strong components.
struct Condensation {
    members: Sets,
    /// A component with a cycle in it is not its own successor, but is marked in `cyclic`.
    successors: Sets,
    cyclic: Vec<bool>,
}

impl Condensation {
    #[inline(never)]
    fn new(graph: &Sets, component: &[u32], members: Sets) -> Self {
        let (mut successors, mut cyclic) = (Sets::new(members.len()), vec![false; members.len() as usize]);
        let (mut seen, mut found) = (Seen::new(members.len()), vec![0; members.len() as usize]);
        for (current, nodes) in (0..).zip(members.iter()) {
            seen.restart();
            let mut count = 0;
            for &node in nodes {
                for &target in graph.get(node) {
                    match component[target as usize] {
                        same if same == current => cyclic[current as usize] = true,
                        other => count = seen.add(&[other], &mut found, count),
                    }
                }
            }
            found[..count].sort_unstable();
            successors.push(found[..count].iter().copied());
        }
        Self { members, successors, cyclic }
    }

    /// A lower bound on the size of the result, from the longest paths, so that a hopeless job is refused at once.
    fn least_words(&self, stride: usize) -> u64 {
        let (mut on_path, mut words) = (vec![0; self.cyclic.len()], 0);
        for (current, successors) in self.successors.iter().enumerate() {
            let below = successors.iter().fold(0, |most, &next| on_path[next as usize].max(most));
            on_path[current] = below + self.members.get(current as u32).len();
            words += if self.may_share(current as u32) { 0 } else { below.min(stride) as u64 };
        }
        words
    }

    /// A successor with the same row: one with a cycle, which reaches all the others.
    fn same_row<'a>(&self, current: u32, row_of: impl Fn(u32) -> Row<'a>) -> Option<u32> {
        let (&nearest, others) = self.successors.get(current).split_last()?;
        let reaches = |&other: &u32| matches!(row_of(nearest), row @ Row::Bits(..) if row.has(self.members.get(other)[0]));
        (self.may_share(current) && others.iter().all(reaches)).then_some(nearest)
    }

    fn may_share(&self, current: u32) -> bool {
        !self.cyclic[current as usize]
            && self.successors.get(current).last().is_some_and(|&nearest| self.cyclic[nearest as usize])
    }

    /// The row as a list, unless that is too long for `out`. Successors are taken nearest first, since the
    /// row of one that has already been reached adds nothing.
    fn write_list<'a>(
        &self,
        current: u32,
        row_of: impl Fn(u32) -> Row<'a>,
        seen: &mut Seen,
        out: &mut [u32],
    ) -> Option<usize> {
        let own = self.own(current);
        out.get_mut(..own.len())?.copy_from_slice(own);
        let mut count = own.len();
        seen.restart();
        for &next in self.successors.get(current).iter().rev() {
            let node = self.members.get(next)[0];
            if !seen.has(node) {
                let Row::List(list) = row_of(next) else { return None };
                if count + list.len() >= out.len() {
                    return None;
                }
                count = seen.add(list, out, count);
                count = seen.add(&[node], out, count);
            }
        }
        Some(count)
    }

    fn write_bits<'a>(&self, current: u32, row_of: impl Fn(u32) -> Row<'a>, sum: &mut [u32]) -> u32 {
        sum.fill(0);
        bits::set_all(sum, self.own(current));
        for &next in self.successors.get(current).iter().rev() {
            let node = self.members.get(next)[0];
            if !bits::get(sum, node) {
                bits::set(sum, node);
                match row_of(next) {
                    Row::List(list) => bits::set_all(sum, list),
                    Row::Bits(words, _) => bits::unite(sum, [words; 4]),
                }
            }
        }
        bits::count(sum)
    }

    /// The nodes that a component reaches within itself.
    fn own(&self, component: u32) -> &[u32] {
        if self.cyclic[component as usize] { self.members.get(component) } else { &[] }
    }
}
