//! How large the two-round estimate's sketch and sample must be. `docs/estimates.md` has the argument.

use super::{Options, rough::SPREAD};
use crate::limits::MAX_SETS;
use core::f64::consts::SQRT_2;

pub(super) struct Sampling {
    /// Registers for each item.
    pub registers: u32,
    /// The most sets that Bob sends. It is whole, and infinite when he must send them all.
    pub draws: f64,
}

/// With fewer, a rough count's error is too lopsided for the tail bounds below.
const FEWEST_REGISTERS: u32 = 8;
/// Bob's time for each set grows with the registers. Past this many, the sample grows instead.
const MOST_REGISTERS: u32 = 1024;

/// R registers and N draws leave a relative standard error of SPREAD/√(R·N), and ε must span `deviations`
/// of those. Both grow as 1/ε; a draw costs a whole set, but a register is paid for by every item.
pub(super) fn sampling(options: &Options) -> Sampling {
    let precision = SPREAD * deviations(options.delta) / options.epsilon;
    let registers = (libm::ceil(precision / 4.0) as u32).clamp(FEWEST_REGISTERS, MOST_REGISTERS);
    let draws = libm::ceil(precision * precision / f64::from(registers)).max(1.0);
    Sampling { registers, draws: if draws > MAX_SETS.into() { f64::INFINITY } else { draws } }
}

/// How many standard errors are exceeded with chance `delta`. Given the sketch the error is close to normal,
/// but rough counts share a hash function, so its variance is random too: at worst the tail is Laplace's.
fn deviations(delta: f64) -> f64 {
    let laplace = -libm::log(delta) / SQRT_2;
    // The normal quantile, to within 0.003 (Abramowitz and Stegun, 26.2.22).
    let t = libm::sqrt(-2.0 * libm::log(delta / 2.0));
    let normal = t - (2.307_53 + 0.270_61 * t) / (1.0 + t * (0.992_29 + 0.044_81 * t));
    laplace.max(normal)
}
