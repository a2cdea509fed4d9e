"""`play`."""

import threading

from ..saving.files import SaveFiles, locked
from ..sentences import web as say
from .session import Options
from .terminal import complain, write_json


def play(options: Options, port: int | None, no_browser: bool) -> None:
    import webbrowser

    from ..web.keeping import default_save
    from ..web.server import LOOPBACK, listen, serve
    from ..web.sitting import Sitting

    load, save = options.load, options.save
    if load and save and not options.force and load.resolve() != save.resolve():
        SaveFiles().check_own(save)
    save = save or default_save(options.mods or ())
    with locked(save), listen(port) as listener:
        sitting = Sitting(options.setup, save, options.seed, load)
        url = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        write_json({"url": url, "save": str(save)}) if options.json else print(url)
        complain(say.SERVING(path=save))
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        serve(sitting, listener)
