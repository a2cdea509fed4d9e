"""The examples of docs/town.md."""

from harness import ROOT
from pages import follow


def test_the_page_says_what_happens(tmp_path):
    assert "warning" not in "".join(follow((ROOT / "docs/town.md").read_text(encoding="utf-8"), tmp_path))
