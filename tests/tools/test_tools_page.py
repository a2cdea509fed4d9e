"""The examples in docs/tools.md. In their output, `...` stands for any text."""

import re
import shlex
import subprocess

import pytest
from harness import COMMAND, ROOT
from tutelage import Game
from tutelage.tools.given import Facts, start_from

PAGE = (ROOT / "docs/tools.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("command, output", re.findall(r"```console\n\$ (.*?)\n(.*?)```", PAGE, re.DOTALL))
def test_a_command_prints_what_the_page_shows(tmp_path, command, output):
    for name, text in re.findall(r"```lua\n-- (\S+)\n(.*?)```", PAGE, re.DOTALL):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    line = command.replace("tutelage", shlex.join(COMMAND))
    ran = subprocess.run(line, shell=True, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    printed = (ran.stdout + ran.stderr).replace(f"{tmp_path}/", "")
    for shown in output.splitlines():
        assert re.search(re.escape(shown).replace(re.escape("..."), ".*"), printed), printed


def test_every_kind_of_fact_is_listed_and_each_example_holds():
    table = PAGE.partition("| Kind | Example |")[2].partition("\n\n")[0]
    game = Game(seed=0)
    facts = Facts(game)
    assert all(f"`{kind}`" in table for kind in facts.kinds)
    for word in re.findall(r"`((?!\S*ID)\S+=\S+)`", table):
        start_from(game, ['job=["doctor",1]', word])
        [(fact, value)] = facts.parse([word]).items()
        assert fact.kind == "luck" or facts.get(fact) == value
