"""The screens of the player's life: work, the journal, people, growth, and the panels that mods add."""

from itertools import islice
from typing import cast

from ...systems.jobs.api import JobInfo
from ...systems.panels.api import PanelRow
from ...systems.relations.api import RelationMethods
from ...systems.world.things import ThingView
from .. import messages as say
from ..playthrough import Playthrough
from ..requests import Asked
from ..screen_data import (
    Acquaintance,
    GrowthScreen,
    JobCard,
    JournalScreen,
    Named,
    PanelScreen,
    PeopleScreen,
    Row,
    Rung,
    WorkScreen,
)
from . import parts


def work(play: Playthrough, asked: Asked) -> WorkScreen:
    career, loss = parts.career(play), None
    if career:
        loss = (say.LOSES_JOB_AND_SHIFTS if career.shifts else say.LOSES_JOB)(rank=career.rank_name, n=career.shifts)
    return WorkScreen(career, loss, [play.chart.demands.reworded(_card(play, job)) for job in play.game.jobs.all()])


def _card(play: Playthrough, job: JobInfo) -> JobCard:
    game, nodes = play.game, play.chart.nodes
    place = game.world.get(job.where) if job.where else None
    ranks = [
        Rung(
            rank.name,
            rank.pay,
            say.AFTER_SHIFTS(n=rank.shifts) if rank.shifts else None,
            game.views.demands((() if index else job.requires) + rank.requires),
        )
        for index, rank in enumerate(job.ranks)
    ]
    return JobCard(
        id=job.id,
        name=job.name,
        text=job.text,
        shift=job.shift,
        days=job.days,
        start=job.start,
        place_name=place.name if place else None,
        why=game.jobs.why(job.id),
        has_trial=job.apply is not None,
        suited=game.growth.suitedness(job.id),
        ranks=ranks,
        learns=[Named(id, nodes[id].name) for id in job.learns if id in nodes],
    )


def journal(play: Playthrough, asked: Asked) -> JournalScreen:
    return JournalScreen(play.game.world.journal(asked.person), parts.minds(play, asked))


def people(play: Playthrough, asked: Asked) -> PeopleScreen:
    """Those who are here come first."""
    game, named = play.game, asked.named.casefold()
    known, room = game.world.acquaintances(), game.world.room()
    here = {thing.id for thing in room.things} if room else set()
    is_partial = len(known) > parts.MOST_PEOPLE
    things = filter(None, map(game.world.get, sorted(known, key=lambda id: id not in here)))
    found = islice((one for one in things if not is_partial or named in one.name.casefold()), parts.MOST_PEOPLE)

    def card(one: ThingView) -> Acquaintance:
        career = game.views.career(one.id)
        return Acquaintance(
            id=one.id,
            name=one.name,
            text=one.text if game.world.examined(one.id) else None,
            portrait=parts.portrait(play, one.id),
            job_name=career.rank_name if career else None,
            is_here=one.id in here,
            haunts=game.schedules.usual(one.id),
            relations=cast(RelationMethods, game.people.get(one.id)).relations_to(),
        )

    return PeopleScreen([*map(card, found)], is_partial)


def panel(play: Playthrough, asked: Asked) -> PanelScreen:
    """A panel that is gone, after an edit, is empty."""
    game = play.game
    info = next((each for each in game.panels.list() if each.id == asked.panel), None)
    rows = (info and parts.panel_rows(play, info.id)) or []
    named = {row.action for row in rows}
    offers = {
        offer.action.id: offer for offer in parts.offers(play, (a for a in game.views.actions() if a.id in named))
    }

    def shown(row: PanelRow) -> Row:
        number, text = (None, row.value) if isinstance(row.value, str) else (row.value, None)
        return Row(row.title, row.text, number, text, offers.get(row.action or ""))

    return PanelScreen(info.name if info else "", [*map(shown, rows)])


def growth(play: Playthrough, asked: Asked) -> GrowthScreen:
    game, person = play.game, asked.person
    cravings, guilds = game.views.cravings(person), game.views.guilds(person)
    return GrowthScreen(game.views.stats(person), game.growth.all(person), cravings, guilds, parts.minds(play, asked))
