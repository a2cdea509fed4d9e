"""The manual's page, its plot, and the bundled guild."""

import json
import re
import runpy

import msgspec
from harness import ROOT, lines
from tutelage import Game
from tutelage.game.inspector import Inspector
from tutelage.systems.growth.growth import Growth

PAGE = (ROOT / "docs/growth.md").read_text(encoding="utf-8")


def test_the_examples_print_what_the_page_says(table):
    *scenes, actions = re.findall(r"```lua\n(.*?)```", PAGE, re.DOTALL)
    files = dict(re.findall(r"`forge/(\S+)`:\n\n```json\n(.*?)```", PAGE, re.DOTALL))
    game = Game(table.mod("forge", files | {"Actions/forge.lua": actions}), seed=0)
    for code in scenes:
        printed = [line for line in lines(game.run_code(code)) if not line.startswith("Knowledge grows")]
        assert printed == re.findall(r"--> (.*)", code)
    assert game.do("evening_class", person="runa").why == "Needs 10 to pay the fee."
    assert game.do("drink_potion").ok and game.growth.potential("fitness") == 150 and not game.warnings


def test_the_table_of_rules_has_every_default(game):
    rows = re.findall(r"^\| (`.*?`) \| (.*?) \|", PAGE.partition("## Rules")[2], re.MULTILINE)
    listed = {
        k: v for keys, values in rows for k, v in zip(re.findall(r"\w+", keys), json.loads(f"[{values}]"), strict=True)
    }
    assert listed == msgspec.to_builtins(Inspector(game).sim.system(Growth).library.rules)


def test_the_plot_shows_what_it_claims():
    habits, workers = runpy.run_path(ROOT / "docs/growth_plot.py")["measure"]()
    unpaced, rested, ground = (scores[200] for scores in habits.values())
    assert rested > 0.8 * unpaced and ground < 0.65 * unpaced
    first, mastered = (
        [next(day for day, score in enumerate(scores) if score >= mark) for scores in workers.values()]
        for mark in (5, 100)
    )
    assert len(set(first)) == 1 and mastered[0] < mastered[1] < mastered[2]


def test_the_bundled_guild_paces_only_its_own_and_passes_its_tests(table):
    game = Game(seed=0)
    assert [each.id for each in game.growth.all()] == ["ul_founding", "ul_lettering", "ul_tuning", "ul_brawn", "ul_ear"]
    assert " 0 failed" in (ran := table.cli("test", "--mods", ROOT / "mods/ul_Guilds", mods=False)).out + ran.err
