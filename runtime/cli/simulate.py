"""`simulate`."""

from pathlib import Path

from ..errors import CallError
from ..simulation import messages as say
from .session import Options


def simulate(
    options: Options, days: int, people: int, runs: int, out: Path, workers: int | None, scheduler: str | None
) -> None:
    from rich.console import Console

    from .. import simulation
    from ..simulation.figures import share
    from ..tools.findings import Finding
    from .findings import finish, progress
    from .tables import table

    if not (nearest := next(path for path in (out.absolute(), *out.absolute().parents) if path.exists())).is_dir():
        raise CallError(say.NOT_A_FOLDER(path=nearest))
    with progress() as show:
        figures = simulation.simulate(
            options.mods,
            days=days,
            people=people,
            runs=runs,
            seed=options.seed,
            disable=options.disable or (),
            settings=options.setup.settings,
            load=options.load,
            workers=workers,
            scheduler=scheduler,
            progress=lambda done: show(say.RUNNING, done, runs),
        )
    report = figures.write(out)
    ranks = [
        (row.job_name, row.rank_name, share(row.reached, row.people), "-" if row.median_day is None else row.median_day)
        for row in figures.ranks
        if row.rank > 1
    ]
    if ranks and not options.json:
        Console(stderr=True).print(table(say.SUMMARY_HEADINGS, ranks))
    fading = {row.node for row in figures.fading}
    summary = say.SUMMARY(
        ranks=len(figures.unreached_ranks), nodes=len(figures.unreached_bands), fading=len(fading), path=report
    )
    failures = [Finding.of(run.failure, seed=run.seed) for run in figures.runs if run.failure]
    finish([*figures.warnings, *failures], options.json, summary if figures.groups else say.ALL_FAILED)
