"""`play`."""

import threading
from pathlib import Path

from msgspec.structs import replace
from platformdirs import user_data_path

from ..protocol import messages as say
from ..protocol.preferences import read_preferences
from ..protocol.session import PlaySession
from ..saving.files import SaveFiles, locked
from ..saving.slots import default_save
from ..schema.shapes import Function
from .packed import PackedGame
from .session import Options
from .terminal import complain, write_json


def play(options: Options, port: int | None, no_browser: bool, packed: PackedGame | None = None) -> None:
    import webbrowser

    from ..web.server import LOOPBACK, listen, serve

    if packed:
        save = options.save or user_data_path(packed.id, appauthor=False, ensure_exists=True) / "game.json"
    else:
        save = options.save or default_save(options.mods or ())
    with locked(save), listen(port) as listener:
        session = open_session(options, save, packed)
        url = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        write_json({"url": url, "save": str(save)}) if options.json else print(url)
        complain(say.SERVING(path=save))
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        try:
            serve(session, listener)
        finally:
            session.autosave()
            if session.unsaved:
                complain(session.unsaved)


def open_session(
    options: Options, save: Path | None, packed: PackedGame | None, host: Function | None = None
) -> PlaySession:
    """The session of `play` or of `serve`."""
    load, setup = options.load, replace(options.setup, host=host)
    if load and options.save and not options.force and load.resolve() != options.save.resolve():
        SaveFiles().check_own(options.save)
    if packed is None:
        return PlaySession(setup, save, options.seed, load)
    setup = replace(setup, lang=setup.lang or read_preferences(save, []).language or packed.lang)
    return PlaySession(setup, save, options.seed, load, packed.players_mods)
