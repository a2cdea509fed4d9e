"""What the server says to the host's programmer."""

from ...text import Template

NOT_JSON = Template("The line is not JSON: {cause}")
NOT_A_REQUEST = Template("This is not a JSON-RPC 2.0 request: {cause}")
NO_METHOD = Template("it has no method")
EMPTY_BATCH = Template("the batch is empty")
TOO_LARGE = Template("The line was passed over, as it is longer than {mib} MiB.")
UNKNOWN_METHOD = Template("There is no method '{method}'.{hint}")
TOO_MANY_PARAMS = Template("{method} was given too many parameters. It takes: ({params}).")
UNKNOWN_PARAM = Template("{method} has no parameter '{name}'. It takes: ({params}).")
MISSING_PARAM = Template("{method} needs the parameter '{name}'. It takes: ({params}).")
PATH = Template("the path of a file")
NO_PATH = Template("save needs a path, since the server was started without --save.")
INTERNAL = Template("A fault in tutelage itself: {cause}")
BAD_REPLY = Template("Its reply could not be read. {cause}")
HOST_GONE = Template("The host went away before it answered {method}, so that step was dropped.")
