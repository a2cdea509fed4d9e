"""Loads the mods, reads their Lua, and gathers what is wrong."""

import re

from ...errors import ModError, Problem
from ...game.engine import Setup
from ...game.game import Game
from ...game.inspector import LoadedMods
from ...kernel.definitions import Source
from ...kernel.sim import Sim
from ...modding import messages as modding
from ...saving.files import StrPath
from ...syntax import LuaFile
from ...translation.catalogue import faults_of
from ..findings import Finding, Progress, no_progress
from ..tables import api_tables
from .calls import Calls
from .clashes import clashes
from .ids import Ids
from .libraries import missing_libraries
from .misplaced import misplaced_definitions
from .names import Names
from .occasions import Occasions
from .reach import out_of_reach
from .unset_globals import UnsetGlobals

_IGNORE = re.compile(r"(?:--|//)\s*tutelage:\s*ignore\s+([\w, -]+)")
_HOST_MAY_SUPPLY = ("unknown-id", "no-occasion")  # so a comment can silence these errors


def check(setup: Setup, save: StrPath | None = None, progress: Progress = no_progress) -> list[Finding]:
    """Every finding, by file and line. With a save, also what loading it into these mods would warn of."""
    mods = LoadedMods.load(setup)
    sim, loading = mods.sim, mods.sim.reports.problems
    lua = {part: sim.definitions.sources[part] for part, suffix in sim.definitions.suffixes.items() if suffix == ".lua"}
    sources = {source.path: source for each in sim.definitions.sources.values() for source in each}
    loading += filter(None, map(mods.check_syntax, lua["Tests"]))
    failed = [problem for problem in loading if problem.severity == "error" and problem.file in sources]
    unparsed = {problem.file for problem in failed if problem.code == "syntax"}
    ids = Ids(sim, {sources[str(problem.file)] for problem in failed})
    names = Names(api_tables(mods), lua)
    calls, found = Calls(sim, names, ids), list[Problem]()

    occasions, unset = Occasions(sim), UnsetGlobals(mods.given_globals())
    files = [(source, part) for part, each in lua.items() for source in each]
    for done, (source, part) in enumerate(files):
        progress(source.label, done, len(files))
        file = LuaFile(source, part)
        with sim.context.scoped(mod=source.mod):  # whose unknown kinds of clause may be those of a mod that is off
            calls.scan(file)
        occasions.scan(file)
        unset.scan(file)
        found += missing_libraries(sim, file, names)
        found += misplaced_definitions(sim, file)
    given = {mod.id for mod in mods.given}  # the bundled catalogues are tested, and Babel is slow to import
    found += faults_of(file for file in sim.definitions.files["Locale"].values() if file.mod in given)
    found += clashes(sim)
    ids.read_definitions()
    found += [*calls.problems, *ids.problems(), *occasions.problems()]
    explained = {(each.file, each.line) for each in found if each.code == "unknown-function"}
    found += [each for each in unset.problems() if (each.file, each.line) not in explained]
    if not any(problem.code == "cycle" for problem in loading):
        found += out_of_reach(sim, calls.gifts, ids.is_broken)

    found = [problem for problem in found if problem.file not in unparsed]
    loaded = [*loading]
    merged = _merge(found, [*loaded, *_starting_problems(mods, save)], ids)
    kept = (each for each in merged if (each.severity == "error" and each in loaded) or not _is_ignored(each, sources))
    return [Finding.of(_stricter(problem, sim) if problem in loaded else problem) for problem in kept]


def _stricter(problem: Problem, sim: Sim) -> Problem:
    """A game can start though a definition names an unknown id, or a patch is passed over. Both are mistakes."""
    is_renaming = getattr(problem.message, "template", None) is modding.RENAMED_TO_NOTHING
    is_lenient = problem.partition("/")[0] in sim.registry.lenient_mods
    if problem.code in ("unknown-id", "bad-patch") and not is_renaming and not is_lenient:
        problem.severity = "error"
    return problem


def _merge(read: list[Problem], loaded: list[Problem], ids: Ids) -> list[Problem]:
    """Each mistake once, in order, though both reading and loading may have met it."""
    explained = {(each.file, each.line) for each in read if each.severity == "error" and each.code != "unknown-id"}
    fatal = {(each.file, each.message) for each in loaded if each.severity == "error"}
    lines = {(each.file, each.message): each.line for each in read}
    for each in loaded:
        if each.code == "wrong-value":  # starting a game places an unknown id only at its person's entry
            each.line = lines.get((each.file, each.message), each.line)
    kept = [each for each in read if (each.file, each.message) not in fatal] + [
        each
        for each in loaded
        if not ids.judges(each) and not (each.code == "script-error" and (each.file, each.line) in explained)
    ]
    by_place = {(each.file or "", each.line or 0, each.message): each for each in kept}
    return [by_place[place] for place in sorted(by_place)]


def _starting_problems(mods: LoadedMods, save: StrPath | None) -> list[Problem]:
    """What is only said once a game starts: of `--disable`, of people's starting values, and of the save."""
    problems = mods.sim.reports.problems
    before = len(problems)
    try:
        if save and not any(problem.severity == "error" for problem in problems):
            game = Game.open(mods.setup, path=save, missing_ok=True)
            game.dumps()  # which warns of what it holds
            return game.warnings
        mods.rehearse_start()
    except ModError as error:
        return error.problems
    return problems[before:]


def _is_ignored(problem: Problem, sources: dict[str, Source]) -> bool:
    source = sources.get(problem.file or "")
    if source is None or "tutelage:" not in source.text or not problem.line:
        return False
    if problem.severity == "error" and problem.code not in _HOST_MAY_SUPPLY:
        return False
    comment = _IGNORE.search("".join(source.text.split("\n")[problem.line - 1 : problem.line]))
    return comment is not None and problem.code in comment[1].replace(",", " ").split()
