use crate::{assert_holds, graph, naive_closure, random_graph};
use rand::RngExt;
use setjoin::matrix::{self, MatrixError, Method};
use setjoin::{Sets, limits::LimitError, random};

fn three_node_graphs() -> impl Iterator<Item = Sets> {
    (0..512).map(|mask| {
        graph(3, (0..9).filter(move |edge| mask >> edge & 1 == 1).map(|edge| (edge / 3, edge % 3)))
    })
}

#[test]
fn closures_match_the_oracle() {
    let rng = &mut random::stream(1, "closures");
    let random = (0..300).map(|round| {
        let nodes = rng.random_range(0..[12, 150, 700][round % 3]);
        random_graph(rng, nodes, [0.0, 0.02, 0.1, 0.5][round % 4])
    });
    for graph in three_node_graphs().chain(random) {
        assert_holds(&matrix::closure(&graph).unwrap(), &naive_closure(&graph));
    }
}

#[test]
fn a_long_cycle_is_counted_and_a_long_path_refused() {
    const NODES: u32 = 1_000_000;
    let cycle = matrix::closure(&graph(NODES, (0..NODES).map(|node| (node, (node + 1) % NODES)))).unwrap();
    assert_eq!(cycle.count(), 1_000_000_000_000);
    assert_eq!(cycle.parts().1.len(), 31_252, "one row of bits serves the whole component");
    assert_eq!(cycle.to_sets(), Err(LimitError::Results(cycle.count())));

    let path = graph(NODES, (1..NODES).map(|node| (node - 1, node)));
    assert_eq!(matrix::closure(&path).unwrap_err(), MatrixError::TooLarge);
}

#[test]
fn memory_follows_the_result() {
    let pairs = matrix::closure(&graph(400_000, (0..200_000).map(|pair| (2 * pair, 2 * pair + 1)))).unwrap();
    assert_eq!((pairs.count(), pairs.parts().1.len()), (200_000, 200_000));

    // Half the nodes form a cycle and the others point into it, so all have the same row.
    let funnel =
        matrix::closure(&graph(400_000, (0..400_000).map(|node| (node, (node + 1) % 200_000)))).unwrap();
    assert_eq!((funnel.count(), funnel.parts().1.len()), (80_000_000_000, 12_500));
}

#[test]
fn a_graph_must_be_square() {
    let wide = Sets::from_rows(3, [[2]]).unwrap();
    let error = MatrixError::NotSquare { rows: 1, cols: 3 };
    assert_eq!(matrix::closure(&wide).unwrap_err(), error);
    assert_eq!(matrix::comparability(&wide).unwrap_err(), error);
}

#[test]
fn squaring_matches_the_oracle_over_either_product() {
    let rng = &mut random::stream(1, "squaring");
    let random = (0..40).map(|round| random_graph(rng, 3 * round, 0.05));
    for (seed, graph) in (0..).zip(three_node_graphs().chain(random)) {
        for method in [Method::Auto, Method::Sketch(seed)] {
            assert_holds(&matrix::closure_by_squaring(&graph, method).unwrap(), &naive_closure(&graph));
        }
    }
}

#[test]
fn each_squaring_doubles_the_paths() {
    let path = |nodes| graph(nodes, (1..nodes).map(|node| (node - 1, node)));
    let mut paths = matrix::start_squaring(&path(20)).unwrap();
    for reached in [2, 4, 8, 16, 19, 19] {
        paths = matrix::square(&paths, Method::Auto).unwrap();
        assert_eq!(paths.row(0).count(), reached);
    }
    assert_eq!(matrix::start_squaring(&path(10_001)).unwrap_err(), MatrixError::TooManyToList(50_005_000));
}
