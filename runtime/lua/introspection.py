"""A look at running Lua, for tools. See lua_api/introspection.lua."""

from functools import cache

from .vm import Vm

Site = tuple[str, int]  # a file's label, and a line


class Introspector:
    """Tells the game's probe of lines as they run, and says where Lua is."""

    def __init__(self, vm: Vm) -> None:
        lua = vm.introspection()
        self._call, self._trace, self._sites = vm.state.uncapped, lua[b"trace"], lua[b"sites"]
        self._parsed = cache(_parsed)
        self._grade: int | None = None

    def trace(self, grade: int) -> None:
        """From now on, report each line that has not yet run at so high a grade. At 0, report none."""
        if grade != self._grade:
            self._grade = grade
            self._call(self._trace, int(grade))

    def sites(self) -> tuple[Site, ...]:
        """The innermost few calls that are under way in mods' files."""
        return self._parsed(self._call(self._sites))


def given_globals(vm: Vm) -> set[str]:
    """The names that every mod's code finds set."""
    return set(vm.state.uncapped(vm.introspection()[b"globals"]).decode().split())


def _parsed(listed: bytes) -> tuple[Site, ...]:
    fields = listed.decode(errors="replace").split("\0")
    return tuple(zip(fields[::2], map(int, fields[1::2]), strict=False))
