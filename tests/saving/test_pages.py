"""The examples and lists in the pages on saves and limits."""

import re

from harness import ROOT
from msgspec.structs import asdict
from tutelage import Game, Limits
from tutelage.game.inspector import Inspector

SAVES, LIMITS = ((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("saves.md", "limits.md"))


def example(page, language):
    [code] = re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)
    return code


def test_saving_renaming_and_going_back_to_the_backup(table, monkeypatch):
    monkeypatch.chdir(table.home)
    table.mods = table.home / "my_mods"
    mod = table.mod("river", {"Scenes/ferry.lua": example(SAVES, "lua")})
    exec(example(SAVES, "python"), {})
    (mod / "Scenes/ferry.lua").rename(mod / "Scenes/crossing.lua")
    table.mod("river", {"mod.json": example(SAVES, "json"), "Stats/a.ulstat": {"stats": [{"id": "toll"}]}})
    game = Game.load(table.save, table.mods)
    assert game.choose("Go ashore").ok and game.warnings == []
    for _ in range(2):
        game.save(table.save)
    table.save.write_text("lost")
    table.cli(*re.search(r"`tutelage (wait .*?)`", SAVES)[1].split())
    assert Game.load(table.save, table.mods).player.get_stat("money") == -2


def test_every_kind_of_rename_is_listed(table):
    listed = re.findall(r"`(\w+)`", re.search(r"The kinds are (.*?)\n\n", SAVES, re.DOTALL)[1])
    assert listed == sorted(Inspector(table.game()).sim.registry.renamable)


def test_the_examples_of_limits(table, capsys):
    assert table.game().run_code(example(LIMITS, "lua")).ok
    exec(code := example(LIMITS, "python"), {})
    assert capsys.readouterr().out.startswith(re.search(r"# (.*) \.\.\.", code)[1])


def test_the_table_of_limits_has_every_default():
    rows = re.findall(r"^\| `(\w+)` \| ([\d,]+)( MiB)? \|", LIMITS, re.MULTILINE)
    assert {name: int(size.replace(",", "")) << 20 * bool(unit) for name, size, unit in rows} == asdict(Limits())
