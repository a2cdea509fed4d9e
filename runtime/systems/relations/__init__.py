"""Numbers that one person has toward another."""

from ...kernel.api import Api
from ...kernel.sim import Sim
from . import api, clauses, facts

__all__ = ["api", "install"]  # importing `api` gives every person its methods


def install(sim: Sim) -> list[Api]:
    clauses.register(sim)
    facts.register(sim)
    return []
