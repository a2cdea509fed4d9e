"""`tutelage pack`. A build is slow, so the manual's is the only one, and one test looks at all of it."""

import json
import re
import shutil
import subprocess
import urllib.request
import zipfile

import pytest
from harness import ROOT
from pages import follow
from tutelage import TutelageError
from tutelage.packing import delivery


def first_view(program, home):
    command = [program, "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env={"HOME": str(home), "PATH": ""}) as server:
        try:
            url = server.stdout.readline().strip()
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"<script" in opener.open(url).read()
            return opener.open(f"{url}api/session", b"{}").read().decode()
        finally:
            server.terminate()


def test_the_manual_leads_to_a_translated_zip_that_plays_anywhere(table):
    home = table.home
    for private in ("Tests/secret.lua", "notes.txt", "drafts/secret.lua", "Scenes/.secret.lua", "LICENSE.txt"):
        (home / "ferry" / private).parent.mkdir(parents=True, exist_ok=True)
        (home / "ferry" / private).write_text("return {}")
    assert "warning" not in "".join(follow((ROOT / "docs/shipping.md").read_text(encoding="utf-8"), home))

    assert (home / "dist/ferry.zip").stat().st_size < 60e6
    with zipfile.ZipFile(home / "dist/ferry.zip") as archive:
        names = archive.namelist()
        assert archive.getinfo("ferry/ferry").external_attr >> 16 & 0o100
    assert not [name for name in names if re.search("secret|notes|matplotlib|tree_sitter|ynl_Nightlife|luajit", name)]
    licensed = {name.split("/")[2] for name in names if name.startswith("ferry/licences/")}
    assert {"Python", "lupa", "numpy", "babel"} <= licensed and "ferry/_internal/game/ferry/LICENSE.txt" in names
    delivery.check_replaceable(home / "dist/ferry", home / "dist/ferry.zip")
    assert sorted(path.name for path in (home / "dist").iterdir()) == ["ferry", "ferry.zip"]

    moved = (home / "dist/ferry").rename(home / "moved é")
    table.mod("bad", {"Scripts/bad.lua": "if"}).rename(moved / "mods/bad")
    table.mod("typo", {"mod.json": {"requires": ["fery>=1.0"]}}).rename(moved / "mods/typo")
    shutil.rmtree(home / "ferry")
    view = first_view(moved / "ferry", home)
    assert "Le bac est en retard." in view and "bad.lua:1" in view and "mean 'ferry'" in view
    assert (home / ".local/share/ferry").is_dir()


def test_mods_with_errors_are_refused(table):
    mod = table.mod("ship", {"Scenes/typo.lua": "Knowledge:lern('knots', 1)"})
    ran = table.cli("pack", mod, mods=False, status=1)
    assert "typo.lua:1" in ran.out and not (table.home / "dist").exists()


def test_a_folder_of_mods_must_say_which_is_the_game(table):
    table.mod("other", {"mod.json": {}})
    assert "holds 2 enabled mods" in table.cli("pack", table.mods, mods=False, status=1).err


@pytest.mark.parametrize("id", ["..", "con", "mods", "why?"])
def test_an_id_that_cannot_name_a_program_is_refused(table, id):
    mod = table.mod("odd", {"mod.json": {"id": id}})
    assert "cannot be the name of a program" in table.cli("pack", mod, mods=False, status=1).err


def test_a_link_cannot_carry_a_private_file_into_the_zip(table):
    (table.home / "private.txt").write_text("mine")
    (table.mods / "ship/LICENSE").symlink_to(table.home / "private.txt")
    assert "leads out of its mod" in table.cli("pack", table.mods / "ship", mods=False, status=1).err


def test_the_mod_itself_is_not_built_over(table):
    ran = table.cli("pack", table.mods / "ship", "--out", table.mods, mods=False, status=1)
    assert "was not made by" in ran.err and table.game().knowledge.score("knots") == 0


@pytest.fixture
def earlier(tmp_path):
    """An earlier build, in little."""
    folder, archive = tmp_path / "game", tmp_path / "game.zip"
    (folder / "_internal").mkdir(parents=True)
    (folder / "game").write_text("program")
    delivery.write_listing(folder)
    delivery.write_zip(folder, archive)
    delivery.check_replaceable(folder, archive)
    return folder, archive


@pytest.mark.parametrize("name", ["game", "README.txt"])
def test_a_build_that_was_changed_is_not_replaced(earlier, name):
    (earlier[0] / name).write_text("mine")
    with pytest.raises(TutelageError, match=f"{name} was added or changed"):
        delivery.check_replaceable(*earlier)


@pytest.mark.parametrize(("mode", "message"), [("a", "was added or changed"), ("w", "was not made by")])
def test_a_zip_with_anything_else_in_it_is_not_replaced(earlier, mode, message):
    with zipfile.ZipFile(earlier[1], mode) as archive:
        archive.writestr("game/manual.json", json.dumps("mine"))
    with pytest.raises(TutelageError, match=message):
        delivery.check_replaceable(*earlier)
