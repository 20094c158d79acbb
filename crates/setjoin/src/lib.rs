#![doc = include_str!("../README.md")]
#![no_std]
#![warn(missing_docs)]

extern crate alloc;
#[cfg(feature = "js")]
extern crate std;

pub mod automaton;
pub mod estimate;
pub mod limits;
pub mod many;
pub mod matrix;
pub mod protocol;
pub mod random;
pub mod read;
pub mod reduction;
pub mod sets;
pub mod sketch;
pub mod wire;
pub mod workload;

pub use sets::Sets;
