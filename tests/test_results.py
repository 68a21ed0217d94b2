"""All public results behave alike."""

import doctest
import pickle
import pydoc
import re

import numpy as np
import pandas as pd
import pytest

import causal_widget as cw

DATA = pd.DataFrame(np.random.default_rng(0).normal(size=(80, 2)).cumsum(1), columns=["a", "b"])
GROUPS = {"one": DATA[:40], "two": DATA[40:]}


def slope(rows):
    return [("a", "b", np.polyfit(rows["a"], rows["b"], 1)[0])]


RESULTS = {
    "as_graph": lambda: cw.as_graph("a -> b"),
    "compare": lambda: cw.compare("a -> b", "b -> a"),
    "effect": lambda: cw.compare("a -> b", "b -> a").effect("a", "b"),
    "check": lambda: cw.check("a -> b", DATA),
    "bootstrap": lambda: cw.bootstrap(DATA, slope, resamples=5),
    "compare_groups": lambda: cw.compare_groups(GROUPS, "a -> b"),
    "study": lambda: cw.study([{"reference": "a -> b", "estimate": "b -> a"}]),
    "Knowledge": lambda: cw.Knowledge(required="a -> b"),
}
SEEDED = {
    "simulate": lambda seed: cw.simulate("a -> b", 5, seed=seed),
    "random_dag": lambda seed: cw.examples.random_dag(seed=seed).edges,
    "random_pair": lambda seed: cw.examples.random_pair(seed=seed)["estimate"].edges,
    "bootstrap": lambda seed: cw.bootstrap(DATA, slope, resamples=5, seed=seed).edges,
    "groups": lambda seed: cw.compare_groups(GROUPS, slope, permutations=39, seed=seed).edges,
    "chance_p": lambda seed: cw.check("a -> b", DATA).chance_p(permutations=19, seed=seed),
}


@pytest.mark.parametrize("name", RESULTS)
def test_notes_are_a_tuple_of_sentences_that_a_pickle_keeps(name):
    result = RESULTS[name]()
    assert isinstance(result.notes, tuple)
    assert all(type(note) is str for note in result.notes)
    assert pickle.loads(pickle.dumps(result)).notes == result.notes


@pytest.mark.parametrize("name", SEEDED)
def test_every_seed_may_be_a_number_a_text_or_none(name):
    run = SEEDED[name]
    assert run(12).equals(run("１２"))
    assert run("Ada").equals(run("ada"))
    assert type(run(None)) is type(run(np.int64(3)))
    for bad in (-1, 0.5):
        with pytest.raises(cw.GraphError, match="seed must be"):
            run(bad)


def test_graph_reads_its_arguments_as_as_graph_does():
    assert cw.Graph("a -> b") == cw.as_graph("a -> b")
    assert cw.Graph(np.array([[0, 1], [0, 0]]), nodes=["b", "a"]) == cw.as_graph("b -> a")
    assert "<svg" in cw.Graph("a -> b")._repr_svg_()


@pytest.mark.parametrize("name", sorted(RESULTS.keys() - {"as_graph", "Knowledge"}))
def test_another_results_class_points_to_its_function(name):
    with pytest.raises(cw.GraphError, match=name):
        type(RESULTS[name]())("a -> b", "b -> a")


@pytest.mark.parametrize("name", [name for name in cw.__all__ if name != "examples"])
def test_help_shows_no_private_name(name):
    text = pydoc.render_doc(getattr(cw, name), renderer=pydoc.plaintext)
    assert not re.findall(r"causal_widget\._\w+|_inner|\binner:|~T\b", text)


def test_the_panels_examples_run():
    """The package imports the panel only on request, so pytest does not find these."""
    found = doctest.DocTestFinder().find(
        cw.ComparePanel, module=cw, globs=vars(cw) | {"ComparePanel": cw.ComparePanel}
    )
    results = [doctest.DocTestRunner().run(each) for each in found if each.examples]
    assert len(results) >= 8
    assert not any(each.failed for each in results)
