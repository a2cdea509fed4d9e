"""A system in one file is found in Lua, Python, undo, saves and the tools, with no line about it anywhere else."""

import json

from exploring import places, steadily
from harness import lines
from tutelage import Game
from tutelage.game.engine import Setup
from tutelage.kernel.api import Api, command, query
from tutelage.kernel.clauses import Condition
from tutelage.kernel.facts import FactKind, Move, read
from tutelage.kernel.saved_state import PERSON
from tutelage.schema.shapes import Count, Who
from tutelage.text import Template
from tutelage.tools.given import start_from

TOO_DRY = Template("Needs {least} drops.")


class WetCondition(Condition, frozen=True):
    min: Count


class RainApi(Api, table="Rain"):
    """How wet each person is."""

    def __init__(self, sim):
        super().__init__(sim)
        self.drops = sim.state.map("rain", [PERSON], int)

    @query
    def on(self, person: Who = None) -> int:
        """The drops that have fallen on them."""
        return self.drops.get(self.sim.persons.resolve(person).index, 0)

    @command
    def fall(self, drops: Count, person: Who = None) -> None:
        """Let it rain."""
        self.drops.put(self.sim.persons.resolve(person).index, self.on(person) + drops)

    @command
    def shake(self) -> None:
        """The player shakes their coat."""
        self.sim.events.emit("shaken")


def install(sim):
    rain = sim.system(RainApi)
    sim.clauses.condition("WET", WetCondition, lambda it, who: TOO_DRY(least=it.min) if rain.on(who) < it.min else None)
    sim.facts["wet"] = FactKind(
        Count,
        lambda it: rain.on(it.owner),
        lambda it, drops: rain.drops.put(sim.persons.resolve(it.owner).index, drops),
        is_free=True,
    )
    sim.facts.read_by(WetCondition, lambda it, who: read("wet", "", who, it.min), is_complete=True)
    sim.facts.read_by(RainApi.on, lambda who: read("wet", "", who), is_complete=True)
    sim.facts.moves.append(lambda: [Move("rain.shake")])
    return [rain]


def setup(table):
    return Setup(mods=[table.mods], systems=[install])


def test_it_is_in_lua_python_undo_and_saves(table):
    game = Game.open(setup(table))
    game.rain.fall(2, "cook")
    assert lines(game.run_code("Rain:fall(3, 'cook') print(Rain:on('cook'))")) == ["5"]
    assert game.undo() and Game.open(setup(table), data=game.dumps()).rain.on("cook") == 2


def test_its_section_is_carried_by_a_game_that_lacks_it(table):
    game = Game.open(setup(table))
    game.rain.fall(2)
    without = Game.loads(game.dumps(), table.mods)
    without.wait(24)
    assert json.loads(without.dumps())["state"]["rain"] == {"player": 2}


def test_its_condition_and_its_fact_can_be_given(table):
    table.mod("ship", {"Actions/wring.lua": "return { CONDITIONS = {{ TYPE = 'WET', MIN = 4 }} }"})
    game = Game.open(setup(table))
    why = game.actions.why("wring")
    assert (why, why.template, why.gaps) == ("Needs 4 drops.", TOO_DRY, {"least": 4})
    start_from(game, ["wet=4"])
    assert game.do("wring").ok


def test_explore_tries_its_query_its_condition_and_its_move(table):
    scene = """if Rain:on("cook") == 4321 then
  error("query")
elseif Rain:on() < 0 then
  print("never")
elseif Game:Choose{ "Stay", { TEXT = "Wring", CONDITIONS = { { TYPE = "WET", MIN = 77 } } } } == 2 then
  error("condition")
end"""
    table.mod(
        "ship", {"Scenes/a.lua": scene, "Scripts/b.lua": "Events:on('ship', 'shaken', function() error('x') end)"}
    )
    report = steadily(setup(table))
    assert places(report, "script-error") == {("a.lua", 2), ("a.lua", 6), ("b.lua", 1)}
    assert places(report, "unreached") == {("a.lua", 4)}


def test_a_section_that_changes_its_form_is_migrated(table):
    game = Game.open(setup(table))
    game.rain.fall(2)

    class Newer:
        def __init__(self, sim):
            self.drops = sim.state.map(
                "rain", [PERSON], list[int], migrations=[lambda old: {k: [v] for k, v in old.items()}]
            )

    newer = Setup(mods=[table.mods], systems=[lambda sim: sim.system(Newer) and []])
    twice = Game.open(newer, data=Game.open(newer, data=game.dumps()).dumps())
    assert json.loads(twice.dumps())["state"]["rain@2"] == {"player": [2]}
