"""The page does a thing once, warns before a loss, and says what is locked, what things cost and what happened."""

import re
import signal

import pytest
from browsing import at_the_dock, button, chosen, details, node, prepared, step, story, toasts, visit
from playwright.sync_api import expect
from tutelage import Game

RIGGERS = {"id": "riggers", "name": "Riggers", "skills": ["knots"], "tiers": [{"name": "Boy", "upTo": 50}]}
GROWTH = {"paced": {"nodes": ["knots"]}, "guilds": [RIGGERS]}


def double_click(page, name):
    """Slowly enough that the game has answered the first half."""
    box = button(page, name).bounding_box()
    page.mouse.move(box["x"] + 10, box["y"] + 10)
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(page.locator("body.busy")).to_have_count(0)


def test_a_double_click_acts_once(server, page):
    page.goto(server.start().url)
    step(page, "Eat")
    for name, time in (("Sleep", "16:30"), ("Undo", "08:30")):
        button(page, name).scroll_into_view_if_needed()
        double_click(page, name)
        assert server.view()["clock"].endswith(time)
    visit(page, "Saves")
    page.get_by_label("Name of the copy").fill("Once")
    double_click(page, "Save a copy")
    server.send("wait", hours=1)
    expect(page.get_by_role("banner")).to_contain_text("09:30")
    requests = []
    page.on("request", lambda request: requests.append(request.post_data or ""))
    double_click(page, "New game")
    assert sum("restart" in request for request in requests) == 1
    assert {copy["slot"] for copy in server.view(screen="saves")["shown"]["copies"]} == {"Once", "Before a new game"}


def test_leaving_a_job_is_warned_of_and_applying_is_a_scene(table, server, page):
    files = {
        "Jobs/cook.lua": 'return { NAME = "Galley hand", APPLY = "trial", RANKS = { { NAME = "Scullion" } } }',
        "Scenes/trial.lua": 'Game:Choose{ "Peel" } Jobs:hire("cook")',
        "Scenes/oath.lua": 'Game:Choose{ "Swear" } Growth:join("riggers")',
        "Growth/ship.ulgrowth": {"guilds": [RIGGERS | {"apply": "oath"}]},
    }
    table.mod("ship", files)
    prepared(table, 'Knowledge:grant("knots") Jobs:hire("sailor") Jobs:work()')
    page.goto(server.start().url + "#work")
    for name in ("Quit", "Apply: Galley hand"):
        step(page, name)
        expect(page.get_by_role("alertdialog")).to_contain_text("ends your job as Hand, with the 1 shift")
        step(page, "Cancel")
    assert not server.view()["canUndo"]
    for name in ("Apply: Galley hand", "Go ahead", "Peel"):
        step(page, name)
    visit(page, "Growth")
    for name in ("Join: Riggers", "Swear"):
        step(page, name)
    game = Game.load(table.save, table.mods)
    assert (game.jobs.current(), game.growth.tier("riggers")) == (("cook", 1), 1)


def test_a_waiting_scene_locks_the_other_screens_with_the_reason(table, server, page):
    table.mod("ship", {"Growth/ship.ulgrowth": GROWTH})
    prepared(table, 'Knowledge:grant("knots") Jobs:hire("sailor")')
    at_the_dock(table, server, page)
    for screen, name in (("Work", "Work a shift"), ("Work", "Quit"), ("Growth", "Join"), ("Knowledge", "Study")):
        visit(page, screen)
        expect(button(page, name)).to_be_disabled()
        expect(page.get_by_role("main")).to_contain_text("Finish the scene first.")
    refused = server.send("job", verb="quit")
    assert (refused["why"], refused["troubles"]) == ("Finish the scene first.", [])


@pytest.mark.parametrize("hours", ["-1", "", "1e99"])
def test_senseless_hours_get_a_players_words(server, page, hours):
    page.goto(server.start().url)
    for name, why in (("Sleep", "Choose between 1 and 12 hours."), ("Wait", "You can wait from one minute to")):
        page.get_by_label(f"Hours: {name}").fill(hours)
        step(page, name)
        expect(toasts(page)).to_contain_text(why)
    expect(page.get_by_role("alert")).to_be_empty()


def test_other_minds_need_the_modders_switch(table, server, page):
    table.mod("ship", {"World/ship.ulworld": {"things": [{"id": "thief", "name": "The mate did it", "kind": "fact"}]}})
    prepared(table, 'World:establish("thief", "cook")')
    page.goto(server.start().url + "#journal?person=cook")
    expect(page.get_by_role("region", name="Established")).to_contain_text("Nothing is proved yet.")
    visit(page, "Settings")
    page.get_by_label("Show other people's minds").click()
    expect(page.get_by_label("Show other people's minds")).to_be_checked()
    visit(page, "Journal")
    page.get_by_label("Person", exact=True).select_option("Cook")
    expect(page.get_by_role("region", name="Established")).to_contain_text("The mate did it")


def test_things_answer_and_an_unknown_key_is_not_named(table, server, page):
    things = [
        {"id": "chest", "name": "chest", "kind": "container", "in": "deck", "openable": True, "open": False},
        {"id": "map", "name": "map", "in": "chest"},
        {"id": "safe", "name": "safe", "in": "deck", "openable": True, "open": False, "locked": True, "key": "key"},
        {"id": "key", "name": "secret key", "portable": True},
    ]
    world = {"rooms": [{"id": "deck"}], "things": things}
    table.mod(
        "ship", {"World/w.ulworld": world, "People/p.ulpeople": {"people": [{"id": "player", "location": "deck"}]}}
    )
    page.goto(server.start().url)
    page.locator("summary", has_text="safe").click()
    step(page, "Unlock safe")
    expect(toasts(page)).to_have_text("You have no key that fits.")
    for name, told in (("Examine safe", "You see nothing special."), ("Search safe", "You find nothing new.")):
        step(page, name)
        expect(story(page)).to_contain_text(told)
    page.locator("summary", has_text="chest").click()
    step(page, "Open chest")
    expect(story(page)).to_contain_text("Opened: chestYou find: map.")


def test_an_action_that_needs_a_subject_leads_to_a_node_that_offers_it(table, server, page):
    lesson = 'return { NAME = "Ask the rigger", EFFECTS = { { LESSON = "$target", GUILD = "riggers" } } }'
    table.mod("ship", {"Growth/ship.ulgrowth": GROWTH, "Actions/lesson.lua": lesson})
    prepared(table, 'Growth:join("riggers")')
    page.goto(server.start().url)
    page.get_by_role("link", name="Ask the rigger").click()
    expect(chosen(page)).to_contain_text("Knots")
    expect(node(page, "Rigging")).to_have_class(re.compile("dimmed"))
    step(page, "Ask the rigger")
    expect(toasts(page)).to_contain_text(re.compile(r"Ask the rigger: Knots.*Knots, potential \+"))
    expect(button(page, "Ask the rigger")).to_be_disabled()


def test_a_qualification_is_held_or_not_and_says_how_it_is_earned(table, server, page):
    files = {
        "Knowledge/more.ulknowledge": {"nodes": [{"id": "ticket", "requires": ["rigging"]}]},
        "Scenes/exam.lua": 'Qualifications:grant("ship/ticket")',
        "Actions/exam.lua": 'return { NAME = "Sit for mate", EFFECTS = { { SCENE = "exam" } } }',
    }
    table.mod("ship", files)
    page.goto(server.start().url + "#knowledge?node=ticket")
    expect(details(page)).to_contain_text(re.compile("Not held.*How it is earnedSit for mate"))
    expect(details(page)).not_to_contain_text(re.compile("100|Untrained"))
    step(page, "Sit for mate")
    expect(chosen(page).locator("small")).to_have_text("Held")


def test_demands_fading_and_prices_are_told_truly(table, server, page):
    files = {
        "Jobs/pilot.lua": 'return { NAME = "Pilot", REQUIRES = { "knots:60", "knots:75" }, RANKS = {{ NAME = "P" }} }',
        "Actions/desk.lua": """return { NAME = "Hire a tutor", HOURS = 120, EFFECTS = {
          { STAT = "money", AMOUNT = -50, TRIGGER = "START" }, { KNOWLEDGE = "$target", AMOUNT = 40 } } }""",
    }
    table.mod("ship", files)
    prepared(table, 'Knowledge:grant("knots", 42)')
    page.goto(server.start().url + "#work")
    pilot = page.get_by_role("article").filter(has_text="Pilot")
    for text in ("Knots 60now 42 · about 18 h", "Knots 75 (Skilled)now 42 · about 33 h", "Needs Knots 60."):
        expect(pilot).to_contain_text(text)
    page.goto(server.url + "#knowledge?node=rigging")
    expect(details(page)).to_contain_text("fades after 52 days")
    expect(details(page)).to_contain_text("Hire a tutor120 hMoney \N{MINUS SIGN}5040 h of practice")
    page.get_by_label("Hours: Study").fill("6")
    expect(details(page)).to_contain_text("6 h of practice")


def test_search_goes_by_what_is_shown_and_escape_ends_it(table, server, page):
    nodes = [{"id": "zzhidden", "field": "sea", "name": "Bosun\N{RIGHT SINGLE QUOTATION MARK}s call"}]
    table.mod("ship", {"Knowledge/more.ulknowledge": {"nodes": nodes}})
    page.goto(server.start().url + "#knowledge")
    for words, found in (("zzhidden", 0), ("bosun's", 1), ("mate\N{RIGHT SINGLE QUOTATION MARK}s", 1)):
        page.get_by_label("Search the tree").fill(words)
        expect(page.get_by_role("status")).to_have_text(f"{found} found")
    expect(page.locator(".dimmed").first).to_be_attached()
    page.keyboard.press("Escape")
    expect(page.locator(".dimmed")).to_have_count(0)


def test_each_deed_says_what_changed_and_undo_names_it(table, server, page):
    prepared(table, 'Knowledge:grant("knots") Jobs:hire("sailor") Player:SetStat("energy", 50)')
    page.goto(server.start().url)
    step(page, "Eat")
    expect(story(page)).to_contain_text("Eat30 minEnergy +10")
    visit(page, "Work")
    step(page, "Work a shift")
    expect(toasts(page)).to_contain_text(re.compile(r"Worked a shift8 h.*Money \+10.*Knots \+"))
    expect(page.get_by_role("main")).to_contain_text(Game.load(table.save, table.mods).jobs.cannot_work())
    for name in ("Worked a shift", "Eat"):
        step(page, "Undo")
        expect(toasts(page)).to_have_text(f"Undone: {name}")


def test_copies_are_told_apart_and_can_be_deleted(table, server, page):
    place = {"World/w.ulworld": {"rooms": [{"id": "deck", "name": "Deck"}]}}
    table.mod("ship", place)
    prepared(table, 'Knowledge:grant("knots") Jobs:hire("sailor") World:move("player", "deck") Game:Wait(48)')
    (table.home / "game.saves").mkdir()
    (table.home / "game.saves/brought.json").write_bytes(table.save.read_bytes())
    (table.home / "game.saves/torn.json").write_text("{")
    page.goto(server.start().url + "#saves")
    expect(page.get_by_role("main")).to_contain_text("broughtWednesday, day 2, 08:00 · Hand · Deck")
    expect(page.get_by_role("main")).to_contain_text("tornIt cannot be opened")
    step(page, "Save a copy")
    expect(toasts(page)).to_contain_text("brought")
    for name in ("Delete torn", "Go ahead"):
        step(page, name)
    expect(page.get_by_role("main").get_by_role("listitem")).to_have_count(1)
    assert [file.name for file in (table.home / "game.saves").glob("*.json")] == ["brought.json"]


def test_a_server_that_does_not_answer_is_named(server, page):
    page.goto(server.start().url)
    expect(button(page, "Sleep")).to_be_visible()
    server.process.send_signal(signal.SIGSTOP)
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    server.process.send_signal(signal.SIGCONT)
    expect(page.get_by_role("alert")).to_be_empty()


def test_on_a_phone_toasts_leave_the_header_and_the_rail_clear(server, page):
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(server.start().url + "#knowledge")
    step(page, "Study")
    for screen in ("Knowledge", "Saves", "Story"):
        visit(page, screen)
        if screen == "Story":
            step(page, "Undo")
        header, rail = (page.get_by_role(role).first.bounding_box() for role in ("banner", "navigation"))
        box = toasts(page).bounding_box()
        assert header["y"] + header["height"] <= box["y"] and box["y"] + box["height"] <= rail["y"]
