"""The page in other languages."""

import re

from browsing import SALTMERE, ashore, button, step, story, visit
from harness import ROOT
from playwright.sync_api import expect
from tutelage.protocol import page_texts

SCREENS = (
    "title",
    "story",
    "knowledge",
    "knowledge?node=rigging",
    "knowledge?node=ticket",
    "work",
    "journal",
    "people",
)
SCREENS += ("growth", "panel?panel=creel", "saves", "settings")
# All that is shown or read out, bar ids, dates, initials, keys and the player's own words.
TEXTS = """() => {
  const isText = (element) => !element.closest("code, time, kbd, .face, noscript, [translate=no]");
  const elements = [...document.body.querySelectorAll("*")].filter(isText);
  const own = (element) => [...element.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data);
  const keys = ["aria-label", "aria-description", "placeholder", "title"];
  const named = (element) => keys.map((key) => element.getAttribute(key));
  return [document.title, ...elements.flatMap((element) => [...own(element), ...named(element)])].filter(Boolean);
}"""


def unmarked(page):
    found = set()
    for text in page.evaluate(TEXTS):
        rest = text
        while rest != (rest := re.sub("⟦[^⟦⟧]*⟧|Kit", "", rest)):
            pass
        found |= {text} if re.search(r"[^\W\d]{2}", rest) else set()
    return found


def test_no_screen_has_text_that_cannot_be_translated(table, server, page):
    ashore(table)
    server.start("--lang", "pseudo")
    for command in ({"do": "act", "action": "study", "hours": 8, "target": "knots"},) * 4:
        server.send(**command)
    server.send("hire", job="sailor")
    server.send("guild", verb="join", id="riggers")
    server.send("save")
    found = set()
    for screen in SCREENS:
        page.goto(f"{server.url}?{screen}#{screen}")
        expect(page.locator("main > div > *").first).to_be_attached()
        found |= unmarked(page)
    page.goto(f"{server.url}#story")
    for command in (
        {"do": "undo"},
        {"do": "act", "action": "sail"},
        {"do": "restart"},
        {"do": "choose", "answer": "Kit"},
    ):
        before = page.locator("#spoken").text_content()
        server.send(**command)
        expect(page.locator("#spoken")).not_to_have_text(before)
        found |= unmarked(page)
    assert found == set()


def test_the_page_has_exactly_the_labels_that_it_uses():
    scripts = "".join(file.read_text() for file in (ROOT / "runtime/web/page").glob("*.js"))
    assert set(re.findall(r'\bt\("(\w+)"', scripts)) == {name for name in vars(page_texts) if name.isupper()}


def test_the_menu_changes_the_language_in_mid_scene_and_it_is_remembered(table, server, page):
    french = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\nmsgid "Nod"\nmsgstr "Acquiescer"\n'
    table.mod("ship", SALTMERE | {"Locale/fr.po": french, "Locale/ar.po": french.replace("Acquiescer", "أومئ")})
    server.start().send("choose", answer="Kit")
    saved = table.save.read_bytes()
    page.goto(server.url + "#settings")
    page.get_by_label("Language").select_option("Français")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    server.kill()
    page.goto(server.start().url + "#story")
    expect(button(page, "Acquiescer")).to_be_visible()
    expect(page.get_by_role("banner")).to_contain_text(re.compile("lundi", re.I))
    server.send("language", code="ar")
    expect(button(page, "أومئ")).to_be_visible()
    assert page.get_by_role("navigation").bounding_box()["x"] > 1000
    assert table.save.read_bytes() == saved


def test_deeds_follow_a_change_of_language(server, page):
    page.goto(server.start("--lang", "fr").url)
    server.send("act", action="study", target="first_aid")
    expect(page.locator(".told-deed")).not_to_contain_text("Study")
    server.send("language", code="en")
    expect(story(page)).to_contain_text("Study: First aid1 h")
    step(page, "Undo")
    visit(page, "Knowledge")
    expect(page.get_by_role("listbox")).to_contain_text("First aid")
