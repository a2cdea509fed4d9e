"""Notices that a mod's file was saved, or that its folder or zip was replaced."""

import asyncio
import os
from contextlib import aclosing
from pathlib import Path

from watchfiles import Change, awatch

from ..errors import Problem
from ..protocol import messages as say
from ..protocol.session import PlaySession

_LOOK_EVERY = 400  # milliseconds


async def reload_on_edit(session: PlaySession, stop: asyncio.Event) -> None:
    """A watch stays with the folder that it began on. So when a folder is replaced, a new watch begins."""
    paths: set[Path] = set()
    try:
        while not stop.is_set():
            is_behind = bool(paths)
            paths |= {path.resolve() for path in session.game.views.content.paths}
            await _watch(session, paths, stop, is_behind)
    except (OSError, RuntimeError) as error:  # such as the system's limit on watched folders
        session.begin_turn()
        session.report([Problem.of("warning", "not-watched", say.NOT_WATCHED(cause=error))])


async def _watch(session: PlaySession, paths: set[Path], stop: asyncio.Event, is_behind: bool) -> None:
    """Returns once one of the paths is no longer what it was. `is_behind` says that edits may have gone unseen."""
    folders, identities = {path for path in paths if os.path.isdir(path)}, _identities(paths)
    save, content = session.save and session.save.resolve(), session.game.views.content

    def is_part_of_a_mod(change: Change, name: str) -> bool:
        path = Path(name)
        inside = [path.relative_to(folder) for folder in folders if path.is_relative_to(folder)]
        visible = [each for each in inside if not any(part.startswith(".") for part in each.parts)]
        if path == save or not visible:
            return False
        if path in folders or not path.suffix:  # a folder that is moved, or the passing file that some editors write
            return change != Change.modified and not path.is_file()
        return any(map(content.reads, visible))

    # With no folder to watch, the time-out alone paces the looks at the zips.
    watched = folders or {Path(__file__)}
    options = {"stop_event": stop, "rust_timeout": _LOOK_EVERY, "yield_on_timeout": True}
    try:
        async with aclosing(awatch(*watched, watch_filter=is_part_of_a_mod, **options)) as batches:  # type: ignore[arg-type]
            async for batch in batches:
                if any(Path(name) in folders for _, name in batch) or _identities(paths) != identities:
                    return
                if batch or is_behind:
                    is_behind = False
                    session.take_in_edit()
    except FileNotFoundError:  # a folder went before the watch on it began
        await asyncio.sleep(_LOOK_EVERY / 1000)


def _identities(paths: set[Path]) -> dict[Path, object]:
    """Something that differs once a folder has been replaced, or a zip changed in any way."""
    found: dict[Path, object] = {}
    for path in paths:
        try:
            status = path.stat()
        except OSError:
            continue
        found[path] = status.st_ino if path.is_dir() else (status.st_ino, status.st_mtime_ns, status.st_size)
    return found
