"""`play`."""

import threading
from typing import Annotated

import typer

from ..saving.files import SaveFiles, locked
from ..sentences import web as say
from .session import Disable, Force, Json, Load, Mods, Options, Save, Seed
from .terminal import complain, write_json

Port = Annotated[int | None, typer.Option(min=0, max=65535, metavar="N", help="Listen here. 0 takes any free port.")]


def play(
    save: Save = None,
    port: Port = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    mods: Mods = None,
    disable: Disable = None,
    seed: Seed = 0,
    json: Json = False,
    load: Load = None,
    force: Force = False,
) -> None:
    """Play in a browser. Every step is saved, and edits to mods are loaded as you make them."""
    import webbrowser

    from ..web.keeping import default_save
    from ..web.server import LOOPBACK, listen, serve
    from ..web.sitting import Sitting

    if load and save and not force and load.resolve() != save.resolve():
        SaveFiles().check_own(save)
    save = save or default_save(mods or ())
    with locked(save), listen(port) as listener:
        sitting = Sitting(Options(mods, disable).setup, save, seed, load)
        url = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        write_json({"url": url, "save": str(save)}) if json else print(url)
        complain(say.SERVING(path=save))
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        serve(sitting, listener)
