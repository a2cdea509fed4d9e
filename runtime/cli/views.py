"""The views of `show` for knowledge, actions, jobs, people, stats, mods and scenes."""

from typing import Any

import msgspec
from rich.text import Text

from . import messages as say
from .growth import beside_score
from .show import Asked, View
from .tables import bar, colour, graded, listing, table, text
from .terminal import safe


def tree(asked: Asked) -> View:
    game = asked.game
    nodes = game.knowledge.tree(asked.person)

    def draw() -> Text:
        fields, lines, field = {field.id: field for field in game.knowledge.fields()}, [], None
        width = min(max((len(node.name) + 2 * min(node.tier, 6) for node in nodes), default=0), 48)
        paced = {each.id: each for each in game.growth.all(asked.person) if each.kind == "skill"}
        for node in nodes:
            style = colour(fields[node.field].color)
            if node.field != field:
                lines.append(text(fields[field := node.field].name, f"bold {style}"))
            locked = game.views.lock(node.id, asked.person)
            name = text(f"{'  ' * min(node.tier, 6)}{node.name}".ljust(width), "dim" if locked else "")
            standing = text(say.LOCKED(why=locked), "yellow") if locked else text(node.band_name)
            if pace := paced.get(node.id):
                standing.append_text(beside_score(pace))
            lines.append(
                Text.assemble(
                    name, " ", bar(node.score, style), f" {node.score:3} ", standing, text(f"  {node.id}", "dim")
                )
            )
        return Text("\n").join(lines)

    return View(nodes, draw)


def node(asked: Asked) -> View:
    game = asked.game
    node = game.views.node(asked.subject or "", asked.person)
    lines = [node.text, say.SCORE(score=node.score, band=node.band_name)]
    lines += [say.NEXT(name=node.next.name, at=node.next.at), node.to_next or ""] if node.next else []
    lines.append(say.MEASURED[node.kind](study=node.study, stat=node.stat, qualification=node.qualification))
    for need in node.prerequisites:
        lines.append(say.REQUIRES(mark="✓" if need.met else "✗", what=game.knowledge.describe(need.id, need.score)))
    jobs = {job.id: job for job in game.jobs.all()}
    lines += [say.OPENS(job=jobs[each.job].name, rank=jobs[each.job].ranks[each.rank - 1].name) for each in node.opens]
    lines += [say.FADES_ON(day=node.fades_on)] if node.fades_on else []
    return View([node], lambda: Text("\n").join([text(node.name, "bold"), *map(text, filter(None, lines))]))


def actions(asked: Asked) -> View:
    listed = asked.game.actions.list(asked.person)
    rows = (
        (
            each.id,
            each.name,
            f"{each.min_hours}-{each.max_hours}" if each.min_hours < each.max_hours else each.hours,
            _now(each.why),
        )
        for each in listed
    )
    return View(listed, lambda: table(say.HEADINGS["actions"], rows, asked.game.views.clock()))


def jobs(asked: Asked) -> View:
    game = asked.game
    career, items, rows = game.views.career(asked.person), [], []
    for job in game.jobs.all():
        why = game.jobs.why(job.id, 1, asked.person)
        held = career if career and career.job == job.id else None
        suited = game.growth.suitedness(job.id, asked.person)
        items.append(
            msgspec.to_builtins(job, enc_hook=str) | {"why": why, "rank": held and held.rank, "suited": suited.affinity}
        )
        now = (
            text("\n".join([safe(say.HELD(rank=held.rank_name, n=held.shifts)), *held.lacking]), "bold")
            if held
            else _now(why)
        )
        ranks = "\n".join(f"{rank.name} ({rank.pay})" for rank in job.ranks)
        rows.append((job.id, job.name, ranks, graded(suited.affinity, suited.word, suited.colour), now))
    return View(items, lambda: table(say.HEADINGS["jobs"], rows))


def people(asked: Asked) -> View:
    game = asked.game
    items: list[dict[str, Any]] = []
    for person in game.people.all():
        job, rank = game.jobs.current(person) or (None, None)
        items.append({"id": person.id, "name": game.translate(person.name), "job": job, "rank": rank})
    ranks = {
        (job.id, place): f"{job.name}: {rank.name}"
        for job in game.jobs.all()
        for place, rank in enumerate(job.ranks, 1)
    }
    rows = ((each["id"], each["name"], ranks.get((each["job"], each["rank"]), "")) for each in items)
    return View(items, lambda: listing(say.HEADINGS["people"], rows))


def stats(asked: Asked) -> View:
    listed = asked.game.views.stats(asked.person)
    rows = ((stat.id, stat.name, round(stat.value, 2)) for stat in listed)
    return View(listed, lambda: table(say.HEADINGS["stats"], rows, asked.game.views.clock()))


def mods(asked: Asked) -> View:
    listed = asked.game.views.mods()
    rows = ((mod.id, mod.name if mod.enabled else say.DISABLED(name=mod.name), mod.version, mod.path) for mod in listed)
    return View(listed, lambda: table(say.HEADINGS["mods"], rows))


def scenes(asked: Asked) -> View:
    return View([{"id": id} for id in asked.game.scenes], lambda: text("\n".join(asked.game.scenes)))


def _now(why: str | None) -> Text:
    return text(why, "yellow") if why else text(say.OPEN, "green")
