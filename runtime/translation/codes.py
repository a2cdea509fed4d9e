"""Language codes, and the catalogues that a game has for each."""

import re
from pathlib import Path

from msgspec import Struct

from .. import text
from ..kernel.definitions import Definitions, ModFile

ENGINE, ENGLISH, PSEUDO = "tutelage", "en", "pseudo"
ENGINE_FOLDER = Path(text.__file__).with_name("Locale")
# What follows is the encoding or variant of a POSIX locale, as in fr_CA.UTF-8.
_CODE = r"(?ai)([a-z]{2,3})(?:[_-]([a-z]{4}))?(?:[_-]([a-z]{2}|\d{3}))?(?:[.@][\w@-]+)?"


class LanguageInfo(Struct, frozen=True):
    """A language on offer. `name` is what it calls itself, and `rtl` whether it is written from right to left."""

    code: str
    name: str
    rtl: bool


def normal(code: str) -> str | None:
    """`pt-br` as `pt_BR`. None if it is no language's code."""
    if (found := re.fullmatch(_CODE, code.strip())) is None:
        return PSEUDO if code.strip().lower() == PSEUDO else None
    language, script, region = found.groups("")
    return "_".join(filter(None, (language.lower(), script.title(), region.upper())))


def fallbacks(code: str) -> list[str]:
    """From the widest: `fr`, then `fr_CA`."""
    parts = code.split("_")
    return ["_".join(parts[:length]) for length in range(1, len(parts) + 1)]


def language_of(file: ModFile) -> str | None:
    return normal(file.name.rpartition("/")[2][: -len(".po")])


def catalogue_files(definitions: Definitions) -> list[ModFile]:
    """The engine's, and then the mods' in load order."""
    own = [on_disk(ENGINE, path) for path in sorted(ENGINE_FOLDER.glob("*.po"))]
    return [*own, *definitions.files["Locale"].values()]


def on_disk(mod: str, path: Path) -> ModFile:
    return ModFile(mod, f"{mod}/Locale/{path.name}", str(path), path.name, lambda: path.stat().st_size, path.read_bytes)


def offered(definitions: Definitions) -> list[str]:
    codes = set(filter(None, map(language_of, catalogue_files(definitions))))
    return [ENGLISH, *sorted(codes - {ENGLISH})]


def describe(code: str) -> LanguageInfo:
    from babel import Locale, UnknownLocaleError

    for each in reversed(fallbacks(code)):
        try:
            locale = Locale.parse(each)
        except (UnknownLocaleError, ValueError):
            continue
        name = locale.display_name or code
        name = name[0].title() + name[1:] + ("" if each == code else f" ({code})")
        return LanguageInfo(code, name, locale.text_direction == "rtl")
    return LanguageInfo(code, code, False)
