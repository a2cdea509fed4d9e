"""Versions, written as Python's packages write them (1.0, 2.0rc1) or as semantic versions (1.0.1-unofficial.1)."""

import operator
import re
from contextlib import suppress
from itertools import zip_longest

_PLAIN = r"[0-9]{1,9}(?:\.[0-9]{1,9})*"
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}


def is_version(text: str) -> bool:
    return bool(re.fullmatch(_PLAIN, text)) or allows(">=0", text) is not None


def same_version(first: str, second: str) -> bool:
    return first == second or allows(f"=={first}", second) is True


def allows(wanted: str, version: str) -> bool | None:
    """Whether the version meets a demand such as ">=1.0,<2". None if either cannot be read."""
    try:
        verdicts = [
            _meets(re.sub(r"^=(?!=)", "==", each.strip()), version) for each in wanted.split(",") if each.strip()
        ]
    except ValueError:
        return None
    return all(verdicts)


def _meets(demand: str, version: str) -> bool:
    sign = next((sign for sign in _COMPARISONS if demand.startswith(sign)), "")
    both = version, demand.removeprefix(sign).strip()
    if sign and all(re.fullmatch(_PLAIN, each) for each in both):  # the usual case need not load a library
        numbers = zip_longest(*(map(int, each.split(".")) for each in both), fillvalue=0)
        return bool(_COMPARISONS[sign](*zip(*numbers, strict=True)))

    from packaging.specifiers import Specifier
    from packaging.version import Version

    with suppress(ValueError):
        return Specifier(demand).contains(Version(version), prereleases=True)

    import semver

    def read(text: str) -> semver.Version:
        return semver.Version.parse(text.strip().removeprefix("v"), optional_minor_and_patch=True)

    found = read(version)
    with suppress(ValueError):
        if sign:
            return bool(_COMPARISONS[sign](found, read(demand.removeprefix(sign))))
    # Only `packaging` knows demands such as ~=1.0 and ==1.*. To it, any label is the earliest pre-release.
    return Specifier(demand).contains(f"{found.finalize_version()}{'.dev0' * bool(found.prerelease)}", prereleases=True)
