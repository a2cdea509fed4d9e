"""The licences of all that a packed game carries."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from .program import Program

LICENCE_FILE = re.compile(r"(licen[cs]e|copying|copyright|notice|credits|authors)", re.IGNORECASE)
_SHARED_LIBRARY = re.compile(r"lib.*\.(so[.\d]*|dylib)|.*\.dll", re.IGNORECASE)


def gather(program: Program, folder: Path) -> list[str]:
    """Copy them into the folder. Gives the name of each part whose licence was not found."""
    found = {"Python": _of_python()}
    libraries = [*program.libraries, metadata.distribution("pyinstaller")]
    found |= {library.name: list(_of_package(library)) for library in libraries}
    packaged = {Path(str(file.locate())).resolve() for library in libraries for file in library.files or ()}
    for file in program.sources:
        is_pythons = "python" in file.name.casefold()
        if _SHARED_LIBRARY.fullmatch(file.name) and not is_pythons and file.resolve() not in packaged:
            found[file.name] = _of_conda(file) or _of_debian(file)
    for name, files in found.items():
        for file in files:
            copies = (folder / name / (f"{n}-{file.name}" if n else file.name) for n in range(len(files)))
            copy = next(each for each in copies if not each.exists())
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
    # On Windows, Python's own licence file holds those of the libraries that come with it.
    return [name for name, files in found.items() if not files and not (sys.platform == "win32" and ".dll" in name)]


def _of_python() -> list[Path]:
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    return [file for home in homes for file in home.glob("LICENSE*.txt") if file.is_file()][:1]


def _of_package(library: metadata.Distribution) -> Iterator[Path]:
    for file in library.files or ():
        is_licence = LICENCE_FILE.match(file.name) or "licenses" in file.parts[:-1]
        if is_licence and file.suffix not in (".py", ".pyc") and (path := Path(str(file.locate()))).is_file():
            yield path


def _of_conda(library: Path) -> list[Path]:
    prefix = Path(sys.base_prefix)
    if library.is_relative_to(prefix):
        for record in prefix.glob("conda-meta/*.json"):
            package = json.loads(record.read_bytes())
            if any(Path(file).name == library.name for file in package.get("files", ())):
                texts = Path(package.get("extracted_package_dir", record), "info", "licenses")
                return [file for file in sorted(texts.rglob("*")) if file.is_file()]
    return []


def _of_debian(library: Path) -> list[Path]:
    if not shutil.which("dpkg-query"):
        return []
    owners = subprocess.run(["dpkg-query", "--search", f"*/{library.name}"], capture_output=True, errors="replace")
    notice = Path("/usr/share/doc", owners.stdout.partition(":")[0], "copyright")
    if not owners.stdout or not notice.is_file():
        return []
    # Debian keeps the usual licences in one place, and each notice points there.
    usual = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text(encoding="utf-8", errors="replace"))
    return [notice, *(Path(file) for file in sorted(set(usual)) if Path(file).is_file())]
