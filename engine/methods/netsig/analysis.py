"""NetSig, from the user's files to a run."""

from functools import cached_property

import numpy as np
from pydantic import Field

from hotways.engine.analysis import Estimate
from hotways.engine.analysis.p_values import WITH_P_VALUES, PValueAnalysis
from hotways.engine.analysis.sets import Found
from hotways.engine.methods.netsig import METHOD
from hotways.engine.methods.netsig.neighbourhoods import Neighbourhoods, p_values
from hotways.engine.settings import Seeded
from hotways.engine.workers import Workers


class NetSigSettings(Seeded):
    fdr: float = Field(
        default=0.1, gt=0, lt=1, title="FDR", description="List the genes with q up to this."
    )
    permutations: int = Field(
        default=1_000_000,
        ge=1,
        le=10**8,
        title="Permutations",
        description="The most random neighbourhoods for one gene. More allow a smaller p.",
    )
    bin_size: int = Field(
        default=20,
        ge=2,
        title="Bin size",
        description="The fewest genes in a degree bin, from which a neighbour's stand-in is drawn.",
    )


OPTIONS = (NetSigSettings, *WITH_P_VALUES)


class NetSigAnalysis(PValueAnalysis):
    """Test each gene by its neighbours' p-values, leaving its own out.

    run = hotways.netsig("network.tsv", "mutsig.sig_genes.txt")
    run.genes[["gene", "p_value", "q_value"]]
    """

    METHOD = METHOD

    def estimate(self) -> Estimate:
        seconds, memory = super().estimate()
        threads = Workers(self.compute.threads).thread_count
        return Estimate(
            seconds + 0.4 + 1.5e-9 * self._neighbourhoods.likely_draws() / threads, memory
        )

    @cached_property
    def _neighbourhoods(self) -> Neighbourhoods:
        settings = NetSigSettings.pick(self.options)
        return Neighbourhoods.of(
            self.network, self.gene_scores, settings.bin_size, settings.permutations, settings.seed
        )

    def find(self, workers: Workers) -> Found:
        from scipy.stats import false_discovery_control

        settings, network, data = (
            NetSigSettings.pick(self.options),
            self.network,
            self._neighbourhoods,
        )
        chunks = workers.map("Random neighbourhoods", p_values, data, len(network.genes), 100)
        p = np.concatenate([found for _, found in chunks])
        tested = np.diff(data.starts) > 0
        p[~tested] = np.nan
        q = p.copy()
        q[tested] = false_discovery_control(p[tested])
        fisher = 2 * np.log(10) * (network.neighbours @ np.nan_to_num(self.gene_scores))
        order = np.lexsort((-fisher, p))[: tested.sum()]
        listed = order[q[order] <= settings.fdr]
        return Found(
            self.named([listed] if len(listed) else []),
            network.genes[order].tolist(),
            p_value=float(q[order[0]]),
            description=[
                "The p-values of each gene's neighbours were combined by Fisher's method, and "
                f"compared with up to {settings.permutations:,} random neighbourhoods of like "
                f"degrees. Genes with a Benjamini–Hochberg q of at most {settings.fdr:g} were "
                "listed. The run's p, for any gene standing out, is the smallest q."
            ],
            is_list=True,
            columns={"fisher": fisher, "p_value": p, "q_value": q},
        )
