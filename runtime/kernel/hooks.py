"""The functions that mods register for events and rules, and how long each lasts."""

from collections import Counter
from collections.abc import Callable
from itertools import count
from operator import attrgetter
from typing import Any

import msgspec

from ..errors import LimitError, Problem, ScriptError, Severity
from ..schema.shapes import Function
from ..state import Map
from . import messages as say
from .core import Core, ModFunction
from .persistence import LoadContext, Section
from .removed_hook import RemovedHook

_MOST_STOPS = 10
_MOST_SHORT_BATCHES = 3
_MOST_PASSING = 20_000
_serials = count()


class Hook:
    """A registered function. A lasting one is registered at every start. `serial` orders hooks across topics."""

    __slots__ = ("function", "is_lasting", "label", "ran", "serial", "topic")

    def __init__(self, topic: str, label: str, function: Function, is_lasting: bool) -> None:
        self.topic, self.label, self.function, self.is_lasting = topic, label, function, is_lasting
        self.ran, self.serial = False, next(_serials)

    @property
    def mod(self) -> str:
        return self.function.mod if isinstance(self.function, ModFunction) else ""

    def __repr__(self) -> str:
        return f"<Hook {self.topic} {self.label}>"


class Hooks:
    """A hook from Scripts/ or the host lasts. Any other ends with its scene, since no save could hold it.

    Removing a lasting hook is a change to the game: it is undone and saved like any other.
    """

    def __init__(self, core: Core) -> None:
        self._core = core
        self._lasting: dict[str, list[Hook]] = {}
        self._passing: Map[str, tuple[Hook, ...]] = Map(core.journal)
        self.passing_by_topic = self._passing.data
        self._removed: Map[Hook, bool] = Map(core.journal)
        self._carried: list[RemovedHook] = []  # those of mods that are off, or that an edit has taken away
        self._unbatched: Counter[str] = Counter()  # how many batches in a row have ended early
        self.stops: Counter[Hook] = Counter()
        core.state.add("handlersOff", Section(self._dump, self._load))

    def add(self, topic: str, label: str, function: Function) -> None:
        core = self._core
        if core.context.loading or not isinstance(function, ModFunction):
            self._lasting.setdefault(topic, []).append(Hook(topic, label, function, True))
            return
        for hook in self._lasting.get(topic, ()):
            if (hook.label, hook.function) == (label, function):
                if not core.context.replaying:  # the game already holds what came of the call
                    self._removed.drop(hook)
                return
        passing = self._passing.get(topic, ())
        if len(passing) >= _MOST_PASSING:
            raise LimitError(say.TOO_MANY_HANDLERS(topic=topic, handlers=_MOST_PASSING))
        self._passing.put(topic, (*passing, Hook(topic, label, function, False)))

    def remove(self, topic: str | None, label: str, function: Function | None) -> None:
        for name in [topic] if topic else [*self._lasting, *self._passing.data]:
            for hook in self.of(name):
                if hook.label != label or function not in (None, hook.function):
                    continue
                if not hook.is_lasting:
                    self.remove_passing(hook)
                elif self._core.context.replaying:
                    continue
                elif self._core.context.loading or not isinstance(hook.function, ModFunction):
                    self._lasting[name].remove(hook)
                else:
                    self._removed.put(hook, True)

    def remove_passing(self, hook: Hook) -> None:
        self._passing.put(hook.topic, tuple(other for other in self._passing.data[hook.topic] if other is not hook))

    def has(self, topic: str) -> bool:
        return topic in self._lasting or topic in self._passing.data

    def of(self, topic: str) -> list[Hook]:
        """The topic's hooks as they stand now, in order of registration."""
        hooks, removed = self._lasting.get(topic, []), self._removed.data
        if removed:
            hooks = [hook for hook in hooks if hook not in removed]
        return [*hooks, *self._passing.get(topic, ())]

    def run(self, hook: Hook, args: tuple[Any, ...]) -> Any:
        """Its result. If it fails, that is reported, its changes are undone, and the result is None."""
        core = self._core
        if self.stops and self.stops[hook] >= _MOST_STOPS:
            return None
        if core.context.handler_seconds > core.limits.seconds:
            self._stop_the_wait(hook)
        hook.ran = True
        if core.probe and isinstance(hook.function, ModFunction):
            core.probe.handling(hook.topic)
        try:
            return core.atomic(core.call, hook.function, args)
        except ScriptError as error:
            core.reports.fail(error.problem.with_note(say.HANDLER_FAILED(topic=hook.topic)))
            if isinstance(error, LimitError):
                self.stops[hook] += 1
                if self.stops[hook] >= _MOST_STOPS:
                    self.warn(hook, "handler-benched", say.HANDLER_BENCHED)
            return None

    def run_each(self, topic: str, calls: list[tuple[Any, ...]]) -> int:
        """Run the topic's hooks for as many of these arguments as can be done in one batch. Gives their number."""
        hooks, core = self.of(topic), self._core
        functions: list[Any] = [
            hook.function for hook in hooks if hook.is_lasting and isinstance(hook.function, ModFunction)
        ]
        if not hooks or len(functions) < len(hooks) or self.stops or self._unbatched[topic] > _MOST_SHORT_BATCHES:
            return 0
        if core.context.handler_seconds > core.limits.seconds:
            self._stop_the_wait(hooks[0])
        done: int = functions[0].call_each(functions, calls)
        self._unbatched[topic] = self._unbatched[topic] + 1 if done < len(calls) // 8 else 0
        return done

    @property
    def passing(self) -> list[Hook]:
        """Those that end with the scene, in order of registration."""
        return sorted((hook for hooks in self._passing.data.values() for hook in hooks), key=attrgetter("serial"))

    def keep_passing(self) -> None:
        """Make them last, as those of a test case do."""
        for topic, hooks in list(self._passing.data.items()):
            self._passing.drop(topic)
            for hook in hooks:
                hook.is_lasting = True
                self._lasting.setdefault(topic, []).append(hook)

    def end_passing(self, quietly: bool = False) -> None:
        for topic, hooks in list(self._passing.data.items()):
            self._passing.drop(topic)
            for hook in hooks:
                if not hook.ran and not quietly:
                    self.warn(hook, "handler-in-scene", say.HANDLER_NEVER_RAN)

    def warn(self, hook: Hook, code: str, sentence: Callable[..., str]) -> None:
        problem = self._problem(hook, "warning", code, sentence(topic=hook.topic))
        if self._core.reports.is_new(problem):
            self._core.reports.problems.append(problem)

    def _stop_the_wait(self, hook: Hook) -> None:
        raise LimitError(
            self._problem(hook, "error", "limit", say.HANDLERS_TOO_LONG(seconds=self._core.limits.seconds))
        )

    def _problem(self, hook: Hook, severity: Severity, code: str, message: str) -> Problem:
        place = hook.function.place if isinstance(hook.function, ModFunction) else None
        label, _, line = (place or "").rpartition(":")
        sources = (source for part in self._core.definitions.sources.values() for source in part)
        file = next((source.path for source in sources if source.label == label), None)
        return Problem.of(
            severity, code, message, *((label, file, int(line)) if line.isdigit() else (place, None, None))
        )

    def _siblings(self, mod: str, label: str, topic: str) -> list[Hook]:
        return [hook for hook in self._lasting.get(topic, ()) if (hook.mod, hook.label) == (mod, label)]

    def _dump(self) -> Any:
        removed = list(self._carried)
        for hook in self._removed.data:
            siblings = self._siblings(hook.mod, hook.label, hook.topic)
            removed.append(RemovedHook(hook.mod, hook.label, hook.topic, siblings.index(hook), _codes(siblings)))
        return sorted(map(msgspec.structs.astuple, removed), key=str)

    def _load(self, saved: Any, loading: LoadContext) -> None:
        for removed in msgspec.convert(saved, list[RemovedHook]):
            removed.mod = loading.mod(removed.mod)
            siblings = self._siblings(removed.mod, removed.label, removed.topic)
            place, is_sure = removed.find(_codes(siblings), [_file(hook) for hook in siblings])
            if place is not None:
                self._removed.data[siblings[place]] = True
            elif is_sure:
                self._carried.append(removed)
            if not is_sure:
                self.warn(siblings[place or 0], "handler-changed", say.HANDLER_UNCERTAIN)


def _codes(hooks: list[Hook]) -> list[str]:
    return [hook.function.code() if isinstance(hook.function, ModFunction) else "" for hook in hooks]


def _file(hook: Hook) -> str:
    return hook.function.place.rpartition(":")[0] if isinstance(hook.function, ModFunction) else ""
