"""The process behind the `tutelage` command."""

import atexit
import os
import sys
from contextlib import suppress

from . import cli


def main() -> None:
    statuses: list[int] = []
    atexit.register(_leave, statuses)  # first, so that it runs after whatever a library registers
    try:
        cli.main()
        statuses.append(0)
    except SystemExit as exit:
        statuses += [exit.code] if isinstance(exit.code, int) else []
        raise


def _leave(statuses: list[int]) -> None:
    """Freeing every object takes a twentieth of a short command's time. After any failure, Python ends as usual."""
    with suppress(OSError, ValueError):
        sys.stdout.flush()
        sys.stderr.flush()
        if statuses:
            os._exit(statuses[0])


if __name__ == "__main__":
    main()
