"""Every command and its arguments. A command is the function of that name in its module, imported only if asked for."""

import os
from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

Argument = tuple[tuple[str, ...], dict[str, Any]]

# What `show` can show, and the module in cli/ that has a function of that name.
VIEWS = {
    "tree": "views",
    "actions": "views",
    "jobs": "views",
    "growth": "growth",
    "people": "views",
    "stats": "views",
    "mods": "views",
    "scenes": "views",
    "panels": "extensions",
    "panel": "extensions",
    "settings": "extensions",
    "storylets": "storylets",
    "relations": "town",
    "schedules": "town",
    "kstate": "world",
    "journal": "world",
}


class UsageError(Exception):
    """The arguments do not go together."""


class Command(NamedTuple):
    module: str
    help: str
    arguments: tuple[Argument, ...] = ()


def _path(text: str) -> Path:
    """A shell leaves the `~` of `--save=~/x`, and a host that starts `serve` has no shell."""
    return Path(os.path.expanduser(text))


def value(names: str, metavar: str, help: str, **more: Any) -> Argument:
    return tuple(names.split()), {"metavar": metavar, "help": help, **more}


def flag(name: str, help: str) -> Argument:
    return (name,), {"action": "store_true", "help": help}


def between(kind: Callable[[str], float], low: int, high: int) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= kind(text) <= high:
            raise ArgumentTypeError(f"{text} is not from {low} to {high}")
        return kind(text)

    return number


SHARED = (
    value("--mods", "PATH", "A mod, a zip or a folder of them. Repeatable.", type=_path, action="append"),
    value("--disable", "ID", "Turn a mod off. Repeatable.", action="append"),
    value("--seed", "N", "For a new game; 0 by default. A saved one keeps its own.", type=int, default=0),
    flag("--json", "Write one JSON object a line."),
    value("--lang", "LANG", "Show the game in this language, such as fr. `pseudo` marks what can be translated."),
    value("--set", "MOD/ID=VALUE", "Change a mod's setting. Repeatable.", action="append", dest="settings"),
    value("--load", "FILE", "Start from this save, and leave it as it is.", type=_path),
)
SAVING = (
    value("--save", "FILE", "Continue this save if it exists, and write it afterwards.", type=_path),
    flag("--force", "With --load, let --save replace another game."),
)
CHOOSE = value("--choose", "2,help", "Answers, by place as written or by id, or the text that a prompt asks for.")
COVERAGE = value("--coverage", "FILE", "Also write which lines ran, as LCOV.", type=Path)
PERSON = value("--person", "ID", "For whom, if not the player.")

COMMANDS = {
    "play": Command(
        "play",
        "Play in a browser. Every step is saved, and edits to mods are loaded as you make them.",
        (
            value("--port", "N", "Listen here. 0 takes any free port.", type=between(int, 0, 65535)),
            flag("--no-browser", "Only print the address."),
            *SAVING,
        ),
    ),
    "run": Command(
        "run",
        "Play a scene, a file or some Lua.",
        (
            value("scene", "SCENE", "A scene or a .lua file. With none, the scene that waits.", nargs="?"),
            value("-e", "CODE", "Lua to run as a scene.", dest="code"),
            value("--actor", "ID", "The other party."),
            CHOOSE,
            value("--given", "FACT", "Start with a fact set: knowledge:anatomy=70. Repeatable.", action="append"),
            flag("--leave", "First end the scene that waits, where it stands."),
            flag("--profile", "Show time and instructions by mod and function."),
            *SAVING,
        ),
    ),
    "do": Command(
        "run",
        "Do an action.",
        (
            value("action", "ACTION", "Its id: see `tutelage show actions`."),
            value("--hours", "H", "For an action whose length can be picked.", type=float),
            value("--target", "NODE", "What to study."),
            CHOOSE,
            *SAVING,
        ),
    ),
    "wait": Command(
        "run", "Let time pass.", (value("hours", "HOURS", "Hours of game time.", type=float), CHOOSE, *SAVING)
    ),
    "show": Command(
        "show",
        "Look at the game.",
        (
            value("what", "VIEW", f"{', '.join(VIEWS)}, or a node's id."),
            value("subject", "THING", "For a view of one thing: its id.", nargs="?"),
            PERSON,
            *SAVING,
        ),
    ),
    "new": Command(
        "new",
        "Start a small working mod, with a test and an editor's set-up. It overwrites nothing.",
        (
            value("folder", "DIR", "A new or empty folder. Its name is the mod's id.", type=Path),
            flag("--game", "Start a game of its own, with a title, a first scene and an ending."),
            flag("--editor", "Only add the editor's files, to a mod of yours."),
        ),
    ),
    "serve": Command("serve", "Be the engine of another program: JSON-RPC 2.0 on standard input and output.", SAVING),
    "pack": Command(
        "pack",
        "Build a game into a folder and a zip for players, who need no Python. It is for this kind of system.",
        (
            value("mod", "MOD", "The game's folder or zip. What it needs comes from --mods.", type=Path),
            value("--out", "DIR", "Where to build; dist by default.", type=Path, default="dist"),
        ),
    ),
    "strings": Command(
        "strings",
        "Write or update Locale/LANG.po in each of the --mods, with the texts to translate into --lang.",
        (value("--of", "ID", "Add the texts of another mod, or with `tutelage` the engine's.", action="append"),),
    ),
    "check": Command("check", "Find the mistakes in mods, without playing."),
    "test": Command(
        "test",
        "Run the cases in the mods' Tests folders, each in a new game.",
        (value("--junit", "FILE", "Also write the results as JUnit XML.", type=Path), COVERAGE),
    ),
    "explore": Command(
        "explore",
        "Play the game in many ways, to find failures and lines never reached.",
        (
            value("scene", "SCENE", "A scene or a .lua file. With none, the whole game.", nargs="?"),
            value(
                "--seconds --budget", "S", "The time allowed; 10 by default.", type=between(float, 0, 10**6), default=10
            ),
            COVERAGE,
        ),
    ),
    "replay": Command(
        "explore",
        "Play the steps that led `explore` to a failure.",
        (value("steps", "STEP", "Such as do:sleep, wait:24 or choose:2.", nargs="*", default=[]),),
    ),
    "plan": Command(
        "plan",
        "List the study that leads to a score or a rank, prerequisites first, in the fewest hours.",
        (
            value("goals", "GOAL", "Such as anatomy:60.", nargs="*", default=[]),
            value("--job", "ID", "Plan for a job."),
            value("--rank", "N", "The job's rank, from 1.", type=between(int, 1, 10**6)),
            PERSON,
        ),
    ),
    "console": Command("console", "Type Lua at a live game, with history and completion, or pipe it in.", SAVING),
    "simulate": Command(
        "simulate",
        "Let a town of workers live, and report how long each band and rank takes.",
        (
            value("--days", "N", "How many days pass.", type=int, required=True),
            value("--people", "N", "Workers to add; 100 by default. With 0, the mods' own.", type=int, default=100),
            value("--runs", "K", "How often, each time with the next seed.", type=int, default=1),
            value("--out", "DIR", "For the report and CSV; simulation by default.", type=Path, default="simulation"),
            value("--workers", "N", "Processes. By default, one a core.", type=int),
            value("--scheduler", "ADDRESS", "Send the runs to a Dask cluster."),
        ),
    ),
}


def parser_for(name: str) -> ArgumentParser:
    parser = ArgumentParser(prog=f"tutelage {name}", description=COMMANDS[name].help, allow_abbrev=False)
    for names, settings in (*COMMANDS[name].arguments, *SHARED):
        parser.add_argument(*names, **settings)
    return parser


def overview() -> ArgumentParser:
    listing = "".join(f"\n  {name:10}{command.help}" for name, command in COMMANDS.items())
    parser = ArgumentParser(
        prog="tutelage",
        description=f"Run, check and play moddable games of what people know.\n{listing}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="Print the version.")
    parser.add_argument("command", metavar="COMMAND", choices=COMMANDS, help="Each has its own --help.")
    return parser
