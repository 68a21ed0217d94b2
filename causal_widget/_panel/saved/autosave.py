"""Writing a panel to its file after each change, and never over what it did not write."""

import hashlib
import os
import secrets
from pathlib import Path

from ..._base.errors import GraphError, errors_at, warn
from ..._base.messages import Message, quote
from ..._base.saving import extension, write_whole
from ..._inputs.files import read_path
from ..state import State
from . import decoding, encoding
from .format import EXTENSION


class Autosave:
    """`problem` says why the last change is not in the file."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        extension(path, [EXTENSION])
        # Resolved now, so that a later change of directory does not move the file.
        self.path = Path(path).expanduser().resolve()
        self.problem: str | None = None
        self._has_stopped = False
        self._writer = secrets.token_hex(8)
        self._known: bytes | None = None

    def restore(self) -> State | None:
        """What the file holds. One that cannot be opened is reported, and left alone for good."""
        if not self.path.exists():
            return None
        try:
            content = read_path(self.path)
            self._known = _digest(content)
            with errors_at(self.path.name):
                return decoding.decoded(content)
        except GraphError as error:
            self._stop(Message("warning.autosave_refused", reason=error.args[0]))
            warn([self.problem or ""])
            return None

    def write(self, state: State) -> bool:
        """Whether the state is now in the file."""
        if self._has_stopped:
            return False
        name = quote(self.path.name)
        try:
            there = _digest(read_path(self.path)) if self.path.exists() else None
            # A newer panel writes as it opens, with a mark of its own.
            if there not in (None, self._known):
                self._stop(Message("warning.autosave_taken", file=name))
                return False
            content = encoding.encoded(state, self._writer)
            if _digest(content) != there:
                write_whole(self.path, content)
        except (GraphError, OSError) as error:
            reason = error.strerror if isinstance(error, OSError) else error.args[0]
            self.problem = Message("warning.autosave_failed", file=name, reason=reason)
            return False
        self._known, self.problem = _digest(content), None
        return True

    def note_written(self, content: bytes) -> None:
        """The panel itself has saved to this file on request, so the file is its own again."""
        self._known, self._has_stopped, self.problem = _digest(content), False, None

    def _stop(self, problem: str) -> None:
        self._has_stopped, self.problem = True, problem


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()
