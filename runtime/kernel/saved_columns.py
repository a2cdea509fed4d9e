"""A store of per-person numbers that is its own section of a save."""

from collections.abc import Callable, Mapping
from typing import Any

from ..schema.shapes import HUGE
from ..state import Array, Column, ColumnStore, Ints, Journal, Mask
from ..state.columns import Number
from .persistence import LoadContext, dump_columns
from .persons import PersonRegistry


class SavedColumns(ColumnStore):
    """Declare the `saved` columns before any that is derived from them.

    A system may set `is_saved`, which picks the rows that are worth saving; an entry of `to_save`, which gives
    other values for that column; and `on_load`, to derive the rest.
    """

    def __init__(self, journal: Journal, persons: PersonRegistry, kind: str) -> None:
        super().__init__(journal)
        self._persons, self._kind = persons, kind
        self._bounds: dict[str, tuple[float, float]] = {}
        self.to_save: dict[str, Callable[[], Array]] = {}
        self.is_saved: Callable[[Ints], Mask] | None = None
        self.on_load: Callable[[], None] = lambda: None

    def saved(self, name: str, number: Number, low: float = 0, high: float = HUGE) -> Column:
        """A column. A save that has a value out of bounds is damaged."""
        assert len(self.columns) == len(self._bounds)
        column = self.column(number)
        self._bounds[name], self.to_save[name] = (low, high), lambda: column.array
        return column

    def dump(self) -> Any:
        rows = self.in_order()
        arrays = {name: values() for name, values in self.to_save.items()}
        return dump_columns(self._persons, self, rows[self.is_saved(rows)] if self.is_saved else rows, arrays)

    def load(self, saved: Mapping[str, Any], loading: LoadContext) -> None:
        loading.store(self, saved, self._kind, self._bounds)
        self.on_load()
