"""The examples of the modder's reference make one mod, and its commands print what the page shows."""

import re
import shlex

from harness import ROOT
from pages import follow


def test_the_examples_run_as_shown(table):
    page = (ROOT / "docs/modding.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"^`harbour/(\S+)`\n```\w+\n(.*?)```", page, re.DOTALL | re.MULTILINE))
    consoles = re.findall(r"```console\n(.*?)```", page, re.DOTALL)
    assert files and consoles and len(files) + len(consoles) == page.count("```") / 2
    table.mod("harbour", files).rename(table.home / "harbour")
    for command, shown in re.findall(r"^\$ tutelage (.*)\n((?:[^$].*\n)*)", "".join(consoles), re.MULTILINE):
        ran = table.cli(*shlex.split(command), mods=False)
        assert (ran.out, ran.err) == (shown, "")
    assert table.cli("check", "--mods", "harbour", mods=False).out == ""


def test_the_page_on_the_bundled_game_adds_a_topic_and_solves_the_mystery(tmp_path):
    assert follow((ROOT / "docs/bundled-game.md").read_text(encoding="utf-8"), tmp_path)
