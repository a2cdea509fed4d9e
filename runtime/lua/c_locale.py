"""Runs Lua in the C locale, whichever the host has set.

Lua's letter classes, string order and decimal point are those of the C library. The locale is changed only for the
thread that runs Lua, only while it does, and only if the host's would make a difference.
"""

import re
import sys
from _locale import LC_ALL, LC_COLLATE, LC_CTYPE, LC_NUMERIC, setlocale  # `locale` wraps it, at twice the cost
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

_PLAIN = ("C", "POSIX")


class _Switch(NamedTuple):
    """The system's way to give one thread a locale. `use(0)` tells what it uses now, in the form that `use` takes."""

    use: Callable[[int], int]
    own: int
    shared: int


@cache
def _switch() -> _Switch:
    import ctypes

    if sys.platform == "win32":
        return _Switch(ctypes.PyDLL("ucrtbase")._configthreadlocale, own=1, shared=2)
    library = ctypes.PyDLL(None)
    library.newlocale.restype = library.uselocale.restype = ctypes.c_void_p
    library.uselocale.argtypes = [ctypes.c_void_p]
    return _Switch(library.uselocale, own=library.newlocale(0, b"C", None), shared=-1)


@cache
def _is_harmless(*names: str) -> bool:
    """Whether Lua behaves as in the C locale under the present one, whose parts have these names."""
    if setlocale(LC_COLLATE) not in _PLAIN or setlocale(LC_NUMERIC) not in _PLAIN:
        return False
    if setlocale(LC_CTYPE) in _PLAIN:
        return True
    # Python itself sets LC_CTYPE. Under UTF-8 that mostly leaves single bytes alone, but not on macOS or in Turkish.
    has_more_letters = re.search(rb"(?L)\w", bytes(range(128, 256)))
    return "utf" in setlocale(LC_CTYPE).lower() and not has_more_letters and bool(re.match(rb"(?iL)I", b"i"))


def is_harmless() -> bool:
    return _is_harmless(setlocale(LC_CTYPE), setlocale(LC_COLLATE), setlocale(LC_NUMERIC))  # quicker than `LC_ALL`


def in_c_locale(function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
    if is_harmless():
        return function(*args)
    use, own, _ = _switch()
    name, before = setlocale(LC_ALL), use(0)
    try:
        use(own)
        if sys.platform == "win32":
            setlocale(LC_ALL, "C")
        return function(*args)
    finally:
        use(before)
        if sys.platform == "win32" and before == own:
            setlocale(LC_ALL, name)


@contextmanager
def host_locale() -> Iterator[None]:
    """Go back to the host's locale, for a function of the host's that Lua calls."""
    if not _switch.cache_info().currsize:  # no thread has ever left it
        yield
        return
    use, own, shared = _switch()
    before = use(0)
    try:
        use(shared)
        yield
    finally:
        use(before)
        if sys.platform == "win32" and before == own:
            setlocale(LC_ALL, "C")
