"""`strings`."""

from pathlib import Path

from ..errors import CallError, Problem
from ..game.engine import Engine
from ..kernel.manifest import ModHeader
from ..text import suggestion
from ..translation import catalogue, codes
from ..translation import messages as say
from ..translation.extraction import texts_of_mods
from ..translation.po import BrokenCatalogue
from ..translation.update import texts_of_engine, update
from .commands import UsageError
from .findings import write_findings
from .session import Options
from .terminal import FAILED, safe, write_json


def strings(options: Options, of: list[str] | None) -> None:
    if not options.mods or not options.lang:
        raise UsageError(say.NEEDS_LANG)
    if (lang := codes.normal(options.lang)) in (None, codes.PSEUDO) or not lang:
        raise UsageError(say.NOT_A_LANGUAGE(lang=options.lang))
    engine, others = Engine(options.setup), of or []
    engine.require_sound()
    definitions, joined = engine.sim.definitions, list[Problem]()
    for id in set(others) - {codes.ENGINE, *definitions.mods}:
        raise CallError(say.NO_SUCH_MOD(mod=id, hint=suggestion(id, [codes.ENGINE, *definitions.mods])))
    given = [mod for mod in engine.given if mod.id in definitions.mods and mod.id not in others]
    if not (folders := [mod for mod in given if Path(mod.path).is_dir()]):
        raise CallError(say.NOT_A_FOLDER(mod=given[0].id) if given else say.NEEDS_LANG)
    texts, has_failed = [*texts_of_mods(engine.sim, joined), *texts_of_engine()], False
    for mod in folders:
        mods, path = {mod.id, *others}, _catalogue_of(engine, mod, lang)
        file, problems = codes.on_disk(mod.id, path), [each for each in joined if each.partition("/")[0] in mods]
        try:
            written = update(path, lang, mod.id, (found for found in texts if found.mod in mods), mods)
        except BrokenCatalogue as error:
            write_findings([file.problem("error", "catalogue", f"{error} {say.LEFT_ALONE}", error.line)], options.json)
            has_failed = True
            continue
        except OSError as error:
            raise CallError(say.NOT_WRITTEN(path=path, cause=error.strerror)) from None
        write_findings([*problems, *catalogue.faults_of([file])], options.json)
        if options.json:
            write_json(written)
        else:
            print(safe(say.WRITTEN(path=path, texts=written.texts, untranslated=written.untranslated)))
    if has_failed:
        raise SystemExit(FAILED)


def _catalogue_of(engine: Engine, mod: ModHeader, lang: str) -> Path:
    """The one that it has, however its name is spelt."""
    files = engine.sim.definitions.files["Locale"].values()
    own = (file.path for file in files if file.mod == mod.id and codes.language_of(file) == lang)
    return Path(next(own, None) or Path(mod.path, "Locale", f"{lang}.po"))
