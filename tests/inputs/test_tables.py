"""What a table's headers, corner and sheets say about how it is read."""

import datetime
import io

import networkx as nx
import openpyxl
import pandas as pd
import pytest

import causal_widget as cw

from ..support import triples, written

CHAIN = written("a --> b, b --> c")


def rows(source, **options):
    return cw.as_graph(source, **options).edges.fillna(0).values.tolist()


def both(text):
    return text, pd.read_csv(io.StringIO(text))


@pytest.mark.parametrize("source", both("from,to,n,coef,reviewed\na,b,0,2,no\nb,c,7,3,yes\n"))
def test_weight_names_the_column_or_none(source):
    assert rows(source, weight="coef") == [["a", "-->", "b", 2], ["b", "-->", "c", 3]]
    assert rows(source, weight="N") == rows(source, weight="#3") == [["b", "-->", "c", 7]]
    assert rows(source, weight=False) == [["a", "-->", "b", 0], ["b", "-->", "c", 0]]
    with pytest.raises(cw.GraphError, match=r'"reviewed".*weight='):
        cw.as_graph(source)
    with pytest.raises(cw.GraphError, match=r'no column "size".*"coef"'):
        cw.as_graph(source, weight="size")
    with pytest.raises(cw.GraphError, match="or False"):
        cw.as_graph(source, weight=True)


def test_weight_names_an_attribute_too():
    graph = nx.DiGraph([("a", "b", {"weight": 5, "beta": 2})])
    files = ["\n".join(write(graph)) for write in (nx.generate_gml, nx.generate_graphml)]
    for source in (
        graph,
        list(graph.edges(data=True)),
        *files,
        "digraph { a -> b [weight=5, beta=2] }",
    ):
        assert [rows(source, weight=w)[0][3] for w in (None, "beta", False)] == [5, 2, 0]
        with pytest.raises(cw.GraphError, match='"size"'):
            cw.as_graph(source, weight="size")


@pytest.mark.parametrize("label", ["p", "p.value", "P-Value", "pval_adj", "padj", "FDR", "p値"])
def test_a_p_value_is_never_a_weight(label):
    for source in both(f"from,to,{label}\na,b,0\nb,c,0.01\n"):
        assert rows(source) == [["a", "-->", "b", 0], ["b", "-->", "c", 0]]
    assert rows(f"from,to,{label},beta\na,b,0,-2\n") == [["a", "-->", "b", -2]]


def test_bnlearns_strengths():
    boot = "from,to,strength,direction\na,b,0.8,0.75\nb,a,0.8,0.25\n"
    assert rows(boot, threshold=0.5) == [["a", "-->", "b", pytest.approx(0.6)]]
    tests = "from,to,strength\na,b,0\nb,c,0.01\n"
    with pytest.warns(cw.GraphWarning, match="p-values"):
        assert triples(cw.as_graph(tests)) == CHAIN
    assert rows(tests, weight="strength") == [["b", "-->", "c", 0.01]]


@pytest.mark.parametrize(("label", "sign"), [("lag", ""), ("Delay", "-"), ("Lag (days)", "")])
def test_a_column_of_lags_makes_lagged_nodes(label, sign):
    for source in both(f"from,to,{label},weight\na,b,0,2\na,a,{sign}2,3\n"):
        assert sorted(rows(source)) == [["a(t)", "-->", "b(t)", 2], ["a(t-2)", "-->", "a(t)", 3]]
    with pytest.raises(cw.GraphError, match=r"line 2.*whole steps"):
        cw.as_graph(f"from,to,{label}\na,b,0.5\n")
    assert rows(f"from,to,{label}\na,b,0.5\n", weight=label) == [["a", "-->", "b", 0.5]]


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{corner},a,b\na,0,0\nb,1,0"
            for corner in ["to\\from", "結果＼原因", "Effect / Cause", "to"]
        ),
        *(
            f"{corner},a,b\na,0,1\nb,0,0"
            for corner in ["from\\to", "原因→結果", "to→ from↓", "name"]
        ),
        "to \\ from a b\na 0 0\nb 1 0",
        ",,Cause,\n,,a,b\nEffect,a,0,0\n,b,1,0",
        ",原因,\n,a,b\na,0,0\nb,1,0",
        "rows are effects and columns are causes\n,a,b\na,0,0\nb,1,0",
    ],
)
def test_a_corner_or_an_axis_title_gives_the_direction(text):
    assert triples(cw.as_graph(text)) == written("a --> b")


def test_a_frames_axis_names_give_the_direction():
    frame = pd.DataFrame([[0, 0], [1, 0]], list("ab"), list("ab"))
    assert triples(cw.as_graph(frame.rename_axis(index="to", columns="from"))) == written("a --> b")


def test_a_convention_and_a_corner_do_not_transpose_twice():
    text = "to\\from,a,b\na,0,0\nb,1,0"
    assert triples(cw.as_graph(text, convention="lingam")) == written("a --> b")
    with pytest.warns(cw.GraphWarning, match="opposite direction"):
        assert triples(cw.as_graph(text, convention="row_to_column")) == written("b --> a")
    with pytest.warns(cw.GraphWarning, match="corner"):
        cw.as_graph(text.replace("to\\from", "effect"))
    with pytest.raises(cw.GraphError, match="disagree"):
        cw.as_graph(",,Cause,\n,,a,b\nCause,a,0,0\n,b,1,0")


@pytest.mark.parametrize(("yes", "no"), [("○", "×"), ("Yes", "no"), ("〇", ""), ("✓", "✗")])
def test_a_matrix_of_ticks(yes, no):
    frame = pd.DataFrame([[no, yes, no], [no, no, yes], [no, no, no]], list("abc"), list("abc"))
    for source in (
        frame,
        frame.to_csv(),
        frame.to_csv(index=False),
        frame.to_csv(index=False, header=False),
    ):
        assert triples(cw.as_graph(source, nodes=list("abc"))) == CHAIN


def book(**sheets):
    workbook = openpyxl.Workbook()
    for title, content in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in content:
            sheet.append(row)
    workbook.save(file := io.BytesIO())
    return file.getvalue()


EDGES = [("from", "to"), ("a", "b"), ("b", "c")]


def test_the_sheet_that_is_clearly_a_graph_is_read_unless_another_is_chosen():
    content = book(nodes=[("id", "label"), ("a", "Rain"), ("b", "Wet")], edges=EDGES)
    with pytest.warns(cw.GraphWarning, match='sheet "edges" was read'):
        assert triples(cw.as_graph(content)) == CHAIN
    two = book(first=EDGES[:2], second=EDGES)
    assert triples(cw.as_graph(two, sheet="second")) == triples(cw.as_graph(two, sheet=2)) == CHAIN
    with pytest.warns(cw.GraphWarning, match="sheet="):
        cw.as_graph(two)
    with pytest.raises(cw.GraphError, match=r'no sheet "third".*"second"'):
        cw.as_graph(two, sheet="third")


@pytest.mark.parametrize("cell", [datetime.date(2024, 9, 2), "#DIV/0!", "=B2"])
def test_a_date_an_error_or_a_formula_without_a_value_matters_only_where_it_is_used(cell):
    unused = [(cell,), ("from", "to", "checked"), ("a", "b", cell), ("b", "c", cell)]
    assert triples(cw.as_graph(book(edges=unused, log=[("at", cell)]))) == CHAIN
    for used in (
        [("from", "to"), ("a", cell)],
        [("from", "to", "weight"), ("a", "b", cell)],
        [(None, "a", "b"), ("a", 0, cell), ("b", 0, 0)],
    ):
        with pytest.raises(cw.GraphError, match=r"cell [BC]2 holds"):
            cw.as_graph(book(edges=used))
