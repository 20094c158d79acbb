//! What happens with too few bits, for one plain strategy. It illustrates the theorems and proves nothing.

use super::{Reduction, ReductionError};
use crate::protocol::{JoinError, Role, referee};
use crate::random;
use crate::wire::{BitReader, BitWriter};
use alloc::vec::Vec;

/// How one cap fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify), tsify(rename = "CapScore"))]
pub struct Score {
    /// The length of Alice's message.
    pub bits: u64,
    /// In how many trials Bob's answer was right.
    pub right: u32,
}

impl Reduction {
    /// Alice sends as many of her sets' secret cells as the cap allows, one bit each. Bob draws the rest
    /// as a secret would be drawn, and joins what he has. Every cap meets the same secrets.
    pub fn score(&self, cap: u32, trials: u32) -> Result<Score, ReductionError> {
        let mut rng = random::stream(self.lab.seed.into(), "trials");
        let (options, mut score) = (self.options(), Score { bits: 0, right: 0 });
        for _ in 0..trials {
            let question = self.draw_question(&mut rng);
            let secret = self.draw_secret(&question, &mut rng);
            let mut message = BitWriter::default();
            self.cells(&secret).into_iter().take(cap as usize).for_each(|cell| message.bit(cell));
            score.bits = message.position();

            let mut message = BitReader::new(message.into_bytes());
            let mut cells = self.cells(&self.draw_secret(&question, &mut rng));
            for cell in cells.iter_mut().take(cap as usize) {
                *cell = message.bit().map_err(JoinError::from)?;
            }
            let guessed = self.layout.fill(Role::Alice, &cells);
            let mut counts = Vec::new();
            for sets in self.bob_sets(&question)? {
                counts.push(referee(guessed.clone(), sets, &options)?.0);
            }
            score.right +=
                u32::from(self.read(&question, &counts)?.answer == self.truth(&secret, &question)?);
        }
        Ok(score)
    }
}
