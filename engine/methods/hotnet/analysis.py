"""Hierarchical HotNet, from the user's files to a run."""

import hashlib
from collections.abc import Iterator
from functools import cached_property
from tempfile import SpooledTemporaryFile
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hotways.engine.analysis import Analysis, Estimate, log
from hotways.engine.data import Names, Provenance, Scores
from hotways.engine.errors import InputError
from hotways.engine.methods.hotnet import METHOD
from hotways.engine.methods.hotnet.cost import cost_of
from hotways.engine.methods.hotnet.curves import (
    ScoredGenes,
    degree_bins,
    observed_hierarchy,
    permuted_curves,
)
from hotways.engine.methods.hotnet.cuts import Cut, Cuts
from hotways.engine.methods.hotnet.envelope import Envelope, envelope_of
from hotways.engine.methods.hotnet.hierarchy import Merges
from hotways.engine.methods.hotnet.lengths import are_frequencies, gene_score_of, length_bins
from hotways.engine.methods.hotnet.network_work import NetworkWork
from hotways.engine.methods.hotnet.ratio import QUANTILES, Comparison, compare
from hotways.engine.methods.hotnet.run import HotNetRun, HotNetSummary, cuts_of
from hotways.engine.methods.hotnet.settings import NETWORK_READING, SCORE_READING, HotNetSettings
from hotways.engine.methods.hotnet.widest_paths import Levels
from hotways.engine.notes import Note, Setting
from hotways.engine.readers import match_scores, read_network, read_scores
from hotways.engine.settings import share_of
from hotways.engine.shuffles.bins import split_bins
from hotways.engine.significance import SIGNIFICANT
from hotways.engine.workers import Workers

_FALLBACK_BETA = 0.5
_CURVE_BYTES_HELD = 4_000_000


class ReadScores(NamedTuple):
    """Scores that were read with the options at hand, so that several analyses can share them."""

    scores: Scores


class HotNetAnalysis(Analysis[HotNetRun]):
    """Find a hierarchy of high-scoring, closely connected gene clusters, and test it.

    run = hotways.hotnet("network.tsv", "scores.tsv")
    run.summary.verdict, run.findings
    """

    METHOD = METHOD

    def __init__(self, network: Any, scores: Any, **options: Any) -> None:
        super().__init__(**options)
        options = self.options
        self.settings = HotNetSettings.pick(options)
        with self.timed("reading"):
            if not isinstance(network, NetworkWork):
                network = prepare_network(network, options)
            self.work, self.network = network, network.network
            if not isinstance(scores, ReadScores):
                scores = prepare_scores(scores, options)
            self._given = scores.scores
            self.scores = match_scores(self._given, self.network)
        # A cohort with one driver is no mistake: it has a ranking, and nothing significant.
        if np.count_nonzero(self.scores.values) < 2 and gene_score_of(self._given) != "selection":
            raise InputError(
                "Only one gene of the network has a score above zero, so none can cluster.",
                "Check the score column, and that both files name genes in the same way.",
                self.scores.provenance.name,
            )
        self._positions = self.network.positions(self.scores.genes)
        self._scored = ScoredGenes.of(self.network, self._positions, self.scores.values)
        self._bins = degree_bins(self.network, self._scored, self.settings)
        self._length_bins = None
        if self.settings.null != "network":
            self._length_bins = length_bins(self._given, self.network.genes[self._scored.positions])
        if self._length_bins is not None:
            self._bins = split_bins(self._bins, self._length_bins)

    @property
    def inputs(self) -> dict[str, Provenance]:
        return {"network": self.network.provenance, "scores": self.scores.provenance}

    @cached_property
    def genes_needing_columns(self) -> NDArray[np.intp]:
        return self._scored.needing_columns(self.settings)

    @cached_property
    def fingerprint(self) -> str:
        """The same for two analyses exactly when they give the same result."""
        network = self.network
        digest = hashlib.sha256(f"{self.settings!r} {network.directed}".encode())
        digest.update("\t".join(network.genes).encode())
        arrays = network.tails, network.heads, network.weights, self._positions, self.scores.values
        for array in (*arrays, self._length_bins):
            digest.update(b"" if array is None else array.tobytes())
        return digest.hexdigest()

    def estimate(self, walked: bool = False) -> Estimate:
        """`walked` says that an earlier run of a batch will have walked the network."""
        genes, positive = self.genes_needing_columns, len(self._scored.positive)
        walked = walked or self.work.has_walked(self.settings.beta, genes)
        threads = Workers(self.compute.threads).thread_count
        return cost_of(self.network, len(genes), positive, self.settings, threads, walked)

    def _run(self, workers: Workers) -> HotNetRun:
        settings, scored = self.settings, self._scored
        notes: list[str] = []
        with self.timed("beta"):
            beta = settings.beta or self.work.balanced_beta(workers)
        if beta is None:
            beta = _FALLBACK_BETA
            unbalanced = f"No β from 0.01 to 0.99 balances this network's walk, so β is {beta}."
            notes.append(Note(unbalanced, kind="unbalanced"))
        merges, curves = self._curves(beta, workers)
        workers.report("Testing")
        with self.timed("test"):
            own_level = scored.scale.level(settings.delta) if settings.delta else merges.levels[:0]
            levels = np.append(merges.levels, own_level)
            comparison = compare(curves, settings.least_tested, levels)
            tables = self._tables(merges, comparison)
            if settings.test == "envelope" and settings.permutations:
                self._add_envelope(tables, envelope_of(curves, settings.least_tested))
        return self._assemble(beta, tables, comparison, notes)

    def _curves(self, beta: float, workers: Workers) -> tuple[Merges, Levels]:
        """The hierarchy, and its curve above those of the permutations.

        The curves wait in a file until the matrix is freed, as these two are all the memory.
        """
        scored, settings = self._scored, self.settings
        with self.timed("walk"):
            influence = self.work.influence(beta, self.genes_needing_columns, workers)
        with self.timed("hierarchy"):
            merges, observed = observed_hierarchy(influence, scored)
        with self.timed("permutations"), SpooledTemporaryFile(_CURVE_BYTES_HELD) as waiting:
            waiting.write(observed.data)
            for block in permuted_curves(
                self.network, beta, influence, scored, self._bins, settings, workers
            ):
                waiting.write(block.data)
            del influence
            curves = np.empty((1 + settings.permutations, len(observed)), np.float32)
            waiting.seek(0)
            waiting.readinto(curves.data)
        return merges, curves

    def _tables(self, merges: Merges, comparison: Comparison) -> dict[str, pd.DataFrame]:
        genes, to_deltas = self.network.genes, self._scored.scale.deltas
        hierarchy = {
            "gene_a": genes[merges.tails],
            "gene_b": genes[merges.heads],
            "delta": to_deltas(merges.levels),
        }
        sizes = pd.DataFrame({"delta": to_deltas(comparison.levels), **comparison.sizes})
        sizes = sizes.reindex(columns=["delta", "observed", "expected", *QUANTILES])
        peaks = pd.Series(comparison.null_peaks, name="peak_ratio")
        return {
            "hierarchy": pd.DataFrame(hierarchy),
            "sizes": sizes.astype(dict.fromkeys(QUANTILES, float)),
            "permutations": peaks.rename_axis("permutation").reset_index(),
            "score_columns": _other_columns(self.scores.genes, self.scores.columns),
            "network": self.network.edges(),
        }

    def _add_envelope(self, tables: dict[str, pd.DataFrame], envelope: Envelope) -> None:
        """Rounded to digits that every program reads back alike."""
        tables["permutations"]["peak_z"] = envelope.peaks[1:].round(9)
        medians = self._scored.scale.deltas(np.exp(envelope.medians))
        tables["envelope"] = pd.DataFrame(
            {"size": envelope.sizes, "median_delta": medians, "spread": envelope.spreads.round(12)}
        )

    def _assemble(
        self, beta: float, tables: dict[str, pd.DataFrame], comparison: Comparison, notes: list[str]
    ) -> HotNetRun:
        of_cohort = gene_score_of(self._given) == "selection"
        cuts = cuts_of(tables, self.settings, self.scores.to_series() if of_cohort else None)
        cuts.sizes["p_value"] = cuts.cut_p_values(cuts.sizes["delta"].to_numpy())
        test, why_no_cut = self._test(cuts, comparison)
        own = cuts.at(self.settings.delta) if self.settings.delta else test
        if test.delta is None:  # Then no cut has a p but the test's own: 1, or none.
            own = own.model_copy(update={"p_value": test.p_value})
        notes += self._cautions()
        if own.delta is None:
            by_hand = " clusters.tsv is empty; give ", Setting("delta"), " to cut by hand."
            notes.append(Note(why_no_cut, *by_hand))
        for note in notes:
            log.info("%s", note)
        fields = self.summary_fields()
        fields["settings"]["directed"] = self.network.directed  # A DiGraph needs no option.
        summary = HotNetSummary(
            **fields,
            **own.model_dump(),
            beta=beta,
            fingerprint=self.fingerprint,
            test=test,
            degree_bins=self._degree_bins(),
            gene_score=gene_score_of(self._given),
            frequencies=are_frequencies(self._given),
            length_bins=self._length_bins is not None,
            notes=notes,
        )
        tables["scores"] = self._score_table(cuts)
        tables["clusters"] = cuts.clusters(own.delta, tables["scores"])
        given = self._given.to_series()
        if summary.gene_score != "selection":  # Which alone ranks genes whose scores tie.
            given = given.sort_index()
        return HotNetRun.concluded(summary, tables, cuts, given, self.network, self.work.outside)

    def _test(self, cuts: Cuts, comparison: Comparison) -> tuple[Cut, str]:
        """The cut that the test chooses, with the run's p, and the reason where it chooses none."""
        if not self.settings.permutations:
            return Cut(), "With no permutations there is neither a p nor a chosen cut."
        if self.settings.test == "envelope":
            if delta := cuts.most_enlarged():
                p = float(np.nanmin(cuts.p_values))
                return cuts.at(delta).model_copy(update={"p_value": p}), ""
        elif 0 < comparison.peak_level < np.inf:
            (peak,) = self._scored.scale.deltas(np.array([comparison.peak_level], np.float32))
            return cuts.at(float(peak)), ""
        return Cut(p_value=1), (
            f"No cluster of {max(self.settings.least_tested, 2)} or more genes stands out, "
            "so p is 1 and no cut is chosen."
        )

    def _cautions(self) -> Iterator[Note]:
        permutations = self.settings.permutations
        if permutations and 1 / (permutations + 1) > SIGNIFICANT:
            too_few = f"With so few permutations, no p can be as low as {SIGNIFICANT}. Raise "
            yield Note(too_few, Setting("permutations"), ".")
        if permutations and self._length_bins is None and are_frequencies(self._given):
            yield Note(
                "Long genes are mutated more often and are neighbours in networks, so frequencies "
                "can be significant with no driver at all. Give ",
                Setting("gene_lengths"),
                " to shuffle them among genes of like length, or score a MAF by selection.",
                kind="lengths",
            )

    def _score_table(self, cuts: Cuts) -> pd.DataFrame:
        dendrogram = cuts.dendrogram
        joins_at = pd.Series(dendrogram.joins_at, index=pd.Index(dendrogram.leaves, dtype=object))
        return pd.DataFrame(
            {
                "gene": self.scores.genes,
                "score": self.scores.values,
                "degree": self.network.degrees[self._positions],
                "joins_at": joins_at.reindex(self.scores.genes).to_numpy(),
            }
        )

    def _degree_bins(self) -> list[tuple[int, int, int]]:
        if self.settings.null != "degree" or not self.settings.permutations:
            return []
        degrees = pd.Series(self.network.degrees[self._scored.positions])
        bins = degrees.groupby(degree_bins(self.network, self._scored, self.settings))
        return list(
            zip(bins.min().tolist(), bins.max().tolist(), bins.size().tolist(), strict=True)
        )


def prepare_network(source: Any, options: dict[str, Any]) -> NetworkWork:
    return NetworkWork(read_network(source, **share_of(options, *NETWORK_READING)))


def prepare_scores(source: Any, options: dict[str, Any]) -> ReadScores:
    return ReadScores(read_scores(source, **share_of(options, *SCORE_READING)))


def _other_columns(genes: Names, columns: pd.DataFrame | None) -> pd.DataFrame:
    """The user's other columns as text, which is how a saved run gives them back."""
    table = pd.DataFrame({"gene": genes})
    for name, values in () if columns is None else columns.items():
        heading = str(name) or "unnamed"
        while heading in table:
            heading += "_"
        table[heading] = values.astype(str).fillna("").to_numpy()
    return table
