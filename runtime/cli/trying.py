"""`test` and `explore`: the tools that play a mod."""

from pathlib import Path

from ..sentences import trying as say
from .commands import UsageError
from .session import Options


def test(options: Options, junit: Path | None) -> None:
    from ..tools import testing
    from .findings import finish, progress

    if junit and options.load and junit.exists() and options.load.exists() and junit.samefile(options.load):
        raise UsageError(say.REPORT_IS_SAVE)
    with progress() as show:
        results = testing.run_tests(options.setup, options.seed, options.load, show)
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
        junit.write_bytes(testing.junit(results))
    failed = sum(result.failed for result in results)
    passed = sum(result.name is not None and not result.failed for result in results)
    summary = say.TESTED(passed=passed, failed=failed) if passed or failed else say.NO_TESTS
    finish([finding for result in results for finding in result.findings], options.json, summary)


def explore(options: Options, scene: str | None, seconds: float) -> None:
    from ..tools.explore import exploring
    from .findings import finish, progress

    with progress() as show:
        report = exploring.explore(options.setup, scene, options.seed, options.load, seconds, show)
    summary = say.EXPLORED(exhausted=report.exhausted, scenes=report.scenes, runs=report.runs, choices=report.choices)
    finish(report.findings, options.json, summary if report.scenes or not report.findings else None)
