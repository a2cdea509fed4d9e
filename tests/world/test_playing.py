"""The views of `show`, the bundled mystery, and the manual's examples."""

import re
import shlex

from harness import ROOT, lines
from tutelage import Game


def test_kstate_is_exactly_the_report_however_long(table):
    name = "[bold]a very long name[/] " * 12 + "\x1b[2J"
    table.mod("brig", {"World/more.ulworld": {"things": [{"id": "long", "name": name, "kind": "supposition"}]}})
    assert table.cli("show", "kstate", "long").out == (
        name.replace("\x1b", "\ufffd") + " (SUPPOSITION)\nunexamined / unseen / unfamiliar / unknown / not aware of.\n"
    )
    assert "Did you mean 'lamp'?" in table.cli("show", "kstate", "lmap", status=1).err


def test_the_journal_of_another_person(table, game):
    game.eval('World:establish("proof", "cook") World:suppose("rumour", "cook") World:examine("mug", "cook")')
    game.save(table.save)
    items = table.cli("show", "journal", "--person", "cook", "--json", "--load", table.save).items
    assert [(item["id"], item["section"]) for item in items] == [
        ("mug", "known"),
        ("tides", "known"),
        ("rumour", "supposed"),
        ("proof", "established"),
    ]


def test_unasked_the_mystery_does_nothing():
    game = Game(ROOT / "mods/ul_Mystery", seed=0)
    assert lines(game.last) + lines(game.wait(24 * 30)) + game.warnings == []
    assert (game.world.journal(), game.world.room(), game.choice) == ([], None, None)


def test_the_mystery_gives_the_player_back(table):
    game = Game([table.mods, ROOT / "mods/ul_Mystery"], seed=0)
    game.do("ul_visit_clubroom")
    assert game.world.room().id == "ul_clubroom"
    game.choose("box")
    assert game.world.locate("player") == "deck"


def test_the_mysterys_own_tests_pass(table):
    table.cli("test", "--mods", ROOT / "mods/ul_Mystery", mods=False)


def test_the_manuals_examples(table):
    page = (ROOT / "docs/world.md").read_text(encoding="utf-8")
    for path, content in re.findall(r"^`(attic/\S+)`:\n\n```\w+\n(.*?)```", page, re.S | re.M):
        (table.home / path).parent.mkdir(parents=True, exist_ok=True)
        (table.home / path).write_text(content, encoding="utf-8")
    examples = re.findall(r"^\$ tutelage (.*)\n((?:[^$`].*\n)*)", page, re.M)
    assert len(examples) == page.count("$ tutelage")
    for command, output in examples:
        pattern = re.escape(output).replace(re.escape("...\n"), "(.*\n)+")
        assert re.fullmatch(pattern, table.cli(*shlex.split(command), mods=False).out), command


def test_check_finds_a_mistyped_thing_or_place(table):
    table.mod("brig", {"Scenes/slips.lua": 'World:take("lmap")\nWorld:move("cook", "hodl")\nWorld:seen("cook")'})
    found = [item for item in table.cli("check", "--json", status=1).items if item["file"].endswith("slips.lua")]
    assert [(item["line"], item["code"]) for item in found] == [(1, "unknown-id"), (2, "unknown-id")]
