"""`new`."""

from pathlib import Path

from ..tools.check import messages as say
from .session import Options
from .terminal import safe, write_json


def new(options: Options, folder: Path, editor: bool) -> None:
    import shlex

    from ..tools import scaffold

    files = scaffold.equip(folder) if editor else scaffold.start(folder, options.setup)
    for path, written in files.items():
        if options.json:
            write_json({"file": str(path), "written": written})
        elif editor:
            print(safe((say.WROTE if written else say.KEPT)(path=path)))
    if not options.json and not editor:
        print(safe(say.MADE(id=scaffold.id_for(folder), path=folder, quoted=shlex.quote(str(folder)))))
