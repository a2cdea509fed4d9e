"""`Game:Vary`: which of some texts comes next."""

from typing import Literal

from ...kernel.saved_state import TEXT
from ...kernel.sim import Sim
from ...state import Map
from ...state.digest import digest

Mode = Literal["cycle", "stop", "shuffle"]
_STREAM = "$vary"  # no mod can have this id, so a shuffle leaves every mod's luck alone


class Variations:
    """For each list of texts, the places that have been given in its present round."""

    def __init__(self, sim: Sim) -> None:
        self._sim = sim
        self._dealt: Map[tuple[str, str], tuple[int, ...]] = sim.state.map("varied", ["scenes", TEXT], tuple[int, ...])

    def next(self, file: str, name: str, count: int, mode: Mode) -> int:
        """A place from 1 to `count`. `name` tells the list from others in its file."""
        key = file, digest(name).hex()
        dealt = self._dealt.get(key, ())
        if mode == "shuffle":
            left = sorted(set(range(1, count + 1)).difference(dealt))
            if not left:  # a new round does not begin as the last one ended
                left, dealt = [place for place in range(1, count + 1) if place != dealt[-1]] or [1], ()
            dealt = (*dealt, left[self._sim.random.bits(_STREAM) % len(left)])
        else:
            last = dealt[-1] if dealt else 0
            dealt = (last + 1 if last < count else count if mode == "stop" else 1,)
        self._dealt.put(key, dealt)
        return dealt[-1]
