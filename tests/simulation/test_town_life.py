"""News, storylets, prompts and endings in a simulation."""

import pytest
from distributed import LocalCluster
from tutelage import CallError
from tutelage.simulation import executors, simulate

DAILY = 'Events:on("t", "dayStarted", function(day) if day == 3 then Game:Start("scene") end end)'


def test_news_and_storylets_are_counted_over_the_runs(table):
    files = {
        "World/w.ulworld": {"rooms": [{"id": "deck"}], "things": [{"id": "land", "kind": "fact", "spreads": 1}]},
        "People/p.ulpeople": {"people": [{"id": "cook", "home": "deck", "established": ["land"]}]},
        "Jobs/sailor.lua": 'return { WHERE = "deck" }',
        "Scenes/scene.lua": "",
        "Storylets/s.lua": """return { { ID = "dawn", SCENE = "scene", ON = "event:dayStarted" },
          { ID = "ashore", SCENE = "scene", ON = "room:deck", CONDITIONS = { { TYPE = "JOB", JOB = "sailor" } } } }""",
    }
    table.mod("ship", files)
    figures = simulate(table.mods, days=2, people=3, runs=2, workers=0, disable=["ul_Base"])
    assert [(row.day, row.holders, row.people) for row in figures.news] == [(0, 2, 8), (1, 8, 8), (2, 8, 8)]
    assert [(row.storylet, row.times, row.runs, row.why) for row in figures.storylets] == [
        ("dawn", 4, 2, ""),
        ("ashore", 0, 0, "Needs a job as sailor."),
    ]
    page = figures.write(table.home / "out").read_text(encoding="utf-8")
    assert "How far news has spread" in page and "Storylets that never came up: 1" in page
    assert (table.home / "out" / "news.csv").exists()


def test_a_prompt_is_answered_and_an_ending_stops_the_days(table):
    scene = 'Player:SetName(Game:Ask("Name?")) assert(Game:Ask("Ship?", "Gull") == "Gull") Game:End{ Title = "Lost" }'
    table.mod("t", {"Scripts/t.lua": DAILY, "Scenes/scene.lua": scene})
    figures = simulate(table.mods, days=10, people=1, workers=0, disable=["ul_Base"])
    assert [(run.failure, run.ended_on_day) for run in figures.runs] == [(None, 3)]
    assert len({row.mean for row in figures.scores if row.node == "knots" and row.day >= 3}) == 1
    assert "The game ended in 1 of the runs" in figures.write(table.home / "out").read_text(encoding="utf-8")


def test_a_cluster_with_no_workers_is_given_up(table, monkeypatch):
    monkeypatch.setattr(executors, "_SECONDS_WITHOUT_WORKERS", 0.1)
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster,
        pytest.raises(CallError, match="has had no worker"),
    ):
        simulate(table.mods, days=1, scheduler=cluster.scheduler_address)
