"""The `Test` table, which only the files in a mod's Tests folder are given."""

import json
from collections.abc import Sequence
from typing import Any

from ..errors import CallError
from ..game.director import Step
from ..game.game import Game
from ..game.inspector import Inspector
from ..kernel.api import Api, query, static
from ..kernel.output import Print, Show
from ..kernel.scenes import SceneName
from ..kernel.sim import Sim
from ..schema.codec import pack, whole
from ..schema.shapes import Amount, Function, Name, Record, Who
from . import messages as say

_LONGEST_SHOWN = 1000


class PlayOptions(Record, frozen=True):
    """With `stop`, the scene ends at the first choice that has no answer. What it has done stays done."""

    stop: bool = False


class TestApi(Api, table="Test"):
    """For files in `Tests/`, which `tutelage test` runs. Each case gets a new game."""

    def __init__(self, sim: Sim) -> None:
        super().__init__(sim)
        self.game: Game
        self.cases: list[tuple[str, Function]] = []
        self.in_case = False
        self.printed: list[str] = []

    def collect(self) -> None:
        """Keep what the case itself has printed, and drop the rest of the output."""
        self.printed += [line.text for line in self.sim.output.take() if isinstance(line, Print)]

    @static
    def case(self, name: Name, body: Function) -> None:
        """Declare a case. It passes unless its function, or a handler that it sets off, fails."""
        if self.in_case:
            raise CallError(say.CASE_IN_CASE)
        self.cases.append((name, body))

    @query
    def play(
        self,
        scene: SceneName | None = None,
        choices: Sequence[Any] = (),
        actor: Who = None,
        options: PlayOptions | None = None,
    ) -> list[str]:
        """Play the scene and those that it starts, answering by place, id or typed text. Gives the lines of output.

        With nil for the scene, it plays the one that an action, a storylet or `Game:Start` has queued.
        """
        game, sim = self.game, self.sim
        inspector = Inspector(game)
        if inspector.is_busy:
            raise CallError(say.PLAY_IN_PLAY)
        inspector.keep_handlers()
        self.collect()
        try:
            with sim.context.off_the_clock():
                lines = self._begin(scene, actor)
                for place, answer in enumerate(choices):
                    if game.choice is None:
                        raise CallError(say.ANSWERS_OVER(answers=written(list(choices[place:]))))
                    lines += self._answer(place + 1, answer)
            if game.choice and options and options.stop:
                inspector.end_scene(quietly=True)
            elif game.choice:
                asked = game.choice.prompt or ", ".join(f"{option.n} ({option.id})" for option in game.choice.options)
                raise CallError(say.ANSWERS_SHORT(scene=inspector.waiting_at().source.name, options=asked))
        finally:
            inspector.abandon_scenes()
        return lines

    @static
    def equal(self, actual: Any, expected: Any, note: str | None = None) -> None:
        """Fail unless the two are the same. Tables are compared by their contents."""
        if written(actual) != written(expected):
            raise self._failure(say.NOT_EQUAL, actual, expected, note)

    @static
    def near(self, actual: float, expected: float, within: Amount = 1e-6) -> None:
        """Fail unless the two numbers differ by no more than this."""
        if abs(actual - expected) > within:
            raise self._failure(say.NOT_NEAR, actual, expected, within=within)

    @static
    def contains(self, lines: Sequence[str], text: str) -> None:
        """Fail unless one of the lines holds the text."""
        if not any(text in line for line in lines):
            raise self._failure(say.NOT_CONTAINED, list(lines), text)

    def _begin(self, scene: str | None, actor: Who) -> list[str]:
        scenes = self.sim.scenes
        cue, id = scenes.upcoming(), scene and scenes.resolve(scene, self.sim.context.mod)
        if cue and id in (None, cue[0]):
            scenes.dequeue(cue)
            id, actor = cue[0], actor or cue[1]
        if id is None:
            raise CallError(say.NOTHING_QUEUED)
        if not (step := self.game.run(id, actor)).ok:
            raise CallError(step.why or "")
        return _texts(step)

    def _answer(self, place: int, answer: Any) -> list[str]:
        if type(answer) not in (int, float, str):
            raise CallError(say.NOT_AN_ANSWER(place=place, actual=written(answer)))
        step = self.game.choose(answer)
        if not step.ok:
            raise CallError(say.ANSWER_REFUSED(place=place, answer=written(answer), why=step.why))
        return _texts(step)

    def _failure(self, sentence: Any, actual: Any, expected: Any, note: str | None = None, **more: Any) -> CallError:
        message = sentence(expected=_cut(written(expected)), actual=_cut(written(actual)), **more)
        return CallError(say.NOTED(note=note, message=message) if note else message)


def _texts(step: Step) -> list[str]:
    return [str(line) for line in step.output if not isinstance(line, Show)]


def written(value: Any) -> str:
    """Plain data as Lua source. Equal values, such as 50 and 50.0, read the same."""
    return _written(pack(value).tagged())


def _written(tagged: Any) -> str:
    match tagged:
        case None:
            return "nil"
        case list():
            return _table([_written(item) for item in tagged])
        case {"$float": number}:
            return str(whole(number))
        case {"$bytes": digits}:
            return repr(bytes.fromhex(digits))[1:]
        case {"$person": id}:
            return f"People:get({_written(id)})"
        case {"$pairs": pairs}:
            return _table([f"[{_written(key)}] = {_written(item)}" for key, item in pairs])
        case dict():
            keys = (key if key.isidentifier() else f"[{_written(key)}]" for key in tagged)
            return _table([f"{key} = {_written(item)}" for key, item in zip(keys, tagged.values(), strict=True)])
    return json.dumps(tagged, ensure_ascii=False)


def _table(items: list[str]) -> str:
    return f"{{ {', '.join(items)} }}" if items else "{}"


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}..."
