"""The picture that goes with a person, for each mood."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from ...kernel.persons import Person
from ...kernel.saved_state import PERSON
from ...kernel.sim import Sim
from ...schema.shapes import Id, Record, ref
from . import messages as say
from .people import People

_AssetName = Annotated[str, ref("asset")]
_DEFAULT = "default"


class PortraitKeys(Record, frozen=True):
    portrait: Annotated[dict[Id, _AssetName] | str, ref("asset"), Meta(extra={"words": say.A_PORTRAIT})] | None = None


def asset_in_full(sim: Sim, name: str | None, mods: Iterable[str]) -> str | None:
    """`Mod/path`, in the first of these mods that has the file. An unknown name stays, as a host may have its own."""
    files = (sim.definitions.asset(name, mod) for mod in mods) if name else ()
    return next((f"{file.mod}/{file.name}" for file in files if file), name)


class Portraits:
    """Everyone's portraits. Those from mods' files are read afresh at each start. Those of created people are saved."""

    def __init__(self, sim: Sim) -> None:
        people = sim.system(People)
        self._sim, self._entries = sim, people.table
        self._created = sim.state.map("people.portraits", [PERSON], str | dict[str, str])
        people.facet(PortraitKeys, self._start)

    def of(self, person: Person, mood: str | None) -> str | None:
        """The file, as `Mod/path`. Moods match whatever their case."""
        written = getattr(self._entries.items.get(person.id), "portrait", None) or self._created.get(person.index)
        if isinstance(written, dict):
            files = {key.casefold(): file for key, file in written.items()}
            written = files.get((mood or _DEFAULT).casefold()) or files.get(_DEFAULT)
        mods = [origin.source.mod for origin in self._entries.origins.get(person.id, ()) if "portrait" in origin.raw]
        return asset_in_full(self._sim, written, [*reversed(mods), person.mod])

    def _start(self, person: Person, entry: PortraitKeys, is_new: bool) -> None:
        if entry.portrait and person.id not in self._entries.items:
            self._created.put(person.index, entry.portrait)
