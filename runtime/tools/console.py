"""Lua typed at a live game, one entry at a time. Globals last from one entry to the next."""

import re
from importlib.resources import files

from ..game.director import Step
from ..game.game import Game
from ..game.inspector import Inspector
from ..kernel.definitions import SCRATCH, Source
from ..systems.people.api import PersonApi

LABEL = "console"
_OPEN_TEXT = re.compile(r"""^(?:[^"']|"[^"]*"|'[^']*')*["']([^"']*)$""")
_METHOD = re.compile(r"(\w*)(\)?):(\w*)$")
_WORD = re.compile(r"(?<![.\w])\w+$")
_GLOBALS = ("Player", "Actor", "print", "require", "pairs", "ipairs", "math", "string", "table")


class Console:
    def __init__(self, game: Game) -> None:
        inspector = Inspector(game)
        self._game, self._mods = game, inspector.mods
        inspector.keep_globals(LABEL, (files(__package__) / "data" / "show.lua").read_text(encoding="utf-8"))

    def is_unfinished(self, code: str) -> bool:
        """Whether more lines could make it an expression or a statement."""
        faults = [self._fault(f"return {code}"), self._fault(code)]
        return all(faults) and any(fault.endswith("<eof>") for fault in faults)

    def enter(self, code: str) -> Step:
        """Run it as a scene, and print its values if it is an expression."""
        body = code if self._fault(f"return {code}") else f"return {code}"
        return self._game.run_code(code if self._fault(body) else f"_show(function() {body}\nend)", label=LABEL)

    def completions(self, before: str) -> tuple[str, list[str]]:
        """The part of a word that ends this text, and the words that it could become."""
        tables = {name: api for name, api in self._mods.tables.items() if name[0].isupper()}
        if found := _OPEN_TEXT.match(before):
            typed, words = found[1], {id for ids in self._mods.sim.registry.ids.values() for id in ids}
        elif found := _METHOD.search(before):
            typed, words = found[3], set(tables.get("" if found[2] else found[1], PersonApi).declarations)
        elif found := _WORD.search(before):
            typed, words = found[0], {*tables, *_GLOBALS} - {PersonApi.table}
        else:
            return "", []
        return typed, sorted(word for word in words if word.casefold().startswith(typed.casefold()))

    def _fault(self, code: str) -> str:
        return self._mods.check_syntax(Source(SCRATCH, LABEL, LABEL, "", code)) or ""
