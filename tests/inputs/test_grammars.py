"""Each reader takes what its grammar allows, and nothing else becomes a node in silence."""

import io
import json
import random
import warnings
import zipfile

import networkx as nx
import numpy as np
import pytest
from scipy import io as scipy_io

import causal_widget as cw

from ..support import DATA, triples, written

CHAIN = written("a --> b, b --> c")


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"a {arrow} b\nb{arrow}c"
            for arrow in ["=>", "==>", "⇒", "－＞", "–>", "—>", "➡️", "ー＞"]
        ),
        *(
            f"{one}a -> b\n{two}b -> c"
            for one, two in [("1)", "2)"), ("(1) ", "(2) "), ("1.", "2.")]
        ),
        *(f"{one}a -> b\n{two}b -> c" for one, two in [("1 ", "2 "), ("①", "②"), ("[1] ", "[2] ")]),
        "a -> b.\nb -> c.",
        "a -> b.\nb -> c",
        "a -> b. b -> c.",
        "１．a→b。\n２．b→c。",
        "c ⇐ b ⇐ a",
        "'a' -> “b” -> \"c\"",
        "a{yes|no}->b;b->c",
        "dag G { a -> 'b' -> c }",
        "g <- dagitty('dag { a -> b -> c }')",
        "digraph { c <- b <- a }",
        "digraph {\n a [exposure]\n a -> b -> c\n}",
        "graph LR;a-->b;b-->c;",
        "---\ntitle: x\n---\nflowchart TD\n %% c --> a\n 1[a] -- so --> 2{b} -.->|then| 3((c)):::k",
        'graph TD\n subgraph one\n x["a"] ==> b\n end\n b --> c\n style b fill:#f9f\n x ~~~ c',
        '{"nodes": [{"name": "a"}, {"name": "b"}, {"name": "c"}], '
        '"links": [{"source": 0, "target": 1}, {"source": 1, "target": 2}]}',
        '[{"from": "a", "to": "b"}, {"from": "b", "to": "c"}]',
        '{"nodes": ["a", "b", "c"], "edges": [["a", "b"], ["c", "<--", "b"]]}',
    ],
)
def test_each_way_of_typing_a_chain_reads_as_that_chain(text):
    graph = cw.as_graph(text)
    assert (sorted(graph.nodes), triples(graph)) == (list("abc"), CHAIN)


@pytest.mark.parametrize(
    "text",
    [
        "a -> b (0.5)\nb -> c (-1)",
        "a -> b: 0.5\nb -> c: -1",
        "a→b（0.5）\nb→c（−）",
        "a -> b(0.5).\nb -> c (-).",
        "a -> b [0.5]; b -> c [-]",
        "a -> b (0,5), b -> c (β = −1)",
        "graph TD\n a -->|0.5| b -- -1 --> c",
    ],
)
def test_a_weight_or_a_sign_in_brackets_is_read(text):
    assert cw.as_graph(text).edges.values.tolist() == [
        ["a", "-->", "b", 0.5],
        ["b", "-->", "c", -1],
    ]


@pytest.mark.parametrize(
    "name",
    [
        *["blood pressure", "St. Louis", "U.S.", "weight..kg.", "a.b", "IL-6", "p44/42", "5.HT"],
        *[
            "x(t-1)",
            "x(1)",
            "CD4(+)",
            "dose (mg)",
            "売上（2020）",
            "Crohn's",
            "X'",
            "血圧↑",
            "PM2.5",
        ],
    ],
)
def test_a_name_that_was_meant_as_one_stays_one(name):
    assert cw.as_graph(f"{name} -> y").nodes == (name, "y")
    assert cw.as_graph(f"y -> {name}").nodes == ("y", name)
    assert cw.as_graph(f"from,to\ny,{name}\n").nodes == ("y", name)


@pytest.mark.parametrize("name", ["Inc.", "sales (2020)", "CD4 (+)", "②濡れ"])
def test_an_ending_or_a_number_that_a_name_has_everywhere_is_part_of_it(name):
    assert cw.as_graph(f"{name} -> z\ny -> {name}").nodes == (name, "z", "y")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Edges\na -> b", "in no edge"),
        ("digraph {\na -> b\nTODO\n}", "in no edge"),
        ("Graph Nodes:\na;b\nTODO\n\nGraph Edges:\n1. a --> b", "in no edge"),
        ("a -> b (maybe)\nb -> c", "look alike"),
        ("A(Rain) --> B(Wet)\nB --> C", "look alike"),
        ("a -> b: strong\nb -> c", "look alike"),
        ("a -> Inc.\nb -> c", "punctuation"),
        ("a -(0.5)-> b", "punctuation"),
        ("a --0.5--> b", "punctuation"),
        ("**a** -> b", "punctuation"),
        ("from,to\n'a,b\n", "punctuation"),
        ("from to\n[1] a\n", "punctuation"),
        ("dose [mg] -> y", "square brackets"),
    ],
)
def test_a_doubtful_name_warns(text, warning):
    with pytest.warns(cw.GraphWarning, match=warning):
        cw.as_graph(text)


def packed(*members):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for member in members:
            archive.writestr(member, "a,b")
    return file.getvalue()


def saved(write):
    write(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a -> b\nb -->|0.5| c", "line 2"),
        ("x[1] -> x[2]", "quote unusual names"),
        ("dag {\na -> b\n***\n}", "line 3"),
        ("a -> b\ndag { b -> c }", "line 1"),
        ("digraph {\na -> b\n}\nb -> c", "line 4"),
        ("digraph { a <-> b; b -> c [dir=back] }", "line 1"),
        ("graph TD\n a --> b\n b --x c", "line 3.*Mermaid"),
        ("graph TD\n subgraph s\n a\n end\n s --> b", "subgraph"),
        ("net {}\nnode a {}\npotential (a | b) {}", '"b" is used'),
        ("graph [\n node [ id 1 ]\n edge [ source 1 ] ]", "edge #0 has no .target"),
        ("graph [\n node [ id 1 ]\n some words ]", "line 3.*GML"),
        (
            'graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 mark "o->" ] ]',
            "directed 1",
        ),
        ("[[0, 1], [0, 0]]", "JSON holds no graph"),
        ('{"edges": [], "undirected_edges": [["a", "b"]]}', 'under "undirected_edges"'),
        ('{"edges": [{"source": "a"}]}', 'lacks "target"'),
        ('{"edges": [\n{"source": }]}', "line 2.*JSON"),
        ("@startuml\nA --> B\n@enduml", "PlantUML"),
        ("{\\rtf1\\ansi a -> b}", "RTF"),
        ("     [,1] [,2]\n[1,]    0    1\n[2,]    0    0", "R's printed"),
        ("y ~ x + w\nz ~ y\n", "lavaan"),
        ("*Vertices 2\n*Arcs\n1 2\n", "Pajek"),
        ('<?xml version="1.0"?><gexf/>', "gexf"),
        (DATA / "awkward/melt.dsc", "DSC"),
        (DATA / "awkward/melt.sif", "SIF"),
        (b"PAR1\x15\x04\x15", "Parquet"),
        (packed("graph.csv"), "Unpack"),
        (packed("mimetype", "content.xml"), "ods"),
        (saved(lambda file: np.savez(file, np.eye(2))), "npz"),
        (saved(lambda file: scipy_io.savemat(file, {"m": np.eye(2)})), "MATLAB"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_what_is_left_over_or_foreign_is_refused_by_its_line_or_its_name(content, message):
    with pytest.raises(cw.GraphError, match=message):
        cw.as_graph(content)


@pytest.mark.parametrize("kind", [nx.DiGraph, nx.Graph, nx.MultiDiGraph])
@pytest.mark.parametrize("form", [nx.node_link_data, nx.adjacency_data, nx.cytoscape_data])
@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_networkxs_json_reads_as_the_graph_itself(kind, form):
    graph = kind([("a", "b", {"weight": 2}), (3, "b", {"weight": -1})])
    graph.add_node("alone")
    again = cw.as_graph(json.dumps(form(graph)))
    assert again.nodes == ("a", "b", "3", "alone")
    assert again.edges.equals(cw.as_graph(graph).edges)


def test_tetrads_json_keeps_its_marks():
    def edge(a, b, *ends):
        return dict(
            zip(
                ("node1", "node2", "endpoint1", "endpoint2"),
                ({"name": a}, {"name": b}, *ends),
                strict=True,
            )
        )

    edges = [edge("a", "b", "CIRCLE", "ARROW"), edge("b", "c", {"ordinal": 1}, {"ordinal": 1})]
    graph = {
        "nodes": [{"name": n} for n in "abc"],
        "edgesSet": [*edges, edge("a", "c", "NULL", "NULL")],
    }
    assert triples(cw.as_graph(json.dumps({"graph": graph}))) == written("a o-> b, b <-> c")


@pytest.mark.filterwarnings("ignore", "error::causal_widget.GraphWarning")
@pytest.mark.parametrize("suffix", ["net", "xdsl", "bifxml", "bif"])
def test_networks_that_pyagrum_saves(suffix, tmp_path):
    import pyagrum as gum

    network = gum.fastBN("a->c<-b;c->d;e")
    gum.saveBN(network, str(tmp_path / f"network.{suffix}"))
    assert cw.as_graph(tmp_path / f"network.{suffix}") == cw.as_graph("a->c<-b;c->d;e")


def test_graphml_follows_the_nearest_edgedefault_and_keys_for_all():
    graph = cw.as_graph(
        '<graphml><key id="w" attr.name="weight"><default>2</default></key>'
        '<graph edgedefault="directed"><node id="a"><graph edgedefault="undirected"><node id="b"/>'
        '<node id="c"/><edge source="b" target="c"/></graph></node><edge source="a" target="b"/>'
        "</graph></graphml>"
    )
    assert triples(graph) == written("a --> b, b --- c")
    assert graph.edges["weight"].tolist() == [2, 2]


@pytest.mark.parametrize("kind", [nx.DiGraph, nx.Graph, nx.MultiDiGraph])
def test_gml_reads_as_the_graph_that_networkx_wrote(kind):
    graph = kind(
        [('R&D "x"', "売上", {"weight": 1e-7, "graphics": {"width": [1, 2]}}), ("売上", "#1")]
    )
    graph.add_node("alone", note="edge [ source 0 target 0 ]")
    again = cw.as_graph("\n".join(nx.generate_gml(graph)))
    assert (again.nodes, again) == (tuple(graph), cw.as_graph(graph))
    assert again.edges["weight"][0] == 1e-7


def texts():
    """A valid file of each text format, in which every node is mentioned twice."""
    edges = [("rain", "wet"), ("wet", "slip"), ("rain", "slip"), ("slip", "hurt"), ("wet", "hurt")]
    graph = nx.DiGraph(edges)

    def each(template):
        return "".join(template.format(a, b) + "\n" for a, b in edges)

    yield from {
        "csv": "from,to\n" + each("{},{}"),
        "spaced": "from to\n" + each("{} {}"),
        "headerless": each("{}\t{}\t0.5"),
        "matrix": nx.to_pandas_adjacency(graph).to_csv(),
        "bare": "0 1 1 0 0\n0 0 1 1 0\n0 0 0 1 0\n0 0 0 0 1\n0 0 0 0 0\n",
        "arrows": each("{} -> {}"),
        "dagitty": "dag {\n" + each("{} -> {}") + "}\n",
        "legacy": "rain E @0,1\nwet 1 @1,1\nslip O @2,1\n\nrain wet slip\nwet slip\n",
        "dot": "digraph {\n" + each("{} -> {};") + "}\n",
        "mermaid": "flowchart LR\n" + each("  {} --> {}"),
        "tetrad": "Graph Nodes:\nrain;wet;slip;hurt\n\nGraph Edges:\n" + each("1. {} --> {}"),
        "modelstring": "[rain][wet|rain][slip|rain:wet][hurt|slip:wet]\n",
        "gml": "\n".join(nx.generate_gml(graph)),
        "graphml": "\n".join(nx.generate_graphml(graph)),
        "json": json.dumps(nx.adjacency_data(graph), indent=1),
        "mtx": "%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 1\n2 3 1\n",
        "bif": "network x {\n}\nvariable a {\n}\nvariable b {\n}\n"
        "probability ( a ) {\n}\nprobability ( b | a ) {\n}\n",
    }.items()
    for suffix in ("net", "xdsl", "xmlbif"):
        yield suffix, (DATA / f"awkward/melt.{suffix}").read_text("utf-8")


STRAYS = [
    *["TODO", "要確認", "check this one later", "Figure 1: the graph", "Note: draft", "(draft)"],
    *[
        "@startuml",
        "[1]",
        "[draft]",
        "1)",
        "42",
        "0.5",
        "|0.5|",
        "<br>",
        "</p>",
        "-----",
        "===",
        "...",
    ],
    *"'\"`.,;:?!*#%&|{}()[]<>=\\/",
    *["。", "※", "…", "\u200b", "\ufeff", "```", "// x", "/* x */", "->", "=>", "⇒", "↛"],
]


@pytest.mark.parametrize(("name", "text"), list(texts()), ids=[name for name, _ in texts()])
def test_stray_text_never_makes_a_new_node_in_silence(name, text):
    rng, original, noticed = random.Random(name), cw.as_graph(text), 0
    for _ in range(400):
        lines, stray = text.split("\n"), rng.choice(STRAYS)
        i = rng.randrange(len(lines))
        # Letters that touch a name make another name, which no reader could tell from a real one.
        gap = " " if any(map(str.isalnum, stray)) else rng.choice(["", " "])
        lines[i] = rng.choice(
            [f"{stray}\n{lines[i]}", lines[i] + gap + stray, stray + gap + lines[i]]
        )
        with warnings.catch_warnings(action="error", category=cw.GraphWarning):
            try:
                graph = cw.as_graph("\n".join(lines))
            except (cw.GraphError, cw.GraphWarning):
                noticed += 1
                continue
        # A comment sign takes a line out and a link adds an edge, as they are meant to.
        is_link = stray in ("->", "=>", "⇒", "-----", "===") and name in ("dagitty", "mermaid")
        if is_link or lines[i].startswith(("#", "//", "%")):
            assert set(graph.nodes) <= set(original.nodes), lines[i]
        else:
            assert graph == original, lines[i]
    assert noticed > 20
