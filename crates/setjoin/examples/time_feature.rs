//! Prints the best time, in milliseconds, of one feature of bench/features.ts, for comparison with the wasm.
//!
//!     time_feature FEATURE SHAPE M N S [PROTOCOL PREDICATE OUTPUT CODING]

mod timing;

use setjoin::estimate::Estimator;
use setjoin::protocol::{Options, Output, Predicate};
use setjoin::wire::Coding;
use setjoin::workload::{Shape, Workload};
use setjoin::{Sets, estimate, many, matrix, protocol, read};
use std::fmt::Debug;
use timing::{Fallible, best};

fn main() -> Fallible<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [feature, shape, m, n, s, query @ ..] = &args[..] else {
        return Err("give a feature and a workload".into());
    };
    let shape = named(shape, Shape::ALL)?;
    let workload = Workload { shape, m: m.parse()?, n: n.parse()?, s: s.parse()?, ..Workload::default() };
    let [alice, bob] = workload.generate()?;
    let sides = || (alice.clone(), bob.clone());
    let time = match feature.as_str() {
        "join" => {
            let options = join_options(query)?;
            best(|| protocol::join(alice.clone(), bob.clone(), &options, 1).map(|run| run.list()))
        }
        "estimate" => {
            let protocol = named(&query[0], [Estimator::OneWay, Estimator::TwoRound])?;
            let options = estimate::Options { protocol, fallback: false, ..Default::default() };
            best(|| estimate::estimate(alice.clone(), bob.clone(), &options, 1))
        }
        "stream" => {
            best(|| estimate::replay([&alice, &bob], &Default::default(), estimate::Order::BobFirst, 1, 1))
        }
        "many" => best(|| many::join(quarters(sides()), &Default::default(), 1)),
        "read" => {
            let text = pairs_file(&alice);
            best(|| read::read(&text, &Default::default()))
        }
        "product" => {
            let q = bob.transpose();
            best(|| matrix::multiply(&alice.clone(), &q.clone()))
        }
        "sketched" => {
            let q = bob.transpose();
            best(|| matrix::multiply_by_sketch(&alice, &q, 1))
        }
        "closure" => best(|| matrix::closure(&alice.clone())),
        "squaring" => best(|| matrix::closure_by_squaring(&alice, matrix::Method::Auto)),
        "comparability" => best(|| matrix::comparability(&alice)),
        _ => Err("there is no such feature".into()),
    }?;
    println!("{time}");
    Ok(())
}

fn named<T: Debug>(name: &str, all: impl IntoIterator<Item = T>) -> Fallible<T> {
    let matches = |value: &T| format!("{value:?}").eq_ignore_ascii_case(&name.replace('-', ""));
    all.into_iter().find(matches).ok_or_else(|| format!("{name} is not known").into())
}

fn join_options(query: &[String]) -> Fallible<Options> {
    let [protocol, predicate, output, coding] = query else {
        return Err("give a protocol, a predicate, an output and a coding".into());
    };
    Ok(Options {
        protocol: protocol.clone(),
        predicate: named(predicate, Predicate::ALL)?,
        output: named(output, [Output::Count, Output::Pairs])?,
        coding: named(coding, [Coding::Plain, Coding::Modelled])?,
        fallback: false,
        ..Options::default()
    })
}

fn quarters((alice, bob): (Sets, Sets)) -> Vec<[Sets; 2]> {
    let quarter =
        |sets: &Sets, at: u32| sets.select(&Vec::from_iter(sets.len() * at / 4..sets.len() * (at + 1) / 4));
    (0..4).map(|at| [quarter(&alice, at), quarter(&bob, at)]).collect()
}

fn pairs_file(sets: &Sets) -> String {
    let rows = sets.iter().enumerate().flat_map(|(set, items)| items.iter().map(move |item| (set, item)));
    rows.map(|(set, item)| format!("set{set},item{item}\n")).collect()
}
