from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st
from tutelage.protocol.layout import Item, lay_out


@st.composite
def trees(draw):
    items = []
    for place in range(draw(st.integers(0, 30))):
        needs = draw(st.lists(st.sampled_from(["gone", *(item.id for item in items)]), max_size=3))
        items.append(Item(f"n{place}", draw(st.sampled_from("abc")), draw(st.integers(0, 4)), needs))
    return items


@given(trees())
def test_nodes_stand_apart_by_tier_inside_their_panels(items):
    layout = lay_out(items)
    panels = {panel.field: panel for panel in layout.panels}
    for item in items:
        (x, y), panel = layout.places[item.id], panels[item.field]
        assert panel.tiers[x - panel.x] == item.tier
        assert panel.y + 0.5 < y < panel.y + panel.height - 0.5
    for one, other in combinations(items, 2):
        (x, y), (other_x, other_y) = layout.places[one.id], layout.places[other.id]
        assert x != other_x or abs(y - other_y) > 0.98
        if one.id in other.needs and one.field == other.field and one.tier <= other.tier:
            assert x < other_x


@given(st.data())
def test_no_lines_cross_where_each_node_needs_one_other(data):
    items = []
    for place in range(30):
        parent = data.draw(st.sampled_from([None, *items]))
        items.append(Item(f"n{place}", "a", parent.tier + 1 if parent else 1, [parent.id] if parent else []))
    places = lay_out(data.draw(st.permutations(items))).places
    lines = [(places[item.needs[0]], places[item.id]) for item in items if item.needs]
    for (start, end), (other_start, other_end) in combinations(lines, 2):
        assert start[0] != other_start[0] or (start[1] - other_start[1]) * (end[1] - other_end[1]) >= 0


def test_a_line_that_skips_a_tier_passes_between_nodes():
    layout = lay_out([Item("a", "f", 1, []), Item("b", "f", 2, ["a"]), Item("c", "f", 3, ["a", "b"])])
    assert abs(layout.lanes["a", "c"][0] - layout.places["b"][1]) > 0.5
