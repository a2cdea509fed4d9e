"""How a learned score rises, and what follows from it."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from tutelage import ScriptError

LISTEN = 'Events:on("t", "knowledgeChanged", function(...) print("event", ...) end)\n'


@pytest.mark.parametrize(
    ("hours", "score", "band", "name"),
    [
        (0, 0, 0, "Untrained"),
        (24.99, 24, 0, "Untrained"),
        (25, 25, 1, "Basics"),
        (60, 60, 2, "Competent"),
        (75, 75, 3, "Skilled"),
        (90, 80, 3, "Skilled"),
        (149.9, 99, 3, "Skilled"),
        (150, 100, 4, "Mastered"),
        (1e9, 100, 4, "Mastered"),
    ],
)
def test_the_curve_is_two_straight_lines(table, hours, score, band, name):
    game = table.game()
    lesson = game.eval(f'return Knowledge:learn("knots", {hours})')
    assert (lesson["score"], lesson["band"], lesson["bandName"], lesson["gained"]) == (score, band, name, band > 0)
    read = 'return Knowledge:score("knots"), Knowledge:level("knots"), Knowledge:band("knots")'
    assert game.eval(read) == (score, score, band, name)
    assert game.eval(f'return Knowledge:has("knots", {score}), Knowledge:has("knots", {score + 1})') == (True, False)
    assert game.eval("return Game:Day(), Game:Hour()") == (0, 8)


def test_delta_is_exact_and_whole_numbers_are_integers(table):
    assert table.transcript("""
        print(Knowledge:learn("knots", 0.25).delta, Knowledge:learn("knots", 3.0).delta)
        print(Knowledge:score("knots"), Knowledge:has("knots", 3.0), Knowledge:get("knots").study)
    """) == ["0.25 3", "3 true 75"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.lists(st.integers(0, 4000), max_size=12))
def test_step_size_never_matters(table, minutes):
    def after(lessons):
        game, heard = table.game(), []
        game.knowledge.grant("knots", 25)
        game.on("knowledgeChanged", lambda id, score, *_: heard.append(score // 25))
        gained = sum(game.knowledge.learn("rigging", each / 60).delta for each in lessons)
        return game.knowledge.score("rigging"), game.player.get_stat("nerve"), heard, pytest.approx(gained)

    assert after(minutes) == after([sum(minutes)])


def test_thousands_of_short_lessons_land_on_the_edge(table):
    code = 'for _ = 1, 4500 do Knowledge:learn("knots", 1 / 60) end return Knowledge:score("knots")'
    assert table.game().eval(code) == 75


@pytest.mark.parametrize(
    ("before", "id", "why"),
    [
        ("", "rigging", "Needs Knots 25 (Basics)."),
        ("", "heights", "Heights follows the stat Nerve, and cannot be studied."),
        ("", "ticket", "Mate's ticket is a qualification, and cannot be studied."),
        ('Knowledge:grant("knots", 100)', "knots", "Knots is already mastered."),
    ],
)
def test_a_refused_lesson_changes_nothing_and_the_tree_gives_its_reason(table, before, id, why):
    game = table.game()
    game.run_code(before)
    saved = game.dumps()
    lesson = game.eval(f'return Knowledge:learn("{id}", 5)')
    assert (lesson["why"], lesson["delta"], lesson["gained"]) == (why, 0, False)
    assert game.dumps() == saved
    assert [node.why for node in game.knowledge.tree() if node.id == id] == [why]


def test_each_band_teaches_notifies_and_fires_once(table):
    assert table.transcript(LISTEN + 'print(Knowledge:grant("rigging", 83), Player:GetStat("nerve"))') == [
        "Knowledge grows: Rigging: Basics (25)",
        "Knowledge grows: Rigging: Competent (50)",
        "Knowledge grows: Rigging: Skilled (75)",
        "event rigging 25 player 0",
        "event rigging 50 player 25",
        "event rigging 83 player 50",
        "true 6",
    ]


def test_a_notification_names_the_edge_and_opens_the_node(table):
    game = table.game()
    game.knowledge.grant("knots", 70)
    skilled, mastered = game.run_code('Knowledge:learn("knots", 11) Knowledge:grant("knots", 400)').output
    assert (str(skilled), str(mastered)) == ("Knowledge grows: Knots: Skilled (75)", "Knowledge mastered: Knots")
    assert {(line.targetKind, line.target) for line in (skilled, mastered)} == {("knowledge", "knots")}
    assert game.knowledge.score("knots") == 100


def test_other_people_have_their_own_trees_and_no_notifications(table):
    game = table.game()
    code = """
        local cook = People:get("cook")
        Knowledge:learn("knots", 30, Actor)
        Knowledge:grant("rigging", 26, "cook")
        print(Knowledge:score("knots", cook), Knowledge:score("knots"), cook:GetStat("nerve"), Player:GetStat("nerve"))
        print(Knowledge:has("knots", Actor), Knowledge:has("knots", 31, Actor), Knowledge:band("knots", "cook"))
        print(Knowledge:why("knots", 30, cook), Knowledge:check({ "knots" }, cook), Knowledge:forget("knots", cook))
    """
    assert [str(line).replace("\t", " ") for line in game.run_code(LISTEN + code, "cook").output] == [
        "event knots 30 cook 0",
        "event rigging 26 cook 0",
        "30 0 2 0",
        "true false 1 Basics",
        "event knots 0 cook 30",
        "nil nil true",
    ]


def test_grant_never_lowers_and_says_whether_the_score_rose(table):
    grants = ", ".join(f'Knowledge:grant("knots", {score})' for score in (12, 12, 5, 13))
    assert table.game().eval(f'return {grants}, Knowledge:score("knots")') == (True, False, False, True, 13)


@pytest.mark.parametrize(("held", "told"), [(24, []), (90, ["event knots 0 player 90"])])
def test_forget_fires_once_if_a_band_was_held_and_does_not_notify(table, held, told):
    game = table.game()
    game.knowledge.grant("knots", held)
    assert table.transcript(LISTEN + 'Knowledge:forget("knots") print(Knowledge:score("knots"))', game) == [*told, "0"]


@pytest.mark.parametrize(("stat", "score"), [(-8, 0), (49.9, 49), (50, 50), (260, 100)])
def test_a_stat_backed_score_is_the_stat_at_once(table, stat, score):
    table.mod("ship", {"Stats/ship.ulstat": {"stats": [{"id": "nerve", "min": None, "max": None}]}})
    code = f'Knowledge:score("heights") Player:SetStat("nerve", {stat}) print(Knowledge:score("heights"))'
    assert table.transcript(LISTEN + code) == [str(score)]


def test_a_certified_score_follows_its_qualification(table):
    code = """
        for _, change in ipairs { "has", "grant", "revoke" } do
          Qualifications[change](Qualifications, "ship/ticket")
          print(Knowledge:score("ticket"))
        end"""
    assert table.transcript(LISTEN + code) == ["0", "100", "0"]


@pytest.mark.parametrize("id", ["heights", "ticket"])
def test_only_learned_nodes_are_granted_or_forgotten(table, id):
    game = table.game()
    game.run_code('Player:SetStat("nerve", 30) Qualifications:grant("ship/ticket")')
    saved = game.dumps()
    assert game.eval(f'return Knowledge:grant("{id}", 90), Knowledge:forget("{id}")') == (False, False)
    assert game.dumps() == saved


@pytest.mark.parametrize(
    "call",
    [
        'Knowledge:learn("knots", -1)',
        'Knowledge:learn("knots", 0/0)',
        'Knowledge:learn("knots", math.huge)',
        'Knowledge:learn("knots", "long")',
        'Knowledge.score("knots")',
        'Knowledge:score("knots", "nobody")',
        "Knowledge:has(7)",
        'Knowledge:check({ "knots:lots" })',
    ],
)
def test_a_wrong_argument_is_a_plain_error_with_its_line(table, call):
    game = table.game()
    caught = game.eval(f"return select(2, pcall(function()\n{call}\nend))")
    assert caught.startswith("eval:2: ")
    with pytest.raises(ScriptError):
        game.run_code(call)
