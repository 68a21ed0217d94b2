"""Files of every format, clean and as people save them."""

import gzip
import io

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy import io as scipy_io
from scipy import sparse

import causal_widget as cw

from ..support import triples, written

ABC = list("abc")
CHAIN = written("a --> b, b --> c")
M = np.array([[0, 1.5, 0], [0, 0, -0.5], [0, 0, 0]])

CHAINS = [
    ",a,b,c\na,0,1,0\nb,0,0,1\nc,0,0,0\n",
    "node,c,a,b\nb,1,0,0\nc,0,0,0\na,0,0,1\n",
    "a,b,c\n0,1,0\n0,0,1\n0,0,0\n",
    ",a,b,c\n0,0,1,0\n1,0,0,1\n2,0,0,0\n",
    "a,0,1,0\nb,0,0,1\nc,0,0,0\n",
    '"a" "b" "c"\n"a" 0 1 0\n"b" 0 0 1\n"c" 0 0 0\n',
    "   a  b  c\na  0  1  0\nb  0  0  1\nc  0  0  0\n",
    "0 1 0\n0 0 1\n0 0 0",
    "0,1,2\n0,1,0\n0,0,1\n0,0,0\n",
    ",1,2,3\n1,0,1,0\n2,0,0,1\n3,0,0,0\n",
    "# a b c\n0.0e+00 1.5e+00 0\n0 0 -5e-01\n0 0 0\n",
    "# a,b,c\n0,1,0\n0,0,1\n0,0,0\n",
    "\ta\tb\tc\na\tFALSE\tTRUE\tFALSE\nb\tFALSE\tFALSE\tTRUE\nc\tFALSE\tFALSE\tFALSE\n",
    ";a;b;c\r\na;0;1,5;0\r\nb;0;0;-0,5\r\nc;0;0;0\r\n",
    "0;1,5;0\n0;0;-0,5\n0;0;0\n",
    "0,0 1,5 0,0\n0,0 0,0 0,5\n0,0 0,0 0,0\n",
    ",a,b,c\na,,1,\nb,,,1\nc,,,\n",
    "a,b,c\n,1,\n,,1\n,,\n",
    ",1,\n,,1\n,,\n",
    ",a,b,c\na,-,1,0\nb,0,NA,１\nc,0,0,\n",
    "My graph,,,,\nExported,2024,,,\n,,,,\n, a , b , c ,\na, 0 ,1,0,\n\nb,0,0,1,\nc,0,0,0,\n,,,,\n",
    "The learned graph of run 3\na b c\n0 1 0\n0 0 1\n0 0 0\n",
    ",,,,\n,,a,b,c\n,a,0,1,0\n,b,0,0,1\n,c,0,0,0\n",
    "from,to\na,b\nb,c\n",
    "sep=;\nTarget;Source\nb;a\nc;b\n",
    "原因,結果,重み\na,b,0.5\nb,c,-2\na,c,0\n",
    "a,b\nb,c\na,b\n",
    "a b 0.5\nb c 2\n",
    "0,1\na,b\nb,c\n",
    ",0,1\n0,0,1\n1,1,2\n2,1,2\n",
    "row,col,value\na,b,0.5\nb,c,0.7\n",
    "index,variable,value\na,b,1\nb,c,1\nc,a,0\n",
    "to_var,from_var,coef\nb,a,0.5\nc,b,0.3\n",
    "目的変数,説明変数,係数\nb,a,0.5\nc,b,0.3\n",
    "from,to,edge\na,b,yes\nb,c,yes\na,c,no\n",
    "source,target,weight\n0.0,1.0,0.5\n1.0,2.0,2.0\n",
    "v,w,e\na,b,->\nb,c,->\n",
    "a b {}\nb c {}\n",
    "| from | to |\n|---|---|\n| a | b |\n| b | c |\n",
    "a→b、b→c",
    "- a -> b (0.5)\n・b -> c: 2\n",
    "digraph { 0 [name=b]; 1 [name=a]; 2 [name=c]; 1 -> 0 -> 2 }",
    "a,b,\nb,c,2\n",
    "0.5,a,b\n2,b,c\n",
    "weight,to,from\n1,b,a\n2,c,b\n0,c,a\n",
    "```csv\nfrom,to\na,b\nb,c\n```\n",
    "a;b;0,5\nb;c;2\n",
    "a\tb\t+\nb\tc\t-\n",
    "u,v,weight\na,b,2\nb,c,3\n",
    "V1,V2\na,b\nb,c\n",
    '"","from","to"\n"1","a","b"\n"2","b","c"\n',
    '"from" "to"\n"1" "a" "b"\n"2" "b" "c"\n',
    "1,a,b\n2,b,c\n",
    "ID,Variable 1,Dependency,Variable 2\n1,a,->,b\n2,c,<-,b\n",
    "a,-->,b\nb,-->,c\n",
    "a -> b 0.5\nb -> c 0.25\n",
    "Edges from PC to be checked\n\nfrom to\na b\nb c\n",
    "from,to\na,b\n# a comment\nfrom,to\nb,c\n",
    "# Directed graph\n# FromNodeId\tToNodeId\n0\t1\n1\t2\n",
    'from,to,note\na,b,"two\nlines"\nb,c,\n',
    "a -> b -> c",
    "a->b, b->c",
    "1. a --> b\n2. b --> c\n",
    "a → b\nc ← b  # a remark\n",
    'dag {\nbb="0,0,1,1"\na [exposure,pos="1,2"] b c\na -> b b -> c [beta=.4]\n}',
    "a E @1,2\nb 1 @2,3\nc O @0,1\n\na b @1,1\nb c\n",
    "[c|b][a][b|a]",
    '[1] "[a][b|a][c|b]"\n',
    "Graph Nodes:\na b\n(c)\n\nGraph Edges:\n1. a --> b dd nl\n2. c <-- b\n",
    "/* a -> c */ strict digraph g { a -> b -> c; a -> c [style=invis] }",
    'digraph { 0 [label=a]; 1 [label="b\\n"]; 2 [label=c]; 0 -> 1 [label=.2]; 2 -> 1 [dir=back] }',
    'Creator "x"\ngraph [ directed 1 node [ id 5 label "a" ] node [ id 6 label "b" ] '
    'node [ id 7 label "c" ] edge [ source 5 target 6 ] edge [ source 6 target 7 ] ]',
    'network x { }\nvariable "a" { type discrete [2] { <5, >=5/6 }; }\n'
    "variable b { }\nvariable c { }\n"
    "// probability ( a | c ) { }\n"
    'probability ( "a" ) { }\nprobability(b|a){}\nprobability ( c b ) { }',
]


@pytest.mark.parametrize("text", CHAINS)
def test_each_way_of_writing_a_chain_reads_as_that_chain(text, tmp_path):
    path = tmp_path / "graph.txt"
    path.write_bytes(text.encode())
    for source in (text, path, str(path), io.StringIO(text), io.BytesIO(text.encode("utf-16"))):
        graph = cw.as_graph(source, nodes=ABC)
        assert triples(graph) == CHAIN
        assert not any("nodes=" in note for note in graph.notes)
    if "a" in text.split() or "a," in text:
        assert sorted(cw.as_graph(text).nodes) == ABC


def test_files_written_by_other_libraries(tmp_path):
    frame, digraph = pd.DataFrame(M, ABC, ABC), nx.DiGraph()
    digraph.add_weighted_edges_from([("a", "b", 1.5), ("b", "c", -0.5)])
    writers = [
        frame.to_csv,
        lambda file: frame.to_csv(file, sep=";", decimal=","),
        lambda file: frame.to_excel(file, startrow=2, startcol=1, engine="openpyxl"),
        lambda file: nx.to_pandas_edgelist(digraph).to_excel(file, engine="openpyxl"),
        lambda file: file.write(gzip.compress(frame.to_csv().encode())),
        lambda file: np.savetxt(file, M),
        lambda file: np.save(file, M),
        lambda file: scipy_io.mmwrite(file, M),
        lambda file: scipy_io.mmwrite(file, sparse.coo_array(M)),
        lambda file: nx.write_graphml(digraph, file),
        lambda file: nx.write_gml(digraph, file),
        lambda file: nx.write_weighted_edgelist(digraph, file),
        lambda file: file.write(nx.nx_agraph.to_agraph(digraph).string().encode()),
    ]
    for write in writers:
        with (tmp_path / "graph").open("wb") as file:
            write(file)
        edges = cw.as_graph(tmp_path / "graph", nodes=ABC).edges.values.tolist()
        assert edges == [["a", "-->", "b", 1.5], ["b", "-->", "c", -0.5]]


JAPANESE = [
    ("売上", "利益"),
    ("年齢", "血圧"),
    ("熱", "咳"),
    ("ｺｽﾄ", "ｳﾘｱｹﾞ"),
    ("A値", "表"),
    ("癌", "a"),
]
WESTERN = [("Größe", "été"), ("âge", "poids"), ("µg", "°C"), ("Crohn’s", "x"), ("a–b", "ação")]


def saved_as(encoding, names):
    return f"from,to\r\n{names[0]},{names[1]}\r\n".encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("names", [*JAPANESE, *WESTERN, ("NFκB", "a"), ("BMI", "age")])
def test_unicode_is_read_without_a_warning(encoding, names):
    assert cw.as_graph(saved_as(encoding, names)).nodes == names


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("cp932", names) for names in JAPANESE] + [("cp1252", names) for names in WESTERN],
)
def test_a_legacy_encoding_is_guessed_with_a_warning_and_can_be_named(encoding, names):
    data = saved_as(encoding, names)
    with pytest.warns(cw.GraphWarning) as caught:
        guessed = cw.as_graph(data).nodes
    assert "encoding=" in str(caught[0].message)
    assert guessed == names or encoding != "cp932"
    assert cw.as_graph(data, encoding=encoding).nodes == names


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "température -> durée -> santé; âge -> santé; marché -> coût"),
        (
            "euc_jp",
            "広告費 -> 売上高 -> 利益; 降水量 -> 売上高; 睡眠時間 -> 満足度; ストレス -> 血圧",
        ),
        ("gbk", "广告费 -> 销售额 -> 利润; 气温 -> 销售额; 吸烟 -> 血压; 运动 -> 体重"),
        ("cp1251", "дождь -> лужа; возраст -> давление; курение -> давление"),
    ],
)
def test_other_encodings_are_guessed_from_a_few_edges(encoding, text):
    with pytest.warns(cw.GraphWarning, match="guessed"):
        assert cw.as_graph(text.encode(encoding)) == cw.as_graph(text)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("names", [*JAPANESE, *WESTERN, ("BMI", "age")])
def test_utf_16_without_its_mark_is_read_rightly_or_asks_for_its_encoding(encoding, names):
    data = saved_as(encoding, names)
    try:
        found = cw.as_graph(data).nodes
    except cw.GraphError as error:
        found = "encoding=" in str(error)
    assert found in (names, True)
    assert cw.as_graph(data, encoding=encoding).nodes == names


def test_utf_8_that_starts_late_in_a_file_is_still_utf_8():
    assert cw.as_graph(("from,to\n" + "a,b\n" * 100_000 + "b,NFκB\n").encode()).nodes[2] == "NFκB"


def test_a_wrong_or_unknown_encoding_is_refused():
    with pytest.raises(cw.GraphError, match="line 2: this is not utf-8"):
        cw.as_graph(saved_as("cp932", JAPANESE[0]), encoding="utf-8")
    with pytest.raises(cw.GraphError, match="Unknown encoding"):
        cw.as_graph(b"a -> b", encoding="hex")


@pytest.mark.parametrize("encoding", ["GBK", "Shift_JIS", "UTF-16"])
def test_xml_is_read_in_the_encoding_that_it_declares(encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?>'
    text += '<graphml><graph><node id="死亡"/></graph></graphml>'
    assert cw.as_graph(text.encode(encoding)).nodes == cw.as_graph(text).nodes == ("死亡",)
    mislabelled = text.replace(encoding, "UTF-8").encode("gbk")
    with pytest.raises(cw.GraphError, match="encoding="):
        cw.as_graph(mislabelled)
    assert cw.as_graph(mislabelled, encoding="gbk").nodes == ("死亡",)


def test_names_that_look_like_other_things_stay_names():
    names = ("NA", "null", "001", "1e5", "#cases", "TRUE")
    assert cw.as_graph("from,to\nNA,null\n001,1e5\n#cases,TRUE\n").nodes == names
    matrix = pd.DataFrame(np.eye(6, k=1, dtype=int), names, names)
    assert cw.as_graph(matrix.to_csv()).nodes == names
    assert cw.as_graph(",cause,effect\ncause,0,1\neffect,0,0\n") == cw.as_graph("cause -> effect")
    assert cw.as_graph("blood pressure -> x(t-1); IL-6 -> two").nodes[:3] == (
        "blood pressure",
        "x(t-1)",
        "IL-6",
    )
    assert cw.as_graph("from,to\na,b\nb,NO\n").nodes == ("a", "b", "NO")
    assert cw.as_graph('digraph { "% fat" -> b }').nodes == ("% fat", "b")


@pytest.mark.parametrize(
    "text",
    [
        "dag { a @-> b; b <-> c; c -- d; d @-@ a }",
        "a o-> b <-> c --- d o-o a",
        "digraph { a -> b [arrowtail=odot]; b -> c [dir=both]; c -> d [dir=none];"
        " edge [dir=both, arrowhead=odot, arrowtail=odot]; d -> a }",
        '<graphml><key id="s" attr.name="sourceEndpoint"/><key id="t" attr.name="targetEndpoint"/>'
        '<graph edgedefault="directed"><node id="a"/><node id="b"/><node id="c"/><node id="d"/>'
        '<edge source="a" target="b"><data key="s">circle</data></edge>'
        '<edge source="b" target="c"><data key="s">arrow</data></edge>'
        '<edge source="c" target="d" directed="false"/><edge source="d" target="a">'
        '<data key="s">circle</data><data key="t">circle</data></edge></graph></graphml>',
    ],
)
def test_marks_are_read_in_each_syntax(text):
    assert triples(cw.as_graph(text)) == written("a o-> b, b <-> c, c --- d, a o-o d")


@pytest.mark.parametrize(
    ("text", "warning", "edges"),
    [
        ("rain,wet\nsun,dry\n", "read as an edge", "rain --> wet, sun --> dry"),
        ("Gene,Partner\nG1,G2\nG2,G3\n", "read as a header", "G1 --> G2, G2 --> G3"),
        ("from,to,n\na,b,1\nb,c,0\n", '"n" was read as the weight.*weight=False', "a --> b"),
        (",,0\na,b,1\nb,c,1\na,c,0\nc,a,0\n", "weight=False", "a --> b, b --> c"),
        ("0.5,a,b\n2,b,c\n0,a,c\n", "weight=False", "a --> b, b --> c"),
        ('digraph { a -> b [label="0.00"] }', "weight is 0", "a --> b"),
        ("from,to\nAge,b\nAGE,c\n", "look alike", "Age --> b, AGE --> c"),
        ("0,1\n1,2\n2,3\n3,4\n", "read as an edge", "0 --> 1, 1 --> 2, 2 --> 3, 3 --> 4"),
        ("0,0,2\n1,1,2\n2,2,3\n3,3,4\n", "row numbers", "0 --> 2, 1 --> 2, 2 --> 3, 3 --> 4"),
        ("True graph\na b\nb c\n", "first row", "True --> graph, a --> b, b --> c"),
        ("from,to\na,b\n\nTotal,1\n", "remark", "a --> b"),
        (",a,b\na,0,1\nb,0,0\nSource: Smith, 2020\n", "remark", "a --> b"),
        ("My own graph\na -> b\n", "one node's name", "a --> b"),
    ],
)
def test_an_unclear_file_warns(text, warning, edges):
    with pytest.warns(cw.GraphWarning, match=warning):
        assert triples(cw.as_graph(text)) == written(edges)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (",raf,mek\nraf,0,1\nmek,n/a,0\n", r'est.csv, row "mek", column "raf".*found "n/a"'),
        (",a,b\na,0,\nb,0,0\n", 'row "a", column "b".*blank'),
        (",a,b,c\na,0,1,0\nb,0,0\nc,0,0,0\n", "line 3: found 2 cells where 3"),
        (",a,b,c\na,0,1,0\nb,0,0,1\n", "not square"),
        ("0,1,0\n0,0,1\n", "not square"),
        ("a,b,c,d\n" + "1.5,2,3,4\n" * 9, "not square"),
        (",a,b\na,0,1\nc,0,0\n", "labels differ"),
        ("0 1\n1 2\n", "matrix or an edge list"),
        (";a;b\na;0;1,234\nb;0;0\n", "thousands separator"),
        ("from;to;weight\na;b;0,5\nb;c;1.200\n", '"1.200" could be a thousands separator'),
        ("from,to\na,b\na,\n", "line 3: an edge needs two nodes"),
        ("from,to\na,b,c\nd,e\n", "line 2: found 3 cells where 2"),
        ('from,to\na,"b\nc,d\n', "line 2: a quotation mark"),
        ("from,to,weight\na,b,high\n", 'line 2.*found "high"'),
        ("from,mark,to\na,-->,b\nb,~>,c\n", "line 3: expected a mark"),
        ("a,b,n/a\nb,c,1\na,c,2\n", 'line 1.*found "n/a"'),
        ("to,weight\na,1\nb,2\nc,3\n", "two columns"),
        (",0,1,x\n0,0,1,0\n1,0,0,1\n2,0,0,0\n", "labels differ"),
        (b"from,to\nab\0,c\nc,d\n", "not text"),
        ('digraph { a -> "" }', "no name"),
        ("a,pp,b\nb,pp,c\n", "more than two columns"),
        ("Graph Nodes:\na;b\n", "Graph Edges"),
        ("Graph Nodes:\na;b\n\nGraph Edges:\n1. a --> c\n", 'line 5: "c"'),
        ("Graph Nodes:\na;b\n\nGraph Edges:\n1. a --\n", "line 5"),
        ("digraph {\na -> ;\n}", "line 2.*DOT"),
        ("digraph { a -> b } digraph { b -> a }", "several graphs"),
        ("dag { a -> b", "ends in the middle"),
        ("a -> b, c", "line 1"),
        ("a -> b\nb ~> c\n", "line 2"),
        ("[a][b|c]", '"c" is used'),
        ("network x {}\nvariable a {}\n", "no probability block"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 2\n1 2 1\n", "promises 2 entries"),
        ("%%MatrixMarket matrix coordinate integer general\n2 2 1\n1 2 0.5\n", "line 3"),
        ('<graphml><graph><node id="a"/><edge source="a" target="b"/></graph></graphml>', '"b"'),
        ('{"nodes": []}', "JSON"),
        ("just some words", "not a graph|two columns"),
        (" \n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "a picture"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old or password-protected"),
    ],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(content, message, tmp_path, capfd):
    path = tmp_path / "est.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(cw.GraphError, match=message) as caught:
        cw.as_graph(path)
    assert str(caught.value).startswith("est.csv")
    assert "\n" not in str(caught.value)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    "text",
    [
        "Source,Target,Type\na,b,Undirected\nb,c,Directed\n",
        "from,to,directed\na,b,FALSE\nb,c,TRUE\n",
    ],
)
def test_a_column_of_words_can_state_the_marks(text):
    assert triples(cw.as_graph(text)) == written("a --- b, b --> c")


def test_a_square_table_that_could_list_edges_warns():
    with pytest.warns(cw.GraphWarning, match="If its rows are edges"):
        cw.as_graph(pd.DataFrame([(0, 1, 0.5), (1, 2, 0.7), (2, 3, 0.2)]))


def test_a_formula_that_was_never_calculated_is_not_a_blank(tmp_path):
    pd.DataFrame([[None, "=1*1"], [1, None]], ABC[:2], ABC[:2]).to_excel(tmp_path / "m.xlsx")
    with pytest.raises(cw.GraphError, match=r"=1\*1"):
        cw.as_graph(tmp_path / "m.xlsx")


def test_format_overrides_recognition():
    assert triples(cw.as_graph("0 1\n1 2\n", format="edgelist")) == written("0 --> 1, 1 --> 2")
    assert len(cw.as_graph("0 1\n1 3\n", format="matrix", convention="row_to_column").edges) == 2
    with pytest.raises(cw.GraphError, match="Tetrad"):
        cw.as_graph("a -> b", format="tetrad")


@pytest.mark.parametrize("name", ["graph.csv", "graph", "runs/a->b.csv", "run[1]/graph.txt"])
def test_a_missing_file_is_an_error_and_not_a_graph(name):
    with pytest.raises(cw.GraphError, match="no such file"):
        cw.as_graph(name)


def test_a_workbook_names_the_sheet_that_was_read_and_refuses_dates(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on this study"])
    for name in ("first", "second"):
        sheet = book.create_sheet(name)
        sheet.append(["from", "to"])
        sheet.append([name, 7])
    book.save(tmp_path / "book.xlsx")
    with pytest.warns(cw.GraphWarning, match='sheet "first" was read'):
        assert cw.as_graph(tmp_path / "book.xlsx").nodes == ("first", "7")
    book["first"]["A2"] = pd.Timestamp("2024-09-02").to_pydatetime()
    book.save(tmp_path / "book.xlsx")
    with pytest.raises(cw.GraphError, match="A2 holds a date"):
        cw.as_graph(tmp_path / "book.xlsx")


@pytest.mark.parametrize(
    "header",
    [
        "dependent,independent,weight",
        "Dependent variable,Independent variable,beta",
        "response,term,estimate",
        "DV,IV,coef",
        "被説明変数,説明変数,係数",
    ],
)
def test_a_regression_table_runs_from_the_term_to_the_response(header):
    graph = cw.as_graph(f"{header}\nwet,rain,0.5\nslip,wet,0.3\n")
    assert graph == cw.as_graph("rain -> wet -> slip")


@pytest.mark.parametrize(
    "text",
    ["from,to\na,b\nc,NA\n", '"from","to"\n"a","b"\nNA,"a"\n', "from,to\na,b\nc,#N/A\n"],
)
def test_a_missing_value_that_becomes_a_node_is_warned_of(text):
    with pytest.warns(cw.GraphWarning, match="missing value"):
        cw.as_graph(text)
    assert "NA" in cw.as_graph('"from","to"\n"a","NA"\n').nodes


@pytest.mark.parametrize("column", ["method", "Algorithm", "run_id", "手法"])
def test_several_graphs_in_one_table_are_not_merged(column):
    with pytest.raises(cw.GraphError, match=f'several graphs.*"{column}"'):
        cw.as_graph(f"{column},from,to\nPC,a,b\nPC,b,c\nGES,a,c\n")
    assert len(cw.as_graph(f"{column},from,to\nPC,a,b\nPC,b,c\n").edges) == 2


def test_a_total_under_a_saved_graph_is_no_node():
    saved = "source,mark,target,weight\na,-->,b,1\nb,-->,c,2\n"
    assert "Total" in cw.as_graph(saved + "Total,,,\n").nodes
    with pytest.warns(cw.GraphWarning, match="skipped"):
        assert cw.as_graph(saved + "Total,,,3\n").nodes == ("a", "b", "c")


@pytest.mark.parametrize("slip", ["SEASON", "season.", "ｓｅａｓｏｎ"])
@pytest.mark.parametrize(
    "table",
    [
        "source,mark,target,weight\r\n{},-->,rain,1\r\nseason,-->,heat,2\r\n",
        "from,to,lag\n{},rain,0\nseason,heat,1\n",
    ],
)
def test_a_slip_in_a_saved_graph_or_at_another_lag_is_warned_of(table, slip):
    with pytest.warns(cw.GraphWarning, match="look alike"):
        cw.as_graph(table.format(slip))
    assert len(cw.as_graph(table.format("season")).edges) == 2


@pytest.mark.parametrize("space", ["\xa0", "\u3000", "  "])
def test_another_space_within_a_name_of_a_saved_graph_is_warned_of(space):
    saved = f"source,mark,target,weight\r\nrain,-->,wet{space}road,1\r\nwet road,-->,crash,2\r\n"
    with pytest.warns(cw.GraphWarning, match="look alike"):
        assert len(cw.as_graph(saved).nodes) == 4
