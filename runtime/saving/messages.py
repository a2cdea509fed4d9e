"""What is said of saved games."""

from ..text import Template

UNREADABLE = Template("The save {path} cannot be read: {cause}.")
DAMAGED = Template("The save {path} is damaged, or is not a save ({cause}). It was left as it is.")
TRY_BACKUP = Template(" The save before it is at {backup}.")
NEWER = Template(
    "The save {path} has format {format}, newer than the {known} that this tutelage reads. "
    "It was left as it is: update tutelage."
)
NOT_WRITTEN = Template("The game could not be saved to {path}: {cause}. Any earlier save there is still whole.")
ANOTHER_GAME = Template(
    "{path} holds another game, or one that has moved on since this was loaded. "
    "It was left as it is: use --force (overwrite=True) to replace it."
)
IN_USE = Template("The save {path} is in use by another process.")
MISSING_MODS = Template(
    "The save {path} was played with {mods}, now missing. Give it with --mods, "
    "or go on without it with --disable {first}; its data is kept either way."
)
LOOKALIKE = Template(
    " The new mod {new} looks like {old}. If it is, rename its folder, "
    'or put "renamed": {{"mods": {{"{old}": "{new}"}}}} in its mod.json.'
)
ONLY_BACKUP = Template(
    "The save {path} is gone, but its backup is not, so no new game was started over it. "
    "To restore it, rename {backup} to {path}. For a new game, delete the backup."
)
QUEUED_SCENE_GONE = Template("The scene {scene} was to begin, but is gone. It will, if an update brings it back.")
SCENE_GONE = Template(
    "The scene {scene} that was waiting is gone, or its mod is off. It is set aside, and the game is as you saved it."
)
SCENE_FAILED = Template(
    "The scene {scene} that was waiting is set aside, and the game is as you saved it. It fails: {cause}"
)
SCENE_ENDS_SOONER = Template(
    "The scene {scene} was edited, and now ends before your place in it. "
    "It is set aside, and the game is as you saved it."
)
ANSWER_GONE = Template(
    "The scene {scene} was edited, and your answer “{answer}” no longer fits. "
    "It is set aside, and the game is as you saved it."
)
BACK_AT_MENU = Template("The scene {scene} was edited, so it waits at an earlier menu. The game is as you saved it.")
CHOICES_DIFFER = Template("The scene {scene} has changed: only {kept} of your {made} choices in it still fit.")
STATE_DIFFERS = Template("The same choices in {scene} now lead to another state of the game than was saved.")
OLD_SCENE_LOST = Template("The scene {scene} that was waiting cannot be played again, so the game stands as before it.")
COPY_KEPT = Template("The save as it was before is kept as {copy}.")
BEFORE_A_CHANGE = Template("Before the mods changed")
UNNAMED = Template("Saved game")
NO_SUCH_SAVE = Template("There is no saved game named “{name}”.")
NOT_DELETED = Template("“{name}” could not be deleted: {cause}.")
NOT_A_FILE = Template("it is not a file")
LACKS = Template("it lacks {key}")
IN_MEMORY = Template("in memory")
NEWER_SECTION = Template("its section '{section}' has version {version}, which this tutelage cannot read")
