"""Time graph-tool's search on a file of links, write its labels, and print the seconds."""

import sys
import time

import graph_tool.all as gt
import numpy

links_file, labels_file, nodes, threads = sys.argv[1:]
gt.openmp_set_num_threads(int(threads))
gt.seed_rng(1)
graph = gt.Graph(directed=False)
graph.add_vertex(int(nodes))
graph.add_edge_list(numpy.loadtxt(links_file, dtype=int))
started = time.perf_counter()
state = gt.minimize_blockmodel_dl(graph)
print(time.perf_counter() - started)
numpy.savetxt(labels_file, state.get_blocks().a, fmt="%d")
