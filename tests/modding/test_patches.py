"""`key+`, `key-` and `PATCH`, and the clashes that `check` finds."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tutelage.game.engine import Setup
from tutelage.schema.patches import merge
from tutelage.tools.check.check import check

ON_SHIP = {"mod.json": {"requires": ["ship"]}}
NAP = """return { CONDITIONS = { { TYPE = "TIME", FROM = 22, TO = 6 } },
  EFFECTS = { { ID = "rest", STAT = "nerve", AMOUNT = 1 } } }"""
AWAKE = '["CONDITIONS-"] = { { TYPE = "TIME" } }'


def patch(table, mod, path, content):
    table.mod("ship", {"Actions/nap.lua": NAP})
    table.mod(mod, {**ON_SHIP, path: f"return {{ {content} }}" if isinstance(content, str) else content})


def after_a_nap(game):
    assert game.do("nap").ok
    return game.player.get_stat("nerve")


def findings(table):
    return [each for each in check(Setup(mods=[table.mods])) if each.code in ("clash", "bad-patch")]


def test_mods_add_to_a_list_remove_from_it_and_change_an_item_by_id(table):
    patch(table, "a", "Actions/nap.lua", f'["EFFECTS+"] = {{ {{ STAT = "nerve", AMOUNT = 2 }} }}, {AWAKE}')
    patch(table, "b", "Actions/nap.lua", '["EFFECTS+"] = { { ID = "rest", AMOUNT = 10 } }')
    game = table.game()
    assert (after_a_nap(game), game.warnings, findings(table)) == (12, [], [])


def test_a_rank_is_known_by_its_name_and_a_default_list_is_added_to(table):
    ranks = '{ ID = "Bosun", NAME = "Boatswain", ["REQUIRES+"] = { "knots:60" } }, { NAME = "Mate", PAY = 40 }'
    patch(table, "a", "Jobs/sailor.lua", f'["RANKS+"] = {{ {ranks} }}, ["RANKS-"] = {{ {{ ID = "Hand" }} }}')
    patch(table, "b", "Jobs/sailor.lua", '["DAYS+"] = { "Sat" }, ["DAYS-"] = { "Mon" }')
    game = table.game()
    job = game.jobs.get("sailor")
    assert [(rank.name, rank.pay) for rank in job.ranks] == [("Boatswain", 25), ("Mate", 40)]
    assert list(job.days) == ["Tue", "Wed", "Thu", "Fri", "Sat"]
    game.knowledge.grant("knots", 30)
    game.knowledge.grant("rigging", 30)
    assert "Knots 60" in game.jobs.why("sailor")


def test_data_files_are_patched_too_and_an_id_may_end_in_a_sign(table):
    node = {"id": "rigging", "requires+": ["heights"], "requires-": ["knots"], "teaches": {"c++": 1}}
    patch(table, "a", "Knowledge/k.ulknowledge", {"nodes": [node]})
    table.mod("a", {"Stats/s.ulstat": {"stats": [{"id": "c++"}]}})
    game = table.game()
    assert (game.knowledge.learn("rigging", 1).why, game.warnings) == ("Needs Heights 25 (Basics).", [])


def test_a_new_mods_patch_reaches_someone_in_a_saved_game(table):
    game = table.game()
    patch(table, "a", "People/p.ulpeople", {"people": [{"id": "cook", "qualifications+": ["ship/ticket"]}]})
    assert table.reopen(game).qualifications.has("ship/ticket", "cook")


def test_a_patch_that_loads_before_its_definition_waits_for_it(table):
    table.mod("ship", {"Actions/nap.lua": NAP})
    table.mod("a", {"Actions/nap.lua": f"return {{ {AWAKE} }}"})
    game = table.game()
    assert (after_a_nap(game), [each.code for each in game.warnings]) == (1, ["override"])


def test_a_patch_of_nothing_makes_nothing(table):
    patch(table, "a", "Actions/napp.lua", "PATCH = true, HOURS = 3")
    game = table.game()
    assert "napp" not in [action.id for action in game.actions.list()]
    assert "Did you mean 'nap'?" in game.warnings[0]
    table.mod("a", {"mod.json": {"after": ["harbour"]}})
    assert table.game().warnings == []


@pytest.mark.parametrize(
    "wrong, said",
    [
        ('["EFFECTS+"] = { STAT = "nerve", AMOUNT = 2 }', "must be a list"),
        ('["EFFECTS-"] = 3', "must be a list"),
        ('["EFFECTS+"] = { { STAT = "nerve", AMOUNT = "2" } }', "must be a number"),
        ('["EFFECTS+"] = { "nerve" }', "must be a table"),
        ('["HOURS+"] = { 1 }', "'HOURS'"),
        ('PATCH = "yes"', "true or false"),
    ],
)
def test_a_wrong_patch_is_named_at_its_line_and_costs_only_itself(table, wrong, said):
    patch(table, "a", "Actions/nap.lua", AWAKE)
    patch(table, "b", "Actions/nap.lua", f'NAME = "Wrong",\n\n{wrong}')
    patch(table, "c", "Actions/nap.lua", '["EFFECTS+"] = { { STAT = "nerve", AMOUNT = 4 } }')
    game = table.game()
    [warning] = game.warnings
    assert warning.startswith("b/Actions/nap.lua:3: ") and said in warning
    assert after_a_nap(game) == 5
    assert "Wrong" not in [action.name for action in game.actions.list()]


def test_a_slip_within_an_added_item_is_placed_in_the_patch_that_added_it(table):
    patch(table, "a", "Actions/nap.lua", '["EFFECTS+"] = {\n{ STAT = "nerve", AMOUNT = 1 },\n{ SCENE = "no", X = 1 } }')
    patch(table, "b", "Actions/nap.lua", '["EFFECTS+"] = { { STAT = "nerve", AMOUNT = 4 } }')
    places = [(each.code, each.partition(": ")[0]) for each in table.game().warnings]
    assert places == [("unknown-key", "a/Actions/nap.lua:3"), ("unknown-id", "a/Actions/nap.lua:3")]


@pytest.mark.parametrize("edit, said", [("EFECTS-", "Did you mean 'EFFECTS'?"), ("COOLDOWN-", "is not one")])
def test_a_removal_from_what_is_no_list_is_a_warning(table, edit, said):
    patch(table, "a", "Actions/nap.lua", f'["{edit}"] = {{ 1 }}')
    [warning] = table.game().warnings
    assert said in warning


def test_an_added_effect_starts_its_own_mods_scene(table):
    patch(table, "a", "Actions/nap.lua", f'{AWAKE}, ["EFFECTS+"] = {{ {{ SCENE = "dream" }} }}')
    for mod in ("a", "ship"):
        table.mod(mod, {"Scenes/dream.lua": f'print("{mod}")'})
    assert table.game().do("nap").output[-1].text == "a"


@pytest.mark.parametrize(
    "path, first, second",
    [
        ("Actions/nap.lua", "HOURS = 2", "HOURS = 3"),
        ("Jobs/sailor.lua", '["RANKS+"] = { { ID = "Hand", PAY = 1 } }', '["RANKS+"] = { { ID = "Hand", PAY = 2 } }'),
        ("Jobs/sailor.lua", '["LEARNS+"] = { "knots" }', 'LEARNS = { "rigging" }'),
    ],
)
def test_check_names_mods_that_set_one_key_differently_unless_one_names_the_other(table, path, first, second):
    patch(table, "a", path, first)
    patch(table, "b", path, second)
    [finding] = findings(table)
    assert "b and a both set" in finding.message and f"a/{path}:1" in finding.message
    table.mod("b", {"mod.json": {"requires": ["ship"], "after": ["a"]}})
    assert findings(table) == []
    patch(table, "b", path, first)
    assert findings(table) == []


def test_check_names_a_list_that_is_replaced_whole_and_a_removal_of_nothing(table):
    patch(table, "a", "Actions/nap.lua", 'EFFECTS = {},\n["CONDITIONS-"] = { { TYPE = "TYME" } }')
    assert [(each.code, each.line) for each in findings(table)] == [("clash", 1), ("bad-patch", 2)]


@given(st.lists(st.integers(0, 5)), st.lists(st.integers(0, 5)), st.lists(st.integers(0, 5)))
def test_removal_comes_before_addition_and_the_earlier_list_is_left_alone(old, removed, added):
    before = {"k": list(old)}
    assert merge(before, {"k+": added, "k-": removed}) == {"k": [n for n in old if n not in removed] + added}
    assert before == {"k": old}


def test_a_misspelt_id_of_an_item_is_named_as_the_cause(table):
    table.mod("a", {"Actions/toil.lua": 'return { EFFECTS = { { ID = "wage", STAT = "money", AMOUNT = 5 } } }'})
    patch = 'return { ["EFFECTS+"] = { { ID = "wages", AMOUNT = 9 } } }'
    table.mod("b", {"mod.json": {"requires": ["a"]}, "Actions/toil.lua": patch})
    [warning] = table.game().warnings
    assert warning.startswith("b/Actions/toil.lua:1: No item of 'EFFECTS' has the ID 'wages'. Did you mean 'wage'?")
