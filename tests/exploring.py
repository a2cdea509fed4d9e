"""Explores scenes that mark the lines that fail with `-- fails`, and the dead ones with `-- dead`."""

import math
import shlex
import time
from contextlib import redirect_stderr, redirect_stdout
from io import BytesIO, TextIOWrapper
from itertools import count
from pathlib import Path
from unittest.mock import patch

import pytest
from harness import Ran
from tutelage.cli import main
from tutelage.game.engine import Setup
from tutelage.tools.explore.explorer import explore

WORLD = {
    "rooms": [{"id": "deck", "exits": {"down": "hold"}}, {"id": "hold", "exits": {"up": "deck"}}],
    "things": [
        {"id": "chest", "kind": "container", "in": "hold", "openable": True, "locked": True, "key": "key"},
        {"id": "key", "in": "deck", "portable": True},
        {"id": "mutiny", "kind": "supposition"},
        {"id": "leak", "kind": "fact"},
    ],
}
GROWTH = {
    "paced": {"nodes": ["rigging"]},
    "influences": [{"id": "islander", "kind": "culture", "affinity": {"rigging": 40}}],
    "guilds": [{"id": "riggers", "skills": ["rigging"], "tiers": [{"upTo": 50}, {"upTo": 90, "fee": 30}]}],
}


def places(report, code):
    return {(Path(found.file).name, found.line) for found in report.findings if found.code == code}


def marked(files, mark):
    lines = (
        (Path(name).name, n, line) for name, text in files.items() for n, line in enumerate(str(text).split("\n"), 1)
    )
    return {(name, n) for name, n, line in lines if line.endswith(f"-- {mark}")}


def run_here(words):
    """The command, without the cost of a process."""
    out, err = (TextIOWrapper(BytesIO(), write_through=True) for _ in range(2))
    with (
        patch("sys.argv", words),
        patch("tutelage.cli.gc"),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return Ran(ended.value.code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def assert_reproduces(finding):
    words = shlex.split(finding.extra["reproduce"])
    ran = run_here(words)
    assert words[0] == "tutelage" and ran.status == 1
    assert f"{Path(finding.file).name}:{finding.line}: " in ran.err


def steadily(setup, scene=None, seconds=1, **options):
    """A second is 1,000 looks at the clock, so that what fits in a budget does not depend on the machine."""
    looks = count(math.ceil(time.monotonic()) + 1000, 1 / 1000)
    with patch("tutelage.tools.explore.explorer.monotonic", lambda: next(looks)):
        return explore(setup, scene, seconds=seconds, **options)


def explored(table, files, **options):
    table.mod("ship", {"World/ship.ulworld": WORLD, "Growth/ship.ulgrowth": GROWTH, **files})
    return steadily(Setup(mods=[table.mods]), **options)


def assert_as_marked(table, files, **options):
    report = explored(table, files, **options)
    errors = [found for found in report.findings if found.severity == "error"]
    assert {(Path(found.file).name, found.line) for found in errors} == marked(files, "fails")
    assert places(report, "unreached") == marked(files, "dead")
    assert not places(report, "not-exhausted") | places(report, "unconfirmed")
    for error in errors:
        assert_reproduces(error)
    return report
