"""Printing a tool's findings, and its progress."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from ..errors import Problem
from ..tools import messages as say
from ..tools.findings import Finding, Progress, has_errors, no_progress
from .commands import UsageError
from .session import Options
from .terminal import FAILED, complain, safe, write_json

_QUIET_SECONDS = 0.5


def write_findings(found: Iterable[Finding | Problem], as_json: bool) -> list[Finding]:
    """Write them to standard output, in the order given."""
    findings = [each if isinstance(each, Finding) else Finding.of(each) for each in found]
    for finding in findings:
        if as_json:
            write_json(finding.as_json())
        else:
            print(safe(finding))
    return findings


def finish(found: Iterable[Finding | Problem], as_json: bool, summary: str | None = None) -> NoReturn:
    """Write the findings, and a summary for people on standard error. The status is 1 if any is an error."""
    findings = write_findings(found, as_json)
    if summary and not as_json:
        complain(summary)
    raise SystemExit(FAILED if has_errors(findings) else 0)


def check_report(option: str, path: Path | None, options: Options) -> None:
    if path and options.load and path.exists() and options.load.exists() and path.samefile(options.load):
        raise UsageError(say.REPORT_IS_SAVE(option=option))


def write_report(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


@contextmanager
def progress() -> Iterator[Progress]:
    """A bar on standard error, if that is a terminal, once the work has gone on for a moment."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    from rich import progress as bars
    from rich.console import Console

    columns = bars.TextColumn("{task.description}", markup=False), bars.BarColumn(), bars.MofNCompleteColumn()
    bar = bars.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task, began = bar.add_task(""), time.monotonic()

    def show(subject: str, done: int, total: int) -> None:
        bar.update(task, description=safe(subject), completed=done, total=total)
        if time.monotonic() - began > _QUIET_SECONDS:
            bar.start()

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()
