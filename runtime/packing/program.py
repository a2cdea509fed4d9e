"""Runs PyInstaller on the part of tutelage that a player needs."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from importlib import import_module, metadata
from pathlib import Path

from msgspec import Struct
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from ..errors import TutelageError
from . import messages as say

CONTENTS = "_internal"
_MODDERS_PACKAGES = ("packing", "simulation", "tools")
_MODDERS_LIBRARIES = {"jinja2", "matplotlib", "prompt-toolkit", "rich", "tree-sitter", "tree-sitter-lua", "watchfiles"}
# Python's own modules and the libraries' parts that are only imported for work that a game never asks for.
_UNUSED = (
    "curses distutils doctest lib2to3 pdb pydoc pydoc_data readline sqlite3 test tkinter unittest xmlrpc "
    "lupa.lua51 lupa.lua52 lupa.lua53 lupa.lua55 lupa.luajit20 lupa.luajit21 numpy.f2py numpy.testing"
)
_CHATTER = re.compile(r"\d+ (INFO|WARNING):")
_IMPORT = re.compile(r"^ *(?:from (?=[\w.]+ import )|import )(\w+)", re.MULTILINE)
_LAUNCHER = "from tutelage.cli.packed import main\n\nmain()\n"
_SPEC = """
import json, sys

found = Analysis(["launcher.py"], pathex=[{source!r}], hiddenimports={modules!r}, excludes={excluded!r}, datas={data!r})
files = found.binaries + found.datas
if sys.platform == "linux":  # links do not outlive every zip tool, and the libraries find each other without them
    files = [file for file in files if file[2] != "SYMLINK"]
program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name={name!r}, contents_directory={contents!r})
COLLECT(program, files, name="game")
with open("bundled.json", "w") as listing:
    json.dump([source for _, source, kind in files + found.pure if source and kind != "SYMLINK"], listing)
"""


class Program(Struct, frozen=True):
    """A built program. `sources` are the files that went into it, and `libraries` the packages that it may use."""

    folder: Path
    file: Path
    sources: list[Path]
    libraries: list[metadata.Distribution]


def build(name: str, scratch: Path) -> Program:
    """The program, with no mods in it yet, in a new folder under `scratch`."""
    source, owners = scratch / "source", metadata.packages_distributions()
    _copy_engine(source)
    libraries = _player_libraries(source, owners)
    files = [file.relative_to(source) for file in sorted(source.rglob("*")) if file.is_file()]
    # Systems and commands are imported by name, which PyInstaller cannot see.
    modules = [".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in files if file.suffix == ".py"]
    spec = _SPEC.format(
        source=str(source),
        modules=[module for module in modules if not module.startswith("tutelage.cli.")]
        + ["tutelage.cli.play", "tutelage.cli.serve"],
        excluded=[*_UNUSED.split(), *map("tutelage.{}".format, _MODDERS_PACKAGES), *_others_than(libraries, owners)],
        data=[(f"source/{file.as_posix()}", str(file.parent)) for file in files if file.suffix != ".py"],
        name=name,
        contents=CONTENTS,
    )
    (scratch / "game.spec").write_text(spec, encoding="utf-8")
    (scratch / "launcher.py").write_text(_LAUNCHER, encoding="utf-8")
    command = [sys.executable, "-m", "PyInstaller", "--log-level", "ERROR", "game.spec"]
    # A conda Python on Windows keeps its DLLs here, and they are on the PATH only once it is activated.
    path = os.pathsep.join([str(Path(sys.base_prefix, "Library", "bin")), os.environ.get("PATH", os.defpath)])
    environment = os.environ | {"PATH": path}
    done = subprocess.run(command, cwd=scratch, env=environment, input="", capture_output=True, errors="replace")
    if done.returncode:
        errors = [line for line in done.stderr.splitlines() if not _CHATTER.match(line)]
        raise TutelageError(say.BUILD_FAILED(log="\n".join(errors[-30:])))
    folder = scratch / "dist" / "game"
    _strip_python(folder / CONTENTS)
    sources = [*map(Path, json.loads((scratch / "bundled.json").read_bytes()))]
    return Program(folder, folder / (f"{name}.exe" if sys.platform == "win32" else name), sources, libraries)


def _strip_python(contents: Path) -> None:
    """Some builds of Python carry 25 MB of debugging symbols. The libraries' files are left as they were released."""
    files = [*contents.glob("libpython*.so*"), *contents.glob("**/lib-dynload/*.so")]
    if sys.platform == "linux" and files and shutil.which("strip"):
        subprocess.run(["strip", "--strip-debug", *files], capture_output=True, check=False)


def _copy_engine(source: Path) -> None:
    """Into one plain package, since PyInstaller cannot follow an editable install."""
    left_out = shutil.ignore_patterns("__pycache__", "*.pyc")
    for name, unwanted in (("", (*_MODDERS_PACKAGES, "lua_api", "mods")), ("lua_api", ("definitions", "schemas"))):
        folder = import_module(f"tutelage.{name}".rstrip(".")).__path__[0]
        copy = source / "tutelage" / name

        def ignored(parent: str, names: list[str], top: str = folder, unwanted: tuple[str, ...] = unwanted) -> set[str]:
            return left_out(parent, names) | set(unwanted if parent == top else ())

        shutil.copytree(folder, copy, ignore=ignored)
    (source / "tutelage" / "mods").mkdir()
    (source / "tutelage" / "mods" / "__init__.py").touch()
    # Only the version: the installed metadata may name a folder of the maker's.
    version = metadata.version("tutelage")
    (info := source / f"tutelage-{version}.dist-info").mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: tutelage\nVersion: {version}\n", encoding="utf-8")


def _player_libraries(source: Path, owners: Mapping[str, list[str]]) -> list[metadata.Distribution]:
    """What the engine imports, less what only the modder's tools do, and all that those require.

    The requirements of tutelage itself would not do: in an editable install they can be out of date.
    """
    imported = {name for file in source.rglob("*.py") for name in _IMPORT.findall(file.read_text(encoding="utf-8"))}
    direct = {canonicalize_name(owner) for name in imported - sys.stdlib_module_names for owner in owners.get(name, ())}
    names: list[str] = sorted(direct - _MODDERS_LIBRARIES - {"tutelage"})
    for name in names:
        names += [other for other in _required_by(name) if other not in names]
    return [metadata.distribution(name) for name in sorted(set(names))]


def _required_by(name: str) -> Iterator[str]:
    for requirement in map(Requirement, metadata.requires(name) or ()):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            yield canonicalize_name(requirement.name)


def _others_than(libraries: list[metadata.Distribution], owners: Mapping[str, list[str]]) -> list[str]:
    """Every other installed module. A library's optional import would draw in whatever the maker happens to have."""
    wanted = {"tutelage", "pyinstaller", *(canonicalize_name(library.name) for library in libraries)}
    return [
        module
        for module, names in owners.items()
        if module.isidentifier()
        and module not in sys.stdlib_module_names
        and wanted.isdisjoint(canonicalize_name(name) for name in names if name)
    ]
