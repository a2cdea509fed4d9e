"""The examples of the README and of the embedder's page."""

import re
import shlex

from harness import ROOT
from tutelage import Game


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_embedders_page_is_a_program_that_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(blocks("docs/embedding.md", "python")), names)
    assert names["again"].choice and (tmp_path / "game.json").exists()


def test_the_readmes_commands_say_what_it_shows(table):
    (table.home / "saves").mkdir()
    first = blocks("README.md", "sh")[0].rpartition("/tutelage ")[2]
    assert table.cli(*shlex.split(first), mods=False).lines
    for line in "".join(blocks("README.md", "console")).splitlines():
        if line.startswith("$ "):
            ran = table.cli(*shlex.split(line)[2:], mods=False)
        else:
            assert line in ran.lines
    assert Game.load(table.home / "saves/me.json").jobs.current() == ("ynl_bar_staff", 2)


def test_the_readmes_scene_and_program_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = Game(seed=0)
    game.run_code(*blocks("README.md", "lua"))
    assert game.choose("Practise").ok and game.knowledge.score("ynl_bar_work") > 0
    (tmp_path / "saves").mkdir()
    exec(*blocks("README.md", "python"), {})
    assert Game.load("saves/embedded.json").choice


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_between_pages_leads_to_a_page_and_a_heading():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\(([\w./-]+)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
            target = page.parent / path
            assert target.exists() and (not anchor or anchor in anchors(target)), f"{page.name}: {path}#{anchor}"


def test_the_readme_lists_every_page():
    listed = re.findall(r"\(docs/([\w-]+\.md)\)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert set(listed) == {page.name for page in ROOT.glob("docs/*.md")}
