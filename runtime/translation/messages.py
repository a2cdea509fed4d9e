"""What is said to translators."""

from ..text import Template

NO_CATALOGUE = Template("No enabled mod has Locale/{lang}.po, so text is shown as written. On offer: {offered}.")
NOT_A_LANGUAGE = Template("'{lang}' is not the code of a language, such as fr or pt_BR.")
BAD_NAME = Template("This catalogue is not used. Name it after its language, such as fr.po or pt_BR.po.")
BROKEN = Template("This catalogue cannot be used: {cause}")
BAD_LINE = Template('the line is no comment, and no msgid or msgstr with a text in "double quotes".')
OUT_OF_ORDER = Template("each msgid must be followed by its msgstr; with msgid_plural, by msgstr[0], msgstr[1], ...")
BAD_ESCAPE = Template("a backslash can stand only before n, t, r, a quote or a backslash.")
UNKNOWN_ENCODING = Template("its header names the encoding '{encoding}', which is unknown. Save it as UTF-8.")
WRONG_ENCODING = Template("it is not in {encoding}. Save it as UTF-8, with charset=UTF-8 in its header.")
BAD_PLURAL_RULE = Template("the rule in its Plural-Forms is wrong.")
WRONG_GAPS = Template("The translation of “{text}” must have {gaps} and no other braces, so the source is shown.")
NO_GAPS = Template("no gaps")
THE_GAPS = Template("the gaps {gaps}")
FORMS_MISSING = Template("The translation of “{text}” needs {forms} plural forms, so the source is shown.")
JOINED = Template("This text is put together in code, so it cannot be translated whole. Use Game:Text, with gaps.")

NEEDS_LANG = Template("Name the mod and the language: tutelage strings --mods MOD --lang fr")
NOT_A_FOLDER = Template("{mod} is in a zip, where no catalogue can be written. Unpack it, or use --of from a mod.")
NO_SUCH_MOD = Template("--of: '{mod}' is neither 'tutelage' nor an enabled mod.{hint}")
NOT_WRITTEN = Template("{path} cannot be written: {cause}.")
LEFT_ALONE = Template("It was left as it is.")
WRITTEN = Template("{path}: {texts} texts, {untranslated} to translate.")
