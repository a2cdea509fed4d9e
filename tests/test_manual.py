"""The examples of the README and of the embedder's page."""

import re

from harness import ROOT


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_embedders_page_is_a_program_that_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(blocks("docs/embedding.md", "python")), names)
    assert names["again"].choice and (tmp_path / "game.json").exists()
