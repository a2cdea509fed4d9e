"""What the benchmarks share. Each `bench/<subject>.py` has `rows()`, which yields its rows of the table."""

import gc
import json
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Prepare = Callable[[], Callable[[], Any]]


@dataclass
class Row:
    """Times are seconds. The goal is to be `at_least` times as fast, or to take `at_most` times as long."""

    work: str
    against: str
    ours: float
    theirs: float
    at_least: float | None = None
    at_most: float | None = None
    note: str = ""
    sound: bool = True

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours if self.at_least else self.ours / self.theirs

    @property
    def met(self) -> bool:
        return self.sound and (self.ratio >= self.at_least if self.at_least else self.ratio <= (self.at_most or 0))


def side_by_side(*contenders: Prepare, runs: int = 5) -> list[tuple[float, Any]]:
    """For each, the seconds of its fastest run and its result. They take turns, so that noise falls on all alike."""
    timed: list[list[tuple[float, Any]]] = [[] for _ in contenders]
    for _ in range(runs):
        for prepare, times in zip(contenders, timed, strict=True):
            call = prepare()
            gc.collect()
            start = time.perf_counter()
            result = call()
            times.append((time.perf_counter() - start, result))
            del call
    return [min(times, key=lambda entry: entry[0]) for times in timed]


@contextmanager
def temporary_mod(files: Mapping[str, Any]) -> Iterator[Path]:
    """A mod named `bench`. Anything but text is written as JSON."""
    with tempfile.TemporaryDirectory() as folder:
        mod = Path(folder, "bench")
        for path, content in files.items():
            (mod / path).parent.mkdir(parents=True, exist_ok=True)
            (mod / path).write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        yield mod


def duration(seconds: float) -> str:
    unit, scale = next((pair for pair in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)) if seconds >= pair[1]), ("ns", 1e-9))
    return f"{seconds / scale:.3g} {unit}"
