"""Finding mods, ordering them, and merging what they define."""

import pytest
from harness import lines
from tutelage import Game, ModError
from tutelage.game.inspector import Inspector


def order(game):
    return [mod.id for mod in Inspector(game).mods.enabled]


def refusal(table, **options):
    with pytest.raises(ModError) as raised:
        table.game(**options)
    return str(raised.value)


def nodes(*entries):
    return {"nodes": [{"field": "sea", **entry} for entry in entries]}


def test_a_mod_needs_no_manifest_and_other_files_beside_mods_are_passed_over(table):
    table.mod("only_lib", {"Lib/a.lua": "return 1"})
    table.mod("folder_name", {"mod.json": {"id": "named"}})
    table.mod("pictures", {"a.png": b"\x89PNG"})
    (table.mods / "notes.txt").write_text("mine")
    game = table.game()
    assert order(game) == ["ul_Base", "named", "only_lib", "ship"] and game.warnings == []
    assert order(Game([table.mods / "ship", table.mods / "ship"])) == ["ul_Base", "ship"]


def test_the_base_then_dependencies_then_ids(table):
    for id, manifest in {
        "a": {"requires": ["z", "ul_Base>=0"]},
        "b": {"after": ["ship", "not_here"]},
        "c": {},
        "x": {"after": ["y"]},
        "y": {"after": ["x"]},
        "z": {},
    }.items():
        table.mod(id, {"mod.json": manifest})
    assert order(table.game()) == ["ul_Base", "c", "ship", "b", "x", "y", "z", "a"]


def test_files_load_by_path(table):
    table.mod("ship", {f"Scripts/{name}.lua": f"print('{name}')" for name in ("c", "b/z", "a", "b/a")})
    assert lines(table.game().last) == ["a", "b/a", "b/z", "c"]


def test_bundled_mods_come_when_none_is_given_or_when_required_and_can_be_replaced(table):
    assert "ynl_Nightlife" in order(Game()) and "ynl_Nightlife" not in order(table.game())
    table.mod("fan", {"mod.json": {"requires": ["ynl_Nightlife"]}})
    assert "ynl_Nightlife/ynl_bar" in table.game().scenes
    table.mod("ynl_Nightlife", {"mod.json": {}})
    assert "ynl_Nightlife/ynl_bar" not in table.game().scenes


@pytest.mark.parametrize(
    "manifest, cause",
    [
        ({"requires": ["Port"]}, "Did you mean 'port'?"),
        ({"requires": ["port>=1.11"]}, "the version here is 1.10"),
        ({"requires": ["port<1.9"]}, "the version here is 1.10"),
        ({"requires": ["port>>1"]}, "optional version"),
        ({"conflicts": ["port"]}, "conflicts with port"),
        ({"requires": ["tug"]}, "tug -> tug"),
        ({"requires": "port"}, "must be a list"),
        ({"version": 1.1}, "in quotes"),
        ({"version": "one"}, "not a version"),
        ({"id": "scratch"}, "reserved"),
    ],
)
def test_a_manifest_that_cannot_be_met(table, manifest, cause):
    table.mod("port", {"mod.json": {"version": "1.10"}})
    table.mod("tug", {"mod.json": manifest})
    assert "/mod.json:" in (said := refusal(table)) and cause in said


def test_versions_compare_part_by_part(table):
    table.mod("port", {"mod.json": {"version": "1.10"}})
    table.mod("tug", {"mod.json": {"requires": ["port >= 1.9"], "conflicts": ["port<1.2", "absent"]}})
    assert "tug" in order(table.game())
    assert "disabled" in refusal(table, disable=["port"])


def test_a_cycle_of_requires_is_printed(table):
    for id, other in ("ab", "bc", "ca"):
        table.mod(id, {"mod.json": {"requires": [other]}})
    assert "a -> b -> c -> a" in refusal(table)


def test_two_mods_with_one_id_are_both_named(table):
    copy = table.mod("ship (2)", {"mod.json": {"id": "ship"}})
    assert f"{table.mods / 'ship'} and {copy}" in refusal(table)


def test_an_override_merges_maps_replaces_lists_and_swaps_the_kind(table):
    changes = [{"id": "rigging", "requires": ["heights:5"], "teaches": {"energy": 1}}, {"id": "heights", "study": 9}]
    table.mod("a_patch", {"mod.json": {"after": ["ship"]}, "Knowledge/a.ulknowledge": {"nodes": changes}})
    game = table.game()
    rigging, heights = game.eval("return Knowledge:get('rigging'), Knowledge:get('heights')")
    assert (rigging["name"], rigging["mod"], rigging["teaches"]) == ("Rigging", "ship", {"nerve": 2, "energy": 1})
    assert game.do("study", target="rigging").why.startswith("Needs Heights 5")
    assert (heights["kind"], "stat" in heights, game.warnings) == ("study", False, [])


def test_an_action_is_overridden_key_by_key(table):
    table.mod("ship", {"Actions/haul.lua": "return { HOURS = 3, EFFECTS = {{ STAT = 'nerve', AMOUNT = 1 }} }"})
    table.mod("tug", {"mod.json": {"requires": ["ship"]}, "Actions/a.lua": "return {{ ID = 'haul', HOURS = 2 }}"})
    game = table.game()
    game.do("haul")
    assert (game.stage.hour(), game.player.get_stat("nerve")) == (10, 1)


@pytest.mark.parametrize(
    "mod, content, line, cause",
    [
        ("tug", nodes({"id": "knots"}), 3, "overrides 'knots' of ship"),
        ("ship", nodes({"id": "knots"}), 3, "defined twice"),
        ("tug", nodes({"id": "oars", "Study": 5}), 6, "Did you mean 'study'?"),
        ("tug", {"node": []}, 2, "Did you mean 'nodes'?"),
        ("tug", nodes({"id": "oars", "requires": ["Knots"]}), 7, "Did you mean 'knots'?"),
        ("tug", nodes({"id": "oars", "field": "see"}), 4, "'see'"),
    ],
)
def test_a_doubtful_file_is_a_warning_at_its_line(table, mod, content, line, cause):
    table.mod(mod, {"Knowledge/z.ulknowledge": content})
    [warning] = table.game().warnings
    assert warning.startswith(f"{mod}/Knowledge/z.ulknowledge:{line}: ") and cause in warning


def test_an_undefined_requirement_is_unmet_and_an_undefined_field_shows_its_id(table):
    table.mod("tug", {"Knowledge/a.ulknowledge": nodes({"id": "oars", "field": "river", "requires": ["ghost:0"]})})
    game = table.game()
    assert not game.do("study", target="oars").ok
    assert "river" in [field["name"] for field in game.eval("return Knowledge:fields()")]


BROKEN = {
    "Knowledge/zero.ulknowledge:6: ": nodes({"id": "a", "study": 0}),
    "Knowledge/type.ulknowledge:6: ": nodes({"id": "b", "tier": "two"}),
    "Knowledge/kinds.ulknowledge:3: ": nodes({"id": "c", "study": 1, "qualification": "ship/ticket"}),
    "Knowledge/cycle.ulknowledge:": nodes({"id": "d", "requires": ["d"]}),
    "Knowledge/id.ulknowledge:3: ": nodes({"ID": "e"}),
    "Knowledge/list.ulknowledge:1: ": "[]",
    "Stats/bounds.ulstat:3: ": {"stats": [{"id": "f", "min": 5, "max": 1}]},
    "Stats/nan.ulstat:2: ": '{"stats": [\n{"id": "g", "drift": NaN}]}',
    "Stats/large.ulstat:1: ": '{"stats": [{"id": "h", "max": 1' + "0" * 400 + "}]}",
    "People/twice.ulpeople:2: ": '{"people": [{"id": "i",\n"id": "j"}]}',
    "People/half.ulpeople:2: ": '{"people": [\n{"id": "k", "name": "\\ud83d"}]}',
    "Qualifications/comma.ulqualification:2: ": '{"qualifications": [\n{"id": "l"} {"id": "m"}]}',
    "Actions/hours.lua:2: ": "return {\nHOURS = -1 }",
    "Actions/nothing.lua:1: ": "local _",
    "Jobs/fails.lua:2: ": "\nerror('no')",
    "Scenes/syntax.lua:2: ": "\nif then",
    "Lib/syntax.lua:1: ": "end",
}


def test_all_errors_come_together_each_with_its_place_and_no_save_is_written(table):
    table.mod("tug", {place.partition(":")[0]: content for place, content in BROKEN.items()})
    said = table.cli("wait", 1, "--save", table.save, status=1).err
    assert [place for place in BROKEN if f"error: tug/{place}" not in said] == []
    assert "has 'ID'" in said and not table.save.exists()


def test_a_scene_is_named_in_full_or_by_a_unique_last_part(table):
    table.mod("ship", {"Scenes/deck/dawn.lua": "print(1)", "Scenes/dusk.lua": "print(2)"})
    table.mod("tug", {"Scenes/dusk.lua": "print(3)"})
    game = table.game()
    assert [lines(game.run(name)) for name in ("ship/deck/dawn", "dawn", "tug/dusk")] == [["1"], ["1"], ["3"]]
    assert "ship/dusk, tug/dusk" in table.cli("run", "dusk", status=1).err


def test_a_file_brings_its_mod_along_and_one_outside_is_scratch(table):
    table.mod("ship", {"Scenes/a.lua": "Game:Set('k', Knowledge:get('knots').mod) print(Game:Get('k'))"})
    assert table.cli("run", table.mods / "ship/Scenes/a.lua", mods=False).lines == ["ship"]
    (table.home / "loose.lua").write_text("Game:Set('k', 'loose')")
    game = table.game()
    game.run_file(table.home / "loose.lua")
    assert game.eval("return Game:Get('k')") == "loose"
