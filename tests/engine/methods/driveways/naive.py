"""DriveWays as its definition reads, on sets and fractions, and random inputs to compare on."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from statistics import mean

import networkx as nx
import numpy as np

from hotways.engine.data import Mutations, Network
from hotways.engine.methods.driveways.scoring import pack
from hotways.engine.readers.matching import altered_in


class Problem:
    def __init__(self, graph, patients_of, cohort):
        self.graph, self.cohort = graph, cohort
        self.patients_of = {gene: set(patients_of.get(gene, ())) for gene in graph}
        self.events = Counter()

    @property
    def network(self):
        return Network.from_edges(*zip(*self.graph.edges, strict=True))

    @property
    def mutations(self):
        pairs = [(gene, f"P{p:06}") for gene, own in self.patients_of.items() for p in own]
        return Mutations.from_pairs(
            *zip(*pairs, strict=True), (f"P{p:06}" for p in range(self.cohort))
        )

    def packed(self):
        return pack(self.network.neighbours, altered_in(self.network, self.mutations))

    def named(self, modules):
        names = sorted(self.graph)
        return [[names[gene] for gene in genes] for genes in modules.members]

    def covered(self, genes):
        return len(set().union(*(self.patients_of[gene] for gene in genes)))

    def alterations(self, genes):
        return sum(len(self.patients_of[gene]) for gene in genes)

    def ms(self, genes):
        return Fraction(self.covered(genes) ** 2, self.cohort * self.alterations(genes) or 1)

    def odmss(self, modules):
        return sum(map(self.ms, modules))

    def seeds(self):
        often = [g for g in self.graph if 100 * len(self.patients_of[g]) >= self.cohort]
        return sorted(often, key=lambda gene: (-self.ms({gene, *self.graph[gene]}), gene))

    def modules(self, t, d, min_size, total_size, seeds=None):
        accepted = []
        for seed in self.seeds() if seeds is None else seeds:
            room = total_size - sum(map(len, accepted))
            if room >= min_size and not any(seed in module for module in accepted):
                module = self.grow(seed, Fraction(str(t)), Fraction(str(d)), accepted)
                if min_size <= len(module) <= room:
                    accepted.append([seed, *sorted(module - {seed})])
        return accepted

    def grow(self, seed, t, d, accepted):
        def links(gene, module):
            return Fraction(len(set(self.graph[gene]) & set(module)))

        def may_add(gene):
            earlier = [links(gene, other) for other in accepted if gene in other]
            return self.covered(module | {gene}) > t * self.alterations(module) and (
                not earlier or d * links(gene, module) > mean(earlier)
            )

        module = {seed}
        while True:
            moves = [
                module | {g} for g in sorted(nx.node_boundary(self.graph, module)) if may_add(g)
            ]
            smaller = [module - {gene} for gene in sorted(module - {seed})]
            better = [genes for genes in smaller if self.ms(genes) > self.ms(module)]
            moves += [genes for genes in better if nx.is_connected(self.graph.subgraph(genes))]
            best = max([module, *moves], key=self.ms)
            if best is module:
                return module
            self.events["removals"] += len(best) < len(module)
            self.events["ties"] += sum(self.ms(move) == self.ms(best) for move in moves) > 1
            module = best

    def connected_sets(self, min_size):
        sizes = range(min_size, 2 * min_size)
        sets = (genes for size in sizes for genes in combinations(sorted(self.graph), size))
        return [genes for genes in sets if nx.is_connected(self.graph.subgraph(genes))]


def random_problem(seed, genes=None, edges=None):
    """Small cohorts, so that ties are common; some cross a 64-bit word, and some genes are rare."""
    random = np.random.default_rng(seed)
    genes = genes or int(random.integers(5, 30))
    graph = nx.gnm_random_graph(genes, edges or int(genes * random.uniform(1, 4)), seed=seed)
    graph = nx.relabel_nodes(nx.Graph(graph.edges), "G{}".format)
    cohort = int(random.choice([6, 12, 30, 64, 65, 200]))
    shares = random.beta(1, random.choice([3, 8]), genes)
    patients_of = {
        gene: np.flatnonzero(random.random(cohort) < share).tolist()
        for gene, share in zip(graph, shares, strict=False)
    }
    patients_of[min(graph)] = range(cohort // 3)
    return Problem(graph, patients_of, cohort)
