"""Small inputs of the kinds that people have, each with its right value (model-labelled)."""

import gzip
import json
import warnings

import numpy as np

import causal_widget as cw

MIRROR = {"---": "---", "<->": "<->", "o-o": "o-o"}


def quiet(call, *args, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return call(*args, **options)


def write(folder, name, text):
    path = folder / name
    path.write_text(text, encoding="utf-8")
    return path


def tidy(rows):
    return {(min(a, b), m, max(a, b)) if m in MIRROR else (a, m, b) for a, m, b in rows}


def check(graph, expected, nodes=None):
    found = tidy(graph.edges[["source", "mark", "target"]].values.tolist())
    assert found == tidy(e.split() for e in expected), f"edges {sorted(found)}, nodes {graph.nodes}"
    assert nodes is None or set(graph.nodes) == set(nodes.split()), f"nodes {graph.nodes}"


def names_cause(error, words):
    assert any(w in str(error).lower() for w in words), f"the message lacks the cause: {error}"


def refused(source, words):
    """Must be refused, with one of `words` in the message."""
    try:
        graph = quiet(cw.as_graph, source)
    except cw.GraphError as error:
        names_cause(error, words)
        return str(error)
    raise AssertionError(f"read as {graph.edges[['source', 'mark', 'target']].values.tolist()}")


def read_or_refused(source, expected, words):
    """Must be read rightly, or refused with one of `words` in the message."""
    try:
        graph = quiet(cw.as_graph, source)
    except cw.GraphError as error:
        names_cause(error, words)
    else:
        check(graph, expected)


TETRAD_BOOTSTRAP = """Graph Nodes:
sun;heat;sales;rain

Graph Edges:
1. sun --> heat [sun --> heat]:0.9000;[sun <-- heat]:0.1000;[edge]:1.0000
2. heat --> sales [heat --> sales]:0.8000;[no edge]:0.2000;[edge]:0.8000
3. rain --> sales [rain --> sales]:0.0500;[no edge]:0.9500;[edge]:0.0500
"""


def test_tetrad_threshold(tmp_path):
    graph = quiet(cw.as_graph, write(tmp_path, "out.txt", TETRAD_BOOTSTRAP), threshold=0.5)
    check(graph, ["sun --> heat", "heat --> sales"])


def test_tetrad_rare_edge_warns(tmp_path):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        cw.compare("sun -> heat -> sales; rain;", write(tmp_path, "out.txt", TETRAD_BOOTSTRAP))
    assert any("threshold" in str(w.message) for w in caught), "no warning about the 5 % edge"


def test_tetrad_older_bootstrap(tmp_path):
    text = (
        "Graph Nodes:\nsoil,crop,price\n\nGraph Edges:\n"
        "1. soil --> crop nil:0.95 ta:0.05 at:0.0 ca:0.0 ac:0.0 cc:0.0 aa:0.0 tt:0.0 \n"
        "2. crop o-> price nil:0.05 ta:0.15 at:0.0 ca:0.8 ac:0.0 cc:0.0 aa:0.0 tt:0.0 \n"
    )
    check(quiet(cw.as_graph, write(tmp_path, "out.txt", text), threshold=0.5), ["crop o-> price"])


def test_tigramite_bootstrap():
    graph = np.full((2, 2, 2), "", dtype="<U3")
    graph[0, 1, 1] = "-->"
    values = np.where(graph == "", 0.0, 0.6)
    result = {
        "summary_results": {
            "most_frequent_links": graph,
            "link_frequency": np.ones((2, 2, 2)),
            "val_matrix_mean": values,
            "val_matrix_interval": np.stack([values - 0.1, values + 0.1], axis=-1),
        },
        "boot_results": {
            "graph": np.stack([graph] * 4),
            "p_matrix": np.stack([np.where(graph == "", 0.7, 0.001)] * 4),
            "val_matrix": np.stack([values] * 4),
            "conf_matrix": [None] * 4,
        },
    }
    check(quiet(cw.as_graph, result, nodes=["wind", "wave"]), ["wind(t-1) --> wave(t)"])


def test_endpoint_codes(tmp_path):
    text = "From,To,Endpoint_From,Endpoint_To\nbugs,delay,3,2\nbugs,haste,2,3\ncost,delay,3,3\n"
    expected = ["bugs --> delay", "haste --> bugs", "cost --- delay"]
    read_or_refused(write(tmp_path, "e.csv", text), expected, ["endpoint"])


def test_endpoint_words(tmp_path):
    text = (
        "node1_name,node2_name,endpoint1,endpoint2,probability\n"
        "bugs,delay,TAIL,ARROW,0.9\nhaste,bugs,CIRCLE,ARROW,0.7\n"
    )
    check(quiet(cw.as_graph, write(tmp_path, "e.csv", text)), ["bugs --> delay", "haste o-> bugs"])


def test_sink_row_last(tmp_path):
    text = '"name","to"\n"age","diet"\n"age","risk"\n"diet","risk"\n"risk",NA\n'
    expected = ["age --> diet", "age --> risk", "diet --> risk"]
    read_or_refused(write(tmp_path, "d.csv", text), expected, ["missing", "two nodes"])


def test_ggdag_table(tmp_path):
    text = (
        "name,x,y,direction,to,xend,yend,circular\n"
        "age,0.1,1.0,->,diet,0.5,0.4,FALSE\nage,0.1,1.0,->,risk,0.9,0.2,FALSE\n"
        "diet,0.5,0.4,->,risk,0.9,0.2,FALSE\nrisk,0.9,0.2,NA,NA,NA,NA,FALSE\n"
    )
    graph = quiet(cw.as_graph, write(tmp_path, "d.csv", text))
    check(graph, ["age --> diet", "age --> risk", "diet --> risk"], "age diet risk")


def test_lingam_prior():
    refused(np.array([[-1, -1, -1], [1, -1, -1], [-1, -1, -1]]), ["prior", "knowledge"])


def test_gcastle_prior():
    matrix = np.array([[0, 1, -1, -1], [-1, 0, 1, -1], [-1, -1, 0, -1], [-1, -1, -1, 0]])
    refused(matrix, ["prior", "knowledge"])


def test_tetrad_knowledge(tmp_path):
    text = "/knowledge\naddtemporal\n\n1  age sex\n2  dose\n\nforbiddirect\n\nrequiredirect\n"
    refused(write(tmp_path, "k.txt", text).read_bytes(), ["knowledge"])


def test_gcastle_prior_object():
    from castle.common.priori_knowledge import PrioriKnowledge

    prior = PrioriKnowledge(3)
    prior.add_required_edges([(0, 1)])
    message = refused(prior, ["knowledge"])
    assert "fit it" not in message.lower(), message


def test_type_column(tmp_path):
    text = (
        "Source,Target,Frequency,Edge_Type\ngA,gB,0.9,directed_causal\ngB,gC,0.6,directed_causal\n"
    )
    check(quiet(cw.as_graph, write(tmp_path, "e.csv", text)), ["gA --> gB", "gB --> gC"])


def test_label_column(tmp_path):
    text = (
        "leader,follower,edge,stability\noil,fuel,oil -> fuel,0.8\nfuel,fares,fuel -> fares,0.6\n"
    )
    check(quiet(cw.as_graph, write(tmp_path, "e.csv", text)), ["oil --> fuel", "fuel --> fares"])


def test_list_of_edge_strings():
    check(quiet(cw.as_graph, ["p --- q", "q --> r", "s o-> r"]), ["p --- q", "q --> r", "s o-> r"])


def test_json_other_key(tmp_path):
    answer = {"why": "Common sense.", "proposed_edges": [["frost", "ice"], ["ice", "falls"]]}
    graph = quiet(cw.as_graph, write(tmp_path, "a.json", json.dumps(answer)))
    check(graph, ["frost --> ice", "ice --> falls"])


def test_parents_after_arrow(tmp_path):
    text = "wage <= skill , city\nrent <= wage , city , size\n"
    expected = [
        "skill --> wage",
        "city --> wage",
        "wage --> rent",
        "city --> rent",
        "size --> rent",
    ]
    read_or_refused(write(tmp_path, "d.txt", text), expected, ["<=", "->", "arrow"])


def test_tetrad_lags_summary(tmp_path):
    text = "Graph Nodes:\na;b;a:1;b:1\n\nGraph Edges:\n1. a:1 --> a\n2. a:1 --> b\n"
    shd = quiet(cw.compare, "a -> a -> b", write(tmp_path, "t.txt", text), level="summary").shd
    assert shd == 0, f"SHD {shd}"


def test_dynotears_lags():
    found = [("a_lag1", "a_lag0", 0.5), ("a_lag1", "b_lag0", 0.3)]
    shd = quiet(cw.compare, [("a(t-1)", "a(t)"), ("a(t-1)", "b(t)")], found).shd
    assert shd == 0, f"SHD {shd}"


def test_flag_beside_score():
    text = b"from,to,score,is_edge\na,b,0.9,1\na,c,0.1,0\nb,c,0.8,1\n"
    read_or_refused(text, ["a --> b", "b --> c"], ["is_edge"])


def test_undirected_column():
    check(
        quiet(cw.as_graph, b"from,to,weight,undirected\na,b,.5,FALSE\na,c,.3,TRUE\n"),
        ["a --> b", "a --- c"],
    )


def test_tau_column():
    text = b"source,target,tau,val\na,b,1,.5\na,b,2,.3\nb,c,0,.2\n"
    check(quiet(cw.as_graph, text), ["a(t-1) --> b(t)", "a(t-2) --> b(t)", "b(t) --> c(t)"])


def test_several_runs():
    refused(b"seed,from,to\n0,a,b\n0,b,c\n1,a,c\n", ["seed"])
    refused(b"from,to,seed\na,b,0\nb,c,0\na,c,1\n", ["seed"])
    refused(b"from,to,weight,fold\na,b,.5,1\nb,c,.4,1\na,c,.3,2\n", ["fold"])
    refused(b"method,from,to\nPC,a,b\nGES,b,c\n", ["method"])


def test_strengths_are_p_values():
    text = b"from,to,strength\na,b,1e-30\nb,c,1e-12\na,c,0.04\n"
    assert not quiet(cw.compare, "a -> b -> c", text).scores(["auprc"])["auprc"] < 1


def test_lines_dropped():
    read_or_refused(
        b"#visits -> cost\nage -> #visits\n", ["#visits --> cost", "age --> #visits"], ["#"]
    )
    check(
        quiet(cw.as_graph, b"from,to\na,b\nb,c\ntotal,tax\n"),
        ["a --> b", "b --> c", "total --> tax"],
    )


def test_marks_through_networkx(tmp_path):
    import networkx as nx

    graph = cw.as_graph("a o-> b; b <-> c; c --- d")
    graph.save(tmp_path / "g.graphml")
    assert quiet(cw.compare, graph, nx.read_graphml(tmp_path / "g.graphml")).shd == 0


def test_pygraphviz_graph():
    import pygraphviz

    check(quiet(cw.as_graph, pygraphviz.AGraph("digraph { a -> b }")), ["a --> b"])


def test_gzip_in_two_members():
    check(
        quiet(cw.as_graph, gzip.compress(b"from,to\na,b\n") + gzip.compress(b"b,c\n")),
        ["a --> b", "b --> c"],
    )


def test_mermaid_in_an_answer():
    text = "Here is the graph:\n\n```mermaid\ngraph LR\nA[rain] --> B[wet]\n```\n\nHope this helps."
    check(quiet(cw.as_graph, text), ["rain --> wet"], "rain wet")
