"""Long work on a thread of its own, so that the kernel still answers the panel and the cells."""

import ctypes
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

T = TypeVar("T")


class _Stopped(BaseException):
    """It is no Exception, so that no library takes it for an error of its own."""


class Job(Generic[T]):
    """`work` is given a function to call after each of its steps."""

    def __init__(self, work: Callable[[Callable[[], None]], T]) -> None:
        self.steps = 0
        self._outcome: list[T | Exception] = []
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[Callable[[], None]], T]) -> None:
        with suppress(_Stopped):
            try:
                self._outcome.append(work(self._step))
            except Exception as error:
                self._outcome.append(error)

    def _step(self) -> None:
        self.steps += 1

    def outcome(self, patience: float = 0) -> T | Exception | None:
        """Return the result or the error, or None if there is none after so many seconds."""
        self._thread.join(patience)
        return self._outcome[0] if self._outcome else None

    def stop(self) -> None:
        """The libraries offer no way to stop a search, so an exception is raised in its thread."""
        if self._thread.is_alive() and not self._outcome:
            thread = ctypes.c_ulong(self._thread.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(_Stopped))
