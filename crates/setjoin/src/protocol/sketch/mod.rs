//! `sketch`: Algorithms 1 and 2 of Van Gucht, Williams, Woodruff and Zhang, repaired.
//!
//! One party sketches, and its sets are the rows of the product. The other decodes, and each of its sets
//! makes a column. Alice sketches, except that `subset` and `not-subset` swap the parts.

mod budget;
mod notes;
mod shares;
pub(crate) mod steps;

use super::part::Part;
use super::relation::Relation;
use super::share::Holders;
use super::{JoinError, Predicate, Protocol, Role, Seat, Share, ship};
use crate::limits::MAX_SETS;
use crate::sketch::{Columns, L0, Linear, SketchError};
use alloc::{boxed::Box, rc::Rc, vec, vec::Vec};
use budget::{Budget, Stop};
use shares::{Column, Decoded, Handed, numbers, witnesses};
use steps::{Decoder, Matrices, Plan, Rows, estimate_columns};

pub(super) const PROTOCOL: Protocol = Protocol {
    name: "sketch",
    idea: "Sketches recover the sets that meet few others; the few that meet many are sent.",
    suits: |_| true,
    play: |seat| Box::pin(play(seat)),
};

async fn play(seat: &mut Seat) -> Result<Share, JoinError> {
    let swapped = matches!(seat.options.predicate, Predicate::Subset | Predicate::NotSubset);
    let budget = Budget::agree(seat).await?;
    let seed = seat.shared_seed().await?;
    let sketches = (seat.role == Role::Alice) != swapped;
    match if sketches { sketch(seat, budget, seed).await } else { decode(seat, budget, seed).await } {
        Ok(share) => Ok(share),
        Err(Stop::Failed(error)) => Err(error),
        Err(Stop::Ship(sender)) => {
            (seat.report.protocol, seat.report.branch) = (ship::PROTOCOL.name, Some("fell back to shipping"));
            ship::from(seat, sender).await
        }
    }
}

async fn sketch(seat: &mut Seat, budget: Budget, seed: u64) -> Result<Share, Stop> {
    let (rows, items, holders) = (seat.sets.len(), seat.sets.universe(), seat.sets.transpose());

    // 1. The ℓ0 sketches. The Count-Sketches will cost at least twice as much again.
    let mut message = budget.writer(seat);
    message.field("number of sets").number(rows.into());
    Columns::new(&L0::coarse(rows, seed), &holders, 0)?
        .write(&mut message, ["non-zero cells", "cell values"]);
    budget.afford(seat, 3 * message.position())?;
    seat.send(&notes::L0_SKETCHES, message);

    // 2. The estimate.
    let mut message = budget.recv(seat).await?;
    let plan = Plan::read(&mut message, items)?;
    let light = message.number_up_to(MAX_SETS)?;
    let heavy_price = if budget.is_set() { message.number()? } else { 0 };

    // 3. The Count-Sketches. A non-zero cell costs over a bit, so the dearest are never built.
    let matrices = matrices(seat, &plan, rows, seed)?;
    if let Some(matrices) = &matrices {
        budget.afford(seat, heavy_price.saturating_add(matrices.filled_cells(&holders)))?;
        let sketches = matrices.sketch(&holders, 0);
        budget.afford(seat, if sketches.is_ok() { 0 } else { u64::MAX })?;
        let mut message = budget.writer(seat);
        sketches?.write(&mut message);
        if seat.options.predicate == Predicate::Equal {
            message.field("set sizes").numbers(&seat.sets.sizes().collect::<Vec<_>>());
        }
        budget.afford(seat, heavy_price.saturating_add(message.position()))?;
        seat.send(&notes::COUNT_SKETCHES, message);
    }

    // 4. The heavy sets, and the light ones that failed their check.
    let mine = Part::whole(seat.role, Rc::clone(&seat.sets), &seat.options);
    let mut parts = vec![mine.read_theirs(&mut seat.recv().await)?];
    if is_checked(seat, &plan) {
        parts.push(mine.read_theirs(&mut seat.recv().await)?);
    }
    let [heavy, resent] = [0, 1].map(|at| parts.get(at).map_or(0, |part| part.sets.len()));
    report(seat, &plan, rows, [heavy, light.saturating_sub(resent), resent]);
    Ok(Share::of(Holders::Both, Handed::new(&mine, parts, &seat.options)))
}

async fn decode(seat: &mut Seat, budget: Budget, seed: u64) -> Result<Share, Stop> {
    let (items, predicate) = (seat.sets.universe(), seat.options.predicate);

    // 1. Estimate each column from the ℓ0 sketches.
    let mut message = budget.recv(seat).await?;
    let complemented = matches!(predicate, Predicate::NotSubset | Predicate::NotSuperset);
    let rows = Rows { count: message.number_up_to(MAX_SETS)?, complemented };
    let l0 = L0::coarse(rows.count, seed);
    let estimates = estimate_columns(&l0, &Columns::read(&mut message, items, l0.cells())?, rows, &seat.sets);

    // 2. Sort the columns into heavy and light, and report the estimate.
    let estimate = libm::round(estimates.iter().sum()) as u64;
    let plan = Plan { estimate, largest: seat.sets.largest(), items };
    let mut columns = classify(seat, &plan, &estimates);
    let (heavy, light) = (numbers(&columns, Column::Heavy), numbers(&columns, Column::Light).len() as u32);
    let mine = Part::whole(seat.role, Rc::clone(&seat.sets), &seat.options);
    let heavy_sets = mine.split(&heavy).0.message(seat);
    budget.afford(seat, heavy_sets.position())?;
    let mut message = budget.writer(seat);
    plan.write(&mut message);
    message.field("light columns").number(light.into());
    if budget.is_set() {
        message.field("price of the heavy sets").number(heavy_sets.position());
    }
    seat.send(&notes::PLAN, message);

    // 3. Recover the light columns from the Count-Sketches.
    let share = if let Some(matrices) = matrices(seat, &plan, rows.count, seed)? {
        let mut message = budget.recv(seat).await?;
        let sketches = matrices.read(&mut message, items)?;
        let sizes =
            if predicate == Predicate::Equal { message.numbers(rows.count as usize)? } else { Vec::new() };
        let mut decoder = Decoder::new(&matrices, &sketches, rows);
        if predicate == Predicate::Natural {
            Share::of(Holders::Both, witnesses(&mine, &seat.options, &mut columns, &mut decoder, rows.count))
        } else {
            Share::of(Holders::Both, Decoded::new(seat, &mut columns, Some(decoder), rows, &sizes))
        }
    } else {
        Share::of(Holders::Both, Decoded::new(seat, &mut columns, None, rows, &[]))
    };

    // 4. Send the heavy sets, and the light ones that failed their check.
    seat.send(&notes::HEAVY_SETS, heavy_sets);
    let resent = numbers(&columns, Column::Resent);
    if is_checked(seat, &plan) {
        seat.send(&notes::RESENT_SETS, mine.split(&resent).0.message(seat));
    }
    report(seat, &plan, rows.count, [heavy.len() as u32, light - resent.len() as u32, resent.len() as u32]);
    Ok(share)
}

fn classify(seat: &Seat, plan: &Plan, estimates: &[f64]) -> Vec<Column> {
    let threshold = if seat.options.starve { f64::INFINITY } else { plan.threshold() };
    // An empty set can equal or lie within others, which no sketch of its intersections shows.
    let sends_empty = matches!(Relation::of(&seat.options), (Relation::Equal | Relation::Within(_), false));
    let classify = |(&estimate, size)| {
        if estimate > threshold || (size == 0 && sends_empty) {
            Column::Heavy
        } else if estimate > 0.0 {
            Column::Light
        } else {
            Column::Empty
        }
    };
    estimates.iter().zip(seat.sets.sizes()).map(classify).collect()
}

/// Whether there are Count-Sketches with fingerprints.
fn is_checked(seat: &Seat, plan: &Plan) -> bool {
    !seat.options.starve && !plan.is_sparse()
}

/// None in the first branch, which needs no Count-Sketch.
fn matrices(seat: &Seat, plan: &Plan, rows: u32, seed: u64) -> Result<Option<Matrices>, SketchError> {
    if seat.options.starve {
        return Matrices::starved(plan, rows, seed).map(Some);
    }
    is_checked(seat, plan).then(|| Matrices::new(plan, rows, seat.options.delta, seed)).transpose()
}

fn report(seat: &mut Seat, plan: &Plan, rows: u32, [heavy, decoded, resent]: [u32; 3]) {
    seat.report.branch = Some(match (seat.options.starve, plan.is_sparse()) {
        (true, _) => "starved",
        (false, true) => "few pairs",
        (false, false) => "heavy and light",
    });
    seat.note("estimated pairs", plan.estimate);
    seat.note("sparsity κ", plan.kappa(rows).into());
    seat.note("heavy columns", heavy.into());
    seat.note("decoded columns", decoded.into());
    seat.note("resent columns", resent.into());
}
