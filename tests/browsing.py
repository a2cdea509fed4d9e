"""What the tests of the page share: a short scene, and ways to find things as a player would."""

import io
import re
import wave

from playwright.sync_api import expect

DOCK = """Game:Say(Actor, "Gruff", "Looking for a berth?")
local _, id = Game:Choose{ { TEXT = "Aye", ID = "aye" },
  { TEXT = "As mate", CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "rigging", SCORE = 50 } } } }
Player:ModifyStat("money", 7)
Game:Narrate("The purser opens his book.")
Game:Choose{ "Sign", "Walk away" }
Game:Narrate("The gangplank is drawn in.")"""
GO = 'return { NAME = "Go to the dock", EFFECTS = { { SCENE = "ship/dock" } } }'


def button(page, name):
    return page.get_by_role("button", name=name)


def node(page, name):
    return page.get_by_role("listbox").get_by_role("option", name=re.compile(f"^{name},"))


def chosen(page):
    return page.get_by_role("listbox").get_by_role("option", selected=True)


def details(page):
    return page.get_by_role("region", name="Chosen node")


def story(page):
    return page.get_by_role("region", name="The story so far")


def toasts(page):
    return page.get_by_role("region", name="Notifications")


def visit(page, screen):
    page.get_by_role("navigation").get_by_role("link", name=screen).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(screen)


def step(page, name):
    """Press a button, and wait for the game's answer."""
    button(page, name).click()
    expect(page.locator("body.busy")).to_have_count(0)


def at_the_dock(table, server, page):
    table.mod("ship", {"Scenes/dock.lua": DOCK, "Actions/go.lua": GO})
    page.goto(server.start().url)
    button(page, "Go to the dock").click()
    expect(button(page, "Aye")).to_be_focused()


def prepared(table, code):
    game = table.game()
    game.eval(code)
    game.save(table.save)


def drawing(colour, extra=""):
    shapes = f'<rect width="60" height="80" fill="{colour}"/>{extra}'
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="60" height="80">{shapes}</svg>'


def tone():
    """A tenth of a second, as a WAV file."""
    with io.BytesIO() as file:
        with wave.open(file, "wb") as sound:
            sound.setparams((1, 1, 8000, 0, "NONE", ""))
            sound.writeframes(bytes([96, 160]) * 400)
        return file.getvalue()


ARRIVAL = """Game:Show{ background = "quay.svg", music = "sea.wav" }
Player:SetName(Game:Ask("Who goes there?", "Robin"))
Game:Say("maud", "Sad", Game:Text("It was his boat, {name}.", { name = Player }), { sound = "gull.wav" })
Game:Choose{ "Nod" }
Game:Show{ background = false, music = false }
Game:Say({ name = "A gull" }, "", "Kyow.")
World:establish("wreck", "maud") World:tell("wreck", "maud", "player")"""

# A game with something on every screen, on top of the mod `ship`.
SALTMERE = {
    "mod.json": {
        "name": "Saltmere",
        "game": {"title": "Saltmere", "start": "arrival", "theme": {"accent": "#2288CC", "image": "quay.svg"}},
        "settings": [
            {"id": "fog", "name": "Fog", "default": 0.5, "min": 0, "max": 1},
            {"id": "gulls", "name": "Gulls", "default": True},
            {"id": "tide", "name": "Tide", "default": "low", "options": ["low", "high"]},
        ],
    },
    "Scenes/arrival.lua": ARRIVAL,
    "Scenes/sail.lua": 'Game:End{ Title = "Away", Text = "The quay shrinks." }',
    "Actions/ship.lua": """return {
      { ID = "sail", NAME = "Set sail", EFFECTS = { { SCENE = "sail" } } },
      { ID = "fish", NAME = "Fish", EFFECTS = { { STAT = "nerve", AMOUNT = 3 } } } }""",
    "Scripts/creel.lua": """Panels:define("ship", "creel", "Creel", function(who)
      return { { title = "Herring", text = "Still wet.", value = who:GetStat("nerve"), action = "fish" } } end)""",
    "Stats/liking.ulstat": {"relations": [{"id": "trust", "name": "Trust", "min": 0, "max": 100}]},
    "People/town.ulpeople": {
        "people": [
            {"id": "player", "location": "quay"},
            {
                "id": "maud",
                "name": "Maud",
                "portrait": {"default": "maud.svg", "sad": "sad/maud é.svg"},
                "home": "loft",
                "schedule": [{"days": ["Mon"], "from": 6, "to": 12, "room": "quay"}],
                "relations": {"trust": {"player": 40}},
            },
        ]
    },
    "World/town.ulworld": {
        "rooms": [
            {"id": "quay", "name": "Quay", "text": "Tar and rope.", "exits": {"up": "loft"}},
            {"id": "loft", "name": "Net loft", "image": "loft.svg", "exits": {"down": "quay"}},
        ],
        "things": [{"id": "wreck", "name": "The wreck was no accident", "kind": "fact"}],
    },
    "Growth/ship.ulgrowth": {
        "paced": {"nodes": ["knots"]},
        "guilds": [{"id": "riggers", "name": "Riggers", "skills": ["knots"], "tiers": [{"name": "Boy", "upTo": 50}]}],
    },
    **{f"Assets/{name}.svg": drawing("teal") for name in ("quay", "loft", "maud", "sad/maud é")},
    **{f"Assets/{name}.wav": tone() for name in ("sea", "gull")},
}


def ashore(table):
    """Saltmere, saved after its first scene."""
    table.mod("ship", SALTMERE)
    game = table.game()
    for answer in ("Kit", 1):
        game.choose(answer)
    game.world.look()
    game.save(table.save)
