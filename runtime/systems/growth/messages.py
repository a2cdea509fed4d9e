"""What is said of potential, affinity, guilds, books and food."""

from ...text import Plural, Template, templates

UNKNOWN_SUBJECT = Template("No enabled mod defines the skill or attribute '{id}'.{hint}")
NOT_PACED = Template("{name} is not paced, so it has no potential to change.")
NOT_LEARNED = Template("'{id}' is not a learned node, so it cannot be paced. To pace a stat, list it in 'stats'.")
TOO_MANY_FOODS = Template("A meal has at most {most} ingredients, not {count}.")
OWN_ANCESTOR = Template("'{id}' cannot be their own ancestor.")

NEEDS_POTENTIAL = Template("Needs a potential for {name} of {range}.")
NEEDS_AFFINITY = Template("Needs an affinity for {name} of {range}.")
OR_MORE = Template("{value} or more")
OR_LESS = Template("{value} or less")
NEEDS_MEMBERSHIP = Template("Needs membership of {guild}.")
NEEDS_TIER = Template("Needs the tier of {tier} in {guild}.")
NEEDS_FEE = Template("Needs {fee} to pay the fee.")
NEEDS_MASTER = Template("Needs {master} in the same room.")
ALREADY_MEMBER = Template("Already a member of {guild}.")
TOP_TIER = Template("{tier} is the highest tier of {guild}.")
NOT_TAUGHT = Template("{guild} does not teach {name}.")
OUTGROWN = Template("{teacher} has nothing to teach in {name} from {score} on.")
TIER_OF = Template("{guild} ({tier})")
LESSON_TOO_SOON = Template("The next lesson in {name} is in {wait}.")
BOOK_TOO_SOON = Template("{book} is worth reading again in {wait}.")
DAYS = Plural("{days} day", "{days} days")
HOURS = Template("{hours} h")
ENOUGH_MEALS = Plural("Only {meals} meal a day counts.", "Only {meals} meals a day count.")

FROM_PARENTS = Template("Parents")
FROM_CHILDHOOD = Template("Childhood")
# Each of these has an entry for each grade, from the lowest.
POTENTIALS = templates("spent", "tired", "steady", "eager", "inspired")
AFFINITIES = templates("unsuited", "reluctant", "average", "keen", "gifted")
LIKINGS = templates("I can't stand it", "I don't much like it", "I don't mind it", "I like it", "I love it")
INTERESTS = templates(
    "lately nothing about it sinks in",
    "lately my mind wanders from it",
    "I am taking it in as usual",
    "lately it comes easily",
    "lately I think of little else",
)
SKILL_LEVELS = templates("I have not begun", "I am a beginner", "I have the basics", "I am competent", "I am skilled")
MASTERY = Template("I have mastered it")
ATTRIBUTE_LEVEL = Template("I stand at {score}")
RUSTY = Template("{level}, though rusty")
DESCRIPTION = Template("{name}: {level}; {liking}, {link} {interest}.")
AND, BUT = templates("and", "but")

HEADINGS = templates("Name", "Score", "Level", "Potential", "Affinity", "Made up of", "State")
RUST = Template("rusty")
CREDITS = Template("nutrition {credits:.1f}")
CRAVES = Template("Craves: {foods}")
NOTHING_PACED = Template("No enabled mod paces a skill or an attribute.")
