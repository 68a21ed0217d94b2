"""A table of data: how columns meet nodes, what is refused, and files as people save them."""

import io

import numpy as np
import pandas as pd
import pytest

import causal_widget as cw

RNG = np.random.default_rng(0)
GRAPH = "価格 -> sales <- region"
DATA = pd.DataFrame(
    {
        "価格": RNG.integers(500, 3000, 60),
        "sales": RNG.normal(size=60).round(4),
        "region": RNG.choice(["東", "None", "west"], 60),
    }
)
CSV = DATA.to_csv(index=False)


def assert_same(graph, data, **options):
    expected = cw.check(GRAPH, DATA).claims.drop(columns="graph")
    found = cw.check(graph, data, **options).claims.drop(columns="graph")
    pd.testing.assert_frame_equal(found, expected)


def workbook(sheets, **options):
    file = io.BytesIO()
    with pd.ExcelWriter(file) as writer:
        for name, table in sheets.items():
            table.to_excel(writer, sheet_name=name, **options)
    return file.getvalue()


FILES = {
    "clean": CSV.encode(),
    "with a mark and CRLF": CSV.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16 with tabs": DATA.to_csv(index=False, sep="\t").encode("utf-16"),
    "with an index": DATA.to_csv().encode(),
    "R's row names": DATA.to_csv(index_label=False).encode(),
    "decimal commas": DATA.to_csv(index=False, sep=";", decimal=",").encode(),
    "a stated separator": ("sep=;\n" + DATA.to_csv(index=False, sep=";")).encode(),
    "a title and blank lines": f"Survey 2026,,\n\n{CSV},,\n\n".encode(),
    "a total and a remark": f"{CSV}Total,12.5,\nSource: our survey\n".encode(),
    "a row of units": CSV.replace("\n", "\n(yen),k,(name)\n", 1).encode(),
    "Swiss thousands": DATA.assign(価格=[f"{v:,}".replace(",", "'") for v in DATA["価格"]])
    .to_csv()
    .encode(),
    "padded": CSV.replace(",", " , ").encode(),
    "yen and thousands": DATA.assign(価格=DATA["価格"].map("¥{:,}".format)).to_csv().encode(),
    "points for thousands": DATA.assign(
        価格=[f"{v:,}".replace(",", ".") + ",0" for v in DATA["価格"]]
    )
    .to_csv()
    .encode(),
    "spaces for thousands": DATA.assign(
        価格=[f"{v:,}".replace(",", "\u202f") for v in DATA["価格"]]
    )
    .to_csv()
    .encode(),
    "accountants' negatives": DATA.assign(sales=[f"({-v})" if v < 0 else v for v in DATA["sales"]])
    .to_csv()
    .encode(),
    "Japanese negatives": CSV.replace(",-", ",▲").encode(),
    "another width": CSV.replace("west", "ｗｅｓｔ", 1).encode(),
    "other spellings": CSV.replace("sales", "Sales ").encode(),
    "spare columns": DATA.assign(id=range(60), note="x", blank=None).to_csv().encode(),
    "a workbook": workbook({"about": pd.DataFrame(["Our survey"]), "data": DATA}),
    "a workbook with margins": workbook({"data": DATA}, startrow=3, startcol=2, index=False),
}


@pytest.mark.parametrize("content", FILES.values(), ids=FILES)
def test_a_file_as_people_save_it_reads_as_the_frame(content, tmp_path):
    (tmp_path / "data").write_bytes(content)
    assert_same(GRAPH, tmp_path / "data")


def test_shift_jis_reads_with_the_usual_warning():
    with pytest.warns(cw.GraphWarning, match="Shift-JIS"):
        assert_same(GRAPH, CSV.encode("cp932"))


@pytest.mark.parametrize("blank", ["", "NA", "n/a", "-", "#N/A", "?", "*", "."])
def test_a_blank_is_missing(blank):
    text = DATA.astype(object).assign(sales=[blank, *DATA["sales"][1:]]).to_csv()
    assert cw.check("価格 -> sales", text.encode()).claims["rows"].item() == 59


def test_na_in_a_frame_is_a_category():
    assert cw.check("region -> sales", DATA.replace("west", "NA")).claims["rows"].item() == 60


def test_columns_name_a_graph_that_has_no_names_and_nodes_name_an_array():
    assert_same(np.array([[0, 1, 0], [0, 0, 0], [0, 1, 0]]), DATA)
    assert_same(GRAPH, DATA.to_numpy(), nodes=DATA.columns)
    assert_same([("価格", "sales"), ("region", "sales")], DATA.convert_dtypes())


@pytest.mark.parametrize("graph", [[(0, 1)], np.eye(2, k=1)])
def test_an_array_needs_no_names_beside_a_graph_without_any(graph):
    data = DATA.iloc[:, :2]
    assert cw.check(graph, data.to_numpy()).table.equals(cw.check("価格 -> sales", data).table)


def test_the_data_are_not_changed_and_later_changes_do_not_count():
    data = DATA.copy()
    found = cw.check(GRAPH, data)
    pd.testing.assert_frame_equal(data, DATA)
    data.loc[:, "sales"] = 0.0
    assert found.effect("価格", "sales").equals(cw.check(GRAPH, DATA).effect("価格", "sales"))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (DATA.rename(columns={"sales": "salse"}), 'no column for "sales".*salse'),
        (DATA.assign(sales=1), '"sales" has the same value'),
        (DATA.assign(sales=np.nan), '"sales" has no values'),
        (DATA.assign(sales=DATA["価格"] / 150), '"sales" repeats column "価格"'),
        (DATA.assign(sales=DATA["region"] + "!"), '"region" repeats column "sales"'),
        (DATA.assign(region=[f"p{i}" for i in range(60)]), '"region" is text with another value'),
        (DATA.assign(sales=[*DATA["sales"][:59], "low"]), 'column "sales": row "59" has "low"'),
        (CSV.replace(str(DATA["sales"][3]), "<5").encode(), 'column "sales": line 5 has "<5"'),
        (DATA.assign(sales=[np.inf, *DATA["sales"][1:]]), '"sales" is infinite in row "0"'),
        (DATA.assign(sales=pd.date_range("2026", periods=60)), "neither numbers nor categories"),
        (
            DATA.set_axis(["価格", "sales", "sales"], axis=1).assign(region=DATA["region"]),
            "Two col",
        ),
        (DATA[:5], "5 rows, and needs at least 10"),
        (DATA.to_numpy(), "Name its columns with nodes="),
        (DATA.to_dict(), "not dict"),
        (DATA.iloc[:, :2].to_csv(index=False, header=False).encode(), "no header"),
        (f"{CSV}1,234,0.5,west\n".encode(), "Line 62 has more cells"),
        (workbook({"2025": DATA, "2026": DATA}), '"2025", "2026" could each be the data'),
        (b"", "empty"),
        ("absent.csv", "absent.csv"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_table_is_refused_with_its_place(data, message):
    with pytest.raises(cw.GraphError, match=message):
        cw.check(GRAPH, data)


def test_an_unnamed_graph_is_not_guessed_among_spare_columns():
    with pytest.raises(cw.GraphError, match="2 nodes without names, and the table has 3 columns"):
        cw.check(np.array([[0, 1], [0, 0]]), DATA)


def test_a_graph_past_the_limit_has_the_reason():
    data = pd.DataFrame(RNG.normal(size=(20, 2)), columns=["a", "b"])
    assert "at most 500" in cw.check("a(t-999999) -> b(t)", data).table["error"].item()
