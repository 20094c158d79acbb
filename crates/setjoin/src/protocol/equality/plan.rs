//! Which question to ask next. These prices are forecasts: they steer the cost and never the answer.

use libm::{exp, log};

/// What the speaker can ask about the sets that are still open.
#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    /// Are the two sides the same, and if not, about how many sets differ?
    Probe,
    /// Which of these short hashes do you have too?
    Hashes { bits: u32 },
    /// In which of these groups do we differ, going by whether the number of sets is odd?
    Parities { groups: u32 },
    /// In which of these groups do we differ, for sure?
    Checksums { groups: u32 },
    /// Which of these sets do you have too, for sure?
    Fingerprints,
    /// Fingerprints, with all that the listener needs to finish without answering.
    Last,
    /// You ask.
    Pass,
}

/// What a party believes when its turn comes.
#[derive(Clone, Copy, Default)]
pub struct Belief {
    /// How many open sets the listener has.
    pub theirs: f64,
    /// How many open sets are on one side only.
    pub differences: f64,
    /// How many such sets were set aside by mistake, if any sets are aside.
    pub slipped: Option<f64>,
}

/// The work that is left.
#[derive(Clone, Copy)]
pub struct Task {
    pub belief: Belief,
    /// How many open sets the speaker has.
    pub mine: f64,
    /// How many sets the speaker has set aside.
    pub aside: f64,
    /// How many questions may still be asked.
    pub turns: u32,
}

/// About the length of a checksum or a fingerprint.
const SURE_BITS: f64 = 58.0;
/// What a round must save to be worth having: its headers, and something for the wait.
const ROUND_BITS: f64 = 100.0;
const PROBE_BITS: f64 = 200.0 + ROUND_BITS;
/// A probe, and two turns to repair what it finds.
pub const TURNS_TO_CONFIRM: u32 = 3;

/// `steps` rounds of parities with `spread` groups for each difference, then one of hashes that are
/// `spare` bits longer than it takes to number the sets.
#[derive(Clone, Copy)]
struct Sweep {
    steps: u32,
    spread: f64,
    spare: u32,
}

impl Task {
    /// The question that starts the cheapest way to finish, and that way's price.
    pub fn cheapest(&self) -> (Question, f64) {
        let mut best = self.sure_way();
        for steps in 0..6 {
            for spread in if steps == 0 { 0..1 } else { 3..11 } {
                for spare in [2, 3, 4, 5, 6, 8, 10, 13, 16] {
                    let sweep = Sweep { steps, spread: f64::from(1 << spread), spare };
                    let price = self.price(sweep);
                    if price < best.1 {
                        best = (self.first_question(sweep), price);
                    }
                }
            }
        }
        best
    }

    /// Whether the listener could ask this question for less, having fewer sets to describe.
    pub fn better_passed(&self, question: Question) -> bool {
        let (bits_each, turns_needed) = match question {
            Question::Hashes { .. } => (5.0, 2 + TURNS_TO_CONFIRM),
            Question::Fingerprints => (SURE_BITS, 2),
            _ => return false,
        };
        let lopsided = self.mine > 2.0 * self.belief.theirs && self.belief.slipped.is_none();
        (self.turns >= turns_needed || lopsided)
            && (self.mine - self.belief.theirs) * bits_each > 2.0 * ROUND_BITS
    }

    fn smaller(&self) -> f64 {
        self.mine.min(self.belief.theirs)
    }

    fn larger(&self) -> f64 {
        self.mine.max(self.belief.theirs)
    }

    /// About how many open sets have a partner.
    pub fn common(&self) -> f64 {
        ((self.mine + self.belief.theirs - self.belief.differences) / 2.0).max(0.0).min(self.smaller())
    }

    /// Checksums over ever smaller groups, then fingerprints. Nothing is left to confirm afterwards.
    fn sure_way(&self) -> (Question, f64) {
        if self.belief.slipped.is_some() {
            return (Question::Probe, f64::INFINITY);
        }
        let differences = self.belief.differences.max(0.001);
        let depth = log(self.smaller().max(1.0) / differences);
        let steps = (depth as u32 + 1).min(self.turns);
        let groups = differences * exp(depth / f64::from(steps));
        let price = f64::from(steps) * (groups * SURE_BITS + ROUND_BITS * differences.min(1.0));
        let fingerprints = self.smaller() * SURE_BITS;
        if steps == 1 || fingerprints <= price + SURE_BITS {
            (Question::Fingerprints, fingerprints + ROUND_BITS)
        } else {
            (Question::Checksums { groups: groups as u32 + 1 }, price + SURE_BITS + ROUND_BITS)
        }
    }

    fn first_question(&self, sweep: Sweep) -> Question {
        if sweep.steps == 0 {
            Question::Hashes { bits: (log2(self.larger() + 1.0) + 0.5) as u32 + sweep.spare }
        } else {
            Question::Parities { groups: (sweep.spread * self.belief.differences.max(1.0)) as u32 }
        }
    }

    fn price(&self, Sweep { steps, spread, spare }: Sweep) -> f64 {
        let Belief { differences, slipped, .. } = self.belief;
        let probes = steps > 0 || slipped.is_some();
        if self.turns < steps + 1 + if probes { TURNS_TO_CONFIRM } else { 1 } {
            return f64::INFINITY;
        }
        let (mut price, mut open_common, mut missed) = (0.0, self.common(), slipped.unwrap_or(0.0));
        for _ in 0..steps {
            price += differences.max(1.0) * (spread + log2(spread) + 1.5) + ROUND_BITS;
            missed += differences / spread;
            open_common /= spread;
        }
        let strays = self.smaller() - self.common();
        let (hashes, others) = (open_common + strays, open_common + self.larger() - self.common());
        let skew = (others + 1.0) / (hashes + 1.0);
        price += hashes * (f64::from(spare) + 1.5 + log2(skew)) + 2.0 * open_common.min(strays) + ROUND_BITS;
        missed += (strays + (differences - strays) / skew) / f64::from(1 << spare);

        let size = self.aside + self.common() + missed / 2.0;
        let belief = Belief { theirs: size, differences: missed, slipped: None };
        let rest = Self { belief, mine: size, aside: 0.0, turns: self.turns - steps - 1 - u32::from(probes) };
        price + if probes { PROBE_BITS } else { 0.0 } + rest.rough_price()
    }

    /// The price of the sure way or of one ordinary sweep, which is enough to compare first steps.
    fn rough_price(&self) -> f64 {
        let (differences, sure) = (self.belief.differences, self.sure_way().1);
        if differences < 1.0 {
            return sure;
        }
        let steps = (log2(self.mine / differences) / 5.0 + 0.6) as u32;
        sure.min(self.price(Sweep { steps, spread: 24.0, spare: 4 }))
    }
}

fn log2(value: f64) -> f64 {
    log(value) * core::f64::consts::LOG2_E
}
