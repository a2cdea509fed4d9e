"""Notices that a mod's file was saved."""

import asyncio
from pathlib import Path

from watchfiles import Change, awatch

from ..errors import Problem
from ..game.inspector import Inspector
from ..protocol import messages as say
from ..protocol.session import PlaySession


async def reload_on_edit(session: PlaySession, stop: asyncio.Event) -> None:
    engine, save = Inspector(session.game).engine, session.save.resolve()
    given = {Path(path).resolve() for path in (*engine.setup.mods, *(mod.folder.path for mod in engine.mods))}
    folders, zips = {path for path in given if path.is_dir()}, {path for path in given if path.is_file()}
    suffixes = {"", ".zip", *engine.sim.definitions.suffixes.values()}  # a folder that is moved has none

    def is_part_of_a_mod(change: Change, name: str) -> bool:
        path = Path(name)
        inside = [path.relative_to(folder).parts for folder in folders if path.is_relative_to(folder)]
        if path == save or all(any(part.startswith(".") for part in parts) for parts in inside):
            return path in zips
        if not path.suffix:  # nor has the passing file that some editors write
            return change != Change.modified and not path.is_file()
        return path.suffix.casefold() in suffixes or path.name.casefold() == "mod.json"

    async def watch(paths: set[Path], recursive: bool) -> None:
        try:
            async for _ in awatch(*paths, watch_filter=is_part_of_a_mod, stop_event=stop, recursive=recursive):
                session.reload()
        except (OSError, RuntimeError) as error:  # such as the system's limit on watched folders
            session.report([Problem.of("warning", "not-watched", say.NOT_WATCHED(cause=error))])

    # A zip is replaced, not written to, so it is watched through the folder that holds it.
    groups = ((folders, True), ({path.parent for path in zips}, False))
    await asyncio.gather(*(watch(paths, recursive) for paths, recursive in groups if paths))
