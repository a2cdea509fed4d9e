"""A folder on disk or inside a zip, seen the same way."""

import io
import os
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import IO, TYPE_CHECKING

from ..errors import Problem
from ..limits import MIB, Limits
from . import messages as say

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

_DEEPEST = 32
_ENCRYPTED, _UTF8_NAMES = 0x1, 0x800
_DIRECTORY_ENTRY = b"PK\1\2"
_ZIP_HEADERS = 16 * MIB


class Unreadable(Exception):
    """A file cannot be used, for the reason given."""

    def __init__(self, code: str, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.code, self.line = code, line

    def problem(self, label: str, path: str) -> Problem:
        return Problem.of("error", self.code, str(self), label, path, self.line)


class File:
    """A file on disk."""

    def __init__(self, path: str) -> None:
        self.path = path

    def open(self) -> IO[bytes]:
        return open(self.path, "rb")

    def size(self) -> int:
        return os.path.getsize(self.path)

    def is_within(self, folder: "Folder") -> bool:
        """False of a link that leads out of the folder."""
        return Path(self.path).resolve().is_relative_to(Path(folder.path).resolve())

    def read(self, most: int) -> bytes:
        try:
            with self.open() as stream:
                data = stream.read(1 << 16)  # asking for `most` at once would allocate that much for each small file
                data += stream.read(most) if len(data) == 1 << 16 else b""
        except Exception as error:  # zipfile and its decompressors share no base class
            raise Unreadable("unreadable", say.UNREADABLE(cause=getattr(error, "strerror", None) or error)) from None
        if len(data) > most:
            raise Unreadable("too-large", say.FILE_TOO_LARGE(mib=most / MIB))
        return data

    def text(self, limits: Limits) -> str:
        """UTF-8 with any BOM dropped and line ends made uniform."""
        data = self.read(limits.file)
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise Unreadable("encoding", say.NOT_UTF8, data.count(b"\n", 0, error.start) + 1) from None
        if "\0" in text[:4]:
            raise Unreadable("encoding", say.NOT_UTF8, 1)
        return text.replace("\r\n", "\n").replace("\r", "\n")


class ZippedFile(File):
    def __init__(self, path: str, archive: "ZipFile", member: "ZipInfo") -> None:
        super().__init__(path)
        self._archive, self._member = archive, member

    def open(self) -> IO[bytes]:
        return self._archive.open(self._member)

    def size(self) -> int:
        return self._member.file_size

    def is_within(self, folder: "Folder") -> bool:
        return True


class Folder:
    def __init__(self, name: str, path: str) -> None:
        self.name, self.path = name, path

    @cached_property
    def entries(self) -> dict[str, "Folder | File"]:
        return {}

    def walk(self, prefix: str = "") -> Iterator[tuple[str, File]]:
        """Every file below, with its path from here."""
        for name, entry in self.entries.items():
            if isinstance(entry, File):
                yield prefix + name, entry
            elif prefix.count("/") < _DEEPEST:
                yield from entry.walk(f"{prefix}{name}/")


class DiskFolder(Folder):
    def __init__(self, name: str, path: str, above: frozenset[str] = frozenset()) -> None:
        super().__init__(name, path)
        self._above = above

    @cached_property
    def entries(self) -> dict[str, Folder | File]:
        real = os.path.realpath(self.path)
        found: dict[str, Folder | File] = {}
        if real in self._above:  # a link back to a folder that holds it
            return found
        try:
            with os.scandir(self.path) as listing:
                for entry in sorted(listing, key=lambda entry: entry.name):
                    name = clean(entry.name)
                    if _is_clutter(name):
                        continue
                    if name in found:  # beside a file whose name differs only in how its accents are composed
                        raise Unreadable("duplicate-id", say.SAME_NAME(name=name, folder=self.path))
                    if entry.is_dir():
                        found[name] = DiskFolder(name, entry.path, self._above | {real})
                    elif entry.is_file():
                        found[name] = File(entry.path)
        except OSError as error:
            raise Unreadable("unreadable", say.UNREADABLE(cause=f"{error.strerror} ({error.filename})")) from None
        return found


def _read_zip(path: str, limits: Limits) -> "ZipFile":
    """Read whole, so that no file stays open. All limits are checked before anything is unpacked."""
    import zipfile

    too_large = Unreadable("too-large", say.ZIP_TOO_LARGE(mib=limits.zip / MIB))
    try:
        if os.path.getsize(path) > limits.zip + _ZIP_HEADERS:
            raise too_large
        data = Path(path).read_bytes()
        if data.count(_DIRECTORY_ENTRY) > limits.zip_files:  # zipfile would build an object for each
            raise Unreadable("too-large", say.ZIP_TOO_MANY(files=limits.zip_files))
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile) as error:
        raise Unreadable("unreadable", say.BAD_ZIP(cause=error)) from None
    members = archive.infolist()
    if sum(member.file_size for member in members) > limits.zip:
        raise too_large
    if any(member.flag_bits & _ENCRYPTED for member in members):
        raise Unreadable("unreadable", say.BAD_ZIP(cause=say.ZIP_LOCKED))
    # zipfile unpacks the other methods with no bound, whatever size the zip declares.
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise Unreadable("unreadable", say.BAD_ZIP(cause=say.ZIP_METHOD))
    return archive


def open_zip(path: str, limits: Limits) -> Folder:
    archive = _read_zip(path, limits)
    root = Folder(clean(Path(path).stem), path)
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        *folders, name = [part for part in _member_name(member).replace("\\", "/").split("/") if part != "."] or [""]
        if not name or any(map(_is_clutter, (*folders, name))):
            continue
        folder = root
        for part in filter(None, folders[:_DEEPEST]):
            inner = folder.entries.get(part)
            if not isinstance(inner, Folder):
                inner = folder.entries[part] = Folder(part, f"{folder.path}/{part}")
            folder = inner
        folder.entries[name] = ZippedFile(f"{folder.path}/{name}", archive, member)
    return root


def clean(name: str) -> str:
    """One spelling for a name with accents, whichever system wrote it."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))


def _member_name(member: "ZipInfo") -> str:
    """macOS writes UTF-8 names without the flag that says so; zipfile then reads them as cp437."""
    if not member.flag_bits & _UTF8_NAMES:
        try:
            return clean(member.filename.encode("cp437").decode())
        except UnicodeError:
            pass
    return clean(member.filename)


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "__pycache__")
