"""Everybody's scores at once: practice, requirements and fading, as a few array operations a day."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from ...kernel.clock import DECAY
from ...kernel.persons import Person
from ...kernel.sim import Sim
from ...state import Cells, Column, ColumnStore, Floats, Ints, Mask, np
from .curve import BAND, WEEK, practised, reaches, scores_of
from .scores import Scores
from .tree import Need, Node


def pair_up(groups: Ints, counts: Sequence[int]) -> tuple[Ints, Ints]:
    """Pair each member with each item of its group. Items are numbered through all groups, as `counts` has them."""
    sizes = np.array(counts, np.int64)
    each = sizes[groups]
    members = np.repeat(np.arange(len(groups)), each)
    return members, np.arange(len(members)) + ((sizes.cumsum() - sizes)[groups] - (each.cumsum() - each))[members]


class Gate:
    """Tests many people, each against the needs of their group."""

    def __init__(self, scores: Scores, people: Ints, groups: Ints, needs: Sequence[Sequence[Need]]) -> None:
        self._count = len(people)
        members, items = pair_up(groups, [len(group) for group in needs])
        flat = [(self._source(scores, need), need.score) for group in needs for need in group]
        self._parts: list[tuple[Column, Cells, Ints, Floats | None, Floats]] = []
        for store, column in {source[:2] for source, _ in flat}:
            chosen = np.array([source[0] is store for source, _ in flat])[items]
            keys, unheld, asked = (
                np.array(each)[items[chosen]] for each in zip(*((*s[2:], n) for s, n in flat), strict=True)
            )
            cells = Cells(store, people[members[chosen]], keys)
            # Row 0 holds zeros, so most of those who have no row need no value of their own.
            self._parts.append((column, cells, members[chosen], unheld if unheld.any() else None, asked.astype(float)))

    @staticmethod
    def _source(scores: Scores, need: Need) -> tuple[ColumnStore, Column, int, float]:
        """Where the score is read, and what it is for someone with no row there. Key 0 is never held."""
        node, stats, qualifications = scores.tree.nodes.get(need.id), scores.stats, scores.qualifications
        if node is None or need.score == 0:
            return scores.store, scores.progress, 0, 0 if node else -1
        if node.kind == "study":
            return scores.store, scores.progress, node.key, 0
        if node.kind == "stat":
            stat = stats.stat(node.source)
            return stats.store, stats.value, stat.key, stat.default
        key = qualifications.store.key_of(node.source) if node.source in qualifications.declared else 0
        return qualifications.store, qualifications.held, key, 0

    def __bool__(self) -> bool:
        """False if nothing is asked of anybody."""
        return any(len(members) for _, _, members, _, _ in self._parts)

    def met(self) -> Mask:
        met = np.ones(self._count, np.bool_)
        for column, cells, members, unheld, asked in self._parts:
            values = column.array.take(rows := cells.find())
            if unheld is not None:
                values = np.where(rows, values, unheld)
            met[members.take((~reaches(values, asked)).nonzero()[0])] = False
        return met


class Practice:
    """Hours that the same people give, time after time, to the same learned nodes. No pair may be there twice."""

    def __init__(self, crowd: "Crowd", people: Ints, keys: Ints, hours: Floats) -> None:
        self.cells = Cells(crowd.scores.store, people, keys)
        self.hours, self.study, self.lapse = hours, crowd.study[keys], crowd.lapse[keys]
        self.gate = Gate(crowd.scores, people, keys, crowd.needs) or None
        self.pace = crowd.scores.pacer.pace(self.cells, self.study) if crowd.scores.paced else None


class Crowd:
    """The nightly changes to everybody's scores."""

    def __init__(self, sim: Sim, scores: Scores) -> None:
        self._sim, self.scores, self._store = sim, scores, scores.store
        self._shielded: list[tuple[Person, Node]] = []
        sim.clock.at_midnight(DECAY + 10, self._fade)

    @cached_property
    def nodes(self) -> list[Node]:
        return list(self.scores.tree.nodes.values())

    @cached_property
    def needs(self) -> list[Sequence[Need]]:
        return [(), *(node.needs for node in self.nodes)]

    @cached_property
    def study(self) -> Floats:
        return ColumnStore.by_key([node.study for node in self.nodes], 1.0)

    @cached_property
    def lapse(self) -> Ints:
        return ColumnStore.by_key([node.lapse for node in self.nodes], 0).astype(np.int32)

    @cached_property
    def learned(self) -> Mask:
        return ColumnStore.by_key([node.kind == "study" for node in self.nodes], False)

    @cached_property
    def _teaching(self) -> Mask:
        return ColumnStore.by_key([bool(node.written.teaches) for node in self.nodes], False)

    @cached_property
    def _fading(self) -> tuple[Floats, Floats]:
        written = [node.written for node in self.nodes]
        return ColumnStore.by_key([w.decay for w in written], 0.0), ColumnStore.by_key([w.floor for w in written], 0.0)

    def practise(self, practice: Practice, day: int) -> None:
        """Give the hours to each node that is open, and reset the fading clock of all."""
        scores = self.scores
        rows = practice.cells.claim()
        old, best, pace = scores.progress.array[rows], scores.best.array[rows], practice.pace
        is_open = met if practice.gate and not (met := practice.gate.met()).all() else None
        new = practised(old, practice.hours, practice.study, np.minimum, np.maximum)
        if pace:
            hours, places = practice.hours if is_open is None else practice.hours * is_open, pace.places
            new[places] = pace.practised(old[places], best[places], hours[places], day)
        if is_open is not None:
            new = np.where(is_open, new, old)
        scores.progress.array[rows] = new
        scores.best.array[rows] = np.maximum(best, new)
        scores.day.array[rows], scores.fades.array[rows] = day, practice.lapse + day
        self._announce(rows, old, new)

    def refresh(self, cells: Cells, day: int) -> None:
        """Reset the fading clocks of these learned nodes."""
        if len(cells.keys):
            rows = cells.claim()
            self.scores.day.array[rows], self.scores.fades.array[rows] = day, self.lapse[cells.keys] + day

    @contextmanager
    def shielding(self, person: Person, node: Node) -> Iterator[None]:
        """Keep the node from fading meanwhile."""
        self._shielded.append((person, node))
        try:
            yield
        finally:
            self._shielded.pop()

    def _fade(self) -> None:
        scores, store, today = self.scores, self._store, self._sim.clock.day
        rows = np.flatnonzero(scores.fades.array[: store.size] == today)
        if not len(rows):
            return
        store.touch_all()
        scores.fades.array[rows] = today + WEEK
        if self._shielded:
            rows = rows[~np.isin(rows, [scores.row(person, node) for person, node in self._shielded])]
        keys, old = store.key.array[rows].astype(np.intp), scores.progress.array[rows]
        decay, floor = (by_key[keys] for by_key in self._fading)
        floor *= scores.best.array[rows]
        new = scores.progress.array[rows] = np.minimum(old, np.maximum(old - decay, floor))
        scores.fades.array[rows[new == old]] = 0  # at rest until practised again
        self._announce(rows, old, new)

    def _announce(self, rows: Ints, old: Floats, new: Floats) -> None:
        """Bring about what follows from each band crossed, person by person and then in load order."""
        store, events = self._store, self._sim.events
        before, after = scores_of(old), scores_of(new)
        steps = after // BAND - before // BAND
        if not len(crossed := np.flatnonzero(steps)):
            return
        people, keys = store.person.array[rows[crossed]], store.key.array[rows[crossed]]
        if not events.wanted("knowledgeChanged"):
            felt = (people == 0) | (self._teaching[keys] & (steps[crossed] > 0))
            crossed, people, keys = crossed[felt], people[felt], keys[felt]
        if not len(crossed):
            return
        crossings = np.stack([people, keys, before[crossed], after[crossed]])[:, np.lexsort((keys, people))]
        # The player is notified, a leap of two bands is two events, and a stat's event comes before its node's.
        alone = np.isin(crossings[0], people[(people == 0) | (abs(steps[crossed]) > 1) | events.wanted("statChanged")])
        for index, key, was, score in crossings[:, alone].T.tolist():
            self.scores.changed(self._sim.persons.everyone[index], self.nodes[key - 1], was, score)
        self._announce_together(*crossings[:, ~alone])

    def _announce_together(self, people: Ints, keys: Ints, before: Ints, after: Ints) -> None:
        """`Scores.changed`, for crossings of one band each."""
        stats, events = self.scores.stats, self._sim.events
        teaching = self._teaching[keys] & (after > before)
        for key in np.flatnonzero(np.bincount(keys[teaching])).tolist():
            taught = people[teaching & (keys == key)]
            for id, amount in self.nodes[key - 1].written.teaches.items():
                stat = stats.stat(id)
                stats.modify_all(stat, Cells(stats.store, taught, np.full(len(taught), stat.key)), amount)
        if events.wanted("knowledgeChanged"):
            nodes = map(self._store.ids.__getitem__, keys.tolist())
            changes = zip(nodes, after.tolist(), self._sim.persons.ids(people), before.tolist(), strict=True)
            events.emit_each("knowledgeChanged", changes, people.tolist())
