"""`check`."""

from ..tools.check import messages as say
from .findings import finish, progress
from .session import Options


def check(options: Options) -> None:
    from ..tools.check.check import check

    with progress() as show:
        found = check(options.setup, options.load, show)
    errors = sum(finding.severity == "error" for finding in found)
    finish(found, options.json, say.SUMMARY(errors=errors, warnings=len(found) - errors) if found else say.ALL_SOUND)
