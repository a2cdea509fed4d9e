"""Turns a save, or nothing, into a game in play. docs/saves.md has the rules for a scene that was waiting."""

from functools import partial
from itertools import pairwise
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from ..errors import SaveError, ScriptError
from ..kernel.definitions import Source
from ..lua.host_tables import HostTape
from ..saving import document
from ..saving import messages as say
from ..saving.document import Document, canonical
from ..saving.files import StrPath
from ..saving.migrations import changes_in_1
from ..systems.people.people import People
from ..systems.settings.settings import Settings
from .director import Director, Step
from .engine import Engine, Setup
from .mod_updates import ModUpdates
from .passage import MOST_REPLAYED, Answer, Passage, Run, Start
from .retention import records
from .saved_scene import SavedScene, SceneOfFormat1, dump_scene, packed, read_host_tape, read_scene
from .scene_stack import fitting


class _StartAgain(Exception):
    """The scene must be played again from its start, in a game that is loaded afresh."""


class LiveGame:
    """An engine with a game in it. `is_taken_back` says that it lacks some of what its save held."""

    def __init__(self, setup: Setup, seed: int, saved: Document | None, name: StrPath, missing_ok: bool) -> None:
        self.engine = engine = Engine(setup, seed)
        engine.require_sound()
        self._sim, self._saved, self._name = engine.sim, saved, name
        self.updates = ModUpdates(engine, saved.mods if saved else None)
        self.director = Director(engine, self.updates)
        self.director.keep_start = self._start_of
        self.is_taken_back = False
        self._held: list[Passage] = []
        engine.vm.memory.held = lambda: records(self._held, self.director.aside.data)
        if why := self.why_incomplete():
            if not missing_ok:
                raise SaveError(why)
            self._sim.reports.warn("missing-mod", why)
        self._loading = self.updates.load_context()
        self._sim.context.loading = False
        self._scenes: list[SavedScene] = []
        self._host_tape = HostTape()
        if saved:
            with document.reading(name):
                self._load(saved)
        self._sim.system(People).welcome(self.updates.new_mods)

    @classmethod
    def open(cls, setup: Setup, seed: int, saved: Document | None, name: StrPath, missing_ok: bool) -> "LiveGame":
        game = cls(setup, seed, saved, name, missing_ok)
        try:
            game._begin(None)
        except _StartAgain:
            assert saved
            game, scene = cls(setup, seed, game._at_start(saved), name, missing_ok), game._scenes[0]
            game._begin(scene)
        game._saved = None
        return game

    def why_incomplete(self) -> str | None:
        """What to say if mods that the save was played with are missing."""
        if not (missing := self.updates.missing):
            return None
        hints = (say.LOOKALIKE(old=old, new=new) for old in missing if (new := self.updates.lookalike(old)))
        return say.MISSING_MODS(path=self._name, mods=", ".join(missing), first=" --disable ".join(missing)) + "".join(
            hints
        )

    def dumps(self) -> bytes:
        """Code of no mod's could not be found again, so while it waits the game is saved as it was before."""
        director, passage, mods = self.director, self.director.passage, self.updates.played
        aside, lines, scene = [*map(director.aside.data.__getitem__, sorted(director.aside.data))], None, None
        start = passage and (passage.layers is not None or passage.run.start) and self._start_of(passage)
        if passage and start and self._sim.scenes.sources.get(passage.run.id) is not passage.run.source:
            state, lines = start.state, passage.run.lines
        else:
            self._held = [passage] if passage else []
            state = document.dump_state(self._sim)
            scene = dump_scene(passage, mods, state, director.transcript.count) if passage else None
        return Document(document.FORMAT, mods, scene, state, aside, director.transcript.dump(lines)).encode()

    def _start_of(self, passage: Passage) -> Start:
        run, self._held = passage.run, []
        if run.start is None:
            state = self._sim.journal.peek(passage.layers or (), partial(document.dump_state, self._sim))
            run.start = Start(self.updates.played, state)
        return run.start

    def _load(self, saved: Document) -> None:
        document.load_state(self._sim, saved.state, self._loading)
        self.director.transcript.load(saved.transcript, self._loading)
        waiting = [saved.scene] if saved.scene and saved.format > 1 else []
        self._scenes = [read_scene(each, self._loading, self.engine.vm.memory) for each in (*waiting, *saved.aside)]
        if saved.scene and saved.format == 1:
            self._host_tape = read_host_tape(msgspec.convert(saved.scene, SceneOfFormat1).host_calls, self._loading)
        elif waiting and (start := self._scenes[0].start):
            self._host_tape = read_host_tape(start.host_calls, self._loading)

    def _at_start(self, saved: Document) -> Document:
        start = self._scenes[0].start
        assert start
        state = {name: Raw(text) for name, text in self._start_state(saved, self._scenes[0]).items()}
        lines = saved.transcript[: max(len(saved.transcript) - start.lines, 0)]
        return replace(saved, mods=start.mods or saved.mods, scene=None, state=state, transcript=lines)

    @staticmethod
    def _start_state(saved: Document, scene: SavedScene) -> dict[str, bytes]:
        differing = scene.start.state if scene.start else {}
        same = {name: bytes(text) for name, text in saved.state.items() if name not in differing}
        return same | {name: canonical(part) for name, part in differing.items() if part is not None}

    def _begin(self, again: SavedScene | None) -> None:
        """All that happens before the player's first command. None of it can be undone."""
        director, saved, lines = self.director, self._saved, list[Any]()
        if saved and saved.format == 1 and saved.scene:
            self._replay_format_1(msgspec.convert(saved.scene, SceneOfFormat1))
        lines += director.step(self._open_game, again, follows=False).output
        if again:
            self._replay_from_start(again)
        try:
            director.step(lambda: None)
        except ScriptError as error:  # a queued scene that fails must not keep a player out of their game
            self._sim.reports.problems.append(error.problem)
        director.last = Step(lines + director.last.output, director.choice)
        director.history.clear()

    def _open_game(self, again: SavedScene | None) -> None:
        sim, director, saved = self._sim, self.director, self._saved
        for start in () if saved else sim.registry.on_new_game:
            start()
        if director.passage and director.passage.layers is not None:
            self._start_of(director.passage)  # now, as the layers cannot take back what follows
        self.updates.announce_updates()
        sim.system(Settings).apply(self.engine.setup.settings)
        sim.scenes.queue_owed()
        for place, scene in enumerate(self._scenes):
            is_waiting = bool(place == 0 and saved and saved.scene and saved.format > 1)
            can_return = not director.passage and not again and not sim.scenes.ended
            if not (is_waiting or can_return) or not self._resume(scene, is_waiting):
                director.aside.put(scene.id, packed(scene))
        self.engine.vm.memory.warn_of_lost_functions()
        if director.passage is None and not again:
            self.updates.announce_opening()

    def _source(self, id: str, actor: str | None) -> Source | None:
        return self._sim.scenes.sources.get(id) if not actor or actor in self._sim.persons.present else None

    def _resume(self, scene: SavedScene, is_waiting: bool) -> bool:
        """Make the scene wait again, in the game as it was saved. False if it must be set aside."""
        why: str | None = say.SCENE_GONE(scene=scene.id)
        if source := self._source(scene.id, scene.actor):
            try:
                why = self._rebuild(scene, scene.restored(source), is_waiting)
            except ScriptError as error:
                why = say.SCENE_FAILED(scene=scene.id, cause=error)
        if why:
            self.director.end_scene(quietly=True)
            if is_waiting:
                self._tell(why)
        return not why

    def _rebuild(self, scene: SavedScene, last: Passage, is_waiting: bool) -> str | None:
        director, run = self.director, last.run
        self._sim.context.in_scene = True
        rebuilt = director.stack.rebuild(last)
        if (passage := rebuilt.passage) is None:
            return say.SCENE_ENDS_SOONER(scene=scene.id)
        if passage is not last:
            chain = last.chain()
            if not passage.has_looped and sum(map(passage.is_same_choice, chain)) < 2:
                if is_waiting and scene.start and scene.answers <= MOST_REPLAYED:
                    raise _StartAgain
                answer = chain[passage.depth + 1].answer
                return say.ANSWER_GONE(scene=scene.id, answer=answer and answer.text)
            self._tell(say.BACK_AT_MENU(scene=scene.id))
            passage.has_looped = True
        passage.choice, passage.saved_marks = rebuilt.offer(), None
        passage.written = self._sim.scenes.written
        director.passage = director.stack.at = passage
        run.is_resumed = True
        if is_waiting and scene.start and self._saved and passage is last:
            run.start = Start(scene.start.mods or self._saved.mods, self._start_state(self._saved, scene))
            run.lines, run.host_tape.calls = director.transcript.count - scene.start.lines, self._host_tape.calls
            passage.host_calls = len(run.host_tape.calls)
        return None

    def _replay_from_start(self, scene: SavedScene) -> None:
        assert scene.start
        with document.reading(self._name):
            self._host_tape = read_host_tape(scene.start.host_calls, self._loading)
        passages, self.is_taken_back = scene.passages, True
        answers = [(each.answer, before.written, before.marks) for before, each in pairwise(passages) if each.answer]
        self._replay(scene.id, scene.actor, answers)

    def _replay_format_1(self, scene: SceneOfFormat1) -> None:
        start, id = document.dump_state(self._sim), self._loading.id("scenes", scene.id)
        answers = [(Answer(n, text, text), 0, list[int]()) for n, text in scene.choices]
        self.is_taken_back = True
        if self._replay(id, scene.actor and self._loading.person(scene.actor), answers):
            self.is_taken_back = changes_in_1(start, document.dump_state(self._sim)) != scene.changes
            if self.is_taken_back:
                self._tell(say.STATE_DIFFERS(scene=id))

    def _replay(self, id: str, actor: str | None, answers: list[tuple[Answer, int, list[int]]]) -> bool:
        """Play the scene in earnest, but in silence, for as long as the answers fit. True if all did."""
        director, problems, followed = self.director, self._sim.reports.problems, 0
        if (source := self._source(id, actor)) is None:
            return self._tell(say.OLD_SCENE_LOST(scene=id))
        run, known = Run(source, actor), len(problems)
        run.host_tape, run.is_resumed, self._host_tape.is_ahead = self._host_tape, True, True
        try:
            director.step(director.start, run, follows=False)
            for answer, written, marks in answers:
                passage = director.passage
                given = passage and fitting(answer, passage.choice, marks if written == passage.written else None)
                if given is None or not director.step(director.choose, given, follows=False).ok:
                    break
                followed += 1
            del problems[known:]
        except ScriptError as error:
            problems[known:] = [error.problem]
        self._host_tape.is_ahead = False
        if followed < len(answers):
            return self._tell(say.CHOICES_DIFFER(scene=id, kept=followed, made=len(answers)))
        return director.passage is not None or self._tell(say.OLD_SCENE_LOST(scene=id))

    def _tell(self, message: str) -> bool:
        self._sim.reports.warn("scene-changed", message)
        return False
