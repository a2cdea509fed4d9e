"""What is said of saved games."""

from . import Sentence

UNREADABLE = Sentence("The save {path} cannot be read: {cause}.")
DAMAGED = Sentence("The save {path} is damaged, or is not a save ({cause}). It was left as it is.")
TRY_BACKUP = Sentence(" The save before it is at {backup}.")
NEWER = Sentence(
    "The save {path} has format {format}, newer than the {known} that this tutelage reads. "
    "It was left as it is: update tutelage."
)
NOT_WRITTEN = Sentence("The game could not be saved to {path}: {cause}. Any earlier save there is still whole.")
ANOTHER_GAME = Sentence(
    "{path} holds another game, or one that has moved on since this was loaded. "
    "It was left as it is: use --force (overwrite=True) to replace it."
)
IN_USE = Sentence("The save {path} is in use by another process.")
MISSING_MODS = Sentence(
    "The save {path} was played with {mods}, now missing. Give it with --mods, "
    "or go on without it with --disable {first}; its data is kept either way."
)
SCENE_GONE = Sentence("The scene {scene} that was waiting is gone, so the game stands as before it.")
SCENE_FAILED = Sentence("The scene {scene} that was waiting now fails, so the game stands as before it: {cause}")
SCENE_EDITED = Sentence("The scene {scene} was edited since the game was saved. Your choices were followed.")
CHOICES_DIFFER = Sentence("The scene {scene} has changed: only {kept} of your {made} choices in it still fit.")
STATE_DIFFERS = Sentence("The same choices in {scene} now lead to another state of the game than was saved.")
JOB_REPLACED = Sentence("{name} took another job while the mod of '{job}' was off, and keeps the newer one.")
NOT_A_FILE = "it is not a file"
LACKS = Sentence("it lacks {key}")
IN_MEMORY = "in memory"
