"""`explore` across scenes, saves and budgets, and the commands that it gives."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from exploring import assert_as_marked, assert_reproduces, explored, places, steadily
from harness import ROOT
from tutelage import ScriptError
from tutelage.game.engine import Setup
from tutelage.tools.coverage import lines_of
from tutelage.tools.explore.explorer import explore


def test_what_one_scene_leaves_is_tried_in_another(table):
    files = {
        "Scenes/a.lua": 'local cargo = Game:Get("cargo")\nif cargo then\n  print(cargo.tons + 1) -- fails\nend',
        "Scenes/b.lua": 'Game:Set("cargo", Game:Choose{ "A", "B" } == 1 and { tons = 1 } or { kilos = 1 })',
    }
    assert_as_marked(table, files)


def test_it_follows_a_scene_into_the_next_and_into_handlers_and_libraries(table):
    files = {
        "Scenes/a.lua": 'if Game:Choose{ "A", "B" } == 2 then Game:Start("b", "cook") end',
        "Scenes/b.lua": 'if #Actor.name == 4 then\n  require("help")(Game:Choose{ "A", "B" })\nend',
        "Lib/help.lua": 'return function(n)\n  Events:emit("bell")\n  assert(n == 1) -- fails\nend',
        "Scripts/s.lua": 'Events:on("ship", "bell", function()\n  assert(not Knowledge:has("knots")) -- fails\nend)',
    }
    assert_as_marked(table, files)


def test_scenes_that_start_each_other_for_ever_fail(table):
    table.mod("ship", {"Scenes/a.lua": 'Game:Start("a")'})
    [found] = explored(table, {}, seconds=0.2).findings
    assert found.code == "limit"
    assert_reproduces(found)


def test_the_command_has_only_the_facts_that_matter(table):
    scene = 'if Knowledge:has("rigging") then print(1) end\nif Knowledge:has("knots", 70) then\n  error() -- fails\nend'
    [found] = assert_as_marked(table, {"Scenes/a.lua": scene}).findings
    assert found.extra["reproduce"].endswith(" --given knowledge:knots=70")


def test_odd_names_stay_text_in_the_command(table):
    key = "a'; touch hit; '$(touch hit)`x`=@%"
    scene = f'if Game:Ask("?") == "{key}" then\n  error("x") -- fails\nend'
    [found] = assert_as_marked(table, {"Scenes/it's $HOME; ok.lua": scene}).findings
    assert found.extra["reproduce"].isprintable()
    assert shlex.join(shlex.split(found.extra["reproduce"])) == found.extra["reproduce"]


def test_a_game_that_opens_with_a_scene(table):
    files = {
        "Scripts/s.lua": 'Events:on("ship", "newGame", function() Game:Start("intro") end)',
        "Scenes/intro.lua": 'Game:Choose{ "A", "B" }',
        "Scenes/a.lua": 'if Game:Choose{ "A", "B" } == 2 then\n  error("x") -- fails\nend',
    }
    assert_as_marked(table, files)


def test_from_a_save_which_stays_as_it_is(table):
    scene = 'if Game:Get("flag") then\n  error("x") -- fails\nend'
    table.mod("ship", {"Scenes/flag.lua": 'Game:Set("fl" .. "ag", {})', "Scenes/wait.lua": 'Game:Choose{ "A" }'})
    game = table.game()
    game.run("flag"), game.run("wait"), game.save(table.save)
    before = table.save.read_bytes()
    [found] = assert_as_marked(table, {"Scenes/a.lua": scene}, scene="a", load=table.save).findings
    assert "--load" in found.extra["reproduce"] and table.save.read_bytes() == before


def test_a_loose_file(table):
    file = table.home / "loose.lua"
    file.write_text('if Knowledge:has("anatomy") then error("x") end')
    [found] = steadily(Setup(mods=[table.mods]), str(file), 0.2).findings
    assert_reproduces(found)


def test_a_scene_that_loops_is_not_called_exhausted_and_its_failure_is_still_found(table):
    scene = """while Game:Choose{ "Again", "More", "Leave" } < 3 do
  if Player:ModifyStat("money", 1) == 9 and Game:Choose{ "A", "B" } == 2 then error("x") end
end"""
    table.mod("ship", {"Scenes/hub.lua": scene, "Scenes/z.lua": "error('y')"})
    report = explored(table, {}, seconds=1)
    assert report.exhausted == 1
    assert places(report, "script-error") == {("hub.lua", 2), ("z.lua", 1)}


def test_a_scene_that_loops_does_not_keep_draws_from_their_turn(table):
    loop = 'while Game:Choose{ "Again", "Leave" } == 1 do Player:ModifyStat("money", 1) end\n'
    dice = 'if math.random(4) == 1 then\n  error("x")\nelseif math.random(4) == 1 then\n  error("y")\nend'
    table.mod("ship", {"Scenes/a.lua": loop + dice, "Scenes/b.lua": dice})
    report = explored(table, {}, seconds=1)
    assert places(report, "script-error") == {("a.lua", 3), ("a.lua", 5), ("b.lua", 2), ("b.lua", 4)}


def test_it_follows_new_lines_through_a_scene_too_large_to_exhaust(table):
    lock = "".join(f'Log = Log .. Game:Choose{{ "A", "B", "C" }}\nif Log == "{"3" * n}" then\n' for n in range(1, 21))
    rest = 'for _ = 1, 30 do Log = Log .. Game:Choose{ "A", "B" } end'
    table.mod("ship", {"Scenes/a.lua": f'Log = ""\n{lock}error("x")\n{"end " * 20}\n{rest}'})
    report = explored(table, {}, seconds=1)
    assert places(report, "script-error") == {("a.lua", 42)} and report.exhausted == 0


def test_a_run_that_outlasts_the_budget_is_no_failure(table):
    table.mod("ship", {"Scenes/a.lua": "print(1)\nwhile true do Game:Wait(0) end\nprint(2)"})
    [found] = explore(Setup(mods=[table.mods]), seconds=0.1).findings
    assert (found.severity, found.code, found.line) == ("warning", "not-exhausted", 2)


def test_a_long_computation_hides_lines_and_it_says_so(table):
    table.mod("ship", {"Scenes/a.lua": "for _ = 1, 3e7 do end\nprint(1)"})
    assert [found.code for found in explored(table, {}, seconds=0.003).findings] == ["not-traced"]


def test_a_broken_mod_gives_findings(table):
    table.mod("ship", {"Scenes/a.lua": "print(1)\nif then", "Stats/bad.ulstat": "{"})
    found = {(Path(item["file"]).name, item["severity"]) for item in table.cli("explore", "--json", status=1).items}
    assert found == {("a.lua", "error"), ("bad.ulstat", "error")}
    for error in explored(table, {}, seconds=0.2).findings:
        assert_reproduces(error)


def test_an_unknown_scene_is_refused_with_the_nearest(table):
    with pytest.raises(ScriptError, match="ul_finals"):
        explore(Setup(mods=[table.mods]), "ul_final")


def test_it_finds_no_mistake_in_the_bundled_mods():
    """Some lines take weeks of play to reach, so a few are left."""
    report = steadily(Setup(), seconds=0.8)
    assert [found for found in report.findings if found.code != "not-exhausted"] == [] and report.scenes > 10
    scenes = {source: ran for source, ran in report.hits.items() if "/Scenes/" in source.label}
    assert sum(map(len, scenes.values())) > 0.85 * sum(len(lines_of(source)) for source in scenes)


@pytest.mark.parametrize("mod", ["ul_Base", "ul_Guilds", "ul_Mystery", "ynl_Nightlife"])
def test_a_mistake_planted_in_a_bundled_mod(tmp_path, mod):
    """It goes before the most deeply nested line of speech, whatever that is."""
    shutil.copytree(ROOT / "mods" / mod, tmp_path / mod)
    speech = (
        (len(found[1]), file, found.start())
        for file in sorted((tmp_path / mod / "Scenes").rglob("*.lua"))
        for found in re.finditer(r"(?<=then\n)([ \t]+)Game:(?:Say|Narrate)\(", file.read_text(encoding="utf-8"))
    )
    _, file, at = max(speech)
    text = file.read_text(encoding="utf-8")
    file.write_text(f"{text[:at]}print(({{}}).patient.name) {text[at:]}", encoding="utf-8")
    report = steadily(Setup(mods=[tmp_path / mod]), file.stem, seconds=0.4)
    [found] = [each for each in report.findings if each.severity == "error"]
    assert (Path(found.file).name, found.line) == (file.name, text[:at].count("\n") + 1)
    assert_reproduces(found)


def test_a_file_with_lines_left_is_named_once(table):
    hidden = 'if Game:Ask("Word?"):reverse() == "tluav" then\n  print("Open.")\nend'
    script = 'Events:on("ship", "never", function()\n  print("Heard.")\nend)'
    table.mod("ship", {"Scenes/door.lua": hidden, "Scripts/ears.lua": script})
    ran = table.cli("explore", "--seconds", 0.5)
    assert "door.lua:2: warning not-exhausted" in ran.out and "door.lua" not in ran.err
    assert "ears.lua: 1 of 2 lines did not run" in ran.err
