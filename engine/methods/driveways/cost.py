"""The time and memory that a run will take. The constants are fitted to the benchmarks."""

from hotways.engine.analysis import Estimate
from hotways.engine.data import Network
from hotways.engine.methods.driveways.kernels import words_for
from hotways.engine.methods.driveways.passengers import Sifted


def cost_of(
    network: Network,
    sifted: Sifted,
    *,
    searched: int,
    permutations: int,
    resamples: int,
    exact_sets: int,
    threads: int,
) -> Estimate:
    """Apart from reading. `searched` counts the settings of t and d."""
    mutations, edges = sifted.mutations, len(network.tails)
    patients, counts = len(mutations.patients), mutations.patient_counts * sifted.taking_part
    alterations, words = int(counts.sum()), words_for(patients)
    seeds = network.positions(mutations.genes[100 * counts >= patients])

    growing = 3e-4 + 4e-8 * patients + 1e-9 * edges
    ranking_seeds = 4e-10 * network.degrees[seeds].sum() * (words + 4)
    new_cohort = 1.6e-8 * alterations + ranking_seeds + growing
    # About one setting in five leaves room that no module fits, and so tries every seed.
    shared = searched * (growing + 2.5e-6 * len(seeds))
    shared += permutations * (new_cohort + ranking_seeds + growing)
    shared += resamples * (2 * new_cohort + 2e-6 * exact_sets)
    # Python's own share of a shuffle is not divided among threads.
    serial = 0.7 + 5e-7 * edges + 3e-7 * mutations.altered.nnz + 6e-4 * permutations

    inputs = 3 * 10**8 + 250 * edges + 100 * mutations.altered.nnz
    each_cohort = 8 * words * len(network.genes) + 15 * alterations + 300 * exact_sets
    cohorts = 2 + min(threads, resamples + permutations)
    return Estimate(float(serial + shared / threads), inputs + cohorts * each_cohort)
