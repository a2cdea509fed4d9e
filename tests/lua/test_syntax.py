"""A syntax error that comes of pasting, or of another language, says what to write instead."""

import re

import pytest
from tutelage import ModError, ScriptError

SLIPS = [
    ("print(“hi”)", "near '“'. “ is a curly quote, as word processors make. Lua needs a straight one: \""),
    ('print("it’s “fine”", ‘hi’)', "‘ is a curly quote"),  # noqa: RUF001
    ('print("hi”)', "” is a curly quote"),
    ("local\u00a0x = 1", "invisible character, U+00A0 NO-BREAK SPACE"),
    ("x = 1\u200b", "U+200B ZERO WIDTH SPACE"),
    ("x = 3 \u2013 1", "U+2013 EN DASH, which Lua cannot read. Write - or --"),
    ("print\uff081)", "Write ( in its place"),
    ("local café = 1", "é cannot be part of a name"),
    ("if x != 1 then end", "~="),
    ("x += 1", "x = x + 1"),
    ("if x && y then end", "Write 'and'"),
]


@pytest.mark.parametrize("slip, hint", SLIPS)
def test_a_slip_is_named(table, slip, hint):
    code = f"-- “fine” here\n{slip}\n"
    with pytest.raises(ScriptError, match=f"^code:2: .*{re.escape(hint)}"):
        table.game().run_code(code)
    table.mod("ship", {"Lib/a.lua": code})
    with pytest.raises(ModError, match=f"^ship/Lib/a.lua:2: .*{re.escape(hint)}"):
        table.game()
