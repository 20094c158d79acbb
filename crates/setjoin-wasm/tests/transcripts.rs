//! One seed gives one transcript on every target. The native test records digests, and the browsers must match them.

use setjoin::estimate::{self, Estimator, Order};
use setjoin::protocol::{Options, Output, PROTOCOLS, Predicate, join};
use setjoin::random::derive;
use setjoin::wire::Coding;
use setjoin::workload::{Shape, Workload};
use setjoin::{Sets, many};

fn digests() -> Vec<String> {
    let mut lines = Vec::new();
    for shape in Shape::ALL {
        let [alice, bob] =
            Workload { shape, m: 150, n: 96, s: 8, k: 400, ..Workload::default() }.generate().unwrap();
        for protocol in PROTOCOLS {
            for coding in [Coding::Plain, Coding::Modelled] {
                let mut digest = 0;
                for predicate in
                    [Predicate::Intersects, Predicate::Equal, Predicate::NotSubset, Predicate::Natural]
                {
                    let output = if shape == Shape::Zipf { Output::Count } else { Output::Pairs };
                    let name = protocol.name.into();
                    let options = Options {
                        predicate,
                        protocol: name,
                        coding,
                        output,
                        fallback: false,
                        ..Options::default()
                    };
                    if (protocol.suits)(predicate) {
                        let run = join(alice.clone(), bob.clone(), &options, u64::MAX - 5).unwrap();
                        digest = derive(digest, &format!("{:?} {:?}", run.transcript, run.list()));
                    }
                }
                lines.push(format!("{shape:?} {} {coding:?} {digest:016x}", protocol.name));
            }
        }
        lines.push(format!("{shape:?} estimates {:016x}", derive(0, &estimates(&alice, &bob))));
    }
    lines
}

/// Both estimators, a stream and three parties, written out in full.
fn estimates(alice: &Sets, bob: &Sets) -> String {
    let seed = u64::MAX - 5;
    let options = estimate::Options { epsilon: 0.2, fallback: false, ..Default::default() };
    let runs = [Estimator::OneWay, Estimator::TwoRound].map(|protocol| {
        estimate::estimate(alice.clone(), bob.clone(), &estimate::Options { protocol, ..options }, seed)
            .unwrap()
    });
    let moments = estimate::replay([alice, bob], &options, Order::Mixed, 4, seed).unwrap();
    let stream: Vec<f64> = moments.iter().map(|moment| moment.estimate).collect();
    let many = many::join(vec![[alice.clone(), bob.clone()]; 3], &Default::default(), seed).unwrap();
    format!("{runs:?} {stream:?} {many:?}")
}

#[cfg(not(target_arch = "wasm32"))]
#[test]
fn native_transcripts_repeat() {
    let lines = digests();
    assert_eq!(lines, digests());
    std::fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/transcripts.txt"), lines.join("\n")).unwrap();
}

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_dedicated_worker);

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen_test::wasm_bindgen_test]
fn browser_transcripts_match_the_native_ones() {
    assert_eq!(digests(), env!("NATIVE_TRANSCRIPTS", "run `npm test -- wasm`").lines().collect::<Vec<_>>());
}
