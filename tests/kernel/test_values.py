"""Values and errors, as they cross between Lua and the game."""

import os

import pytest
from harness import lines
from hypothesis import given
from hypothesis import strategies as st
from tutelage import Game, LimitError, Limits, ScriptError
from tutelage.game.engine import Setup


def test_whole_numbers_are_integers_and_floats_are_accepted(table):
    assert table.transcript("""Player:SetStat("nerve", 50.0) Knowledge:grant("knots", 10.0) Game:Wait(1.0)
      print(Player:GetStat("nerve"), Knowledge:score("knots"), Game:Hour(), Knowledge:get("knots").study)
      print(Knowledge:has("knots", 10.0), Jobs:why("sailor", 1.0) ~= nil, Player:ModifyStat("nerve", 0.5))""") == [
        "50 10 9 75",
        "true true 50.5",
    ]


def test_a_whole_number_too_large_for_lua_is_a_float(table):
    assert table.game(api={"Host": {"Count": lambda: 10**30}}).eval("return Host:Count()") == 1e30


def test_results_are_real_tables_and_copies(table):
    assert table.transcript("""Qualifications:grant("ship/ticket")
      local held = Qualifications:list()
      table.insert(held, "forged") Knowledge:get("knots").name = "Other"
      print(#held, table.concat(Qualifications:list()), Knowledge:get("knots").name, getmetatable(held))""") == [
        "2 ship/ticket Knots nil"
    ]


def test_a_person_is_a_reference_an_id_or_nil(table):
    game = table.game()
    game.knowledge.grant("knots", 30, "cook")
    assert game.eval(
        """return Knowledge:score("knots", Actor), Knowledge:score("knots", "cook"), Knowledge:score("knots", nil),
          Actor == People:get("cook"), Player == People:all()[1], Player.id""",
        actor="cook",
    ) == (30, 30, 0, True, True, "player")
    with pytest.raises(ScriptError, match=r"eval:1: .*'Cook'.*'cook'"):
        game.eval("Knowledge:score('knots', 'Cook')")


def test_an_unknown_node_or_stat_warns_once_with_the_nearest(table):
    game = table.game()
    assert table.transcript(
        """print(Knowledge:score("knot"), Knowledge:has("knot", 0), Knowledge:get("knot"), Knowledge:why("knot") ~= nil)
        print(Player:GetStat("nerv"), Player:ModifyStat("nerv", 500), Player:ModifyStat("nerv", -500))""",
        game,
    ) == ["0 false nil true", "0 100 0"]
    node, stat = game.warnings
    assert node.startswith("code:1") and "'knots'" in node and stat.startswith("code:2") and "'nerve'" in stat


@pytest.mark.parametrize(
    "call, cause",
    [
        ("Knowledge:learn('knots', 'long')", "hours"),
        ("Knowledge:learn('knots', -1)", "hours"),
        ("Game:Wait(0 / 0)", "hours"),
        ("Game:Wait(math.huge)", "hours"),
        ("Knowledge.score('knots')", "colon"),
        ("Player.GetStat('nerve')", "colon"),
        ("Game.Choose{ 'A' }", "colon"),
        ("Game.Say(Player, 'calm', 'Hi')", "colon"),
        ("Game:Say(7, 'calm', 'Hi')", "person"),
        ("Game:Narrate()", "text"),
        ("Game:Choose{ true }", "options"),
        ("Game:Notify('Hi')", "table"),
        ("Events:on('s', 'e')", "function"),
        ("Qualifications:grant('ship/tickt')", "ship/ticket"),
        ("Game:Start('nowhere')", "nowhere"),
        ("Game:Set('k', { a = { [2] = print } })", "value.a[2] is a function"),
        ("Game:Set('k', { a = { 1 / 0 } })", "value.a[1] is not a finite"),
        ("local t = {} t.b = { t } Game:Set('k', t)", "value.b[1] is a cycle"),
        ("Game:Set('k', { [{}] = 1 })", "key"),
        ("local t = {} for _ = 1, 32 do t = { t } end Game:Set('k', t)", "32 levels"),
    ],
)
def test_a_wrong_call_raises_a_string_with_file_and_line(table, call, cause):
    table.mod("ship", {"Scenes/a.lua": f"local _, why = pcall(function()\n{call} return end)\nprint(type(why), why)"})
    [said] = lines(table.game().run("a"))
    assert said.startswith("string ship/Scenes/a.lua:2: ") and cause in said


@pytest.mark.parametrize("code", ["error()", "error({})", "error('x', 0)", "error('\\xff')", "local _ = nil + 1"])
def test_any_error_has_its_place_however_long_the_path(table, code):
    table.mod("ship", {f"Scenes/{'deep/' * 20}a.lua": f"\n\n{code}"})
    with pytest.raises(ScriptError, match=r"^ship/Scenes/(deep/){20}a.lua:3: "):
        table.game().run("a")


def test_text_is_bytes(table):
    game = table.game()
    assert game.run_code("Game:Set('k', ('né'):sub(1, 2)) print(Game:Get('k'), 1)").output[0].text == "n\ufffd\t1"
    assert table.reopen(game).eval("return Game:Get('k') .. '\\xa9'") == "né"


def test_variables_are_each_mods_own_and_are_copied(table):
    table.mod("ship", {"Scenes/a.lua": "print(Game:Get('k', 'unset'))"})
    assert table.transcript("""local t = { 1 } Game:Set("k", t) t[1] = 2 Game:Get("k")[1] = 3
      Game:Set("no", false) Game:Set("gone", 1) Game:Set("gone", nil)
      print(Game:Get("k")[1], Game:Get("no", true), Game:Get("gone", 5)) Game:Start("a")""") == ["1 false 5", "unset"]


def test_the_limit_on_variables_counts_what_is_held_now(table):
    game = table.game(limits=Limits(variables=1000))
    game.run_code("for _ = 1, 9 do Game:Set('a', ('x'):rep(600)) end")
    with pytest.raises(LimitError):
        table.reopen(game, limits=Limits(variables=1000)).run_code("Game:Set('b', ('x'):rep(600))")


TEXTS = st.one_of(st.binary(max_size=4), st.sampled_from([b"$float", b"$pairs", b"1", b"", "é\u2028".encode()]))
SCALARS = st.one_of(
    st.sampled_from(["true", "false", "math.mininteger", "math.maxinteger", "1", "2", "3", "-0.0", "2.0^63"]),
    st.floats(allow_nan=False, allow_infinity=False).map(float.hex),
    TEXTS.map(lambda text: '"' + "".join(f"\\x{byte:02x}" for byte in text) + '"'),
)
DATA = st.recursive(
    SCALARS | st.just("Player"),
    lambda inner: st.one_of(st.lists(inner), st.lists(st.builds("[{}] = {}".format, SCALARS, inner))).map(
        lambda items: "{" + ", ".join(items) + "}"
    ),
    max_leaves=12,
)
SAME = """local function same(a, b)
  if type(a) ~= "table" or a == Player then return a == b and tostring(a) == tostring(b) end
  for key in pairs(b) do if a[key] == nil then return false end end
  for key in pairs(a) do if not same(a[key], b[key]) then return false end end
  return true
end """


@given(DATA)
def test_plain_data_comes_back_exactly_from_a_save(value):
    setup = Setup(mods=[os.path.dirname(__file__)])
    game = Game.open(setup, seed=0)
    game.run_code(f"Game:Set('k', {value})")
    loaded = Game.open(setup, data=game.dumps())
    assert loaded.eval(f"{SAME} return same({value}, Game:Get('k'))") is True
    assert loaded.dumps() == game.dumps()


DRAW = "print(math.random(1e9), math.random(), math.random(-3, 3))"


def test_each_mod_has_a_stream_that_is_saved(table):
    table.mod("ship", {"Scenes/draw.lua": DRAW})
    quiet, busy = table.game(), table.game()
    first = lines(quiet.run("draw"))
    assert table.transcript(f"{DRAW} math.randomseed(1)", busy) != first == lines(busy.run("draw"))
    assert lines(quiet.run("draw")) == lines(table.reopen(busy).run("draw")) != first
    assert lines(table.game(seed=1).run("draw")) != first


def test_randomseed_repeats_a_stream_and_ranges_are_kept(table):
    assert table.transcript("""math.randomseed(5) local first = math.random(0)
      math.randomseed(5.0) print(first == math.random(0))
      local seen = {} for _ = 1, 200 do seen[math.random(-1, 1)] = true end
      for n in pairs(seen) do print(n) end
      print(math.type(math.random(math.mininteger, math.maxinteger)), (pcall(math.random, 2, 1)))""") == [
        "true",
        "-1",
        "0",
        "1",
        "integer false",
    ]


def test_pairs_is_ordered_and_sort_is_stable(table):
    game = table.game()
    assert game.eval("""local keys = {}
      for key in pairs{ b = 0, [10] = 0, B = 0, [-1] = 0, [2] = 0, ["1"] = 0 } do keys[#keys + 1] = key end
      return keys""") == [-1, 2, 10, "1", "B", "b"]
    assert game.eval("""local t = {} for i = 1, 300 do t[i] = i end
      table.sort(t, function(a, b) return a % 7 < b % 7 end) return t""") == sorted(range(1, 301), key=lambda n: n % 7)
    assert game.eval("local t = { 2, 1.0, 1, 2.0, 1, 1.0 } table.sort(t) return table.concat(t, ' ')") == (
        "1.0 1 1 1.0 2 2.0"
    )


def test_every_process_gives_the_same_output_and_save(table):
    code = """local names = {} for i = 1, 20 do names["n" .. math.random(1e6)] = i end
      for id in pairs(names) do People:create{ id = id, job = "sailor" } Game:Set(id, names) Events:after(99, id) end
      Events:on("s", "jobChanged", print) Game:Wait(24 * 30)
      for key, value in pairs(Knowledge:get("rigging")) do print(key) end"""
    results = set()
    for salt in "12":
        save, env = table.home / f"{salt}.json", os.environ | {"PYTHONHASHSEED": salt}
        results.add((table.cli("run", "-e", code, "--seed", 3, "--save", save, env=env).out, save.read_bytes()))
    assert len(results) == 1


def test_people_get_takes_a_reference_too(table):
    assert table.transcript('print(People:get(Player) == Player, People:get(People:get("cook")).id)') == ["true cook"]
