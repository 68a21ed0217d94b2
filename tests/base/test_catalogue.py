"""Every string exists in every language, with the same blanks."""

import re
from string import Formatter

import causal_widget as cw
from causal_widget._base.messages import LANGUAGES, catalogue, translate
from causal_widget._scores.registry import SCORES

from ..support import ROOT


def source(folder, pattern):
    return "\n".join(file.read_text("utf-8") for file in (ROOT / folder).rglob(pattern))


def test_no_language_lacks_a_string_or_a_blank():
    for key, texts in catalogue().items():
        assert set(texts) == set(LANGUAGES), key
        assert all(texts.values()), key
        blanks = {frozenset(p[1] for p in Formatter().parse(t) if p[1]) for t in texts.values()}
        assert len(blanks) == 1, key


def test_every_key_in_the_code_is_in_the_catalogue():
    sections = "|".join({key.partition(".")[0] for key in catalogue()})
    used = set(re.findall(rf'"((?:{sections})\.\w+)"', source("causal_widget", "*.py")))
    used |= {f"ui.{key}" for key in re.findall(r'say\("(\w+)"\)', source("js/src", "*.ts"))}
    used |= {f"{part}.{name}" for name in SCORES for part in ("label", "meaning")}
    assert len(used) > 250
    assert used - set(catalogue()) == set()


def test_notes_are_translated_together_with_their_places():
    (note,) = cw.compare([[0, 1], [0, 0]], "x0 -> x1")._inner.pair.notes
    assert translate(note, "ja").startswith("基準グラフ: row_to_column（")
