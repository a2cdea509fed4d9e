"""`plan`."""

from typing import Annotated

import typer

from ..sentences import trying as say
from .session import Disable, Json, Load, Mods, Options, Seed, playing
from .terminal import write_json


def plan(
    goals: Annotated[list[str] | None, typer.Argument(metavar="[GOAL]...", help="Such as anatomy:60.")] = None,
    job: Annotated[str | None, typer.Option(metavar="ID", help="Plan for a job.")] = None,
    rank: Annotated[int | None, typer.Option(min=1, help="The job's rank, from 1.")] = None,
    person: Annotated[str | None, typer.Option(metavar="ID", help="For whom, if not the player.")] = None,
    mods: Mods = None,
    disable: Disable = None,
    seed: Seed = 0,
    json: Json = False,
    load: Load = None,
) -> None:
    """List the study that leads to a score or a rank, prerequisites first, in the fewest hours."""
    from ..tools import planning

    if job is None and (rank or not goals):
        raise typer.BadParameter(say.NO_GOAL)
    with playing(Options(mods, disable, seed, json, load), quiet=True) as session:
        steps = planning.plan(session.game, goals or (), job, rank or 1, person)
        if json:
            for step in steps:
                write_json({"id": step.id, "score": step.score, "hours": step.hours})
        elif not steps:
            print(say.NOTHING_TO_PLAN)
        else:
            from rich.console import Console

            from .drawing import table

            rows = [(n, step.id, _hours(step.hours), step.text) for n, step in enumerate(steps, 1)]
            Console().print(table(say.PLAN_HEADINGS, rows))
            print(say.PLAN_TOTAL(hours=_hours(sum(step.hours or 0 for step in steps))))


def _hours(hours: float | None) -> str:
    return "-" if hours is None else f"{hours:.1f}".removesuffix(".0")
