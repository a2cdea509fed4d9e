"""What the tests of languages share."""

import json

RULES = {"pl": "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"}


def po(words, lang="fr", charset="UTF-8"):
    """A catalogue's text. A plural is a pair of texts, with a tuple of translations."""
    header = (
        f"Content-Type: text/plain; charset={charset}\nPlural-Forms: {RULES.get(lang, 'nplurals=2; plural=n>1;')}\n"
    )
    lines = []
    for text, translation in {"": header, **words}.items():
        if isinstance(text, str):
            lines += [f"msgid {quoted(text)}", f"msgstr {quoted(translation)}", ""]
        else:
            lines += [f"msgid {quoted(text[0])}", f"msgid_plural {quoted(text[1])}"]
            lines += [*(f"msgstr[{place}] {quoted(form)}" for place, form in enumerate(translation)), ""]
    return "\n".join(lines)


def quoted(text):
    return json.dumps(text, ensure_ascii=False)


def texts(lines):
    return [line.text for line in lines]
