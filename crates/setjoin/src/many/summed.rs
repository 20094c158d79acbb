//! Algorithm 1 among many parties. Sketches are linear, so those of the shares of A add up to those of A.

use super::star::Star;
use super::{Options, Outcome, notes};
use crate::Sets;
use crate::limits::{self, MAX_SETS};
use crate::matrix::Multiplier;
use crate::protocol::sketch::steps::{Decoder, Matrices, Plan, Rows, Sketches, estimate_columns};
use crate::protocol::{JoinError, Output};
use crate::sketch::{Columns, L0, Linear};
use crate::wire::{PartyId, WireError, Writer};
use alloc::{vec, vec::Vec};

pub(super) async fn play(
    star: &Star,
    [a, b]: &[Sets; 2],
    options: &Options,
    seed: u64,
) -> Result<Outcome, JoinError> {
    let (me, items, holders) = (star.link.me(), a.universe(), a.transpose());
    let listed = options.output == Output::Pairs;

    // 1. Number the sets, and share the hash functions.
    let roll = Roll::call(star, [a.len(), b.len()], seed).await?;
    let [first_row, first_column] = roll.before(me);
    let rows = Rows { count: roll.before(star.parties)[0], complemented: false };

    // 2. Sum the ℓ0 sketches, and from them the estimates of everyone's columns.
    let l0 = L0::coarse(rows.count, roll.seed);
    let sum = sum_l0(star, &l0, Columns::new(&l0, &holders, first_row)?).await?;
    let estimates = estimate_columns(&l0, &sum, rows, b);
    let estimate = libm::round(estimates.iter().sum()) as u64;
    let plan = sum_plans(star, Plan { estimate, largest: b.largest(), items }).await?;

    // 3. Sum the Count-Sketches, unless so few pairs join that every column can be heavy.
    let mut summed = None;
    if !plan.is_sparse() {
        let matrices = Matrices::new(&plan, rows.count, options.delta, roll.seed)?;
        let sum = sum_sketches(star, &matrices, matrices.sketch(&holders, first_row)?, items).await?;
        summed = Some((matrices, sum));
    }

    // 4. Recover one's own light columns.
    let mut decoder = summed.as_ref().map(|(matrices, sum)| Decoder::new(matrices, sum, rows));
    let (mut found_count, mut decoded, mut heavy) = (0, Vec::new(), Vec::new());
    for (set, &estimate) in (0..).zip(&estimates).filter(|&(_, &estimate)| estimate > 0.0) {
        let light = decoder.as_mut().filter(|_| estimate <= plan.threshold());
        if let Some(column) = light.and_then(|decoder| decoder.column(b.get(set))) {
            found_count += column.len() as u64;
            decoded.push(set);
        } else {
            heavy.push(set);
        }
    }

    // 5. The other sets go to every holder of A sets, who joins them with its own.
    let handed = hand_over(star, &roll, b, &heavy, listed).await?;
    let mut product = Multiplier::new(&holders);
    for set in handed.iter().flat_map(|(sets, _)| sets.iter()) {
        found_count += u64::from(product.row(set).count());
    }

    // 6. Sum the counts.
    let mut count = found_count;
    for mut term in star.collect(&notes::COUNT, &|message| message.field("count").number(found_count)).await {
        count = count.checked_add(term.number()?).ok_or(WireError::Malformed)?;
    }
    let count = star.announce_count(count).await?;

    // Only now is it known that the list is short enough to be made.
    let mut pairs = Vec::new();
    if listed {
        limits::check_list(count.max(found_count))?;
        let mut add = |row: u32, column: u32| pairs.push(u64::from(row) << 32 | u64::from(column));
        for &set in &decoded {
            let column = decoder.as_mut().and_then(|decoder| decoder.column(b.get(set)));
            column.unwrap_or_default().iter().for_each(|&(row, _)| add(row, first_column + set));
        }
        for (set, &column) in handed.iter().flat_map(|(sets, columns)| sets.iter().zip(columns)) {
            product.row(set).for_each(|row| add(first_row + row, column));
        }
        pairs.sort_unstable();
    }
    let found = pairs.iter().flat_map(|&pair| [(pair >> 32) as u32, pair as u32]).collect();
    Ok(Outcome { count, found_count, found, decoded: decoded.len() as u32, handed_over: heavy.len() as u32 })
}

/// What everyone knows after the roll call.
struct Roll {
    seed: u64,
    /// How many sets of A and of B each party holds.
    sizes: Vec<[u32; 2]>,
}

impl Roll {
    async fn call(star: &Star, mine: [u32; 2], seed: u64) -> Result<Self, JoinError> {
        let write = |message: &mut Writer, sizes: &[[u32; 2]]| {
            message.field("numbers of sets");
            sizes.as_flattened().iter().for_each(|&size| message.number(size.into()));
        };
        let mut roll = Self { seed, sizes: vec![mine] };
        for mut message in star.collect(&notes::SIZES, &|message| write(message, &[mine])).await {
            roll.sizes.push([message.number_up_to(MAX_SETS)?, message.number_up_to(MAX_SETS)?]);
        }
        let announce = |message: &mut Writer| {
            message.field("seed").bits(seed, 64);
            write(message, &roll.sizes);
        };
        if let Some(mut message) = star.announce(&notes::ROLL, &announce).await {
            roll = Self { seed: message.bits(64)?, sizes: Vec::new() };
            for _ in 0..star.parties {
                roll.sizes.push([message.number_up_to(MAX_SETS)?, message.number_up_to(MAX_SETS)?]);
            }
        }
        if roll.sizes[usize::from(star.link.me())] != mine {
            return Err(WireError::Malformed.into());
        }
        let [rows, columns] = roll.before(star.parties);
        limits::check_side(rows.max(columns).into(), 0, 0)?;
        Ok(roll)
    }

    /// How many sets of A and of B the earlier parties hold.
    fn before(&self, party: PartyId) -> [u32; 2] {
        [0, 1].map(|side| self.sizes[..party.into()].iter().map(|sizes| sizes[side]).sum())
    }

    fn sizes(&self, party: PartyId) -> [u32; 2] {
        self.sizes[usize::from(party)]
    }
}

async fn sum_l0(star: &Star, l0: &L0, mut sum: Columns) -> Result<Columns, JoinError> {
    const FIELDS: [&str; 2] = ["non-zero cells", "cell values"];
    let items = sum.pattern().len();
    for mut term in star.collect(&notes::L0_TERM, &|message| sum.write(message, FIELDS)).await {
        sum = sum.plus(&Columns::read(&mut term, items, l0.cells())?)?;
    }
    if let Some(mut message) = star.announce(&notes::L0_SUM, &|message| sum.write(message, FIELDS)).await {
        sum = Columns::read(&mut message, items, l0.cells())?;
    }
    Ok(sum)
}

async fn sum_plans(star: &Star, mut sum: Plan) -> Result<Plan, WireError> {
    for mut term in star.collect(&notes::ESTIMATE, &|message| sum.write(message)).await {
        let term = Plan::read(&mut term, sum.items)?;
        sum.estimate = sum.estimate.saturating_add(term.estimate);
        sum.largest = sum.largest.max(term.largest);
    }
    let message = star.announce(&notes::PLAN, &|message| sum.write(message)).await;
    message.map_or(Ok(sum), |mut message| Plan::read(&mut message, sum.items))
}

async fn sum_sketches(
    star: &Star,
    matrices: &Matrices,
    mut sum: Sketches,
    items: u32,
) -> Result<Sketches, JoinError> {
    for mut term in star.collect(&notes::COUNT_SKETCH_TERM, &|message| sum.write(message)).await {
        let term = matrices.read(&mut term, items)?;
        let prints = sum.prints.zip(term.prints).map(|(sum, term)| sum.plus(&term));
        sum = Sketches { counts: sum.counts.plus(&term.counts)?, prints: prints.transpose()? };
    }
    if let Some(mut message) = star.announce(&notes::COUNT_SKETCH_SUM, &|message| sum.write(message)).await {
        sum = matrices.read(&mut message, items)?;
    }
    Ok(sum)
}

/// Sends the `chosen` sets of `b` to the other holders of A sets. Returns everyone's chosen sets, with their
/// numbers in B if they are `listed`.
async fn hand_over(
    star: &Star,
    roll: &Roll,
    b: &Sets,
    chosen: &[u32],
    listed: bool,
) -> Result<Vec<(Sets, Vec<u32>)>, WireError> {
    let (me, sets) = (star.link.me(), b.select(chosen));
    let write = |message: &mut Writer| {
        if listed {
            message.field("sets").sets(&sets);
            message.field("set numbers").subset(chosen, b.len());
        } else {
            message.field("sets").unordered_sets(&sets);
        }
    };
    let needs = |from: PartyId, to: PartyId| roll.sizes(from)[1] > 0 && roll.sizes(to)[0] > 0;
    star.send(&mut star.others().filter(|&to| needs(me, to)), &notes::HEAVY_SETS, &write);

    let in_b = |party, numbers: &[u32]| numbers.iter().map(|set| roll.before(party)[1] + set).collect();
    let mut handed = vec![(sets, in_b(me, chosen))];
    for from in star.others().filter(|&from| needs(from, me)) {
        let mut message = star.link.recv(from).await;
        handed.push(if listed {
            (message.sets(b.universe())?, in_b(from, &message.subset(roll.sizes(from)[1])?))
        } else {
            (message.unordered_sets(b.universe())?, Vec::new())
        });
    }
    Ok(handed)
}
