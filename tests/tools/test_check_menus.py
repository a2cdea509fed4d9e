"""What `check` says of `Game:Choose`, `Game:Vary` and `Game:Text`."""

import pytest
from tutelage import ScriptError
from tutelage.game.engine import Setup
from tutelage.tools.check.check import check

MENU = 'Game:Choose{ { ID = "pay", TEXT = "Pay" }, { ID = "swim", TEXT = "Swim" } }'
# Sound calls of the same forms come first, so that the cache of verdicts is tried too.
SOUND = f"""local rich = Game:Day() > 1
do local _, id = {MENU} print(id == "pay") end
print(Game:Vary{{ "a", MODE = "stop" }}, Game:Text("{{n}}", {{ n = 1 }}), Game:Text("Hello."))
"""


def findings(table, code):
    mod = table.mod("m", {"Scenes/a.lua": SOUND + code.replace("MENU", MENU)})
    return check(Setup(mods=[mod]))


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ('local answer = MENU if answer == "pay" then end', "first result"),
        ("local answer <const> = MENU print(answer~='pay')", "first result"),
        ('local answer = MENU print("pay" == answer)', "first result"),
        ('if MENU == "pay" then end', "first result"),
        ('local paid = (MENU) == "pay"', "first result"),
        ('if "pay" == MENU then end', "first result"),
        ('answer = MENU print(answer == "pay")', "first result"),
        ('repeat local answer = MENU until answer == "pay"', "first result"),
        ('local G = Game local answer = G:Choose(rich) print(answer == "pay")', "first result"),
        ("local _, id = MENU print(id == 1)", "second result"),
        ('local _, id = MENU print(id == "Pay")', "Did you mean 'pay'"),
        ('local _, id = Game:Choose{ "Tea", rich and "Wine" } print(id == "wine")', "Did you mean 'Wine'"),
        ('local _, id _, id = MENU print(id == "tea") _, id = Game:Choose{ "tea" } print(id == "tea")', "no option"),
    ],
)
def test_an_answer_that_is_never_equal(table, code, said):
    [found] = findings(table, code)
    assert (found.severity, found.code, found.line) == ("warning", "wrong-value", 4) and said in found.message


@pytest.mark.parametrize(
    "code",
    [
        'local n, id = MENU print(n == 1, id == "pay", id == nil, id == n)',
        'local n = MENU n = ({ "pay", "swim" })[n] print(n == "pay")',
        'local n = "none" if rich then n = MENU end print(n == "none")',
        'local n = MENU for _, n in ipairs{ "a" } do print(n == "a") end',
        'local n = MENU local t = { n = "a" } print(t.n == "a")',
        'local n = MENU while n ~= "done" do n = "done" end',
        'local n local function name() n = "pay" end n = MENU name() print(n == "pay")',
        'local n = MENU local function paid() return n == "pay" end n = "pay" print(paid())',
        'local n = MENU ::again:: if n ~= "pay" then n = "pay" goto again end',
        "local n, id = MENU, 1 print(id == 1)",
        'local t = {} t[MENU] = "a" print(t == "a")',
        'local _, id = Game:Choose{ "Tea", { ID = "a" .. 1, TEXT = "A" } } print(id == "a1")',
        'local _, id = Game:Choose{ "Tea", rich and "Wine" or "Ale" } print(id == "Wine")',
        'local _, id = Game:Choose{ "Tea", table.unpack{ "Ale" } } print(id == "Ale")',
        'local _, id = Game:Choose{ { ID = "a", TEXT = "A" }, { TEXT = "Ale" } } print(id == "Ale")',
        'local Game = { Choose = tostring } print(MENU == "pay")',
        'Game:Choose{ { ID = "a", TEXT = "A" }, rich and { ID = "a", TEXT = "B" }, ID = "a" }',
        """Game:Choose{ { ID = "a", TEXT = "A" },
          { ID = "a", TEXT = "B", CONDITIONS = { { TYPE = "STAT", STAT = "money", MIN = 1 } } } }""",
        'print(Game:Vary{ "a", ID = "b", MODE = rich and "stop" or nil })',
        'print(Game:Text("{{n}} {who}", { who = Player, spare = 1 }), Game:Text("{n}", rich))',
        'print(Game:Text({ "a coin", "{n} coins" }, { n = Game:Day() }), Game:Text({ "a coin", "coins" }, rich))',
    ],
)
def test_what_may_be_meant_is_left_alone(table, code):
    assert findings(table, code) == []


def test_two_options_with_one_id(table):
    [found] = findings(table, MENU.replace('"swim"', '"pay"'))
    assert (found.severity, found.code, found.line) == ("warning", "duplicate-id", 4)


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ('Game:Vary{ "a", mode = "stop" }', "Did you mean 'MODE'"),
        ('Game:Vary{ "a", MODE = "stpo" }', "stpo"),
        ('Game:Choose{ id = "x", "a" }', "Did you mean 'ID'"),
        ('Game:Text("{n}", { N = 1 })', "Did you mean 'N'"),
        ('Game:Text("{m}", { n = 1 })', "the gap 'm' has no value"),
        ('Game:Text("Hello, {name}.")', "the gap 'name' has no value"),
        ('Game:Text("{n", { n = 1 })', "a name in braces"),
        ('Game:Text({ "a coin", "coins" }, {})', "needs a number"),
    ],
)
def test_a_call_that_would_fail_in_play(table, code, said):
    [found] = findings(table, code)
    assert (found.severity, found.line) == ("error", 4) and said in found.message
    with pytest.raises(ScriptError, match=said):
        table.transcript(code)
