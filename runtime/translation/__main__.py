"""For contributors: `python -m tutelage.translation [LANG...]` updates the catalogues of the engine and the page."""

import sys

from . import messages as say
from .codes import ENGINE, ENGINE_FOLDER
from .update import texts_of_engine, update

for lang in sys.argv[1:] or [path.stem for path in sorted(ENGINE_FOLDER.glob("*.po"))]:
    written = update(ENGINE_FOLDER / f"{lang}.po", lang, ENGINE, texts_of_engine(), [ENGINE])
    print(say.WRITTEN(path=written.path, texts=written.texts, untranslated=written.untranslated))
