"""Explains syntax errors that come of pasting from a word processor, or of habits from another language."""

import re
import unicodedata

from ..text import Template

CURLY_QUOTE = Template(". {found} is a curly quote, as word processors make. Lua needs a straight one: {plain}")
LOOK_ALIKE = Template(". {found} is {name}, which Lua cannot read. Write {plain} in its place.")
INVISIBLE = Template(". That is an invisible character, {name}. Delete it, or type the line again.")
NOT_IN_NAMES = Template(". Outside quotes, Lua takes only the letters A to Z, so {found} cannot be part of a name.")
OTHER_LANGUAGE = Template(". Lua has no {found}. Write '{plain}'.")
NO_BANG = Template(". Lua has no != or !. Write '~=' or 'not'.")

_NEAR = r"(unexpected symbol|syntax error|expected[^\n]*?|unfinished string) near '([^\n]+)'$"
_QUOTES = dict.fromkeys("“”„‟«»″＂", '"') | dict.fromkeys("‘’‚‛‹›′´＇", "'")  # noqa: RUF001
_LOOK_ALIKES = {"–": "- or --", "—": "--", "−": "-", "≠": "~=", "≤": "<=", "≥": ">=", "×": "*", "÷": "/"}  # noqa: RUF001
_HABITS = {
    ("syntax error", "+"): ("+= or ++", "x = x + 1"),
    ("syntax error", "-"): ("-=", "x = x - 1"),
    ("unexpected symbol", "&"): ("&&", "and"),
    ("unexpected symbol", "|"): ("||", "or"),
    ("unexpected symbol", "//"): ("// comments", "--"),
}


def syntax_hint(message: str) -> str:
    """What to add to Lua's message, or nothing."""
    if not (near := re.search(_NEAR, message)):
        return ""
    cause, text = near.groups()
    if cause == "unfinished string":
        curly = next((each for each in reversed(text) if _QUOTES.get(each) == text[0]), None)
        return CURLY_QUOTE(found=curly, plain=text[0]) if curly else ""
    if text == "!":
        return NO_BANG()
    if habit := _HABITS.get((cause, text)):
        return OTHER_LANGUAGE(found=habit[0], plain=habit[1])
    return _character_hint(text) if len(text) == 1 and not text.isascii() else ""


def _character_hint(found: str) -> str:
    name = f"U+{ord(found):04X} {unicodedata.name(found, '')}".strip()
    if found in _QUOTES:
        return CURLY_QUOTE(found=found, plain=_QUOTES[found])
    if not found.isprintable():
        return INVISIBLE(name=name)
    plain = _LOOK_ALIKES.get(found) or unicodedata.normalize("NFKC", found)
    if plain.isascii():
        return LOOK_ALIKE(found=found, name=name, plain=plain)
    return NOT_IN_NAMES(found=found)
