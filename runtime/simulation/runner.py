"""A whole simulation: check what is asked, hand out the runs, and add them up."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from ..errors import CallError, Problem
from ..game.engine import Mods, setup_of
from ..game.game import Game
from ..game.inspector import Inspector
from ..limits import Limits
from ..saving.files import SaveFiles, StrPath
from . import executors
from . import messages as say
from .figures import Figures, RunOutcome
from .run_spec import RunSpec
from .summary import sum_up
from .tally import Tally, Trouble

_MOST_RUNS = 10_000
_MOST_WORKERS = 1_024


def simulate(
    mods: Mods = None,
    *,
    days: int,
    people: int = 100,
    runs: int = 1,
    seed: int = 0,
    disable: Sequence[str] = (),
    settings: Mapping[str, Any] | None = None,
    load: StrPath | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    limits: Limits | None = None,
    progress: Callable[[int], object] | None = None,
) -> Figures:
    """Add `people` workers to a new game, or to the save `load`, and let the days pass: once for each seed from `seed`.

    `settings` are changes to the mods' settings, by `mod/id`.
    The runs go to `workers` processes (by default one a core; 0 is this process), or to the Dask `scheduler`.
    `progress` hears how many have ended. A run that fails is in `Figures.runs`, and counts in no figure.
    """
    limits = limits or Limits()
    workers = os.cpu_count() or 1 if workers is None else workers
    _require("days", days, 1, int(limits.years * 365.25))
    _require("runs", runs, 1, _MOST_RUNS)
    _require("workers", workers, 0, _MOST_WORKERS)
    save = None if load is None else SaveFiles().read(load)
    setup = replace(setup_of(mods, disable, None, limits), settings=settings or {})
    game = Game.open(setup, seed, load, save, missing_ok=True)
    residents = len(game.people.all())
    _require("people", people, 0, limits.people - residents)
    if not people and residents == 1:
        raise CallError(say.NOBODY)

    spec, seeds = RunSpec.of(Inspector(game).mods, days, people, save), range(seed, seed + runs)
    if scheduler is not None:
        ended = executors.on_a_cluster(spec, seeds, scheduler)
    elif workers:
        ended = executors.in_processes(spec, seeds, min(workers, runs))
    else:
        ended = executors.in_this_process(spec, seeds)
    total, troubles, last_days = Tally(), dict[int, list[Trouble]](), dict[int, int | None]()
    for run_seed, tally in ended:
        total.add(tally)
        troubles[run_seed], last_days[run_seed] = tally.troubles, tally.ended_on_day
        if progress:
            progress(len(troubles))

    outcomes, warnings = [], [problem for problem in game.warnings if problem.severity == "warning"]
    for run_seed in seeds:
        problems = [_placed(game, trouble, run_seed) for trouble in troubles[run_seed]]
        failure = next((each for each in problems if each.severity == "error"), None)
        outcomes.append(RunOutcome(run_seed, failure, last_days[run_seed]))
        warnings += [each for each in problems if each.severity == "warning"]
    return sum_up(game, spec, total, outcomes, list(dict.fromkeys(warnings)))


def _require(what: str, actual: object, low: int, high: int) -> None:
    if not isinstance(actual, int) or not low <= actual <= high:
        raise CallError(say.OUT_OF_RANGE(what=what, low=low, high=high, actual=actual))


def _placed(game: Game, trouble: Trouble, seed: int) -> Problem:
    message = say.RUN_FAILED(seed=seed, cause=trouble.message) if trouble.severity == "error" else trouble.message
    file = Inspector(game).mods.paths.get(trouble.label or "")
    return Problem.of(trouble.severity, trouble.code, message, trouble.label, file, trouble.line)
