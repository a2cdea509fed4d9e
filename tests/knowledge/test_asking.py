"""What the tree says of itself: reasons, descriptions, definitions and order."""

import pytest


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ('why("knots", 40)', None),
        ('why("knots")', None),
        ('why("knots", 41)', "Knots: 40 of 41, about 1 more hour of study or practice."),
        ('why("knots", 60)', "Knots: 40 of 60, about 20 more hours of study or practice."),
        ('why("knots", 80)', "Knots: 40 of 80, about 50 more hours of study or practice."),
        ('why("rigging")', "Rigging: 0 of 25, about 50 more hours of study or practice."),
        ('why("rigging", 25, "cook")', "Needs Knots 25 (Basics)."),
        ('why("heights", 10)', "Heights: 0 of 10. It follows the stat Nerve."),
        ('why("ticket")', "Needs Mate's ticket."),
        ("check({})", None),
        ('check({ "knots", "knots:40" })', None),
        ('check({ "knots", "ticket", "rigging" })', "Needs Mate's ticket."),
        ('describe("knots")', "Knots 25 (Basics)"),
        ('describe("knots", 50)', "Knots 50 (Competent)"),
        ('describe("knots", 51)', "Knots 51 (Skilled)"),
        ('describe("knots", 100)', "Knots 100 (Mastered)"),
        ('describe("first_aid", 70)', "First aid 70 (Certified)"),
        ('describe("ticket", 50)', "Mate's ticket"),
    ],
)
def test_sentences(table, question, answer):
    game = table.game()
    game.knowledge.learn("knots", 40.25)
    assert game.eval(f"return Knowledge:{question}") == answer


@pytest.mark.parametrize("asked", [26, 50, 76, 100])
def test_the_hours_that_why_names_are_just_enough(table, asked):
    game = table.game()
    game.knowledge.grant("knots", 25)
    game.knowledge.learn("rigging", 7.3)
    hours = int(game.knowledge.why("rigging", asked).split("about ")[1].split()[0])
    assert game.knowledge.learn("rigging", hours - 1).score < asked <= game.knowledge.learn("rigging", 1).score


def test_a_bare_node_takes_every_default(table):
    table.mod("more", {"Knowledge/more.ulknowledge": {"nodes": [{"id": "oars", "field": "sea"}]}})
    node = table.game().eval('return Knowledge:get("oars")')
    expected = {"kind": "study", "study": 100, "grace": 45, "decay": 1, "floor": 0.5, "mod": "more", "name": "oars"}
    assert node | expected == node
    assert node["bands"] == ["Basics", "Competent", "Skilled", "Mastered"]
    assert not {"score", "stat", "qualification"} & node.keys()


def test_the_tree_has_each_kind_with_its_own_key_alone(table):
    assert table.transcript("""
        for _, n in ipairs(Knowledge:tree("cook")) do
          if n.field == "sea" then
            print(n.id, n.tier, n.kind, n.study, n.stat, n.qualification, table.concat(n.requires), n.bandName, n.mod)
          end
        end""") == [
        "knots 1 study 75 nil nil  Untrained ship",
        "heights 1 stat nil nerve nil  Untrained ship",
        "rigging 2 study 150 nil nil knots Untrained ship",
        "ticket 3 qualification nil nil ship/ticket  Untrained ship",
    ]


def test_fields_go_by_order_and_then_by_load_order(table):
    fields = [{"id": "z", "order": 500, "icon": "wave", "color": "#001122"}, {"id": "y", "order": 499}]
    nodes = [{"id": "in_z", "field": "z"}, {"id": "in_y", "field": "y", "tier": 9}]
    table.mod("tide", {"Knowledge/tide.ulknowledge": {"fields": fields, "nodes": nodes}})
    fields, tree = table.game().eval("return Knowledge:fields(), Knowledge:tree()")
    assert [field["id"] for field in fields[-3:]] == ["y", "sea", "z"]
    assert fields[-1] == {"id": "z", "name": "z", "icon": "wave", "color": "#001122", "order": 500}
    assert [node["id"] for node in tree[-6:]] == ["in_y", "knots", "heights", "rigging", "ticket", "in_z"]


def test_changing_a_result_changes_nothing(table):
    assert table.transcript("""
        Knowledge:get("knots").bands[1] = "Spoilt"
        for _, node in ipairs(Knowledge:tree()) do node.bands[1], node.score = "Spoilt", 99 end
        print(Knowledge:get("knots").bands[1], Knowledge:tree()[1].score, #Knowledge:get("rigging").bands)
    """) == ["Basics 0 4"]


def test_an_unknown_node_scores_nothing_and_warns_once(table):
    game = table.game()
    code = 'local K = Knowledge return K:score("knot"), K:has("knot", 0), K:get("knot"), K:grant("knot", 9)'
    assert game.eval(code) == (0, False, None, False)
    assert "knot" in game.knowledge.why("knot") == game.knowledge.learn("knot", 1).why
    (warning,) = game.warnings
    assert "'knots'" in warning


def test_a_requirement_that_nothing_defines_is_unmet(table):
    nodes = [{"id": "sextant", "field": "sea", "requires": ["stars:0"]}]
    table.mod("more", {"Knowledge/more.ulknowledge": {"nodes": nodes}})
    lesson = table.game().knowledge.learn("sextant", 10)
    assert lesson.score == 0 and "stars" in lesson.why


def test_a_locked_node_names_its_first_unmet_requirement(table):
    nodes = [{"id": "command", "field": "sea", "requires": ["knots:10", "heights:60", "ticket"]}]
    table.mod("more", {"Knowledge/more.ulknowledge": {"nodes": nodes}})
    assert table.transcript("""
        local function try() print(Knowledge:learn("command", 1).why) end
        try() Knowledge:grant("knots", 10)
        try() Player:SetStat("nerve", 60)
        try() Qualifications:grant("ship/ticket")
        try()""") == ["Needs Knots 10 (Basics).", "Needs Heights 60 (Skilled).", "Needs Mate's ticket.", "nil"]
