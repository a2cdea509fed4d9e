"""The command, the page and the CSV files."""

import csv
import re
import shlex
import subprocess
import sys
from html.parser import HTMLParser

import pytest
from harness import ROOT
from tutelage.simulation import simulate

ODD_NAMES = ["<img src=x onerror=alert(1)>", "=SUM(A1)", " @cmd", "a;-2+3", r"$\frac{$ {{ 7 * 7 }}", '結び "目"\r\n+1']


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.text, self.tags, self.links = "", set(), []
        self.feed(path.read_bytes().decode())

    def handle_starttag(self, tag, attributes):
        self.tags |= {tag, *(name for name, _ in attributes)}
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_mods_text_stays_text(table):
    nodes = [{"id": f"n{n}", "field": "sea", "name": name, "bands": [name] * 4} for n, name in enumerate(ODD_NAMES * 2)]
    learns = ", ".join(f'"{node["id"]}"' for node in nodes)
    job = f'return {{ NAME = "</h2><script>", LEARNS = {{ {learns} }}, RANKS = {{ {{}}, {{ NAME = "-1" }} }} }}'
    table.mod("odd", {"Knowledge/odd.ulknowledge": {"nodes": nodes}, "Jobs/odd.lua": job})
    page = Page(simulate(table.mods, days=40, people=8, workers=0).write(table.home / "out"))
    assert all(name in page.text for name in [*ODD_NAMES, "</h2><script>"])
    assert not {"script", "onerror", "link"} & page.tags
    assert {link[:5] for link in page.links} == {"data:", "#grou"}
    names = {row["node_name"] for row in rows(table.home / "out/bands.csv") if row["group"] == "odd"}
    assert names == {ODD_NAMES[0], "'=SUM(A1)", "' @cmd", "a;'-2+3", ODD_NAMES[4], '結び "目"  +1'}
    assert "'-1" in {row["rank_name"] for row in rows(table.home / "out/ranks.csv")}


def test_the_command_sums_up_and_writes_the_figures(table):
    ran = table.cli("simulate", "--days", 30, "--people", 6)
    assert re.search(r"Sailor +Bosun +100% +12", ran.err) and not ran.out
    bosun = next(row for row in rows(table.home / "simulation/ranks.csv") if row["rank_name"] == "Bosun")
    assert (bosun["people"], bosun["median_day"]) == ("2", "12")
    assert "Needs Degree in medicine." in Page(table.home / "simulation/report.html").text


def test_when_every_run_fails_the_report_says_so(table):
    table.mod("ship", {"Scripts/sink.lua": 'Events:on("ship", "newGame", function() error("sunk") end)'})
    found = table.cli("simulate", "--days", 5, "--runs", 2, "--seed", 7, "--json", "--workers", 0, status=1).items
    file = str(table.mods / "ship/Scripts/sink.lua")
    assert [(each["seed"], each["file"], each["line"]) for each in found] == [(7, file, 1), (8, file, 1)]
    assert "seed 8 failed: sunk" in Page(table.home / "simulation/report.html").text
    assert rows(table.home / "simulation/bands.csv") == []


@pytest.mark.parametrize("out", ["taken", "taken/below"])
def test_an_out_that_is_a_file_is_refused_and_left(table, out):
    (table.home / "taken").write_text("mine")
    assert "not a folder" in table.cli("simulate", "--days", 5, "--out", out, status=1).err
    assert (table.home / "taken").read_text() == "mine"


def test_the_examples_of_the_manual_run(table):
    page = (ROOT / "docs/balancing.md").read_text(encoding="utf-8")
    command, program = (re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1] for language in ("sh", "python"))
    table.cli(*shlex.split(command)[1:], mods=False)
    assert set(re.findall(r"`(\w+\.(?:csv|html))`", page)) == {file.name for file in table.home.glob("simulation/*")}
    (table.home / "balance.py").write_text(program)
    printed = subprocess.check_output([sys.executable, "balance.py"], cwd=table.home, text=True)
    assert "Bartender" in printed and (table.home / "spring/report.html").exists()
