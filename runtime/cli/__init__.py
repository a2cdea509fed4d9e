"""The `tutelage` command. Import heavy libraries inside the command that needs them."""

import os
import sys

import typer

from ..errors import ModError, TutelageError
from ..sentences import terminal as say
from . import checking, console, planning, play, playing, showing, simulating, trying
from .terminal import FAILED, INTERRUPTED, complain, report
from .watchdog import watch

app = typer.Typer(
    help="Run, check and play moddable games of what people know.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    play.play,
    playing.run,
    playing.do,
    playing.wait,
    showing.show,
    trying.test,
    trying.explore,
    planning.plan,
    console.console,
    checking.check,
    checking.new,
    simulating.simulate,
):
    app.command()(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    watch()
    try:
        app()
    except ModError as error:
        report(error.problems)
        sys.exit(FAILED)
    except TutelageError as error:
        complain(say.ERROR(message=error))
        sys.exit(FAILED)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:  # such as a full disk behind standard output
        complain(say.ERROR(message=error))
        os._exit(FAILED)
