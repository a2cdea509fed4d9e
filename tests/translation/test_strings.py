"""`tutelage strings`."""

import re
import subprocess

from babel.messages.pofile import read_po
from translating import po, texts

SCENE = r"""local MOTTOS = { "Heave", "Ho" }
local function mutter(words) Game:Say("cook", "Low", words) end
Game:Say("cook", "", "100% \"sure\" {of it}\n\u{e9}\065")
mutter("Bah")
Game:Narrate(MOTTOS[1] or [[
Long]])
local options = { "Stay", Game:Get("armed") and "Fight", { ID = "off", TEXT = "Run",
  CONDITIONS = { { TYPE = "STAT", STAT = "nerve", MIN = 5, WHY = "Afraid" } } } }
table.insert(options, "Hide")
Game:Notify{ Title = "News", Text = "Two " .. "halves", TargetKind = "knowledge", Target = "knots" }
Game:Say({ name = "Gull" }, "", Game:Text({ "{n} fish", "{n} fishes" }, { n = 2 }), { sound = "gull.ogg" })
Game:Narrate("Day " .. Game:Day())
Game:Narrate(("Hour %d."):format(8))
Game:Set("Not a text", require("far").words) -- "Nor is this."
if Game:Get("mood") == "Quite sad" then error("Never shown.") end
Game:Choose(options)
Game:End{ Title = Game:Ask("Name?", "Bo") }"""


def strings(table, *more, lang="fr", mod="tale", **options):
    ran = table.cli("strings", "--mods", table.mods / mod, "--lang", lang, *more, mods=False, **options)
    return ran, table.mods / mod / f"Locale/{lang}.po"


def messages(path):
    with path.open("rb") as file:
        return {message.id: message for message in read_po(file) if message.id}


def tale(table, scene=SCENE):
    people = {"people": [{"id": "cook", "name": "Cook"}]}
    files = {"Scenes/s.lua": scene, "Lib/far.lua": 'return { words = "From afar." }', "People/p.ulpeople": people}
    table.mod("tale", files | {"Tests/t.lua": 'Test:case("A test.", function() Game:Narrate("No.") end)'})


def test_it_finds_what_a_player_reads_and_nothing_else(table):
    tale(table)
    ran, path = strings(table)
    found = messages(path)
    assert set(found) == {
        *("Cook", "Heave", "Ho", "Low", '100% "sure" {of it}\néA', "Bah", "Long", "Stay", "Fight", "Run", "Afraid"),
        *("Hide", "News", "Two halves", "Gull", ("{n} fish", "{n} fishes"), "From afar.", "Name?", "Bo"),
    }
    assert (found["Bah"].locations, found["Bah"].auto_comments) == ([("tale/Scenes/s.lua", 4)], ["Said by cook"])
    assert re.findall(r"s.lua:(\d+): warning joined-text", ran.out) == ["12", "13"]


def test_it_finds_the_names_and_texts_of_definitions(table):
    found = messages(strings(table, mod="ship")[1])
    assert set(found) == {"Seamanship", "Knots", "Rigging", "Heights", "Mate's ticket", "Nerve", "Cook"} | {
        *("Sailor", "Hand", "Bosun")
    }


def test_a_catalogue_survives_gettexts_own_tools(table):
    tale(table)
    _, path = strings(table, lang="pl")
    subprocess.run(["msgen", "-o", path, path], check=True)
    subprocess.run(["msgfilter", "--keep-header", "-i", path, "-o", path, "sed", "s/^B/Ż/"], check=True)
    subprocess.run(["msgconv", "--to-code=ISO-8859-2", "--width=20", "-o", path, path], check=True)
    strings(table, lang="pl")
    compiled = path.with_suffix(".mo")
    assert subprocess.run(["msgfmt", "--check", "-o", compiled, path], capture_output=True).stderr == b""
    subprocess.run(["msgunfmt", "-o", path, compiled], check=True)
    game = table.game(lang="pl")
    assert game.translate("Bah") == "Żah" and not [each for each in game.warnings if ".po" in each]


def test_an_update_loses_no_translation(table):
    tale(table, 'Game:Narrate("The tide is in.") Game:Narrate("Gone") Game:Narrate("Stay")')
    words = {"The tide is in.": "Marée haute.", "Gone": "Parti", "Stay": "Rester", "By hand": "À la main"}
    table.mod("tale", {"Locale/fr.po": po(words).replace('msgid "Stay"', '# Mine\nmsgid "Stay"')})
    _, path = strings(table)
    before = path.read_bytes()
    assert strings(table)[1].read_bytes() == before
    tale(table, 'Game:Narrate("The tide is out.") Game:Narrate("Stay") Game:Narrate("By hand")')
    found = messages(strings(table)[1])
    assert "Gone" not in found and found["Stay"].user_comments == ["Mine"]
    assert found["The tide is out."].fuzzy and found["The tide is out."].string == "Marée haute."
    assert texts(table.game(lang="fr").run("s").output) == ["The tide is out.", "Rester", "À la main"]
    tale(table, 'Game:Narrate("Gone")')
    assert messages(strings(table)[1])["Gone"].string == "Parti"


def test_a_broken_catalogue_is_left_as_it_is(table):
    table.mod("tale", {"Locale/fr.po": 'msgid "a"\nmsgstr "b'})
    ran, path = strings(table, status=1)
    assert "fr.po:2: error catalogue" in ran.out and path.read_text() == 'msgid "a"\nmsgstr "b'


def test_one_mod_can_translate_another_and_the_engine(table):
    table.mod("tale", {"mod.json": {}})
    _, path = strings(table, "--mods", table.mods / "ship", "--of", "ship", "--of", "tutelage", lang="de")
    assert {"Knots", "Needs a job."} <= set(messages(path)) and not (table.mods / "ship/Locale").exists()
    assert set(messages(path)) == set(messages(strings(table, lang="de")[1])) > {"Knots"}
    assert "Did you mean 'ul_Base'" in strings(table, "--of", "ul_base", status=1)[0].err


def test_a_patched_lists_texts_belong_to_the_mods_that_wrote_them(table):
    patch = 'return { ["RANKS+"] = { { NAME = "Captain" } } }'
    table.mod("fleet", {"mod.json": {"requires": ["ship"]}, "Jobs/sailor.lua": patch})
    table.mod("ship", {"Actions/swab.lua": "return { HOURS = 1 }"})
    table.mod("fleet", {"Actions/swab.lua": "return { HOURS = 2 }"})
    table.cli("strings", "--lang", "fr")
    ship, fleet = ((table.mods / mod / "Locale/fr.po").read_text("utf-8") for mod in ("ship", "fleet"))
    assert ('"Hand"' in ship, '"Captain"' in ship) == (True, False)
    assert ('"Hand"' in fleet, '"Captain"' in fleet) == (False, True)
    assert ('"swab"' in ship, '"swab"' in fleet) == (True, False)
