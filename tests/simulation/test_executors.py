"""The figures are the same wherever the runs take place."""

import shutil
import socket

import pytest
from distributed import LocalCluster
from tutelage import CallError, Limits
from tutelage.simulation import executors, simulate

LUCK = """Events:on("luck", "shiftWorked", function(_, _, who) Knowledge:learn("knots", require("dice")(), who) end)
Events:on("luck", "dayStarted", function(day) if day == 30 and math.random(2) == 1 then error("wrecked") end end)"""
ASKED = {"days": 40, "people": 12, "runs": 6}


@pytest.fixture
def lucky(table):
    return table.mod("luck", {"Scripts/luck.lua": LUCK, "Lib/dice.lua": "return function() return math.random(6) end"})


def test_a_pool_gives_the_figures_of_one_process(table, lucky):
    ended, alone = [], simulate(table.mods, workers=0, **ASKED)
    assert simulate(table.mods, workers=2, progress=ended.append, **ASKED) == alone
    assert alone.failures and alone.bands and ended == [1, 2, 3, 4, 5, 6]


def test_a_cluster_is_sent_the_mods_and_gives_the_same_figures(table, lucky):
    alone = simulate(table.mods, workers=0, **ASKED)
    alone.write(table.home / "alone")
    with LocalCluster(n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as cluster:
        address = cluster.scheduler_address
        words = [word for name, value in ASKED.items() for word in (f"--{name}", value)]
        table.cli("simulate", *words, "--scheduler", address, "--out", "spread", status=1)
        # The mods are gone once the first run has ended, and at least two have yet to begin.
        gone = simulate(table.mods, scheduler=address, progress=lambda _: shutil.rmtree(table.mods, True), **ASKED)
    assert gone == alone
    for file in (table.home / "alone").iterdir():
        assert (table.home / "spread" / file.name).read_bytes() == file.read_bytes()


def test_a_scheduler_that_does_not_answer_is_an_error(table, monkeypatch):
    monkeypatch.setattr(executors, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(CallError, match="Cannot reach a Dask scheduler"):
            simulate(table.mods, days=1, scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")


def test_a_run_that_is_stuck_fails_and_the_rest_go_on(table):
    table.mod("luck", {"Scenes/roll.lua": "print(math.random(1000))"})
    (unlucky,) = table.game(seed=1).run("roll").output
    stuck = f'if math.random(1000) == {unlucky} then ("a"):rep(200):find(("a-"):rep(20) .. "b") end'
    start = 'Events:on("luck", "dayStarted", function() Game:Start("roll") end)'
    table.mod("luck", {"Scenes/roll.lua": stuck, "Scripts/luck.lua": start})
    figures = simulate(table.mods, days=1, runs=3, workers=1, limits=Limits(seconds=0.5))
    assert [run.seed for run in figures.runs if run.failure] == [1]
    assert sum(group.people for group in figures.groups) == 200
