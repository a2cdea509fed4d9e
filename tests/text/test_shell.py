"""Printed commands. `.ci/windows` also pastes them into cmd itself."""

import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tutelage.text.shell import command_line, quoted, users_shell


@given(st.lists(st.text()))
def test_a_posix_shell_reads_the_words_back(words):
    assert shlex.split(command_line(words, "posix")) == words


@pytest.mark.parametrize(
    ("word", "cmd", "powershell"),
    [
        ("--mods", "--mods", "--mods"),
        (r"C:\mods\café", r"C:\mods\café", r"C:\mods\café"),
        (r"C:\My mods", r'"C:\My mods"', r'"C:\My mods"'),
        ("1,2", '"1,2"', '"1,2"'),
        ("it's a&b", '"it\'s a&b"', '"it\'s a&b"'),
        ("%PATH%", '^"^%PATH^%^"', "'%PATH%'"),
        ("it's $(calc)", '^"it\'s $^(calc^)^"', "'it''s $(calc)'"),
        ('say "hi"', r'^"say \^"hi\^"^"', r"""'say \"hi\"'"""),
        ("C:\\My mods\\", r'^"C:\My mods\\^"', r"'C:\My mods\\'"),
    ],
)
def test_windows_shells_get_text_and_nothing_to_run(word, cmd, powershell):
    assert (quoted(word, "cmd"), quoted(word, "powershell")) == (cmd, powershell)


@pytest.mark.parametrize(("variable", "shell"), [("PROMPT", "cmd"), ("SHELL", "posix"), ("OTHER", "powershell")])
def test_the_shell_on_windows_is_told_from_the_environment(monkeypatch, variable, shell):
    monkeypatch.setattr("sys.platform", "win32")
    monkeypatch.setattr("os.environ", {variable: "set"})
    assert users_shell() == shell
