"""A waiting scene as a save holds it: its answers and its record, and for a short one the game at its start."""

from typing import Any

import msgspec
import orjson
from msgspec import Struct

from ..kernel.definitions import Source
from ..kernel.output import Choice
from ..kernel.persistence import LoadContext
from ..lua.host_tables import HostCall, HostTape
from ..lua.memory import LuaMemory
from ..lua.record import Entry
from ..saving.document import PlayedMod, canonical, fragments
from ..schema.codec import Packed
from .passage import MOST_REPLAYED, Answer, Passage, Run

_LONG_REPLY = 200  # bytes; a longer one is saved once, however many passages got it


class SavedPassage(Struct, omit_defaults=True):
    """See `Passage`. `answer` is the one that it began with."""

    record: list[Entry]
    site: int
    marks: list[int]
    written: int
    answer: Answer | None = None
    looped: bool = False


class SavedStart(Struct, rename="camel"):
    """What differed as the scene began: sections (null if there was none), and how many lines have come since."""

    mods: dict[str, PlayedMod] | None
    state: dict[str, Any]
    lines: int
    host_calls: list[Any]


class SavedScene(Struct):
    id: str
    actor: str | None
    answers: int
    passages: list[SavedPassage]
    start: SavedStart | None = None

    def restored(self, source: Source) -> Passage:
        """Its last passage, for a rebuild. The choices are not known until then."""
        run, passage = Run(source, self.actor), None
        for depth, saved in enumerate(self.passages):
            passage = Passage(
                run,
                passage,
                saved.answer,
                None,
                Choice([]),
                saved.site,
                saved.written,
                depth,
                self.answers,
                None,
                0,
                saved.looped,
                list(saved.record),
                saved.marks,
            )
        assert passage
        return passage


class SceneOfFormat1(Struct, rename="camel"):
    """It was saved with the game at its start. `changes` is a digest of what it had changed since."""

    id: str
    actor: str | None
    choices: list[tuple[int, str]]
    host_calls: list[Any]
    changes: int


def dump_scene(passage: Passage, mods: Any, state: dict[str, bytes], lines: int) -> dict[str, Any]:
    """`mods`, `state` and `lines` are the game's now, which the scene's start is compared with."""
    run = passage.run
    passages = [
        SavedPassage(each.entries, each.site, each.marks, each.written, each.answer, each.has_looped)
        for each in passage.chain()
    ]
    scene = packed(SavedScene(run.id, run.actor, passage.answers, passages))
    if run.start and passage.answers <= MOST_REPLAYED:
        before = run.start.state
        differing = {name: before.get(name) for name in before | state if before.get(name) != state.get(name)}
        scene["start"] = {
            "mods": None if run.start.mods == mods else run.start.mods,
            "state": fragments(differing),
            "lines": lines - run.lines,
            "hostCalls": run.host_tape.calls[: passage.host_calls],
        }
    return scene


def packed(scene: SavedScene) -> dict[str, Any]:
    """As plain data, without its start. A long reply stands once, in `replies`, and is named by its place there."""
    data = orjson.loads(msgspec.json.encode(msgspec.structs.replace(scene, start=None), enc_hook=str))
    replies: dict[bytes, int] = {}
    for entry in _with_replies(data):
        if entry[3] and len(text := canonical(entry[3])) > _LONG_REPLY:
            entry[3] = replies.setdefault(text, len(replies))
    return {**data, "replies": [*map(orjson.loads, replies)]}


def read_scene(data: dict[str, Any], loading: LoadContext, memory: LuaMemory) -> SavedScene:
    """With today's ids. It raises as a section does, if the save is damaged."""
    for entry in _with_replies(data):
        reply = data["replies"][entry[3]] if type(entry[3]) is int else entry[3]
        entry[3] = Packed.of(reply, loading.person).tagged()
    for passage in data["passages"]:
        passage["record"] = _adapted(passage["record"], loading, memory)
    scene = msgspec.convert(data, SavedScene)
    if not scene.passages or any(passage.answer is None for passage in scene.passages[1:]):
        raise ValueError("a scene's passages are wrong")
    scene.id, scene.actor = loading.id("scenes", scene.id), scene.actor and loading.person(scene.actor)
    return scene


def _adapted(record: list[Any], loading: LoadContext, memory: LuaMemory) -> list[Any]:
    for entry in record:
        if entry[0] in ("saw", "stored"):
            entry[1] = memory.adapt(entry[1], loading)
            for cell in entry[1] if entry[0] == "saw" else [entry[1]]:
                memory.follow_moves(cell)
        elif entry[0] == "heard":
            entry[2:] = Packed.of(entry[2], loading.person).tagged(), _adapted(entry[3], loading, memory)
    return record


def _with_replies(scene: dict[str, Any]) -> list[list[Any]]:
    return [entry for passage in scene["passages"] for entry in passage["record"] if entry[0] in ("did", "asked")]


def read_host_tape(saved: list[Any], loading: LoadContext) -> HostTape:
    def restored(tagged: Any) -> Any:
        return Packed.of(tagged, loading.person).tagged()

    calls = []
    for call in msgspec.convert(saved, list[HostCall]):
        commands = [
            (table, name, who and loading.person(who), restored(args)) for table, name, who, args in call.commands
        ]
        calls.append(HostCall(call.name, call.succeeded, restored(call.result), tuple(commands)))
    return HostTape(calls)
