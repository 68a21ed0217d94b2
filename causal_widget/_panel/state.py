"""All that the browser is told, in parts that are sent only when they change."""

import json

from .._base.errors import GraphError
from .._base.messages import Message, say, translate
from .._drawing import report, summary
from .._drawing.figure import drawings, standalone
from .._drawing.palette import STYLES
from .._drawing.picture import Picture
from .._drawing.scene import scene_of
from .._scores.registry import SCORES
from . import tabs
from .workspace import Same, Workspace

PARTS = ("chrome", "drawing", "sheet", "status", "tab")


def describe(error: BaseException) -> str:
    """A sentence for the panel about anything that went wrong."""
    if isinstance(error, GraphError):
        message: str = error.args[0]
        return message
    if isinstance(error, KeyboardInterrupt):
        return Message("error.interrupted")
    return Message("error.unexpected", kind=type(error).__name__, reason=str(error)[:300])


def browser_state(space: Workspace) -> tuple[dict[str, str], Picture | None]:
    """Each part as JSON, and the picture that they show. A failure becomes a visible error."""
    lang, errors = space.lang, [space.error]
    try:
        picture = space.picture()
        drawing, sheet = _comparison(space, picture) if picture else ("null", "null")
    except (Exception, KeyboardInterrupt) as error:
        # The last picture must not stay on screen under the new names.
        picture, drawing, sheet = None, "null", "null"
        errors.append(describe(error))
    offered = tabs.available(space, has_picture=picture is not None)
    if picture is None and not any(errors):
        space.tab = "files"
    name, data = space.tab if space.tab in offered else None, None
    try:
        data = tabs.TABS[name](space) if name else None
    except (Exception, KeyboardInterrupt) as error:
        name, space.tab = None, None
        errors.append(describe(error))
    chrome = {
        "lang": lang,
        "followsBrowser": space.choices.lang is None,
        "strings": report.ui_strings(lang),
        "styles": STYLES,
    }
    status = {
        "reference": space.choices.reference,
        "estimate": space.choices.estimate,
        "only": space.look.only,
        "focus": space.look.focus,
        "errors": [translate(error, lang) for error in dict.fromkeys(errors) if error],
        "tabs": [[tab, say(f"ui.tab_{tab}", lang)] for tab in offered],
    }
    tab = {"name": name, "data": data} if name else None
    return dict(
        zip(PARTS, (_dump(chrome), drawing, sheet, _dump(status), _dump(tab)), strict=True)
    ), picture


def _comparison(space: Workspace, picture: Picture) -> tuple[str, str]:
    card, pair, lang = picture.card, picture.pair, picture.view.lang

    def drawing() -> str:
        scene = scene_of(picture, space.layout)
        is_matrix = picture.view.view == "matrix"
        return _dump(
            {
                "scene": scene,
                "matrix": standalone(drawings(scene, highlight=True)[0]) if is_matrix else "",
                "windowed": picture.is_windowed,
                "fits": space.fits,
                "legend": summary.legend(card, lang),
                "notes": summary.notes(pair.notes, lang),
            }
        )

    def sheet() -> str:
        return _dump(summary.score_sheet(card, lang))

    return (
        space.remembered("drawing", (Same(picture), Same(space.layout), space.fits), drawing),
        space.remembered(
            "sheet", (Same(card), lang, tuple(map(card.is_ready, SCORES.values()))), sheet
        ),
    )


def _dump(data: object) -> str:
    # As text, because ipywidgets walks every item of a nested trait on each update.
    return json.dumps(data, separators=(",", ":"), allow_nan=False)
