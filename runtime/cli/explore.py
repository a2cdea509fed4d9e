"""`explore` and `replay`."""

from pathlib import Path

from msgspec.structs import replace

from ..errors import CallError
from ..tools import messages as say
from .session import Options, playing
from .terminal import complain


def explore(options: Options, scene: str | None, seconds: float, coverage: Path | None) -> None:
    from ..tools.coverage import lcov, lines_of
    from ..tools.explore import explorer
    from .findings import check_report, finish, progress, write_report

    check_report("--coverage", coverage, options)
    with progress() as show:
        report = explorer.explore(options.setup, scene, options.seed, options.load, seconds, show)
    if coverage:
        write_report(coverage, lcov(report.hits.items()))
    warned = {finding.file for finding in report.findings if finding.code == "not-exhausted"}
    summary, ran, total = [], 0, 0
    for source, hits in report.hits.items():
        size = len(lines_of(source))
        ran, total = ran + len(hits), total + size
        if len(hits) < size and source.path not in warned:
            summary.append(say.LEFT_IN_FILE(file=source.label, left=size - len(hits), total=size))
    summary.append(say.EXPLORED(ran=ran, total=total, runs=report.runs, choices=report.choices))
    finish(report.findings, options.json, "\n".join(summary) if report.runs else None)


def replay(options: Options, steps: list[str]) -> None:
    from ..tools.explore.monitor import Monitor
    from ..tools.explore.pilot import BEGIN, Pilot, steps_in, words_of
    from .run import show_choice

    files = (step.removeprefix("run_file:") for step in steps if step.startswith("run_file:"))
    monitor, file = Monitor(0), next(files, None)
    options = replace(options, beside=Path(file) if file and Path(file).is_file() else None)
    with playing(options, replace(options.setup, probe=monitor)) as session:
        pilot, path = Pilot(session.game, monitor), steps_in(steps, session.game)
        if pilot.is_opening and not any(step.name in ("begin", "given") for step in path[:2]):
            pilot.perform(BEGIN)
        for step in path:
            word = " ".join(words_of([step]))
            monitor.begin(step.draws, 0)
            try:
                is_done = pilot.perform(step)
            except (TypeError, IndexError):
                raise CallError(say.BAD_STEP_VALUE(word=word)) from None
            session.flush()
            if not is_done:
                complain(say.STEP_REFUSED(word=word))
        if session.game.choice:
            show_choice(session.game.choice, options.json)
