"""A game of one's own in the page: its title, pictures, sound, prompt and ending, and the story so far."""

import re
import zipfile

from browsing import SALTMERE, ashore, at_the_dock, button, drawing, step, story, toasts, visit
from playwright.sync_api import expect
from tutelage import Game


def picture(page, place):
    return page.locator(f".{place} img:not(.leaving)")


def test_from_the_title_to_the_ending(table, server, page):
    table.mod("ship", SALTMERE)
    page.goto(server.start().url)
    expect(page.get_by_role("heading", level=1)).to_have_text("Saltmere")
    expect(picture(page, "backdrop")).to_have_js_property("naturalWidth", 60)
    expect(button(page, "Continue")).to_have_count(0)
    expect(button(page, "Load")).to_be_disabled()
    step(page, "New game")
    expect(page.locator("#music")).to_have_js_property("paused", False)
    expect(page.get_by_label("Who goes there?")).to_be_focused()
    assert not table.save.exists()

    page.get_by_label("Who goes there?").fill("x" * 201)
    step(page, "Answer")
    expect(toasts(page)).to_contain_text("200")
    page.get_by_label("Who goes there?").fill("<b>Kit</b>")
    page.keyboard.press("Enter")
    expect(story(page)).to_contain_text("It was his boat, <b>Kit</b>.")
    expect(picture(page, "figure")).to_have_attribute("src", re.compile("ship/sad/maud%20%C3%A9.svg"))
    expect(picture(page, "figure")).to_have_js_property("naturalWidth", 60)
    expect(page.locator("#sounds")).to_have_js_property("ended", True)

    step(page, "Nod")
    expect(page.locator(":is(.backdrop, .figure) img")).to_have_count(0)
    expect(page.locator("#music")).to_have_js_property("paused", True)
    step(page, "Undo")
    expect(picture(page, "backdrop")).to_have_attribute("src", re.compile("quay.svg"))
    expect(page.locator("#music")).to_have_js_property("paused", False)
    step(page, "Nod")
    step(page, "Go to Net loft")
    expect(picture(page, "backdrop")).to_have_attribute("src", re.compile("loft.svg"))

    step(page, "Set sail")
    expect(story(page).get_by_role("heading")).to_have_text("Away")
    expect(button(page, "Fish")).to_have_count(0)
    page.goto(server.url)
    step(page, "Continue")
    step(page, "New game")
    expect(page.get_by_label("Who goes there?")).to_be_visible()
    expect(story(page)).not_to_contain_text("Away")
    assert [copy["placeName"] for copy in server.view(screen="saves")["shown"]["copies"]] == ["Net loft"]


def test_the_volume_is_remembered(table, server, page):
    table.mod("ship", SALTMERE)
    page.goto(server.start().url + "#story")
    page.get_by_label("Volume").fill("0.25")
    page.reload()
    expect(page.locator("#music")).to_have_js_property("volume", 0.25)
    for volume in (0, 0.25):
        step(page, "Mute")
        expect(page.locator("#sounds")).to_have_js_property("volume", volume)


def test_the_manifest_picks_the_header_and_the_rail(table, server, page):
    game = {"stats": ["nerve", "nerv"], "screens": ["creel", "journal", "jornal"]}
    table.mod("ship", SALTMERE | {"mod.json": {"game": game}})
    page.goto(server.start().url + "#story")
    expect(page.get_by_role("navigation").get_by_role("link")).to_have_text(
        ["Story", "Creel", "Journal", "Saves", "Settings"]
    )
    expect(page.get_by_role("term")).to_have_text(["Nerve"])
    for near in ("nerve", "journal"):
        expect(page.get_by_role("alert")).to_contain_text(f"Did you mean '{near}'?")


def test_bad_assets_are_warnings_and_play_goes_on(table, server, page):
    scene = """Game:Show{ background = "torn.png", music = "quay.svg" }
      Game:Say("cook", "", "Well?", { sound = "gone.ogg" }) Game:Choose{ "Well" } Game:Narrate("On we go.")"""
    cook = {"people": [{"id": "cook", "name": "Cook", "portrait": "sea.wav"}]}
    table.mod("ship", SALTMERE | {"Scenes/arrival.lua": scene, "Assets/torn.png": "no", "People/ship.ulpeople": cook})
    page.goto(server.start().url + "#story")
    for name in ("torn.png", "quay.svg", "gone.ogg", "sea.wav"):
        expect(page.get_by_role("alert")).to_contain_text(name)
    expect(page.locator("img")).to_have_count(0)
    step(page, "Well")
    expect(story(page)).to_contain_text("On we go.")


def test_only_pictures_and_sounds_in_assets_are_served(table, server):
    ship = table.mod("ship", SALTMERE | {"Assets/page.html": "<p>", "beside.svg": drawing("red")})
    (table.home / "outside.svg").write_text(drawing("red"))
    (ship / "Assets/link.svg").symlink_to(table.home / "outside.svg")
    with zipfile.ZipFile(table.mods / "oars.zip", "w") as archive:
        archive.writestr("mod.json", "{}")
        archive.writestr("Assets/oar.ogg", b"0123456789")
    server.start()
    for name in ("page.html", "link.svg", "..%2Fbeside.svg", "..%2Fmod.json", "beside.svg"):
        assert server.request(f"assets/ship/{name}")[0] == 404
    assert server.request("assets/ship/quay.svg")[2]["Content-Type"] == "image/svg+xml"
    assert server.request("assets/oars/oar.ogg", Range="bytes=2-4")[:2] == (206, b"234")
    assert server.request("assets/oars/oar.ogg", Range="bytes=8-")[2]["Content-Range"] == "bytes 8-9/10"


def test_an_svg_runs_no_script_even_when_opened_by_itself(table, server, browser):
    script = "<script>document.documentElement.setAttribute('ran', 'yes')</script>"
    table.mod("ship", {"Assets/sly.svg": drawing("red", script)})
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(server.start().url + "assets/ship/sly.svg")
        expect(page.locator("svg rect")).to_have_count(1)
        assert page.locator("svg").get_attribute("ran") is None


def test_the_story_is_the_games_after_undo_and_a_restart(table, server, page):
    at_the_dock(table, server, page)
    step(page, "Aye")
    step(page, "Sign")
    step(page, "Undo")
    expect(toasts(page)).to_contain_text("Undone: Sign")
    expect(story(page)).not_to_contain_text(re.compile("gangplank|Sign"))
    server.kill()
    page.goto(server.start().url)
    expect(story(page)).to_contain_text(re.compile("berth.*Aye.*purser"))
    expect(button(page, "Sign")).to_be_visible()


def test_a_long_story_is_shown_on_request(table, server, page):
    game = table.game()
    game.run_code('for n = 1, 300 do Game:Narrate("Line " .. n .. ".") end')
    game.save(table.save)
    page.goto(server.start().url)
    expect(page.get_by_text("Line 300.")).to_be_in_viewport()
    expect(page.get_by_text("Line 1.")).to_have_count(0)
    step(page, "Show what came before")
    expect(page.get_by_text("Line 1.")).to_have_count(1)


def test_people_panels_and_who_told_what(table, server, page):
    ashore(table)
    page.goto(server.start().url + "#story")
    expect(page.get_by_role("region", name="The room")).to_contain_text(re.compile("Here now.*Maud"))
    visit(page, "People")
    for text in ("Here now", "QuayMon · 06:00–12:00", "Net loftHome", "Trust40"):  # noqa: RUF001
        expect(page.get_by_role("article", name="Maud")).to_contain_text(text)
    expect(page.get_by_role("main")).not_to_contain_text("Cook")
    visit(page, "Journal")
    expect(page.get_by_role("region", name="Established")).to_contain_text("Told by Maud")
    visit(page, "Creel")
    step(page, "Fish")
    expect(page.get_by_role("main")).to_contain_text("HerringStill wet.3")


def test_a_failing_panel_costs_nothing_else_and_an_empty_one_is_not_listed(table, server, page):
    panels = """Panels:define("ship", "hold", "Hold", function() return {} end)
      Panels:define("ship", "log", "Log", function() error("sodden") end)"""
    table.mod("ship", {"Scripts/panels.lua": panels})
    page.goto(server.start().url)
    expect(page.get_by_role("alert")).to_contain_text("panels.lua:2: sodden")
    expect(page.get_by_role("navigation")).not_to_contain_text("Hold")
    step(page, "Sleep")
    expect(page.get_by_role("banner")).to_contain_text("16:00")


def test_settings_change_in_mid_scene_and_are_saved(table, server, page):
    table.mod("ship", SALTMERE)
    page.goto(server.start().url + "#settings")
    for typed, said in (("7", "Fog cannot be “7”"), ("0.2", "Changed: Fog")):
        page.get_by_label("Fog").fill(typed)
        page.keyboard.press("Tab")
        expect(toasts(page)).to_contain_text(said)
        expect(page.locator("body.busy")).to_have_count(0)
    page.get_by_label("Gulls").click()
    expect(page.get_by_label("Gulls")).not_to_be_checked()
    page.get_by_label("Tide").select_option("high")
    expect(toasts(page)).to_contain_text("Changed: Tide")
    game = Game.load(table.save, table.mods)
    assert [each.value for each in game.settings.list() if each.mod == "ship"] == [0.2, False, "high"]
    assert game.choice.prompt == "Who goes there?"
