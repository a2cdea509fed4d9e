"""Caches, buffered writes, borrowed dice, copied lists and batches of handlers give what the plain calls would."""

import os
import random
import subprocess
import sys

import pytest
from harness import lines, state
from tutelage import Game, LimitError, Limits, ScriptError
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


IN_LOOPS = [
    'Game:Set("v", n)',
    'Game:Set("v", 5 - n)',
    'Game:Set("w" .. n % 3, n << 50)',
    'Game:Set("v", n % 40 == 0 and "text" or n % 30 == 0 and 2.0 or 7)',
    'note(Player:ModifyStat("nerve", 1))',
    'note(Player:ModifyStat("nerve", n % 7 - 4))',
    'note(Actor:ModifyStat("nerve", n % 50 == 0 and 0.5 or 2))',
    'note(Player:SetStat("nerve", n - 20))',
    'note(Game:Get("v")) note(Game:Get("w1", 0))',
    'note(Player:GetStat("nerve")) note(Actor:GetStat("nerve"))',
    'note(Knowledge:score("heights"))',
    'if n % 45 == 0 then Events:emit("loops", n) end',
    'if n == 60 then Events:on("s", "statChanged", note) end',
    'if n == 90 then Events:off("s", "statChanged") end',
    'if n % 70 == 0 then Game:Choose{ "On" } end',
    "note(math.random(9))",
]
LOOPING_HANDLER = """Events:on("s", "loops", function(n)
  for i = 1, 40 do Game:Set("v", Game:Get("w0", 0) % 9 + i) Player:ModifyStat("nerve", -1) end
  assert(n % 2 == 0)
end)"""


@pytest.mark.parametrize("seed", range(40))
def test_writes_in_a_loop_come_to_what_they_would_one_by_one(table, seed):
    dice = random.Random(seed)
    loops = [f"for n = 1, 150 do {' '.join(dice.sample(IN_LOOPS, dice.randint(1, 5)))} end" for _ in range(3)]
    head = "local seen = {} local function note(it) seen[#seen + 1] = tostring(it) end"
    scene = "\n".join([head, *loops, 'Game:Choose{ "On" }', 'print(table.concat(seen, " "))'])
    table.mod("ship", {"Scripts/a.lua": LOOPING_HANDLER, "Scenes/s.lua": scene})
    plain, buffered, rebuilt = plainly(table), table.game(), table.game()
    before = state(buffered)
    plain.run("s", "cook"), buffered.run("s", "cook"), rebuilt.run("s", "cook")
    while plain.choice:
        rebuilt = Game.loads(rebuilt.dumps(), table.mods)
        assert lines(plain.choose(1)) == lines(buffered.choose(1)) == lines(rebuilt.choose(1))
    assert plain.dumps() == buffered.dumps() == rebuilt.dumps()
    while buffered.undo():
        pass
    assert state(buffered) == before


def test_a_long_loop_of_writes_is_kept_whole_or_not_at_all(table):
    game, loop = table.game(), "for _ = 1, 9000 do Game:Set('v', Game:Get('v', 0) + 1) end"
    game.run_code(loop)
    with pytest.raises(ScriptError, match="no"):
        game.run_code(f"{loop} error('no')")
    assert game.eval("return Game:Get('v')") == 9000


def test_writes_in_a_loop_stop_at_the_limit_on_variables(table):
    game = table.game(limits=Limits(variables=8))
    with pytest.raises(LimitError):
        game.run_code("for n = 1, 99 do Game:Set('v', n == 50 and 1 << 40 or 1) end")


def test_a_batch_of_handlers_can_follow_one_that_ran_under_a_scene(table):
    table.mod("ship", {"Scripts/a.lua": 'Events:on("s", "shiftWorked", function() end)'})
    code = """import sys, tutelage
game = tutelage.Game(sys.argv[1])
for _ in range(3):
    game.run_code("for _ = 1, 20 do People:create{ job = 'sailor', knowledge = { knots = 30 } } end Game:Wait(48)")
    game.run_code("collectgarbage()")
print(len(game.people.all()) > 60)"""
    scrambling = os.environ | {"MALLOC_PERTURB_": "165", "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}
    done = subprocess.run([sys.executable, "-c", code, table.mods], env=scrambling, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "True\n")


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


def test_the_further_results_of_a_last_call_are_no_mistake(table):
    game = table.game()
    game.run_code('Knowledge:grant("knots") Jobs:hire("sailor")\nprint(Jobs:get(Jobs:current()).name)')
    assert game.warnings == [] and lines(game.last)[-1] == "Sailor"
    game.run_code("local id, rank = Jobs:current()\nJobs:get(id, rank)")
    assert [(told.code, told.line) for told in game.warnings] == [("extra-argument", 2)]


@pytest.mark.parametrize(
    "code", ["print(Game:Day(1))", 'Game:Set("a", 1, 2) print(tostring(1))', 'Game:Set("a)", tostring(1), "f()")']
)
def test_an_argument_too_many_is_found_among_other_calls(table, code):
    game = table.game()
    game.run_code(code)
    assert [told.code for told in game.warnings] == ["extra-argument"]
