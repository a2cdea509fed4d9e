"""Containers whose every change can be undone. All of a game's state lives in them."""

from .columns import Cells, Column, ColumnStore, Floats, Ints, Mask
from .journal import Journal, Layer, Store, finish
from .map import Map

__all__ = ["Cells", "Column", "ColumnStore", "Floats", "Ints", "Journal", "Layer", "Map", "Mask", "Store", "finish"]
