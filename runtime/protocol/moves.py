"""The commands that are steps of the game."""

from collections.abc import Sequence
from typing import Literal

from ..errors import CallError
from ..game.director import Step, find_option
from ..game.game import Game
from ..kernel.api import Outcome
from ..kernel.output import Narrate
from ..systems.settings.api import SettingInfo
from . import messages as say
from .commands import Move
from .playthrough import Playthrough
from .story import Told

LONGEST_WAIT = 24 * 365  # hours


class Choose(Move):
    """`answer` is an option's place as written or, for a question, the text typed."""

    answer: int | str

    def refusal(self, play: Playthrough) -> str | None:
        return None

    def name(self, play: Playthrough) -> str:
        choice = play.game.choice
        if choice and choice.prompt is not None:
            return choice.prompt
        option = choice and find_option(choice, self.answer)
        return option.text if option else ""

    def make(self, play: Playthrough, remarks: list[Told]) -> Step:
        return play.game.choose(self.answer)

    def opening(self, play: Playthrough, name: str) -> Sequence[Told]:
        """The transcript has the answer, but not the question."""
        return [Narrate(name)] if play.game.choice and play.game.choice.prompt else []


class Leave(Move):
    def refusal(self, play: Playthrough) -> str | None:
        return None

    def name(self, play: Playthrough) -> str:
        return say.LEFT_SCENE

    def make(self, play: Playthrough, remarks: list[Told]) -> Step:
        return play.game.leave()


class Scene(Move):
    """Plays a scene: any, for a modder, and in a packed game only one that was set aside."""

    id: str
    actor: str | None = None

    def refusal(self, play: Playthrough) -> str | None:
        is_offered = not play.player_mods or (self.id, self.actor) in play.game.scenes_aside
        return play.lock if is_offered else say.NOT_OFFERED

    def name(self, play: Playthrough) -> str:
        return say.PLAYED_SCENE(scene=self.id)

    def make(self, play: Playthrough, remarks: list[Told]) -> Step:
        return play.game.run(self.id, self.actor)


class Act(Move):
    action: str
    hours: float | None = None
    target: str | None = None

    def refusal(self, play: Playthrough) -> str | None:
        if play.lock or (info := next((a for a in play.game.actions.list() if a.id == self.action), None)) is None:
            return play.lock or play.game.actions.why(self.action) or say.NOT_OFFERED
        if self.hours is not None and not info.min_hours <= self.hours <= info.max_hours:
            return say.HOURS_BETWEEN(least=info.min_hours, most=info.max_hours)
        return None

    def name(self, play: Playthrough) -> str:
        name, node = play.game.views.action_name(self.action), play.chart.nodes.get(self.target or "")
        return say.AIMED(action=name, target=node.name) if node else name

    def make(self, play: Playthrough, remarks: list[Told]) -> Step:
        return play.game.do(self.action, self.hours, self.target)


class Wait(Move):
    hours: float

    def refusal(self, play: Playthrough) -> str | None:
        is_sensible = 1 <= round(self.hours * 60, 1) <= LONGEST_WAIT * 60
        return play.lock or (None if is_sensible else say.WAIT_BETWEEN(most=LONGEST_WAIT))

    def name(self, play: Playthrough) -> str:
        return say.WAITED

    def make(self, play: Playthrough, remarks: list[Told]) -> Step:
        return play.game.wait(self.hours)


class Hire(Move):
    """Takes a job or, if it has a scene for applying, starts that."""

    job: str

    def refusal(self, play: Playthrough) -> str | None:
        return play.lock or play.game.jobs.why(self.job)

    def name(self, play: Playthrough) -> str:
        job = play.game.jobs.get(self.job)
        assert job
        return say.APPLIED(name=job.name) if job.apply else say.HIRED(job=job.name)

    def make(self, play: Playthrough, remarks: list[Told]) -> Step | Outcome:
        job = play.game.jobs.get(self.job)
        return play.game.run(job.apply) if job and job.apply else play.game.jobs.hire(self.job)


class Job(Move):
    verb: Literal["work", "promote", "quit"]

    def name(self, play: Playthrough) -> str:
        career = play.game.views.career()
        if career is None or self.verb == "work":
            return say.WORKED
        return say.QUIT(job=career.name) if self.verb == "quit" else say.PROMOTED(rank=career.next_rank)

    def make(self, play: Playthrough, remarks: list[Told]) -> Outcome:
        jobs = play.game.jobs
        return {"work": jobs.work, "promote": jobs.promote, "quit": jobs.quit}[self.verb]()


class Guild(Move):
    verb: Literal["join", "advance", "lesson"]
    id: str
    skill: str = ""

    def refusal(self, play: Playthrough) -> str | None:
        guild = next((guild for guild in play.game.views.guilds() if guild.id == self.id), None)
        return play.lock or (say.NOT_OFFERED if guild is None else guild.cannot_rise if self._scene(play) else None)

    def _scene(self, play: Playthrough) -> str | None:
        guild = play.game.growth.guild(self.id)
        return guild.apply if guild and self.verb == "join" else None

    def name(self, play: Playthrough) -> str:
        guild = play.game.growth.guild(self.id)
        assert guild
        return say.APPLIED(name=guild.name) if self._scene(play) else say.AT_GUILD[self.verb](guild=guild.name)

    def make(self, play: Playthrough, remarks: list[Told]) -> Step | Outcome:
        growth = play.game.growth
        if scene := self._scene(play):
            return play.game.run(scene)
        if self.verb == "lesson":
            return growth.lesson(self.id, self.skill)
        return growth.join(self.id) if self.verb == "join" else growth.advance(self.id)


class Go(Move):
    """Takes an exit or, with no `way`, looks round."""

    way: str | None = None

    def name(self, play: Playthrough) -> str:
        room = play.game.world.room()
        return next((exit.name for exit in room.exits if exit.way == self.way), room.name) if room else ""

    def make(self, play: Playthrough, remarks: list[Told]) -> Outcome:
        world = play.game.world
        outcome = world.look() if self.way is None else world.go(self.way)
        if (room := world.room()) and (text := say.TOO_DARK if room.dark else room.text):
            remarks.append(Narrate(text))
        return outcome


class Use(Move):
    verb: Literal["examine", "search", "open", "close", "lock", "unlock", "take", "drop"]
    thing: str

    def refusal(self, play: Playthrough) -> str | None:
        world = play.game.world
        if play.lock or (thing := world.get(self.thing)) is None:
            return play.lock or say.NOT_OFFERED
        is_key_unknown = self.verb in ("lock", "unlock") and not (thing.key and world.known(thing.key))
        return say.NO_KEY if is_key_unknown else None

    def name(self, play: Playthrough) -> str:
        thing = play.game.world.get(self.thing)
        return say.USED[self.verb](thing=thing and thing.name)

    def make(self, play: Playthrough, remarks: list[Told]) -> Outcome:
        world, before = play.game.world, _in_sight(play.game)
        thing = world.get(self.thing)
        assert thing
        outcome: Outcome = getattr(world, self.verb)(thing.id, *([thing.key] if "lock" in self.verb else []))
        found = [say.FOUND(thing=name) for id, name in _in_sight(play.game).items() if id not in before]
        if self.verb == "examine":
            found.insert(0, (world.examined(thing.id) and thing.text) or say.NOTHING_SPECIAL)
        remarks += map(Narrate, found or ([say.NOTHING_FOUND] if self.verb == "search" else []))
        return outcome


class Setting(Move):
    """Changes one of the mods' settings. That is a step of the game, and can be done in mid-scene."""

    id: str
    value: bool | float | str

    def refusal(self, play: Playthrough) -> str | None:
        return say.ENDED if play.game.ended else None if self._info(play) else say.NOT_OFFERED

    def _info(self, play: Playthrough) -> SettingInfo | None:
        return next((each for each in play.game.settings.list() if each.id == self.id), None)

    def name(self, play: Playthrough) -> str:
        info = self._info(play)
        return say.CHANGED_SETTING(setting=info and info.name)

    def make(self, play: Playthrough, remarks: list[Told]) -> Outcome:
        try:
            play.game.settings.set(self.id, self.value)
        except CallError:
            info = self._info(play)
            return Outcome.unless(say.BAD_SETTING(setting=info and info.name, value=str(self.value)[:50]))
        play.notices.append(self.name(play))
        return Outcome.unless(None)

    def opening(self, play: Playthrough, name: str) -> Sequence[Told]:
        return ()


def _in_sight(game: Game) -> dict[str, str]:
    room = game.world.room()
    return {thing.id: thing.name for thing in room.things} if room else {}
