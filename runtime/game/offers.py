"""Which actions bear on which knowledge, for a screen that offers them beside a node."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from ..errors import ScriptError
from ..kernel.clauses import Effect, EffectContext
from ..kernel.sim import Sim
from ..systems.actions.actions import Actions
from ..systems.actions.api import ActionInfo, ActionsApi
from ..systems.actions.clauses import SceneEffect
from ..systems.actions.effects import objection
from ..systems.growth.clauses import BoostEffect, LessonEffect, TrainEffect
from ..systems.growth.growth import Growth
from ..systems.knowledge.knowledge import Knowledge, KnowledgeEffect
from ..systems.knowledge.tree import Node
from ..systems.people.qualifications import QualificationEffect
from ..systems.people.stats import StatEffect

_GRANT = re.compile(r"""Qualifications\s*:\s*grant\s*\(?\s*["']([^"']+)""")


def reason_or_failure(sim: Sim, reason: Callable[[], str | None]) -> str | None:
    """A mod's test that fails is reported, and locks only what it guards. The screen is still shown."""
    try:
        return reason()
    except ScriptError as error:
        sim.reports.fail(error.problem)
        return str(error)


class Offers:
    """The player's actions, each with the reason that it would be refused."""

    def __init__(self, sim: Sim) -> None:
        self._sim, self._player = sim, sim.persons.everyone[0]
        self._scores, self._actions = sim.system(Knowledge).scores, sim.system(Actions).table

    def listed(self) -> list[ActionInfo]:
        """Unlike `Actions:list`, this also asks the effects, such as whether a book can be read."""
        listed = self._sim.system(ActionsApi).list()
        return [action if action.needs_target else self._judged(action, None) for action in listed]

    def raising(self, node: Node) -> list[ActionInfo]:
        """The actions that have an effect on the node, or on what it is measured by."""
        listed = self._sim.system(ActionsApi).list()
        return [self._judged(action, node.id) for action in listed if self._raises(action.id, node)]

    def targets(self, action: str) -> list[str]:
        """The nodes that offer an action, in the order of the tree."""
        is_known = action in self._actions.items
        return [node.id for node in self._scores.tree.shown if is_known and self._raises(action, node)]

    def _judged(self, action: ActionInfo, target: str | None) -> ActionInfo:
        context = EffectContext(self._player, action.mod, action.hours, target)
        effects = self._actions.items[action.id].effects
        why = action.why or reason_or_failure(self._sim, lambda: objection(self._sim, effects, context))
        return replace(action, why=why) if why else action

    def _raises(self, action: str, node: Node) -> bool:
        mod = self._actions.mod_of(action)
        return any(self._bears_on(effect, mod, node) for effect in self._actions.items[action].effects)

    def _bears_on(self, effect: Effect, mod: str, node: Node) -> bool:
        growth = self._sim.system(Growth)
        match effect:
            case KnowledgeEffect(knowledge=id):
                return (effect.targeted or id == node.id) and self._scores.closed(self._player, node) is None
            case StatEffect():
                return effect.stat == node.written.stat and effect.amount > 0
            case QualificationEffect():
                return effect.qualification == node.written.qualification
            case LessonEffect(lesson=id):
                guild = growth.library.guilds.get(effect.guild)
                return (effect.targeted or id == node.id) and guild is not None and node.id in guild.skills
            case TrainEffect(train=id) | BoostEffect(boost=id):
                subject = growth.subjects.find(node.id if effect.targeted else id)
                return subject is not None and subject.paced and subject.id == node.source
            case SceneEffect() if node.kind == "qualification":
                return self._awards(effect.scene, mod, node.source)
        return effect.targeted

    def _awards(self, scene: str, mod: str, qualification: str) -> bool:
        """Whether the scene's own code grants it by name."""
        sources = self._sim.scenes.sources
        source = sources.get(f"{mod}/{scene}") or sources.get(scene)
        granted = _GRANT.findall(source.text) if source else []
        return any(qualification == id or qualification.endswith(f"/{id}") for id in granted)
