"""`tutelage check` and `tutelage new`."""

from pathlib import Path
from typing import Annotated

import typer

from ..sentences import checking as say
from .findings import finish, progress
from .session import Disable, Json, Load, Mods, Options, Seed
from .terminal import safe, write_json


def check(mods: Mods = None, disable: Disable = None, seed: Seed = 0, json: Json = False, load: Load = None) -> None:
    """Find the mistakes in mods, without playing."""
    from ..tools.checking.check import check

    with progress() as show:
        found = check(Options(mods, disable).setup, load, show)
    errors = sum(finding.severity == "error" for finding in found)
    finish(found, json, say.SUMMARY(errors=errors, warnings=len(found) - errors) if found else say.ALL_SOUND)


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder. Its name is the mod's id.")],
    editor: Annotated[bool, typer.Option("--editor", help="Only add the editor's files, to a mod of yours.")] = False,
    mods: Mods = None,
    disable: Disable = None,
    seed: Seed = 0,
    json: Json = False,
    load: Load = None,
) -> None:
    """Start a small working mod, with a test and an editor's set-up. It overwrites nothing."""
    import shlex

    from ..tools import starting

    files = starting.equip(folder) if editor else starting.start(folder, Options(mods, disable).setup)
    for path, written in files.items():
        if json:
            write_json({"file": str(path), "written": written})
        elif editor:
            print(safe((say.WROTE if written else say.KEPT)(path=path)))
    if not json and not editor:
        print(safe(say.MADE(id=starting.id_for(folder), path=folder, quoted=shlex.quote(str(folder)))))
