"""What is said of scenes' calls and of assets."""

from ...text import Template

NOT_TAGS = Template("{call}: 'tags' must be a table, not {actual}, so it is passed over.")
ONLY_IN_SCENES = Template(
    "Only a scene may use {call}: a handler, RUN, TEST or rule may not. Use Game:Start for a scene."
)
CALLS_TOO_DEEP = Template("Stopped: scenes call each other more than {depth} deep, at {scene}.")
WHICH_SCENE = Template("Game:Visits: no scene is running here, so name one.")
NO_START = Template("The game starts with no scene. {cause}")
NO_SUCH_ASSET = Template("There is no file '{name}' in the Assets folder of {mod}.{hint}")
NOT_A_FILE_NAME = Template("'{key}' must be the name of a file in Assets, or false, not {actual}.")
WRONG_ASSET = Template("'{name}' cannot be used as '{key}', which takes one of: {suffixes}.")
UNREADABLE_ASSET = Template("'{name}' cannot be used: {cause}")
ASSET_TOO_LARGE = Template("'{name}' cannot be used: it is larger than the limit of {mib:g} MiB.")
TAGS_TOO_LARGE = Template("{call}: 'tags' is larger than the limit of {kib} KiB.")
STRAY_KEY = Template("{call}: the list has the key '{key}'. Beside its entries it takes only {allowed}.{hint}")
NOT_ON_THE_PAGE = Template("The game's '{key}' names '{id}', which nothing defines, so the page leaves it out.{hint}")
