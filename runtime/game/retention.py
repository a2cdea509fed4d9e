"""Lets go of what neither undo nor a save can need any more."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from ..lua.vm import Vm
from .history import Turn
from .passage import Passage
from .transcript import Transcript


def sweep(vm: Vm, turns: Sequence[Turn], waiting: Passage | None, transcript: Transcript, aside: Any) -> None:
    vm.functions.release()
    passages = [each for each in (waiting, *(turn.passage for turn in turns)) if each]
    young = [passage for passage in passages if passage.layers is not None]  # a save may need their scene's start
    transcript.forget(min([transcript.count, *(turn.lines for turn in turns), *(each.run.lines for each in young)]))
    if vm.memory.is_used:
        layers = [layer for turn in turns for layer in turn.layers]
        layers += [layer for passage in young for layer in passage.layers or ()]
        vm.memory.forget(layers, records(passages, aside))


def records(passages: Iterable[Passage], aside: Any) -> bytes:
    """What these passages, those before them and the scenes set aside have recorded, as JSON."""
    seen: dict[Passage, None] = {}
    for passage in passages:
        each: Passage | None = passage
        while each and each not in seen:
            seen[each], each = None, each.parent
    return msgspec.json.encode([[each.entries for each in seen], aside], enc_hook=str)
