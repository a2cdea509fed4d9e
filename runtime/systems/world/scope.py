"""What a person can perceive from where they are. Every walk is a loop, since containers nest without limit."""

from ...state import Map
from .places import Places
from .things import Thing, Things

Additions = Map[str, frozenset[str]]


class Scope:
    """One person's outlook, until something changes.

    `ceiling` is the room or the nearest closed opaque container; off stage there may be none.
    """

    def __init__(self, things: Things, places: Places, additions: Additions, viewer: Thing) -> None:
        self._things, self._places, self._viewer = things, places, viewer
        self._holders: list[Thing] = []
        for holder, is_part in places.around(viewer.id):
            self._holders.append(holder)
            if not is_part and places.is_opaque(holder):
                self.ceiling: str | None = holder.id
                break
        else:
            self.ceiling = places.room_of((self._holders or [viewer])[-1].id)
        self.is_lit = self._has_light()
        self._in_room = self.is_lit and self.ceiling in things.rooms
        self._added = additions.get(self.ceiling or "", frozenset()) if self._in_room else frozenset[str]()

    def all(self) -> list[Thing]:
        """Each holder is followed by what it holds, in load order."""
        within, found = self._places.within, dict[str, Thing]()
        waiting = [self._viewer]
        if self.is_lit:
            waiting += [*self._holders, *_last_first([*filter(None, map(self._things.find, self._added))])]
        else:
            found = {holder.id: holder for holder in reversed(self._holders)}
        if self._in_room:
            waiting += _last_first([thing for thing, _ in within(self.ceiling or "")])
        while waiting:
            holder = waiting.pop()
            if holder.id not in found:
                found[holder.id] = holder
                if held := within(holder.id):
                    waiting += _last_first([thing for thing, is_part in held if self._shows(holder, thing, is_part)])
        return list(found.values())

    def __contains__(self, thing: Thing) -> bool:
        """The same answer as `all` gives, for the cost of the thing's depth."""
        holders = {holder.id for holder in self._holders}
        if thing.id in holders:
            return True
        starts = {self._viewer.id, *(holders if self.is_lit else ())}
        for holder, is_part in self._places.around(thing.id):
            if thing.id in starts or thing.id in self._added:
                return True
            if not self._shows(holder, thing, is_part):
                return False
            thing = holder
        return (
            thing.id in starts
            or thing.id in self._added
            or (self._in_room and self._places.room_of(thing.id) == self.ceiling)
        )

    def _shows(self, holder: Thing, thing: Thing, is_part: bool) -> bool:
        if thing.concealed and (carrier := self._places.carrier(thing.id)) and carrier.id != self._viewer.id:
            return False
        return is_part or holder.kind == "person" or holder.id == self.ceiling or not self._places.is_opaque(holder)

    def _has_light(self) -> bool:
        if self.ceiling is None:
            return True
        room, places = self._things.rooms.get(self.ceiling), self._places
        if not room.dark if room else self._holders[-1].lit:
            return True
        waiting = [thing for thing, is_part in places.within(self.ceiling) if not is_part]
        while waiting:
            holder = waiting.pop()
            if holder.lit:
                return True
            waiting += [thing for thing, is_part in places.within(holder.id) if is_part or not places.is_opaque(holder)]
        return False


def _last_first(things: list[Thing]) -> list[Thing]:
    return sorted(things, key=lambda thing: thing.order, reverse=True)
