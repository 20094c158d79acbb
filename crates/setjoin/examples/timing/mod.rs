//! The stopwatch of the timing examples.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

pub type Fallible<T> = Result<T, Box<dyn Error>>;

/// The best time, in milliseconds, of the runs that start within 0.4 seconds.
pub fn best<T, E: Into<Box<dyn Error>>>(mut job: impl FnMut() -> Result<T, E>) -> Fallible<f64> {
    let (began, mut best) = (Instant::now(), Duration::MAX);
    while began.elapsed() < Duration::from_millis(400) {
        let start = Instant::now();
        black_box(job().map_err(Into::into)?);
        best = best.min(start.elapsed());
    }
    Ok(best.as_secs_f64() * 1000.0)
}
