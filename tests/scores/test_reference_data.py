"""Graphs and scores whose expected values come from other tools."""

import warnings

import numpy as np
import pytest

import causal_widget as cw

from ..support import DATA, PUBLISHED, assert_scores, entries, needs_published, triples


def read_entry(folder, entry):
    with warnings.catch_warnings(action="ignore", category=cw.GraphWarning):
        graph = cw.as_graph(folder / entry["file"], **entry["options"])
    if entry.get("unnamed"):
        graph = graph.rename({f"x{i}": str(i) for i in range(len(graph.nodes))})
    assert sorted(graph.nodes) == sorted(entry["nodes"])
    assert triples(graph) == triples(entry["edges"])
    assert len(graph.edges) == len(entry["edges"])
    return graph


@pytest.mark.parametrize("entry", entries(PUBLISHED / "manifest.json"))
def test_published_files_read_to_their_nodes_and_edges(entry):
    read_entry(PUBLISHED, entry)


@pytest.mark.parametrize("entry", entries(DATA / "results/manifest.json"))
def test_library_outputs_read_to_their_edges_and_scores(entry):
    graph = read_entry(DATA / "results", entry)
    if "scores" in entry:
        assert_scores(cw.compare(list(map(tuple, entry["reference"])), graph), entry["scores"])


@pytest.mark.parametrize("entry", entries(DATA / "awkward/manifest.json"))
def test_awkward_files_are_read_rightly_or_say_why_not(entry):
    allowed = entry.get("or", []) if entry["edges"] else ["refusal"]
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            graph = cw.as_graph(DATA / "awkward" / entry["file"], **entry.get("options", {}))
        except cw.GraphError:
            graph = None
    if graph is None:
        assert "refusal" in allowed
    elif triples(graph) == triples(entry["edges"] or []):
        isolated = {"Z"} if entry["file"] == "tetrad_null_edge.txt" else set()
        assert set(graph.nodes) == {n for a, _, b in entry["edges"] for n in (a, b)} | isolated
    else:
        assert "warning" in allowed
        assert caught


@pytest.mark.parametrize("pair", entries(DATA / "dag_pairs.json"))
def test_dag_pairs_match_on_every_score_and_cpdag(pair):
    sides = [list(map(tuple, pair[side])) for side in ("reference", "estimate")]
    comparison = cw.compare(*sides, nodes=pair["nodes"])
    assert_scores(comparison, pair["scores"] | {"changed": 0, "parent_aid": pair["scores"]["sid"]})
    assert triples(comparison.reference.cpdag()) == triples(pair["reference_cpdag"])
    assert triples(comparison.estimate.cpdag()) == triples(pair["estimate_cpdag"])


@needs_published
def test_a_bare_matrix_matches_tetrad_default_names_by_position():
    files = PUBLISHED
    comparison = cw.compare(files / "tetrad/asia_truth.txt", files / "savetxt/asia_fci.txt")
    same = comparison.edges.query("status == 'same'")
    assert same[["source", "target"]].values.tolist() == [["X4", "X6"]]


def test_consensus_of_bootstrap_samples_weighs_edges_by_their_share():
    samples = np.load(DATA / "results/sachs_lingam_bootstrap.npy")
    graph = cw.consensus(samples, convention="lingam")
    shares = {(a, b): w for a, _, b, w in graph.edges.values}
    expected = (samples != 0).mean(axis=0)
    assert shares == pytest.approx(
        {(f"x{j}", f"x{i}"): expected[i, j] for i, j in np.argwhere(expected)}
    )


def test_pcmci_and_varlingam_compare_directly():
    files = DATA / "results"
    comparison = cw.compare(
        files / "ts_pcmciplus.npy", files / "ts_varlingam.npy", convention="varlingam"
    )
    assert comparison.shd == 0
