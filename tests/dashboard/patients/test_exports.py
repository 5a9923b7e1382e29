import re
import stat
import zipfile
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest

import hotways
from hotways import InputError
from hotways.dashboard.patients import sources
from hotways.dashboard.patients.glyphs import CLASSES, glyphs_of
from hotways.dashboard.patients.names import FIGURES
from hotways.dashboard.resources import SAMPLE_DATA
from hotways.engine.patients.oncoprint import oncoprint
from hotways.engine.patients.roster import Roster
from tests.dashboard.export.runs import driveways_run, read_tsv, sets_run, svg_texts
from tests.dashboard.methods.sets.plain import registered
from tests.engine.patients.simulated import HARM, altered, files, tables


def symbols():
    """The run's genes, but for those that a MAF reads as none or as two."""
    return [gene for gene in sets_run().gene_sets.genes if gene not in ("NA", "A&B")]


@pytest.fixture(scope="module")
def options(tmp_path_factory):
    with registered():
        folder, genes = tmp_path_factory.mktemp("cohort"), symbols()
        maf, clinical = files(folder, genes=genes)
        second, _ = files(folder, "NEW", seed=1, genes=genes)
        yield {"mutations": maf, "clinical": clinical, "against": second, "shuffles": 19}


@pytest.mark.parametrize("patients", [50, 700])
def test_the_rectangles_cover_just_the_altered_cells(patients):
    found = oncoprint(Roster.of(hotways.read_mutations(tables(patients=patients)[0])), HARM)
    drawn = glyphs_of(found)
    rows = np.array([row.middle for row in drawn.rows if row.is_gene])[:, None, None]
    columns = np.arange(patients)[:, None] + 0.5
    for name, cells in found.classes.items():
        left, right, top, bottom = dict(drawn.shapes)[CLASSES[name][0]].T
        inside = (left < columns) & (columns < right) & (top < rows) & (rows < bottom)
        assert (inside.sum(axis=2) == cells).all()


def test_each_figure_of_a_module_has_its_numbers_as_text(options, tmp_path, lettering_faults):
    run, (maf, _) = sets_run(), tables(genes=symbols())
    genes = run.gene_sets.members[0]
    count = len(altered(maf, genes))
    expected = {
        "oncoprint": f"Module 1: altered in {count} of 200 patients",
        "lollipop": f"{genes[1]}: mutated in {len(altered(maf, genes[1:2]))} of 200",
        "survival": f"Altered (n = {count})",
        "validation": "Exclusivity",
    }
    for name in FIGURES:
        path = tmp_path / f"{name}.svg"
        hotways.export(run, path, figure=name, gene=genes[1], cluster=1, width="single", **options)
        assert expected.get(
            name, f"{count}/200" if name != "associations" else "SUBTYPE"
        ) in " ".join(svg_texts(path))
    assert lettering_faults == []


def test_two_groups_colour_the_network(options, tmp_path):
    run, given = sets_run(), options | {"group": "SUBTYPE", "level": "A", "colour": "groups"}
    table = read_tsv(hotways.export(run, tmp_path / "a.tsv", table="positions", **given))
    red, _, blue = bytes.fromhex(table.set_index("gene")["colour"][run.gene_sets.genes[0]][1:])
    assert red > blue
    texts = svg_texts(hotways.export(run, tmp_path / "a.svg", **given))
    assert "% altered: A − the rest" in texts and "Module" not in texts
    with pytest.raises(InputError, match="Two groups need --group or --against"):
        hotways.export(run, tmp_path / "a.svg", colour="groups", mutations=options["mutations"])


def test_a_run_that_holds_its_alterations_has_an_oncoprint_without_the_cohort(tmp_path):
    run = driveways_run()
    texts = svg_texts(hotways.export(run, tmp_path / "a.svg", figure="oncoprint", cluster=2))
    count = run.oncoprint(2).shape[1]
    assert any(text.startswith(f"Module 2: altered in {count} of") for text in texts)
    assert {"Altered", *run.gene_sets.members[1]} <= set(texts)
    with pytest.raises(InputError, match=r"no figure 'survival'.*--mutations"):
        hotways.export(run, tmp_path / "a.svg", figure="survival")


def test_a_cohort_in_memory_is_read_once_for_a_whole_workbook(options, tmp_path, monkeypatch):
    read = Mock(wraps=sources.read_cohort)
    monkeypatch.setattr(sources, "read_cohort", read)
    hotways.export(sets_run(), tmp_path / "a.xlsx", mutations=tables(genes=symbols())[0])
    assert read.call_count == 1


def content_of(path):
    if not zipfile.is_zipfile(path):
        return path.read_text()
    with zipfile.ZipFile(path) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


def test_no_default_export_holds_an_id_or_a_patients_value(tmp_path, caplog):
    maf = pd.read_csv(SAMPLE_DATA / "mutations.maf", sep="\t", comment="#")
    codes, ids = pd.factorize(maf["Tumor_Sample_Barcode"])
    maf["Tumor_Sample_Barcode"] = [f"SECRET-{code}" for code in codes]
    clinical = tables(patients=len(ids))[1].assign(
        PATIENT_ID=[f"SECRET-{k}" for k in range(len(ids))]
    )
    clinical[["OS_MONTHS", "AGE"]] += 0.271828
    clinical["REMARK"] = [f"SECRET remark {k}" for k in clinical.index]
    clinical.loc[0, "SUBTYPE"], clinical.loc[1, "PATIENT_ID"] = "SECRET kind", "SECRET-stranger"
    clinical.loc[2, "OS_STATUS"] = "SECRET fate"
    given = {"mutations": tmp_path / "cohort.maf", "clinical": tmp_path / "clinical.tsv"}
    for table, path in zip((maf, clinical), given.values(), strict=True):
        table.to_csv(path, sep="\t", index=False)
    out, network = tmp_path / "out", SAMPLE_DATA / "network_a.tsv"
    with caplog.at_level("INFO", "hotways"):
        reading = {"clinical": given["clinical"], "subset": "SEX=Male", "max_mutations": 20}
        run = hotways.hotnet(network, given["mutations"], permutations=39, **reading)
        run.save(out / "run")
        study = hotways.patients(run, **given, group="SUBTYPE")
        study.save(out / "study", figures="svg")
        for name in "report.html", "all.xlsx", "run.zip":
            hotways.export(run, out / name, **given, group="SUBTYPE", track="AGE")
    assert len(study.roster) == run.summary.inputs["scores"].counts["patients"] < len(ids) * 0.7
    report = content_of(out / "report.html")
    assert all(words in report for words in ("Number at risk", "No alteration", "Efron", "SUBTYPE"))
    everything = [content_of(path) for path in out.rglob("*.*")]
    for text in *everything, caplog.text, repr(study), str(study.to_record()):
        assert "SECRET" not in text and not re.search(r"[1-9]\.271828\b", text)

    ids = hotways.export(run, out / "ids.tsv", table="patient_ids", **given)
    tracked = hotways.export(run, out / "a.svg", figure="oncoprint", track="SUBTYPE", **given)
    for path in ids, tracked:
        assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert "SECRET-" in ids.read_text() and "SUBTYPE" in svg_texts(tracked)
