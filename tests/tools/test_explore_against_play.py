"""In random scenes, `explore` reaches the lines that playing every way reaches, and calls none of them dead."""

import random
from itertools import product

import pytest
from exploring import places, steadily
from tutelage.game.engine import Setup

TESTS = [
    'Game:Choose{ "A", "B" } == 1',
    'Game:Choose{ "A", "B" } == 2',
    'Game:Choose{ "A", { TEXT = "B", CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "knots", SCORE = 60 } } } } == 2',
    'Knowledge:has("knots", 30)',
    'not Knowledge:has("knots", 60)',
    'Knowledge:score("knots") >= 60',
    'Qualifications:has("ship/ticket")',
    'not World:aware("mutiny")',
    "n == 1",
    "n > 1",
    "bag.rope",
]
DEEDS = ["n = n + 1", "bag.rope = not bag.rope", 'World:suppose("mutiny")', 'Qualifications:revoke("ship/ticket")']
STARTS = [
    ["", 'Knowledge:grant("knots", 30)', 'Knowledge:grant("knots", 60)'],
    ["", 'Qualifications:grant("ship/ticket")'],
    ["", 'World:suppose("mutiny")'],
]


def block(dice, depth):
    for _ in range(dice.randint(1, 2) if depth < 3 else 4):
        if depth and dice.random() < 0.75:
            yield f"if {' and '.join(dice.sample(TESTS, dice.randint(1, 2)))} then"
            yield "print(LINE)"
            yield from block(dice, depth - 1)
            yield "end"
        else:
            yield dice.choice(DEEDS)


def printed(game, step):
    lines = {int(str(line)) for line in step.output}
    for option in step.choice.options if step.choice else ():
        if option.why is None:
            lines |= printed(game, game.choose(option.n))
            game.undo()
    return lines


@pytest.mark.parametrize("seed", range(12))
def test_the_same_lines(table, seed):
    lines = ["local n, bag = 0, {}", *block(random.Random(seed), 3), 'Game:Choose{ "End" }']
    scene = "\n".join(line.replace("LINE", str(n)) for n, line in enumerate(lines, 1))
    world = {"things": [{"id": "mutiny", "kind": "supposition"}]}
    table.mod("ship", {"Scenes/a.lua": scene, "World/a.ulworld": world})
    played, game = set(), table.game()
    for start in product(*STARTS):
        game.run_code("\n".join(start))
        played |= printed(game, game.run("a"))
        while game.undo():
            pass
    report = steadily(Setup(mods=[table.mods]), "a", seconds=0.6)
    marks = {n for n, line in enumerate(lines, 1) if "LINE" in line}
    [ran] = report.hits.values()
    assert {found.code for found in report.findings} <= {"unreached", "not-exhausted"}
    assert marks & set(ran) == played, scene
    assert played.isdisjoint(line for _, line in places(report, "unreached"))
