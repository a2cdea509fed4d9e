"""What a simulation finds."""

import statistics

import pytest
from tutelage import CallError, ModError
from tutelage.simulation import simulate


def simulated(table, **options):
    return simulate(table.mods, **{"days": 100, "people": 4, "workers": 0, "disable": ["ul_Base"], **options})


def script(table, code, **files):
    table.mod("town", {"mod.json": {"requires": ["ship"]}, "Scripts/town.lua": code, **files})


def medians(rows, **keys):
    return [row.median_day for row in rows if all(getattr(row, key) == value for key, value in keys.items())]


def test_days_to_each_band_and_rank_are_those_of_the_rules(table):
    figures = simulated(table)
    # Two hours a shift, five shifts a week: 50 is 13 shifts from 25, 75 is 25, and 100 is 63.
    assert medians(figures.bands, node="knots") == [0, 17, 33, 87]
    assert medians(figures.bands, node="rigging") == [33, 68, None, None]
    assert medians(figures.ranks, job="sailor") == [0, 12]
    assert [(row.rank, row.day, row.reached) for row in figures.promotions] == [(1, 0, 4), (2, 12, 4)]
    rigging = {row.day: row.mean for row in figures.scores if row.node == "rigging"}
    assert (rigging[0], rigging[14], rigging[100]) == (0, 10, 72)


def test_workers_are_spread_over_the_jobs_and_runs_add_up(table):
    table.mod("ship", {"Jobs/more.lua": 'return { { ID = "idler" }, { ID = "lookout" } }'})
    figures = simulated(table, people=7, runs=3, seed=-1, days=1)
    assert {group.group: group.people for group in figures.groups} == {"idler": 9, "lookout": 6, "sailor": 6}
    assert [(run.seed, run.failure) for run in figures.runs] == [(-1, None), (0, None), (1, None)]


def test_what_nobody_reaches_comes_with_its_reason(table):
    nodes = [{"id": "stars", "field": "sea"}, {"id": "helm", "field": "sea", "requires": ["stars:5"]}]
    job = 'return { LEARNS = { "rigging", "helm" }, RANKS = { {}, { REQUIRES = { "ticket" } }, {} } }'
    script(table, "", **{"Knowledge/t.ulknowledge": {"nodes": nodes}, "Jobs/sailor.lua": job})
    figures = simulated(table)
    assert {row.node: (row.best, row.band, row.why) for row in figures.unreached_bands} == {
        "knots": (25, 2, "No job teaches it."),
        "heights": (4, 1, "Nothing raised the stat Nerve further."),
        "stars": (0, 1, "No job teaches it."),
        "helm": (0, 1, "Needs stars 5 (Basics)."),
        "rigging": (72, 3, "Rigging: 72 of 75, about 6 more hours of study or practice."),
        "ticket": (0, 4, "Nothing awarded the qualification."),
    }
    assert [(row.rank, row.why) for row in figures.unreached_ranks] == [(2, "Needs Mate's ticket."), (3, "")]


def test_what_fades_among_the_mods_own_people(table):
    people = [{"id": "cook", "knowledge": {"knots": 52}}, {"id": "boy", "knowledge": {"knots": 10}}, {"id": "cat"}]
    script(table, "", **{"People/town.ulpeople": {"people": people}})
    (row,) = simulated(table, people=0).fading
    assert (row.group, row.node, row.people, row.faded) == ("", "knots", 3, 2)
    assert (row.first_day, row.mean_loss, row.lost_a_band) == (52, 6, 1)


def test_the_figures_equal_a_count_by_hand_with_handlers_running(table):
    code = """Events:on("town", "shiftWorked", function(_, _, who)
      Knowledge:learn("rigging", math.random(0, 2), who)
      if math.random() < 0.2 then People:get(who):ModifyStat("nerve", math.random(-20, 25)) end
      if math.random() < 0.02 then Qualifications:grant("ship/ticket", who) end
      if math.random() < 0.01 then Jobs:quit(who) People:create { job = "sailor" } end
    end)"""
    script(table, code, **{"Stats/town.ulstat": {"stats": [{"id": "nerve", "default": 30}]}})
    figures, nodes, history = simulated(table, people=10, runs=2, seed=5), ("rigging", "heights", "ticket"), []
    for seed in (5, 6):
        game = table.game(seed=seed, disable=["ul_Base"])
        people = {game.people.create({"job": "sailor"}): [] for _ in range(10)}
        for _ in range(101):
            for person, days in people.items():
                days.append({node: game.knowledge.score(node, person) for node in nodes})
            game.wait(24)
        history += people.values()

    bands, samples = ([row for row in rows if row.node in nodes] for rows in (figures.bands, figures.scores))
    assert (len(bands), len(samples)) == (9, 48)
    for row in bands:
        firsts = [next((d for d, day in enumerate(days) if day[row.node] >= 25 * row.band), None) for days in history]
        ordered = sorted(firsts, key=lambda day: (day is None, day))
        assert (row.first_day, row.p10_day, row.median_day, row.p90_day) == tuple(ordered[n] for n in (0, 1, 9, 17))
        assert row.reached == 20 - firsts.count(None)
    for row in samples:
        scores = sorted(days[row.day][row.node] for days in history)
        assert (row.mean, row.p10, row.median, row.p90) == (statistics.mean(scores), scores[1], scores[9], scores[17])


def test_influences_are_drawn_from_the_seed(table):
    influences = [
        {"id": "islander", "kind": "culture", "affinity": {"sea": 80}},
        {"id": "inlander", "kind": "culture", "affinity": {"sea": -60}},
    ]
    script(table, "", **{"Growth/town.ulgrowth": {"paced": {"fields": ["sea"]}, "influences": influences}})
    first, again, other = (simulated(table, people=300, days=200, seed=seed) for seed in (1, 1, 2))
    assert first == again and first.scores != other.scores
    skilled = next(row for row in first.bands if (row.node, row.band) == ("knots", 3))
    assert skilled.p10_day < skilled.median_day < skilled.p90_day


def test_scenes_are_answered_and_may_move_the_clock(table):
    scene = """if Game:Choose { { TEXT = "Shut", CONDITIONS = { { TYPE = "JOB", JOB = "sailor" } } }, "Feast" }
      == 2 then
      for _, person in ipairs(People:all()) do Qualifications:grant("ship/ticket", person) end
      Game:Wait(50)
    end"""
    code = 'Events:on("town", "dayStarted", function(day) if day == 3 then Game:Start("feast") end end)'
    script(table, code, **{"Scenes/feast.lua": scene})
    figures = simulated(table, days=10)
    assert medians(figures.bands, node="ticket") == [5]
    assert [row.day for row in figures.scores if row.node == "ticket"] == list(range(11))


def test_a_save_is_the_start_and_is_left_as_it_is(table):
    game = table.game(disable=["ul_Base"])
    game.people.create({"job": "sailor"})
    game.wait(24 * 7)
    game.save(table.save)
    saved = table.save.read_bytes()
    assert medians(simulated(table, load=table.save, people=0).ranks, job="sailor") == [0, 5]
    assert table.save.read_bytes() == saved


@pytest.mark.parametrize(
    ("code", "scene", "cause"),
    [
        ('error("mutiny")', "", "town/Scripts/town.lua:1: The run with seed {} failed: mutiny"),
        ('Game:Start("trouble")', '\nerror("mutiny")', "trouble.lua:2: The run with seed {} failed: mutiny"),
        ('Game:Start("trouble")', 'while true do Game:Choose { "on" } end', "seed {} failed: Scenes asked more than"),
    ],
)
def test_a_failed_run_is_named_by_its_seed_and_counts_in_no_figure(table, code, scene, cause):
    handler = f'Events:on("town", "dayStarted", function(day) if day == 9 and math.random(2) == 1 then {code} end end)'
    script(table, handler, **{"Scenes/trouble.lua": scene})
    figures = simulated(table, days=20, runs=6)
    failed = [run for run in figures.runs if run.failure]
    assert 0 < len(failed) < 6 and figures.groups[0].people == 4 * (6 - len(failed))
    for run in failed:
        assert cause.format(run.seed) in run.failure and "(day 9)" in run.failure
        assert run.failure.file.startswith(str(table.mods))
    assert simulated(table, days=20, seed=failed[-1].seed).runs == failed[-1:]


def test_a_warning_is_given_once_for_all_runs(table):
    script(table, 'Events:on("town", "dayStarted", function() Knowledge:score("knot") end)')
    assert sum("'knot'" in warning for warning in simulated(table, days=2, runs=3).warnings) == 1


@pytest.mark.parametrize(
    "wrong", [{"days": 0}, {"days": 80_000}, {"days": 1.5}, {"people": -1}, {"people": 10**6}, {"runs": 0}]
)
def test_a_number_out_of_range_is_refused_by_name(table, wrong):
    with pytest.raises(CallError, match=f"'{next(iter(wrong))}' must be"):
        simulated(table, **wrong)


def test_broken_mods_are_refused_before_any_run(table):
    script(table, "end")
    with pytest.raises(ModError, match=r"town\.lua:1"):
        simulated(table)


def test_a_changed_setting_reaches_every_run(table):
    manifest = {"requires": ["ship"], "settings": [{"id": "storm", "default": False}]}
    code = 'Events:on("town", "dayStarted", function() assert(not Settings:get("storm"), "blown away") end)'
    script(table, code, **{"mod.json": manifest})
    assert simulated(table, days=2).failures == []
    ran = table.cli("simulate", "--days", 2, "--people", 2, "--runs", 2, "--set", "town/storm=true", status=1)
    assert ran.out.count("blown away") == 2
