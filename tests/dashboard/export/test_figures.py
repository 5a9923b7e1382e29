import re
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path as Line
from PIL import Image
from pypdf import PdfReader

from hotways import export
from hotways.dashboard.export.contents import figures_of
from hotways.dashboard.export.labels import place_labels
from hotways.dashboard.export.lettering import short, width_of, wrapped
from hotways.dashboard.export.network_figure import draw_network
from hotways.dashboard.export.paper import figure_file
from hotways.dashboard.figures.scene import Scene
from hotways.dashboard.figures.shown import show
from hotways.dashboard.figures.theme import shortened
from tests.dashboard.export.reading import overlapping
from tests.dashboard.export.runs import (
    AWKWARD,
    driveways_run,
    known,
    pathways,
    svg_texts,
)


def test_no_text_overlaps_or_is_clipped_in_a_narrow_column(run, tmp_path, lettering_faults):
    for figure in figures_of(show(run)):
        options = {"gene_sets": pathways(run), "known": known(run), "width": "single"}
        assert svg_texts(export(run, tmp_path / "a.svg", figure=figure, **options))
        assert not lettering_faults, figure


def test_svg_and_pdf_name_every_gene_as_text(run, tmp_path):
    genes = set(show(run).scene.nodes["gene"])
    assert set(AWKWARD) <= genes <= set(svg_texts(export(run, tmp_path / "a.svg")))
    text = PdfReader(export(run, tmp_path / "a.pdf")).pages[0].extract_text()
    assert [gene for gene in genes if gene not in text] == []


@pytest.mark.parametrize(("width", "millimetres"), [("single", 89), ("double", 183)])
def test_a_figure_is_as_wide_as_a_column(width, millimetres, tmp_path):
    png = Image.open(export(driveways_run(), tmp_path / "a.png", width=width))
    assert png.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    assert png.width == pytest.approx(millimetres / 25.4 * 300, abs=1)
    page = PdfReader(export(driveways_run(), tmp_path / "a.pdf", width=width)).pages[0]
    assert page.mediabox.width == pytest.approx(millimetres / 25.4 * 72)


@pytest.mark.parametrize("extension", ["svg", "pdf", "png"])
def test_the_bytes_depend_on_neither_time_threads_nor_users_settings(
    extension, tmp_path, monkeypatch
):
    def content(name):
        return export(driveways_run(), tmp_path / f"{name}.{extension}").read_bytes()

    first = content("first")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1000")
    with matplotlib.rc_context({"savefig.bbox": "tight"}), ThreadPoolExecutor(2) as threads:
        assert set(threads.map(content, "ab")) == {first}
        assert matplotlib.rcParams["savefig.bbox"] == "tight"


def test_a_crowded_network_names_its_first_and_selected_genes_and_says_so(lettering_faults):
    x, y = np.random.default_rng(0).uniform(0, [[3000], [1200]], (2, 450))
    nodes = pd.DataFrame({"gene": [f"GENE{k}" for k in range(450)], "x": x, "y": y})
    edges = pd.DataFrame({"gene_a": ["GENE1"], "gene_b": ["GENE2"]})
    scene = Scene.styled(nodes, edges, [], directed=True).selecting(["GENE449"])
    file = figure_file(lambda paper: draw_network(paper, scene), "svg", "single")
    named = re.findall(r">(GENE\d+)<", file.content.decode())
    assert {"GENE0", "GENE1", "GENE2", "GENE449"} <= set(named)
    assert file.notes[0] == f"{len(named)} of 450 drawn genes are named."
    assert file.notes[0].encode() in file.content and not lettering_faults


def test_long_names_lose_their_middle_as_on_the_page():
    gene = "chr17:7661779-7687538_transcript_2"
    assert short(gene) == shortened(gene) == "chr17:766…nscript_2"
    for most_lines in 1, 3:
        text = wrapped("REACTOME " + "long " * 200 + "DOWN", 90, 6, most_lines)
        assert text.startswith("REACTOME") and "…" in text and text.endswith("DOWN")
        assert text.count("\n") == most_lines - 1 and width_of(text, 6) <= 90


def test_a_line_does_not_break_within_an_equation():
    for width in range(50, 120, 7):
        assert "p = 2.6e-05" in wrapped("Finding 1 has 28 genes, p = 2.6e-05, in all", width, 6, 9)


@pytest.mark.parametrize("seed", range(3))
def test_in_a_crowd_no_leaders_cross_and_no_name_veils_a_foremost_node(seed):
    points = np.random.default_rng(seed).uniform(30, 130, (200, 2))
    sizes, edges = np.tile([18, 5.4], (200, 1)), np.array([[0, 1]])
    labels = place_labels(points, np.full(200, 1.5), sizes, edges, (160, 160), leaders=True)
    for box in labels.boxes[labels.named]:
        assert np.hypot(*(points[:20] - np.clip(points[:20], box[:2], box[2:])).T).min() >= 1.5
    apart = np.isfinite(labels.leaders[:, 0])
    ends = zip(points[apart], labels.leaders[apart], strict=True)
    along = [Line([a + 2.5 * (b - a) / np.hypot(*(b - a)), b]) for a, b in ends]
    assert len(along) > 20
    assert not any(a.intersects_path(b, filled=False) for a, b in combinations(along, 2))


@pytest.mark.parametrize("seed", range(5))
def test_labels_keep_off_each_other_and_off_nodes(seed):
    random = np.random.default_rng(seed)
    points, sizes = random.uniform(5, 195, (80, 2)), random.uniform([8, 5], [30, 6], (80, 2))
    edges = random.integers(80, size=(60, 2))
    labels = place_labels(points, np.full(80, 2.0), sizes, edges, (200, 200), leaders=False)
    boxes = labels.boxes[labels.named]
    assert len(boxes) > 40 and not overlapping(boxes) and 0 <= boxes.min() <= boxes.max() <= 200
    for box in boxes:
        assert np.hypot(*(points - np.clip(points, box[:2], box[2:])).T).min() >= 2
