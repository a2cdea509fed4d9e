"""`simulate`."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import CallError
from ..sentences import simulation as say
from .session import Disable, Json, Load, Mods


def simulate(
    days: Annotated[int, typer.Option(metavar="N", help="How many days pass.")],
    people: Annotated[int, typer.Option(metavar="N", help="Workers to add. With 0, the mods' own people.")] = 100,
    runs: Annotated[int, typer.Option(metavar="K", help="How often, each time with the next seed.")] = 1,
    out: Annotated[Path, typer.Option(metavar="DIR", help="For report.html and the CSV files.")] = Path("simulation"),
    workers: Annotated[int | None, typer.Option(metavar="N", help="Processes. By default, one a core.")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Send the runs to a Dask cluster.")] = None,
    mods: Mods = None,
    disable: Disable = None,
    seed: Annotated[int, typer.Option(help="The first run's.")] = 0,
    json: Json = False,
    load: Load = None,
) -> None:
    """Let a town of workers live, and report how long each band and rank takes."""
    from rich.console import Console

    from .. import simulation
    from ..simulation.figures import share
    from ..tools.findings import Finding
    from .drawing import table
    from .findings import finish, progress

    if not (nearest := next(path for path in (out.absolute(), *out.absolute().parents) if path.exists())).is_dir():
        raise CallError(say.NOT_A_FOLDER(path=nearest))
    with progress() as show:
        figures = simulation.simulate(
            mods,
            days=days,
            people=people,
            runs=runs,
            seed=seed,
            disable=disable or (),
            load=load,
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
    if ranks and not json:
        Console(stderr=True).print(table(say.SUMMARY_HEADINGS, ranks))
    fading = {row.node for row in figures.fading}
    summary = say.SUMMARY(
        ranks=len(figures.unreached_ranks), nodes=len(figures.unreached_bands), fading=len(fading), path=report
    )
    failures = [Finding.of(run.failure, seed=run.seed) for run in figures.runs if run.failure]
    finish([*figures.warnings, *failures], json, summary if figures.groups else say.ALL_FAILED)
