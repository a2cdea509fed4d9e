"""The process behind the `tutelage` command."""

import atexit
import os
import sys
from contextlib import suppress

from . import cli


def main() -> None:
    status: object = None

    def leave() -> None:
        """Freeing every object takes a twentieth of a short command's time. After a failure, Python ends as usual."""
        with suppress(OSError, ValueError):
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()
            if isinstance(status, int):
                os._exit(status)

    atexit.register(leave)  # first, so that it runs after whatever a library registers
    try:
        cli.main()
        status = 0
    except SystemExit as exit:
        status = exit.code
        raise


if __name__ == "__main__":
    main()
