"""Commands that are printed for the user to paste, quoted for their shell."""

import os
import re
import shlex
import sys
from collections.abc import Iterable
from typing import Literal

Shell = Literal["posix", "cmd", "powershell"]

_BARE_ON_WINDOWS = r"[\w./\\:][\w./\\:-]*|--[\w-]+|-\w+"
# Between double quotes, these still mean something to cmd or to PowerShell.
_LIVE_IN_QUOTES = r'["%!$`\u201c-\u201e]|\\$'


def users_shell() -> Shell:
    """On Windows, Git Bash sets SHELL and cmd sets PROMPT. PowerShell sets neither."""
    if sys.platform != "win32" or "SHELL" in os.environ:
        return "posix"
    return "cmd" if "PROMPT" in os.environ else "powershell"


def command_line(words: Iterable[object], shell: Shell | None = None) -> str:
    return " ".join(quoted(word, shell) for word in words)


def quoted(word: object, shell: Shell | None = None) -> str:
    """One argument. Where it can, this gives a form that cmd and PowerShell read alike."""
    text, shell = str(word), shell or users_shell()
    if shell == "posix":
        return shlex.quote(text)
    if re.fullmatch(_BARE_ON_WINDOWS, text):
        return text
    if not re.search(_LIVE_IN_QUOTES, text):
        return f'"{text}"'
    # The program itself splits its command line, and there a backslash escapes a quote.
    escaped = re.sub(r'(\\*)"', r'\1\1\\"', text)
    closed = re.sub(r"(\\+)$", r"\1\1", escaped)
    if shell == "cmd":
        return re.sub(r'[()%!^"<>&|]', r"^\g<0>", f'"{closed}"')
    # Windows PowerShell puts double quotes round an argument that has a space, and escapes nothing.
    return "'" + re.sub(r"['\u2018-\u201b]", r"\g<0>\g<0>", closed if " " in text else escaped) + "'"
