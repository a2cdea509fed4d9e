"""Where people are as the week goes by, and shifts that have an hour."""

import pytest
from tutelage import CallError, ModError


def course(game, person, *waits):
    """Where the person is after each wait."""
    return [game.wait(hours) and game.world.locate(person) for hours in waits]


def add(village, **entry):
    village.mod("village", {"People/w.ulpeople": {"people": [{"id": "eve", **entry}]}})
    return village.game()


def test_a_habit_beats_work_and_work_beats_home(village):
    game = add(village, home="cot", job="miller", schedule=[{"days": ["Mon"], "from": 12, "to": 13, "room": "inn"}])
    assert course(game, "eve", 0.5, 0.5, 3, 1, 4, 19, 24 * 4) == ["cot", "mill", "inn", "mill", "cot", "mill", "cot"]


def test_a_habit_runs_past_midnight_and_past_the_end_of_the_week(village):
    game = add(village, location="cart", schedule=[{"days": ["Sun"], "from": 22, "to": 2, "room": "inn"}])
    assert course(game, "eve", 24 * 6 - 7, 21, 3, 1) == ["cart", "inn", "inn", "cart"]
    assert game.world.people("farm") == ["bob", "eve"]


def test_scope_and_the_list_of_people_agree(village):
    game = village.game()
    assert game.world.scope() == game.world.people() == ["player"]
    game.wait(11)
    game.world.look()
    assert game.world.scope() == game.world.people("inn") == ["player", "bob", "cat"]
    assert game.world.acquaintances() == ["bob", "cat"]
    assert game.world.people("hut") == ["dan"]


def test_a_move_holds_until_the_schedule_next_moves_them(village):
    game = village.game()
    game.run_code('World:move("cat", "cart") World:move("dan", nil) World:go("cot", "bob")')
    game = village.reopen(game)
    assert course(game, "bob", 0.5, 0.5) == ["cot", "mill"]
    assert course(game, "cat", 9, 1, 2, 24 * 7) == ["cart", "inn", "hut", "hut"]
    assert game.world.locate("dan") is None
    game.world.move("cart", "cat")  # which she is no longer in
    assert game.world.locate("cart") == "cat"


def test_a_new_job_moves_someone_who_was_put_somewhere(village):
    game = add(village, location="cot")
    game.world.move("eve", "inn")
    game.jobs.hire("miller", "eve")
    assert course(game, "eve", 0.5, 0.5, 8) == ["inn", "mill", "cot"]
    game.jobs.quit("eve")
    assert game.world.locate("eve") == "cot"


def test_a_schedule_made_in_play_is_saved_renamed_and_undone(village):
    village.mod("pier", {"World/p.ulworld": {"rooms": [{"id": "pier"}]}})
    game = village.game()
    assert game.world.people("pier") == []
    game.run_code('People:create{ id = "eve", home = "cot", schedule = { { from = 8, to = 9, room = "pier" } } }')
    assert game.world.people("pier") == ["eve"]
    assert village.reopen(game).dumps() == game.dumps()
    off = village.reopen(game, disable=["pier"])
    assert off.world.locate("eve") == "cot"
    renamed = {"mod.json": {"renamed": {"rooms": {"pier": "quay"}}}}
    village.mod("pier", renamed | {"World/p.ulworld": {"rooms": [{"id": "quay"}]}})
    assert village.reopen(off).world.people("quay") == ["eve"]
    game.undo()
    assert game.world.people("pier") == []


def test_the_usual_places(village):
    usual = village.game().schedules.usual("bob")
    assert [(each.name, each.kind, each.start, each.end) for each in usual] == [
        ("Inn", "habit", 19, 21),
        ("Mill", "work", 9, 17),
        ("Farm", "home", None, None),
    ]
    assert "Inn (daily 19:00-21:00)" in village.cli("show", "schedules").out


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ({"home": "cott"}, r"w.ulpeople:5: .*'cott'.*'cot'"),
        ({"schedule": [{"from": 1, "to": 2, "room": "in"}]}, r"w.ulpeople:9: .*'in'.*'inn'"),
        ({"schedule": [{"from": 1, "to": 1, "room": "inn"}]}, "0 and 24"),
        ({"home": "cart"}, "not a room"),
    ],
)
def test_mistakes_are_placed(village, entry, said):
    with pytest.raises(ModError, match=said):
        add(village, **entry)


def test_a_created_person_needs_real_rooms(village):
    with pytest.raises(CallError, match="cot"):
        village.game().people.create({"home": "cott"})


def test_the_player_waits_for_the_start_and_may_be_an_hour_late(village):
    game = village.game()
    game.jobs.hire("miller")
    assert game.jobs.work() and game.stage.hour() == 17
    game.wait(17)
    assert game.jobs.work() and game.stage.hour() == 18
    game.wait(16.1)
    assert game.jobs.work().why == game.jobs.cannot_work() == "Too late for today's shift, which began at 09:00."
    assert game.world.locate() == "inn"


def test_a_night_shift_is_judged_at_its_start_and_belongs_to_its_day(village):
    job = 'return { START = 23.5, SHIFT = 2, DAYS = { "Mon" }, CONDITIONS = { { TYPE = "TIME", FROM = 23, TO = 1 } } }'
    village.mod("village", {"Jobs/watch.lua": job})
    game = village.game()
    game.jobs.hire("watch")
    assert game.jobs.cannot_work() is None and game.stage.hour() == 8
    game.wait(16.25)
    assert game.jobs.work() and not game.jobs.work()


@pytest.mark.parametrize(
    ("job", "hired", "quits", "paid"),
    [
        ("sailor", 23.9, None, 0),
        ("sailor", 16, None, 10),
        ("miller", 10, None, 5),
        ("miller", 10.1, None, 0),
        ("miller", 8, 16.9, 0),
        ("miller", 8, 23.9, 5),
        ("sailor", 15, 22, 0),
        ("sailor", 15, 23, 10),
    ],
)
def test_a_day_s_pay_goes_to_whoever_could_have_worked_the_shift(village, job, hired, quits, paid):
    game = add(village, knowledge={"knots": 30})
    game.wait(hired - 8)
    assert game.jobs.hire(job, "eve")
    if quits:
        game.wait(quits - hired)
        game.jobs.quit("eve")
    game = village.reopen(game)
    game.wait(24 - game.stage.hour())
    assert game.people.get("eve").get_stat("money") == paid
