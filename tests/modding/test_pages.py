"""The pages on extending a mod, on items and on quests run as they are shown."""

import pytest
from harness import ROOT
from pages import follow, run


@pytest.mark.parametrize("page, mod", [("extending", "terrace"), ("items", "quay"), ("quests", "ferry")])
def test_the_page_runs_and_its_mod_is_sound(tmp_path, page, mod):
    assert follow((ROOT / f"docs/{page}.md").read_text(encoding="utf-8"), tmp_path)
    assert run(f"tutelage check --mods {mod}", tmp_path).strip() == "Nothing wrong was found."
