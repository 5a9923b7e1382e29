"""What a spreadsheet or a person does to a file changes no result, or is refused by name."""

import pytest

from hotways.engine.readers import (
    inspect_file,
    read_clinical,
    read_gene_lengths,
    read_gene_sets,
    read_mutations,
    read_network,
    read_scores,
)
from tests.engine.readers.plain import (
    edges_of,
    notes_of,
    patients_of,
    question,
    refusal,
    scores_of,
    sets_of,
)

HEADER = "Hugo_Symbol→Variant_Classification→Tumor_Sample_Barcode→Start_Position\n"
ROWS = "TP53→Missense_Mutation→PT01→7577120\nKRAS→Missense_Mutation→PT02→25398284\n"
ALTERED = {"TP53": {"PT01"}, "KRAS": {"PT02"}}
MARKS = [",", ".", " ", "\u00a0", "'"]


@pytest.mark.parametrize("mark", MARKS)
def test_positions_with_thousands_separators(write, mark):
    rows = ROWS.replace("7577120", f"7{mark}577{mark}120").replace("25398284", f"2{mark}000")
    assert read_mutations(write(HEADER + rows)).events["start"].tolist() == [7577120, 2000]


@pytest.mark.parametrize("mark", MARKS)
def test_entrez_ids_with_thousands_separators(write, mark):
    def saved(text):
        return write(text.replace("_", mark))

    network = read_network(saved("source→target\n4_193→7_157\n672→7_157\n"))
    assert edges_of(network) == {("4193", "7157"), ("672", "7157")}
    scores = read_scores(saved("entrez→score\n7_157→3\n672→2\n1_000→5\n"))
    assert scores_of(scores) == {"7157": 3, "672": 2, "1000": 5}
    for text in ("entrez→sample\n7_157→P1\n672→P2\n", "gene→P1→P2\n7_157→1→0\n672→0→1\n"):
        assert patients_of(read_mutations(saved(text))) == {"7157": {"P1"}, "672": {"P2"}}


def test_a_comma_beside_plain_ids_lists_two_genes(write):
    cohort = read_mutations(write("entrez→sample\n25,672→P1\n7157→P2\n"))
    assert set(cohort.genes) == {"25", "672", "7157"}


@pytest.mark.parametrize(
    ("other", "symbol"), [("myc", "MYC"), ("MYC.", "MYC"), ("C10ORF10", "C10orf10")]
)
def test_two_spellings_of_a_gene_are_one(write, other, symbol):
    cohort = read_mutations(write(f"gene→sample\n{other}→P1\n{other}→P2\n{symbol}→P3\n"))
    assert patients_of(cohort) == {symbol: {"P1", "P2", "P3"}}
    assert f"{other} as {symbol}" in notes_of(cohort)


def test_genes_of_a_fly_stay_apart(write):
    assert set(read_mutations(write("gene→sample\nDl→P1\ndl→P2\n")).genes) == {"Dl", "dl"}


@pytest.mark.parametrize("other", ["pt01", "PT01."])
def test_two_spellings_of_a_patient_are_refused(write, other):
    path = write(HEADER + ROWS + f"NF1→Silent→PT01→5\nRB1→Silent→{other}→9\n")
    assert other not in refusal(read_mutations, path, "letter case", 5).cause


def test_a_barcode_is_one_patient_in_any_case(write):
    cohort = read_mutations(write("gene→sample\nTP53→TCGA-ZZ-0001\nKRAS→tcga-zz-0001.\n"))
    assert cohort.patients.tolist() == ["TCGA-ZZ-0001"]


@pytest.mark.parametrize("row", ["(HGNC)→→(id)→(bp)", "symbol→-→patient→bp", "Gene→→Sample ID→"])
def test_a_row_of_units_is_no_gene_or_patient(write, row):
    path = write(f"{HEADER}{row}\n{ROWS}")
    cohort = read_mutations(path)
    assert patients_of(cohort) == ALTERED
    assert cohort.patients.tolist() == ["PT01", "PT02"]
    assert patients_of(read_mutations(path, **cohort.provenance.plan)) == ALTERED


def test_a_word_above_lists_may_be_a_title(write):
    path = write("Values\nPT01→MYC(A)→PTEN(D)\nPT02→MYC(A)\n")
    refusal(read_mutations, path, "may be a title", 1)
    assert len(read_mutations(path, first_row=2).patients) == 2
    assert len(read_mutations(path, first_row=1).patients) == 3


@pytest.mark.parametrize(
    "text",
    [
        "Values→→\nPT01→PT02\nTP53→@→\nKRAS→→@\n",
        "PT01→PT02→Remarks\nTP53→@→→checked\nKRAS→→@→checked\n",
        "PT01→PT02→n\nTP53→@→→1\nKRAS→→@→1\n",
        "Alteration→PT01→PT02\nTP53→@→\nKRAS→→@\n",
        "PT02→PT01→gene\n→@→TP53\n@→→KRAS\n",
    ],
)
def test_a_matrix_of_classes_with_more_or_moved_columns(write, text):
    cohort = inspect_file(write(text.replace("@", "Missense_Mutation"))).data
    assert patients_of(cohort) == ALTERED
    assert cohort.patients.tolist() == ["PT01", "PT02"]


def test_a_matrix_of_classes_needs_its_genes_first_or_named(write):
    text = "PT01→PT02→PT03\n@→@→@→TP53\n@→→@→KRAS\n".replace("@", "Missense_Mutation")
    refusal(read_mutations, write(text), "first column holds classes")


def test_the_sample_table_of_cbioportal_with_moved_columns(write):
    text = (
        "Sample Identifier→#Patient Identifier\nSample→#Patient\nSTRING→#STRING\n1→#1\n"
        "SAMPLE_ID→PATIENT_ID\nS1→PT01\nS2→PT01\nS3→PT02\n"
    )
    counts = inspect_file(write(text)).provenance.counts
    assert (counts["samples"], counts["patients"]) == (3, 2)


def test_a_remark_in_a_patients_cell_is_reported(write):
    text = "PT01→PT02\nTP53→@→checked\nKRAS→→@\n".replace("@", "Missense_Mutation")
    assert "unfamiliar classes: checked" in notes_of(read_mutations(write(text)))


@pytest.mark.parametrize("mark", MARKS)
def test_entrez_ids_with_thousands_separators_in_rows_of_any_length(write, mark):
    def saved(text, name):
        return write(text.replace("_", mark), name)

    sif = read_network(saved("7_157→pp→4_000→672\n672→pp→675\n", "a.sif"))
    assert edges_of(sif) == {("4000", "7157"), ("672", "7157"), ("672", "675")}
    sets = read_gene_sets(saved("A→na→7_157→672\nB→na→4_000\n", "a.gmt"))
    assert sets_of(sets) == {"A": ["7157", "672"], "B": ["4000"]}
    numbered = read_network([(1, 2), (2, 3)], index=saved("1→7_157\n2→672\n3→4_000\n", "i.txt"))
    assert edges_of(numbered) == {("672", "7157"), ("4000", "672")}
    pairs = read_mutations(saved("sample→entrez\nP1→7_157\nP2→672\n", "pairs.txt"))
    lists = read_mutations(saved("P1→7_157\nP2→672→7_157\n", "lists.txt"), rows="patients")
    assert set(pairs.genes) == set(lists.genes) == {"7157", "672"}


@pytest.mark.parametrize("mark", ",.")
def test_days_and_lengths_with_thousands_separators(write, mark):
    clinical = read_clinical(write(f"patient→days\nP1→365\nP2→2{mark}557\nP3→0\nP4→NA\n"))
    assert clinical.numbers["days"].dropna().tolist() == [365, 2557, 0]
    assert "thousands separator" in notes_of(clinical)
    lengths = read_gene_lengths(write(f"gene→length\nA→34{mark}350\nB→1{mark}210\n"))[0]
    assert lengths.to_dict() == {"A": 34350, "B": 1210}


def test_three_decimals_are_a_question_only_beside_whole_hundreds(write):
    answers = question(read_scores, write("gene→count\nA→365\nB→2.557\n"), "decimal")
    assert [scores.values[1] for scores in answers.values()] == [2.557, 2557]
    assert read_scores(write("gene→score\nA→3\nB→2.557\n")).values[1] == 2.557
    assert read_clinical(write("patient→months\nP1→12\nP2→2.557\n")).numbers["months"].min() < 3


@pytest.mark.parametrize(
    "row",
    [
        "Name of the gene→Type of change→The tumour's id→First base",
        "Approved HGNC name→Consequence→Sample of tumour→Place on the chromosome",
        "基因→类型→样本→位置",
    ],
)
def test_a_row_that_describes_the_columns_is_no_gene_or_patient(write, row):
    cohort = read_mutations(write(f"{HEADER}{row}\n{ROWS}{ROWS}"))
    assert patients_of(cohort) == ALTERED
    assert cohort.patients.tolist() == ["PT01", "PT02"]
    assert "Skipped 1 line" in notes_of(cohort)


def test_a_first_edge_is_skipped_only_if_both_ends_are_phrases(write):
    text = "gene_a→gene_b\n{}\nA→B\nB→C\nC→D\n"
    assert len(read_network(write(text.format("First protein→Second protein"))).tails) == 3
    assert len(read_network(write(text.format("heat shock protein→A"))).tails) == 4


@pytest.mark.parametrize("title", ["Screen report\n\n", "Screen report\n"])
def test_a_title_above_rows_that_are_separated_by_spaces(write, title):
    network = read_network(write(title + "5 7 1\n5 8 1\n6 7 1\n9 8 1\n"))
    assert edges_of(network) == {("5", "7"), ("5", "8"), ("6", "7"), ("8", "9")}
    cohort = read_mutations(write(title + "TP53 PT01\nKRAS PT02 PT02\n"))
    assert patients_of(cohort) == ALTERED
    assert len(read_gene_sets(write(title + "A B C\nD E\nF G H I\n"))) == 3


def test_a_matrix_with_its_genes_last_and_unnamed(write):
    cohort = read_mutations(write("PT01,PT02,PT03,\n1,0,0,TP53\n0,1,0,KRAS\n0,0,0,A\n1,0,0,B\n"))
    assert patients_of(cohort) == ALTERED | {"B": {"PT01"}}


def test_a_column_of_remarks_is_no_gene(write):
    lists = "PT01→TP53→KRAS→checked\nPT02→TP53→→checked\nPT03→NF1→RB1→unsure\n"
    refusal(read_mutations, write(lists), "column 4 holds words")
    refusal(read_network, write("A→pp→B→curated\nB→pp→C→curated\n", "a.sif"), "column 4 holds")
    refusal(read_gene_sets, write("A→B→C→checked\nD→E→F→checked\n"), "column 4 holds words")
    assert read_gene_sets(write("TP53→suppressor\nKRAS→oncogene\n")).genes == ("TP53", "KRAS")
    mouse = read_mutations(write("PT01→Kras→Pten\nPT02→Braf→Pten\n"))
    assert set(mouse.genes) == {"Kras", "Pten", "Braf"}


def test_barcodes_in_the_wrong_place_are_refused(write):
    moved = "KRAS→TP53→TCGA-ZZ-0001\nEGFR→NF1→TCGA-ZZ-0002\n"
    refusal(read_mutations, write(moved), "which columns hold")
    slipped = "gene→sample\nTP53→TCGA-ZZ-0001\nTCGA-ZZ-0002→KRAS\n"
    refusal(read_mutations, write(slipped), "where genes are expected")
    text = "PT01→PT02→PT03\nA→@→ok→\nB→→ok→@\nC→@→ok→\n".replace("@", "Missense_Mutation")
    refusal(read_mutations, write(text.replace("PT", "TCGA-ZZ-00")), "named as a patient")


def test_lines_that_a_spreadsheet_kept_in_one_cell_are_refused(write):
    for text in ('"TP53 P1 P2"\n"KRAS P2"\n', "TP53 P1 P2→checked\nKRAS P2→checked\n"):
        for reader in (read_mutations, read_gene_sets, read_network):
            refusal(reader, write(text), "one cell that holds several names")


def test_text_among_bracketed_sets_is_refused(write):
    refusal(read_gene_sets, write("[A, B]\nValues\n[C, D]\n"), "square brackets", 2)


def test_the_peaks_of_gistic_are_named_by_their_cytobands(write):
    text = (
        "cytoband→8q24→9p21\nq value→0.01→0.01\nwide peak boundaries→chr8:1-2→chr9:1-2\n"
        "genes in wide peak→A→B\n→→C\n"
    )
    assert sets_of(read_gene_sets(write(text))) == {"8q24": ["A"], "9p21": ["B", "C"]}


def test_a_gmt_is_no_network(write):
    path = write("Cycle→simulated→A→B\nRepair→simulated→C→D\n", "a.gmt")
    refusal(read_network, path, "lists of genes")


def test_a_mistyped_name_of_the_catalogue_is_suggested():
    assert "hint-hi2012" in refusal(read_network, "hint", "no such file").fix
    assert refusal(read_network, "my_edges.tsv", "no such file").fix == "Check the path."
