"""The views of `show` for world knowledge."""

import msgspec
from rich.segment import Segment, Segments
from rich.text import Text

from ..errors import CallError
from ..game.lookups import Lookups
from ..systems.world import messages as say
from .show import Asked, View
from .tables import text
from .terminal import safe


def kstate(asked: Asked) -> View:
    if asked.subject is None:
        raise CallError(say.WHICH_THING)
    entry = asked.game.translate(Lookups(asked.game).entry(asked.subject, asked.person))
    item = msgspec.to_builtins(entry, enc_hook=str) | {"report": asked.game.translate(entry.report)}
    return View([item], lambda: Segments([Segment(safe(entry.report))], new_lines=True))  # never wrapped


def journal(asked: Asked) -> View:
    entries = asked.game.world.journal(asked.person)

    def draw() -> Text:
        lines, section = [], None
        for entry in entries:
            if entry.section and entry.section != section:
                lines.append(text(say.JOURNAL_HEADINGS[section := entry.section], "bold"))
            how: str | None = say.EXAMINED[True] if entry.examined else say.SEEN[True] if entry.seen else say.HEARD_OF
            how = how if section == "known" else entry.source_name and say.TOLD_BY(name=entry.source_name)
            note = f" ({safe(how)})" if how else ""
            lines.append(Text.assemble("  ", text(entry.name), note, text(f"  {entry.id}", "dim")))
        return Text("\n").join(lines or [text(say.EMPTY_JOURNAL)])

    return View(entries, draw)
