"""A town of workers: a year against Mesa, ten times the people, and a save against the standard library."""

import json
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from harness import Row, side_by_side, temporary_mod
from tutelage import Game

JOBS, LEARNED, HELD, DAYS = 20, 3, 9, 364
STUDY, PRACTICE, START = 200, 2, 30


def town_files(nodes: int = 200) -> dict[str, Any]:
    """Job j practises nodes 3j to 3j+2."""
    jobs = ",".join(
        f'{{ ID = "j{job}", LEARNS = {{ {", ".join(map(json.dumps, learned_in(job)))} }} }}' for job in range(JOBS)
    )
    tree = {"fields": [{"id": "f"}], "nodes": [{"id": f"n{n}", "field": "f", "study": STUDY} for n in range(nodes)]}
    return {"Knowledge/town.ulknowledge": tree, "Jobs/town.lua": f"return {{ {jobs} }}"}


def learned_in(job: int) -> list[str]:
    return [f"n{LEARNED * job + place}" for place in range(LEARNED)]


def workers(count: int, nodes: int = 200) -> Iterator[tuple[int, list[str]]]:
    """Each has a job, and nine other nodes that start at 30 and fade."""
    dice, idle = random.Random(1), range(JOBS * LEARNED, nodes)
    return ((place % JOBS, [f"n{n}" for n in dice.sample(idle, HELD)]) for place in range(count))


def town(mod: Path, count: int, nodes: int = 200, **keys: Any) -> Game:
    game = Game(mod, seed=0)
    for place, (job, held) in enumerate(workers(count, nodes)):
        game.people.create({"id": f"p{place}", "job": f"j{job}", "knowledge": dict.fromkeys(held, START), **keys})
    return game


def our_year(mod: Path, count: int, nodes: int = 200) -> Callable[[], Game]:
    game = town(mod, count, nodes)

    def year() -> Game:
        game.wait(24 * DAYS)
        return game

    return year


def mesa_year(count: int) -> Callable[[], Any]:
    import mesa

    class Worker(mesa.Agent):
        def __init__(self, model: Any, job: int, held: list[str]) -> None:
            super().__init__(model)
            self.scores = {node: [START, START, 0] for node in held} | {node: [0, 0, 0] for node in learned_in(job)}
            self.practised = [self.scores[node] for node in learned_in(job)]

        def step(self) -> None:
            model, today = self.model, self.model.today
            if (today - 1) % 7 < 5:
                for entry in self.practised:
                    was = entry[0]
                    spent = PRACTICE + (was * STUDY / 75 if was <= 75 else STUDY + (was - 75) * STUDY / 25)
                    now = spent * 75 / STUDY if spent <= STUDY else min(100, 50 + spent * 25 / STUDY)
                    entry[:] = now, max(now, entry[1]), today
                    model.crossings += now // 25 != was // 25
            for entry in self.scores.values():
                overdue = today - entry[2] - 45
                if overdue > 0 and not overdue % 7:
                    was, entry[0] = entry[0], max(entry[0] - 1, entry[1] / 2)
                    model.crossings += entry[0] // 25 != was // 25

    model = mesa.Model()
    model.crossings = 0
    for job, held in workers(count):
        Worker(model, job, held)

    def year() -> Any:
        for today in range(1, DAYS + 1):
            model.today = today
            model.agents.do("step")
        return model

    return year


def against_mesa(mod: Path) -> Iterator[Row]:
    def heard_year() -> Callable[[], int]:
        game, heard = town(mod, 10_000), []
        game.on("knowledgeChanged", lambda *event: heard.append(None))
        return lambda: game.wait(24 * DAYS) and len(heard)

    (ours, game), (listening, crossings), (theirs, model) = side_by_side(
        lambda: our_year(mod, 10_000), heard_year, lambda: mesa_year(10_000), runs=2
    )
    same = all(
        game.knowledge.score(node, f"p{place}") == int(entry[0] + 1e-6)
        for place, agent in enumerate(model.agents)
        for node, entry in agent.scores.items()
    )
    sound = same and crossings == model.crossings
    note = f"{theirs / listening:.0f}x with a host callback at each of {crossings:,} band crossings"
    yield Row("a year for 10,000 workers", "Mesa", ours, theirs, at_least=20, note=note, sound=sound)


def against_json(mod: Path) -> Iterator[Row]:
    game = town(mod, 10_000)
    dice = random.Random(2)
    game.wait(24 * 9)
    people = {}
    for place, (job, held) in enumerate(workers(10_000)):
        nodes = held + learned_in(job)
        for node in nodes:  # so that every number has all its digits, on both sides
            game.knowledge.learn(node, dice.random(), f"p{place}")
        scores = {node: {"score": (score := dice.random() * 99), "best": score, "day": 9} for node in nodes}
        people[f"p{place}"] = {"name": f"p{place}", "job": f"j{job}", "knowledge": scores}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "town.json")

        def round_trip() -> Game:
            game.save(path)
            return Game.load(path, mod)

        (ours, loaded), (theirs, _) = side_by_side(lambda: round_trip, lambda: lambda: json.loads(json.dumps(people)))
    note = "ours includes the flush to disk and loading the mods"
    sound = loaded.dumps() == game.dumps()
    yield Row("save and load of 10,000 people", "json round trip", ours, theirs, at_least=2, note=note, sound=sound)


def at_ten_times() -> Iterator[Row]:
    """Each size has a process of its own, so that its peak memory is its own."""
    (small, _), (large, peak) = (
        json.loads(subprocess.run([sys.executable, __file__, size], capture_output=True, check=True).stdout)
        for size in ("10000", "100000")
    )
    note = f"peak {peak:.0f} MiB of 400 allowed, 1,000 nodes"
    yield Row("a year for 100,000 workers", "itself with 10,000", large, small, at_most=12, note=note, sound=peak < 400)


def rows() -> Iterator[Row]:
    with temporary_mod(town_files()) as mod:
        yield from against_mesa(mod)
        yield from against_json(mod)
    yield from at_ten_times()


def _measure_alone(count: int) -> tuple[float, float]:
    with temporary_mod(town_files(1000)) as mod:
        game = town(mod, count, 1000)

    def year() -> Callable[[], Any]:
        if game.stage.day():
            game.undo()
        return lambda: game.wait(24 * DAYS)

    [(seconds, _)] = side_by_side(year, runs=3)
    # Linux's own figure: `ru_maxrss` would start from the parent's.
    return seconds, int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


if __name__ == "__main__":
    print(json.dumps(_measure_alone(int(sys.argv[1]))))
