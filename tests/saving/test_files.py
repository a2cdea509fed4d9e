"""Whatever the machine does to a save, the last good one stays whole."""

import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from tutelage import Game, SaveError


def day_in(table, path):
    return Game.load(path, table.mods).stage.day()


@pytest.fixture
def game(table):
    """Its save holds day 1, and the backup day 0."""
    game = table.game()
    for hours in (0, 24):
        game.wait(hours)
        game.save(table.save)
    game.wait(24)
    return game


def test_a_save_is_json_by_id_with_only_what_was_learned(table):
    game = table.game()
    game.run_code("Knowledge:grant('knots', 9) Game:Wait(24) Knowledge:learn('rigging', 1) Player:SetStat('nerve', 5)")
    game.save(table.save)
    saved = json.loads(table.save.read_text())
    assert saved["format"] == 2 and not {"rigging", "heights"} & saved["state"]["knowledge"].keys()
    assert saved["state"]["knowledge"]["knots"] == {"people": ["player"], "score": [9], "best": [9], "day": [0]}


def test_the_file_before_stays_as_a_backup_and_a_link_and_mode_are_kept(table, game):
    table.save.chmod(0o600)
    (link := table.home / "link.json").symlink_to(table.save)
    game.save(link)
    assert (day_in(table, table.save), day_in(table, f"{table.save}.bak")) == (2, 1)
    assert link.is_symlink() and table.save.stat().st_mode & 0o777 == 0o600 and not list(table.home.glob("*.tmp"))


def test_the_data_is_flushed_before_it_takes_the_saves_name(table, game, monkeypatch):
    seen = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: seen.append(day_in(table, table.save)))
    game.save(table.save)
    assert seen == [1, 2]


KILLED = """import itertools, os, signal, sys, filelock
from tutelage import Game
game = Game.load(sys.argv[1], sys.argv[2])
game.wait(24)
for moment in itertools.count():
    if os.fork() == 0:
        calls = itertools.count()
        def watch(frame, event, called):
            is_system_call = event == "c_return" and getattr(called, "__module__", None) in ("posix", "io", "_io")
            if is_system_call and "stat" not in called.__name__ and "path" not in called.__name__:
                if next(calls) == moment:
                    os.kill(os.getpid(), signal.SIGKILL)
        sys.setprofile(watch)
        game.save(sys.argv[1], overwrite=True)
        os._exit(0)
    status = os.waitstatus_to_exitcode(os.wait()[1])
    print(status, *(Game.load(sys.argv[1] + suffix, sys.argv[2]).stage.day() for suffix in ("", ".bak")), flush=True)
    if status >= 0:
        break"""


def test_a_kill_after_any_system_call_leaves_the_old_save_or_the_new(table, game):
    done = subprocess.run([sys.executable, "-c", KILLED, table.save, table.mods], capture_output=True, check=True)
    *killed, finished = [tuple(map(int, line.split())) for line in done.stdout.splitlines()]
    assert {(status, day) for status, day, _ in killed} == {(-signal.SIGKILL, 1), (-signal.SIGKILL, 2)}
    assert finished[:2] == (0, 2)


def test_a_full_disk(table, game):
    before = {path: path.read_bytes() for path in table.home.glob("game.json*")}
    full = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))}
    said = table.cli("wait", 24, "--save", table.save, status=1, **full).err
    assert str(table.save) in said and "too large" in said
    assert {path: path.read_bytes() for path in table.home.glob("game.json*")} == before


@pytest.fixture
def read_only_folder(game):
    """Root may write anywhere, so it acts as another user meanwhile."""
    with tempfile.TemporaryDirectory() as folder:
        game.save(Path(folder, "game.json"))
        os.chmod(folder, 0o555)
        user = os.geteuid()
        os.seteuid(user or 65534)
        yield Path(folder)
        os.seteuid(user)
        os.chmod(folder, 0o755)


def test_a_read_only_folder(game, read_only_folder):
    save = read_only_folder / "game.json"
    before = save.read_bytes()
    game.wait(1)
    with pytest.raises(SaveError, match=f"{save}: Permission denied"):
        game.save(save)
    assert save.read_bytes() == before


def test_a_folder_or_a_file_where_a_folder_should_be(table, game):
    for path in (table.mods, table.save / "inside.json"):
        for attempt in (game.save, lambda path: game.save(path, overwrite=True), Game.load):
            with pytest.raises(SaveError, match=str(path)):
                attempt(path)


def test_a_second_process_is_refused_while_the_first_plays(table, game):
    first = """import sys
from tutelage.saving.files import locked
with locked(sys.argv[1]):
    print(flush=True)
    input()"""
    with subprocess.Popen(
        [sys.executable, "-c", first, table.save], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as p:
        p.stdout.readline()
        assert "in use" in table.cli("wait", 24, "--save", table.save, status=1).err
        with pytest.raises(SaveError, match="in use"):
            game.save(table.save)
        assert day_in(table, table.save) == 1
        p.kill()
    game.save(table.save)


def test_of_games_that_continue_one_save_only_the_first_may_write_it(table, game):
    def save(rival):
        try:
            rival.save(table.save)
        except SaveError:
            return None
        return rival.stage.day()

    rivals = [Game.load(table.save, table.mods) for _ in range(4)]
    for days, rival in enumerate(rivals, 1):
        rival.wait(24 * days)
    with ThreadPoolExecutor() as threads:
        assert list(filter(None, threads.map(save, rivals))) == [day_in(table, table.save)]


def test_another_games_save_is_replaced_only_when_asked(table, game):
    other = table.home / "other.json"
    table.game().save(other)
    with pytest.raises(SaveError, match="another game"):
        game.save(other)
    assert "--force" in table.cli("wait", 0, "--load", table.save, "--save", other, status=1).err
    assert day_in(table, other) == 0
    table.cli("wait", 24, "--load", table.save, "--save", other, "--force")
    assert (day_in(table, table.save), day_in(table, other)) == (1, 2)


@pytest.mark.parametrize(
    "damage, cause",
    [
        (lambda data: data[:-40], "damaged"),
        (lambda data: bytes(len(data)), "damaged"),
        (lambda data: b"[" * 100_000, "damaged"),
        (lambda data: data.decode().encode("utf-16"), "damaged"),
        (lambda data: data.replace(b'"clock"', b'"clack"'), "lacks 'clock'"),
        (lambda data: b'{"format": 3, "unheard of": 1}', "newer"),
    ],
)
def test_a_damaged_or_newer_save_is_refused_by_name_and_points_to_the_backup(table, game, damage, cause):
    table.save.write_bytes(damage(table.save.read_bytes()))
    with pytest.raises(SaveError, match=f"{table.save} .*{cause}.*{table.save}.bak"):
        Game.load(table.save, table.mods)
    with pytest.raises(SaveError):
        game.save(table.save)
    assert day_in(table, f"{table.save}.bak") == 0


def test_a_save_that_an_editor_wrote_again_still_opens(table, game):
    text = json.dumps(json.loads(table.save.read_text()), indent=2)
    table.save.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert day_in(table, table.save) == 1


def deny(monkeypatch, method, times):
    """As Windows does while another program has the file open."""
    real, left = getattr(Path, method), iter(range(times))

    def denied(path, *args):
        if path.name.startswith("game.json") and next(left, None) is not None:
            raise PermissionError(13, "Access is denied")
        return real(path, *args)

    monkeypatch.setattr(Path, method, denied)
    monkeypatch.setattr("time.sleep", lambda seconds: None)


@pytest.mark.parametrize("method", ["replace", "read_bytes"])
def test_saving_waits_for_another_program_to_let_go(table, monkeypatch, method):
    game = table.game()
    game.save(table.save)
    game.wait(1)
    deny(monkeypatch, method, times=4)
    game.save(table.save)
    assert table.save.read_bytes() == game.dumps()


def test_a_program_that_never_lets_go_costs_only_the_new_save(table, monkeypatch):
    game = table.game()
    game.save(table.save)
    before = game.dumps()
    game.wait(1)
    deny(monkeypatch, "replace", times=1000)
    with pytest.raises(SaveError, match="Access is denied"):
        game.save(table.save)
    assert table.save.read_bytes() == before


def test_a_save_that_ctrl_c_cut_short_is_still_the_games_own(table, game, monkeypatch):
    replace = Path.replace

    def interrupted(path, target):
        replace(path, target)
        if target.name == "game.json":
            raise KeyboardInterrupt

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(Path, "replace", interrupted)
        game.save(table.save)
    game.wait(24)
    game.save(table.save)
    assert day_in(table, table.save) == 3
