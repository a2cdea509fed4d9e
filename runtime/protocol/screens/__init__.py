"""What each screen of the page shows. A screen is a function of the playthrough and of what was asked."""

from collections.abc import Callable

from ..playthrough import Playthrough
from ..requests import Asked, Screen
from ..screen_data import Shown
from . import knowledge, life, menus, story

SCREENS: dict[Screen, Callable[[Playthrough, Asked], Shown]] = {
    "title": menus.title,
    "story": story.story,
    "knowledge": knowledge.knowledge,
    "node": knowledge.node,
    "work": life.work,
    "journal": life.journal,
    "people": life.people,
    "panel": life.panel,
    "growth": life.growth,
    "saves": menus.saves,
    "settings": menus.settings,
}
