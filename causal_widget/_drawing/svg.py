"""Shapes as SVG, with every piece of text escaped."""

from collections.abc import Sequence
from html import escape

from .._graph.writers import NOT_IN_XML
from .._layout.labels import FONTS
from .shapes import Circle, Group, Line, Pen, Polygon, Rectangle, Shape, ShapeGroup, Text


def inline(artwork: ShapeGroup) -> str:
    """An element for a web page, whose text has the page's colour."""
    return tag("svg", _written(artwork.shapes), fill="currentColor", **_viewport(artwork, ""))


def document(artwork: ShapeGroup, title: str, lang: str, unit: str = "") -> str:
    paper = Rectangle(artwork.corner, artwork.size, "#fff")
    return tag(
        "svg",
        "\n".join([tag("title", escaped(title)), *map(_shape, [paper, *artwork.shapes])]),
        xmlns="http://www.w3.org/2000/svg",
        fill="#111111",
        role="img",
        **_viewport(artwork, unit),
        **{"xml:space": "preserve", "xml:lang": lang},
    )


def _viewport(artwork: ShapeGroup, unit: str) -> dict[str, str]:
    return {
        "viewBox": f"{_point(artwork.corner)} {_point(artwork.size)}",
        "width": number(artwork.size.real) + unit,
        "height": number(artwork.size.imag) + unit,
        "font_family": FONTS,
    }


def _written(shapes: Sequence[Shape]) -> str:
    return "".join(map(_shape, shapes))


def _shape(shape: Shape) -> str:
    match shape:
        case Rectangle(corner, size, fill, pen, radius, opacity):
            frame = {"x": corner.real, "y": corner.imag, "width": size.real, "height": size.imag}
            paint = {"fill": fill or "none", "fill_opacity": _unless_one(opacity), **_stroke(pen)}
            return tag("rect", **frame, rx=radius or None, **paint)
        case Circle(centre, radius, fill, pen):
            return tag(
                "circle", cx=centre.real, cy=centre.imag, r=radius, fill=fill, **_stroke(pen)
            )
        case Polygon(corners, fill):
            return tag("polygon", points=" ".join(map(_point, corners)), fill=fill)
        case Line(start, steps, pen):
            pieces = ("LQ"[len(step) - 1] + " ".join(map(_point, step)) for step in steps)
            return tag("path", d=f"M{_point(start)}{''.join(pieces)}", fill="none", **_stroke(pen))
        case Text():
            return _text(shape)
        case Group():
            return _group(shape)


def _text(text: Text) -> str:
    return tag(
        "text",
        escaped(text.content),
        x=text.at.real,
        y=text.at.imag,
        text_anchor=None if text.anchor == "start" else text.anchor,
        font_size=text.size,
        font_weight="bold" if text.bold else None,
        font_style="italic" if text.italic else None,
        fill=text.color,
        transform=f"rotate(-90 {_point(text.at)})" if text.upright else None,
    )


def _group(group: Group) -> str:
    moves = [f"translate({_point(group.shift)})"] if group.shift else []
    moves += [f"scale({group.scale:.6g})"] if group.scale != 1 else []
    tooltip = "" if group.tooltip is None else tag("title", escaped(group.tooltip))
    return tag(
        "g",
        tooltip + _written(group.shapes),
        class_=group.role,
        **{f"data_{name}": value for name, value in group.data.items()},
        opacity=_unless_one(group.opacity),
        transform=" ".join(moves) or None,
    )


def _stroke(pen: Pen | None) -> dict[str, object]:
    if pen is None:
        return {}
    return {
        "stroke": pen.color,
        "stroke_width": _unless_one(pen.width),
        "stroke_dasharray": " ".join(map(number, pen.dash)) or None,
        "stroke_opacity": _unless_one(pen.opacity),
    }


def _unless_one(value: float) -> str | None:
    return None if value == 1 else f"{value:.3g}"


def _point(point: complex) -> str:
    return f"{number(point.real)} {number(point.imag)}"


def escaped(content: str) -> str:
    return escape(NOT_IN_XML.sub("\ufffd", content))


def number(value: float) -> str:
    return f"{value:z.1f}".removesuffix(".0")


def tag(name: str, children: str = "", /, **attributes: object) -> str:
    """`children` is markup already. In attribute names _ stands for -, and None leaves one out."""
    written = "".join(
        f' {key.strip("_").replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{children}</{name}>" if children else f"<{name}{written}/>"


def _value(value: object) -> str:
    return number(value) if isinstance(value, float | int) else escaped(str(value))
