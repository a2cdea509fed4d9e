"""The picture that goes with a person, for each mood."""

from typing import Annotated

from ...kernel.persons import Person
from ...kernel.saved_state import PERSON
from ...kernel.sim import Sim
from ...schema.shapes import Id, Record, ref
from .people import People

_AssetName = Annotated[str, ref("asset")]
_DEFAULT = "default"


class PortraitKeys(Record, frozen=True):
    portrait: Annotated[dict[Id, _AssetName] | str, ref("asset")] | None = None


class Portraits:
    """Portraits from mods' files are read afresh at each start. Only those given to `People:create` are saved."""

    def __init__(self, sim: Sim) -> None:
        people = sim.system(People)
        self._entries = people.shelf
        self._created = sim.state.map("people.portraits", [PERSON], str | dict[str, str])
        people.facet(PortraitKeys, self._start)

    def of(self, person: Person, mood: str | None) -> str | None:
        """The file's name. Moods match whatever their case."""
        written = getattr(self._entries.items.get(person.id), "portrait", None) or self._created.get(person.index)
        if not isinstance(written, dict):
            return written
        files: dict[str, str] = {key.casefold(): file for key, file in written.items()}
        return files.get((mood or _DEFAULT).casefold()) or files.get(_DEFAULT)

    def _start(self, person: Person, entry: PortraitKeys, is_new: bool) -> None:
        if entry.portrait and person.id not in self._entries.items:
            self._created.put(person.index, entry.portrait)
