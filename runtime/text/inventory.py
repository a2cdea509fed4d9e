"""The engine's own texts, by code. A code is where the text is declared: `jobs.no_job` is `NO_JOB` of the jobs."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules

from .message import LIST, Message, Template, Translation

_ROOT = __name__.partition(".")[0]
_MODULES = ("text.common", "kernel.messages", "saving.messages", "protocol.messages", "protocol.page_texts")
# The kernel speaks mostly to modders. These are what it says to a player.
_KERNEL_TO_PLAYERS = (
    *("scene_waits", "no_choice", "no_such_option", "not_now", "game_ended", "answer_too_long", "not_rebuilt"),
)
_FRONT_ENDS = ("page_texts", "web", "cli")
_DIAGNOSTIC = r"(^| )'\S+'|\{hint\}|\{call\}|--given|Stopped:| [A-Z]{3,}[ :.,]|\w:[A-Za-z]\w"


def _modules() -> Iterator[str]:
    for system in iter_modules(import_module(f"{_ROOT}.systems").__path__):
        yield f"systems.{system.name}.messages"
    yield from (*_MODULES, "web.messages", "cli.messages")


def _within(code: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield code, value
    elif isinstance(value, dict | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _within(f"{code}.{key}", item)


@cache
def declared() -> dict[str, str]:
    found: dict[str, str] = {"text.list": LIST}
    for path in _modules():
        if find_spec(f"{_ROOT}.{path}"):
            package = path.removesuffix(".messages").rpartition(".")[2]
            for name, value in vars(import_module(f"{_ROOT}.{path}")).items():
                if name.isupper() and not name.startswith("_"):
                    found.update(_within(f"{package}.{name.lower()}", value))
    return found


@cache
def read_by_players() -> dict[str, str]:
    """What is translated. A text that quotes an id or a key, or names a function, is a diagnostic, for modders."""

    def is_for_players(code: str, text: str) -> bool:
        package, _, name = code.partition(".")
        if package == "kernel":
            return name in _KERNEL_TO_PLAYERS
        if package == "cli":
            return isinstance(text, Template) and not re.search(r"^(error:|warning:|--)|'\{", text)
        return package == "page_texts" or not re.search(_DIAGNOSTIC, text)

    return {code: text for code, text in declared().items() if text.strip() and is_for_players(code, text)}


@cache
def only_of_front_ends() -> set[str]:
    """The texts that never pass through Lua or a save, so that a mod's like-worded line is not taken for one."""
    of_game = {text for code, text in read_by_players().items() if code.partition(".")[0] not in _FRONT_ENDS}
    return set(read_by_players().values()) - of_game


@cache
def _codes() -> dict[int, str]:
    return {id(text): code for code, text in reversed(declared().items())}


def reason_code(why: str | None) -> str | None:
    """A name for one of the engine's reasons, which is the same in every language. None for a mod's own words."""
    source = why.source if isinstance(why, Translation) else why
    template = source.template if isinstance(source, Message) else source
    return _codes().get(id(template)) if isinstance(template, Template) else None
