"""`hotways.score`: from a mutation file to each gene's evidence."""

import logging
from typing import Any

import pandas as pd

from hotways.engine.readers import read_mutations
from hotways.engine.selection.evidence import weigh
from hotways.engine.selection.wording import provenance_of
from hotways.engine.settings import takes
from hotways.engine.settings.gene_scores import GeneLengthOptions
from hotways.engine.settings.reading import MutationOptions

_MUTATIONS = "A MAF, as a file or a DataFrame, or what `read_mutations` returned."


@takes(MutationOptions, GeneLengthOptions, explain={"mutations": _MUTATIONS})
def score(mutations: Any, **options: Any) -> pd.DataFrame:
    """Each gene's evidence of selection in a cohort, from its mutations alone, best first.

    The table has `gene`, `score` (the probability that the gene is under selection), `driver`
    (true or false) and the counts behind them. Its `attrs["notes"]` say what was read and dropped,
    and how the scores were made.
    """
    cohort = read_mutations(mutations, **options)
    evidence = weigh(cohort)
    notes = [str(line) for line in provenance_of(cohort, evidence).report()]
    for note in notes:
        logging.getLogger("hotways").info(note)
    evidence.table.attrs["notes"] = notes
    return evidence.table
