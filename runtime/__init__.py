"""A simulation runtime for moddable games. `Game` is the way in."""

from .core.output import Choice, Line, Narrate, Notify, Option, Print, Say
from .errors import CallError, LimitError, ModError, Problem, SaveError, ScriptError, TutelageError
from .game.director import Step
from .game.game import Game
from .limits import Limits

__all__ = [
    "CallError",
    "Choice",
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
    "Step",
    "TutelageError",
]
