"""Graph files and knowledge files as other tools write them, with model-labelled values."""

import json
import pickle

import networkx as nx
import pandas as pd
import pytest

import causal_widget as cw

from .test_reader_cases import check, write


def weights(graph):
    return {f"{a} {b}": w for a, b, w in graph.edges[["source", "target", "weight"]].values}


# Lags in attributes

LAGGED = ["rate(t-2) --> loan(t)", "loan(t) --> risk(t)", "loan(t-1) --> loan(t)"]


def lagged_network(key="lag", sign=1):
    network = nx.MultiDiGraph()
    network.add_nodes_from(["rate", "loan", "risk", "idle"])
    network.add_edge("rate", "loan", weight=0.5, **{key: 2 * sign})
    network.add_edge("loan", "risk", weight=0.25)
    network.add_edge("loan", "loan", weight=0.75, **{key: sign})
    return network


def as_json(network, ends=("source", "target")):
    edges = [dict(zip(ends, pair, strict=True)) | own for *pair, own in network.edges(data=True)]
    return json.dumps({"nodes": [{"id": node} for node in network], "edges": edges})


LAG_FORMS = {
    "networkx": lambda network: network,
    "json": as_json,
    "json from and to": lambda network: as_json(network, ("from", "to")),
    "adjacency": lambda network: json.dumps(nx.adjacency_data(network)),
    "cytoscape": lambda network: json.dumps(nx.cytoscape_data(network)),
    "graphml": lambda network: "\n".join(nx.generate_graphml(network)),
    "gml": lambda network: "\n".join(nx.generate_gml(network)),
    "dot": lambda network: nx.nx_agraph.to_agraph(network).to_string(),
}


@pytest.mark.parametrize("form", LAG_FORMS)
@pytest.mark.parametrize(("key", "sign"), [("lag", 1), ("time_lag", 1), ("tau", -1)])
def test_lags_beside_nodes(form, key, sign):
    graph = cw.as_graph(LAG_FORMS[form](lagged_network(key, sign)))
    check(graph, LAGGED, "rate(t) loan(t) risk(t) idle(t) loan(t-1) rate(t-2)")
    assert weights(graph)["rate(t-2) loan(t)"] == 0.5
    assert any(key in note for note in graph.notes)


def test_lags_without_a_list_of_nodes():
    check(cw.as_graph(list(lagged_network().edges(data=True))), LAGGED)
    check(cw.as_graph(json.dumps(json.loads(as_json(lagged_network()))["edges"])), LAGGED)
    check(cw.as_graph("dag { rate -> loan [lag=2]; loan -> risk; loan -> loan [lag=1] }"), LAGGED)


def test_lags_in_igraph():
    igraph = pytest.importorskip("igraph")
    network = igraph.Graph([(0, 1), (1, 0)], directed=True, edge_attrs={"lag": [1, None]})
    check(cw.as_graph(network, nodes=["a", "b"]), ["a(t-1) --> b(t)", "b(t) --> a(t)"])


def test_lags_agree_with_a_table_and_keep_hidden_variables():
    table = "from,to,lag\nrate,loan,2\nloan,risk,0\nloan,loan,1\n"
    network = lagged_network()
    assert cw.compare(network, table).shd == 0
    network.nodes["rate"]["latent"] = True
    assert cw.as_graph(network).latent == ("rate(t)", "rate(t-2)")
    assert list(cw.simulate(network, 5, seed=0)) == ["loan", "risk", "idle"]


def test_an_edge_may_list_several_lags():
    network = nx.DiGraph([("a", "b", {"lags": [0, 3]})])
    check(cw.as_graph(network), ["a(t) --> b(t)", "a(t-3) --> b(t)"])


def test_attributes_that_leave_the_names_alone():
    check(cw.as_graph(nx.DiGraph([("a", "b", {"lag": 0})])), ["a --> b"])
    check(cw.as_graph(nx.DiGraph([("a", "b", {"tau": 0.3})])), ["a --> b"])
    check(cw.as_graph(nx.DiGraph([("a(t-1)", "b(t)", {"lag": 1})])), ["a(t-1) --> b(t)"])
    assert weights(cw.as_graph(nx.DiGraph([("a", "b", {"lag": 2})]), weight="lag")) == {"a b": 2}


@pytest.mark.parametrize("lag", [1.5, "soon", -1, 1e30, float("inf"), {"steps": 1}])
def test_a_lag_that_is_no_count_of_steps_is_refused(lag):
    with pytest.raises(cw.GraphError, match=r'"b".*"c".*whole steps'):
        cw.as_graph(nx.DiGraph([("a", "b", {"lag": 1}), ("b", "c", {"lag": lag})]))


def test_a_lag_on_an_undirected_edge_is_refused():
    with pytest.raises(cw.GraphError, match="which end is the earlier"):
        cw.as_graph(nx.Graph([("a", "b", {"lag": 1})]))


def test_numbered_variables_with_lags_take_names_by_their_numbers():
    network = nx.DiGraph([(1, 0, {"lag": 2})])
    check(cw.as_graph(network, nodes=["a", "b"]), ["b(t-2) --> a(t)"])


# Tables of endpoints with spare columns

ENDPOINTS = pd.DataFrame(
    [
        ["sun", "heat", "TAIL", "ARROW", False, False, "", 1.0, 0.0],
        ["sales", "heat", "ARROW", "TAIL", False, False, "dd;nl", 0.7, 0.3],
        ["rain", "sales", "CIRCLE", "ARROW", False, False, "pd;pl", 0.9, 0.1],
    ],
    columns=[
        *("node1_name", "node2_name", "endpoint1", "endpoint2"),
        *("bold", "highlighted", "properties", "probability", "no_edge"),
    ],
)
ENDPOINT_EDGES = ["sun --> heat", "heat --> sales", "rain o-> sales"]
ENDPOINT_FORMS = {
    "csv": lambda table: table.to_csv(index=False),
    "numbered rows": lambda table: table.to_csv(),
    "tabs": lambda table: table.to_csv(index=False, sep="\t"),
    "frame": lambda table: table,
    "records": lambda table: table.to_json(orient="records"),
    "reversed columns": lambda table: table.iloc[:, ::-1].to_csv(index=False),
    "some bold": lambda table: table.assign(bold=[True, False, True]).to_csv(index=False),
    "more text": lambda table: table.assign(node1_type="MEASURED", why="seen").to_csv(index=False),
    "each kind": lambda table: table.assign(ta=[1, 0, 0], at=[0, 0.7, 0]).to_csv(index=False),
    "short names": lambda table: table.to_csv(index=False).replace("_name", ""),
}


@pytest.mark.parametrize("form", ENDPOINT_FORMS)
def test_spare_columns_of_a_bootstrap(form):
    graph = cw.as_graph(ENDPOINT_FORMS[form](ENDPOINTS))
    check(graph, ENDPOINT_EDGES)
    assert weights(graph) == {"sun heat": 1, "heat sales": 0.7, "rain sales": 0.9}
    assert any("share of the samples" in note for note in graph.notes)


@pytest.mark.parametrize("dropped", [["probability"], ["probability", "no_edge"]])
def test_styles_and_the_share_of_no_edge_are_no_weights(dropped):
    graph = cw.as_graph(ENDPOINTS.drop(columns=dropped).to_csv(index=False))
    check(graph, ENDPOINT_EDGES)
    assert graph.edges["weight"].isna().all()


def test_null_endpoints_are_no_edge():
    text = ENDPOINTS.to_csv(index=False) + "wind,fog,NULL,NULL,False,False,,0.1,0.9\n"
    check(cw.as_graph(text), ENDPOINT_EDGES, "sun heat sales rain wind fog")


def test_spare_text_beside_marks():
    text = "Node 1,Interaction,Node 2,Found by,Probability,No edge\n"
    text += "sun,-->,heat,both,0.9,0.1\nrain,o->,heat,one,0.4,0.6\n"
    check(cw.as_graph(text, threshold=0.5), ["sun --> heat"])


# Tetrad's mirrored shares


def tetrad_json(ends, shares):
    a, b = {"name": "a"}, {"name": "b"}
    kinds = [{"edgeType": kind, "probability": share} for kind, share in shares.items()]
    edge = {"node1": a, "node2": b, "edgeTypeProbabilities": kinds}
    edge |= {f"endpoint{i}": {"ordinal": end} for i, end in enumerate(ends, 1)}
    return json.dumps({"nodes": [a, b], "edgesSet": [edge]})


def tetrad_text(edge):
    return f"Graph Nodes:\na;b\n\nGraph Edges:\n1. {edge}\n"


@pytest.mark.parametrize(
    ("mark", "ends", "shares", "expected"),
    [
        ("-->", (0, 1), {"nil": 0.1, "ta": 0.9, "at": 0.0}, 0.9),
        ("-->", (0, 1), {"nil": 0.9, "ta": 0.0, "at": 0.1}, 0.1),
        ("-->", (0, 1), {"at": 1.0}, 1.0),
        ("-->", (0, 1), {"nil": 0.1, "ta": 0.2, "at": 0.7}, 0.7),
        ("-->", (0, 1), {"nil": 0.1, "ta": 0.7, "at": 0.2}, 0.7),
        ("o->", (2, 1), {"ta": 0.3, "ca": 0.1, "ac": 0.6}, 0.6),
        ("<->", (1, 1), {"nil": 0.4, "aa": 0.6}, 0.6),
    ],
)
def test_mirrored_share(mark, ends, shares, expected):
    written = " ".join(f"{kind}:{share}" for kind, share in shares.items())
    for source in (tetrad_json(ends, shares), tetrad_text(f"a {mark} b {written}")):
        check(cw.as_graph(source, threshold=expected - 0.01), [f"a {mark} b"])
        check(cw.as_graph(source, threshold=expected + 0.01), [])


@pytest.mark.parametrize(
    ("shares", "expected"),
    [
        ("[a <-- b]:0.25;[no edge]:0.75;", 0.25),
        ("[a --> b]:0.25;[a <-- b]:0.75;", 0.25),
        ("[-->]:0.25;[<--]:0.75;", 0.75),
    ],
)
def test_shares_in_brackets(shares, expected):
    assert weights(cw.as_graph(tetrad_text(f"a --> b {shares}"))) == {"a b": expected}


# Wildcards in knowledge

TRIAL = "age -> dose; post_pain -> dose; dose -> pre_pain; pre_pain -> pre_mood"
TIERS = "addtemporal\n1 age pre_*\n2 dose\n3 post_*"


def knowledge(rules):
    return cw.Knowledge.read(f"/knowledge\n{rules}\n")


def broken(rules, graph=TRIAL):
    return sorted(map(" ".join, knowledge(rules).violations(graph).values))


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (TIERS, ["dose pre_pain tier", "post_pain dose tier"]),
        ("addtemporal\n1* pre_*", ["pre_pain pre_mood forbidden"]),
        ("addtemporal\n1- post_*\n2 age\n3 d*", ["post_pain dose forbidden"]),
        ("forbiddirect\n* dose", ["age dose forbidden", "post_pain dose forbidden"]),
        ("forbiddirect\nP*_PAIN d*e", ["post_pain dose forbidden"]),
        ("requiredirect\ndose pre_*", ["dose pre_mood required"]),
        ("forbiddengroup\npre_*\npre_* age", ["pre_pain pre_mood forbidden"]),
    ],
)
def test_wildcard(rules, expected):
    assert broken(rules) == expected
    assert broken(rules, nx.DiGraph(cw.as_graph(TRIAL).to_networkx())) == expected


def test_only_the_star_is_wild_and_not_in_a_nodes_own_name():
    graph = [("Y*", "z"), ("Y1", "z"), ("a.[1]?", "z"), ("ab1c", "z")]
    assert broken("forbiddirect\nY* z", graph) == ["Y* z forbidden"]
    assert broken("forbiddirect\n*.[1]? z", graph) == ["a.[1]? z forbidden"]


def test_wildcards_are_kept_and_passed_on(tmp_path):
    prior = knowledge(TIERS.replace("1 age", "1* age"))
    prior.save(tmp_path / "prior.txt")
    assert cw.Knowledge.read(tmp_path / "prior.txt") == pickle.loads(pickle.dumps(prior)) == prior
    tiers = cw.Knowledge(tiers=[["pre_*"], ["dose"]])
    assert tiers.to_lingam(["pre_a", "pre_b", "dose"])[:2, 2].tolist() == [0, 0]


def test_wildcards_in_the_panel():
    panel = cw.ComparePanel(TRIAL, TRIAL, knowledge=knowledge(TIERS))
    assert len(panel.knowledge.violations(TRIAL)) == 2


def test_wildcards_that_fit_nothing_or_too_much():
    with pytest.warns(cw.GraphWarning, match="fits no node"):
        assert broken("addtemporal\n1 age\n2 lab_*") == []
    with pytest.raises(cw.GraphError, match=r"lab_\*"):
        knowledge("addtemporal\n1 age\n2 lab_*").to_lingam(["age", "dose"])
    with pytest.raises(cw.GraphError, match=r"wildcards.*pre_pain.*more than one tier"):
        broken("addtemporal\n1 pre_*\n2 *_pain")


# dagitty's eps

NOISY = "dag { x [eps=0.25]; y [eps=4]; x -> y [beta=0.5] }"


def variances(graph, **options):
    return cw.simulate(graph, 20_000, seed=0, **options).var().to_dict()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (NOISY, {"x": 0.25, "y": 4.0625}),
        ('dag { x -> y [beta=2]\n x [exposure,eps=".25"] }', {"x": 0.25, "y": 2}),
        ("dag { u [latent, eps=9]; y [eps=0]; u -> y [beta=2] }", {"y": 36}),
        ("dag { x [eps=2]; x <-> y [beta=0.5] }", {"x": 2.5, "y": 1.5}),
        ("dag { x [eps=3]; x -> x [beta=0.5, lag=1] }", {"x": 4}),
        ("digraph { x [eps=0.25]; x -> y [label=2] }", {"x": 0.25, "y": 2}),
    ],
)
@pytest.mark.parametrize("noise", ["normal", "uniform"])
def test_residual_variance(text, expected, noise):
    assert variances(text, noise=noise) == pytest.approx(expected, rel=0.05)


def test_variances_stay_with_their_nodes(tmp_path):
    graph, expected = cw.as_graph(NOISY), variances(NOISY)
    for suffix in ("dot", "graphml"):
        graph.save(tmp_path / f"g.{suffix}")
        assert variances(tmp_path / f"g.{suffix}") == expected
    assert variances(graph.to_networkx()) == expected
    assert variances(graph.rename({"y": "z"}))["z"] == expected["y"]
    assert variances(graph, nodes=["y", "x"]) == pytest.approx(expected, rel=0.05)
    assert variances(graph.subgraph(["y"])) == pytest.approx({"y": 4}, rel=0.05)


def test_the_loss_of_variances_is_told(tmp_path):
    graph = cw.as_graph(NOISY)
    with pytest.warns(cw.GraphWarning, match="variances"):
        graph.save(tmp_path / "g.csv")


def test_a_pickle_and_a_saved_panel_keep_the_variances(make, tmp_path):
    assert variances(pickle.loads(pickle.dumps(cw.as_graph(NOISY)))) == variances(NOISY)
    make({"noisy": NOISY, "wrong": "dag { x [eps=large]; x -> y }"}).save(tmp_path / "a.cwpanel")
    graphs = make(tmp_path / "a.cwpanel").graphs
    assert variances(graphs["noisy"]) == variances(NOISY)
    with pytest.raises(cw.GraphError, match='eps of "x"'):
        cw.simulate(graphs["wrong"], 5)


@pytest.mark.parametrize("eps", ["-1", "large"])
def test_only_a_simulation_refuses_a_wrong_variance(eps):
    graph = cw.as_graph(f"dag {{ x [eps={eps}]; x -> y }}")
    with pytest.raises(cw.GraphError, match='eps of "x"'):
        cw.simulate(graph, 5)


# Labels of several lines


@pytest.mark.parametrize(
    "label",
    [
        '"-0.71\n0.000"',
        r'"-0.71\n0.000"',
        r'"-0.71\lp-val: 0.00\l"',
        r'" −0.71***\n(0.05)"',
        r'"p = 0.01\nβ = -0.71"',
        r'"sleep\n-.71"',
        '"-0.71 (0.05)"',
        '"-0.71, p<0.05"',
        "<<b>-0.71</b><br/>0.000>",
        "<<table><tr><td>-0.71</td></tr><tr><td>0.000</td></tr></table>>",
    ],
)
@pytest.mark.parametrize("weight", [None, "label"])
def test_label_of_two_lines(label, weight):
    text = f'digraph {{\n nap -> mood [label={label}]\n tea -> mood [label="0.05\n0.410"]\n}}\n'
    assert weights(cw.as_graph(text, threshold=0.3, weight=weight)) == {"nap mood": -0.71}


def test_labels_of_two_lines_elsewhere():
    assert weights(cw.as_graph('graph LR\n a -->|"0.71<br>0.000"| b')) == {"a b": 0.71}
    network = nx.DiGraph([("a", "b", {"label": "0.71\n0.000"})])
    assert weights(cw.as_graph(network, weight="label")) == {"a b": 0.71}


def test_a_label_that_gives_no_weight():
    text = 'digraph { a -> b [label="p = 0.01"]; b -> c [label="2 days"] }'
    with pytest.warns(cw.GraphWarning, match='labels "p = 0.01", so'):
        assert cw.as_graph(text).edges["weight"].isna().all()
    check(cw.as_graph(text, weight=False), ["a --> b", "b --> c"])


# Refusals that name their cause

LISTS = {"salt": ["thirst"], "thirst": ["drink"], "drink": []}


@pytest.mark.parametrize(
    "document",
    [
        LISTS,
        {"salt": ["thirst", "drink"]},
        {"0": [1, 2], "1": [2], "2": None},
        {"cause": ["effect"], "effect": ["cost"]},
        {"salt": [["thirst", 0.5]], "thirst": []},
        {"salt": {"thirst": {"weight": 0.5}}, "thirst": {}},
        {"graph": LISTS},
        {"nodes": list(LISTS), "edges": LISTS},
    ],
)
def test_json_of_lists(document):
    with pytest.raises(cw.GraphError, match="its children or its parents"):
        cw.as_graph(json.dumps(document))


def test_json_of_lists_that_says_what_they_are():
    forward = ["salt --> thirst", "thirst --> drink"]
    check(cw.as_graph(json.dumps({"children": LISTS})), forward)
    check(cw.as_graph(json.dumps({"parents": LISTS})), ["thirst --> salt", "drink --> thirst"])
    check(cw.as_graph('{"from": ["salt", "thirst"], "to": ["thirst", "drink"]}'), forward)
    columns = {"source": ["salt", "thirst"], "target": ["thirst", "drink"]}
    check(cw.as_graph(json.dumps({"nodes": list(LISTS), "edges": columns})), forward)
    check(cw.as_graph('{"found": ["salt -> thirst", "thirst -> drink"]}'), forward)


REGRESSIONS = (
    "Regressions:\n             Estimate  Std.Err  z-value  P(>|z|)\n  mood ~\n"
    "    nap         0.412    0.061    6.754    0.000\n"
)
SUMMARY = "lavaan 0.6-17 ended normally after 1 iteration\n\n  Estimator    ML\n\n" + REGRESSIONS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SUMMARY, "lavaan's printed summary"),
        (REGRESSIONS, "lavaan's printed summary"),
        ("> summary(fit)\n" + SUMMARY, "lavaan's printed summary"),
        ("".join(f"## {row}\n" for row in SUMMARY.splitlines()), "lavaan's printed summary"),
        ("lavaan (0.5-23.1097) converged normally after 9 iterations\n", "lavaan's printed"),
        ("   lhs op  rhs   est\n1 mood  ~  nap 0.412\n2 mood ~~ mood 0.9\n", "table of parameters"),
        ('"","lhs","op","rhs","est"\n"1","mood","~","nap",0.412\n', "table of parameters"),
        ("lval,op,rval,Estimate\nmood,~,nap,0.412\n", "table of parameters"),
        ("f =~ a + b\n# paths\ny ~ -0.5*f  # main\na ~~ b\n", "model in formulas"),
        ("Call:\nlm(y ~ x)\n\nCoefficients:\n  Estimate Std. Error\nx 0.4 0.1\n", "fitted model"),
        ("      OLS Regression Results   \n==========\nDep. Variable: y\n", "fitted model"),
    ],
)
def test_lavaan_summary(tmp_path, text, cause):
    with pytest.raises(cw.GraphError, match=cause):
        cw.as_graph(write(tmp_path, "fit.txt", text))


def test_a_table_of_parameters_is_read_once_it_is_mended_as_told():
    assert weights(cw.as_graph("to,op,from,estimate\nmood,~,nap,0.4\n")) == {"nap mood": 0.4}


@pytest.mark.parametrize("delay", [1.5, "10ms"])
def test_a_delay_that_is_a_measurement_makes_no_lag(delay):
    assert cw.as_graph(nx.DiGraph([("a", "b", {"delay": delay})])).nodes == ("a", "b")
