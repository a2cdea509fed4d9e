"""`tutelage check` and `tutelage new`."""

from pathlib import Path

from ..sentences import checking as say
from .findings import finish, progress
from .session import Options
from .terminal import safe, write_json


def check(options: Options) -> None:
    from ..tools.checking.check import check

    with progress() as show:
        found = check(options.setup, options.load, show)
    errors = sum(finding.severity == "error" for finding in found)
    finish(found, options.json, say.SUMMARY(errors=errors, warnings=len(found) - errors) if found else say.ALL_SOUND)


def new(options: Options, folder: Path, editor: bool) -> None:
    import shlex

    from ..tools import starting

    files = starting.equip(folder) if editor else starting.start(folder, options.setup)
    for path, written in files.items():
        if options.json:
            write_json({"file": str(path), "written": written})
        elif editor:
            print(safe((say.WROTE if written else say.KEPT)(path=path)))
    if not options.json and not editor:
        print(safe(say.MADE(id=starting.id_for(folder), path=folder, quoted=shlex.quote(str(folder)))))
