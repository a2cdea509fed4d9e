"""What is said of rooms, things and what people know of them."""

from . import Sentence

A_THING = "a thing's id, or a person"
A_PLACE = "the id of a room or a thing, or a person"
UNKNOWN = Sentence("There is no {kind} '{id}'.{hint}")
NO_SUCH_WAY = Sentence("There is no exit or room '{id}'.{hint}")
WRONG_KIND = Sentence("'{id}' is a {actual}, not a {kind}.")
ID_TAKEN = Sentence("'{id}' is already the id of a {kind}. Rooms, things and people cannot share one.")
KNOWN_IS_DERIVED = "'known' cannot be set: a thing is known when it is seen or familiar. Set one of those."
TWO_PLACES = "A thing has 'in' or 'partOf', not both."
LOCKED_OPEN = Sentence("'{id}' is locked, so it starts closed although 'open' is true.")
INSIDE_ITSELF = Sentence("'{id}' would be inside itself: {chain}.")
WITHIN = " in "
LOOP_BROKEN = Sentence("With these mods the save would put '{id}' inside itself, so it is back where it began.")
TOO_MANY_THINGS = Sentence("More than {things:,} things were created.")
EMPTY_CONDITION = Sentence("A WORLD condition needs one of the keys {keys}.")

OUT_OF_SCOPE = "There is no such thing here."
NO_EXIT = "There is no way out in that direction."
TOO_DARK = "It is too dark."
INSTEAD = "Something else happened instead."
LOCKED = Sentence("Locked: {name}.")
CLOSED = Sentence("Closed: {name}.")
NOT_OPENABLE = Sentence("Does not open or close: {name}.")
ALREADY_OPEN = Sentence("Already open: {name}.")
ALREADY_CLOSED = Sentence("Already closed: {name}.")
NO_LOCK = Sentence("No key fits: {name}.")
ALREADY_LOCKED = Sentence("Already locked: {name}.")
NOT_LOCKED = Sentence("Not locked: {name}.")
STILL_OPEN = Sentence("Must be closed first: {name}.")
WRONG_KEY = Sentence("Does not fit: {name}.")
NOT_CARRIED = Sentence("Not carried: {name}.")
ALREADY_CARRIED = Sentence("Already carried: {name}.")
NOT_PORTABLE = Sentence("Cannot be carried: {name}.")
OUT_OF_REACH = Sentence("Out of reach: {name}.")
ATTACHED = Sentence("That is part of something else: {name}.")
BELONGS = Sentence("Carried by someone else: {name}.")

NEEDS = {
    "known": Sentence("Needs to know of: {name}."),
    "seen": Sentence("Needs to have seen: {name}."),
    "familiar": Sentence("Needs to be familiar with: {name}."),
    "aware": Sentence("Needs to suppose: {name}."),
    "established": Sentence("Needs to have established: {name}."),
    "carries": Sentence("Needs to be carrying: {name}."),
    "at": Sentence("Needs to be in: {name}."),
}

KIND_MARKS = {"supposition": " (SUPPOSITION)", "fact": " (FACT)"}
# Each is indexed by whether it holds.
EXAMINED = ("unexamined", "examined")
SEEN = ("unseen", "seen")
FAMILIAR = ("unfamiliar", "familiar")
KNOWN = ("unknown", "known")
AWARE = ("not aware of", "aware of")
ESTABLISHED = ("not established", "established")
CONFIRMED = ("unconfirmed", "confirmed")

WHICH_THING = "Name the thing: tutelage show kstate THING"
JOURNAL_HEADINGS = {"known": "Known", "supposed": "Supposed", "established": "Established"}
HEARD_OF = "known of"
EMPTY_JOURNAL = "Nothing is known, supposed or established yet."
