"""Times native libraries on Boolean products and closures, on one thread.

Usage: peers.py JOB.json LIMIT. A job names its task and the files that hold its matrices as 32-bit words:
rows, cols, indptr, indices. Each line printed is one measurement. Every peer gets its input in its own
format for free, and a run that takes more than LIMIT seconds is stopped.
"""

import json
import os
import signal
import sys
import time
import traceback

import graphblas as gb
import igraph
import numpy as np
import rustworkx as rx
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components

# More multiply-adds than one core's BLAS can do within any sensible limit.
MOST_DENSE_WORK = 2e11
ANY_PAIR = gb.semiring.any_pair[bool]


def pattern(indices, indptr, shape):
    return sp.csr_array((np.ones(len(indices), bool), indices, indptr), shape=shape)


def load(path):
    words = np.fromfile(path, np.int32)
    rows, cols = words[:2]
    return pattern(words[rows + 3 :], words[2 : rows + 3], (rows, cols))


def to_graphblas(matrix):
    """With one stored value for all entries, which selects GraphBLAS's pattern-only kernels."""
    return gb.Matrix.from_csr(matrix.indptr, matrix.indices, True, ncols=matrix.shape[1])


# A peer yields (form, run, count). Only `run` is timed; `count` checks what it returned.


def scipy_product(p, q):
    def sort_in_place():
        product = p @ q
        product.sort_indices()
        return product

    yield "stored", lambda: p @ q, lambda product: product.nnz
    yield "listed", sort_in_place, lambda product: product.nnz
    p_by_column, q_by_column = p.tocsc(), q.tocsc()
    yield "listed", lambda: (p_by_column @ q_by_column).tocsr(), lambda product: product.nnz


def graphblas_product(p, q):
    p, q = to_graphblas(p), to_graphblas(q)

    def multiply():
        return p.mxm(q, ANY_PAIR).new()

    yield "stored", lambda: multiply().nvals, int
    yield "listed", lambda: multiply().ss.unpack("csr", sort=True), lambda csr: int(csr["indptr"][-1])


def numpy_product(p, q):
    if p.shape[0] * p.shape[1] * q.shape[1] > MOST_DENSE_WORK:
        return
    a = p.toarray().astype(np.float32)
    # Given a matrix and a view of its transpose, numpy calls the symmetric routine.
    b = a.T if p.shape == q.T.shape and (p != q.T).nnz == 0 else q.toarray().astype(np.float32)
    columns = np.broadcast_to(np.arange(q.shape[1], dtype=np.int32), (p.shape[0], q.shape[1]))

    def listed():
        ones = a @ b > 0
        return np.count_nonzero(ones, axis=1).cumsum(), columns[ones]

    yield "stored", lambda: np.count_nonzero(a @ b > 0), int
    yield "listed", listed, lambda csr: len(csr[1])


def by_components(graph, search):
    """`search` gives each node's strong component and, for each component, the others that it reaches."""

    def all_pairs(component, reached):
        component = np.asarray(component, np.int32)
        nodes, count = len(component), component.max() + 1
        if not sp.issparse(reached):
            indptr = np.cumsum([0, *map(len, reached)], dtype=np.int32)
            indices = np.fromiter((other for row in reached for other in row), np.int32, indptr[-1])
            reached = pattern(indices, indptr, (count, count))
        cyclic = np.bincount(component) > 1
        cyclic[component[graph.diagonal()]] = True
        members = pattern(component, np.arange(nodes + 1, dtype=np.int32), (nodes, count)).T.tocsr()
        return ((reached + sp.diags_array(cyclic, dtype=bool)) @ members)[component]

    yield "stored", search, lambda found: all_pairs(*found).nnz
    yield "listed", lambda: all_pairs(*search()), lambda pairs: pairs.nnz


def condense(edges, component):
    """The graph of components, without loops or repeated edges."""
    sources, targets = component[edges.row], component[edges.col]
    between = sources != targets
    count = component.max() + 1
    return sp.csr_array((between[between], (sources[between], targets[between])), shape=(count, count))


def igraph_closure(graph):
    network = igraph.Graph(graph.shape[0], np.column_stack(graph.nonzero()).tolist(), directed=True)

    def search():
        components = network.connected_components("strong")
        dag = components.cluster_graph()
        return components.membership, dag.neighborhood(order=dag.vcount(), mode="out", mindist=1)

    return by_components(graph, search)


def rustworkx_closure(graph):
    edges = graph.tocoo()

    def to_rustworkx(matrix):
        network = rx.PyDiGraph()
        network.add_nodes_from(range(matrix.shape[0]))
        network.extend_from_edge_list(list(zip(*(side.tolist() for side in matrix.nonzero()))))
        return network

    network = to_rustworkx(graph)

    def search():
        component = np.empty(graph.shape[0], np.int32)
        for index, nodes in enumerate(rx.strongly_connected_components(network)):
            component[nodes] = index
        dag = to_rustworkx(condense(edges, component))
        return component, [rx.descendants(dag, node) for node in dag.node_indices()]

    return by_components(graph, search)


def graphblas_closure(graph):
    edges = graph.tocoo()

    def search():
        # GraphBLAS has no strong components of its own, and is far slower without them.
        _, component = connected_components(graph, connection="strong")
        dag = to_graphblas(condense(edges, component))
        reached, frontier = dag.dup(), dag.dup()
        while frontier.nvals:
            frontier(~reached.S, replace=True) << frontier.mxm(dag, ANY_PAIR)
            reached << reached.ewise_add(frontier, gb.monoid.any)
        csr = reached.ss.unpack("csr")
        return component, pattern(csr["col_indices"].view(np.int64), csr["indptr"].view(np.int64), dag.shape)

    return by_components(graph, search)


PEERS = {
    "product": {"scipy": scipy_product, "GraphBLAS": graphblas_product, "numpy": numpy_product},
    "closure": {"igraph": igraph_closure, "rustworkx": rustworkx_closure, "GraphBLAS": graphblas_closure},
}


def best_time(run, limit):
    """The fastest of the runs that fit in a quarter of a second, and of two at least."""
    times = []
    while len(times) < 2 or (sum(times) < 0.25 and len(times) < 200):
        result = None
        signal.setitimer(signal.ITIMER_PROF, limit)
        start = time.perf_counter()
        result = run()
        times.append(time.perf_counter() - start)
        signal.setitimer(signal.ITIMER_PROF, 0)
    return min(times), result


def report(labels, run, count, limit):
    """Measures in a child process, since native code can only be stopped by ending it."""
    child = os.fork()
    if child == 0:
        try:
            seconds, result = best_time(run, limit)
            print(json.dumps({**labels, "ms": seconds * 1000, "count": int(count(result))}), flush=True)
        except Exception:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status not in (0, -signal.SIGPROF):
        sys.exit(f"{labels} failed with status {status}")


def main(jobs_path, limit):
    gb.ss.config["nthreads"] = 1
    with open(jobs_path) as jobs:
        for index, job in enumerate(json.load(jobs)):
            matrices = [load(path) for path in job["files"]]
            for name, peer in PEERS[job["task"]].items():
                for form, run, count in peer(*matrices):
                    report({"job": index, "peer": name, "form": form}, run, count, float(limit))


main(*sys.argv[1:])
