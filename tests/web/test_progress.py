"""A session never costs the player their game: not by opening, a failed save, an edit, or a mod of their own."""

import shutil
import sys

import msgspec
import pytest
from browsing import DOCK, GO, SALTMERE, button, step, story, visit
from playwright.sync_api import expect
from tutelage import Game, ModError
from tutelage.game.engine import Setup
from tutelage.protocol.requests import Asked, Request
from tutelage.protocol.session import PlaySession

MENU = """while true do
  if Game:Choose{ "Rest", "Count" } == 2 then Game:Narrate("" .. nil) end
  Game:Wait(24)
end"""


def send(session, do, **keys):
    return session.handle(msgspec.convert({"command": {"do": do, "turn": session.turn, **keys}}, Request))


def opened(table, **options):
    return PlaySession(Setup(mods=[table.mods]), table.save, **options)


def files(table):
    return {path: path.read_bytes() for path in table.home.rglob("game*") if path.is_file()}


def at_the_menu(table, days=30):
    table.mod("ship", {"Scenes/menu.lua": MENU})
    session = opened(table)
    send(session, "scene", id="menu")
    for _ in range(days):
        send(session, "choose", answer=1)
    return session


def test_opening_looking_and_reloading_write_nothing(table):
    at_the_menu(table)
    before = files(table)
    table.mod("ship", {"Scenes/menu.lua": 'Game:Narrate("No menu now.")'})
    session = opened(table)
    for screen in ("title", "story", "saves", "settings"):
        session.handle(Request(Asked(screen)))
    session.take_in_edit()
    send(session, "dismiss")
    session.autosave()
    assert files(table) == before and not (table.home / "game.saves").exists()


def test_a_failing_option_costs_that_click(table):
    session = at_the_menu(table)
    reply = send(session, "choose", answer=2)
    assert "menu.lua:2" in reply.troubles[0].faults[0].place
    assert reply.choice and "day 30" in reply.clock and reply.undo_name == "Rest"
    assert Game.load(table.save, table.mods).stage.day() == 30


@pytest.mark.parametrize("broken", ["", MENU + " if then", "error('early') " + MENU])
def test_a_broken_edit_never_costs_the_place(table, broken):
    session = at_the_menu(table)
    table.mod("ship", {"Scenes/menu.lua": broken})
    session.take_in_edit()
    reply = send(session, "choose", answer=1)
    assert "not loaded" in reply.troubles[0].title and "day 31" in reply.clock
    table.mod("ship", {"Scenes/menu.lua": MENU})
    session.take_in_edit()
    reply = send(session, "choose", answer=1)
    assert not reply.troubles and "day 32" in reply.clock


def test_an_edit_that_is_taken_back_loses_nothing(table):
    table.mod("ship", {"Scenes/dock.lua": DOCK})
    session = opened(table)
    send(session, "scene", id="dock")
    send(session, "choose", answer=1)
    before = session.game.dumps()
    for text in (DOCK.replace('"aye"', '"yes"').replace("Aye", "Yes"), DOCK):
        table.mod("ship", {"Scenes/dock.lua": text})
        session.take_in_edit()
        assert (session.game.dumps() == before) == (text == DOCK)
    assert table.save.read_bytes() == before


def test_a_failed_save_is_tried_again_when_play_is_stopped(table, server):
    server.start()
    (table.home / "game.json.tmp").mkdir()
    assert server.send("wait", hours=3)["troubles"]
    (table.home / "game.json.tmp").rmdir()
    server.process.terminate()
    server.process.wait(20)
    assert Game.load(table.save, table.mods).stage.hour() == 11


def test_a_scene_that_was_set_aside_can_be_started_afresh(table, server, page):
    at_the_menu(table)
    table.mod("ship", {"Scenes/menu.lua": 'Game:Narrate("A new menu.")'})
    page.goto(server.start().url)
    expect(page.get_by_role("alert")).to_contain_text("set aside")
    step(page, "Start it afresh")
    expect(story(page)).to_contain_text("A new menu.")
    expect(page.get_by_role("banner")).to_contain_text("day 30")
    expect(button(page, "Start it afresh")).to_have_count(0)


def packed(table):
    return opened(table, players_mods=table.home / "added")


def add_mod(table, name, files):
    (table.home / "added").mkdir(exist_ok=True)
    shutil.rmtree(table.home / "added" / name, ignore_errors=True)
    table.mod(name, files).rename(table.home / "added" / name)


def loaded(session):
    return {mod.id for mod in session.game.views.mods()} - {"ul_Base", "ship"}


OARS = {"Actions/row.lua": 'return { NAME = "Row", EFFECTS = { { RUN = function() Game:Set("miles", 3) end } } }'}


def test_a_packed_game_has_no_modders_tools(table):
    table.mod("ship", {"Scenes/dock.lua": DOCK, "Actions/go.lua": GO.replace("NAME", "NAM = 1, NAME")})
    assert opened(table).handle(Request()).troubles
    session = packed(table)
    assert send(session, "minds", on=True).why and send(session, "scene", id="dock").why
    reply = session.handle(Request(Asked("journal", "cook")))
    assert (reply.person, reply.shown.crowd, reply.troubles) == ("player", None, [])
    assert session.handle(Request(Asked("settings"))).shown.tools is None


def test_a_players_mod_is_turned_off_and_on_and_keeps_its_data(table):
    add_mod(table, "oars", OARS)
    session = packed(table)
    send(session, "act", action="row")
    assert not send(session, "mod", name="oars", on=False).troubles
    send(session, "wait", hours=1)
    session = packed(table)
    assert loaded(session) == set() and not session.handle(Request()).troubles
    send(session, "mod", name="oars", on=True)
    assert session.game.mods.get("oars", "miles") == 3 and session.game.stage.hour() == 10
    assert loaded(packed(table)) == {"oars"}


@pytest.mark.parametrize(
    "files",
    [
        {"Scripts/a.lua": "if then"},
        {"mod.json": "{"},
        {"mod.json": {"requires": ["absent"]}},
        {"mod.json": {"conflicts": ["ship"]}},
        {"mod.json": {"game": {"title": "Another"}}},
    ],
)
def test_a_players_broken_mod_is_named_and_the_game_opens(table, files):
    table.mod("ship", SALTMERE)
    add_mod(table, "oars", OARS)
    add_mod(table, "sails", OARS | {"Actions/row.lua": 'return { ID = "reef" }'})
    send(packed(table), "choose", answer="Kit")
    add_mod(table, "oars", OARS | files)
    session = packed(table)
    [trouble] = session.handle(Request()).troubles
    assert trouble.mod == "oars" and loaded(session) == {"sails"} and session.game.player.name == "Kit"
    assert not send(session, "mod", name="oars", on=False).troubles
    assert not packed(table).handle(Request()).troubles


def test_a_mod_that_the_player_has_deleted_locks_them_out_of_no_save(table):
    add_mod(table, "oars", OARS)
    session = packed(table)
    send(session, "act", action="row")
    send(session, "save", name="Rowed")
    shutil.rmtree(table.home / "added")
    session = packed(table)
    assert "without the mod oars" in session.handle(Request()).troubles[0].faults[0].text
    assert send(session, "restart").clock.endswith("08:00")
    assert send(session, "load", name="Rowed").clock.endswith("09:00")


def test_the_games_own_errors_are_not_blamed_on_a_players_mod(table):
    add_mod(table, "oars", OARS)
    table.mod("ship", {"Scripts/a.lua": "if then"})
    with pytest.raises(ModError, match="ship/Scripts"):
        packed(table)


PACKED = """import pathlib, sys
from tutelage.game.engine import Setup
from tutelage.protocol.session import PlaySession
from tutelage.web.server import listen, serve
home, listener = pathlib.Path(sys.argv[1]), listen(0)
print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
serve(PlaySession(Setup(mods=[home / "mods"]), home / "game.json", players_mods=home / "added"), listener)"""


def test_the_page_offers_to_turn_a_broken_mod_off(table, server, page):
    add_mod(table, "oars", {"Scripts/a.lua": "if then"})
    add_mod(table, "sails", {"mod.json": {"name": "Full sails"}} | OARS)
    page.goto(server.start(command=(sys.executable, "-c", PACKED, table.home)).url + "#settings")
    expect(page.get_by_role("alert")).to_contain_text("The mod “oars” cannot be loaded")
    step(page, "Turn it off")
    expect(page.get_by_role("alert")).to_be_empty()
    expect(page.get_by_role("main")).not_to_contain_text("Modder")
    page.get_by_label("Full sails").click()
    expect(page.get_by_label("sails", exact=True)).not_to_be_checked()
    visit(page, "Story")
    expect(button(page, "Row")).to_have_count(0)


def test_a_jobs_failing_test_locks_only_its_shift(table):
    job = """return { NAME = "Lookout", RANKS = {{ NAME = "Eye" }},
      CONDITIONS = {{ TYPE = "LUA", TEST = function() error("fog") end }} }"""
    table.mod("ship", {"Jobs/lookout.lua": job})
    reply = send(opened(table), "hire", job="lookout")
    assert "fog" in reply.shown.career.cannot_work and "lookout.lua" in reply.troubles[0].faults[0].place
    assert reply.shown.groups
