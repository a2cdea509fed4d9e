"""A save on disk: read, locked, and replaced in one step."""

import os
import shutil
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from ..errors import SaveError
from ..schema.messages import PATH
from ..schema.validation import wrong_argument
from . import messages as say

StrPath = str | os.PathLike[str]
T = TypeVar("T")
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)  # seconds
_writing = threading.Lock()  # the lock on the file is the whole process's


def expanded(path: StrPath, name: str = "path") -> str:
    """A path that a host gave as the argument `name`, with `~` as the home folder."""
    with suppress(TypeError, ValueError):
        if b"\0" not in os.fsencode(path):
            return os.path.expanduser(os.fsdecode(path))
    raise wrong_argument(name, path, PATH)


def backup_of(path: StrPath) -> Path:
    return _beside(path, ".bak")


def _beside(path: StrPath, suffix: str) -> Path:
    return Path(os.path.realpath(path) + suffix)


@contextmanager
def locked(path: StrPath) -> Iterator[None]:
    """Keep other processes from continuing this save. The system lets go of the lock if this one dies."""
    from filelock import FileLock, Timeout

    lock = FileLock(_beside(path, ".lock"), timeout=0, is_singleton=True, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise SaveError(say.IN_USE(path=path)) from None
    except OSError as error:
        raise SaveError(say.NOT_WRITTEN(path=path, cause=error.strerror)) from None
    try:
        yield
    finally:
        lock.release()


class SaveFiles:
    """One game's files. It remembers what each held when the game last read or wrote it: only that is its own."""

    def __init__(self) -> None:
        self._own: dict[str, set[tuple[int, int]]] = {}

    def read(self, path: StrPath) -> bytes:
        data = _read(path)
        self._own[os.path.realpath(path)] = {_fingerprint(data)}
        return data

    def inherit(self, other: "SaveFiles", path: StrPath) -> None:
        """Take over one file of another game's, unless this game has read it since."""
        file = os.path.realpath(path)
        self._own.setdefault(file, set(other._own.get(file, ())))

    def is_own(self, path: StrPath) -> bool:
        return os.path.isfile(path) and _fingerprint(_read(path)) in self._own.get(os.path.realpath(path), ())

    def check_own(self, path: StrPath) -> None:
        if os.path.exists(path) and _fingerprint(_read(path)) not in self._own.get(os.path.realpath(path), ()):
            raise SaveError(say.ANOTHER_GAME(path=path))

    def write(self, path: StrPath, data: bytes, overwrite: bool) -> None:
        target, draft = _beside(path, ""), _beside(path, ".tmp")
        with _writing, locked(path):
            if not overwrite:
                self.check_own(path)
            try:
                _write_flushed(draft, data)
                if target.exists():
                    shutil.copymode(target, draft)
                    _keep_as_backup(target)
                written = {_fingerprint(data)}
                self._own.setdefault(str(target), set()).update(written)  # Ctrl-C may come on either side of the next
                _patiently(lambda: draft.replace(target))
                self._own[str(target)] = written
                _flush_folder(target.parent)
            except OSError as error:
                raise SaveError(say.NOT_WRITTEN(path=path, cause=error.strerror or error)) from None
            finally:
                with suppress(OSError):
                    draft.unlink()


def _patiently(work: Callable[[], T]) -> T:
    """Windows denies access to a file that a virus scanner or a backup program has open, which is seldom for long."""
    for pause in _PAUSES:
        try:
            return work()
        except PermissionError:
            time.sleep(pause)
    return work()


def _read(path: StrPath) -> bytes:
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            raise SaveError(say.UNREADABLE(path=path, cause=say.NOT_A_FILE))
        return _patiently(Path(path).read_bytes)
    except OSError as error:
        raise SaveError(say.UNREADABLE(path=path, cause=error.strerror) + backup_hint(path)) from None


def exists(path: StrPath) -> bool:
    """Whether there is a save to continue. A backup without one must not be overwritten by a new game."""
    if not os.path.lexists(path) and backup_of(path).is_file():
        raise SaveError(say.ONLY_BACKUP(path=path, backup=backup_of(path)))
    return os.path.lexists(path)


def backup_hint(path: StrPath) -> str:
    return say.TRY_BACKUP(backup=backup_of(path)) if backup_of(path).is_file() else ""


def _fingerprint(data: bytes) -> tuple[int, int]:
    return len(data), zlib.crc32(data)


def _write_flushed(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _keep_as_backup(target: Path) -> None:
    """The save keeps its own name throughout, so that a kill at any moment leaves it there."""
    draft = _beside(target, ".bak.tmp")
    try:
        _patiently(lambda: draft.unlink(missing_ok=True))
        try:
            os.link(target, draft)
        except OSError:  # FAT and some network drives have no links
            _write_flushed(draft, target.read_bytes())
        _patiently(lambda: draft.replace(backup_of(target)))
    finally:
        with suppress(OSError):
            draft.unlink()


def _flush_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some file systems cannot, and the save itself is already in place
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
