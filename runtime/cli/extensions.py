"""The views of `show` for what mods add: panels and settings."""

from ..errors import CallError
from ..text import Template
from .show import Asked, View
from .tables import table

_WHICH_PANEL = Template("Name a panel, as in `show panel ID`. The enabled mods have: {panels}.")
_NO_PANELS = "No enabled mod has a panel."
_PANELS = ("Id", "Panel", "Mod")
_ROWS = ("Title", "Value", "Text", "Action")
_SETTINGS = ("Id", "Setting", "Value", "Takes")


def panels(asked: Asked) -> View:
    listed = asked.game.panels.list()
    return View(listed, lambda: table(_PANELS, ((panel.id, panel.name, panel.mod) for panel in listed)))


def panel(asked: Asked) -> View:
    names = {panel.id: panel.name for panel in asked.game.panels.list()}
    if asked.subject is None:
        raise CallError(_WHICH_PANEL(panels=", ".join(names)) if names else _NO_PANELS)
    rows = asked.game.panels.get(asked.subject, asked.person)
    cells = ([_cell(cell) for cell in (row.title, row.value, row.text, row.action)] for row in rows)
    return View(rows, lambda: table(_ROWS, cells, names.get(asked.subject or "")))


def settings(asked: Asked) -> View:
    listed, rows = asked.game.settings.list(), []
    for each in listed:
        options = (True, False) if each.kind == "boolean" else each.options
        takes = ", ".join(map(_cell, options)) or f"{_cell(each.min)}..{_cell(each.max)}"
        rows.append((each.id, each.name, _cell(each.value), takes))
    return View(listed, lambda: table(_SETTINGS, rows))


def _cell(value: object) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
