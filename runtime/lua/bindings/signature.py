"""What both halves of a binding agree on: the names of its arguments, and the form of its results."""

from collections.abc import Sequence
from typing import Any, get_args, get_origin

from msgspec import Struct

from ...kernel.api import Declaration, Outcome, Param
from ...schema.shapes import fields_of

_SCALARS = ("text", "number", "integer", "boolean")


def local_name(param: Param) -> str:
    return f"{param.name}_"


def flat_fields(returns: Any) -> dict[str, Any]:
    """The fields of a result that is a record of scalars. Lua builds such a table faster than lupa can."""
    if returns is Outcome or not (isinstance(returns, type) and issubclass(returns, Struct)):
        return {}
    fields = fields_of(returns)
    return fields if all(field.shape.kind in _SCALARS for field in fields.values()) else {}


def is_several(returns: Any) -> bool:
    return any(get_origin(each) is tuple and ... not in get_args(each) for each in (returns, *get_args(returns)))


def results_of(declaration: Declaration, result: Any) -> Sequence[Any]:
    """The values that the Python half hands to Lua for this result."""
    returns = declaration.returns
    if returns is type(None):
        return ()
    if returns is Outcome:
        return (True,) if result.ok else (False, result.why)
    if fields := flat_fields(returns):
        return [getattr(result, field.attribute) for field in fields.values()]
    return result if result is not None and is_several(returns) else (result,)
