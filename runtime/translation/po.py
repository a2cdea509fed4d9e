"""Reads a gettext file, or says on which line it is broken."""

import codecs
import gettext
import io
import re
from collections.abc import Callable

from babel.messages.catalog import Catalog
from babel.messages.pofile import PoFileError, read_po

from . import messages as say

_HEADER = re.compile(rb'^\s*?msgid\s*""\s*msgstr((?:\s*"(?:[^"\\\n]|\\.)*")+)', re.M)
_LINE = re.compile(r'(msgctxt|msgid|msgid_plural|msgstr|msgstr\[\d+\])?\s*"((?:[^"\\]|\\.)*)"')
_ESCAPES = re.compile(r'(?:[^\\]|\\[ntr"\\])*')
_MAY_FOLLOW = {
    "msgctxt": ("msgid",),
    "msgid": ("msgstr", "msgid_plural"),
    "msgid_plural": ("msgstr[]",),
    "msgstr": ("msgctxt", "msgid", "end"),
    "msgstr[]": ("msgstr[]", "msgctxt", "msgid", "end"),
}


class BrokenCatalogue(Exception):
    def __init__(self, cause: str, line: int) -> None:
        super().__init__(say.BROKEN(cause=cause))
        self.line = line


def read(data: bytes, lang: str) -> Catalog:
    """`lang` gives the plural rule, if the file's header has none."""
    found = _HEADER.search(data.removeprefix(codecs.BOM_UTF8))
    header = re.sub(r'"\s*"', "", found[1].decode("latin-1")) if found else ""  # a field may span lines
    text = _decoded(data, header).replace("\r\n", "\n").replace("\r", "\n")
    _check_lines(text)
    bad_rule = BrokenCatalogue(say.BAD_PLURAL_RULE, _line_of(b"Plural-", data))
    if re.search(r"nplurals\s*=\s*(\d\d|[^\d\s])", header):
        raise bad_rule
    try:
        catalogue = read_po(io.StringIO(text), locale=lang, abort_invalid=True)
    except PoFileError as error:
        raise BrokenCatalogue(say.OUT_OF_ORDER, error.lineno + 1) from None
    except (ValueError, LookupError) as error:  # a header that Babel cannot read
        raise BrokenCatalogue(str(error), 1) from None
    if "Plural-Forms:" not in header:
        use_usual_plurals(catalogue)
    try:
        rule = plural_rule(catalogue)
        is_sound = all(0 <= rule(count) < catalogue.num_plurals for count in range(200))
    except (ValueError, ArithmeticError):
        is_sound = False
    if not is_sound:
        raise bad_rule
    return catalogue


def use_usual_plurals(catalogue: Catalog) -> None:
    """Babel gives French and its kin a third form, for whole millions. gettext and translators expect two."""
    if catalogue.num_plurals == 3 and "1000000" in catalogue.plural_expr:
        rule = "(n != 1)" if plural_rule(catalogue)(0) else "(n > 1)"
        catalogue.mime_headers = [("Plural-Forms", f"nplurals=2; plural={rule};")]


def plural_rule(catalogue: Catalog) -> Callable[[int], int]:
    return gettext.c2py(catalogue.plural_expr)


def _line_of(word: bytes, data: bytes) -> int:
    return data.count(b"\n", 0, max(data.find(word), 0)) + 1


def _decoded(data: bytes, header: str) -> str:
    declared = re.search(r"charset=([\w.:-]+)", header, re.I)
    encoding = declared[1] if declared and declared[1] != "CHARSET" else "UTF-8"
    try:
        return data.decode("utf-8-sig" if data.startswith(codecs.BOM_UTF8) else encoding)
    except LookupError:
        raise BrokenCatalogue(say.UNKNOWN_ENCODING(encoding=encoding), _line_of(b"charset=", data)) from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise BrokenCatalogue(say.WRONG_ENCODING(encoding=encoding), line) from None


def _check_lines(text: str) -> None:
    """Babel passes over a missing quote or a missing msgstr, and would then give wrong text."""
    last, last_line = "msgstr", 0
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        if (found := _LINE.fullmatch(line)) is None:
            raise BrokenCatalogue(say.BAD_LINE, number)
        if "\\" in line and not _ESCAPES.fullmatch(found[2]):
            raise BrokenCatalogue(say.BAD_ESCAPE, number)
        if keyword := found[1] and ("msgstr[]" if found[1].endswith("]") else found[1]):
            if keyword not in _MAY_FOLLOW[last]:
                raise BrokenCatalogue(say.OUT_OF_ORDER, number)
            last, last_line = keyword, number
        elif not last_line:
            raise BrokenCatalogue(say.OUT_OF_ORDER, number)
    if "end" not in _MAY_FOLLOW[last]:
        raise BrokenCatalogue(say.OUT_OF_ORDER, last_line)
