"""Catalogues as translators' tools save them, and as people break them."""

import zipfile

import pytest
from translating import po
from tutelage import Game

WORDS = {"Tea": "Thé", "Hello, {name}.": "Salut, {name}."}
GOOD = po(WORDS)


def shown(table, data, text="Tea"):
    table.mod("ship", {"Locale/fr.po": data})
    game = table.game(lang="fr")
    return game.translate(text), [(each.severity, each.code, each.line) for each in game.warnings]


@pytest.mark.parametrize(
    "data",
    [
        GOOD.encode("utf-8-sig"),
        GOOD.replace("\n", "\r\n"),
        "# Édité\n".encode("latin-1") + po(WORDS, charset="ISO-8859-1").encode("latin-1"),
        po(WORDS, charset="CHARSET"),
        'msgid "Tea"\nmsgstr ""\n  "Th"\n"é"',
        GOOD.replace("Content-Type", "Language: \\nPO-Revision-Date: YEAR-MO-DA HO:MI+ZONE\\nContent-Type"),
        GOOD.replace("Content-Type", "Language: French\\nPO-Revision-Date: \\nContent-Type"),
        GOOD + '\nmsgctxt "leaf"\nmsgid "Tea"\nmsgstr "Feuille"\n\n#~ msgid "Old"\n#~ msgstr "Vieux"\n',
    ],
)
def test_a_catalogue_is_read_however_it_was_saved(table, data):
    assert shown(table, data) == ("Thé", [])


@pytest.mark.parametrize(
    ("data", "line"),
    [
        (GOOD.replace('"Thé"', '"Thé'), 5),
        (GOOD.replace('"Thé"', '"Le "thé""'), 5),
        (GOOD.replace('"Thé"', '"Th\\é"'), 5),
        (GOOD.replace('msgstr "Thé"\n', ""), 6),
        (GOOD.encode("cp1252"), 5),
        (GOOD.encode("utf-16"), 1),
        (po(WORDS, charset="klingon"), 2),
        (po(WORDS, charset="zlib"), 2),
        (GOOD.replace("n>1", "n/0"), 2),
        (GOOD.replace("n>1", "open(n)"), 2),
        (GOOD.replace("n>1", "n"), 2),
        (GOOD.replace("nplurals=2", "nplurals=999999999999"), 2),
        (GOOD + '\nmsgid "Last"', 10),
    ],
)
def test_a_broken_catalogue_is_named_with_its_line_and_the_game_starts(table, data, line):
    assert shown(table, data) == ("Tea", [("warning", "catalogue", line)])


@pytest.mark.parametrize(
    "wrong", ["Salut.", "Salut, {nom}.", "{name} {x}", "{name.__class__}", "{name!r}", "{name:>99999999}", "{name} {"]
)
def test_a_translation_with_wrong_gaps_is_a_warning_and_the_source_is_shown(table, wrong):
    data = po(WORDS | {"Hello, {name}.": wrong})
    assert shown(table, data, ["Hello, Bo.", "Tea"]) == (["Hello, Bo.", "Thé"], [("warning", "wrong-gaps", 7)])


def test_a_guess_is_not_shown(table):
    assert shown(table, GOOD.replace('msgid "Tea"', '#, fuzzy\nmsgid "Tea"')) == ("Tea", [])


def test_a_translation_cannot_steer_the_terminal(table):
    table.mod("ship", {"Locale/fr.po": GOOD.replace("Thé", "\x1b[2JThé")})
    assert table.cli("run", "-e", 'Game:Narrate("Tea")', "--lang", "fr").lines == ["\ufffd[2JThé"]


def test_a_zipped_mod_may_be_nothing_but_a_translation(table):
    with zipfile.ZipFile(table.home / "french.zip", "w") as archive:
        archive.writestr("Locale/fr.po", GOOD)
    assert Game(table.home / "french.zip", lang="fr").translate("Tea") == "Thé"


def test_check_reads_every_catalogue(table):
    table.mod("ship", {"Locale/de.po": "msgid", "Locale/French.po": GOOD, "Locale/fr.po": po({"A {b}": "{c}"})})
    found = [item for item in table.cli("check", "--json").items if "code" in item]
    assert sorted(item["code"] for item in found if item["file"].endswith(".po")) == [*["catalogue"] * 2, "wrong-gaps"]
