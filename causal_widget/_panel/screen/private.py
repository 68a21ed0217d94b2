"""Text for the user's own eyes. A notebook that is saved with its widgets holds another."""

from typing import Any


class Private(str):
    """`shared` stands for it in the widget's state."""

    shared: str

    def __new__(cls, text: str, shared: str) -> "Private":
        private = super().__new__(cls, text)
        private.shared = shared
        return private


def as_shared(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: as_shared(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return type(data)(map(as_shared, data))
    return data.shared if isinstance(data, Private) else data
