"""Cached answers, borrowed dice, copied lists and batches of handlers give what the plain calls would."""

import random

import pytest
from harness import lines, state
from tutelage import Game
from tutelage.game.engine import Setup
from tutelage.kernel.probe import Probe

READS = [
    'Knowledge:has("knots", 3)',
    'Knowledge:has("heights", 2, "cook")',
    'Knowledge:score("knots", Actor)',
    'Knowledge:band("knots")',
    'Knowledge:level("ticket")',
    'Player:GetStat("nerve")',
    'Game:Get("v", "none")',
    'Game:Get("v")',
    "Game:Day()",
    "math.random(1000)",
    "Knowledge:tree()[1].score",
    "#People:all()",
]
WRITES = [
    'Knowledge:learn("knots", 9)',
    'Knowledge:learn("knots", 2, Actor)',
    'Knowledge:forget("knots")',
    'Player:ModifyStat("nerve", 0.5) Actor:ModifyStat("nerve", 1)',
    'Qualifications:grant("ship/ticket")',
    *(f'Game:Set("v", {value})' for value in ("1", "-2", "1.0", "0.5", "false", "nil", "'text'")),
    "Game:Wait(24 * 30)",
    'Events:emit("fails")',
    'Events:emit("draws")',
    "math.randomseed(4)",
    "for _ = 1, 5 do People:create{} end",
    'Game:Choose{ "On" }',
]
SCRIPT = """Events:on("s", "fails", function()
  Game:Set("v", 99) Knowledge:learn("knots", 50) math.random() Game:Get("v") Game:Get("v") error("no")
end)
Events:on("s", "draws", function()
  Game:Set("v", math.random(9) + Knowledge:score("knots") + Knowledge:score("knots"))
end)"""


def plainly(table):
    """With a probe, every call goes to Python."""
    return Game.open(Setup(mods=[table.mods], probe=Probe()), seed=0)


@pytest.mark.parametrize("seed", range(6))
def test_a_scene_is_told_the_same_with_caches_and_after_a_rebuild(table, seed):
    dice = random.Random(seed)
    reads = dice.sample(READS, 5)
    steps = [dice.choice(WRITES) if dice.random() < 0.3 else f"note({dice.choice(reads)})" for _ in range(300)]
    head = "local seen = {} local function note(it) seen[#seen + 1] = tostring(it) end"
    scene = "\n".join([head, *steps, 'Game:Choose{ "On" }', 'print(table.concat(seen, " "))'])
    table.mod("ship", {"Scripts/a.lua": SCRIPT, "Scenes/s.lua": scene})
    plain, cached, rebuilt = plainly(table), table.game(), table.game()
    plain.run("s", "cook"), cached.run("s", "cook"), rebuilt.run("s", "cook")
    while plain.choice:
        rebuilt = Game.loads(rebuilt.dumps(), table.mods)
        assert lines(plain.choose(1)) == lines(cached.choose(1)) == lines(rebuilt.choose(1))
    assert plain.dumps() == cached.dumps() == rebuilt.dumps()


def test_a_list_may_be_changed_freely(table):
    code = (
        "local a = Knowledge:tree() a[1].name, a[1].bands[1], a[2] = 'x', 'y', nil local b = Knowledge:tree() return b"
    )
    game = table.game()
    assert game.eval(code) == game.eval("return Knowledge:tree()") and len(game.eval(code)) == len(
        game.knowledge.tree()
    )


@pytest.mark.parametrize(
    "more",
    [
        "",
        "if count == 70 then error('no') end",
        "if count % 50 == 0 then People:get(who):ModifyStat('nerve', 1) print(who) end",
    ],
)
def test_a_batch_of_handlers_does_what_they_would_one_by_one(table, more):
    script = f"""local count, sums = 0, {{}}
      Events:on("s", "shiftWorked", function(job, hours, who)
        count = count + 1
        sums[who] = (sums[who] or 0) + hours + Knowledge:score("knots", who)
        {more}
      end)
      Events:on("s", "shiftWorked", function(job) sums[job] = count end)"""
    table.mod("ship", {"Scripts/a.lua": script})
    plain, batched = plainly(table), table.game()
    for game in (plain, batched):
        game.run_code("for n = 1, 60 do People:create{ job = 'sailor', knowledge = { knots = n } } end")
    before = state(batched)
    assert plain.wait(24 * 5) == batched.wait(24 * 5) and plain.warnings == batched.warnings
    assert plain.dumps() == batched.dumps() and batched.undo() and state(batched) == before


def test_an_argument_too_many_is_a_warning(table):
    game = table.game()
    game.run_code('Knowledge:learn("knots", 1, Player, "eagerly") Game:Day(1)')
    assert [told.code for told in game.warnings] == ["extra-argument"] * 2
