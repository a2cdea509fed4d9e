"""A simulation runtime for moddable games. `Game` is the way in."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .errors import CallError, LimitError, ModError, Problem, SaveError, ScriptError, TutelageError
    from .game.director import Step
    from .game.game import Game
    from .kernel.output import Choice, End, Line, Narrate, Notify, Option, Print, Say, Show
    from .limits import Limits

    __version__: str

__all__ = [
    "CallError",
    "Choice",
    "End",
    "Game",
    "LimitError",
    "Limits",
    "Line",
    "ModError",
    "Narrate",
    "Notify",
    "Option",
    "Print",
    "Problem",
    "SaveError",
    "Say",
    "ScriptError",
    "Show",
    "Step",
    "TutelageError",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Importing on first use lets the command read its arguments, and set the process up, before NumPy loads."""
        if name == "__version__":
            return import_module("importlib.metadata").version(__name__)
        if name not in __all__:
            raise AttributeError(name)
        if name == "Game":
            import_module("numpy")  # now, as Ctrl-C in mid-import would leave a long game unable to save
        homes = (".errors", ".limits", ".kernel.output", ".game.game")
        return next(getattr(home, name) for path in homes if hasattr(home := import_module(path, __name__), name))
