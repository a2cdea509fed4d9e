"""`plan`."""

from ..tools import messages as say
from .commands import UsageError
from .session import Options, playing
from .terminal import write_json


def plan(options: Options, goals: list[str], job: str | None, rank: int | None, person: str | None) -> None:
    from ..tools import planner as planning

    if job is None and (rank or not goals):
        raise UsageError(say.NO_GOAL)
    with playing(options, quiet=True) as session:
        steps = planning.plan(session.game, goals, job, rank or 1, person)
        if options.json:
            for step in steps:
                write_json({"id": step.id, "score": step.score, "hours": step.hours})
        elif not steps:
            print(say.NOTHING_TO_PLAN)
        else:
            from rich.console import Console

            from .tables import table

            rows = [(n, step.id, _hours(step.hours), step.text) for n, step in enumerate(steps, 1)]
            Console().print(table(say.PLAN_HEADINGS, rows))
            print(say.PLAN_TOTAL(hours=_hours(sum(step.hours or 0 for step in steps))))


def _hours(hours: float | None) -> str:
    return "-" if hours is None else f"{hours:.1f}".removesuffix(".0")
