//! The baseline: everyone sends everything to the hub.

use super::star::Star;
use super::{Outcome, notes};
use crate::protocol::{JoinError, Options, Output, referee};
use crate::wire::Writer;
use crate::{Sets, limits};

pub(super) async fn play(star: &Star, mut lists: [Sets; 2], output: Output) -> Result<Outcome, JoinError> {
    let ordered = output == Output::Pairs;
    let write = |message: &mut Writer| {
        for (name, sets) in ["share of A", "share of B"].into_iter().zip(&lists) {
            if ordered { message.field(name).sets(sets) } else { message.field(name).unordered_sets(sets) }
        }
    };
    for mut message in star.collect(&notes::ALL_SETS, &write).await {
        for list in &mut lists {
            let items = list.universe();
            let share = if ordered { message.sets(items)? } else { message.unordered_sets(items)? };
            let entries = (list.entries() + share.entries()) as u64;
            limits::check_side((list.len() + share.len()).into(), items.into(), entries)?;
            share.iter().for_each(|set| list.push(set.iter().copied()));
        }
    }

    let mut outcome = Outcome::default();
    if star.is_hub() {
        let [a, b] = lists;
        (outcome.found_count, outcome.found) = referee(a, b, &Options { output, ..Options::default() })?;
    }
    outcome.count = star.announce_count(outcome.found_count).await?;
    Ok(outcome)
}
