//! From columns of the product to each party's share of the results.

use super::steps::{Decoder, Rows};
use crate::protocol::local::LocalJoin;
use crate::protocol::part::Part;
use crate::protocol::relation::Relation;
use crate::protocol::share::{Block, Results};
use crate::protocol::{Options, Output, Role, Seat, gather};
use crate::{Sets, limits::MAX_ENTRIES};
use alloc::{boxed::Box, rc::Rc, vec, vec::Vec};

/// How a column of the product is found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Column {
    Empty,
    Light,
    Heavy,
    /// Light, but it failed its check.
    Resent,
}

/// The columns of one kind.
pub(super) fn numbers(columns: &[Column], kind: Column) -> Vec<u32> {
    (0..).zip(columns).filter(|&(_, &column)| column == kind).map(|(number, _)| number).collect()
}

/// The results in the heavy and resent columns, whose sets the sketching party was sent.
pub(super) struct Handed(Vec<LocalJoin>, Options);

impl Handed {
    pub fn new(mine: &Part, theirs: Vec<Part>, options: &Options) -> Self {
        let filled = theirs.into_iter().filter(|part| !part.sets.is_empty());
        Self(filled.map(|part| LocalJoin::of(mine.clone(), part.alone())).collect(), options.clone())
    }
}

impl Results for Handed {
    fn count(&self) -> u64 {
        self.0.iter().map(Results::count).sum()
    }

    fn list(&self, most: usize) -> Vec<u32> {
        // Each part may need all of `most`, whatever the preview's length, when the list is to be delivered.
        let options = Options { preview: Some(most as u32), ..self.1.clone() };
        let lists = self.0.iter().map(|join| join.list(most));
        lists.reduce(|heavy, resent| gather(&heavy, &resent, &options)).unwrap_or_default()
    }
}

/// The results in the empty and light columns.
#[derive(Clone)]
pub(super) struct Decoded {
    /// Alice's sets and Bob's, as far as they are in those columns.
    scopes: [Rc<Vec<u32>>; 2],
    related_count: u64,
    /// For each of Alice's sets, Bob's that are in the relation with it, if the results are to be listed.
    related: Rc<Sets>,
    negated: bool,
}

impl Decoded {
    /// Decodes the light columns, and marks those that fail. `row_sizes` is needed only for `equal`.
    pub fn new(
        seat: &Seat,
        columns: &mut [Column],
        mut decoder: Option<Decoder>,
        rows: Rows,
        row_sizes: &[u32],
    ) -> Self {
        let (relation, negated) = Relation::of(&seat.options);
        // What is not within a set meets its complement.
        let (relation, negated) =
            if rows.complemented { (Relation::Overlap(1), false) } else { (relation, negated) };
        let holds = |row: u32, shared: u32, size: u32| match relation {
            Relation::Overlap(least) => shared >= least,
            Relation::Equal => shared == size && row_sizes[row as usize] == size,
            _ => shared == size,
        };

        let (mut related, mut related_count, mut scope) = (Sets::new(rows.count), 0, Vec::new());
        for ((number, set), column) in (0..).zip(seat.sets.iter()).zip(columns) {
            let mut entries = &[][..];
            if let (Column::Light, Some(decoder)) = (*column, &mut decoder) {
                // Memory stays bounded: once this much is stored, columns are left to the other party.
                match decoder.column(set).filter(|_| related.entries() < MAX_ENTRIES as usize) {
                    Some(checked) => entries = checked,
                    None => *column = Column::Resent,
                }
            }
            if matches!(column, Column::Empty | Column::Light) {
                scope.push(number);
            }
            let found = entries.iter().filter(|&&(row, shared)| holds(row, shared as u32, set.len() as u32));
            related_count += found.clone().count() as u64;
            related.push(found.map(|&(row, _)| row).take_while(|_| seat.options.output == Output::Pairs));
        }

        let mut scopes = [Rc::new(scope), Rc::new((0..rows.count).collect())];
        if seat.role == Role::Bob {
            scopes.reverse();
            related = related.transpose();
        }
        Self { scopes, related_count, related: related.into(), negated }
    }

    fn block(&self) -> Block {
        let [alice, bob] = self.scopes.clone();
        Block { alice, bob }
    }
}

impl Results for Decoded {
    fn count(&self) -> u64 {
        if self.negated { self.block().area() - self.related_count } else { self.related_count }
    }

    fn list(&self, most: usize) -> Vec<u32> {
        self.block().list(self.negated, most, &mut |set, row| row.extend(self.related.get(set)))
    }

    fn complement(&self) -> Option<(Block, Box<dyn Results>)> {
        Some((self.block(), Box::new(Self { negated: !self.negated, ..self.clone() })))
    }
}

/// Algorithm 2: the triples in the light columns. Taking an item out of a set changes its column by that
/// item's own sketch, so each item is decoded once, and tells which sets hold it.
pub(super) fn witnesses(
    mine: &Part,
    options: &Options,
    columns: &mut [Column],
    decoder: &mut Decoder,
    rows: u32,
) -> LocalJoin {
    let light = numbers(columns, Column::Light);
    let (mut holders, mut failed) = (Sets::new(rows), vec![false; mine.universe() as usize]);
    for (item, uses) in (0..).zip(mine.sets.select(&light).item_counts()) {
        let entries = if uses > 0 { decoder.column(&[item]) } else { Some(&[][..]) };
        failed[item as usize] = entries.is_none();
        holders.push(entries.unwrap_or_default().iter().map(|&(row, _)| row));
    }
    for number in light {
        if mine.sets.get(number).iter().any(|&item| failed[item as usize]) {
            columns[number as usize] = Column::Resent;
        }
    }
    let theirs = Part::whole(mine.owner.other(), holders.transpose().into(), options);
    LocalJoin::of(mine.split(&numbers(columns, Column::Light)).0, theirs)
}
