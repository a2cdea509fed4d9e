"""Lua's results do not depend on the host's locale, and the host keeps its own."""

import locale
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from tutelage import Game

CODE = """local words = { "b", "é", "B", "a", "Z" } table.sort(words)
local keys = {} for key in pairs { b = 1, B = 1, a = 1 } do keys[#keys + 1] = key end
return table.concat({ ("CAFÉ I"):lower(), ("voilà i"):upper(), ("voilà "):match("^(.-)%s*$"), ("né"):match("%a+"),
  "x" .. 0.5, ("%.1f"):format(2), tonumber("1.5"), tostring(tonumber("1,5")), tostring("a" < "B"), os.date("%A %B %x"),
  table.concat(words), table.concat(keys) }, " ")"""
RESULT = "cafÉ i VOILà I voilà n x0.5 2.0 1.5 nil false Monday January 01/01/01 BZabé Bab"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("locales")


@pytest.fixture
def set_locale(folder, monkeypatch):
    def set_to(category, name):
        language, encoding = name.split(".")
        if not (folder / name).exists():
            subprocess.run(["localedef", "-i", language, "-f", encoding, folder / name], check=True)
        locale.setlocale(category, name)

    monkeypatch.setenv("LOCPATH", str(folder))
    before = locale.setlocale(locale.LC_ALL)
    yield set_to
    monkeypatch.undo()
    locale.setlocale(locale.LC_ALL, before)


@pytest.mark.parametrize(
    "category, name",
    [(locale.LC_ALL, "de_DE.ISO-8859-1"), (locale.LC_CTYPE, "de_DE.ISO-8859-1"), (locale.LC_CTYPE, "tr_TR.UTF-8")],
)
def test_a_locale_changes_nothing_whenever_it_is_set(set_locale, category, name):
    earlier = Game(seed=0)
    assert earlier.eval(CODE) == RESULT
    set_locale(category, name)
    assert earlier.eval(CODE) == Game(seed=0).eval(CODE) == RESULT


def test_the_host_and_its_other_threads_keep_their_locale(set_locale):
    set_locale(locale.LC_ALL, "de_DE.ISO-8859-1")
    with ThreadPoolExecutor(1) as other:

        def halves():
            return f"{locale.str(0.5)} {other.submit(locale.str, 0.5).result()}"

        game = Game(seed=0, api={"Host": {"Halves": halves}})
        assert game.eval("return Host:Halves() .. ' ' .. 0.5") == "0,5 0,5 0.5"
    assert locale.str(0.5) == "0,5"
