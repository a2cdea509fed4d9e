"""The names of a game's copies."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tutelage.saving.slots import SaveSlots

DEVICE = r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\..*)?"


def is_safe_on_windows(name):
    return not re.search(r'[<>:"/\\|?*\0-\x1f]|[. ]$', name) and not re.fullmatch(DEVICE, name)


@pytest.mark.parametrize(
    "name", ["What now?! 50%", "ก่อนเริ่ม", "हिन्दी", "con", "NUL.txt", "com1", "../up", "so...", "%41"]
)
def test_a_name_is_kept_whole_in_a_file_that_any_system_takes(tmp_path, name):
    slots = SaveSlots(tmp_path / "game.json")
    assert slots.add(name, b"1") == name == slots.listed()[0].name
    assert slots.path(name).parent == slots.folder and is_safe_on_windows(slots.path(name).name)


@given(st.lists(st.text(max_size=70), max_size=4))
def test_any_names_give_copies_that_are_found_again(tmp_path_factory, names):
    slots = SaveSlots(tmp_path_factory.mktemp("slots") / "game.json")
    used = [slots.add(name, b"%d" % place) for place, name in enumerate(names)]
    assert [slots.path(name).read_bytes() for name in used] == [b"%d" % place for place in range(len(names))]
    assert all(is_safe_on_windows(slot.path.name) for slot in slots.listed())


def test_the_same_game_is_kept_again_only_under_a_chosen_name(tmp_path):
    slots = SaveSlots(tmp_path / "game.json")
    assert [slots.add(name, b"1") for name in ("Day 0", "Day 0", "Before loading")] == ["Day 0"] * 3
    assert [slots.add("Mine", data, is_chosen=True) for data in (b"1", b"1", b"2")] == ["Mine", "Mine", "Mine (2)"]
