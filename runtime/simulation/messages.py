"""What `simulate` and its report say."""

from ..text import Template

OUT_OF_RANGE = Template("'{what}' must be a whole number from {low:,} to {high:,}, not {actual!r}.")
NOBODY = "There is nobody to follow: these mods have no people of their own, and none were added."
NEEDS_DASK = "A scheduler needs the dask extra: pip install 'tutelage[dask]'."
NO_SCHEDULER = Template("Cannot reach a Dask scheduler at '{address}': {cause}")
OTHER_VERSION = Template("The worker has tutelage {theirs}, and this is {ours}: their figures could differ.")
CANNOT_WRITE = Template("Cannot write the report to {path}: {cause}.")
NOT_A_FOLDER = Template("Cannot write the report: {path} is not a folder.")
RUN_FAILED = Template("The run with seed {seed} failed: {cause}")
ON_DAY = Template("{cause} (day {day})")
ENDLESS_CHOICES = Template("Scenes asked more than {choices:,} choices in one day.")
PROCESS_ENDED = (
    'Its process ended. Memory ran out, or a Python script called simulate outside `if __name__ == "__main__":`.'
)
NO_WORKERS = Template(
    "The Dask cluster at '{address}' has had no worker for {seconds} seconds. Start one, and try again."
)
ENDED_AT_ONCE = "The game had ended before the first day."
TYPED_ANSWER = "Someone"
RUNNING = "Runs"

NO_JOB = "No job"
NOT_TAUGHT = "No job teaches it."
NOT_RAISED = Template("Nothing raised the stat {stat} further.")
NOT_AWARDED = "Nothing awarded the qualification."
NOBODY_HOLDS = "Nobody held this job."

TITLE = "Balancing report"
SUBTITLE = Template("{people:,} people followed for {days:,} days, over {done} of {runs} runs from seed {seed}.")
FAILED_RUNS = "Failed runs"
FAILED_NOTE = "These are left out of every figure. Repeat one with --seed N --runs 1."
WARNINGS = "Warnings"
CAREERS = "Days to each rank"
CAREERS_NOTE = (
    "The day by which half of the people got there and, in small print, a tenth and nine tenths of them. "
    '"Never" is within the days simulated.'
)
NEVER = "What nobody reaches"
NEVER_RANKS = ("Job", "Rank", "What the furthest worker lacks")
NEVER_BANDS = ("Field", "Node", "Best score", "First band not reached", "Why")
UNTOUCHED = Template("Nodes in which nobody has a point: {count}")
ALL_REACHED = "Every band and rank is reached."
FADING = "What fades"
FADING_HEADINGS = ("Started as", "Node", "People", "First on day", "Points under their best", "Lost a band")
NOTHING_FADES = "No score falls."
STARTED_AS = Template("{people:,} people started here.")
SCORES_PLOT = "Median scores, shaded from the 10th to the 90th percentile"
RANKS_PLOT = "Who has reached each rank"
BANDS = "Days to each band"
RANK, DAY, SCORE, SHARE = "Rank", "Day", "Score", "% of people"
AT_START, NOT_REACHED = "at start", "never"
SOME_REACH = Template("{share} get there, from day {day}")
MODS = "Mods"
ENDED = Template("The game ended in {runs} of the runs, first on day {day}. From then on their figures stand still.")
NEWS = "How far news has spread"
NEWS_PLOT = "Who holds it, of everyone but the player"
NEWS_HEADINGS = ("News", "Held at the start", "Half hold it by day", "Held at the end")
STORYLETS = "Storylets"
STORYLETS_HEADINGS = ("Storylet", "On", "Times", "Runs")
NEVER_CAME = Template("Storylets that never came up: {count}")
NEVER_CAME_HEADINGS = ("Storylet", "On", "Why")
NEVER_CAME_NOTE = "The player does nothing in a run, so only a scene can make an action or a room an occasion."
NO_OCCASION = "It is open, but its occasion did not come, or it lost each draw."

SUMMARY_HEADINGS = ("Job", "Rank", "Reached by", "Median day")
SUMMARY = Template(
    "Ranks that nobody reaches: {ranks}. Nodes that nobody masters: {nodes}. Nodes that fade: {fading}.\nReport: {path}"
)
ALL_FAILED = "Every run failed, so the report has no figures."
