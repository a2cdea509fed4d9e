"""Starting the command, against importing the libraries that it stands on."""

import compileall
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import tutelage
from harness import Prepare, Row, side_by_side


def process(*words: str) -> Prepare:
    return lambda: lambda: subprocess.run(words, capture_output=True, check=True).stdout


def rows() -> Iterator[Row]:
    compileall.compile_dir(Path(tutelage.__file__).parent, quiet=1)  # as pip does on installing
    run = str(Path(sys.executable).with_name("tutelage")), "run", "-e", "print(1)"
    with tempfile.TemporaryDirectory() as folder:
        (ours, printed), (saving, _), (theirs, _) = side_by_side(
            process(*run),
            process(*run, "--save", str(Path(folder, "game.json"))),
            process(sys.executable, "-c", "import lupa.lua54, orjson, numpy, typer"),
            runs=20,
        )
    against, note = (
        "importing lupa, orjson, numpy and typer",
        f"{saving / theirs:.2f}x with `--save`, which needs NumPy",
    )
    yield Row("`tutelage run -e 'print(1)'`", against, ours, theirs, at_most=1.5, note=note, sound=printed == b"1\n")
