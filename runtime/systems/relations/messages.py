"""What a player reads about relations."""

from ...text import Template

AT_LEAST = Template("Needs {name} {value} from {holder}.")
AT_MOST = Template("Needs {name} of {value} or less from {holder}.")
TOWARD_AT_LEAST = Template("Needs {name} {value} toward {other}.")
TOWARD_AT_MOST = Template("Needs {name} of {value} or less toward {other}.")
BETWEEN_AT_LEAST = Template("Needs {name} {value} from {holder} toward {other}.")
BETWEEN_AT_MOST = Template("Needs {name} of {value} or less from {holder} toward {other}.")
HEADINGS = (Template("Relation"), Template("From"), Template("To"), Template("Value"))
