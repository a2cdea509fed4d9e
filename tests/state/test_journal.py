"""Savepoints over maps and ledgers, against plain dictionaries that are copied whole."""

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from tutelage import CallError
from tutelage.state import Cells, ColumnStore, Journal, Map

PEOPLE, KEYS, VALUES = st.integers(0, 3), st.integers(1, 3), st.integers(1, 99)


class Savepoints(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.journal = Journal(lambda: None)
        self.map, self.store = Map(self.journal), ColumnStore(self.journal)
        self.column = self.store.column("int64")
        self.entries, self.cells, self.copies = {}, {}, []

    @rule(key=KEYS, value=st.none() | VALUES)
    def write_an_entry(self, key, value):
        self.map.put(key, value) if value else self.map.drop(key)
        self.entries = {key: item for key, item in (self.entries | {key: value}).items() if item}

    @rule(person=PEOPLE, key=KEYS, value=VALUES)
    def write_a_cell(self, person, key, value):
        row = self.store.claim(person, key)
        self.column.cell[row] = value
        self.cells = self.cells | {(person, key): value}

    @rule(people=st.sets(PEOPLE, min_size=1).map(sorted), key=KEYS, value=VALUES)
    def write_many_cells(self, people, key, value):
        rows = Cells(self.store, np.array(people), np.full(len(people), key)).claim()
        self.column.array[rows] = value
        self.cells = self.cells | {(person, key): value for person in people}

    @rule()
    def begin(self):
        self.journal.begin()
        self.copies.append((self.entries, self.cells))

    @precondition(lambda self: self.copies)
    @rule()
    def commit(self):
        self.journal.commit()
        self.copies.pop()

    @precondition(lambda self: self.copies)
    @rule()
    def roll_back(self):
        self.journal.rollback()
        self.entries, self.cells = self.copies.pop()

    @precondition(lambda self: self.copies)
    @rule(indexing=st.booleans())
    def look_back(self, indexing):
        def read():
            if indexing:
                assert len(self.store.in_order()) == len(self.copies[-1][1])
            assert self.held() == self.copies[-1]

        self.journal.peek([self.journal.top], read)

    def held(self):
        rows = {(person, key): row for person in range(4) for key, row in self.store.rows_of[person].items()}
        return self.map.data, {cell: self.column.cell[row] for cell, row in rows.items()}

    @invariant()
    def agrees(self):
        assert self.held() == (self.entries, self.cells)


TestSavepoints = Savepoints.TestCase
TestSavepoints.settings = settings(max_examples=60, stateful_step_count=30)


def test_a_locked_journal_refuses_writes_in_inner_savepoints_too():
    journal = Journal(lambda: None)
    entries = Map(journal)
    with journal.locked("not now"):
        journal.begin()
        with pytest.raises(CallError, match="not now"):
            entries.put(1, 1)
        journal.rollback()
    entries.put(2, 2)
    assert entries.data == {2: 2}


def test_a_store_that_grows_large_finds_every_row_before_and_after_a_rollback():
    journal = Journal(lambda: None)
    store = ColumnStore(journal)
    column = store.column("int64")

    def fill(numbers):
        for number in numbers:
            row = store.claim(number % 9000, number // 9000 + 1)
            column.cell[row] = number + 1

    def held(count):
        return [column.cell[store.rows_of[n % 9000].get(n // 9000 + 1, 0)] for n in range(count)]

    fill(range(60_000))
    journal.begin()
    fill(range(50_000, 140_000))
    assert held(140_000) == [*range(1, 140_001)]
    journal.rollback()
    assert held(140_000) == [*range(1, 60_001), *[0] * 80_000]
