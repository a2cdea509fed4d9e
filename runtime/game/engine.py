"""Builds the systems and the VM, and loads the mods into them. There is no game in it yet."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from pathlib import Path

from msgspec import Struct

from ..core.catalog import SCRATCH
from ..core.declare import Api
from ..core.probe import Probe
from ..core.shapes import Function
from ..core.sim import Sim
from ..errors import CallError, ModError, Problem, ScriptError
from ..limits import Limits
from ..modding import order
from ..modding.finding import Finder, Mod
from ..modding.loader import Loader
from ..modding.sources import read_sources
from ..saving.files import StrPath
from ..scripting.hosted import Host
from ..scripting.internal import InternalApi
from ..scripting.vm import Vm
from ..sentences import scripts as say
from .systems import Systems, Tables


class Setup(Struct, frozen=True, kw_only=True):
    """All that a game is started with. `beside` is a file whose mod comes along; `tables` makes a tool's own."""

    mods: Sequence[StrPath] = ()
    disable: Sequence[str] = ()
    api: Mapping[str, Mapping[str, Function]] = {}
    limits: Limits = Limits()
    beside: StrPath | None = None
    probe: Probe | None = None
    tables: Callable[["Engine"], Sequence[Api]] | None = None


class Engine:
    """`available` has the disabled mods too. Whatever is wrong with the mods is in `sim.reports.problems`."""

    def __init__(self, setup: Setup, seed: int = 0, tables: Tables | None = None) -> None:
        self.setup = setup
        self.sim = sim = Sim(setup.limits, seed, setup.probe)
        self.systems = Systems(sim)
        self.tables = tables = tables or Tables()
        apis = [*tables._open_tables(sim, self.systems), InternalApi(sim, self.systems.knowledge.scores)]
        apis += setup.tables(self) if setup.tables else ()
        host = Host(
            sim,
            tape=lambda: self.vm.thread.tape if self.vm.thread else None,
            find=lambda table, person: tables.people.reference(person) if person else self.vm.tables[table],
        )
        for name, functions in setup.api.items():
            if not name.isidentifier() or name in ("Player", "Actor", *(api.table for api in apis)):
                raise CallError(say.BAD_HOST_TABLE(name=name))
            apis.append(host.table(name, functions))
        self.vm: Vm = Vm(sim, apis, tables.stage, tables.people.reference)
        self._load_mods()

    def require_sound(self) -> None:
        problems = self.sim.reports.problems
        if any(problem.severity == "error" for problem in problems):
            raise ModError(problems)

    def _load_mods(self) -> None:
        sim, setup, problems = self.sim, self.setup, self.sim.reports.problems
        finder = Finder(sim.catalog.suffixes, sim.limits, problems)
        along = finder.around(Path(setup.beside).resolve()) if setup.beside else None
        self.given = finder.find([*setup.mods, *([along] if along else [])])
        bundled = finder.find(import_module("tutelage.mods").__path__)
        self.available: dict[str, Mod] = order.select(self.given, bundled, all_bundled=not setup.mods)
        self.bundled = {mod.id for mod in bundled}
        self.mods = order.arrange(self.available, setup.disable, problems)
        sim.mods.update((mod.id, mod.manifest.version) for mod in self.mods)
        sim.lacking = order.lacking(self.mods, setup.disable)

        read_sources(sim, finder, self.mods)
        loader = Loader(sim, self.mods)
        sources = sim.catalog.sources
        self.vm.paths.update((source.label, source.path) for part in sources.values() for source in part)
        loader.shelve_data()
        for define in sim.on_defined:
            define()
        for source in sources["Scenes"]:
            sim.scenes.add(source)
        problems += filter(None, map(self.vm.check_syntax, [*sources["Lib"], *sources["Scenes"]]))
        self._run_files(loader, problems)
        for define in sim.on_scripted:
            define()
        loader.check_mentions()

    def _run_files(self, loader: Loader | None, problems: list[Problem]) -> None:
        catalog = self.sim.catalog
        shelves = {"Scripts": None} | {shelf.folder: shelf for shelf in catalog.shelves if shelf.section is None}
        places = {mod: place for place, mod in enumerate(self.sim.mods)}
        files = [(source, shelf) for part, shelf in shelves.items() for source in catalog.sources[part]]
        for source, shelf in sorted(files, key=lambda file: places[file[0].mod]):
            try:
                returned = self.vm.load(source, returns_definitions=shelf is not None)
            except ScriptError as error:
                problems += [] if error.problem in problems else [error.problem]
                continue
            if loader and shelf:
                loader.shelve_returned(shelf, source, returned)
        for mod in (SCRATCH, *places):
            self.vm.freeze(mod)

    def renew_lua(self) -> None:
        """Start Lua afresh, to free what scripts hold on to. Definitions find their functions by the same numbers."""
        sim = self.sim
        lines, sim.loading = len(sim.output.lines), True
        try:
            sim.hooks.forget_scripted()
            self.vm.boot()
            self._run_files(None, sim.reports.problems)
        finally:
            sim.loading = False
            del sim.output.lines[lines:]
