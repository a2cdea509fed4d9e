"""Follows a page of the manual as a reader would: writes each file that it shows, and runs each command."""

import io
import re
import shlex
import subprocess
from contextlib import chdir, redirect_stderr, redirect_stdout, suppress
from importlib import import_module

from tutelage.cli.commands import COMMANDS, parser_for
from tutelage.cli.session import Options

BLOCK = re.compile(r"(?:^`([^`\n]+)`[^\n]*:\n\n)?^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def follow(text, home):
    """A block after a line such as "`path`:" is a file. In a console block, `...` stands for any text.

    Gives what each command wrote.
    """
    written = []
    for path, language, body in BLOCK.findall(text):
        if language == "console":
            for step in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
                command, _, shown = step.partition("\n")
                written.append(output := run(command, home))
                pattern = ".*".join(map(re.escape, shown.strip().split("...")))
                assert re.fullmatch(pattern, output.strip(), re.DOTALL), f"$ {command}\n{output}"
        elif path:
            (home / path).parent.mkdir(parents=True, exist_ok=True)
            (home / path).write_text(body, encoding="utf-8")
    return written


def run(command, home):
    if not command.startswith("tutelage "):
        return subprocess.run(command, shell=True, cwd=home, check=True, capture_output=True, text=True).stdout
    # In this process, as a page has dozens of commands. `main` would freeze the collector.
    _, name, *words = shlex.split(command)
    arguments = vars(parser_for(name).parse_intermixed_args(words))
    options = Options(**{key: arguments.pop(key) for key in Options.__struct_fields__ if key in arguments})
    with chdir(home), redirect_stdout(output := io.StringIO()), redirect_stderr(output), suppress(SystemExit):
        getattr(import_module(f"tutelage.cli.{COMMANDS[name].module}"), name)(options, **arguments)
    return output.getvalue()
