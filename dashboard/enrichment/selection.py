"""What enrichment adds to the exports: a figure, a table, and words for the methods."""

import pandas as pd

from hotways.dashboard.figures.offers import Drawing, SelectionView, Table
from hotways.dashboard.figures.shown import AnyShown
from hotways.engine.provenance import counted
from hotways.engine.registry import Citation
from hotways.engine.significance import SIGNIFICANT

_FDR = Citation(
    "Benjamini and Hochberg, 1995",
    "Benjamini Y, Hochberg Y (1995). Controlling the false discovery rate: a practical and "
    "powerful approach to multiple testing. Journal of the Royal Statistical Society B 57, "
    "289–300.",
)
_SETS_PER_GROUP = 5
_REPORTED = ["gene_set", "overlap", "set_size", "fold", "q_value", "genes"]


class Enrichment(SelectionView):
    def figures(self, shown: AnyShown) -> dict[str, Drawing]:
        return {"enrichment": Drawing("Enrichment", f"{__package__}.paper:draw_enrichment")}

    def tables(self, shown: AnyShown) -> dict[str, Table]:
        ready = shown.annotations.gene_sets is not None
        return {"enrichment": Table(lambda: _table(shown), ready=ready)}

    def report_tables(self, shown: AnyShown) -> dict[str, pd.DataFrame]:
        if shown.annotations.gene_sets is None:
            return {}
        table, noun = _table(shown), shown.noun
        best = table[table["q_value"] <= SIGNIFICANT].groupby(noun).head(_SETS_PER_GROUP)
        title = f"Enrichment: each {noun}'s best {_SETS_PER_GROUP} sets with q ≤ {SIGNIFICANT}"
        return {title: best[[noun, *_REPORTED]]}

    def paragraph(self, shown: AnyShown) -> list[str]:
        sentences, noun = [], shown.noun
        if sets := shown.annotations.gene_sets:
            sentences.append(
                f"Each {noun} was tested for enrichment in the {counted(len(sets), 'gene sets')} "
                f"of {sets.provenance.name} by a one-sided hypergeometric test, against the "
                f"{len(shown.result.background):,} genes that the analysis could have returned, "
                f"with the false discovery rate controlled within each {noun} ({_FDR.short})."
            )
        if known := shown.annotations.known:
            sentences.append(
                f"Known cancer genes were taken from the list {known.provenance.name}."
            )
        return sentences

    def citations(self, shown: AnyShown) -> list[Citation]:
        return [_FDR] if shown.annotations.gene_sets else []


def _table(shown: AnyShown) -> pd.DataFrame:
    table = shown.enrichment(shown.chosen) if shown.only else shown.enrichment_of_all
    numbers = {name: number for number, name in enumerate(shown.groups.names, 1)}
    return table.assign(group=table["group"].map(numbers)).rename(columns={"group": shown.noun})


VIEW = Enrichment()
