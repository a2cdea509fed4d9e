"""Containers whose every change can be undone. All of a game's state lives in them."""

from .arrays import Array, Floats, Ints, Mask, np
from .columns import Cells, Column, ColumnStore
from .journal import Journal, Layer, Store, finish
from .map import Map

__all__ = [
    "Array",
    "Cells",
    "Column",
    "ColumnStore",
    "Floats",
    "Ints",
    "Journal",
    "Layer",
    "Map",
    "Mask",
    "Store",
    "finish",
    "np",
]
