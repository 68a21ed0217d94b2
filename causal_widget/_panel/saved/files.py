"""A panel's files: the one that it was opened from, its autosave, and those that it is saved to."""

import hashlib
import os
import secrets
from pathlib import Path

from ..._base.errors import GraphError, errors_at
from ..._base.file_output import extension, write_whole
from ..._base.messages import Message, listing, quote
from ..._inputs.files import read_path
from ..entries import Entry
from ..state import State
from . import decoder, encoder
from .format import EXTENSION
from .merger import with_graphs


class PanelFiles:
    """It never writes over work that it has not seen. `problem` says why autosave is behind."""

    def __init__(self, autosave: str | os.PathLike[str] | None = None) -> None:
        if autosave is not None:
            extension(autosave, [EXTENSION])
        # Resolved now, so that a later change of directory does not move the file.
        self.autosave = None if autosave is None else _resolved(autosave)
        self.problem: str | None = None
        self._has_stopped = False
        self._writer = secrets.token_hex(8)
        # The digest of each file as this panel last read or wrote it.
        self._seen: dict[Path, bytes] = {}

    def open(self, path: str | os.PathLike[str]) -> State:
        content = read_path(path)
        with errors_at(Path(path).name):
            state = decoder.decoded(content)
        self._seen[_resolved(path)] = _digest(content)
        return state

    def restore(self) -> State | None:
        """What the autosave holds. One that cannot be opened is left alone for good."""
        if self.autosave is None or not self.autosave.exists():
            return None
        try:
            return self.open(self.autosave)
        except GraphError as error:
            self._stop(Message("warning.autosave_refused", reason=error.args[0]))
            return None

    def keep_up(self, state: State) -> bool:
        """Whether the state is now in the autosave."""
        if self.autosave is None or self._has_stopped:
            return False
        path, name = self.autosave, quote(self.autosave.name)
        try:
            there = _digest(read_path(path)) if path.exists() else None
            # A newer panel writes as it opens, with a mark of its own.
            if there not in (None, self._seen.get(path)):
                self._stop(Message("warning.autosave_taken", file=name))
                return False
            content = encoder.encoded(state, self._writer)
            if _digest(content) != there:
                write_whole(path, content)
        except (GraphError, OSError) as error:
            reason = error.strerror if isinstance(error, OSError) else error.args[0]
            self.problem = Message("warning.autosave_failed", file=name, reason=reason)
            return False
        self._seen[path], self.problem = _digest(content), None
        return True

    def save(self, state: State, path: str | os.PathLike[str]) -> tuple[State, list[str]]:
        """The state as it was written, and a warning if it took in another panel's work."""
        target = _resolved(path)
        is_autosave = target == self.autosave
        whole = with_graphs(state, self._unseen_work(target))
        content = encoder.encoded(whole, self._writer if is_autosave else "")
        write_whole(path, content)
        self._seen[target] = _digest(content)
        if is_autosave:  # the file is this panel's own again
            self._has_stopped, self.problem = False, None
        kept = [name for name in whole.graphs if name not in state.graphs]
        told = Message("warning.kept_theirs", file=quote(target.name), names=listing(kept))
        return whole.as_saved(), [told] if kept else []

    def _unseen_work(self, target: Path) -> dict[str, Entry]:
        """The uploads and edits that another panel's autosave has left in a file."""
        try:
            content = read_path(target)
            is_autosave = target == self.autosave or decoder.writer_of(content)
            if not is_autosave or _digest(content) == self._seen.get(target):
                return {}
            theirs = decoder.decoded(content)
        except GraphError:  # there is no panel
            return {}
        return {name: entry for name, entry in theirs.entries.items() if entry.is_work(name)}

    def _stop(self, problem: str) -> None:
        self._has_stopped, self.problem = True, problem


def _resolved(path: str | os.PathLike[str]) -> Path:
    return Path(path).expanduser().resolve()


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()
