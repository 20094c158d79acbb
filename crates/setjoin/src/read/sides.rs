//! Turns named sets into the two sides of a join, or into a graph.

use super::hints::{ALICE, BOB, hints};
use super::names::{Numbering, group, trim};
use super::{NamedSets, Names, ReadError};
use crate::{Sets, limits, random};
use alloc::{string::String, vec, vec::Vec};
use rand::RngExt;

/// Two lists of sets over one universe.
#[derive(Clone, Debug)]
pub struct Sides {
    /// Alice's sets, as indices into `items`.
    pub alice: Sets,
    /// Bob's sets, as indices into `items`.
    pub bob: Sets,
    /// The names of Alice's sets.
    pub alice_names: Names,
    /// The names of Bob's sets.
    pub bob_names: Names,
    /// The items of either side, in natural order.
    pub items: Names,
    /// Signs that the sides spell their items differently, each as a sentence.
    pub hints: Vec<String>,
}

impl Sides {
    /// The size of the items' names as UTF-8, one a line. Agreeing on them is not metered.
    pub fn name_bits(&self) -> u64 {
        self.items.packed().len() as u64 * 8
    }
}

/// How one list of sets becomes two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Deserialize, tsify::Tsify), serde(rename_all = "kebab-case"))]
pub enum Split {
    /// Alice has the first ⌊m/2⌋ sets and Bob the rest.
    Halves,
    /// Alice has ⌊m/2⌋ sets chosen at random and Bob the rest.
    Random,
    /// In a graph, Alice has each source's targets and Bob each target's sources. Two of their sets
    /// intersect when a path of two edges joins those nodes.
    TwoHop,
}

/// Numbers both sides' items alike.
///
/// ```
/// use setjoin::read::{NamedSets, align};
///
/// let sides = align(NamedSets::from_rows([["tea", "jam"]])?, NamedSets::from_rows([["tea", "egg"]])?)?;
/// assert!(sides.items.iter().eq(["egg", "jam", "tea"]));
/// assert_eq!((sides.alice.get(0), sides.bob.get(0)), (&[1, 2][..], &[0, 2][..]));
/// # Ok::<(), setjoin::read::ReadError>(())
/// ```
pub fn align(alice: NamedSets, bob: NamedSets) -> Result<Sides, ReadError> {
    let (items, [hers, his]) = unite([&alice.items, &bob.items])?;
    let renumber = |sets: Sets, new: Vec<u32>| {
        let indices = sets.indices().iter().map(|&item| new[item as usize]).collect();
        Sets::from_csr(sets.len(), items.len(), sets.indptr().into(), indices)
    };
    let (alice_sets, bob_sets) = (renumber(alice.matrix, hers)?, renumber(bob.matrix, his)?);
    let mut users = vec![0; items.len() as usize];
    for (sets, side) in [(&alice_sets, ALICE), (&bob_sets, BOB)] {
        sets.indices().iter().for_each(|&item| users[item as usize] |= side);
    }
    let hints = hints(&items, &users);
    Ok(Sides {
        alice: alice_sets,
        bob: bob_sets,
        alice_names: alice.names,
        bob_names: bob.names,
        items,
        hints,
    })
}

/// Makes two sides of one list. Only [`Split::Random`] uses the seed.
pub fn split(sets: NamedSets, how: Split, seed: u64) -> Result<Sides, ReadError> {
    if how == Split::TwoHop {
        limits::check_side(sets.items.len().into(), 0, 0)?;
        let (names, items) = (sets.items.clone(), sets.names.clone());
        let sources = NamedSets { names, items, matrix: sets.matrix.transpose() };
        return align(sets, sources);
    }
    let count = sets.matrix.len();
    let mut rng = random::stream(seed, "split");
    let (mut hers, mut his) = (Vec::new(), Vec::new());
    for set in 0..count {
        let wanted = count / 2 - hers.len() as u32;
        let draw = if how == Split::Random { rng.random_range(0..count - set) } else { 0 };
        if draw < wanted { hers.push(set) } else { his.push(set) }
    }
    let part = |chosen: &[u32]| NamedSets {
        names: sets.names.select(chosen),
        items: sets.items.clone(),
        matrix: sets.matrix.select(chosen),
    };
    align(part(&hers), part(&his))
}

/// Reads each set as a node and its items as that node's targets. The matrix is square, and `names` and
/// `items` both list every node in natural order.
pub fn graph(sets: &NamedSets) -> Result<NamedSets, ReadError> {
    let (nodes, [sources, targets]) = unite([&sets.names, &sets.items])?;
    limits::check_side(nodes.len().into(), 0, 0)?;
    let mut rows = Vec::with_capacity(sets.matrix.entries());
    for (source, size) in sources.into_iter().zip(sets.matrix.sizes()) {
        rows.resize(rows.len() + size as usize, source);
    }
    let mut indices = sets.matrix.indices().iter().map(|&item| targets[item as usize]).collect();
    let indptr = group(nodes.len(), &rows, &mut indices);
    let matrix = Sets::from_csr(nodes.len(), nodes.len(), indptr, indices)?;
    Ok(NamedSets { names: nodes.clone(), items: nodes, matrix })
}

/// The names on either list in natural order, and where each list's names are among them.
fn unite(lists: [&Names; 2]) -> Result<(Names, [Vec<u32>; 2]), ReadError> {
    let mut all = Numbering::for_text(lists.iter().map(|list| list.packed().len()).sum());
    let mut places = [Vec::new(), Vec::new()];
    for (list, places) in lists.into_iter().zip(&mut places) {
        for name in list.iter() {
            places.push(all.number(trim(name)));
            limits::check_side(0, all.names.len().into(), 0)?;
        }
    }
    let (names, ranks) = all.into_sorted();
    places.iter_mut().flatten().for_each(|place| *place = ranks[*place as usize]);
    Ok((names, places))
}
