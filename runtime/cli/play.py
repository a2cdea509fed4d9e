"""`play`."""

import threading

from ..protocol import messages as say
from ..saving.files import SaveFiles, locked
from .session import Options
from .terminal import complain, write_json


def play(options: Options, port: int | None, no_browser: bool) -> None:
    import webbrowser

    from ..protocol.session import PlaySession
    from ..saving.slots import default_save
    from ..web.server import LOOPBACK, listen, serve

    load, save = options.load, options.save
    if load and save and not options.force and load.resolve() != save.resolve():
        SaveFiles().check_own(save)
    save = save or default_save(options.mods or ())
    with locked(save), listen(port) as listener:
        session = PlaySession(options.setup, save, options.seed, load)
        url = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        write_json({"url": url, "save": str(save)}) if options.json else print(url)
        complain(say.SERVING(path=save))
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        try:
            serve(session, listener)
        finally:
            session.close()
            if session.unsaved:
                complain(session.unsaved)
