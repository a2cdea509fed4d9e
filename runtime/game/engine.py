"""Builds the systems and the VM, and loads the mods into them. There is no game in it yet."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from itertools import starmap
from numbers import Integral, Real
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from .. import systems
from ..errors import ModError, Problem, ScriptError
from ..kernel.api import Api
from ..kernel.definitions import SCRATCH, Source
from ..kernel.persons import PLAYER
from ..kernel.probe import Probe
from ..kernel.sim import Sim
from ..limits import Limits
from ..lua.host_tables import Host
from ..lua.internal import InternalApi
from ..lua.vm import Vm
from ..modding import order
from ..modding.discovery import Finder, Mod
from ..modding.folders import File, Unreadable, clean
from ..modding.loader import Loader
from ..modding.renames import check_renames
from ..modding.sources import read_sources
from ..saving.files import StrPath, expanded
from ..schema import messages as say
from ..schema.shapes import Function
from ..schema.validation import argument, composed, wrong_argument
from ..systems.people.api import PeopleApi
from ..systems.people.people import People
from .host_api import host_functions

Mods = Sequence[StrPath] | StrPath | None
HostApi = Mapping[str, Mapping[str, Function]]
Install = Callable[[Sim], Sequence[Api]]


@cache
def _built_in_systems() -> list[Install]:
    names = sorted(found.name for found in iter_modules(systems.__path__))
    return [import_module(f"{systems.__name__}.{name}").install for name in names]


class Setup(Struct, frozen=True, kw_only=True):
    """All that a game is started with.

    `beside` is a file whose mod comes along. `systems` are installed after the built-in ones. `settings` are the
    player's changes, by `mod/id`, and `lang` is the language that text is shown in. `host(table, name, *args)` answers
    the calls of the tables that manifests declare and that `api` lacks.
    """

    mods: Sequence[StrPath] = ()
    disable: Sequence[str] = ()
    api: Mapping[str, Mapping[str, Function]] = {}
    host: Function | None = None
    limits: Limits = Limits()
    beside: StrPath | None = None
    probe: Probe | None = None
    systems: Sequence[Install] = ()
    settings: Mapping[str, Any] = {}
    lang: str | None = None


def setup_of(
    mods: Mods, disable: Sequence[str], api: HostApi | None, limits: Limits | None, lang: str | None = None
) -> Setup:
    """From a host's arguments. Raises CallError if one is wrong."""
    if not isinstance(limits := limits or Limits(), Limits):
        raise wrong_argument("limits", limits, say.LIMITS)
    for name, most in asdict(limits).items():
        if not isinstance(most, Real):
            raise wrong_argument(f"limits.{name}", most, say.NUMBER)
    return Setup(
        mods=[expanded(path, "mods") for path in _one_or_many(mods)],
        disable=[argument("disable", id, str) for id in _one_or_many(disable)],
        api=api or {},
        limits=limits,
        lang=argument("lang", lang, str | None),
    )


def _one_or_many(given: Any) -> Iterable[Any]:
    return () if given is None else given if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def seed_of(seed: int | None) -> int:
    """The host's seed, or else one that is drawn."""
    if seed is not None and not isinstance(seed, Integral):
        raise wrong_argument("seed", seed, say.WHOLE_NUMBER)
    return int.from_bytes(os.urandom(6)) if seed is None else int(seed)


class Engine:
    """The installed systems, the Lua VM and the loaded mods. What is wrong with the mods is in `sim.reports`."""

    def __init__(self, setup: Setup, seed: int = 0) -> None:
        self.setup = setup = replace(setup, disable=[*map(composed, setup.disable)])
        self.sim = sim = Sim(setup.limits, seed, setup.probe)
        sim.system(People)  # first, as every other section of a save refers to people
        self.tables = [table for install in (*_built_in_systems(), *setup.systems) for table in install(sim)]
        sim.system(People).seal()
        people = sim.system(PeopleApi)
        apis = [*self.tables, people.reference(PLAYER), sim.system(InternalApi)]
        host = Host(
            sim,
            tape=lambda: self.vm.thread.tape if self.vm.thread else None,
            find=lambda table, person: people.reference(person) if person else self.vm.tables[table],
        )
        self._find_mods()
        taken = {"Player", "Actor", *(api.table for api in apis)}
        hosted = host_functions(setup.api, setup.host, self.mods, taken, sim.reports.problems)
        self.vm: Vm = Vm(sim, [*apis, *starmap(host.table, hosted.items())])
        if setup.probe:
            setup.probe.attach(self.vm)
        self._load_mods()
        sim.registry.seal()

    def require_sound(self) -> None:
        problems = self.sim.reports.problems
        if any(problem.severity == "error" for problem in problems):
            raise ModError(problems)

    def source_of(self, path: StrPath) -> Source:
        file = Path(path).resolve()
        for source in self.sim.scenes.sources.values():
            if os.path.basename(source.path) == file.name and Path(source.path).resolve() == file:
                return source
        try:
            text = File(str(path)).text(self.sim.limits)
        except Unreadable as error:
            raise ScriptError(error.problem(str(path), str(path))) from None
        mod = next((mod.id for mod in self.mods if file.is_relative_to(Path(mod.folder.path).resolve())), SCRATCH)
        return Source(mod, clean(str(path)), str(path), "", text)

    def _find_mods(self) -> None:
        sim, setup, problems = self.sim, self.setup, self.sim.reports.problems
        finder = Finder(sim.definitions.suffixes, sim.limits, problems)
        along = finder.around(Path(setup.beside).resolve()) if setup.beside else None
        self.given = finder.find([*setup.mods, *([along] if along else [])])
        bundled = finder.find(import_module("tutelage.mods").__path__)
        self.available: dict[str, Mod] = order.select(self.given, bundled, not setup.mods, setup.disable)
        self.bundled = {mod.id for mod in bundled}
        self.mods = order.arrange(self.available, setup.disable, problems, self.bundled)
        sim.registry.mods.update((mod.id, mod.manifest.version) for mod in self.mods)
        sim.registry.lenient_mods = order.lacking(self.mods, setup.disable)

        read_sources(sim, finder, self.mods)

    def _load_mods(self) -> None:
        sim, problems = self.sim, self.sim.reports.problems
        loader = Loader(sim, self.mods)
        sources = sim.definitions.sources
        self.vm.paths.update((source.label, source.path) for part in sources.values() for source in part)
        loader.add_data()
        for define in sim.registry.on_defined:
            define()
        for source in sources["Scenes"]:
            sim.scenes.add(source)
        problems += filter(None, map(self.vm.check_syntax, [*sources["Lib"], *sources["Scenes"]]))
        self._run_files(loader, problems)
        for define in sim.registry.on_scripted:
            define()
        loader.check_mentions()
        problems += check_renames(sim, self.mods)

    def _run_files(self, loader: Loader, problems: list[Problem]) -> None:
        definitions = self.sim.definitions
        by_folder = {"Scripts": None} | {table.folder: table for table in definitions.tables if table.section is None}
        places = {mod: place for place, mod in enumerate(self.sim.registry.mods)}
        files = [(source, table) for part, table in by_folder.items() for source in definitions.sources[part]]
        for source, table in sorted(files, key=lambda file: places[file[0].mod]):
            try:
                returned = self.vm.load(source, returns_definitions=table is not None)
            except ScriptError as error:
                problems += [] if error.problem in problems else [error.problem]
                continue
            if table:
                loader.add_returned(table, source, returned)
        self.vm.end_loading([*places])
