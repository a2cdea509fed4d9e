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
SCENE_GONE = Template("The scene {scene} that was waiting is gone, so the game stands as before it.")
SCENE_FAILED = Template("The scene {scene} that was waiting now fails, so the game stands as before it: {cause}")
SCENE_EDITED = Template("The scene {scene} was edited since the game was saved. Your choices were followed.")
CHOICES_DIFFER = Template("The scene {scene} has changed: only {kept} of your {made} choices in it still fit.")
STATE_DIFFERS = Template("The same choices in {scene} now lead to another state of the game than was saved.")
NOT_A_FILE = Template("it is not a file")
LACKS = Template("it lacks {key}")
IN_MEMORY = Template("in memory")
NEWER_SECTION = Template("its section '{section}' has version {version}, which this tutelage cannot read")
