"""Runs the cases in mods' Tests folders, each in a game of its own."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, groupby
from time import perf_counter
from xml.etree import ElementTree

from msgspec import Struct, structs

from ..errors import ModError, Problem, ScriptError
from ..game.engine import Setup
from ..game.game import Game
from ..game.inspector import Inspector
from ..kernel.definitions import Source
from ..saving.files import StrPath
from . import messages as say
from .assertions import TestApi
from .coverage import Coverage, played_sources
from .findings import Finding, Progress, has_errors, no_progress

_PRINTED_LINES = 50
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


class Result(Struct, frozen=True):
    """One case. With no `name`, it is what came of loading the mods or of running a file that has no case to run."""

    file: str
    name: str | None
    findings: list[Finding]
    seconds: float = 0

    @property
    def failed(self) -> bool:
        return has_errors(self.findings)


def run_tests(
    setup: Setup,
    seed: int = 0,
    load: StrPath | None = None,
    progress: Progress = no_progress,
    hits: dict[Source, Counter[int]] | None = None,
) -> list[Result]:
    """A warning is given once, however many cases meet it. `hits` is filled with how many cases ran each line."""
    setup = structs.replace(setup, systems=[*setup.systems, lambda sim: [sim.system(TestApi)]])
    try:
        game = Game.open(setup, seed, load, missing_ok=True)
    except ModError as error:
        return [Result(say.LOADING_CASE, None, [Finding.of(problem) for problem in error.problems])]
    results = [Result(say.LOADING_CASE, None, [Finding.of(problem) for problem in game.warnings])]
    mods = Inspector(game).mods
    files, warned = mods.own_sources("Tests"), set[Problem]()
    if hits is not None:
        hits.update((source, Counter()) for source in played_sources(mods))
    for done, source in enumerate(files):
        for place in count():
            progress(source.label, done, len(files))
            began, coverage = perf_counter(), Coverage()
            game = Game.open(structs.replace(setup, probe=coverage) if hits else setup, seed, load, missing_ok=True)
            test = Inspector(game).sim.system(TestApi)
            name, problems, is_last = _run_case(game, test, source, place)
            test.collect()
            findings = list(_findings(problems, name, warned, test.printed))
            results.append(Result(source.label, name, findings, perf_counter() - began))
            for played, counts in (hits or {}).items():
                counts.update(coverage.hits(played))
            if is_last:
                break
    return [result for result in results if result.name is not None or result.findings]


def _run_case(game: Game, test: TestApi, source: Source, place: int) -> tuple[str | None, list[Problem], bool]:
    """Gives the case's name, what went wrong, and whether it is the file's last. The whole file runs first."""
    inspector, name = Inspector(game), None
    test.game = game
    inspector.abandon_scenes()
    game.warnings.clear()
    try:
        if not inspector.run_outside_play(source):
            return None, [source.problem("error", "script-error", say.CHOICE_IN_TEST, 1)], True
        if place >= len(test.cases):
            return None, [*game.warnings, source.problem("warning", "no-cases", say.NO_CASES, 1)], True
        (name, body), test.in_case = test.cases[place], True
        body()
        game.dumps()  # which warns of what a save would lose
        game.warnings[:] = [each for each in game.warnings if each.code != "stored-function"]  # a case may stub one
    except ScriptError as error:
        game.warnings.append(error.problem)
    return name, game.warnings, name is None or place + 1 == len(test.cases)


def _findings(
    problems: Sequence[Problem], name: str | None, warned: set[Problem], printed: list[str]
) -> Iterator[Finding]:
    extra = {"printed": "\n".join(printed[-_PRINTED_LINES:])} if printed else {}
    for problem in problems:
        if problem.severity == "error" and name is not None:
            failure = problem.with_note(say.IN_CASE(name=name))
            if failure.code == "script-error":  # its fix blames the line, which may be a sound assertion
                failure.code = "test-failed"
            yield structs.replace(Finding.of(failure, **extra), code="test-failed")
        elif problem.severity == "error" or problem not in warned:
            warned.add(problem)
            yield Finding.of(problem)


def junit(results: Sequence[Result]) -> bytes:
    """The results as the XML that CI servers read, one suite a file."""

    def element(parent: ElementTree.Element, tag: str, **attributes: object) -> ElementTree.Element:
        return ElementTree.SubElement(parent, tag, {key: text(value) for key, value in attributes.items()})

    def text(value: object) -> str:
        return _NOT_XML.sub("\ufffd", str(value))

    def totals(cases: Sequence[Result]) -> dict[str, str]:
        failures, seconds = sum(case.failed for case in cases), sum(case.seconds for case in cases)
        return {"tests": str(len(cases)), "failures": str(failures), "errors": "0", "time": f"{seconds:.3f}"}

    results = [result for result in results if result.name is not None or result.failed]
    root = ElementTree.Element("testsuites", totals(results))
    for file, group in groupby(results, key=lambda result: result.file):
        cases = list(group)
        suite = element(root, "testsuite", name=file, **totals(cases))
        for case in cases:
            entry = element(suite, "testcase", classname=file, name=case.name or file, time=f"{case.seconds:.3f}")
            if errors := [finding for finding in case.findings if finding.severity == "error"]:
                failure = element(entry, "failure", message=errors[0].message, type=errors[0].code)
                failure.text = text("\n".join(map(str, errors)))
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"
