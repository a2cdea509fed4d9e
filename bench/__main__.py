"""`python bench [SUBJECT...]` prints the table of speeds, and fails if a goal is missed or results differ."""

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


def main() -> int:
    print("| Work | Time | Against | Its time | Ratio | Goal | Note |\n|---|---|---|---|---|---|---|")
    all_met = True
    for subject in sys.argv[1:] or SUBJECTS:
        for row in import_module(subject).rows():
            print(line(row), flush=True)
            all_met &= row.met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
