"""Where each node goes: a panel for each field, a column for each tier, and rows ordered so that few lines cross.

`x` counts columns and `y` counts rows. The page turns them into pixels.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from graphlib import TopologicalSorter
from itertools import accumulate, pairwise
from statistics import fmean

from msgspec import Struct

HEADING, MARGIN = 0.85, 0.3  # rows above a panel's nodes, and below them
_LANE = 0.25  # the height that a line takes in a column that it passes through
_LONGEST_LANE = 8
_SWEEPS = 4
_ROWS_TO_A_COLUMN = 2.3


class Item(Struct, frozen=True):
    id: str
    field: str
    tier: int
    needs: Sequence[str]


class Panel(Struct):
    field: str
    tiers: list[int]
    height: float
    x: int = 0
    y: float = 0


class Layout(Struct):
    """`places` has each node's column and the middle of its row. `lanes` has the rows that a long line passes at."""

    panels: list[Panel]
    places: dict[str, tuple[int, float]]
    lanes: dict[tuple[str, str], list[float]]


class _Slot:
    """A node, or the place where a line passes through a column."""

    def __init__(self, column: int, height: float) -> None:
        self.column, self.height, self.y = column, height, 0.0
        self.left: list[_Slot] = []
        self.right: list[_Slot] = []


def lay_out(items: Sequence[Item]) -> Layout:
    """The items come by field, in the order of the screen. Their needs form no cycle."""
    by_field: dict[str, dict[str, Item]] = defaultdict(dict)
    for item in items:
        by_field[item.field][item.id] = item
    fields = [_Field(id, members) for id, members in by_field.items()]
    layout = Layout([field.panel for field in fields], {}, {})
    _pack(layout.panels)
    for field in fields:
        x, y = field.panel.x, field.panel.y + HEADING
        layout.places |= {id: (x + slot.column, round(y + slot.y, 2)) for id, slot in field.slots.items()}
        layout.lanes |= {link: [round(y + slot.y, 2) for slot in lane] for link, lane in field.lanes.items()}
    return layout


class _Field:
    def __init__(self, id: str, items: Mapping[str, Item]) -> None:
        levels = _levels(items)
        columns = {level: place for place, level in enumerate(sorted(set(levels.values())))}
        self.slots = {id: _Slot(columns[levels[id]], 1) for id in items}
        self.lanes: dict[tuple[str, str], list[_Slot]] = {}
        for item in items.values():
            for need in dict.fromkeys(item.needs):
                if need in items:
                    self._link(need, item.id)
        filled = [0.0] * len(columns)
        for family in sorted(_families(list(self.slots.values())), key=lambda family: len(family) == 1):
            _arrange(family)
            drop = max(filled[slot.column] - slot.y + slot.height / 2 for slot in family)
            for slot in family:
                slot.y += drop
                filled[slot.column] = max(filled[slot.column], slot.y + slot.height / 2)
        self.panel = Panel(id, [tier for tier, _ in columns], HEADING + max(filled) + MARGIN)

    def _link(self, need: str, id: str) -> None:
        start, end = self.slots[need], self.slots[id]
        if 0 < end.column - start.column <= _LONGEST_LANE:
            lane = self.lanes[need, id] = [_Slot(column, _LANE) for column in range(start.column + 1, end.column)]
            for left, right in pairwise([start, *lane, end]):
                left.right.append(right)
                right.left.append(left)


def _levels(items: Mapping[str, Item]) -> dict[str, tuple[int, int]]:
    """Each node's tier, and its depth among what it needs of the same tier: those get a column of their own."""
    peers = {id: [n for n in item.needs if n in items and items[n].tier == item.tier] for id, item in items.items()}
    levels: dict[str, tuple[int, int]] = {}
    for id in TopologicalSorter(peers).static_order():
        levels[id] = items[id].tier, max((levels[need][1] + 1 for need in peers[id]), default=0)
    return levels


def _families(slots: list[_Slot]) -> Iterator[list[_Slot]]:
    """The groups that lines hold together."""
    seen: set[_Slot] = set()
    for first in slots:
        family, waiting = [], [first]
        while waiting:
            if (slot := waiting.pop()) not in seen:
                seen.add(slot)
                family.append(slot)
                waiting += reversed(slot.left + slot.right)
        if family:
            yield family


def _arrange(family: list[_Slot]) -> None:
    """Sweep right and left, moving each slot toward its neighbours in the column just done."""
    by_column: dict[int, list[_Slot]] = defaultdict(list)
    for slot in family:
        slot.y = len(by_column[slot.column])
        by_column[slot.column].append(slot)
    columns = [by_column[column] for column in sorted(by_column)]
    for _ in range(_SWEEPS if len(columns) > 1 else 0):
        for column in reversed(columns):
            _settle(column, {slot: fmean([other.y for other in slot.right or [slot]]) for slot in column})
        for column in columns[1:]:
            _settle(column, {slot: fmean([other.y for other in slot.left or [slot]]) for slot in column})


def _settle(column: list[_Slot], wished: Mapping[_Slot, float]) -> None:
    """Put each slot as near its wished row as it can be without overlap: slots that collide move as one block."""
    column.sort(key=wished.__getitem__)
    offsets = list(accumulate(((a.height + b.height) / 2 for a, b in pairwise(column)), initial=0.0))
    blocks: list[tuple[float, int]] = []
    for slot, offset in zip(column, offsets, strict=True):
        top, size = wished[slot] - offset, 1
        while blocks and blocks[-1][0] > top:
            above, count = blocks.pop()
            top, size = (above * count + top * size) / (count + size), count + size
        blocks.append((top, size))
    tops = (top for top, size in blocks for _ in range(size))
    for slot, top, offset in zip(column, tops, offsets, strict=True):
        slot.y = top + offset


def _pack(panels: list[Panel]) -> None:
    """Drop each panel, in order, at the highest free place on a sheet about the shape of a screen."""
    area = sum(len(panel.tiers) * panel.height for panel in panels)
    width = max([round(math.sqrt(area / _ROWS_TO_A_COLUMN)), *(len(panel.tiers) for panel in panels)])
    filled = [0.0] * width
    for panel in panels:
        span = len(panel.tiers)
        panel.y, panel.x = min((max(filled[x : x + span]), x) for x in range(width - span + 1))
        filled[panel.x : panel.x + span] = [panel.y + panel.height] * span
