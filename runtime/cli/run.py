"""`run`, `do` and `wait`."""

import re
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from msgspec.structs import replace

from ..errors import CallError
from ..game.director import Step
from ..game.engine import Setup
from ..game.lookups import Lookups
from ..kernel.output import Choice
from ..saving.files import exists
from ..text.shell import command_line
from . import messages as say
from .commands import UsageError
from .session import Options, Session, playing
from .terminal import FAILED, WAITING, complain, safe, write_json

_COMMA = re.compile(r"(?<!\\),")


def run(
    options: Options,
    scene: str | None,
    code: str | None,
    actor: str | None,
    choose: str | None,
    given: list[str] | None,
    profile: bool,
    leave: bool,
) -> None:
    if scene is not None and code is not None:
        raise UsageError(say.ONE_THING_TO_RUN)
    file = Path(scene) if scene and scene.casefold().endswith(".lua") else None
    if given and options.save:
        raise UsageError(say.GIVEN_NOT_SAVED)
    options = replace(options, beside=file)
    is_new = not (options.load or (options.save and exists(options.save)))
    with _profiled(options) if profile else nullcontext(None) as setup, playing(options, setup) as session:
        game = session.game
        if given:
            from ..tools.given import start_from

            start_from(game, given)
        if leave and not _stands(session, game.leave()):
            return
        if code is not None:
            converse(session, choose, lambda: game.run_code(code, actor, "-e"))
        elif is_new and not (file or actor or given or leave) and Lookups(game).has_opened_with(scene):
            converse(session, choose, None)
        elif scene is not None:
            converse(session, choose, lambda: game.run_file(file, actor) if file else game.run(scene, actor))
        elif game.choice or session.scene_changed or leave:
            converse(session, choose, None)
        elif game.ended:
            _stands(session, game.choose(0))
        else:
            raise CallError(say.NOTHING_TO_RESUME(scenes=", ".join(game.scenes[:30])))


def _profiled(options: Options) -> AbstractContextManager[Setup]:
    from .profile import profiled

    return profiled(options)


def do(options: Options, action: str, hours: float | None, target: str | None, choose: str | None) -> None:
    with playing(options) as session:
        converse(session, choose, lambda: session.game.do(action, hours, target))


def wait(options: Options, hours: float, choose: str | None) -> None:
    with playing(options) as session:
        converse(session, choose, lambda: session.game.wait(hours))


def converse(session: Session, choose: str | None, command: Callable[[], Step] | None) -> None:
    """Run the command, and answer the choices that come of it."""
    game, answers = session.game, [] if choose is None else _COMMA.split(choose)
    was_resumed = bool(game.scene and game.scene.is_resumed)
    if game.scene and (command is None or not was_resumed):
        _answer(session, answers)
        if command and session.status == WAITING and not session.options.json:
            complain(say.OPENING_FIRST)
    if command and not session.status and _stands(session, command()) and not (game.scene and game.scene.is_resumed):
        _answer(session, answers)
    if (left := [piece.strip() for piece in answers if piece.strip()]) and not session.status:
        complain(say.ANSWERS_LEFT(answers=", ".join(left)))


def _stands(session: Session, step: Step) -> bool:
    session.flush()
    if not step.ok:
        complain(say.REFUSED(why=step.why))
        session.status = FAILED
    return step.ok


def _answer(session: Session, answers: list[str]) -> None:
    game = session.game
    while choice := game.choice:
        while answers and choice.prompt is None and not answers[0].strip():  # only a prompt takes an empty answer
            del answers[0]
        if answers:
            if not _stands(session, game.choose(_take_answer(choice, answers))):
                return
            continue
        show_choice(choice, session.options.json)
        while (typed := _ask(choice)) is not None and not (step := game.choose(place_or_id(choice, typed))).ok:
            complain(say.REFUSED(why=step.why))
        if typed is None:
            _leave_waiting(session)
            return
        session.flush()


def _take_answer(choice: Choice, pieces: list[str]) -> int | str:
    """An id is its option's text unless one was given, so it may hold commas and span several pieces."""
    if choice.prompt is not None:
        return pieces.pop(0).replace("\\,", ",")
    ids = {option.id for option in choice.options}
    spans = sorted({id.count(",") + 1 for id in ids}, reverse=True)
    count = next((count for count in spans if ",".join(pieces[:count]).strip() in ids), 1)
    answer = ",".join(pieces[:count]).strip()
    del pieces[:count]
    return place_or_id(choice, answer)


def place_or_id(choice: Choice, answer: str) -> int | str:
    return next((option.n for option in choice.options if str(option.n) == answer), answer)


def show_choice(choice: Choice, as_json: bool) -> None:
    if as_json:
        asked = {} if choice.prompt is None else {"prompt": choice.prompt, "default": choice.default}
        return write_json({"type": "choice", "options": choice.options, **asked})
    if choice.prompt is not None:
        complain(f"  {choice.prompt}" + (f"  [{choice.default}]" if choice.default else ""))
    for option in choice.options:
        note = say.LOCKED(why=option.why) if option.why else option.id if option.id != option.text else None
        complain(f"  {option.n}. {option.text}" + (f"  [{safe(note)}]" if note else ""))
    return None


def _ask(choice: Choice) -> str | None:
    """None if there is no terminal, or no more input."""
    if not (sys.stdin and sys.stdin.isatty()):
        return None
    sys.stdout.flush()
    print(safe(say.PROMPT if choice.prompt is None else say.TYPE_ANSWER), end="", file=sys.stderr, flush=True)
    typed = sys.stdin.buffer.readline().decode(errors="replace")
    return typed.strip() if typed else None


def _leave_waiting(session: Session) -> None:
    save, run = session.options.save, session.game.scene
    if save and run and not run.id:
        complain(say.PLACE_NOT_KEPT)
    elif not session.options.json:
        saved = say.WAITING_SAVED if session.game.choice and session.game.choice.options else say.ASKING_SAVED
        again = {"--mods": session.options.mods, "--disable": session.options.disable, "--save": [save]}
        words = [word for flag, values in again.items() for value in values or () for word in (flag, value)]
        complain(saved(options=command_line(words)) if save else say.WAITING)
    session.status = WAITING
