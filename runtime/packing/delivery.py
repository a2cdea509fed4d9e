"""The folder and the zip. Each lists the files that were built, so that a later build replaces only those."""

import json
import os
import stat
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

from ..errors import TutelageError
from . import messages as say
from .program import CONTENTS

_LISTING = f"{CONTENTS}/packed.json"
_FILE_MANAGERS_OWN = (".DS_Store", "Thumbs.db", "desktop.ini")


def write_listing(folder: Path) -> None:
    (folder / _LISTING).write_text(json.dumps(_checksums(folder), indent=0), encoding="utf-8")


def write_zip(folder: Path, path: Path) -> None:
    with zipfile.ZipFile(path, "x", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(folder.rglob("*")):
            name = file.relative_to(folder.parent).as_posix()
            if file.is_symlink():  # macOS needs its links
                link = zipfile.ZipInfo(name)
                link.external_attr = (stat.S_IFLNK | 0o755) << 16
                archive.writestr(link, os.readlink(file))
            else:
                archive.write(file, name)


def check_replaceable(folder: Path, archive: Path) -> None:
    """Raise unless each is absent, or holds nothing but what an earlier build put there."""
    for path, read in ((folder, _read_folder), (archive, _read_zip)):
        if not os.path.lexists(path) or (path == folder and path.is_dir() and not any(path.iterdir())):
            continue
        try:
            listing, present = read(path)
            built = dict(json.loads(listing))
        except (OSError, KeyError, TypeError, ValueError, zipfile.BadZipFile):
            raise TutelageError(say.NOT_OURS(path=path)) from None
        for name, checksum in present.items():
            if name != _LISTING and built.get(name) != checksum and Path(name).name not in _FILE_MANAGERS_OWN:
                raise TutelageError(say.CHANGED(path=path / name))


def _read_folder(folder: Path) -> tuple[bytes, Mapping[str, int]]:
    if folder.is_symlink():
        raise ValueError(folder)
    return (folder / _LISTING).read_bytes(), _checksums(folder)


def _read_zip(path: Path) -> tuple[bytes, Mapping[str, int]]:
    with zipfile.ZipFile(path) as archive:
        top = f"{path.stem}/"
        files = {each.filename.removeprefix(top): each.CRC for each in archive.infolist() if not each.is_dir()}
        return archive.read(top + _LISTING), files


def _checksums(folder: Path) -> dict[str, int]:
    return {
        file.relative_to(folder).as_posix(): zlib.crc32(os.readlink(file).encode() if is_link else file.read_bytes())
        for file in sorted(folder.rglob("*"))
        if (is_link := file.is_symlink()) or file.is_file()
    }
