"""`python docs/growth_plot.py` plays a small mod and draws growth.png beside itself."""

import json
import tempfile
from pathlib import Path

from matplotlib.figure import Figure
from tutelage import Game

AFFINITIES = {"Gifted (150)": 50, "Average (100)": 0, "Unsuited (50)": -50}
COLOURS = ("#0072B2", "#009E73", "#D55E00")
FILES = {
    "Knowledge/k.ulknowledge": json.dumps({"nodes": [{"id": id, "field": "arts"} for id in ("carving", "unpaced")]}),
    "Growth/g.ulgrowth": json.dumps(
        {
            "paced": {"nodes": ["carving"]},
            "influences": [{"id": id, "affinity": {"carving": points}} for id, points in AFFINITIES.items()],
        }
    ),
    "Jobs/carver.lua": 'return { LEARNS = { "carving" } }',
}
Curves = dict[str, list[int]]


def practice(mod: Path, node: str, sittings_a_day: int) -> list[int]:
    """The score after each half hour of 300 hours' practice. Everybody sleeps each night."""
    game, scores = Game(mod, seed=0), [0]
    for sitting in range(1, 601):
        scores.append(game.knowledge.learn(node, 0.5).score)
        if sitting % sittings_a_day == 0:
            game.wait(16)
            game.do("sleep")
    return scores


def careers(mod: Path) -> Curves:
    """Each worker's score, day by day."""
    game, curves = Game(mod, seed=0), {id: [0] for id in AFFINITIES}
    for id in AFFINITIES:
        game.people.create({"id": id, "job": "carver", "influences": [id]})
    for _ in range(480):
        game.wait(24)
        for id, scores in curves.items():
            scores.append(game.knowledge.score("carving", id))
    return curves


def measure() -> tuple[Curves, Curves]:
    with tempfile.TemporaryDirectory() as folder:
        mod = Path(folder, "carvers")
        for path, text in FILES.items():
            (mod / path).parent.mkdir(parents=True)
            (mod / path).write_text(text, encoding="utf-8")
        habits = {
            "Unpaced skill": practice(mod, "unpaced", 32),
            "Half an hour a day": practice(mod, "carving", 1),
            "Sixteen hours a day": practice(mod, "carving", 32),
        }
        return habits, careers(mod)


def draw(habits: Curves, workers: Curves) -> Figure:
    figure = Figure(figsize=(10, 3.9), dpi=110, layout="constrained")
    left, right = figure.subplots(1, 2, sharey=True)
    for colour, (habit, scores) in zip(COLOURS, habits.items(), strict=True):
        left.plot([sitting / 2 for sitting in range(len(scores))], scores, color=colour, label=habit)
    for colour, (id, scores) in zip(COLOURS, workers.items(), strict=True):
        first, mastered = (next(day for day, score in enumerate(scores) if score >= mark) for mark in (5, 100))
        right.plot(scores, color=colour, label=f"{id}: day {first}, day {mastered}")
    left.set(title="A grinder slows down; someone who rests hardly does", xlabel="Hours of practice", ylabel="Score")
    right.set(title="The apt start with the rest and finish first", xlabel="Days in the same job")
    left.legend(loc="lower right", frameon=False)
    right.legend(loc="lower right", frameon=False, title="Affinity: first level, mastery")
    for axes in (left, right):
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.2)
    return figure


if __name__ == "__main__":
    draw(*measure()).savefig(Path(__file__).with_name("growth.png"))
