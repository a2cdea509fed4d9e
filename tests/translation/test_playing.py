"""A game that is shown in another language is the same game."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from translating import po, texts
from tutelage import Game, ScriptError
from tutelage.text import reason_code

SCENE = """
local why = Knowledge:why("knots", 50)
local coins = Game:Text({ "{n} coin for {what}", "{n} coins for {what}" }, { n = 5, what = "Knots" })
Game:Say("cook", "Calm", "Good morning.")
local _, id = Game:Choose{ "Pay", { TEXT = "Climb", CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "knots" } } } }
Game:Narrate(why) Game:Narrate(coins) Game:Set("seen", { id, why, (select(2, Knowledge:band("knots"))) })
Game:Choose{ "Go" }"""
COINS = ("{n} coin for {what}", "{n} coins for {what}")
WORDS = {"Good morning.": "Bonjour.", "Pay": "Payer", "Climb": "Grimper", "Knots": "Nœuds", "Cook": "Coq"}
WORDS |= {"Calm": "Calme", COINS: ("{what} : {n} pièce", "{what} : {n} pièces")}
AFTER = ["Nœuds\xa0: 0 sur 50, encore environ 50 heures d\u2019étude ou de pratique.", "Nœuds : 5 pièces"]


@pytest.fixture
def ship(table):
    table.mod("ship", {"Scenes/s.lua": SCENE, "Locale/fr.po": po(WORDS)})
    return table


def test_text_is_translated_and_ids_are_not(ship):
    game = ship.game(lang="fr")
    step = game.run("s")
    [line], (pay, climb) = step.output, step.choice.options
    assert (line.who, line.person, line.mood, line.text) == ("Coq", "cook", "Calm", "Bonjour.")
    assert (pay.id, pay.text, climb.why) == ("Pay", "Payer", "Il faut\xa0: Nœuds 25 (Bases).")
    assert game.last is step and game.choice == step.choice and game.choose(2).why == climb.why
    assert texts(game.choose("Pay").output) == AFTER and not game.warnings


@pytest.mark.parametrize("how", ["undo", "load", "switch"])
def test_a_text_that_a_scene_holds_is_still_translated(ship, how):
    game = ship.game(lang="fr" if how == "undo" else None)
    game.run("s")
    if how == "undo":
        game.choose(1)
        game.undo()
    elif how == "load":
        game = ship.reopen(game, lang="fr")
    else:
        game.set_language("fr")
    assert game.choice.options[0].text == "Payer" and texts(game.choose(1).output) == AFTER


def test_the_save_is_the_same_and_its_transcript_can_be_read_in_any_language(ship):
    games = [ship.game(lang=lang) for lang in (None, "fr", "pseudo")]
    for game in games:
        game.run("s")
        game.choose(1)
    assert len({game.dumps() for game in games}) == 1
    assert texts(ship.reopen(games[0], lang="fr").transcript) == ["Bonjour.", "Payer", *AFTER]
    assert ship.reopen(games[1]).transcript == games[0].transcript


def test_the_language_outlasts_a_reload_and_can_be_turned_off(ship):
    game = ship.game()
    game.set_language("fr-ca")
    assert game.reloaded().lang == game.replaced().lang == "fr_CA"
    game.set_language(None)
    assert game.lang is None and texts(game.run("s").output) == ["Good morning."]


def test_twins_and_views_are_translated_but_a_mods_data_is_not(ship):
    game = ship.game(lang="fr")
    game.stage.set("note", {"name": "Pay"})
    node = game.views.node("knots")
    assert (node.id, node.name, node.band_name, node.next.name) == ("knots", "Nœuds", "Novice", "Bases")
    assert game.knowledge.why("knots", 50) == AFTER[0] and game.knowledge.band("knots") == (0, "Novice")
    assert game.views.clock() == "lundi, jour 0, 08 h 00" and game.stage.get("note") == {"name": "Pay"}


def test_a_reason_has_the_same_code_in_every_language(ship):
    assert {reason_code(ship.game(lang=lang).jobs.work().why) for lang in (None, "fr", "pseudo")} == {"jobs.no_job"}
    assert reason_code(ship.game(lang="fr").jobs.hire("sailor").why) == "common.needs"
    assert reason_code("Needs a job.") is None


def test_a_hosts_function_sees_the_source_while_a_mod_calls_it(ship):
    game = ship.game(lang="fr", api={"Host": {"Name": lambda: game.views.node("knots").name}})
    assert game.eval("return Host:Name()") == "Knots"


def test_a_reply_is_not_translated_twice(table):
    table.mod("ship", {"Locale/fr.po": po({"Bread": "Pain", "Pain": "Douleur"})})
    game = table.game(lang="fr")
    reply = game.translate({"id": "Bread", "kind": "Bread", "items": [{"rankName": "Bread"}]})
    assert reply == game.translate(reply) == {"id": "Bread", "kind": "Bread", "items": [{"rankName": "Pain"}]}


def test_what_the_player_typed_is_left_alone(ship):
    code = """Player:SetName(Game:Ask("Good morning.", "Cook"))
        Game:Say(Player, "", Game:Text("{a} and {b}", { a = Player, b = "Knots" }))"""
    game = ship.game(lang="fr")
    choice = game.run_code(code).choice
    [line] = game.choose("Pay").output
    assert (choice.prompt, choice.default, line.who, line.text) == ("Bonjour.", "Coq", "Pay", "Pay and Nœuds")
    assert game.translate(ship.reopen(game, lang="fr").transcript)[0].text == "Pay"
    game.undo()
    game.choose("Coq")
    assert game.player.name == "Cook"


def test_a_region_falls_back_on_its_language_and_any_mod_may_translate(ship):
    ship.mod("a_quebec", {"Locale/fr-ca.po": po({"Good morning.": "Bon matin.", "Pay": ""})})
    step = ship.game(lang="fr_CA.UTF-8").run("s")
    assert texts([*step.output, *step.choice.options]) == ["Bon matin.", "Payer", "Grimper"]
    assert texts(ship.game(lang="fr").run("s").output) == ["Bonjour."]


def test_languages_are_offered_by_their_own_names(ship):
    ship.mod("ship", {"Locale/ar.po": "", "Locale/ja.po": "", "Locale/qqq.po": ""})
    game = ship.game(lang="ar_EG")
    offered = {each.code: (each.name, each.rtl) for each in game.languages()}
    assert game.is_rtl and list(offered) == ["en", "ar", "fr", "ja", "qqq"]
    assert (offered["ar"], offered["ja"], offered["fr"]) == (("العربية", True), ("日本語", False), ("Français", False))


@pytest.mark.parametrize(("lang", "codes"), [("de", ["no-language"]), ("../fr", ["no-language"]), ("en_GB", [])])
def test_a_language_with_no_catalogue_is_shown_as_written(ship, lang, codes):
    game = ship.game(lang=lang)
    assert texts(game.run("s").output) == ["Good morning."] and [each.code for each in game.warnings] == codes


@pytest.mark.parametrize(("n", "shown"), [(1, "1 moneta"), (22, "22 monety"), (12, "12 monet"), (1.5, "1.5 monety")])
def test_plurals_follow_the_language(table, n, shown):
    words = {("a coin", "{n} coins"): ("{n} moneta", "{n} monety", "{n} monet")}
    table.mod("ship", {"Locale/pl.po": po(words, "pl")})
    game = table.game(lang="pl")
    game.run_code(f'Game:Narrate(Game:Text({{ "a coin", "{{n}} coins" }}, {{ n = {n} }})) Game:Narrate("No coins")')
    assert texts(game.last.output) == texts(table.reopen(game, lang="pl").transcript) == [shown, "No coins"]


def test_any_words_may_fill_a_gap(table):
    table.mod("ship", {"Locale/fr.po": po({"{who} says {{so}}: {what}!": "« {what} », dit {who} {{ainsi}}"})})
    game, source = table.game(lang="fr"), table.game()
    words = st.text("ab {}%.\né", max_size=12)

    @given(words, words)
    def check(who, what):
        made = source.stage.text("{who} says {{so}}: {what}!", {"who": who, "what": what})
        assert made == f"{who} says {{so}}: {what}!"
        assert game.translate(made) == game.translate(str(made)) == f"« {what} », dit {who} {{ainsi}}"

    check()


def test_a_line_that_only_looks_like_a_template_is_left_alone(ship):
    lines = ["Needs more salt.", "Well, well", "Rope (frayed)", "Knots, " * 1400]
    assert ship.game(lang="fr").translate(lines) == lines


def test_a_name_in_a_gap_is_as_it_was_when_the_scene_read_it(table):
    scene = 'local hi = Game:Text("Hi, {p}.", { p = Player }) Player:SetName("Bo") Game:Choose{ "Go" } print(hi)'
    table.mod("ship", {"Scenes/s.lua": scene})
    game = table.game()
    game.run("s")
    assert texts(table.reopen(game).choose(1).output) == ["Hi, You."]


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ('"{name}", { nmae = 1 }', "the gap 'name' has no value. Did you mean 'nmae'?"),
        ('"{name.__class__}", { name = 1 }', "a gap is a name in braces, such as {name}"),
        ('"{n:>999999999}", { n = 1 }', "a gap is a name in braces"),
        ('"{a}", { a = {} }', "must be a text, a number or a person"),
        ('{ "a", "b" }', "a plural needs a number"),
        ('{ "a", "b", "c" }, { n = 1 }', "a list of two"),
        ('"{a}", "b"', "a table of values"),
    ],
)
def test_mistakes_in_a_call_of_text_are_explained(table, call, said):
    with pytest.raises(ScriptError) as raised:
        table.game().eval(f"return Game:Text({call})")
    assert said in str(raised.value) and raised.value.problem.line == 1


def test_pseudo_marks_all_but_what_is_joined(ship):
    ship.mod("ship", {"Scenes/p.lua": 'Game:Narrate("Ahoy.") Game:Narrate("Day " .. Game:Day())'})
    game = ship.game(lang="pseudo")
    assert texts(game.run("p").output) == ["⟦Åhöý.⟧", "Day 0"]
    game.run("s")
    assert game.choose(1).output[1].text == "⟦5 çöíñs för ⟦Kñöts⟧⟧"


def test_the_terminal_is_translated(ship):
    ran = ship.cli("run", "s", "--lang", "fr", status=3)
    assert ran.lines == ["Coq (Calme): Bonjour."] and "2. Grimper  [indisponible" in ran.err and "En attente" in ran.err
    shown = ship.cli("show", "jobs", "--lang", "fr").out
    assert "Emploi" in shown and "Nœuds 25" in shown and "Needs" not in shown


def test_babel_is_imported_only_for_a_language():
    code = "import sys, tutelage; g = tutelage.Game(); g.do('eat'); g.language_codes; sys.exit('babel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
    assert "fr" in Game().language_codes


def test_a_mods_word_does_not_change_the_engines(table):
    table.mod("ship", {"Locale/fr.po": '#: ship/Scenes/s.lua:1\nmsgid "Monday"\nmsgstr "Monday, le chat"'})
    game = table.game(lang="fr")
    assert game.translate("Monday") == "Monday, le chat" and game.views.clock().startswith("lundi")
