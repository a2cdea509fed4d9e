"""Ends the process when Lua is stuck in a library call, where neither a hook nor Ctrl-C can reach it."""

import os
import signal
import threading
import time

from ..lua.vm import running_now
from . import messages as say
from .terminal import FAILED, INTERRUPTED, safe

_GRACE = 1.0


def watch() -> None:
    """Call from the main thread. Saves are replaced in one step, so ending at any moment is safe."""
    signals, wakeup = os.pipe()
    os.set_blocking(wakeup, False)
    signal.set_wakeup_fd(wakeup)
    threading.Thread(target=watch_deadlines, daemon=True).start()
    threading.Thread(target=_watch_interrupts, args=(signals,), daemon=True).start()


def watch_deadlines() -> None:
    while True:
        time.sleep(_GRACE / 2)
        for place, deadline, seconds in running_now():
            if time.monotonic() > deadline + _GRACE:
                _end(say.STUCK(place=place, seconds=seconds), FAILED)


def _watch_interrupts(signals: int) -> None:
    while True:
        if signal.SIGINT in os.read(signals, 64):
            stuck = {entry[:2] for entry in running_now()}
            time.sleep(_GRACE / 2)
            for place, _ in stuck & {entry[:2] for entry in running_now()}:
                _end(say.INTERRUPTED_IN(place=place), INTERRUPTED)


def _end(message: str, status: int) -> None:
    os.write(2, f"{safe(message)}\n".encode(errors="replace"))
    os._exit(status)
