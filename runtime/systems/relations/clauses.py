"""The RELATION condition and effect."""

from msgspec import field

from ...kernel.clauses import Condition, Effect, EffectContext
from ...kernel.persons import PLAYER, Person
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...schema.shapes import PersonId
from ...text import common
from ..people.people import People
from ..people.stats import SLACK, check_range
from . import messages as say
from .relations import RelationId, Relations


class RelationCondition(Condition, frozen=True):
    """`FROM` defaults to the person concerned, and `TO` to the player. With `FROM = "player"` they change places."""

    relation: RelationId
    holder: PersonId | None = field(default=None, name="FROM")
    to: PersonId | None = None
    min: float | None = None
    max: float | None = None

    def __post_init__(self) -> None:
        check_range(self.min, self.max)

    def is_too_low(self, value: float) -> bool:
        return self.min is not None and value < self.min - SLACK

    def is_too_high(self, value: float) -> bool:
        return self.max is not None and value > self.max + SLACK


class RelationEffect(Effect, frozen=True):
    """`FROM` and `TO` default as in the condition."""

    relation: RelationId
    amount: float
    holder: PersonId | None = field(default=None, name="FROM")
    to: PersonId | None = None


def ends(clause: RelationCondition | RelationEffect, concerned: str) -> tuple[str, str]:
    """The ids of who has the relation, and of whom it is toward."""
    return clause.holder or concerned, clause.to or (concerned if clause.holder == PLAYER else PLAYER)


def register(sim: Sim) -> None:
    relations, present = sim.system(Relations), sim.persons.present

    def unmet(condition: RelationCondition, person: Person) -> str | None:
        holder_id, other_id = ends(condition, person.id)
        stat, holder, other = relations.find(condition.relation), present.get(holder_id), present.get(other_id)
        if not (stat and holder and other):  # a mod is off
            return common.NEEDS(what=other_id if stat and holder else holder_id if stat else condition.relation)
        value = relations.get(stat.id, holder, other)
        if not ((is_low := condition.is_too_low(value)) or condition.is_too_high(value)):
            return None
        if other_id == PLAYER:
            sentence = say.AT_LEAST if is_low else say.AT_MOST
        elif holder_id == PLAYER:
            sentence = say.TOWARD_AT_LEAST if is_low else say.TOWARD_AT_MOST
        else:
            sentence = say.BETWEEN_AT_LEAST if is_low else say.BETWEEN_AT_MOST
        bound = whole((condition.min if is_low else condition.max) or 0)
        return sentence(name=stat.name, value=bound, holder=holder.name, other=other.name)

    def shortlist(condition: RelationCondition) -> list[Person] | None:
        stat, (holder, other) = relations.declared.get(condition.relation), ends(condition, "")
        if (holder and other) or not (
            stat and (condition.is_too_low(stat.default) or condition.is_too_high(stat.default))
        ):
            return None
        fixed = present.get(holder or other)
        return relations.linked(stat.id, fixed, as_holder=bool(holder)) if fixed else []

    def apply(effect: RelationEffect, context: EffectContext) -> None:
        holder, other = map(present.get, ends(effect, context.person.id))
        if relations.find(effect.relation) and holder and other:
            relations.modify(effect.relation, holder, other, effect.amount * context.share)

    sim.clauses.condition("RELATION", RelationCondition, unmet)
    sim.clauses.effect("RELATION", RelationEffect, apply)
    sim.system(People).narrow_by(RelationCondition, shortlist, cost=1)
