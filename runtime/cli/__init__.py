"""The `tutelage` command. Starting quickly matters, so nothing is imported before it is needed."""

import gc
import os
import sys
from argparse import ArgumentParser
from importlib import import_module
from typing import Any

from .commands import COMMANDS, UsageError, overview, parser_for

_LONG_GAMES = ("play", "serve", "console")
_YOUNG_OBJECTS = 20_000  # between collections; loading mods makes thousands that all last


def main() -> None:
    name, *words = sys.argv[1:] or ["--help"]
    if name == "--version":
        from .. import __version__

        print(f"tutelage {__version__}")
        return
    if name not in COMMANDS:
        overview().parse_args([name])
    if "-e" in words[:-1]:  # Lua may start with a comment, which would be taken for an option
        place = words.index("-e")
        words[place : place + 2] = ["-e", f" {words[place + 1]}"]
    run_command(name, parser_for(name), words)


def run_command(name: str, parser: ArgumentParser, words: list[str]) -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        _dispatch(name, vars(parser.parse_intermixed_args(words)))
    except UsageError as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # the interpreter need not sweep what is about to go


def _dispatch(name: str, arguments: dict[str, object]) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads that nothing here uses
    gc.disable()  # importing makes many objects and no garbage
    from ..errors import ModError, TutelageError
    from . import messages as say
    from .session import Options
    from .terminal import FAILED, complain, report

    if name in _LONG_GAMES:
        import_module("numpy")  # now, as Ctrl-C in mid-import would leave the game unable to save
    command = getattr(import_module(f".{COMMANDS[name].module}", __package__), name)
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
    gc.enable()
    shared: Any = {key: arguments.pop(key) for key in Options.__struct_fields__ if key in arguments}
    try:
        command(Options(**shared), **arguments)
    except ModError as error:
        report(error.problems)
        sys.exit(FAILED)
    except TutelageError as error:
        complain(say.ERROR(message=error))
        sys.exit(FAILED)
    except OSError as error:  # such as a full disk behind standard output
        print(say.ERROR(message=error), file=sys.stderr, flush=True)
        os._exit(FAILED)
