"""Balancing without playing: towns of workers live through some days, and their figures are added up."""

from .figures import (
    BandDays,
    Fading,
    Figures,
    NewsSample,
    RankDays,
    RunOutcome,
    ScoreSample,
    StoryletCount,
    UnreachedBand,
    UnreachedRank,
)
from .runner import simulate

__all__ = [
    "BandDays",
    "Fading",
    "Figures",
    "NewsSample",
    "RankDays",
    "RunOutcome",
    "ScoreSample",
    "StoryletCount",
    "UnreachedBand",
    "UnreachedRank",
    "simulate",
]
