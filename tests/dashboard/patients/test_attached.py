import hotways
from hotways.dashboard.patients.attached import attached
from hotways.dashboard.resources import SAMPLE_DATA
from hotways.dashboard.workspace import Workspace


def test_a_consensus_finds_the_cohort_that_all_its_runs_share(tmp_path):
    workspace, maf = Workspace(tmp_path / "workspace"), SAMPLE_DATA / "mutations.maf"
    other = tmp_path / "other.maf"
    other.write_text("".join(maf.read_text().splitlines(keepends=True)[:-1]))
    cohort, _ = (workspace.files.add_path(path).id for path in (maf, other))

    def run(network, scores):
        return hotways.hotnet(SAMPLE_DATA / network, scores, permutations=39)

    first = run("network_a.tsv", maf)
    for scores, expected in (maf, {"mutations": cohort}), (other, {}):
        consensus = hotways.consensus([first, run("network_b.tsv", scores)])
        assert attached(workspace, "0123456789", consensus) == expected
