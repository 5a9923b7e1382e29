"""heinz, from the user's files to a run."""

import numpy as np
from pydantic import Field

from hotways.engine.analysis import Estimate
from hotways.engine.analysis.p_values import WITH_P_VALUES, PValueAnalysis
from hotways.engine.analysis.sets import Found
from hotways.engine.methods.heinz import METHOD
from hotways.engine.notes import Note, Setting
from hotways.engine.settings import Options
from hotways.engine.workers import Workers


class HeinzSettings(Options):
    fdr: float = Field(
        default=0.001,
        gt=0,
        lt=1,
        title="FDR",
        description="Genes score above 0 up to this false discovery rate. Higher gives more genes.",
    )
    time_limit: float = Field(
        default=30,
        gt=0,
        title="Time limit",
        description="After this many seconds, take the best subnetwork so far and give its gap.",
    )


OPTIONS = (HeinzSettings, *WITH_P_VALUES)


class HeinzAnalysis(PValueAnalysis):
    """Find the connected subnetwork of highest total score, from p-values. There is no test.

    run = hotways.heinz("network.tsv", "mutsig.sig_genes.txt", fdr=0.01)
    run.summary.results["gap"]
    """

    METHOD = METHOD

    def estimate(self) -> Estimate:
        """The search usually takes under a second.

        Weak, scattered signal can take it to its time limit, which only the search itself shows.
        """
        seconds, memory = super().estimate()
        return Estimate(seconds + 0.2, memory + 3 * 10**8)

    def find(self, workers: Workers) -> Found:
        from hotways.engine.methods.heinz.heaviest import heaviest
        from hotways.engine.methods.heinz.mixture import Mixture

        settings = HeinzSettings.pick(self.options)
        tested = np.flatnonzero(~np.isnan(self.gene_scores))
        log_p = -np.log(10) * self.gene_scores[tested]
        mixture = Mixture.fitted(log_p)
        weights, edges = mixture.scores(log_p, settings.fdr), self.network.neighbours
        best = heaviest(
            edges[tested][:, tested],
            weights,
            settings.time_limit,
            lambda: workers.report("Solving"),
        )
        order = np.argsort(-weights, kind="stable")
        members = tested[order[best.members[order]]]
        gap = 0 if best.is_exact else 1 - best.total / best.bound
        threshold = float(np.exp(mixture.log_threshold(settings.fdr)))
        quality = f"within {gap:.2%} of an upper bound" if gap else "proven to be the highest"
        notes = []
        if gap:
            stopped = f"The search stopped with a total that is {quality}. Raise "
            notes.append(Note(stopped, Setting("time_limit"), " to go on.", kind="gap", gap=gap))
        if not len(members):
            notes.append(Note("No gene's p-value is small enough at this ", Setting("fdr"), "."))
        signed = np.full(len(self.network.genes), np.nan)
        signed[tested] = weights
        return Found(
            self.named([members] if len(members) else []),
            results={
                "lambda": mixture.noise,
                "a": mixture.shape,
                "threshold": threshold,
                "total": best.total,
                "bound": best.bound,
                "gap": gap,
            },
            description=[
                f"A beta-uniform mixture (λ = {mixture.noise:.3g}, a = {mixture.shape:.3g}) gave "
                f"positive scores to p-values below {threshold:.2g}, for a false discovery rate "
                f"of {settings.fdr:g}. The subnetwork's total, {best.total:.1f}, is {quality}."
            ],
            notes=notes,
            columns={"signed_score": signed},
        )
