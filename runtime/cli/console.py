"""`console`."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..errors import ScriptError
from ..tools import messages as say
from . import messages as terminal
from .run import place_or_id, show_choice
from .session import Options, Session, playing
from .terminal import FAILED, complain

if TYPE_CHECKING:
    from ..tools.console import Console


def console(options: Options) -> None:
    from ..tools.console import Console

    with playing(options) as session:
        lua, is_typed = Console(session.game), bool(sys.stdin and sys.stdin.isatty())
        if is_typed:
            from .prompt import prompter

            complain(say.CONSOLE_HELP)
        read, shown = prompter(lua) if is_typed else _piped, None
        while True:
            if (choice := session.game.choice) and choice is not shown:
                show_choice(shown := choice, options.json)
            try:
                if (entry := _entry(read, lua, session)) is None or entry.strip() == ":quit":
                    break
                why = _obey(entry, lua, session)
            except ScriptError as error:
                why = terminal.ERROR(message=error)
            except KeyboardInterrupt:
                if not is_typed:
                    raise
                continue
            session.flush()
            sys.stdout.flush()
            if why:
                complain(why)
                session.status = 0 if is_typed else FAILED


def _piped(_: str) -> str | None:
    line = sys.stdin.buffer.readline() if sys.stdin else b""
    return line.decode("utf-8-sig", "replace").rstrip("\r\n") if line else None


def _entry(read: Callable[[str], str | None], lua: "Console", session: Session) -> str | None:
    entry = read(say.CONSOLE_PROMPT)
    while entry and _answer(entry, session) is None and lua.is_unfinished(entry):
        if (more := read(say.CONSOLE_MORE)) is None:
            break
        entry += f"\n{more}"
    return entry


def _answer(entry: str, session: Session) -> int | str | None:
    """While a choice waits, a whole number or an option's id answers it."""
    choice, word = session.game.choice, entry.strip()
    is_answer = choice and (word.isdecimal() or any(option.id == word for option in choice.options))
    return place_or_id(choice, word) if choice and is_answer else None


def _obey(entry: str, lua: "Console", session: Session) -> str | None:
    """Gives what to complain of, if anything."""
    game, word = session.game, entry.strip()
    if (answer := _answer(entry, session)) is not None:
        step = game.choose(answer)
        return None if step.ok else terminal.REFUSED(why=step.why)
    if word == ":undo":
        return None if game.undo() else say.NOTHING_TO_UNDO
    if word == ":help":
        complain(say.CONSOLE_HELP)
    elif word:
        lua.enter(entry)
    return None
