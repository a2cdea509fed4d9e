"""What is said while mods load."""

from ..text import Template

NOT_FOUND = Template("There is no mod, zip or folder of mods at {path}.")
NO_MODS_THERE = Template("{path} holds no mod: none of mod.json, {parts} is there.")
UNREADABLE = Template("This cannot be read: {cause}.")
BAD_ZIP = Template("This zip cannot be read: {cause}.")
ZIP_TOO_LARGE = Template("This zip unpacks to more than the limit of {mib:g} MiB.")
ZIP_TOO_MANY = Template("This zip holds more than the limit of {files:,} files.")
ZIP_METHOD = "it is packed with a method other than Deflate. Zip it again with the usual settings"
ZIP_LOCKED = "it needs a password"
FILE_TOO_LARGE = Template("This file is larger than the limit of {mib:g} MiB.")
SAME_NAME = Template("{folder} has two entries named {name}, whose accents are only encoded differently. Remove one.")
LINKS_OUT = "it is a link to a file outside its mod"
NOT_UTF8 = "This file's encoding is not UTF-8. Save it again as UTF-8."
WRONG_SUFFIX = Template("This file is passed over: files in {folder}/ must end in {suffix}.")
ZIP_IN_ZIP = "This zip is passed over, as it is inside another. Unpack the outer one."
OTHER_ARCHIVE = "This archive is passed over, as only zips are read. Unpack it."
NOT_A_MOD = Template(
    "This folder is passed over, though it has {file}: a mod needs mod.json, or a part such as Scripts/.{hint}"
)
MOD_IN_MOD = "This is passed over, as it is inside a mod. If it is a mod, move it out beside that one."
NEARLY_PART = Template("This folder is passed over, as its name is that of no part of a mod.{hint}")
NEARLY_MANIFEST = "This file is passed over: a manifest must be named exactly mod.json."
LOOSE_FILE = Template("This file is passed over: such files are read only in {folders}.")
COPY = Template("This is passed over, as its name marks it as a copy of {original}.")
LIKELY_COPY = Template("This looks like a copy of {original}, and both are loaded.")
SAME_SCRIPT = Template("This script is the same as {original}, so its handlers run twice.")
SYNTAX = Template("Syntax error at column {column}, near {near}: {cause}.")
SYNTAX_CAUSES = {
    "comma": "a comma or a closing bracket is missing",
    "colon": "a colon is missing",
    "Unclosed": "a string, bracket or number that starts here is not finished",
    "No JSON": "the file is empty",
    "Extra data": "there is more after the last closing bracket",
    "JSON5Value": "a value is expected (text goes in straight quotes)",
}
SYNTAX_OTHER = "this is not JSON"
TOO_DEEP = Template("This file is nested deeper than the limit of {levels} levels.")
KEY_TWICE = Template("The key '{key}' stands twice in one table, so the first would be lost.")
THE_FILE = "the file"
RETURNS_NOTHING = "This file must return a definition, or a list of them."

SAME_ID = Template("Two mods have the id '{id}': {first} and {second}.")
BAD_MOD_ID = Template("'{id}' cannot be a mod's id: it is reserved, or has a slash or a colon in it.")
BAD_VERSION = Template("'{version}' is not a version such as 1.2.0.")
BAD_REQUIREMENT = Template("'{text}' is not a mod's id with an optional version, such as ul_Base>=1.0.")
MISSING_MOD = Template("{mod} requires the mod '{other}', which is not among the mods.{hint}")
DISABLED_MOD = Template("{mod} requires the mod '{other}', which is disabled. Disable {mod} too.")
WRONG_VERSION = Template("{mod} requires {wanted}, but the version here is {version}.")
WRONG_OPTIONAL_VERSION = Template("{mod} works with {wanted}, but the version here is {version}.")
NEARLY_AFTER = Template("{mod} comes after the mod '{other}', which is not among the mods.{hint}")
CONFLICT = Template("{mod} conflicts with {other}. Disable one of them.")
MOD_CYCLE = Template("These mods require each other: {cycle}.")
TWO_GAMES = Template("{mod} and {other} are each a game, and only one can be played. Disable one of them.")
NOTHING_TO_DISABLE = Template("There is no mod '{id}' to disable.{hint}")

DEFINED_TWICE = Template("Duplicate id: '{id}' is defined twice in {mod}, first at {first}. The two are merged.")
SAME_FILE_TWICE = Template("Duplicate id: {first} has the same name, and is replaced by this file.")
PATCH_SKIPPED = Template("{cause} This patch is passed over.")
NEW_ITEM = Template("No item of '{key}' has the ID '{id}'.{hint} So it is read as a new one. ")
NOTHING_TO_PATCH = Template("This patch is passed over, as no enabled mod defines '{id}' in {folder}/.{hint}")
OVERRIDES = Template("{mod} overrides '{id}' of {other}. Name {other} in 'requires' or 'after' in mod.json.")

TABLE_WITH = Template("a table with the keys {keys}")
NO_ID = Template("Each entry of {section} must be a table whose '{key}' is text.")
MISSPELT = Template(" This one has '{key}', which is spelt differently.")
RENAMED_TO_NOTHING = Template("'{old}' is renamed to an id that does not exist. {cause}")
RENAME_REFUSED = Template("{mod} renames '{id}', which belongs to {owner}. Its data was left where it is.")
