"""Makes one checked definition out of the parts that mods gave for its id."""

from functools import cache
from itertools import groupby
from typing import Any

from msgspec import Struct, structs

from ..kernel.definitions import DefinitionTable, Origin
from ..kernel.sim import Sim
from ..schema import messages as values
from ..schema.patches import ADD, REMOVE, PatchError, item_id, merge
from ..schema.shapes import fields_of, shape_of
from ..schema.validation import Mention, Path, Validator
from ..text import suggestion
from . import messages as say

Table = DefinitionTable[Any]
Raw = dict[str, Any]


class Builder:
    """Fills `items` of a table from its `origins`. `mentions` has the ids that each definition names."""

    def __init__(self, sim: Sim) -> None:
        self._sim, self._problems = sim, sim.reports.problems
        self.mentions: dict[tuple[Table, str], list[Mention]] = {}

    def build(self, table: Table, id: str) -> None:
        origins, context = table.origins[id], self._sim.context
        mods = [origin.source.mod for origin in origins]
        # Read as a mod that may lack another, if there is one, so that a kind of that other's is only a warning.
        with context.scoped(mod=next((mod for mod in mods if mod in self._sim.registry.lenient_mods), mods[0])):
            merged: Raw = {}
            is_sound = True
            for are_patches, run in groupby(tuple(origins), key=lambda origin: origin.patch is not None):
                if not are_patches:
                    for origin in run:
                        merged = self._merged(table, merged, origin) if merged else origin.raw
                        is_sound = self._define(table, id, merged, origin)
                elif is_sound:
                    merged = self._patch(table, id, merged, list(run))
        if not origins:
            del table.origins[id]

    def _define(self, table: Table, id: str, merged: Raw, origin: Origin) -> bool:
        reading = self._read(table, id, merged)
        for fault in reading.faults:
            if not fault.path or fault.path[0] in origin.raw:
                self._problems.append(origin.problem(fault.severity, fault.code, fault.message, fault.path))
        return not reading.errors

    def _patch(self, table: Table, id: str, before: Raw, patches: list[Origin]) -> Raw:
        """Apply those that are sound. They are checked together, and in halves only to find one that is not."""
        try:
            merged = before
            for patch in patches:
                merged = self._merged(table, merged, patch)
        except PatchError as error:
            cause, path = str(error), error.path
        else:
            reading = self._read(table, id, merged)
            if not reading.errors:
                for fault in reading.faults:
                    origin, path = table.origin_of(id, fault.path)
                    if any(origin is patch for patch in patches):
                        self._problems.append(origin.problem(fault.severity, fault.code, fault.message, path))
                for patch in patches:
                    self._check_removals(table, id, patch)
                return merged
            fault = next(fault for fault in reading.faults if fault.severity == "error")
            path = patches[0].traced(merged, fault.path)
            cause = _new_item_note(before, patches[0], path) + fault.message
        if half := len(patches) // 2:
            return self._patch(table, id, self._patch(table, id, before, patches[:half]), patches[half:])
        self._skip(table, id, patches[0], cause, path)
        return before

    def _check_removals(self, table: Table, id: str, patch: Origin) -> None:
        """A `key-` leaves nothing in the definition for the validator to find fault with."""
        fields = fields_of(table.record)
        for edit in patch.patch or ():
            if type(edit) is not str or not edit.endswith(REMOVE):
                continue
            if (key := edit[:-1]) not in fields:
                message = values.UNKNOWN_KEY(key=key, what=f"'{id}'", hint=suggestion(key, fields))
                self._problems.append(patch.problem("warning", "unknown-key", message, (edit,)))
            elif fields[key].shape.kind != "list":
                message = values.NOT_A_LIST(edit=edit, key=key)
                self._problems.append(patch.problem("warning", "bad-patch", message, (edit,)))

    def _skip(self, table: Table, id: str, patch: Origin, cause: str, path: Path) -> None:
        self._problems.append(patch.problem("warning", "bad-patch", say.PATCH_SKIPPED(cause=cause), path))
        table.origins[id][:] = [origin for origin in table.origins[id] if origin is not patch]

    def _read(self, table: Table, id: str, merged: Raw) -> Validator:
        reading = Validator(f"'{id[:200]}'", self._sim.clauses.variants)
        record = reading.read(merged, shape_of(table.record))
        if not reading.errors:
            table.items[id], table.merged[id] = record, merged
        if not reading.errors or id not in table.items:
            self.mentions[table, id] = reading.mentions
        return reading

    def _merged(self, table: Table, old: Raw, origin: Origin) -> Raw:
        new = origin.raw if origin.patch is None else origin.patch
        if any(key in new for key in table.exclusive):
            old = {key: value for key, value in old.items() if key not in table.exclusive}
        for key, default in _default_lists(table.record).items():
            if key not in old and (key + ADD in new or key + REMOVE in new):
                old = old | {key: default}
        if table.section is None:
            self._name_own_scenes(origin)
        return merge(old, new)

    def _name_own_scenes(self, origin: Origin) -> None:
        """An effect's short name for a scene would be read as the first mod's, where several have one so named."""
        scenes: Any = self._sim.registry.ids["scene"]
        mod = origin.source.mod
        for written in (origin.raw, origin.patch or {}):
            effects = written.get("EFFECTS") or written.get("EFFECTS+")
            for effect in effects if type(effects) is list else ():
                if type(effect) is dict and type(name := effect.get("SCENE")) is str:
                    found = scenes.get(name, ())
                    own = [id for id in found if id.startswith(f"{mod}/")]
                    if len(own) == 1 < len(found):
                        effect["SCENE"] = own[0]


@cache
def _default_lists(record: type[Struct]) -> dict[str, list[Any]]:
    """The lists that hold something when a definition leaves them out, as a job's `DAYS` does."""
    return {
        key: [{} if isinstance(item, Struct) else item for item in field.default]
        for key, field in zip(fields_of(record), structs.fields(record), strict=True)
        if isinstance(field.default, tuple) and field.default
    }


def _new_item_note(before: Raw, patch: Origin, path: Path) -> str:
    """An item that was meant to change another, but has a wrong ID, fails as a new item that lacks keys."""
    match path:
        case (str(key), int(place)) if key + ADD in (patch.patch or ()):
            known = [id for item in before.get(key) or () if (id := item_id(item, key))]
            if (id := item_id(patch.raw[key][place], key)) and id not in known:
                return say.NEW_ITEM(key=key, id=id, hint=suggestion(id, known))
    return ""
