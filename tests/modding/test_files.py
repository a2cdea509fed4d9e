"""Files and zips as people make them, and those past the limits."""

import io
import os
import struct
import tracemalloc
import unicodedata
import zipfile

import pytest
from harness import lines
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from tutelage import Game, Limits, ModError

MIB = 1 << 20
FILES = {
    "mod.json": '{\n "id": "río",\n "version": "1.2"\n}',
    "Stats/a.ulstat": '{\n "stats": [\n  {"id": "brío", "name": "a // b: \\ud83d\\ude00", "default": 7}\n ]\n}',
    "Scenes/café.lua": '-- a scene\nprint(Player:GetStat("brío"), [[é\n]] == "é\\n")',
}


def plays(game):
    return lines(game.run("río/café")) == ["7 true"] and game.warnings == []


def refusal(table, **options):
    with pytest.raises(ModError) as raised:
        table.game(**options)
    return str(raised.value)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_marks_and_line_ends(table, mark, end):
    table.mod("m", {name: mark + text.replace("\n", end) for name, text in FILES.items()})
    assert plays(table.game())
    table.mod("m", {"Stats/b.ulstat": f"{mark}{{{end}{end}!", "Lib/b.lua": f"{mark}{end}{end}!"})
    assert "b.ulstat:3: " in (said := refusal(table)) and "b.lua:3: " in said


def test_comments_and_trailing_commas(table):
    typed = {name: FILES[name].replace("\n}", ", /* it's: last */\n} // \"end") for name in list(FILES)[:2]}
    table.mod("m", FILES | typed)
    assert plays(table.game())


@pytest.mark.parametrize(
    "respell",
    [
        lambda name: name.replace("Stats/a.ulstat", "STATS/more/A.UlStat").replace("mod.json", "Mod.JSON"),
        lambda name: name.replace("Scenes", "scenes").replace(".lua", ".LUA"),
        lambda name: unicodedata.normalize("NFD", name),
    ],
)
def test_letter_case_subfolders_and_accents(table, respell):
    clutter = {"Scenes/._café.lua": b"\0\5", ".DS_Store": b"\0", "Stats/__MACOSX/b.ulstat": b"\0", "Stats/a.png": b"\0"}
    table.mod("Mes mods/été", {respell(name): text for name, text in FILES.items()} | clutter)
    assert plays(table.game())


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-be", "utf-32"])
def test_another_encoding_is_named(table, name, encoding):
    table.mod("m", FILES | {name: FILES[name].encode(encoding)})
    assert f"/{name}:" in (said := refusal(table)) and "UTF-8" in said


def test_a_file_that_was_meant_to_load_is_pointed_out(table):
    table.mod("m", {"Scenes/a.lua.txt": "", "Stats/a.json": "{}"})
    assert ["passed over" in warning for warning in table.game().warnings] == [True, True]


def test_odd_entries_in_a_folder_neither_hang_nor_fail(table):
    mod = table.mod("m", FILES)
    os.mkfifo(mod / "Scenes/pipe.lua")
    (mod / "Scenes/loop").symlink_to(mod / "Scenes")
    (mod / "Scenes" / os.fsdecode(b"caf\xe9 2.lua")).write_text("Game:Choose{ 'On' }")
    game = table.game()
    assert plays(game) and game.run("caf\ufffd 2").choice and table.reopen(game).choice


@pytest.mark.parametrize(
    "rename",
    [
        lambda name: name,
        lambda name: f"wrapped/{name}",
        lambda name: f"./{name}",
        lambda name: f"wrapped/{name}".replace("/", "\\"),
    ],
)
def test_zips(table, rename):
    files = {rename(name): text for name, text in FILES.items()} | {"__MACOSX/Stats/._a.ulstat": "\0", "empty/": ""}
    (table.mods / "M.ZIP").write_bytes(zipped(files))
    assert plays(table.game()) and plays(Game(table.mods / "M.ZIP"))


@pytest.mark.parametrize("spelling", [unicodedata.normalize("NFD", "café").encode(), "café".encode("cp437")])
def test_names_that_a_zip_does_not_mark_as_utf8(table, spelling):
    stand_in = "X" * len(spelling)
    data = zipped({name.replace("café", stand_in): text for name, text in FILES.items()})
    (table.mods / "m.zip").write_bytes(data.replace(stand_in.encode(), spelling))
    assert plays(table.game())


def test_a_zip_is_never_unpacked_to_disk(table):
    (table.mods / "m.zip").write_bytes(zipped(FILES | {"../out.lua": "", "/Scenes/../../out.lua": ""}))
    assert plays(table.game()) and list(table.home.rglob("out.lua")) == []


def understated(data):
    """The zip's one file says that it is ten bytes long."""
    place = data.rindex(b"PK\1\2") + 24
    return data[:place] + struct.pack("<I", 10) + data[place + 4 :]


@pytest.mark.parametrize(
    "name, content, cause",
    [
        ("m/Lib/a.lua", lambda: b" " * (30 * MIB), "limit of 1 MiB"),
        ("m/Stats/a.ulstat", lambda: b'{"a":' * 100_000, "32 levels"),
        ("m/Lib/a.lua", lambda: b"return " + b"{" * 100_000, "m/Lib/a.lua"),
        ("m.zip", lambda: zipped({"Lib/a.lua": b" " * (30 * MIB)}), "limit of 2 MiB"),
        ("m.zip", lambda: understated(zipped({"Lib/a.lua": b" " * (30 * MIB)})), "cannot be read"),
        ("m.zip", lambda: understated(zipped({"Lib/a.lua": b" " * (9 * MIB)}, zipfile.ZIP_BZIP2)), "Deflate"),
        ("m.zip", lambda: zipped({f"Lib/{n}.lua": "" for n in range(101)}), "100 files"),
        ("m.zip", lambda: zipped(FILES)[:-30], "zip cannot be read"),
    ],
)
def test_what_is_past_a_limit_is_refused_in_little_memory(table, name, content, cause):
    table.game()
    table.mod("", {name: content()})
    tracemalloc.start()
    try:
        assert cause in refusal(table, limits=Limits(file=MIB, zip=2 * MIB, zip_files=100))
        assert tracemalloc.get_traced_memory()[1] < 6 * MIB
    finally:
        tracemalloc.stop()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data(), name=st.sampled_from([*(f"m/{name}" for name in FILES), "m.zip"]))
def test_a_mangled_file_loads_or_is_refused_by_name(table, data, name):
    table.mod("m", FILES)
    content = zipped(FILES | {"mod.json": "{id: 'z'}"}) if name == "m.zip" else FILES[name[2:]].encode()
    start = data.draw(st.integers(0, len(content)))
    patch = data.draw(st.binary(max_size=3) | st.sampled_from([b"null", b"[", b"'", b"\\u", b"/*", b"-1e999", b"0x"]))
    table.mod("", {name: content[:start] + patch + content[start + data.draw(st.integers(0, 4)) :]})
    try:
        table.game().dumps()
    except ModError as error:
        assert all(problem.file for problem in error.problems)
    finally:
        (table.mods / "m.zip").unlink(missing_ok=True)
