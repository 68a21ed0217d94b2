"""Writing SVG elements, with every piece of text escaped."""

from html import escape

from .._graph.writers import NOT_IN_XML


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
