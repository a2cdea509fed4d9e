"""`explore`."""

from ..tools import messages as say
from .session import Options


def explore(options: Options, scene: str | None, seconds: float) -> None:
    from ..tools.explore import explorer
    from .findings import finish, progress

    with progress() as show:
        report = explorer.explore(options.setup, scene, options.seed, options.load, seconds, show)
    summary = say.EXPLORED(exhausted=report.exhausted, scenes=report.scenes, runs=report.runs, choices=report.choices)
    finish(report.findings, options.json, summary if report.scenes or not report.findings else None)
