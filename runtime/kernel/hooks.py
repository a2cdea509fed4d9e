"""The functions that mods register for events and rules, and how long each lasts."""

from collections import Counter
from collections.abc import Callable
from itertools import count
from typing import Any

import msgspec

from ..errors import HoardingError, LimitError, Problem, ScriptError
from ..schema.shapes import Function
from ..state import Map
from . import messages as say
from .core import Core, ModFunction
from .persistence import Section

_MOST_STOPS = 10
_MOST_PASSING = 20_000
_serials = count()


class Hook:
    """`key` names a lasting hook in a save. A passing one has none. `serial` orders hooks across topics."""

    __slots__ = ("function", "key", "label", "ran", "serial", "topic")

    def __init__(self, topic: str, label: str, function: Function, key: str | None) -> None:
        self.topic, self.label, self.function, self.key = topic, label, function, key
        self.ran, self.serial = False, next(_serials)

    def __repr__(self) -> str:
        return f"<Hook {self.topic} {self.label}>"


class Hooks:
    """A hook from Scripts/ or the host lasts. Any other ends with its scene, since no save could hold it.

    Removing a lasting hook is a change to the game: it is undone and saved like any other.
    """

    def __init__(self, core: Core) -> None:
        self._core = core
        self._lasting: dict[str, list[Hook]] = {}
        self._places: Counter[str] = Counter()
        self._passing: Map[str, tuple[Hook, ...]] = Map(core.journal)
        self._removed: Map[str, bool] = Map(core.journal)
        self.stops: Counter[Hook] = Counter()
        core.state.add("handlersOff", Section(lambda: sorted(self._removed.data), self._load))

    def add(self, topic: str, label: str, function: Function) -> None:
        core = self._core
        if core.context.loading or not isinstance(function, ModFunction):
            file = (function.place if isinstance(function, ModFunction) else "").rpartition(":")[
                0
            ]  # not the line, which any edit may move
            place = f"{file} {label} {topic}"
            self._places[place] += 1
            hook = Hook(topic, label, function, f"{place} {self._places[place]}")
            self._lasting.setdefault(topic, []).append(hook)
            return
        for hook in self._lasting.get(topic, ()):
            if hook.key in self._removed.data and (hook.label, hook.function) == (label, function):
                self._removed.drop(hook.key or "")
                return
        passing = self._passing.get(topic, ())
        if len(passing) >= _MOST_PASSING:
            raise LimitError(say.TOO_MANY_HANDLERS(topic=topic, handlers=_MOST_PASSING))
        self._passing.put(topic, (*passing, Hook(topic, label, function, None)))

    def remove(self, topic: str | None, label: str, function: Function | None) -> None:
        for name in [topic] if topic else [*self._lasting, *self._passing.data]:
            for hook in self.of(name):
                if hook.label != label or function not in (None, hook.function):
                    continue
                if hook.key is None:
                    self._passing.put(name, tuple(other for other in self._passing.data[name] if other is not hook))
                elif self._core.context.loading or not isinstance(hook.function, ModFunction):
                    self._lasting[name].remove(hook)
                else:
                    self._removed.put(hook.key, True)

    def has(self, topic: str) -> bool:
        return topic in self._lasting or topic in self._passing.data

    def of(self, topic: str) -> list[Hook]:
        """The topic's hooks as they stand now, in order of registration."""
        hooks, removed = self._lasting.get(topic, []), self._removed.data
        if removed:
            hooks = [hook for hook in hooks if hook.key not in removed]
        return [*hooks, *self._passing.get(topic, ())]

    def run(self, hook: Hook, args: tuple[Any, ...]) -> Any:
        """Its result. If it fails, that is reported, its changes are undone, and the result is None."""
        core = self._core
        if self.stops and self.stops[hook] >= _MOST_STOPS:
            return None
        hook.ran = True
        if core.probe and isinstance(hook.function, ModFunction):
            core.probe.handling(hook.topic)
        try:
            return core.atomic(core.call, hook.function, args)
        except ScriptError as error:
            core.reports.fail(error.problem.with_note(say.HANDLER_FAILED(topic=hook.topic)))
            if isinstance(error, LimitError):
                self.stops[hook] += _MOST_STOPS if isinstance(error, HoardingError) else 1
                if self.stops[hook] >= _MOST_STOPS:
                    self._warn(hook, "handler-benched", say.HANDLER_BENCHED)
            return None

    @property
    def passing(self) -> list[Hook]:
        return [hook for hooks in self._passing.data.values() for hook in hooks]

    def keep_passing(self) -> None:
        """Make them last, as those of a test case do."""
        for topic, hooks in list(self._passing.data.items()):
            self._passing.drop(topic)
            for hook in hooks:
                self._places[topic] += 1
                hook.key = f"{topic} {self._places[topic]}"
                self._lasting.setdefault(topic, []).append(hook)

    def end_passing(self) -> None:
        for topic, hooks in list(self._passing.data.items()):
            self._passing.drop(topic)
            for hook in hooks:
                if not hook.ran:
                    self._warn(hook, "handler-in-scene", say.HANDLER_NEVER_RAN)

    def forget_scripted(self) -> None:
        """Before Scripts/ run again, in a new Lua state."""
        self._places.clear()
        for hooks in self._lasting.values():
            hooks[:] = [hook for hook in hooks if not isinstance(hook.function, ModFunction)]

    def _warn(self, hook: Hook, code: str, sentence: Callable[..., str]) -> None:
        place = hook.function.place if isinstance(hook.function, ModFunction) else None
        label, _, line = (place or "").rpartition(":")
        files = (
            source.path for part in self._core.definitions.sources.values() for source in part if source.label == label
        )
        where = (label, next(files, None), int(line)) if line.isdigit() else (place, None, None)
        problem = Problem.of("warning", code, sentence(topic=hook.topic), *where)
        if self._core.reports.is_new(problem):
            self._core.reports.problems.append(problem)

    def _load(self, saved: Any, _: object) -> None:
        self._removed.data.update(dict.fromkeys(msgspec.convert(saved, list[str]), True))
