"""No mod or file is passed over, or loaded twice, in silence."""

import io
import zipfile
from unicodedata import normalize

import pytest
from tutelage import Game, ModError

PAY = 'Events:on("m", "dayStarted", function() Player:ModifyStat("nerve", 10) end)'


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def paid(game):
    game.wait(24)
    return game.player.get_stat("nerve")


@pytest.mark.parametrize(
    "stray", ["tests/test_x.py", "scripts/build.sh", "lib/a.so", "assets/logo.png", "docs/assets/a.png", "Tests/a.md"]
)
@pytest.mark.parametrize("mod", [{"m/mod.json": {}, "m/Scripts/pay.lua": PAY}, {"m/Scripts/pay.lua": PAY}])
def test_a_folder_beside_mods_does_not_hide_them(table, stray, mod):
    table.mod(".", {stray: "x", **mod})
    game = table.game()
    assert (paid(game), game.warnings) == (10, [])
    assert [mod.id for mod in game.views.mods()] == ["ul_Base", "m", "ship"]


def test_lua_in_such_a_folder_is_named_and_the_mods_still_load(table):
    table.mod(".", {"scripts/build.lua": "error()", "m.zip": zipped({"Scripts/pay.lua": PAY})})
    game = table.game()
    assert paid(game) == 10
    assert "build.lua" in game.warnings[0]


def test_a_mod_may_be_named_like_a_part_and_a_subfolder_too(table):
    table.mod("world", {"Scripts/pay.lua": PAY, "Scenes/Jobs/interview.lua": ""})
    game = table.game()
    assert (paid(game), game.warnings) == (10, [])
    assert "world/Jobs/interview" in Game(table.mods / "world").scenes


@pytest.mark.parametrize(
    "files, said",
    [
        ({"m/mod.json": {}, "m/Script/pay.lua": PAY}, "Did you mean 'Scripts'?"),
        ({"m/Script/pay.lua": PAY}, "Did you mean 'Scripts'?"),
        ({"m/pay.lua": PAY}, "pay.lua"),
        ({"m/mod.json": {}, "m/pay.lua": PAY}, "Scripts/"),
        ({"m/mod.json.txt": "{}", "m/Scenes/a.lua": ""}, "m/mod.json.txt"),
        ({"m/mod.json.txt": "{}"}, "mod.json.txt"),
        ({"m/Scenes/a.lua": "", "m/main.lua": ""}, "m/main.lua"),
        ({"m/Scenes/a.lua": "", "m/pay.lua": PAY}, "Scripts/"),
        ({"m/Scenes/a.lua": "", "m/fish.lua": "-- An action.\nreturn { HOURS = 1 }"}, "Actions/"),
        ({"m/Scenes/a.lua": "", "m/fr.po": ""}, "Locale/"),
        ({"m/Scenes/a.lua": "", "m/Scenes/fr.po": ""}, "m/Scenes/fr.po"),
        ({"m/mod.json": {}, "m/k.ulknowledge": {}}, "Knowledge/"),
        ({"m/mod.json": {}, "m/Data/k.ulknowledge": {}}, "m/Data"),
        ({"m/Scripts/k.ulknowledge": {}}, "must end in .lua"),
        ({"m/mod.json": {}, "m/other/mod.json": {}}, "inside a mod"),
        ({"m/Scenes/a.lua": "", "m/other/Scripts/pay.lua": PAY}, "inside a mod"),
        ({"m/mod.json": {}, "m/other.zip": zipped({"Scripts/pay.lua": PAY})}, "other.zip"),
        ({"all.zip": zipped({"m.zip": zipped({"Scripts/pay.lua": PAY}), "README": ""})}, "m.zip"),
        ({"m.7z": "x"}, "only zips"),
        ({"a/b/c/d/m/Scripts/pay.lua": PAY}, "pay.lua"),
    ],
)
def test_what_will_not_load_is_named_once(table, files, said):
    table.mod(".", files)
    [warning] = table.game().warnings
    assert said in warning and warning.code == "passed-over"


def test_a_loose_scene_and_a_dotfile_are_left_in_peace(table):
    mod = table.mod("m", {"mod.json": {}, "Scripts/pay.lua": PAY, ".luacheckrc": "", "try.lua": 'print("Ahoy.")'})
    assert table.game().warnings == []
    table.mod("m", {"main.lua": 'print("Ahoy.")'})
    ran = table.cli("run", mod / "main.lua", mods=False)
    assert (ran.lines, ran.err) == (["Ahoy."], "")


def test_a_mods_own_notes_and_tools_are_left_in_peace(table):
    table.mod("m", {"Scripts/pay.lua": PAY, "README.md": "", "docs/a.md": "", "tools/x.lua": "", "m-1.0.zip": "x"})
    assert table.game().warnings == []


@pytest.mark.parametrize(
    "copy",
    [
        "m/Scripts/pay - Copy.lua",
        "m/Scripts/pay - Copy (2).lua",
        "m/Scripts/pay copy 2.lua",
        "m/Scripts/pay (another copy).lua",
        "m/Scripts/pay - Kopie.lua",
        "m/Scripts/Copy of pay.lua",
        "m/Scripts/pay (Ann's conflicted copy 2024-01-05).lua",
        "m/Scripts - Copy/pay.lua",
        "m - Copy/Scripts/pay.lua",
    ],
)
def test_a_copy_is_passed_over_with_a_warning(table, copy):
    table.mod(".", {"m/Scripts/pay.lua": PAY, copy: PAY})
    game = table.game()
    assert (paid(game), [warning.code for warning in game.warnings]) == (10, ["passed-over"])


@pytest.mark.parametrize("other", ["m/Scripts/pay (1).lua", "m/Scripts/pay_old.lua", "m (1)/Scripts/pay.lua"])
def test_what_may_be_a_copy_loads_with_a_warning(table, other):
    table.mod(".", {"m/Scripts/pay.lua": PAY, other: PAY})
    game = table.game()
    assert (paid(game), len(game.warnings)) == (20, 1)


def test_a_copy_with_no_original_is_a_file_like_any(table):
    table.mod("m", {"Scripts/pay - Copy.lua": PAY})
    game = table.game()
    assert (paid(game), game.warnings) == (10, [])


@pytest.mark.parametrize("defined, named", [("NFC", "NFD"), ("NFD", "NFC")])
def test_an_id_is_one_name_however_its_accents_are_composed(table, defined, named):
    a, b = normalize(defined, "café"), normalize(named, "café")
    table.mod(
        a, {f"Scenes/{a}.lua": 'print("scene")', f"Lib/{a}.lua": "return 7", f"Actions/{a}.lua": "return { HOURS = 1 }"}
    )
    table.mod(a, {"Knowledge/k.ulknowledge": {"nodes": [{"id": a, "field": "sea"}]}})
    table.mod(a, {"People/p.ulpeople": {"people": [{"id": a, "name": "Zoé"}]}})
    table.mod(
        "m", {"mod.json": {"requires": [b]}, "Actions/a.lua": f'return {{ ID = "{b}", PATCH = true, HOURS = 3 }}'}
    )
    game = table.game()
    code = f"""Knowledge:grant("{b}", 30) Actions:run("{b}") Game:Start("{b}")
      print(Knowledge:score("{b}"), Knowledge:score("{a}"), require("{b}/{b}"), People:get("{b}").name, Game:Hour())"""
    assert table.transcript(code, game)[-2:] == ["30 30 7 Zoé 11", "scene"]
    assert (game.knowledge.score(b), game.run(b).ok, game.warnings) == (30, True, [])
    assert not any(mod.enabled for mod in table.game(disable=[b, "m"]).views.mods() if mod.id[0] == "c")


def test_two_files_that_differ_only_so_are_refused(table):
    table.mod("m", {f"Scenes/{normalize(form, 'é')}.lua": "" for form in ("NFC", "NFD")})
    if len(list((table.mods / "m/Scenes").iterdir())) == 2:  # on macOS they are one file
        with pytest.raises(ModError, match="two entries"):
            table.game()
