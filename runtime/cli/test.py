"""`test`."""

from pathlib import Path

from ..tools import messages as say
from .commands import UsageError
from .session import Options


def test(options: Options, junit: Path | None, coverage: Path | None = None) -> None:
    from ..tools import test_runner
    from .findings import finish, progress

    if junit and options.load and junit.exists() and options.load.exists() and junit.samefile(options.load):
        raise UsageError(say.REPORT_IS_SAVE)
    with progress() as show:
        results = test_runner.run_tests(options.setup, options.seed, options.load, show)
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
        junit.write_bytes(test_runner.junit(results))
    failed = sum(result.failed for result in results)
    passed = sum(result.name is not None and not result.failed for result in results)
    summary = say.TESTED(passed=passed, failed=failed) if passed or failed else say.NO_TESTS
    finish([finding for result in results for finding in result.findings], options.json, summary)
