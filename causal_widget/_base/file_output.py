"""Writing a file so that a failure leaves the old one whole."""

import errno
import hashlib
import os
import secrets
import shutil
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from .errors import graph_error
from .messages import quote


def extension(path: str | os.PathLike[str], accepted: Collection[str]) -> str:
    """The path's extension in lower case, which must be an accepted one."""
    suffix = Path(path).suffix.lower()
    if suffix not in accepted:
        raise graph_error(
            "error.extension", path=quote(Path(path).name), accepted=", ".join(accepted)
        )
    return suffix


def write_whole(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write bytes or UTF-8 beside the target, then move it into place in one step."""
    target = Path(path).expanduser().resolve()
    # A target always has the same draft, so the next write clears up after one that was killed.
    draft = target.with_name(f".{hashlib.sha256(os.fsencode(target.name)).hexdigest()[:16]}.tmp")
    try:
        data = content.encode("utf-8") if isinstance(content, str) else content
    except UnicodeEncodeError as error:
        raise graph_error("error.not_unicode", text=ascii(error.object[error.start])) from None
    try:
        # Moving a file into place needs only the folder's permission, and root needs none.
        if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
            raise PermissionError(errno.EACCES, "The file is read-only")
        draft.unlink(missing_ok=True)
        try:
            _write_through(draft, target, data)
        except (FileExistsError, FileNotFoundError):  # a write beside this one took the draft
            _write_through(target.with_name(f".{secrets.token_hex(8)}.tmp"), target, data)
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _write_through(draft: Path, target: Path, data: bytes) -> None:
    made = None

    def is_ours() -> bool:
        with suppress(FileNotFoundError):
            return made is not None and os.path.samestat(made, draft.stat())
        return False

    try:
        with draft.open("xb") as file:
            made = os.fstat(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if not is_ours():
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        os.replace(draft, target)
    finally:
        if is_ours():
            draft.unlink()
