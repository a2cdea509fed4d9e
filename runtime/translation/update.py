"""Writes a catalogue for translators, or brings one up to date. Nothing that they wrote is lost."""

import io
import os
from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import write_po
from msgspec import Struct

from ..text import Plural
from ..text.inventory import read_by_players
from . import po
from .catalogue import forms_of, strings_of
from .codes import ENGINE, describe
from .definitions import Found

_MOST_COMPARED = 100_000  # pairs of a new text and one that is gone
_FORMAT_FLAGS = ("python-format", "python-brace-format", "no-python-brace-format")


class Written(Struct, frozen=True):
    path: str
    texts: int
    untranslated: int


def texts_of_engine() -> Iterator[Found]:
    for code, text in read_by_players().items():
        plural = text.plural if isinstance(text, Plural) else None
        yield Found(ENGINE, f"{ENGINE}/{code.partition('.')[0]}", int, str(text), code, plural, is_template=True)


def update(path: Path, lang: str, project: str, texts: Iterable[Found], mods: Collection[str]) -> Written:
    """`texts` are all that these `mods` have. An entry that is of another mod, or was added by hand, stays as it is."""
    before = path.read_bytes() if path.exists() else None
    catalogue = _new(lang, project) if before is None else po.read(before, lang)
    live = {_key(message): message for message in catalogue if message.id}
    old = {_key(message): message for message in catalogue.obsolete.values()} | live
    for message in live.values():
        catalogue.delete(message.id, message.context)
    catalogue.obsolete.clear()

    wanted = _messages(texts, catalogue.num_plurals)
    fresh = [message for key, message in wanted.items() if key not in old]
    for key, message in wanted.items():
        if key in old:
            _inherit(message, old.pop(key), catalogue.num_plurals)
        catalogue[message.id] = message
    for key, message in old.items():
        is_foreign = not message.locations or any(file.split("/")[0] not in mods for file, _ in message.locations)
        if key in live and is_foreign:
            catalogue[message.id] = message
        elif any(strings_of(message)):
            catalogue.obsolete[key[0] if key[1] is None else (key[0], key[1])] = message
    _suggest(fresh, [message for key, message in old.items() if key in live], catalogue)

    catalogue.charset, catalogue.fuzzy, written = "utf-8", False, io.BytesIO()
    write_po(written, catalogue, width=120, include_previous=True)
    if (data := written.getvalue()) != before:
        _replace(path, data)
    return Written(str(path), len(wanted), sum(not forms_of(message) for message in wanted.values()))


def _new(lang: str, project: str) -> Catalog:
    name = describe(lang).name
    catalogue = Catalog(lang, header_comment=f"# {project}: {name}", project=project, version="1", fuzzy=False)
    po.use_usual_plurals(catalogue)
    catalogue.revision_date = catalogue.creation_date
    catalogue.last_translator, catalogue.language_team, catalogue.msgid_bugs_address = "unknown", "none", ""
    return catalogue


def _key(message: Message) -> tuple[str, str | None]:
    return message.id if isinstance(message.id, str) else message.id[0], message.context


def _messages(texts: Iterable[Found], plurals: int) -> dict[tuple[str, str | None], Message]:
    by_text: dict[str, list[Found]] = {}
    for found in texts:
        by_text.setdefault(found.text, []).append(found)
    messages: dict[tuple[str, str | None], Message] = {}
    for text, uses in by_text.items():
        plural = next((found.plural for found in uses if found.plural), None)
        message = messages[text, None] = Message(
            (text, plural) if plural else text,
            ("",) * plurals if plural else "",
            [(found.label, found.line()) for found in uses],
            auto_comments=[found.note for found in uses],
        )
        message.flags.clear()  # Babel guesses them from the text, and takes "50% off" for a format
        if "{" in text + (plural or "") or "}" in text:
            is_template = any(found.is_template for found in uses)
            message.flags.add("python-brace-format" if is_template else "no-python-brace-format")
    return messages


def _inherit(message: Message, old: Message, plurals: int) -> None:
    strings = strings_of(old) or ("",)
    message.string = (*strings, *("",) * (plurals - len(strings))) if message.pluralizable else strings[0]
    message.user_comments, message.previous_id = old.user_comments, old.previous_id if old.fuzzy else []
    message.flags |= old.flags.difference(_FORMAT_FLAGS)
    if any(strings) and (old.pluralizable or message.pluralizable) and tuple(old.id) != tuple(message.id):
        message.flags.add("fuzzy")


def _suggest(fresh: list[Message], gone: list[Message], catalogue: Catalog) -> None:
    """An edited text gets its old translation, marked as fuzzy: it is shown once a translator has looked at it."""
    near = {_key(message)[0]: message for message in gone if _key(message)[0] in catalogue.obsolete}
    for message in fresh if len(fresh) * len(near) <= _MOST_COMPARED else ():
        for text in get_close_matches(_key(message)[0], near, n=1, cutoff=0.75):
            _inherit(message, near[text], catalogue.num_plurals)
            message.flags.add("fuzzy")
            message.previous_id = [text]


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(exist_ok=True)
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
