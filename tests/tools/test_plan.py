import pytest
from tutelage import Game, ScriptError
from tutelage.tools.planner import plan


def steps(game, *goals, **options):
    return [(step.id, step.score, step.hours) for step in plan(game, goals, **options)]


def with_nodes(table, *nodes):
    table.mod("ship", {"Knowledge/more.ulknowledge": {"nodes": [{"field": "sea", "study": 75} | n for n in nodes]}})
    return table.game()


def test_prerequisites_come_first_and_the_game_is_untouched(table):
    game = table.game()
    before = game.dumps()
    assert steps(game, "rigging:80") == [("knots", 25, 25), ("rigging", 80, 180)]
    assert game.dumps() == before


def test_it_starts_from_what_the_person_knows(table):
    game = table.game()
    game.knowledge.learn("knots", 10.5, "cook")
    assert steps(game, "knots:30", who="cook") == [("knots", 30, 19.5)]
    game.knowledge.grant("rigging", 40)
    assert steps(game, "rigging:40") == []
    assert steps(game, "rigging:41") == [("knots", 25, 25), ("rigging", 41, 2)]


def test_a_node_that_is_needed_twice_is_studied_once(table):
    game = with_nodes(table, {"id": "splice", "requires": ["rigging", "knots:60"]})
    assert steps(game, "splice", "knots:50") == [("knots", 60, 60), ("rigging", 25, 50), ("splice", 25, 25)]


def test_a_stat_is_a_step_unless_the_study_teaches_enough_of_it(table):
    game = table.game()
    assert steps(game, "heights:4", "rigging:50") == [("knots", 25, 25), ("rigging", 50, 100)]
    assert steps(game, "heights:5", "rigging:50")[-1] == ("heights", 5, None)


def test_a_requirement_of_a_mod_that_is_off_is_a_step_that_study_cannot_give(table):
    game = with_nodes(table, {"id": "splice", "requires": ["elsewhere"]})
    assert steps(game, "splice") == [("elsewhere", 25, None), ("splice", 25, 25)]


def test_a_long_chain(table):
    game = with_nodes(table, *({"id": f"n{n}", "requires": [f"n{n - 1}"] if n else []} for n in range(2000)))
    assert [step[0] for step in steps(game, "n1999")] == [f"n{n}" for n in range(2000)]


def test_a_rank(table):
    game = table.game()
    assert steps(game, job="sailor") == [("knots", 25, 25)]
    assert steps(game, job="sailor", rank=2) == [("knots", 25, 25), ("rigging", 10, 20), ("shifts", 5, None)]
    assert steps(game, job="doctor", rank=2, who="ul_dr_ferreira") == []


def test_the_hours_reach_every_bundled_node_and_a_minute_less_does_not():
    game = Game(seed=0)
    for node in game.knowledge.tree():
        planned = plan(game, [f"{node.id}:90"])
        if all(step.hours for step in planned):
            for step in planned:
                assert game.knowledge.learn(step.id, step.hours - 1 / 60).score < step.score
                assert game.knowledge.learn(step.id, 1 / 60).score == step.score
            while game.undo():
                pass


@pytest.mark.parametrize(
    "goals, options, cause",
    [
        (["knot:5"], {}, "Did you mean 'knots'"),
        (["knots:101"], {}, "knots:101"),
        (["knots:lots"], {}, "knots:lots"),
        ([], {"job": "sailer"}, "Did you mean 'sailor'"),
        ([], {"job": "sailor", "rank": 3}, "rank 3"),
    ],
)
def test_a_wrong_goal_names_its_cause(table, goals, options, cause):
    with pytest.raises(ScriptError, match=cause):
        plan(table.game(), goals, **options)


def test_the_command(table):
    assert table.cli("plan", "ticket", "--json").items == [{"id": "ticket", "score": 25, "hours": None}]
    table.cli("plan", status=2)
