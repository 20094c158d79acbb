//! The readers, and the ways from named sets to two sides.

#[path = "../common/mod.rs"]
mod common;
mod generated;
mod market;
mod sides;
mod tables;

use setjoin::read::{NamedSets, Options, Reading, read};

/// Sets as `name: item|item; name: …`.
fn show(sets: &NamedSets) -> String {
    let line = |set| format!("{}: {}", sets.names.get(set), sets.members(set).collect::<Vec<_>>().join("|"));
    (0..sets.matrix.len()).map(line).collect::<Vec<_>>().join("; ")
}

fn guess(text: &str) -> Reading {
    read(text, &Options::default()).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

#[track_caller]
fn assert_refused(text: &str, options: &Options, cause: &str) {
    match read(text, options) {
        Ok(reading) => panic!("{text:?} was read as {}", show(&reading.sets)),
        Err(error) => assert!(error.to_string().contains(cause), "{text:?}: {error}"),
    }
}
