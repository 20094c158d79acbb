//! One message from Bob, by which Alice can tell whether an exact count of intersecting pairs fits a budget.

use super::cover::{Counts, Prices};
use super::part::Part;
use super::quote::{self, Quotes};
use super::{Options, Role};
use crate::Sets;
use crate::wire::{Coding, Link, Note, WireError};
use alloc::{rc::Rc, vec::Vec};

/// The rough counts may cost this many bits, and one more for each item.
const ALLOWANCE: u64 = 96;
/// The first few phases of the minimum cut find nearly all that it can save.
const PHASES: u32 = 3;

/// Bob's side. Returns his sets over just the items that he uses, which Alice now knows.
pub(crate) fn offer(link: &Link, sets: &Sets, coding: Coding) -> Rc<Sets> {
    let used: Vec<u32> = super::part::places(&sets.item_counts(), |count| count > 0);
    let narrowed = Rc::new(sets.restrict(&used));
    let mine = part(Role::Bob, &narrowed);
    let mut message = link.writer();
    message.field("items").subset(&used, sets.universe());
    quote::write(message.field("price of sets"), coding.price(&mine.sets, false));
    Counts::write(&mut message, &mine.sets, ALLOWANCE + used.len() as u64);
    link.send(Role::Alice as u8, &OUTLINE, message);
    narrowed
}

/// What Alice knows after [`offer`].
pub(crate) struct Forecast {
    /// Her sets, over just the items that Bob uses.
    pub narrowed: Rc<Sets>,
    counts: Counts,
    his_price: u64,
}

impl Forecast {
    pub async fn receive(link: &Link, sets: &Sets) -> Result<Self, WireError> {
        let mut message = link.recv(Role::Bob as u8).await;
        let narrowed = Rc::new(sets.restrict(&message.subset(sets.universe())?));
        let his_price = quote::read(&mut message)?;
        Ok(Self { counts: Counts::read(&mut message, narrowed.universe())?, narrowed, his_price })
    }

    /// About how many bits this many of Bob's sets take.
    pub fn price_of_his(&self, sets: f64) -> u64 {
        (self.his_price as f64 * (sets / f64::from(self.counts.sets)).min(1.0)) as u64
    }

    /// Whether one side's sets, or a `cover` plan, should take no more than `budget` bits.
    pub fn fits(&self, budget: u64, coding: Coding) -> bool {
        let mine = part(Role::Alice, &self.narrowed);
        let totals = Quotes::new(Role::Alice, coding.price(&mine.sets, false), self.his_price);
        // The minimum cut is tried only when the threshold sweep does not already fit.
        totals.of(totals.cheaper()) <= budget
            || Prices::new(&mine, &self.counts, totals)
                .cut(PHASES, budget + 1)
                .is_some_and(|plan| plan.price <= budget)
    }
}

fn part(owner: Role, sets: &Rc<Sets>) -> Part {
    Part::whole(owner, Rc::clone(sets), &Options::default()).pruned()
}

const OUTLINE: Note = Note {
    label: "outline",
    why: "An exact count may be cheaper than an estimate, so {from} names the items in use, with rough counts and a price.",
    learns: "{to} can drop the other items, and price both ways of going on.",
};
