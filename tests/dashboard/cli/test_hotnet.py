import json
import os
import resource
import subprocess
import sys
from importlib.metadata import version

import networkx as nx
import pandas as pd
import pytest

import hotways
from hotways.dashboard.resources import SAMPLE_DATA

INPUTS = ["--network", SAMPLE_DATA / "network_a.tsv", "--scores", SAMPLE_DATA / "frequency.tsv"]
PROGRAM = [sys.executable, "-c", "from hotways.dashboard.cli import main; main()"]


def test_writes_the_run_that_python_makes(cli, tmp_path):
    outcome = cli("hotnet", *INPUTS, "--out", tmp_path / "run", "--permutations", 99)
    run = hotways.hotnet(INPUTS[1], INPUTS[3], permutations=99)
    assert (outcome.status, outcome.out) == (
        0,
        "\n".join([run.summary.verdict, *run.details(), ""]),
    )
    assert "matched genes" in outcome.err

    summary = json.loads((tmp_path / "run/summary.json").read_text(encoding="utf-8"))
    assert (summary["format"], summary["method"], summary["p_value"]) == (2, "hotnet", 0.01)
    assert len(summary["inputs"]["network"]["sha256"]) == 64
    merges, clusters = (
        pd.read_csv(tmp_path / f"run/{n}.tsv", sep="\t") for n in ("hierarchy", "clusters")
    )
    findings = pd.read_csv(tmp_path / "run/findings.tsv", sep="\t")
    assert list(findings)[:6] == ["finding", "gene", "size", "delta", "p_value", "within"]
    assert findings["gene"][0] in outcome.out.splitlines()[0]
    graph = nx.from_pandas_edgelist(merges[merges["delta"] >= summary["delta"]], "gene_a", "gene_b")
    listed = clusters.groupby("cluster")["gene"].agg(frozenset)
    assert set(listed) == set(map(frozenset, nx.connected_components(graph)))
    assert len(listed[1]) == summary["largest_cluster"] == max(map(len, listed))


def test_row_order_changes_nothing():
    edges, scores = (pd.read_csv(file, sep="\t") for file in INPUTS[1::2])
    plain = hotways.hotnet(edges, scores, permutations=20)
    shuffled = hotways.hotnet(
        *(t.sample(frac=1, random_state=0) for t in (edges, scores)), permutations=20
    )
    for name, table in plain.tables.items():
        pd.testing.assert_frame_equal(shuffled.tables[name], table, check_exact=True)


def test_says_so_where_no_beta_balances():
    run = hotways.hotnet(nx.star_graph(list("abcdef")), dict.fromkeys("abcdef", 2), permutations=0)
    assert run.summary.beta == 0.5
    assert "No β" in run.summary.notes[0]


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("--beta", 0),
        ("--beta", 1),
        ("--beta", "nan"),
        ("--delta", 0),
        ("--permutations", -1),
        ("--permutations", 10**9),
        ("--null", "other"),
        ("--test", "other"),
        ("--seed", -1),
        ("--threads", 0),
    ],
)
def test_a_bad_setting_is_named_and_nothing_is_written(cli, tmp_path, option, value):
    outcome = cli("hotnet", *INPUTS, "--out", tmp_path / "run", option, value)
    assert (outcome.status, option in outcome.err) == (2, True)
    assert not (tmp_path / "run").exists()


def test_python_refuses_an_unknown_setting():
    with pytest.raises(hotways.InputError, match="no setting named 'permutation'"):
        hotways.hotnet(INPUTS[1], INPUTS[3], permutation=5)


def test_prints_in_a_locale_without_greek_letters():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert b"Cut" in subprocess.check_output([*PROGRAM, "export", "--help"], env=environment)


def test_a_bad_destination_is_refused_before_the_inputs_are_read(cli, tmp_path):
    (tmp_path / "file").write_text("mine")
    for out in tmp_path, tmp_path / "file", tmp_path / "file/inside":
        outcome = cli("hotnet", "--network", "absent", "--scores", "absent", "--out", out)
        assert (outcome.status, "folder" in outcome.err, "absent" in outcome.err) == (
            2,
            True,
            False,
        )


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps memory like this")
def test_a_job_too_large_for_the_memory_is_refused_with_its_estimate(tmp_path):
    genes = pd.Series(range(60_000)).map("G{}".format)
    pd.DataFrame({"source": genes[:-1], "target": genes.shift(-1)[:-1]}).to_csv(
        tmp_path / "n.csv", index=False
    )
    pd.DataFrame({"gene": genes, "score": 2}).to_csv(tmp_path / "s.csv", index=False)
    done = subprocess.run(
        [*PROGRAM, "hotnet", "--network=n.csv", "--scores=s.csv", "--threads=2", "--out=run"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=60,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (8 * 2**30,) * 2),
    )
    assert (done.returncode, "needs about 14.9 GB" in done.stderr) == (2, True), done.stderr
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("import hotways", {"dash", "plotly", "matplotlib", "flask"}),
        ("from hotways.dashboard.cli import build; build('--help')", {"numpy", "pydantic", "rich"}),
    ],
)
def test_starting_loads_no_more_than_it_needs(code, absent):
    listing = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    assert not absent & set(subprocess.check_output(listing, text=True).split())


def test_prints_its_version():
    assert subprocess.check_output([*PROGRAM, "--version"], text=True).split() == [
        "hotways",
        version("hotways"),
    ]
