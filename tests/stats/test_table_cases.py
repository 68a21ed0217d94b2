"""Untidy tables read as their owners mean them, and clean ones are left alone.

The made-up cases have model-labelled right values: the same table, cleaned by pandas.
"""

import importlib
import io
import pickle
import pkgutil

import causaldata
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import causal_widget as cw
from causal_widget._cli import main
from causal_widget._stats.data_table import DataTable

CHAIN = "soil -> crop -> price"
DATA = (cw.simulate(CHAIN, 300, seed=1)[["soil", "crop", "price"]] + 50).round(3)
LAGGED = [("x(t-1)", "x(t)", 0.6), ("y(t-1)", "y(t)", 0.5), ("x(t-1)", "y(t)", 0.6)]
SERIES = cw.simulate(LAGGED, 240, seed=0)
DAYS = pd.date_range("2020-01-01", periods=240)
MONTHS = pd.date_range("1990", periods=240, freq="MS")
PEOPLE = pd.concat(
    {i: cw.simulate(LAGGED, 5, seed=i) for i in range(60)}, names=["person", "wave"]
).reset_index()


def assert_same(found, expected):
    pd.testing.assert_frame_equal(found.claims, expected.claims)


def csv(table, **options):
    return table.to_csv(**{"index": False} | options).encode()


def xlsx(table):
    table.to_excel(file := io.BytesIO(), index=False)
    return file.getvalue()


def read(cells, *, as_file=False, **options):
    """How one column of these cells, repeated, was read."""
    table = pd.DataFrame({"x": np.resize(np.array(cells, dtype=object), max(len(cells), 60))})
    table["y"] = np.random.default_rng(0).normal(size=len(table))
    return cw.check("x -> y", csv(table) if as_file else table, **options).columns.loc["x"]


@pytest.mark.parametrize("separator", [" ", "\t", ","])
@pytest.mark.parametrize("name", ['"{}"', "{}", '"plot {}"'])
def test_rs_row_names_have_no_header_and_shift_no_column(separator, name):
    rows = [[name.format(i), *map(str, row)] for i, row in enumerate(DATA.values, 1)]
    text = "\n".join(map(separator.join, [['"soil"', '"crop"', '"price"'], *rows])) + "\n"
    assert_same(cw.check(CHAIN, text.encode()), cw.check(CHAIN, DATA))


def test_tetrads_sections_are_passed_over_and_its_categories_are_kept():
    data = DATA.assign(shift=np.arange(300) % 3)
    head = ["/variables", *(f"v{i}:Continuous" for i in range(60)), "shift:0 1 2", "/data", ""]
    found = cw.check(f"{CHAIN} <- shift", "\n".join(head).encode() + csv(data, sep="\t"))
    assert_same(found, cw.check(f"{CHAIN} <- shift", data, categories="shift"))
    assert found.columns["kind"].tolist() == ["number"] * 3 + ["category"]


@pytest.mark.parametrize(
    ("usual", "codes"),
    [
        (range(1, 6), [77, 88, -999]),
        (range(1, 6), [9, 9]),
        (range(11), [98, 99]),
        (range(2), [8, 9, 8, 9]),
        (range(1, 8), [-66, -77, -99]),
        (range(7), [-9, -8, -9, -8]),
        (range(1, 25), [-1, -1]),
        (range(18, 90), [999]),
        (range(0, 900_000, 9_000), [-99]),
        (np.linspace(15, 40, 80), [99.9, 99.9]),
        (range(1950, 2020), [9999]),
    ],
)
@pytest.mark.parametrize("as_file", [False, True])
def test_a_code_far_from_the_other_values_is_missing_and_is_named(usual, codes, as_file):
    cells = [*np.resize(usual, 100).tolist(), *codes]
    with pytest.warns(cw.GraphWarning, match=f'column "x": .*{codes[0]}'):
        assert read(cells, as_file=as_file)["missing"] == len(codes)


def test_the_findings_with_codes_are_those_with_blanks():
    coded, blank = DATA.copy(), DATA.copy()
    coded.loc[::9, "crop"], blank.loc[::9, "crop"] = -999, np.nan
    with pytest.warns(cw.GraphWarning, match="-999"):
        assert_same(cw.check(CHAIN, coded), cw.check(CHAIN, blank))
    for missing in (-999, ["-999"], {"Crop": [-999]}):
        assert_same(cw.check(CHAIN, csv(coded), missing=missing), cw.check(CHAIN, blank))
    assert cw.check(CHAIN, coded, missing=()).columns["missing"].sum() == 0


@pytest.mark.parametrize(
    "cells",
    [
        [*range(18, 76), 77, 88, 99, 99],
        [*range(40, 101)],
        [95, 96, 99, 99],
        [1, 3, 9],
        [0, 99],
        [-2, -1, 1, 2],
        [*range(-3, 4)],
        [*range(1, 10)],
        [*range(-20, 30), -9],
        [*np.random.default_rng(0).lognormal(1, 1.2, 300).round(), 99],
    ],
    ids=[
        "ages",
        "marks",
        "high marks",
        "doses",
        "two values",
        "no middle",
        "around 0",
        "to 9",
        "degrees",
        "counts",
    ],
)
def test_a_real_99_is_left_alone(cells):
    assert read(cells)[["missing", "note"]].tolist() == [0, ""]


def test_long_tails_are_seldom_remarked_on(recwarn):
    random = np.random.default_rng(0)
    notes = [read(random.lognormal(0, 2, 500))["note"] for _ in range(100)]
    assert sum(map(bool, notes)) <= 2


@pytest.mark.parametrize("factor", [10, 1000, -10])
def test_a_wild_cell_is_named(factor):
    data = DATA.copy()
    data.loc[7, "price"] *= factor
    with pytest.warns(cw.GraphWarning, match='column "price": most of the variance.*line 9'):
        cw.check(CHAIN, csv(data))


@pytest.mark.parametrize("as_file", [False, True])
@pytest.mark.parametrize(
    ("cells", "values", "missing"),
    [
        *((["low", "high", mark], 2, 20) for mark in "*?.-"),
        (["M", "m", "F", "f.", "M"], 2, 0),
        (["Dr.", "dr", "Prof"], 2, 0),
        (["AA", "Aa", "aa"], 3, 0),
        (["-", "+", "++"], 3, 0),
        (["*", "**", "***"], 3, 0),
        (["x", "-"], 2, 0),
        (["v1.1", "v11", "v2"], 3, 0),
        (["EU", "NA", "AS"], 3, 0),
        (["Europe", "NA", "Asia"], 3, 0),
    ],
)
def test_categories_are_those_that_their_owner_meant(cells, values, missing, as_file):
    found = read(cells, as_file=as_file)
    assert found[["kind", "values", "missing"]].tolist() == ["category", values, missing]


def test_na_among_a_files_words_is_missing_unless_there_are_said_to_be_none():
    assert read(["yes", "no", "NA"], as_file=True)["missing"] == 20
    assert read(["yes", "no", "NA"], as_file=True, missing=())["missing"] == 0
    assert read([*range(59), "refused"], as_file=True, missing="refused")["missing"] == 1


def german(rent):
    random = np.random.default_rng(0)
    size = random.normal(50, 10, 300).round(1)
    table = pd.DataFrame({"size": size, "rent": (20 * size + random.normal(0, 100, 300)).round()})
    return table, table.assign(rent=table["rent"].map(rent))


def test_decimal_commas_in_one_column_settle_the_others():
    table, written = german(lambda v: f"{v:,.0f}".replace(",", "."))
    expected = cw.check("size -> rent", table)
    assert_same(cw.check("size -> rent", csv(written, sep=";", decimal=",")), expected)
    _, written = german(lambda v: f"{v / 100 + 0.001:.3f}".replace(".", ","))
    found = cw.check("size -> rent", csv(written, sep=";", decimal=",")).effect("size", "rent")
    assert found["estimate"].item() == pytest.approx(0.2, abs=0.02)


def test_points_that_nothing_settles_are_refused():
    _, written = german(lambda v: f"{v:,.0f}".replace(",", "."))
    with pytest.raises(cw.GraphError, match=r'column "rent": .*thousands or decimals'):
        cw.check("size -> rent", csv(written.astype({"size": int}), sep=";"))


def below(*statistics, labels=None, columns=DATA.columns):
    rows = DATA[columns].agg(list(statistics)).round(3)
    return pd.concat([DATA.assign(plot="p"), rows.assign(plot=labels)], ignore_index=True)


FOOTERS = {
    "AutoSum": below("sum"),
    "AutoSum under one column": below("sum", columns=["price"]),
    "a mean": below("mean"),
    "three figures": below("sum", "mean", "std"),
    "any label": below("sum", labels="Yhteensä"),
    **{label: below("sum", labels=label) for label in ("Total:", "Summe", "合　計")},
    "SD": below("mean", "std", labels=["Mean", "SD"]),
    "any figures": below("mean", "skew", "sem", labels=["Mean", "Skewness", "SE"]),
    "SPSS": below("count", "kurt", "mean", labels=["Valid N", "Missing", "Mean"]),
    "extremes": below("count", "min", "max", labels=["N", "Min", "Max"]),
}


@pytest.mark.parametrize("saved", [pd.DataFrame, csv, xlsx])
@pytest.mark.parametrize("table", FOOTERS.values(), ids=FOOTERS)
def test_figures_below_the_rows_are_left_out_with_a_note(table, saved):
    found = cw.check(CHAIN, saved(table))
    assert_same(found, cw.check(CHAIN, DATA))
    assert "left out" in found.table.attrs["notes"][0]


def test_an_ordinary_last_row_stays():
    random = np.random.default_rng(0)
    for rows in random.integers(10, 60, 100):
        answers = pd.DataFrame(random.integers(1, 6, (rows, 3)), columns=[*"abc"])
        answers["state"] = [*["ND"] * (rows - 1), "SD"]
        assert repr(cw.check("a -> b -> c", answers)).endswith(f" {rows} rows>")


@pytest.mark.parametrize("nodes", [4, 24])
def test_a_matrix_of_correlations_or_covariances_is_refused(nodes):
    graph = cw.examples.random_dag(nodes=nodes, edges=nodes, seed=1)
    data = cw.simulate(graph, 500, seed=1)
    triangle = data.corr().round(2).where(np.tri(nodes, dtype=bool))
    for matrix in (
        data.corr(),
        data.cov(),
        csv(data.corr(), index=True),
        csv(triangle, index=True),
    ):
        with pytest.raises(cw.GraphError, match="correlations or covariances"):
            cw.check(graph, matrix)
    figures, below_diagonal = data.agg(["mean", "std"]), np.tri(nodes, k=-1, dtype=bool)
    for matrix in (
        pd.concat([data.corr(), figures]),
        pd.concat([figures, data.corr()]),
        figures.T.join(data.corr().where(below_diagonal)),
    ):
        with pytest.raises(cw.GraphError, match="correlations or covariances"):
            cw.check(graph, matrix)


def test_a_column_that_is_nearly_all_blank_is_named_and_its_claims_are_counted():
    with pytest.warns(cw.GraphWarning, match='"price": only 10 of the 300 rows'):
        found = cw.check(CHAIN, DATA.assign(price=DATA["price"][:10]))
    assert "2 of its claims had too few rows" in found._repr_html_()


TIMES = {
    "an index of dates": lambda order: SERIES.set_axis(DAYS).iloc[order],
    "that index in a file": lambda order: csv(SERIES.set_axis(DAYS).iloc[order], index=True),
    "a workbook": lambda order: xlsx(SERIES.assign(date=DAYS).iloc[order]),
    "working days": lambda order: SERIES.assign(date=pd.bdate_range("2020", periods=240)).iloc[
        order
    ],
    "day first": lambda order: csv(SERIES.assign(date=DAYS.strftime("%d.%m.%Y")).iloc[order]),
    "in Japanese": lambda order: csv(SERIES.assign(日付=DAYS.strftime("%Y年%m月%d日")).iloc[order]),
    **{
        style: lambda order, style=style: csv(
            SERIES.assign(date=MONTHS.strftime(style)).iloc[order]
        )
        for style in ("%m/%Y", "%Y %b", "%Y%m", "%Y.%-m", "%B %-d, %Y")
    },
    "whole numbers": lambda order: SERIES.assign(date=DAYS.strftime("%Y%m%d").astype(int)).iloc[
        order
    ],
    "decimal years": lambda order: csv(SERIES.assign(date=1959 + np.arange(240) / 4).iloc[order]),
    "names of months": lambda order: SERIES.assign(
        year=MONTHS.year, month=MONTHS.strftime("%b")
    ).iloc[order],
    "years": lambda order: csv(SERIES.assign(Year=range(1780, 2020)).iloc[order]),
    "years and months": lambda order: SERIES.assign(
        month=np.arange(240) % 12 + 1, year=np.arange(240) // 12 + 2000
    ).iloc[order],
}


@pytest.mark.parametrize("order", [np.arange(240)[::-1], np.random.default_rng(0).permutation(240)])
@pytest.mark.parametrize("table", TIMES.values(), ids=TIMES)
def test_rows_are_put_in_order_of_time(table, order):
    found, expected = cw.check(LAGGED, table(order)), cw.check(LAGGED, SERIES)
    assert_same(found, expected)
    pd.testing.assert_frame_equal(*(each.effect("x(t-1)", "y(t)") for each in (found, expected)))


@pytest.mark.parametrize(
    "dates",
    [
        MONTHS.strftime("%b-%y"),
        MONTHS.strftime("%m/%d/%y"),
        DAYS.strftime("%d/%m/%Y"),
        pd.date_range("2020", periods=240, freq="h").strftime("%m/%d/%Y %I:%M %p"),
        pd.date_range("2020", periods=240, freq="W").strftime("%G-W%V"),
        [f"Q{i % 4 + 1} {1959 + i // 4}" for i in range(240)],
        [f"平成{day.year - 1988}年{day.month}月" for day in MONTHS],
    ],
    ids=lambda dates: dates[0],
)
@pytest.mark.parametrize("step", [1, -1])
def test_dates_under_any_name_say_which_end_is_the_newest(dates, step):
    found = cw.check(LAGGED, csv(SERIES.assign(when=dates)[::step]))
    assert_same(found, cw.check(LAGGED, SERIES))


def test_spare_dates_in_no_order_move_no_row():
    data = SERIES.assign(updated=np.random.default_rng(0).permutation(DAYS))
    assert_same(cw.check(LAGGED, data.assign(t=range(240))), cw.check(LAGGED, SERIES))
    with pytest.warns(cw.GraphWarning, match='"updated" does not put the rows in one order'):
        assert_same(cw.check(LAGGED, data), cw.check(LAGGED, SERIES))


def test_a_measured_time_orders_nothing():
    data = SERIES.assign(time=np.random.default_rng(0).lognormal(size=240))
    assert_same(cw.check(LAGGED, data), cw.check(LAGGED, SERIES))


@pytest.mark.parametrize(
    "table",
    [
        PEOPLE,
        PEOPLE.set_index(["person", "wave"]),
        PEOPLE.drop(columns="person"),
        PEOPLE.sort_values(["wave", "person"]),
        csv(PEOPLE.iloc[::-1]),
        PEOPLE.sort_values(["wave", "x"]).rename(columns={"person": "gvkey"}),
        PEOPLE.assign(wave="W" + PEOPLE["wave"].astype(str)).sort_values(["wave", "x"]),
        PEOPLE.assign(born=DAYS[PEOPLE["person"]]),
    ],
    ids=[
        "columns",
        "an index",
        "time alone",
        "wave by wave",
        "newest first",
        "any id",
        "W1",
        "born",
    ],
)
def test_no_lag_reaches_from_one_series_into_the_next(table):
    before = PEOPLE.groupby("person")[["x", "y"]].shift().add_suffix("(t-1)")
    by_hand = before.join(PEOPLE[["x", "y"]].add_suffix("(t)")).dropna()
    found = pickle.loads(pickle.dumps(cw.check(LAGGED, table)))
    assert set(found.claims["rows"]) == {240}
    fitted = sm.OLS(by_hand["y(t)"], sm.add_constant(by_hand[["x(t-1)", "y(t-1)"]])).fit()
    edge = found.claims.query("source == 'x(t-1)' and target == 'y(t)'")["strength"].item()
    t = fitted.tvalues["x(t-1)"]
    assert edge == pytest.approx(t / np.sqrt(t**2 + fitted.df_resid), abs=0.02)


def test_clusters_end_a_series_and_so_does_a_skipped_wave():
    found = cw.check(LAGGED, PEOPLE.drop(columns="wave"), clusters="person")
    assert set(found.claims["rows"]) == {240}
    assert set(cw.check(LAGGED, PEOPLE.drop(index=2)).claims["rows"]) == {238}


def classes(seed, count=40):
    """x and y are independent, and each is much alike within a class."""
    random, room = np.random.default_rng(seed), np.repeat(np.arange(count), 10)
    x, y = random.normal(size=(2, count))[:, room] + 0.5 * random.normal(size=(2, len(room)))
    return pd.DataFrame({"x": x, "y": y, "room": room})


def test_with_clusters_an_interval_is_that_of_statsmodels_and_false_alarms_are_rare():
    data = classes(0)
    found = cw.check("x -> y", data, clusters="room").effect("x", "y").iloc[0]
    model = sm.OLS(data["y"], sm.add_constant(data["x"]))
    fitted = model.fit(cov_type="cluster", cov_kwds={"groups": data["room"]}, use_t=True)
    assert [found["low"], found["high"]] == pytest.approx(
        fitted.conf_int().loc["x"].tolist(), rel=0.12
    )
    alarms = [
        cw.check("dag { x; y }", classes(i), clusters="room").table["contradicted"]
        for i in range(50)
    ]
    assert np.sum(alarms) <= 5


def slope(rows):
    assert list(rows.columns) == ["x", "y"]
    rows = rows.dropna()
    return [("x", "y", np.polyfit(rows["x"], rows["y"], 1)[0])]


def test_a_bootstrap_draws_whole_clusters():
    data = classes(0)
    wide = cw.bootstrap(csv(data), slope, clusters="room").edges.iloc[0]
    narrow = cw.bootstrap(data[["x", "y"]].sample(frac=1, random_state=0), slope).edges.iloc[0]
    assert wide["high"] - wide["low"] > 2 * (narrow["high"] - narrow["low"])


def test_a_test_of_groups_permutes_whole_clusters():
    tests = (
        cw.compare_groups(
            {"A": classes(i), "B": classes(i + 50)}, slope, permutations=19, clusters="room"
        )
        for i in range(20)
    )
    assert sum(test.weight_p_value <= 0.05 for test in tests) <= 3


def test_a_learner_gets_the_table_as_check_reads_it():
    tables = (classes(i).sample(frac=1, random_state=0, ignore_index=True) for i in range(2))
    clean = {name: own[["x", "y"]].round(3) + 20 for name, own in zip("AB", tables, strict=True)}
    files = {}
    for name, table in clean.items():
        table.loc[:3, "y"] = np.nan
        coded = table.fillna(-999)
        files[name] = csv(pd.concat([coded, coded.sum().to_frame().T]), sep=";", decimal=",")
    with pytest.warns(cw.GraphWarning, match="-999"):
        stable = cw.bootstrap(files["A"], slope, resamples=20)
    pd.testing.assert_frame_equal(stable.edges, cw.bootstrap(clean["A"], slope, resamples=20).edges)
    with pytest.warns(cw.GraphWarning, match="-999"):
        test = cw.compare_groups(files, slope, permutations=19)
    pd.testing.assert_frame_equal(
        test.edges, cw.compare_groups(clean, slope, permutations=19).edges
    )


def test_groups_past_the_limit_on_rows_are_refused():
    rows = np.random.default_rng(0).normal(size=(500_001, 2))
    with pytest.raises(cw.GraphError, match="1,000,002 rows in all, and at most 1,000,000"):
        cw.compare_groups({"A": rows, "B": rows}, slope)


@pytest.mark.parametrize("first", [0, 1])
def test_numbered_nodes_are_an_arrays_columns_from_0_or_from_1(first):
    edges = [(first, first + 1), (first + 1, first + 2)]
    found, expected = cw.check(edges, DATA.to_numpy()), cw.check(CHAIN, DATA)
    assert found.table.equals(expected.table)
    assert found.effect(first, first + 1).equals(expected.effect("soil", "crop"))


def test_numbers_that_could_start_at_either_are_warned_of():
    data = DATA.assign(rain=DATA["soil"].to_numpy()[::-1])
    for table in (data, data.to_numpy()):
        with pytest.warns(cw.GraphWarning, match="from 0"):
            cw.check([(1, 2), (2, 3)], table)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"categories": ["crops"]}, 'categories= names "crops".*"crop"'),
        ({"missing": {"rain": 9}}, 'missing= names "rain"'),
        ({"missing": [[9]]}, "list of names or numbers"),
        ({"clusters": "farm"}, 'clusters= names "farm"'),
        ({"clusters": ["soil"]}, "name of one column"),
        ({"clusters": "field"}, 'blank in row "1"'),
    ],
)
def test_a_bad_option_is_refused_by_name(options, message):
    with pytest.raises(cw.GraphError, match=message):
        cw.check(CHAIN, DATA.assign(field=["a", None, "b"] * 100), **options)


def test_the_command_takes_the_three_options(tmp_path, capsys):
    data = classes(3).assign(site=[1, 2, 3, 40] * 100)
    (file := tmp_path / "data.csv").write_bytes(csv(data))
    flags = ["--categories", "site", "--missing=-1,40", "--clusters", "room"]
    assert main(["dag { x; y; site }", "--data", str(file), *flags]) == 0
    told = capsys.readouterr()
    assert "0 / 3" in told.out
    assert not told.err
    assert main(["dag { x; y; site }", "--data", str(file)]) == 0
    assert 'Rows with the same "room" are alike' in capsys.readouterr().err


# One is a template, and the others have fewer than ten rows.
NO_TABLES = ("template_data", "china_smoking", "ri", "snow", "training_bias_reduction")


def shipped(package):
    for module in pkgutil.iter_modules(package.__path__):
        found = importlib.import_module(f"{package.__name__}.{module.name}")
        if hasattr(found, "load_pandas") and module.name not in NO_TABLES:
            yield pytest.param(found, id=module.name)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("module", [*shipped(sm.datasets), *shipped(causaldata)])
def test_a_published_table_keeps_its_rows_and_its_numbers(module):
    data = module.load_pandas().data.select_dtypes("number")
    seen, _ = DataTable.of(data, None, ()).for_learner()
    changed = [name for name in data if not seen[name].equals(data[name])]
    # Its districts are numbered, and 97, 98 and 99 stand far from the other numbers.
    assert changed == (["district"] if module.__name__.endswith("close_elections_lmb") else [])
