"""Storylets: finding the open ones among thousands, and casting one in a crowd."""

from collections.abc import Callable, Iterator
from typing import Any

from calls import ByHand
from harness import Row, side_by_side, temporary_mod
from town import town_files
from tutelage import Game

STORYLETS, ASKINGS, CASTINGS, IN_A_ROOM = 5000, 40, 200, 20
ASKED = [(f"n{n % 200}", 10 + n % 40, -(n % 7)) for n in range(STORYLETS)]  # a node, a score and the least money
TURNS = f"local found = 0 for _ = 1, {ASKINGS} do Player:ModifyStat('money', 1) %s end return found"
LOOP = """for _, asks in ipairs(pool) do
  if Knowledge:has(asks[1], asks[2]) and Player:GetStat("money") >= asks[3] then found = found + 1 end
end"""
PLAYER = """local get, modify = ...
Player = { GetStat = function(_, ...) return get(...) end, ModifyStat = function(_, ...) return modify(...) end }"""


def learning(nodes: int) -> str:
    return f"for n = 0, {nodes - 1} do Knowledge:learn('n' .. n, 134) end"


def by_hand(nodes: int) -> Callable[[], Any]:
    lua, stats = ByHand().lua, {"money": 0}
    lua.execute(PLAYER, stats.__getitem__, lambda id, by: stats.__setitem__(id, stats[id] + by))
    lua.execute("pool = {" + ",".join(f'{{ "{node}", {score}, {money} }}' for node, score, money in ASKED) + "}")
    lua.execute(learning(nodes))
    return lambda: lua.execute(TURNS % LOOP)


def opening() -> Iterator[Row]:
    written = ",\n".join(
        f'{{ ID = "s{n}", SCENE = "s", ON = "pool:p", CONDITIONS = {{ {{ TYPE = "KNOWLEDGE", KNOWLEDGE = "{node}", '
        f'SCORE = {score} }}, {{ TYPE = "STAT", STAT = "money", MIN = {money} }} }} }}'
        for n, (node, score, money) in enumerate(ASKED)
    )
    with temporary_mod(town_files() | {"Storylets/all.lua": f"return {{ {written} }}", "Scenes/s.lua": ""}) as mod:
        games = {nodes: Game(mod, seed=0) for nodes in (1, 100)}
    for nodes, game in games.items():
        game.run_code(learning(nodes))
        code = TURNS % "found = found + #Storylets:open('pool:p')"
        (ours, found), (theirs, their_found) = side_by_side(
            lambda game=game, code=code: lambda: game.eval(code), lambda nodes=nodes: by_hand(nodes)
        )
        work = f"which of 5,000 storylets are open, when {found // ASKINGS:,} are"
        yield Row(work, "a loop on hand-bound lupa", ours / ASKINGS, theirs / ASKINGS, 5, sound=found == their_found)


def crowd(count: int) -> Game:
    """Everyone has a home, and goes to the next room for the evening."""
    rooms = count // IN_A_ROOM
    files = {
        "World/w.ulworld": {"rooms": [{"id": f"r{n}"} for n in range(rooms)]},
        "Storylets/s.lua": 'return { SCENE = "s", ON = "pool:p", CAST = { { TYPE = "HERE" } } }',
        "Scenes/s.lua": "",
    }
    with temporary_mod(files) as mod:
        game = Game(mod, seed=0)
    for n in range(count):
        evening = {"from": 19, "to": 21, "room": f"r{(n + 1) % rooms}"}
        game.people.create({"home": f"r{n % rooms}", "schedule": [evening]})
    game.world.move("player", "r0")
    return game


def castings(game: Game) -> int:
    return sum(bool(game.wait(1).ok and game.storylets.draw("pool:p")) for _ in range(CASTINGS))


def rows() -> Iterator[Row]:
    yield from opening()
    games = crowd(1000), crowd(100_000)
    (few, _), (many, cast) = side_by_side(*(lambda game=game: lambda: castings(game) for game in games))
    work = "an hour's wait, and casting a storylet with `HERE`, among 100,000 people"
    yield Row(work, "itself among 1,000", many / CASTINGS, few / CASTINGS, at_most=2, sound=cast == CASTINGS)
