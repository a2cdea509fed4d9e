"""What is said of potential, affinity, guilds, books and food."""

from . import Sentence

UNKNOWN_SUBJECT = Sentence("No enabled mod defines the skill or attribute '{id}'.{hint}")
NOT_PACED = Sentence("{name} is not paced, so it has no potential to change.")
NOT_LEARNED = Sentence("'{id}' is not a learned node, so it cannot be paced. To pace a stat, list it in 'stats'.")
TOO_MANY_FOODS = Sentence("A meal has at most {most} ingredients, not {count}.")
OWN_ANCESTOR = Sentence("'{id}' cannot be their own ancestor.")

NEEDS_POTENTIAL = Sentence("Needs a potential for {name} of {range}.")
NEEDS_AFFINITY = Sentence("Needs an affinity for {name} of {range}.")
OR_MORE = Sentence("{value} or more")
OR_LESS = Sentence("{value} or less")
NEEDS_MEMBERSHIP = Sentence("Needs membership of {guild}.")
NEEDS_TIER = Sentence("Needs the tier of {tier} in {guild}.")
NEEDS_FEE = Sentence("Needs {fee} to pay the fee.")
NEEDS_MASTER = Sentence("Needs {master} in the same room.")
ALREADY_MEMBER = Sentence("Already a member of {guild}.")
TOP_TIER = Sentence("{tier} is the highest tier of {guild}.")
NOT_TAUGHT = Sentence("{guild} does not teach {name}.")
OUTGROWN = Sentence("{teacher} has nothing to teach in {name} from {score} on.")
TIER_OF = Sentence("{guild} ({tier})")
LESSON_TOO_SOON = Sentence("The next lesson in {name} is in {wait}.")
BOOK_TOO_SOON = Sentence("{book} is worth reading again in {wait}.")
DAYS = Sentence("{days} days")
HOURS = Sentence("{hours} h")
ENOUGH_MEALS = Sentence("Only {meals} meals a day count.")

FROM_PARENTS = "Parents"
FROM_CHILDHOOD = "Childhood"
# Each of these has an entry for each grade, from the lowest.
POTENTIALS = ("spent", "tired", "steady", "eager", "inspired")
AFFINITIES = ("unsuited", "reluctant", "average", "keen", "gifted")
LIKINGS = ("I can't stand it", "I don't much like it", "I don't mind it", "I like it", "I love it")
INTERESTS = (
    "lately nothing about it sinks in",
    "lately my mind wanders from it",
    "I am taking it in as usual",
    "lately it comes easily",
    "lately I think of little else",
)
SKILL_LEVELS = ("I have not begun", "I am a beginner", "I have the basics", "I am competent", "I am skilled")
MASTERY = "I have mastered it"
ATTRIBUTE_LEVEL = Sentence("I stand at {score}")
RUSTY = Sentence("{level}, though rusty")
DESCRIPTION = Sentence("{name}: {level}; {liking}, {link} {interest}.")
AND, BUT = "and", "but"

HEADINGS = ("Name", "Score", "Level", "Potential", "Affinity", "Made up of", "State")
RUST = "rusty"
CREDITS = Sentence("nutrition {credits:.1f}")
CRAVES = Sentence("Craves: {foods}")
NOTHING_PACED = "No enabled mod paces a skill or an attribute."
