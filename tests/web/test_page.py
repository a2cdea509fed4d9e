"""The game, played in Chromium."""

import re

from browsing import DOCK, GO, at_the_dock, button, chosen, details, node, prepared, step, story, visit
from playwright.sync_api import expect
from tutelage import Game


def test_study_promotion_edit_and_restart(table, server, page):
    job = """return { NAME = "Sailor", REQUIRES = { "knots" }, LEARNS = { "knots" },
      RANKS = { { NAME = "Hand", PAY = 10 }, { NAME = "Bosun", PAY = 25, REQUIRES = { "knots:34" }, SHIFTS = 1 } } }"""
    table.mod("ship", {"Scenes/dock.lua": DOCK, "Actions/go.lua": GO, "Jobs/sailor.lua": job})
    page.goto(server.start().url)
    visit(page, "Knowledge")
    page.get_by_label("Search the tree").fill("knots")
    expect(details(page).get_by_role("heading", level=2)).to_have_text("Knots")
    page.get_by_label("Hours: Study").fill("8")
    for score in (8, 16, 24, 32):
        step(page, "Study")
        expect(details(page)).to_contain_text(f"{score} / 100")

    page.get_by_label("Search the tree").fill("first aid")
    expect(chosen(page)).to_contain_text("First aid")
    page.get_by_role("link", name="Knowledge grows").click()
    expect(chosen(page)).to_contain_text("Knots")
    expect(chosen(page)).to_be_in_viewport()
    expect(details(page)).to_contain_text("32 / 100 · Basics")

    visit(page, "Work")
    step(page, "Take the job: Sailor")
    visit(page, "Knowledge")
    expect(page.get_by_label("Still needed")).to_contain_text("Needs Knots 34")
    step(page, "Work a shift")
    step(page, "Take the promotion")
    expect(page.locator(".job")).to_contain_text("Bosun · Sailor")

    visit(page, "Story")
    step(page, "Go to the dock")
    step(page, "Aye")
    table.mod("ship", {"Scenes/dock.lua": DOCK.replace('"Sign"', '"Make your mark"')})
    expect(button(page, "Make your mark")).to_be_visible()

    server.kill()
    expect(page.get_by_role("alert")).to_contain_text("server has stopped")
    server.start()
    expect(page.get_by_role("alert")).not_to_contain_text("server has stopped")
    expect(story(page)).not_to_contain_text("Go to the dock")
    expect(story(page)).to_contain_text("The purser opens his book.")
    step(page, "Make your mark")
    expect(story(page)).to_contain_text("The gangplank is drawn in.")
    game = Game.load(table.save, table.mods)
    assert (game.knowledge.score("knots"), game.jobs.current()) == (34, ("sailor", 2))
    assert game.player.get_stat("money") == 17


def test_details_of_each_kind_of_node(table, server, page):
    prepared(table, 'Knowledge:grant("knots", 42) Player:SetStat("nerve", 55) Knowledge:grant("knots", 80, "cook")')
    page.goto(server.start().url + "#knowledge?node=knots")
    for text in ("42 / 100 · Basics", "Next: Competent at 50", "75 hours to 75", "Sailor · Hand", "fades on day 52"):
        expect(details(page)).to_contain_text(text)
    node(page, "Rigging").click()
    expect(details(page)).to_contain_text("Met: Knots 25 (Basics)")
    expect(details(page)).to_contain_text("Sailor · Bosun")
    node(page, "Heights").click()
    expect(details(page)).to_contain_text("follows the stat Nerve")
    expect(button(page, "Study")).to_have_count(0)
    node(page, "Mate's ticket").click()
    expect(details(page)).to_contain_text("A qualification")

    expect(page.get_by_label("Person", exact=True)).to_be_hidden()
    server.send("minds", on=True)
    page.get_by_label("Person", exact=True).select_option(label="Cook")
    expect(node(page, "Knots")).to_have_accessible_name(re.compile("80 of 100, Skilled"))
    page.goto(server.url + "#knowledge?node=anatomy")
    expect(chosen(page)).to_contain_text("Locked")
    expect(details(page)).to_contain_text("Not met: First aid 25")
    expect(button(page, "Study")).to_have_count(0)


def test_keyboard_alone(table, server, page):
    at_the_dock(table, server, page)
    expect(button(page, "As mate")).to_have_accessible_description("Needs Rigging 50 (Competent).")
    for key, then in (("2", "Needs Rigging 50"), ("1", "The purser opens"), ("Enter", "The gangplank")):
        page.keyboard.press(key)
        expect(page.locator("#spoken")).to_contain_text(then)
    page.keyboard.press("k")
    expect(page.get_by_role("listbox")).to_be_focused()
    for key, name in (("ArrowRight", "Anatomy"), ("End", "Mate's ticket"), ("Home", "First aid")):
        page.keyboard.press(key)
        expect(chosen(page)).to_contain_text(name)
    page.keyboard.press("/")
    page.keyboard.type("knots")
    expect(details(page)).to_contain_text("Knots: 0 of 25")
    for key in ("Escape", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(details(page)).to_contain_text("1 / 100")
    expect(button(page, "Study")).to_be_focused()
    page.keyboard.press("u")
    expect(details(page)).to_contain_text("0 / 100")


def test_double_click_and_stale_tab_answer_once(table, server, page):
    at_the_dock(table, server, page)
    stale = page.context.new_page()
    stale.route("**/api/turn", lambda route: route.fulfill(json=None))
    stale.goto(server.url)
    expect(button(stale, "Aye")).to_be_visible()

    step(page, "Aye")
    button(page, "Sign").dispatch_event("click", {"detail": 2})  # the second half, after the next choice has come
    step(stale, "Aye")
    expect(stale.get_by_role("region", name="Notifications")).to_contain_text("already moved on")
    expect(button(stale, "Sign")).to_be_visible()
    assert [option["text"] for option in server.view()["choice"]["options"]] == ["Sign", "Walk away"]


def test_broken_edits_show_their_place_and_play_goes_on(table, server, page):
    at_the_dock(table, server, page)
    step(page, "Aye")
    for broken, place in ((DOCK + "\nif then", "dock.lua:8"), (DOCK.replace("ModifyStat", "Nothing"), "dock.lua:4")):
        table.mod("ship", {"Scenes/dock.lua": broken})
        expect(page.get_by_role("alert")).to_contain_text(place)
        expect(button(page, "Sign")).to_be_visible()
    table.mod("ship", {"Scenes/dock.lua": DOCK + "\nerror('overboard')"})
    expect(page.get_by_role("alert")).not_to_contain_text("not loaded")
    step(page, "Sign")
    expect(page.get_by_role("alert")).to_contain_text("dock.lua:8: overboard")
    step(page, "Dismiss")
    expect(page.get_by_role("alert")).to_be_empty()
    expect(button(page, "Sign")).to_be_visible()
    step(page, "Leave the scene")
    step(page, "Go ahead")
    step(page, "Go to the dock")
    expect(button(page, "Aye")).to_be_visible()


def test_a_mods_words_stay_words(table, server, page):
    markup = "<img src=x onerror=alert(1)><b id=injected>"
    fields = [
        {"id": "f1", "name": markup, "icon": markup, "color": "red;background:url(/x)", "order": -2},
        {"id": "f2", "icon": "constructor", "color": "url(/x)", "order": -1},
    ]
    nodes = [{"id": "__proto__", "field": "f1", "name": markup, "text": markup, "bands": [markup] * 4}]
    scene = f"""local m = [[{markup}]] Game:Say(Actor, m, m) print(("é"):sub(1, 1))
      Game:Notify{{ Title = m, Text = m, TargetKind = "knowledge", Target = "javascript:alert(1)" }}
      Game:Choose{{ m }} error(m)"""
    files = {
        "Knowledge/x.ulknowledge": {"fields": fields, "nodes": [*nodes, {"id": "n2", "field": "f2"}]},
        "Scenes/dock.lua": scene,
        "Actions/go.lua": GO,
    }
    table.mod("ship", files)
    page.goto(server.start().url)
    step(page, "Go to the dock")
    step(page, markup)
    expect(page.get_by_role("alert")).to_contain_text(markup)
    expect(story(page)).to_contain_text("\ufffd")
    expect(page.locator("img, #injected")).to_have_count(0)
    story(page).get_by_role("link").click()
    expect(details(page).get_by_role("heading", level=2)).to_have_text(markup)
    expect(page.locator("img, #injected, [style*='url(']")).to_have_count(0)


def test_a_thousand_nodes_stay_usable_on_a_phone(table, server, page):
    nodes = [
        {"id": f"n{i}", "name": f"Lore {i}", "field": "sea", "tier": i % 5, "requires": [f"n{i - 1}"] * bool(i % 5)}
        for i in range(1000)
    ]
    table.mod("ship", {"Knowledge/many.ulknowledge": {"nodes": nodes}})
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(server.start().url + "#knowledge")
    page.get_by_label("Search the tree").fill("lore 987")
    expect(chosen(page)).to_contain_text("Lore 987")
    expect(chosen(page)).to_be_in_viewport()
    expect(details(page)).to_contain_text("Needs Lore 986 25")
    assert page.locator(".node").count() < 100
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    button(page, "Show the whole tree").click()
    expect(node(page, "Lore 0")).to_be_in_viewport()
    expect(node(page, "Lore 999")).to_be_in_viewport()


def test_saving_loading_and_a_new_game(table, server, page):
    prepared(table, 'Player:SetStat("money", 321)')
    page.goto(server.start().url + "#saves")
    page.get_by_label("Name of the copy").fill("Rich")
    step(page, "Save a copy")
    server.send("wait", hours=1)
    expect(page.get_by_role("banner")).to_contain_text("09:00")
    step(page, "New game")
    expect(page.get_by_role("banner")).not_to_contain_text("321")
    visit(page, "Saves")
    step(page, "Load Before a new game")
    expect(page.get_by_role("banner")).to_contain_text("321")
    visit(page, "Saves")
    expect(button(page, "Load Rich")).to_be_visible()


def test_rooms_things_and_the_journal(table, server, page):
    chest = {"kind": "container", "in": "hold", "openable": True, "open": False, "locked": True, "key": "key"}
    world = {
        "rooms": [{"id": "deck", "name": "Deck", "exits": {"down": "hold"}}, {"id": "hold", "name": "Hold"}],
        "things": [
            {"id": "key", "name": "brass key", "in": "deck", "portable": True},
            {"id": "chest", "name": "chest", **chest},
            {"id": "map", "name": "map", "in": "chest", "text": "A cross marks the reef."},
            {"id": "wreck", "name": "The wreck was no accident", "kind": "supposition"},
        ],
    }
    files = {
        "World/ship.ulworld": world,
        "People/player.ulpeople": {"people": [{"id": "player", "location": "deck"}]},
        "Scripts/clue.lua": 'World:after("ship", "examine", "map", function() World:suppose("wreck") end)',
    }
    table.mod("ship", files)
    page.goto(server.start().url)
    room = page.get_by_role("region", name="The room")
    room.locator("summary", has_text="brass key").click()
    step(page, "Take brass key")
    step(page, "Go to Hold")
    room.locator("summary", has_text="chest").click()
    step(page, "Open chest")
    expect(page.get_by_role("region", name="Notifications")).to_contain_text("Locked: chest.")
    step(page, "Unlock chest")
    step(page, "Open chest")
    room.locator("summary", has_text="map in chest").click()
    step(page, "Examine map")
    expect(story(page)).to_contain_text("A cross marks the reef.")
    visit(page, "Journal")
    expect(page.get_by_role("region", name="Supposed")).to_contain_text("The wreck was no accident")
    expect(page.get_by_role("region", name="Known")).to_contain_text("A cross marks the reef.")
    step(page, "Undo")
    expect(page.get_by_role("main")).not_to_contain_text(re.compile("wreck|reef"))


def test_potential_affinity_and_guilds(table, server, page):
    growth = {
        "paced": {"nodes": ["knots"]},
        "influences": [{"id": "islander", "name": "Islander", "kind": "culture", "affinity": {"knots": 30}}],
        "guilds": [{"id": "riggers", "name": "Riggers", "skills": ["knots"], "tiers": [{"name": "Boy", "upTo": 50}]}],
    }
    table.mod("ship", {"Growth/ship.ulgrowth": growth})
    prepared(table, 'Growth:influence("islander") Knowledge:grant("knots", 30) Game:Wait(24 * 60)')
    page.goto(server.start().url + "#growth")
    expect(page.get_by_role("main")).to_contain_text("Islander +30")
    step(page, "Join: Riggers")
    step(page, "Take a lesson in Knots")
    expect(button(page, "Take a lesson in Knots")).to_be_disabled()
    page.get_by_role("link", name="Knots").click()
    expect(chosen(page)).to_have_accessible_name(re.compile("Rusty.*Potential 108%"))
    expect(details(page)).to_contain_text("108%")
    visit(page, "Work")
    expect(page.get_by_role("main")).to_contain_text("Affinity 115")
