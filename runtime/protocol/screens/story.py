"""The Story screen."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from ...kernel.output import Narrate, Say, Show, encode_line
from ...kernel.persons import PLAYER
from ...systems.world.views import RoomView
from ..moves import LONGEST_WAIT
from ..playthrough import Playthrough
from ..requests import Asked
from ..screen_data import AsideScene, Offer, OfferGroup, Present, StoryEntry, StoryScreen
from ..story import Heading, StoryPart
from . import parts

_MOST_PRESENT = 50


def story(play: Playthrough, asked: Asked) -> StoryScreen:
    game, media = play.game, play.media
    told, has_earlier = play.story.parts(game, asked.whole)
    listed, shown = entries(play, told), game.stage.shown()
    room = game.world.room()
    people = [thing for thing in room.things if thing.kind == "person"] if room else []
    if room and (unlisted := {one.id for one in people[_MOST_PRESENT:]}):
        room = replace(room, things=[thing for thing in room.things if thing.id not in unlisted])
    is_free = play.lock is None
    return StoryScreen(
        entries=listed,
        has_earlier=has_earlier,
        background=media.usable("background", shown.get("background")) or _image_of(play, room),
        portrait=media.usable("portrait", shown.get("portrait")) or _speaker(told, listed, game.choice is not None),
        room=room if is_free else None,
        way_names=[exit.way for exit in room.exits] if room else [],
        present=[Present(one.id, one.name, parts.portrait(play, one.id)) for one in people[:_MOST_PRESENT]],
        more_present=max(len(people) - _MOST_PRESENT, 0),
        groups=_groups(play) if is_free else [],
        career=parts.career(play) if is_free else None,
        scenes_aside=[AsideScene(id, actor) for id, actor in game.scenes_aside if id in game.scenes],
        longest_wait=LONGEST_WAIT,
        longest_answer=game.views.content.longest_answer,
    )


def entries(play: Playthrough, told: Iterable[StoryPart]) -> list[StoryEntry]:
    portraits: dict[tuple[str | None, str | None], str | None] = {}

    def entry(part: StoryPart) -> StoryEntry:
        key, is_new, line = part.key, part.is_new, part.told
        if isinstance(line, Heading):
            return StoryEntry(key, is_new, title=line.text)
        if isinstance(line, list):
            return StoryEntry(key, is_new, changes=line)
        encoded, portrait, sound = encode_line(line), None, None  # type: ignore[arg-type]
        if isinstance(line, Say | Narrate | Show):
            portrait = play.media.usable("portrait", line.tags.get("portrait"))
            sound = play.media.usable("sound", line.tags.get("sound"))
        if isinstance(line, Say):
            if (speaker := (line.person, line.mood)) not in portraits:
                portraits[speaker] = parts.portrait(play, *speaker)
            portrait, encoded["mood"] = portrait or portraits[speaker], play.game.translate(line.mood)
        encoded.pop("tags", None)
        return StoryEntry(key, is_new, encoded, portrait=portrait, sound=sound)

    return [*map(entry, told)]


def _image_of(play: Playthrough, room: RoomView | None) -> str | None:
    thing = room and not room.dark and play.game.world.get(room.id)
    return play.media.usable("background", room.image, thing.mod) if room and thing else None


def _speaker(told: list[StoryPart], listed: list[StoryEntry], is_in_scene: bool) -> str | None:
    """The portrait of whoever spoke last, bar the player. It goes with the background, or with the next deed."""
    for part, entry in zip(reversed(told), reversed(listed), strict=True):
        line = part.told
        is_elsewhere = isinstance(line, Show) and not {"background", "portrait"}.isdisjoint(line.tags)
        if is_elsewhere or isinstance(line, Heading) or not (is_in_scene or part.is_new):
            break
        if line.person != PLAYER if isinstance(line, Say) else entry.portrait:
            return entry.portrait
    return None


def _groups(play: Playthrough) -> list[OfferGroup]:
    """By mod, the latest first, so that the base game's long list does not bury what the others add."""
    by_mod: dict[str, list[Offer]] = defaultdict(list)
    for offer in parts.offers(play, sorted(play.game.views.actions(), key=lambda action: action.why is not None)):
        by_mod[offer.action.mod].append(offer)
    return [
        OfferGroup(mod.id, mod.name, by_mod[mod.id]) for mod in reversed(play.game.views.mods()) if mod.id in by_mod
    ]
