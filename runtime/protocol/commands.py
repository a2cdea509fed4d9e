"""The kinds of command that the page sends. Each gives None, or the reason that it was refused."""

from collections.abc import Sequence

from msgspec import Struct

from ..game.director import Step
from ..kernel.api import Outcome
from .changes import changes, measure
from .playthrough import Playthrough
from .story import Heading, Told


class Command(Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    """Something that the player asks for. `turn` is the one that the page was showing."""

    turn: str

    def apply(self, play: Playthrough) -> str | None:
        raise NotImplementedError


class Move(Command):
    """A command that is a step of the game. It is told in the story: its name, its lines, and what it changed."""

    def refusal(self, play: Playthrough) -> str | None:
        return play.lock

    def name(self, play: Playthrough) -> str:
        """Asked before the move is made."""
        raise NotImplementedError

    def make(self, play: Playthrough, remarks: list[Told]) -> Step | Outcome:
        """What is added to `remarks` is told if no mod has said anything."""
        raise NotImplementedError

    def opening(self, play: Playthrough, name: str) -> Sequence[Told]:
        return [Heading(name)]

    def apply(self, play: Playthrough) -> str | None:
        if why := self.refusal(play):
            return why
        game, name, remarks = play.game, self.name(play), list[Told]()
        opening, was_waiting = [*self.opening(play, name)], game.choice is not None
        position, last, before, is_done = game.position, game.last, measure(game, play.chart), False
        try:
            why = self.make(play, remarks).why
            is_done = why is None
        finally:  # a move stands even if a scene that it queued then fails
            lines = game.last.output if game.last is not last else []
            has_spoken = any(line.type not in ("notify", "show") for line in lines)
            is_done = is_done or game.position != position or bool(why and has_spoken)
            unkept = lines if game.position[1] == position[1] else []  # the transcript takes only steps that count
            if is_done:
                changed = [] if game.ended else changes(before, measure(game, play.chart))
                closing = [*unkept, *([] if has_spoken else remarks)]
                # If the move began a scene, its changes are told first, so that the choice follows the scene's lines.
                if changed:
                    (opening if game.choice and not was_waiting else closing).append(changed)
                play.story.add(game, name, position, opening, closing)
            else:
                play.story.unkept = unkept
        return None if has_spoken else why
