"""The texts of a language and their translations, merged from every catalogue that speaks it."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from ..errors import Problem
from ..kernel.definitions import ModFile
from ..text.gaps import parse
from . import messages as say
from .codes import ENGINE, fallbacks, language_of

if TYPE_CHECKING:
    from babel.messages.catalog import Message

Fault = tuple[str, str, int]  # a code, a message and a line


class Entry(Struct, frozen=True):
    """A text and its translation, which has several `forms` if the text has a `plural`, and none if it is missing.

    `is_mods` says that it was written for a mod's text. If the engine has the same words, `engines` is their entry.
    """

    text: str
    plural: str | None = None
    forms: tuple[str, ...] = ()
    rule: Callable[[int], int] | None = None
    is_template: bool = True
    is_mods: bool = False
    engines: "Entry | None" = None

    @property
    def has_gaps(self) -> bool:
        """Or a plural, or a doubled brace: whether it differs from what a player would read."""
        return self.is_template and (self.plural is not None or "{" in self.text or "}" in self.text)

    def form(self, count: float | None) -> str:
        if not self.forms:
            return self.plural if self.plural and count not in (1, None) else self.text
        if self.rule is None or count is None:
            return self.forms[0]
        try:  # gettext has rules only for whole numbers, and most languages treat a fraction like two
            return self.forms[self.rule(abs(int(count)) if count % 1 == 0 else 2)]
        except (ArithmeticError, IndexError):
            return self.forms[-1]


def merged(files: list[ModFile], lang: str, problems: list[Problem]) -> dict[str, Entry]:
    """A narrower language wins over a wider one, and then a later mod over an earlier one."""
    entries: dict[str, Entry] = {}
    for code in fallbacks(lang):
        for file in files:
            for entry in read(file, problems) if language_of(file) == code else ():
                old = entries.get(entry.text)
                if old and old.forms and entry.forms and entry.is_mods:
                    entries[entry.text] = replace(entry, engines=old.engines if old.is_mods else old)
                elif entry.forms or not old:
                    entries[entry.text] = entry
    return entries


def faults_of(files: Iterable[ModFile]) -> list[Problem]:
    problems: list[Problem] = []
    for file in files:
        read(file, problems)
    return problems


def read(file: ModFile, problems: list[Problem]) -> list[Entry]:
    if (lang := language_of(file)) is None:
        problems.append(file.problem("warning", "catalogue", say.BAD_NAME, 1))
        return []
    try:
        entries, faults = _parsed(file.read(), lang)
    except OSError as error:
        entries, faults = [], [("catalogue", say.BROKEN(cause=error.strerror or error), 1)]
    problems += [file.problem("warning", *fault) for fault in faults]
    return entries


@lru_cache(maxsize=32)  # a reload or a load reads the same files again
def _parsed(data: bytes, lang: str) -> tuple[list[Entry], list[Fault]]:
    from . import po

    try:
        catalogue = po.read(data, lang)
    except po.BrokenCatalogue as error:
        return [], [("catalogue", str(error), error.line)]
    entries, faults, rule = [], [], po.plural_rule(catalogue)
    for message in sorted(catalogue, key=lambda message: not message.context):  # one with no context wins
        if not message.id:
            continue
        text, plural = (message.id, None) if isinstance(message.id, str) else message.id
        forms, is_template = forms_of(message)[: catalogue.num_plurals], "no-python-brace-format" not in message.flags
        if forms and (why := _fault(text, plural, forms, catalogue.num_plurals, is_template)):
            faults.append(("wrong-gaps", why, message.lineno or 1))
            forms = ()
        is_mods = {file.startswith(f"{ENGINE}/") for file, _ in message.locations} == {False}
        entries.append(Entry(text, plural, forms, rule if plural else None, is_template, is_mods))
    return entries, faults


def strings_of(message: "Message") -> tuple[str, ...]:
    """What its translator wrote: one string, or one for each plural form."""
    return (message.string,) if isinstance(message.string, str) else tuple(message.string or ())


def forms_of(message: "Message") -> tuple[str, ...]:
    """Those strings, unless it is untranslated or marked as a guess."""
    forms = strings_of(message)
    return forms if any(forms) and not message.fuzzy else ()


def _fault(text: str, plural: str | None, forms: tuple[str, ...], plurals: int, is_template: bool) -> str | None:
    if plural and (len(forms) < plurals or not all(forms)):
        return say.FORMS_MISSING(text=text, forms=plurals)
    if not is_template or not any("{" in each or "}" in each for each in (text, plural or "", *forms)):
        return None
    sources = parse(text), parse(plural or text)
    names, formats = {*sources[0].names, *sources[1].names}, {**sources[0].formats, **sources[1].formats}
    # A plural form may spell its count out, as in "a coin".
    needed = set(sources[0].names) & set(sources[1].names)
    spare = {"n"} if plural and "n" in names else needed if plural and len(needed) == 1 else set()
    for form in map(parse, forms):
        has_stray_brace = bool(names) and sources[0].is_sound and not form.is_sound
        if has_stray_brace or not needed - spare <= set(form.names) <= names or form.formats.items() - formats.items():
            gaps = ", ".join(f"{{{name}}}" for name in sorted(names))
            return say.WRONG_GAPS(text=text, gaps=say.THE_GAPS(gaps=gaps) if gaps else say.NO_GAPS)
    return None
