"""Containers whose every change can be undone. All of a game's state lives in them."""

from .journal import Journal, Layer, Store
from .ledger import Cells, Column, Floats, Ints, Ledger, Mask
from .map import Map

__all__ = ["Cells", "Column", "Floats", "Ints", "Journal", "Layer", "Ledger", "Map", "Mask", "Store"]
