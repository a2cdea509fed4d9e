"""How far news has spread in a run, and which storylets have come up."""

import numpy as np

from ..game.game import Game
from ..game.inspector import Inspector
from ..systems.gossip.gossip import Gossip
from ..systems.storylets.storylets import Storylets
from .tally import Tally


class Chronicle:
    """Counts among everyone in the game, whether the run added them or not. It only reads."""

    def __init__(self, game: Game) -> None:
        sim = Inspector(game).sim
        self._persons, self._gossip, self._storylets = sim.persons, sim.system(Gossip), sim.system(Storylets)
        self._counted, self._before = Tally(), self._storylets.counts()

    def sample(self) -> None:
        counted, persons, sample = self._counted, self._persons, len(self._counted.townsfolk)
        townsfolk = persons.here(np.arange(len(persons.everyone)))
        townsfolk[:2] = False  # the player and the stand-in
        counted.townsfolk[sample] = int(townsfolk.sum())
        counted.news_names |= {thing.id: str(thing.name) for thing in self._gossip.news}
        for id, holds in self._gossip.holders().items():
            counted.holders[id, sample] = int((holds & townsfolk).sum())

    def tally(self) -> Tally:
        counted = self._counted
        for id, times in self._storylets.counts().items():
            if times > self._before[id]:
                counted.storylets[id], counted.storylet_runs[id] = times - self._before[id], 1
            elif why := self._storylets.why(id):
                counted.why_closed[id] = str(why)
        return counted
