"""`strings`."""

from ..tools.catalogues import update_catalogues
from ..translation import codes
from ..translation import messages as say
from .commands import UsageError
from .findings import write_findings
from .session import Options
from .terminal import FAILED, safe, write_json


def strings(options: Options, of: list[str] | None) -> None:
    if not options.mods or not options.lang:
        raise UsageError(say.NEEDS_LANG)
    lang, has_failed = codes.normal(options.lang), False
    if lang is None or lang == codes.PSEUDO:
        raise UsageError(say.NOT_A_LANGUAGE(lang=options.lang))
    for problems, written in update_catalogues(options.setup, lang, of or ()):
        write_findings(problems, options.json)
        if written is None:
            has_failed = True
        elif options.json:
            write_json(written)
        else:
            print(safe(say.WRITTEN(path=written.path, texts=written.texts, untranslated=written.untranslated)))
    if has_failed:
        raise SystemExit(FAILED)
