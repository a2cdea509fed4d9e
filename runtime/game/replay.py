"""A save made while a scene waits: it holds the scene's start and its choices, and is played again on loading."""

from typing import Any

import msgspec

from ..errors import ScriptError
from ..kernel.persistence import LoadContext
from ..kernel.sim import Sim
from ..lua.host_tables import HostCall, Tape
from ..saving import messages as say
from ..saving.document import WaitingScene, difference, digest, dump_state
from ..schema.codec import Packed
from .director import Director
from .history import Run


def snapshot(sim: Sim, run: Run | None) -> tuple[dict[str, Any], WaitingScene | None]:
    """The state to save, and the scene that waits. Code of no mod's could not be found again, so is left out."""
    now = dump_state(sim)
    if run is None:
        return now, None
    with sim.journal.rewound():
        start = dump_state(sim)
    id = f"{run.source.mod}/{run.source.name}"
    if sim.scenes.sources.get(id) is not run.source:
        return start, None
    changes = digest(difference(start, now))
    choices, calls = list(run.choices), list(run.tape.calls)
    return start, WaitingScene(id, run.actor, run.follows, choices, calls, digest(run.source.text), changes)


def read_tape(scene: WaitingScene, loading: LoadContext) -> Tape:
    """Raises as a section does, if the save is damaged."""

    def restored(tagged: Any) -> Any:
        return Packed.of(tagged, loading.person).tagged()

    calls = []
    for call in msgspec.convert(scene.host_calls, list[HostCall]):
        commands = [
            (table, name, who and loading.person(who), restored(args)) for table, name, who, args in call.commands
        ]
        calls.append(HostCall(call.name, call.succeeded, restored(call.result), tuple(commands)))
    return Tape(calls)


def resume(sim: Sim, director: Director, scene: WaitingScene, tape: Tape, loading: LoadContext) -> None:
    id, actor = loading.id("scenes", scene.id), scene.actor and loading.id("people", scene.actor)

    def tell(message: str) -> None:
        sim.reports.warn("scene-changed", message)

    if id not in sim.scenes.sources or (actor and actor not in sim.persons.present):
        return tell(say.SCENE_GONE(scene=id))
    run = Run(sim.scenes.sources[id], actor, follows=scene.queued)
    run.tape, run.is_resumed = tape, True
    try:
        followed = director.replay(run, scene.choices)
    except ScriptError as error:
        return tell(say.SCENE_FAILED(scene=id, cause=error))
    if followed < len(scene.choices):
        return tell(say.CHOICES_DIFFER(scene=id, kept=followed, made=len(scene.choices)))
    if digest(run.source.text) != scene.source:
        tell(say.SCENE_EDITED(scene=id))
    _, replayed = snapshot(sim, director.run) if director.run else (None, None)
    if replayed is None or replayed.changes != scene.changes:
        tell(say.STATE_DIFFERS(scene=id))
    return None
