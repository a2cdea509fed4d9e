"""`new`."""

from pathlib import Path

from ..text.shell import quoted
from ..tools.check import messages as say
from .commands import UsageError
from .messages import GAME_OR_EDITOR, MADE_GAME
from .session import Options
from .terminal import safe, write_json


def new(options: Options, folder: Path, editor: bool, game: bool) -> None:
    from ..tools import scaffold

    if editor and game:
        raise UsageError(GAME_OR_EDITOR)
    files = scaffold.equip(folder) if editor else scaffold.start(folder, options.setup, game)
    for path, written in files.items():
        if options.json:
            write_json({"file": str(path), "written": written})
        elif editor:
            print(safe((say.WROTE if written else say.KEPT)(path=path)))
    if not options.json and not editor:
        made = MADE_GAME if game else say.MADE
        print(safe(made(id=scaffold.id_for(folder), path=folder, quoted=quoted(str(folder)))))
