"""Things that a mod's script defines under a name, such as a panel or a kind of condition."""

from collections.abc import Container

from ..errors import CallError
from ..schema import messages as say
from ..schema.shapes import Function
from .core import Core, ModFunction


def extend(
    core: Core, defined: dict[str, Function], name: str, function: Function, what: str, built_in: Container[str] = ()
) -> bool:
    """Put the function under the name. If that is taken, warn and give False: the first stays."""
    if isinstance(function, ModFunction) and not core.context.loading:
        raise CallError(say.DEFINE_IN_SCRIPTS(what=what, name=name))
    if name not in built_in and name not in defined:
        defined[name] = function
        return True
    first = defined.get(name)
    place = first.place if isinstance(first, ModFunction) else say.THE_ENGINE
    problem = core.reports.place("duplicate-id", say.ALREADY_DEFINED(what=what, name=name, place=place))
    core.reports.problems.append(problem)
    return False
