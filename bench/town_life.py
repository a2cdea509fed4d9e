"""Schedules, word of mouth and relations in a large town, and a year with the bundled mods."""

import gc
import random
import time
import tracemalloc
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from harness import Row, side_by_side, temporary_mod
from town import DAYS, our_year, town_files
from tutelage import Game

RUMOURS, SPREADS = 20, 0.002
WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri"]


def townsfolk(count: int) -> list[tuple[str, str, str]]:
    """Each has a home for four, a workplace for about fifty on weekdays, and an evening haunt for about twenty."""
    dice = random.Random(1)
    return [
        (f"home{n // 4}", f"work{dice.randrange(count // 50)}", f"haunt{dice.randrange(count // 20)}")
        for n in range(count)
    ]


def gossip_files(count: int) -> dict[str, Any]:
    folk = townsfolk(count)
    people = [
        {
            "id": f"p{n}",
            "home": home,
            "schedule": [{"days": WEEKDAYS, "from": 9, "to": 17, "room": work}, {"from": 19, "to": 21, "room": haunt}],
            "aware": [f"rumour{n}"] * (n < RUMOURS),
        }
        for n, (home, work, haunt) in enumerate(folk)
    ]
    rumours = [{"id": f"rumour{n}", "kind": "supposition", "spreads": SPREADS} for n in range(RUMOURS)]
    rooms = [{"id": room} for room in sorted({room for rooms in folk for room in rooms})]
    files = {f"People/{n}.ulpeople": {"people": people[n : n + 10_000]} for n in range(0, count, 10_000)}
    return files | {"World/town.ulworld": {"rooms": rooms, "things": rumours}}


def mesa_rumours(count: int) -> Callable[[], Any]:
    import mesa

    class Gossip(mesa.Agent):
        def __init__(self, model: Any, rooms: tuple[str, str, str], heard: set[int]) -> None:
            super().__init__(model)
            self.rooms_by_weekend, self.heard = (rooms, rooms[::2]), heard

        def speak(self, said: Any, is_weekend: bool) -> None:
            for room in self.rooms_by_weekend[is_weekend]:
                said[room].update(self.heard)

        def listen(self, said: Any, is_weekend: bool) -> None:
            for room in self.rooms_by_weekend[is_weekend] if len(self.heard) < RUMOURS else ():
                for rumour, times in said[room].items():
                    if rumour not in self.heard and self.random.random() > (1 - SPREADS) ** times:
                        self.heard.add(rumour)

    model = mesa.Model(seed=0)
    for n, rooms in enumerate(townsfolk(count)):
        Gossip(model, rooms, {n} if n < RUMOURS else set())

    def year() -> Any:
        for day in range(DAYS):
            said = defaultdict(Counter)
            model.agents.do("speak", said, day % 7 > 4)
            model.agents.do("listen", said, day % 7 > 4)
        return model

    return year


def rumours() -> Row:
    def our_rumours() -> Callable[[], Game]:
        game = Game(mod, seed=0)
        return lambda: game.wait(24 * DAYS) and game

    with temporary_mod(gossip_files(10_000)) as mod:
        (ours, game), (theirs, model) = side_by_side(our_rumours, lambda: mesa_rumours(10_000), runs=3)
    held = sum(game.world.aware(f"rumour{r}", f"p{n}") for r in range(RUMOURS) for n in range(10_000))
    # A rumour's start is a matter of luck, but within the year nearly everybody has heard nearly all.
    sound = abs(held / sum(len(agent.heard) for agent in model.agents) - 1) < 0.06
    work, note = "a year of 20 rumours among 10,000 people with schedules", f"{held:,} hearers, each with a source"
    return Row(work, "Mesa", ours, theirs, at_least=20, note=note, sound=sound)


def an_hour() -> Row:
    def hours_in(game: Game) -> Callable[[], Any]:
        def hours() -> list[str]:
            for _ in range(15):
                game.wait(1)
            for _ in range(15):
                game.undo()
            return game.world.people("haunt0")

        return hours

    games = []
    for count in (1_000, 100_000):
        with temporary_mod(gossip_files(count)) as mod:
            games.append(Game(mod, seed=0))
    (small, _), (large, _) = side_by_side(*(lambda game=game: hours_in(game) for game in games), runs=20)
    work, note = "an hour's wait and its undo, among 100,000 people", "within a day: a midnight's work is for everybody"
    return Row(work, "among 1,000", large / 15, small / 15, at_most=2, note=note)


def relate(mod: Path, count: int) -> tuple[Game, float]:
    """Make the people, give each ten relations, let a week pass and save. Gives the seconds too."""
    gc.collect()  # or the last game would be freed on this one's time
    game, start = Game(mod, seed=0), time.perf_counter()
    for first in range(0, count, 10_000):
        game.run_code(f'for n = {first}, {first + 9_999} do People:create{{ id = "p" .. n }} end')
    for first in range(0, count, 10_000):
        game.run_code(f"""for n = {first}, {first + 9_999} do
          local person = People:get("p" .. n)
          for k = 1, 10 do person:SetRelation("liking", "p" .. (n + k * 7919) % {count}, 10 * k) end
        end""")
    game.wait(24 * 7)
    game.dumps()
    return game, time.perf_counter() - start


def relations() -> Row:
    peaks = []
    with temporary_mod({"Stats/r.ulstat": {"relations": [{"id": "liking", "drift": 1}]}}) as mod:
        turns = [[relate(mod, count)[1] for count in (10_000, 100_000)] for _ in range(3)]
        small, large = map(min, zip(*turns, strict=True))
        for count in (10_000, 100_000):
            tracemalloc.start()
            relate(mod, count)
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
    note = f"{peaks[1] / peaks[0]:.1f}x the memory, {peaks[1] / 2**20:.0f} MiB at the peak"
    work = "100,000 people with ten relations each: made, a week, saved"
    return Row(work, "10,000", large, small, at_most=12, note=note, sound=peaks[1] <= 12 * peaks[0])


def bundled_year() -> Row:
    def prepare() -> Callable[[], Game]:
        game = Game(seed=0)
        game.eval("local jobs = Jobs:all() for n = 1, 10000 do People:create { job = jobs[n % #jobs + 1].id } end")

        def year() -> Game:
            while (left := DAYS - game.stage.day()) > 0:  # a storylet ends a wait early
                game.choose(1) if game.choice else game.wait(24 * left)
            return game

        return year

    with temporary_mod(town_files()) as mod:
        (ours, _), (plain, _) = side_by_side(prepare, lambda: our_year(mod, 10_000), runs=7)
    return Row("a year for 10,000 with the bundled mods", "the benchmark's own town", ours, plain, at_most=3)


def rows() -> Iterator[Row]:
    for row in (rumours, an_hour, relations, bundled_year):
        yield row()
