"""`serve`."""

import os
import sys
from contextlib import ExitStack, suppress

from ..protocol.rpc.server import HostGone, Server
from ..protocol.rpc.wire import Connection
from ..saving.files import locked
from .packed import PackedGame
from .play import open_session
from .session import Options
from .terminal import FAILED, complain


def serve(options: Options, packed: PackedGame | None = None) -> None:
    # The protocol keeps the real standard output to itself. Whatever else is printed goes to standard error.
    output = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    with suppress(BrokenPipeError), open(output, "wb") as writer, ExitStack() as held:
        if options.save:
            held.enter_context(locked(options.save))
        server = Server(Connection(sys.stdin.buffer, writer))
        try:
            session = open_session(options, options.save, packed, server.call_host)
        except HostGone as gone:
            complain(str(gone))
            return
        try:
            server.serve(session)
        except HostGone as gone:
            complain(str(gone))
        finally:
            session.autosave()
        if session.unsaved:
            complain(session.unsaved)
            sys.exit(FAILED)
