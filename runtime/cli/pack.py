"""`pack`."""

from importlib.util import find_spec
from pathlib import Path

from msgspec.structs import replace

from ..errors import TutelageError
from ..packing import messages as say
from ..packing import packer
from ..tools.check.check import check
from ..tools.findings import has_errors
from .commands import UsageError
from .findings import finish, write_findings
from .session import Options
from .terminal import complain, safe, write_json

_STAGES = (say.CHECKING, say.BUILDING, say.GATHERING, say.TRYING, say.ZIPPING)


def pack(options: Options, mod: Path, out: Path) -> None:
    if options.settings or options.load:
        raise UsageError(say.NO_SETTINGS)
    if find_spec("PyInstaller") is None:
        raise TutelageError(say.NO_PYINSTALLER)
    setup = replace(options.setup, mods=[mod, *options.setup.mods])
    _announce(say.CHECKING)
    found = check(setup)
    if has_errors(found):
        finish(found, options.json, say.HAS_ERRORS)
    write_findings(found, options.json)
    built = packer.pack(setup, mod, out, _announce)
    if built.unlicensed:
        complain(say.NO_LICENCE(names=", ".join(built.unlicensed)))
    if options.json:
        write_json({"program": str(built.program), "zip": str(built.zip)})
    else:
        print(safe(say.PACKED(program=built.program, zip=built.zip, megabytes=built.zip.stat().st_size / 1e6)))


def _announce(stage: str) -> None:
    complain(say.STAGE(number=_STAGES.index(stage) + 1, count=len(_STAGES), stage=stage))
