"""The French that is shipped. `python -m tutelage.translation` and `tutelage strings` add what it lacks."""

import subprocess

import pytest
from harness import ROOT
from pages import follow
from tutelage import Game
from tutelage.game.engine import Engine, Setup
from tutelage.text import Plural
from tutelage.text.gaps import parse
from tutelage.text.inventory import read_by_players
from tutelage.translation import catalogue, codes
from tutelage.translation.extraction import texts_of_mods
from tutelage.translation.update import texts_of_engine

LIBRARIES = ("ul_Items", "ul_Quests")
FILES = [ROOT / "runtime/text/Locale/fr.po", *(ROOT / f"mods/{mod}/Locale/fr.po" for mod in ("ul_Base", *LIBRARIES))]


def untranslated(path, texts):
    problems = []
    done = {(each.text, each.plural) for each in catalogue.read(codes.on_disk("", path), problems) if each.forms}
    return problems + sorted({found.text for found in texts if (found.text, found.plural) not in done})


def test_the_engine_and_the_page_are_all_translated():
    assert untranslated(FILES[0], texts_of_engine()) == []


def test_the_base_game_is_all_translated():
    joined = []
    texts = [found for found in texts_of_mods(Engine(Setup()).sim, joined) if found.mod == "ul_Base"]
    assert len(texts) > 100 and untranslated(FILES[1], texts) == []
    assert [each for each in joined if each.startswith("ul_Base/")] == []


@pytest.mark.parametrize("mod", LIBRARIES)
def test_all_that_a_library_says_to_a_player_is_translated(mod):
    code = "".join(path.read_text("utf-8") for path in (ROOT / "mods" / mod).rglob("*.lua"))
    texts = [found for found in texts_of_mods(Engine(Setup()).sim, []) if f'Game:Text("{found.text}"' in code]
    assert len(texts) > 5 and untranslated(ROOT / f"mods/{mod}/Locale/fr.po", texts) == []


def test_items_and_quests_are_played_in_french(table):
    script = """require("ul_Items/items"):define { ID = "rope", NAME = "Corde" }
    require("ul_Quests/quests"):define { ID = "q", NAME = "Nord", STAGES = { { ID = "a" } } }"""
    table.mod("m", {"mod.json": {"requires": LIBRARIES}, "Scripts/s.lua": script})
    code = 'Effects:apply { { ITEM = "rope" }, { QUEST = "q" } }'
    ran = table.cli("run", "-e", code, "--lang", "fr")
    assert "Obtenu" in ran.out and "Nouvelle quête" in ran.out


@pytest.mark.parametrize("path", FILES)
def test_gettext_finds_no_fault(path, tmp_path):
    checked = subprocess.run(["msgfmt", "--check", "-o", tmp_path / "fr.mo", path], capture_output=True)
    assert (checked.returncode, checked.stderr) == (0, b"") and "Model-translated" in path.read_text(encoding="utf-8")


def test_each_of_the_systems_messages_is_known_again_by_its_words_alone():
    game, wrong = Game(lang="fr"), []
    for code, template in read_by_players().items():
        pattern = parse(template.plural if isinstance(template, Plural) else template)
        if pattern.names and not code.startswith(("page_texts", "cli", "protocol")):
            numbers = {"n", "days", "meals", "score", "value", *pattern.formats}
            message = template(**{name: 12 if name in numbers else "First aid" for name in pattern.names})
            wrong += [code] * (game.translate(str(message)) != game.translate(message))
    assert wrong == []


def test_the_manuals_page(tmp_path, monkeypatch):
    page = (ROOT / "docs/languages.md").read_text(encoding="utf-8")
    assert follow(page, tmp_path)
    monkeypatch.chdir(tmp_path)
    exec(page.partition("```python")[2].partition("```")[0], {})
