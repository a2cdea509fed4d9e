"""The tutorial and the page of diagnostics, followed step by step."""

import re

import pytest
from harness import ROOT
from pages import follow, run

SECTIONS = re.split(r"^### ", (ROOT / "docs/diagnostics.md").read_text(encoding="utf-8"), flags=re.MULTILINE)
EXAMPLES = dict(section.split("\n", 1) for section in SECTIONS[1:])
CODE = re.compile(
    r"""(?:"(?:warning|error)",|\b(?:warn|Unreadable|_fail|_explain|place)\(|\bcode(?:, message)? ?= ?|_warn\(\w+,)"""
    r"""\s*\(?\s*"([a-z-]+)"[,)]"""
)
FIX = re.compile(
    r"Did you mean|\b[Ww]rite |\b(Add|Allow|Change|Correct|Define|End|Give|Grant|Hire|If|Make|Merge|Move|Name"
    r"|Mend|Raise|Remove|Rename|Replace|Save|Split|To|Use) "
)


@pytest.mark.parametrize("code", EXAMPLES)
def test_each_example_gives_its_code_and_a_fix(code, tmp_path):
    [finding, *_] = re.findall(rf"(?:error|warning) {code} (.*)", follow(EXAMPLES[code], tmp_path)[-1])
    assert FIX.search(finding)


def test_a_warning_can_be_silenced(tmp_path):
    assert follow(SECTIONS[0], tmp_path)


def test_every_code_has_an_example():
    runtime, silent = ROOT / "runtime", ("web", "protocol", "simulation")
    shown_with_codes = (file for file in runtime.rglob("*.py") if file.relative_to(runtime).parts[0] not in silent)
    codes = {code for file in shown_with_codes for code in CODE.findall(file.read_text(encoding="utf-8"))}
    assert len(codes) > 25
    assert codes - {"warning", "error"} - EXAMPLES.keys() == set()


def test_the_tutorial_leads_to_a_mod_that_passes_every_tool(tmp_path):
    assert len(follow((ROOT / "docs/tutorial.md").read_text(encoding="utf-8"), tmp_path)) > 8
    assert run("tutelage explore --mods busk --json", tmp_path) == ""
