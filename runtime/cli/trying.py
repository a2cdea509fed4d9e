"""`test` and `explore`: the tools that play a mod."""

from pathlib import Path
from typing import Annotated

import typer

from ..sentences import trying as say
from .session import Disable, Json, Load, Mods, Options, Seed


def test(
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write the results as JUnit XML.")] = None,
    mods: Mods = None,
    disable: Disable = None,
    seed: Seed = 0,
    json: Json = False,
    load: Load = None,
) -> None:
    """Run the cases in the mods' Tests folders, each in a new game."""
    from ..tools import testing
    from .findings import finish, progress

    if junit and load and junit.exists() and load.exists() and junit.samefile(load):
        raise typer.BadParameter(say.REPORT_IS_SAVE)
    with progress() as show:
        results = testing.run_tests(Options(mods, disable).setup, seed, load, show)
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
        junit.write_bytes(testing.junit(results))
    failed = sum(result.failed for result in results)
    passed = sum(result.name is not None and not result.failed for result in results)
    summary = say.TESTED(passed=passed, failed=failed) if passed or failed else say.NO_TESTS
    finish([finding for result in results for finding in result.findings], json, summary)


def explore(
    scene: Annotated[str | None, typer.Argument(help="A scene or a .lua file. With none, every scene.")] = None,
    seconds: Annotated[float, typer.Option("--seconds", "--budget", min=0, max=1e6, help="The time allowed.")] = 10,
    mods: Mods = None,
    disable: Disable = None,
    seed: Seed = 0,
    json: Json = False,
    load: Load = None,
) -> None:
    """Play scenes down every choice and on both sides of every test, to find failures and lines never reached."""
    from ..tools.explore import exploring
    from .findings import finish, progress

    with progress() as show:
        report = exploring.explore(Options(mods, disable).setup, scene, seed, load, seconds, show)
    summary = say.EXPLORED(exhausted=report.exhausted, scenes=report.scenes, runs=report.runs, choices=report.choices)
    finish(report.findings, json, summary if report.scenes or not report.findings else None)
