//! Strong components, by Tarjan's search with a stack of its own in place of recursion.

use crate::Sets;
use alloc::{vec, vec::Vec};

/// Added to a component's number, so that a finished node never lowers another's mark.
const DONE: u32 = 1 << 31;

/// Each node's component, and each component's nodes, ascending. Edges lead only to the same or lower components.
#[inline(never)]
pub fn strong_components(graph: &Sets) -> (Vec<u32>, Sets) {
    let (indptr, indices) = (graph.indptr(), graph.indices());
    // 0 until a node is visited, and then the lowest place in `open`, from 1, that it is known to reach.
    let mut marks = vec![0; graph.len() as usize];
    let mut components = 0;
    let mut open: Vec<u32> = Vec::new();
    // Each node on the current path, with its place in `open` and the next edge to look at.
    let mut path: Vec<[u32; 3]> = Vec::new();
    for root in 0..graph.len() {
        let mut entering = (marks[root as usize] == 0).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                open.push(node);
                marks[node as usize] = open.len() as u32;
                path.push([node, open.len() as u32, indptr[node as usize]]);
            }
            let Some([node, place, next]) = path.last_mut() else { break };
            let (mut lowest, mut edge) = (marks[*node as usize], *next);
            for &target in &indices[edge as usize..indptr[*node as usize + 1] as usize] {
                if marks[target as usize] == 0 {
                    // The edge is looked at again on the way back, when the target has a mark.
                    entering = Some(target);
                    break;
                }
                (lowest, edge) = (lowest.min(marks[target as usize]), edge + 1);
            }
            *next = edge;
            marks[*node as usize] = lowest;
            if entering.is_none() {
                if lowest == *place {
                    open.drain(lowest as usize - 1..)
                        .for_each(|node| marks[node as usize] = DONE + components);
                    components += 1;
                }
                path.pop();
            }
        }
    }
    marks.iter_mut().for_each(|mark| *mark -= DONE);
    let members = Sets::from_sorted(components, (0..=graph.len()).collect(), marks.clone()).transpose();
    (marks, members)
}
