"""State declared once: it is then undone, saved, loaded, renamed, and carried for mods that are off."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ..schema.shapes import Shape, fields_of, shape_of
from ..state import Journal, Map
from .persistence import LoadContext, Section
from .persons import PersonRegistry
from .registry import Registry
from .saved_columns import SavedColumns

PERSON: Final = "person"  # a part of a key that is a person's index in the game, and their id in a save
TEXT: Final = "text"  # a part of a key that no mod renames
Migration = Callable[[Any], Any]


class SavedState:
    """The sections of a save. An empty one is left out of the file, and one that the file lacks stays empty."""

    def __init__(self, journal: Journal, persons: PersonRegistry, registry: Registry) -> None:
        self._journal, self._persons, self._registry = journal, persons, registry
        self.sections: dict[str, Section] = {}
        self.carried: dict[str, Any] = {}  # the saved sections that no installed system declares

    def map(self, name: str, key: Sequence[str], value: Any, migrations: Sequence[Migration] = ()) -> Map[Any, Any]:
        """A saved dictionary. Its keys are tuples, or single values if `key` has one part.

        Each part is PERSON, TEXT, or a key of `renamed` such as "actions". `value` is a type that msgspec can check,
        and the ids that it marks with `ref` are renamed too.
        The nth of the `migrations` turns the section as version n saved it into version n + 1.
        """
        held: Map[Any, Any] = Map(self._journal)
        dump, load = partial(self._dump_map, held, key), partial(self._load_map, held, key, value)
        self.add(name, Section(dump, load, migrations=migrations))
        return held

    def columns(self, name: str, kind: str) -> SavedColumns:
        """Saved numbers for each person and id, where the ids are of this kind of `renamed`."""
        store = SavedColumns(self._journal, self._persons, kind)
        self.add(name, Section(store.dump, store.load, is_large=True))
        return store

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
            if isinstance(value, Struct):  # as it would be loaded, where a float that was given as 3 is 3.0
                value = msgspec.convert(msgspec.to_builtins(value, enc_hook=str), type(value))
            table[last] = msgspec.to_builtins(value, enc_hook=str)
        return dumped

    def _load_map(self, held: Map[Any, Any], parts: Sequence[str], kind: Any, saved: Any, loading: LoadContext) -> None:
        entries: list[tuple[tuple[Any, ...], Any]] = [((), saved)]
        for part in parts:
            today = loading.index_of.__getitem__ if part == PERSON else partial(loading.id, part)
            entries = [((*key, today(id)), inner) for key, table in entries for id, inner in table.items()]
        shape, kinds = shape_of(kind), {ref: name for name, ref in self._registry.renamable.items()}
        for key, value in entries:
            held.data[key if len(parts) > 1 else key[0]] = _renamed(msgspec.convert(value, kind), shape, kinds, loading)


def _renamed(value: Any, shape: Shape, kinds: Mapping[str, str], loading: LoadContext) -> Any:
    """The value with today's ids. `kinds` has the key of `renamed` for each kind of `ref`."""
    if type(value) is str and shape.ref and shape.ref in kinds:
        return loading.id(kinds[shape.ref], value)
    if isinstance(value, list | tuple) and len(shape.parts) == 1:
        items = type(value)(_renamed(item, shape.parts[0], kinds, loading) for item in value)
        return value if items == value else items  # a default is left out of a save only while it is the same object
    if isinstance(value, Struct) and shape.record:
        parts = {field.attribute: field.shape for field in fields_of(shape.record).values()}
        return replace(value, **{key: _renamed(getattr(value, key), parts[key], kinds, loading) for key in parts})
    return value
