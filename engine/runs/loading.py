"""Opens a run folder, or says what is wrong with it."""

import io
import json
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pydantic import ValidationError

from hotways.engine.errors import InputError
from hotways.engine.registry import methods
from hotways.engine.runs import stored_notes
from hotways.engine.runs.folder import CONSENSUS, SUMMARY, finish_commit, runs_within
from hotways.engine.runs.run import FORMAT, Columns, Run, Summary


def load(path: str | os.PathLike[str]) -> Run:
    """Open a saved run of any method. It needs none of the files that it was made from."""
    folder = Path(path).expanduser()
    summary = load_summary(folder)
    run_class = methods()[summary.method].run
    tables = {
        name: _read_table(folder, name, columns, summary.tables.get(name))
        for name, columns in run_class.stored_tables(summary).items()
    }
    try:
        run = run_class.restored(summary, tables)
        run.check()
    except ValueError as error:
        raise _damaged(folder, f"its files do not fit together ({error})") from error
    return run


def is_folder(source: Any) -> bool:
    # Unlike pathlib's, these do not raise for an odd name, which its reader then refuses.
    return isinstance(source, str | os.PathLike) and os.path.isdir(os.path.expanduser(source))  # noqa: PTH111, PTH112


def with_batches_opened(sources: Iterable[Any], consensus: bool = True) -> Iterator[Any]:
    """The sources, with the folders of a batch's runs in place of its own."""
    for source in sources:
        if is_folder(source) and (inside := runs_within(Path(source).expanduser())):
            yield from (run for run in inside if consensus or run.name != CONSENSUS)
        else:
            yield source


def load_summary(folder: Path) -> Summary:
    """Read summary.json alone, which is enough to list a run."""
    try:
        finish_commit(folder)
        content = json.loads((folder / SUMMARY).read_bytes())
        run_format, method = content["format"], content["method"]
        if run_format in range(1, FORMAT + 1):
            stored_notes.restore(content)
    except OSError as error:
        if isinstance(error, FileNotFoundError) and (inside := runs_within(folder)):
            raise InputError(
                "This is a folder of runs.", f"Give one of them, such as {inside[-1]}.", str(folder)
            ) from error
        why = f"{SUMMARY} cannot be read ({error.strerror})"
        if isinstance(error, FileNotFoundError) and not is_folder(folder):
            why = "there is no such folder"
        raise InputError(
            f"This is not a finished run: {why}.",
            "Give a folder that HotWays wrote.",
            str(folder),
        ) from error
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise _damaged(folder, f"{SUMMARY} is not a run's summary") from error
    if isinstance(run_format, int) and run_format > FORMAT:
        raise InputError(
            f"This run is in format {run_format}, from a newer HotWays; this one reads {FORMAT}.",
            "Upgrade HotWays to open it.",
            str(folder),
        )
    if str(method) not in methods():
        raise _damaged(folder, f"{SUMMARY} names the unknown method {method!r}")
    summary_class = methods()[method].run.SUMMARY
    try:
        return summary_class.model_validate(
            summary_class.upgraded(content) if run_format == 1 else content
        )
    except (KeyError, TypeError, AttributeError) as error:
        raise _damaged(folder, f"{SUMMARY} is not a run's summary") from error
    except ValidationError as error:
        field = ".".join(map(str, error.errors()[0]["loc"])) or "a result"
        raise _damaged(folder, f"{field} in {SUMMARY} is missing or wrong") from error


def load_found_genes(folder: Path, summary: Summary) -> set[str]:
    """The genes of a run's result, which is much quicker than opening all of it."""
    run_class = methods()[summary.method].run
    name, stored = run_class.FOUND, run_class.stored_tables(summary)
    if name not in stored:
        return set(load(folder).gene_sets.genes)
    return set(_read_table(folder, name, stored[name], summary.tables.get(name))["gene"])


def _read_table(folder: Path, name: str, columns: Columns, rows: int | None) -> pd.DataFrame:
    file = f"{name}.tsv"
    try:
        content = (folder / file).read_bytes()
        with np.errstate(invalid="raise"):  # Such as "inf" in a column of whole numbers.
            table = pd.read_csv(
                io.BytesIO(content),
                sep="\t",
                dtype=defaultdict(lambda: str, columns),
                keep_default_na=False,  # NA is a gene.
                na_values={column: [""] for column, kind in columns.items() if kind is float},
                skip_blank_lines=False,
                index_col=False,
            )
    except (OSError, ValueError, ArithmeticError) as error:
        raise _damaged(folder, f"{file} is missing or cannot be read") from error
    if not content.endswith(b"\n"):
        raise _damaged(folder, f"{file} is cut short")
    if missing := [column for column in columns if column not in table]:
        raise _damaged(folder, f"{file} has no column {missing[0]}")
    if len(table) != rows:
        raise _damaged(folder, f"{file} has {len(table):,} rows and should have {rows}")
    if np.isinf(table.select_dtypes(float).to_numpy()).any():
        raise _damaged(folder, f"{file} has an infinite number")
    return table


def _damaged(folder: Path, how: str) -> InputError:
    return InputError(
        f"This run is damaged: {how}.",
        "Restore it from a copy, or run the analysis again.",
        str(folder),
    )
