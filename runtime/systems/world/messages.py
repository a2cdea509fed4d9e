"""What is said of rooms, things and what people know of them."""

from ...text import Template, templates

A_THING = Template("a thing's id, or a person")
A_PLACE = Template("the id of a room or a thing, or a person")
UNKNOWN = Template("There is no {kind} '{id}'.{hint}")
NO_SUCH_WAY = Template("There is no exit or room '{id}'.{hint}")
WRONG_KIND = Template("'{id}' is a {actual}, not a {kind}.")
ID_TAKEN = Template("'{id}' is already the id of a {kind}. Rooms, things and people cannot share one.")
KNOWN_IS_DERIVED = Template("'known' cannot be set: a thing is known when it is seen or familiar. Set one of those.")
TWO_PLACES = Template("A thing has 'in' or 'partOf', not both.")
LOCKED_OPEN = Template("'{id}' is locked, so it starts closed although 'open' is true.")
INSIDE_ITSELF = Template("'{id}' would be inside itself: {chain}.")
WITHIN = Template(" in ")
LOOP_BROKEN = Template("With these mods the save would put '{id}' inside itself, so it is back where it began.")
TOO_MANY_THINGS = Template("More than {things:,} things were created.")
EMPTY_CONDITION = Template("A WORLD condition needs one of the keys {keys}.")

ONLY_NEWS_SPREADS = Template("'{id}' is a {kind}, and only a fact or a supposition can have 'spreads'.")

NOT_HELD = Template("{teller} has nothing to tell of that.")
NOT_HERE = Template("Not here: {name}.")
OUT_OF_SCOPE = Template("There is no such thing here.")
NO_EXIT = Template("There is no way out in that direction.")
TOO_DARK = Template("It is too dark.")
INSTEAD = Template("Something else happened instead.")
LOCKED = Template("Locked: {name}.")
CLOSED = Template("Closed: {name}.")
NOT_OPENABLE = Template("Does not open or close: {name}.")
ALREADY_OPEN = Template("Already open: {name}.")
ALREADY_CLOSED = Template("Already closed: {name}.")
NO_LOCK = Template("No key fits: {name}.")
ALREADY_LOCKED = Template("Already locked: {name}.")
NOT_LOCKED = Template("Not locked: {name}.")
STILL_OPEN = Template("Must be closed first: {name}.")
WRONG_KEY = Template("Does not fit: {name}.")
NOT_CARRIED = Template("Not carried: {name}.")
ALREADY_CARRIED = Template("Already carried: {name}.")
NOT_PORTABLE = Template("Cannot be carried: {name}.")
OUT_OF_REACH = Template("Out of reach: {name}.")
ATTACHED = Template("That is part of something else: {name}.")
BELONGS = Template("Carried by someone else: {name}.")

NEEDS = {
    "known": Template("Needs to know of: {name}."),
    "seen": Template("Needs to have seen: {name}."),
    "familiar": Template("Needs to be familiar with: {name}."),
    "aware": Template("Needs to suppose: {name}."),
    "established": Template("Needs to have established: {name}."),
    "carries": Template("Needs to be carrying: {name}."),
    "at": Template("Needs to be in: {name}."),
}

KIND_MARKS = {"supposition": Template("{name} (SUPPOSITION)"), "fact": Template("{name} (FACT)")}
REPORT = Template("{title}\n{states}.")
STATES = Template("{first} / {second}")
# Each is indexed by whether it holds.
EXAMINED = templates("unexamined", "examined")
SEEN = templates("unseen", "seen")
FAMILIAR = templates("unfamiliar", "familiar")
KNOWN = templates("unknown", "known")
AWARE = templates("not aware of", "aware of")
ESTABLISHED = templates("not established", "established")
CONFIRMED = templates("unconfirmed", "confirmed")

WHICH_THING = Template("Name the thing: tutelage show kstate THING")
JOURNAL_HEADINGS = {
    "known": Template("Known"),
    "supposed": Template("Supposed"),
    "established": Template("Established"),
}
TOLD_BY = Template("from {name}")
HEARD_OF = Template("known of")
EMPTY_JOURNAL = Template("Nothing is known, supposed or established yet.")
