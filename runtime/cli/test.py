"""`test`."""

from collections import Counter
from pathlib import Path

from ..kernel.definitions import Source
from ..tools import messages as say
from .session import Options


def test(options: Options, junit: Path | None, coverage: Path | None) -> None:
    from ..tools import test_runner
    from ..tools.coverage import lcov
    from .findings import check_report, finish, progress, write_report

    check_report("--junit", junit, options)
    check_report("--coverage", coverage, options)
    hits: dict[Source, Counter[int]] = {}
    with progress() as show:
        results = test_runner.run_tests(options.setup, options.seed, options.load, show, hits if coverage else None)
    if junit:
        write_report(junit, test_runner.junit(results))
    if coverage:
        write_report(coverage, lcov(hits.items()))
    failed = sum(result.failed for result in results)
    passed = sum(result.name is not None and not result.failed for result in results)
    summary = say.TESTED(passed=passed, failed=failed) if passed or failed else say.NO_TESTS
    finish([finding for result in results for finding in result.findings], options.json, summary)
