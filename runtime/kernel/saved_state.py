"""State declared once: it is then undone, saved, loaded, renamed, and carried for mods that are off."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final

import msgspec

from ..state import ColumnStore, Journal, Map
from .persistence import LoadContext, Section, dump_columns
from .persons import PersonRegistry

PERSON: Final = "person"  # a part of a key that is a person's index in the game, and their id in a save
TEXT: Final = "text"  # a part of a key that no mod renames
Migration = Callable[[Any], Any]


class SavedState:
    """The sections of a save. An empty one is left out of the file, and one that the file lacks stays empty."""

    def __init__(self, journal: Journal, persons: PersonRegistry) -> None:
        self._journal, self._persons = journal, persons
        self.sections: dict[str, Section] = {}
        self.carried: dict[str, Any] = {}  # the saved sections that no installed system declares

    def map(
        self,
        name: str,
        key: Sequence[str],
        value: Any,
        renamed_as: str | None = None,
        migrations: Sequence[Migration] = (),
    ) -> Map[Any, Any]:
        """A saved dictionary. Its keys are tuples, or single values if `key` has one part.

        Each part is PERSON, TEXT, or a key of `renamed` such as "actions". `value` is a type that msgspec can check.
        If the values are ids, `renamed_as` is their key of `renamed`.
        The nth of the `migrations` turns the section as version n saved it into version n + 1.
        """
        held: Map[Any, Any] = Map(self._journal)
        dump, load = partial(self._dump_map, held, key), partial(self._load_map, held, key, value, renamed_as)
        self.add(name, Section(dump, load, migrations=migrations))
        return held

    def columns(self, name: str, kind: str, store: ColumnStore, bounds: dict[str, tuple[float, float]]) -> None:
        """Save a store whose keys are ids of this kind of `renamed`. `bounds` names its columns, in order."""

        def dump() -> Any:
            arrays = {name: column.array for name, column in zip(bounds, store.columns, strict=False)}
            return dump_columns(self._persons, store, store.in_order(), arrays)

        self.add(name, Section(dump, lambda saved, loading: loading.store(store, saved, kind, bounds)))

    def add(self, name: str, section: Section) -> None:
        """For state with a form of its own."""
        assert name not in self.sections, f"two sections are named {name}"
        self.sections[name] = section

    def _dump_map(self, held: Map[Any, Any], parts: Sequence[str]) -> Any:
        dumped: dict[str, Any] = {}
        everyone = self._persons.everyone
        for key, value in held.data.items():
            ids = zip(parts, key if len(parts) > 1 else [key], strict=True)
            *path, last = (everyone[id].id if part == PERSON else id for part, id in ids)
            table = dumped
            for step in path:
                table = table.setdefault(step, {})
            table[last] = msgspec.to_builtins(value, enc_hook=str)
        return dumped

    def _load_map(
        self,
        held: Map[Any, Any],
        parts: Sequence[str],
        kind: Any,
        renamed_as: str | None,
        saved: Any,
        loading: LoadContext,
    ) -> None:
        entries: list[tuple[tuple[Any, ...], Any]] = [((), saved)]
        for part in parts:
            today = loading.index_of.__getitem__ if part == PERSON else partial(loading.id, part)
            entries = [((*key, today(id)), inner) for key, table in entries for id, inner in table.items()]
        for key, value in entries:
            checked = msgspec.convert(value, kind)
            held.data[key if len(parts) > 1 else key[0]] = loading.id(renamed_as, checked) if renamed_as else checked
