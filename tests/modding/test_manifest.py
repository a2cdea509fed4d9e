"""What `mod.json` may say: versions, a game, and scenes to replace. And the files that are read on demand."""

import pytest
from harness import lines
from hypothesis import given
from hypothesis import strategies as st
from packaging.specifiers import Specifier
from tutelage import Game, ModError
from tutelage.game.inspector import Inspector
from tutelage.modding.versions import allows

PLAIN_VERSIONS = st.lists(st.sampled_from(["0", "1", "02", "10"]), min_size=1, max_size=4).map(".".join)


@pytest.mark.parametrize(
    "version, wanted, fits",
    [
        ("1.0.1-unofficial.1", ">=1.0", True),
        ("1.0.1-unofficial.1", ">=1.0.1", False),
        ("1.0.1-unofficial.10", ">1.0.1-unofficial.9", True),
        ("1.0.1-unofficial.1", "==1.0.1-unofficial.1", True),
        ("1.0.1-unofficial.1", "~=1.0", True),
        ("1.0.1-unofficial.1+build.5", ">=1,<2", True),
        ("1.0.1", ">=1.0.1-unofficial.1", True),
        ("2.0rc1", ">=1.0,<1.5", False),
    ],
)
@pytest.mark.parametrize("key", ["requires", "after"])
def test_versions(table, version, wanted, fits, key):
    table.mod("a", {"mod.json": {"version": version}})
    table.mod("b", {"mod.json": {key: [f"a{wanted}"]}})
    if fits:
        assert table.game().mods.version("a") == version
    else:
        with pytest.raises(ModError, match="but the version here is"):
            table.game()


def test_after_is_silent_for_an_absent_mod_and_warns_of_a_near_miss(table):
    table.mod("b", {"mod.json": {"after": ["harbour>=2"]}})
    assert table.game().warnings == []
    table.mod("b", {"mod.json": {"after": ["Ship"]}})
    [warning] = table.game().warnings
    assert "Did you mean 'ship'?" in warning and warning.line == 3


def test_a_game_may_do_without_the_base(table):
    table.mod("g", {"mod.json": {"game": {"base": False}}})
    assert not table.game().mods.has("ul_Base")
    table.mod("b", {"mod.json": {"requires": ["ul_Base"]}})
    assert table.game().mods.has("ul_Base")


def test_only_one_mod_is_the_game(table):
    for name in "ab":
        table.mod(name, {"mod.json": {"game": {"title": name}}})
    with pytest.raises(ModError, match="a and b are each a game"):
        table.game()
    assert Inspector(table.game(disable=["a"])).sim.definitions.game.title == "b"


def test_assets_are_read_on_demand_and_never_through_a_link_out(table):
    folder = table.mod("m", {"Assets/art/quay.png": b"\x89PNG"})
    (table.home / "private").write_text("secret")
    (folder / "Assets/link.png").symlink_to(table.home / "private")
    definitions = Inspector(table.game()).sim.definitions
    quay = definitions.asset("art/quay.png", "m")
    assert (quay.size(), quay.read()) == (4, b"\x89PNG")
    assert definitions.asset("m/art/quay.png", "ship") is quay
    with pytest.raises(OSError, match="outside its mod"):
        definitions.asset("link.png", "m").read()


def replacing(table, name, replaces, **more):
    files = {"mod.json": {"requires": ["ship"], "replaces": replaces, **more}, "Scenes/s.lua": f'print("{name}")'}
    table.mod(name, files)


def test_a_replaced_scene_is_replaced_wherever_it_is_started(table):
    table.mod("ship", {"Scenes/s.lua": 'print("old")', "Actions/go.lua": 'return { EFFECTS = { { SCENE = "s" } } }'})
    replacing(table, "b", {"ship/s": "s"})
    game = table.game()
    steps = [game.run("ship/s"), game.run("s"), game.do("go"), game.run_code('Game:Call("ship/s")')]
    assert [lines(step) for step in steps] == [["b"]] * 4
    replacing(table, "c", {"b/s": "s"})
    assert lines(table.game().run("ship/s")) == ["c"]
    assert lines(table.game(disable=["b", "c"]).run("ship/s")) == ["old"]


def test_a_scene_that_waits_in_a_save_is_finished_as_it_was_begun(table):
    table.mod("ship", {"Scenes/s.lua": 'Game:Choose { "On" } print("old")'})
    game = table.game()
    game.run("ship/s")
    game.save(table.save)
    replacing(table, "b", {"ship/s": "s"})
    assert lines(Game.load(table.save, table.mods).choose(1)) == ["old"]


@pytest.mark.parametrize("replaces", [{"ship/x": "s"}, {"ship/s": "nothing"}, {"b/s": "s"}])
def test_a_wrong_replacement_is_a_warning_at_its_line(table, replaces):
    table.mod("ship", {"Scenes/s.lua": 'print("old")'})
    replacing(table, "b", replaces)
    game = table.game()
    assert [(each.code, each.line) for each in game.warnings] == [("bad-patch", 6)]
    assert lines(game.run("ship/s")) == ["old"]


def test_replacing_a_scene_of_an_absent_mod_is_silent(table):
    replacing(table, "b", {"harbour/fog": "s"}, after=["harbour"])
    assert table.game().warnings == []


def test_a_misspelt_requirement_suggests_a_bundled_mod(table):
    table.mod("m", {"mod.json": {"requires": ["ul_items"]}})
    with pytest.raises(ModError, match=r"Did you mean 'ul_Items'\?"):
        table.game()


@given(PLAIN_VERSIONS, st.sampled_from(["==", "!=", "<", "<=", ">", ">="]), PLAIN_VERSIONS)
def test_plain_versions_compare_as_python_packages_do(version, sign, asked):
    assert allows(sign + asked, version) == Specifier(sign + asked).contains(version)
