"""What tools may see of a game, beyond what a host does. Nothing outside this package reaches into `Game` itself."""

from .game import Game


class Inspector:
    """A game's kernel, Lua VM, mods and director."""

    def __init__(self, game: Game) -> None:
        self.engine, self.director = game._engine, game._director
        self.sim, self.vm = self.engine.sim, self.engine.vm
