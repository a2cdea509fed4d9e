"""`python bench [SUBJECT...]` prints the table of speeds, and fails if a goal is missed or results differ."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

from harness import Row, duration

FILES = sorted(Path(__file__).parent.glob("[a-z]*.py"))
SUBJECTS = [file.stem for file in FILES if "\ndef rows(" in file.read_text("utf-8")]


def line(row: Row) -> str:
    ratio = f"{row.ratio:.2f}x {'as fast' if row.at_least else 'the time'}"
    goal = f"at least {row.at_least:g}x" if row.at_least else f"at most {row.at_most:g}x"
    verdict = "met" if row.met else "MISSED" if row.sound else "UNSOUND"
    cells = (row.work, duration(row.ours), row.against, duration(row.theirs), ratio, f"{goal}: {verdict}", row.note)
    return f"| {' | '.join(cells)} |"


def measure(subject: str) -> bool:
    all_met = True
    for row in import_module(subject).rows():
        print(line(row), flush=True)
        all_met &= row.met
    return all_met


def main() -> int:
    if sys.argv[1:2] == ["--rows"]:
        return 0 if measure(sys.argv[2]) else 1
    print("| Work | Time | Against | Its time | Ratio | Goal | Note |\n|---|---|---|---|---|---|---|", flush=True)
    # Each in a new process, so that none is timed on the heap that another has left.
    runs = [subprocess.run([sys.executable, __file__, "--rows", subject]) for subject in sys.argv[1:] or SUBJECTS]
    return 1 if any(run.returncode for run in runs) else 0


if __name__ == "__main__":
    sys.exit(main())
