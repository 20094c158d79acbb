//! What still matters of one party's list, and how it travels.

use super::relation::Relation;
use super::{Options, Output, Role, Seat};
use crate::Sets;
use crate::limits::{MAX_ENTRIES, MAX_SETS};
use crate::wire::{Reader, WireError, Writer};
use alloc::{rc::Rc, vec, vec::Vec};

/// How much the receiver has to be told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// The sets and their places in the list.
    Named,
    /// The sets in any order, which is enough for a count.
    Unnamed,
    /// How many sets hold each item, which is enough for the count of a natural join.
    Lengths,
}

/// A list of sets, less the items and the sets that cannot be in the relation.
#[derive(Clone)]
pub(super) struct Part {
    pub owner: Role,
    pub relation: Relation,
    pub negated: bool,
    pub form: Form,
    /// The remaining sets, over the remaining items.
    pub sets: Rc<Sets>,
    /// The place of each remaining set in the whole list.
    pub names: Vec<u32>,
    /// The places that this part answers for, including those of the sets that were dropped.
    pub scope: Rc<Vec<u32>>,
    /// The public number of each remaining item, unless all remain.
    pub items: Option<Vec<u32>>,
    /// The length of the whole list.
    total: u32,
}

impl Part {
    pub fn whole(owner: Role, sets: Rc<Sets>, options: &Options) -> Self {
        let (relation, negated) = Relation::of(options);
        let form = if options.output == Output::Pairs { Form::Named } else { Form::Unnamed };
        let total = sets.len();
        let names: Vec<u32> = (0..total).collect();
        Self { owner, relation, negated, form, sets, scope: names.clone().into(), names, items: None, total }
    }

    /// This party's list, less the sets that cannot be in the relation whatever the other holds.
    pub fn mine(seat: &Seat) -> Self {
        Self::whole(seat.role, Rc::clone(&seat.sets), &seat.options).pruned()
    }

    /// The same part, for a protocol that counts a natural join from the lengths of the lists.
    pub fn by_item(self) -> Self {
        let lengths = self.relation == Relation::Natural && self.form == Form::Unnamed;
        Self { form: if lengths { Form::Lengths } else { self.form }, ..self }
    }

    pub fn universe(&self) -> u32 {
        self.sets.universe()
    }

    /// The items that some remaining set holds.
    pub fn used_items(&self) -> Vec<u32> {
        places(&self.sets.item_counts(), |count| count > 0)
    }

    /// What matters if the other side holds only the ascending items `kept`, which are renumbered from 0.
    pub fn cut(&self, kept: &[u32]) -> Self {
        if kept.len() == self.universe() as usize {
            return self.clone();
        }
        let mut rank = vec![u32::MAX; self.universe() as usize];
        for (new, &item) in (0..).zip(kept) {
            rank[item as usize] = new;
        }
        let (mut names, mut indptr) = (Vec::new(), vec![0]);
        let (mut indices, mut end) = (vec![0; self.sets.entries()], 0);
        for (set, &name) in self.sets.iter().zip(&self.names) {
            let start = end;
            for &item in set {
                indices[end] = rank[item as usize];
                end += usize::from(rank[item as usize] != u32::MAX);
            }
            if self.relation.needs(self.owner, set.len(), end - start) {
                names.push(name);
                indptr.push(end as u32);
            } else {
                end = start;
            }
        }
        indices.truncate(end);
        let items = Some(kept.iter().map(|&item| self.public_item(item)).collect());
        Self { items, ..self.with(Sets::from_sorted(kept.len() as u32, indptr, indices), names) }
    }

    /// Two parts that answer for the ascending sets `chosen`, and for all the others.
    pub fn split(&self, chosen: &[u32]) -> (Self, Self) {
        let taken = self.select(chosen).alone();
        let rest = self.select(&others(chosen, self.sets.len()));
        let scope = without(self.scope.iter().copied(), &taken.names).collect::<Vec<_>>().into();
        (taken, Self { scope, ..rest })
    }

    /// The same sets, answering for no others.
    pub fn alone(self) -> Self {
        Self { scope: self.names.clone().into(), ..self }
    }

    pub fn public_item(&self, item: u32) -> u32 {
        self.items.as_ref().map_or(item, |items| items[item as usize])
    }

    /// A message of this part alone. Its length is the price of sending it.
    pub fn message(&self, seat: &Seat) -> Writer {
        let mut message = seat.writer();
        self.write(&mut message);
        message
    }

    /// About how long [`Part::message`] would be, in a small part of the time.
    pub fn forecast(&self, seat: &Seat) -> u64 {
        if self.form == Form::Lengths {
            return self.message(seat).position();
        }
        seat.options.coding.price(&self.thinned().0, self.form == Form::Named)
    }

    pub fn write(&self, message: &mut Writer) {
        if self.form == Form::Lengths {
            let counts = self.sets.item_counts();
            let used = places(&counts, |count| count > 0);
            message.field("items").subset(&used, self.universe());
            let lengths: Vec<u32> = used.iter().map(|&item| counts[item as usize]).collect();
            return message.field("sets per item").numbers(&lengths);
        }
        let (sets, common) = self.thinned();
        match self.form {
            Form::Named => message.field("sets").sets(&sets),
            _ => message.field("sets").unordered_sets(&sets),
        }
        message.field("items listed where absent").bit(!common.is_empty());
        if !common.is_empty() {
            message.subset(&common, self.universe());
        }
        let left_out = self.total - self.sets.len();
        message.field("sets left out").number(left_out.into());
        if self.form == Form::Named && left_out > 0 {
            message.subset(&self.names, self.total);
        }
    }

    /// Reads the other party's part, which is over the same items as this one.
    pub fn read_theirs(&self, message: &mut Reader) -> Result<Self, WireError> {
        let universe = self.universe();
        let (sets, left_out) = match self.form {
            Form::Lengths => (read_lengths(message, universe)?, 0),
            Form::Named => (untoggle(message.sets(universe)?, message)?, message.number_up_to(MAX_SETS)?),
            Form::Unnamed => {
                (untoggle(message.unordered_sets(universe)?, message)?, message.number_up_to(MAX_SETS)?)
            }
        };
        let total = sets.len() + left_out;
        require(total <= MAX_SETS)?;
        let named = self.form == Form::Named && left_out > 0;
        let names = if named { message.subset(total)? } else { (0..sets.len()).collect() };
        require(names.len() == sets.len() as usize)?;
        let scope = Rc::new((0..total).collect());
        Ok(Self { owner: self.owner.other(), scope, total, ..self.with(sets, names) })
    }

    pub fn pruned(self) -> Self {
        let sizes: Vec<u32> = self.sets.sizes().collect();
        let needed = places(&sizes, |size| self.relation.needs(self.owner, size as usize, size as usize));
        if needed.len() == sizes.len() { self } else { self.select(&needed) }
    }

    /// The sets as they travel, and the items that most of them hold. Those are listed where they are
    /// absent: the complement of the paper's Remark 2.
    fn thinned(&self) -> (Rc<Sets>, Vec<u32>) {
        let common = places(&self.sets.item_counts(), |count| count > self.sets.len() / 2);
        (if common.is_empty() { Rc::clone(&self.sets) } else { toggle(&self.sets, &common).into() }, common)
    }

    fn select(&self, chosen: &[u32]) -> Self {
        self.with(self.sets.select(chosen), chosen.iter().map(|&set| self.names[set as usize]).collect())
    }

    fn with(&self, sets: Sets, names: Vec<u32>) -> Self {
        Self { sets: sets.into(), names, scope: Rc::clone(&self.scope), items: self.items.clone(), ..*self }
    }
}

/// Each set, with the membership of every one of the ascending `items` reversed.
fn toggle(sets: &Sets, items: &[u32]) -> Sets {
    let (mut toggled, mut row) = (Sets::new(sets.universe()), Vec::new());
    for set in sets.iter() {
        let mut rest = items;
        for &item in set {
            while let [first, tail @ ..] = rest
                && *first < item
            {
                row.push(*first);
                rest = tail;
            }
            match rest {
                [first, tail @ ..] if *first == item => rest = tail,
                _ => row.push(item),
            }
        }
        row.extend(rest);
        toggled.push(row.drain(..));
    }
    toggled
}

fn untoggle(sets: Sets, message: &mut Reader) -> Result<Sets, WireError> {
    if !message.bit()? {
        return Ok(sets);
    }
    let common = message.subset(sets.universe())?;
    require(common.len() as u64 * u64::from(sets.len()) <= 2 * u64::from(MAX_ENTRIES))?;
    Ok(toggle(&sets, &common))
}

/// Stand-in sets in which each item has as many holders as the message says.
fn read_lengths(message: &mut Reader, universe: u32) -> Result<Sets, WireError> {
    let used = message.subset(universe)?;
    let lengths = message.numbers(used.len())?;
    let longest = lengths.iter().copied().max().unwrap_or(0);
    require(longest <= MAX_SETS && lengths.iter().map(|&n| u64::from(n)).sum::<u64>() <= MAX_ENTRIES.into())?;
    let (mut holders, mut lists) = (Sets::new(longest), used.iter().zip(lengths).peekable());
    for item in 0..universe {
        holders.push(0..lists.next_if(|list| *list.0 == item).map_or(0, |list| list.1));
    }
    Ok(holders.transpose())
}

/// Refuses a message of which something that every honest message satisfies is false.
pub(super) fn require(holds: bool) -> Result<(), WireError> {
    if holds { Ok(()) } else { Err(WireError::Malformed) }
}

/// Where the values pass a test.
pub(super) fn places(values: &[u32], test: impl Fn(u32) -> bool) -> Vec<u32> {
    (0..).zip(values).filter(|&(_, &value)| test(value)).map(|(place, _)| place).collect()
}

/// The numbers below `bound` that are not among the ascending `members`.
pub(super) fn others(members: &[u32], bound: u32) -> Vec<u32> {
    without(0..bound, members).collect()
}

/// `all` less its ascending subsequence `removed`.
pub(super) fn without(all: impl Iterator<Item = u32>, removed: &[u32]) -> impl Iterator<Item = u32> {
    let mut removed = removed.iter().peekable();
    all.filter(move |value| removed.next_if_eq(&value).is_none())
}
