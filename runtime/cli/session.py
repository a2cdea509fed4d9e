"""The options that every command takes, and the game that they open and save."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from msgspec import Struct

from ..errors import ScriptError
from ..game.engine import Setup
from ..game.game import Game
from ..saving.files import exists, locked
from ..text.reader import reading_with
from . import messages as say
from .terminal import FAILED, INTERRUPTED, complain, report, write_lines


class Options(Struct, frozen=True):
    mods: list[Path] | None = None
    disable: list[str] | None = None
    seed: int = 0
    json: bool = False
    load: Path | None = None
    save: Path | None = None
    force: bool = False
    beside: Path | None = None
    lang: str | None = None
    settings: list[str] | None = None

    @property
    def setup(self) -> Setup:
        settings = dict(each.partition("=")[::2] for each in self.settings or ())
        return Setup(
            mods=self.mods or (), disable=self.disable or (), beside=self.beside, lang=self.lang, settings=settings
        )


class Session:
    """Shows each step once. Set `status` to end with something other than success."""

    def __init__(self, game: Game, options: Options, quiet: bool) -> None:
        self.game, self.options, self._quiet = game, options, quiet
        self.status = 0
        self.handler_failed = False
        self.scene_changed = any(problem.code == "scene-changed" for problem in game.warnings)
        self._shown: object = None

    def flush(self) -> None:
        game = self.game
        if game.last is not self._shown and not self._quiet:
            write_lines(game.last.output, self.options.json)
        self._shown = game.last
        self.handler_failed |= any(problem.severity == "error" for problem in game.warnings)
        report(game.warnings)
        game.warnings.clear()


@contextmanager
def playing(options: Options, setup: Setup | None = None, quiet: bool = False) -> Iterator[Session]:
    """Open the game, and save it afterwards if it has changed or is new. The steps before a failure are saved."""
    with ExitStack() as held:
        save = options.save
        if save:
            held.enter_context(locked(save))
        continued = options.load or (save if save and exists(save) else None)
        game = Game.open(setup or options.setup, options.seed, continued, missing_ok=save is None)
        held.enter_context(reading_with(game.translate))
        if save and not options.force:
            game.check_own(save)
        session = Session(game, options, quiet)
        session.flush()
        try:
            yield session
        except ScriptError as error:
            session.flush()
            complain(say.ERROR(message=error))
            session.status = FAILED
        except KeyboardInterrupt:
            complain(say.INTERRUPTED)
            raise SystemExit(INTERRUPTED) from None
        session.flush()
        if save and (game.steps or (session.status != FAILED and (continued != save or options.settings))):
            game.save(save, overwrite=options.force)
            session.flush()
    raise SystemExit(FAILED if session.handler_failed else session.status)
