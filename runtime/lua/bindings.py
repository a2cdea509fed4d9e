"""Writes both halves of a function's binding from its declaration.

The Lua half checks types and ranges, and turns tables into text, so that no Lua object reaches Python. The Python
half decodes, calls, lets the handlers run, and returns a failure as a value. They are written as source because
a loop over the parameters would double the cost of a call.
"""

from collections.abc import Callable, Sequence
from functools import cache
from types import CodeType
from typing import Any, get_args, get_origin

from msgspec import Struct

from ..kernel.api import Declaration, Outcome, Param
from ..schema.shapes import HUGE, expected, fields_of

_KIT = "type, tostring, tointeger, ids, encode, encode_all, number_of, raise, results, wrong, colon"
_SCALARS = ("text", "number", "integer", "boolean")
_DECODE = '{}.decode("utf-8", "replace")'


def _name(param: Param) -> str:
    return f"{param.name}_"


def _quoted(text: str) -> str:
    return f"[==[{text}]==]"


@cache
def lua_half(declaration: Declaration, of_person: bool) -> bytes:
    title, params = _quoted(declaration.title), list(declaration.params.values())
    lines = [f"self = ids[self] or colon({title})" if of_person else f"if self ~= api then colon({title}) end"]
    if declaration.skippable:
        skipped, person = map(_name, params[-2:])
        is_person = f'(ids[{skipped}] or type({skipped}) == "string")'
        lines.append(f"if {person} == nil and {is_person} then {skipped}, {person} = nil, {skipped} end")
    for param in params:
        if not param.variadic:
            check = _lua_check(param, title)
            lines.append(
                check if param.required and not param.shape.optional else f"if {_name(param)} ~= nil then {check} end"
            )
    names = ["..." if param.variadic else _name(param) for param in params]
    sent = ["self"] * of_person + [f"encode_all({title}, ...)" if name == "..." else name for name in names]
    call = f"call({', '.join(sent)})"
    if fields := _flat_fields(declaration.returns):
        values = ", ".join(f"v{place}" for place in range(len(fields)))
        table = ", ".join(f'["{key}"] = v{place}' for place, key in enumerate(fields))
        lines += [f"local ok, {values} = {call}", "if not ok then raise() end", f"return {{ {table} }}"]
    elif declaration.returns is type(None):
        lines.append(f"if not {call} then raise() end")
    else:
        lines.append(f"return results({call})")
    kit = ", ".join(f"kit.{name}" for name in _KIT.split(", "))
    head = f"local kit, api, call = ... local {_KIT} = {kit} return function({', '.join(['self', *names])})"
    return "\n".join([head, *lines, "end"]).encode()


def _lua_check(param: Param, title: str) -> str:
    name, shape = _name(param), param.shape
    wrong = f'wrong({title}, "{param.name}", {_quoted(expected(shape))}, {name})'
    match shape.kind:
        case "text" if shape.low > 0:
            return f'if type({name}) ~= "string" or {name} == "" or #{name} > {4 * shape.high} then {wrong} end'
        case "text" | "choice":
            bound = f" elseif #{name} > {4 * shape.high} then {wrong}" if shape.high < HUGE else ""
            as_text = f'type({name}) == "number" and tostring({name}) or {wrong}'
            return f'if type({name}) ~= "string" then {name} = {as_text}{bound} end'
        case "number" | "integer":
            within = f"{name} >= {shape.low!r} and {name} <= {shape.high!r}"
            check = f'if type({name}) ~= "number" or not ({within}) then {wrong} end'
            return check if shape.kind == "number" else f"{check} {name} = tointeger({name}) or {wrong}"
        case "boolean":
            return f'if type({name}) ~= "boolean" then {wrong} end'
        case "person":
            return f'{name} = ids[{name}] or type({name}) == "string" and {name} or {wrong}'
        case "function":
            return f'{name} = type({name}) == "function" and number_of({name}) or {wrong}'
    return f'{name} = encode({name}, {title}, "{param.name}", {str(shape.kind != "any").lower()})'


def _flat_fields(returns: Any) -> dict[str, Any]:
    """The fields of a result that is a record of scalars. Lua builds such a table faster than lupa can."""
    if returns is Outcome or not (isinstance(returns, type) and issubclass(returns, Struct)):
        return {}
    fields = fields_of(returns)
    return fields if all(field.shape.kind in _SCALARS for field in fields.values()) else {}


@cache
def _python_source(declaration: Declaration, of_person: bool, per_mod: bool, probed: bool) -> CodeType:
    """Defines `call`, which Lua calls, and `work`, the same without the record, for a replay to fall back on."""
    params = list(declaration.params.values())
    args = ", ".join(map(_python_argument, params))
    names = "".join(f"{name}, " for name in ["self"] * of_person + [_name(param) for param in params])
    work = [f"api = person({_DECODE.format('self')})"] * of_person
    if probed:
        work += [f"args = [{args}]", f"sim.probe.called(declaration, (*args, {'api' * of_person}))"]
        args = "*args"
    if per_mod:
        work.append(f"result = function(api, {args}) if context.mod == mod else as_mod(mod, function, api, {args})")
    else:
        work.append(f"result = function(api, {args})")
    if declaration.mode == "command" and declaration.replay != "skip":
        work.append("if queue: settle()")

    asked = f"({'mod, ' * per_mod}{names})"
    is_internal = declaration.table == "internal" and declaration.replay == "repeat"
    call = [] if is_internal else ["if context.loading: while_loading(declaration)"]
    if declaration.replay == "repeat":
        call += work
    else:
        call += ["calls = context.calls", "if calls is not None:"]
        call += [f" if context.replaying: return replay(declaration, {asked}, partial(work, {names}))"]
        call += [f" calls.append(entry := [declaration, {asked}, None])"] * (declaration.replay != "skip")
        call += work
        if declaration.replay != "skip" and declaration.returns is not type(None):
            call.append("if calls is not None: entry[2] = result")
    call.append(f"return {_python_result(declaration.returns)}")
    noted = "None" if declaration.replay == "repeat" else f"entry or [declaration, {asked}]"
    source = "\n  ".join([f"def call({names}):\n entry = None\n try:", *call])
    source += f"\n except BaseException as error:\n  return fail(error, {noted})\n"
    source += "\n ".join([f"def work({names}):", *work, "return result"])
    return compile(source, f"<binding of {declaration.title}>", "exec")


def _python_argument(param: Param) -> str:
    name, kind = _name(param), param.shape.kind
    if param.variadic:
        return f"*spread({name})"
    if kind in ("number", "integer", "boolean"):
        value = name
    elif kind in ("text", "person"):
        value = _DECODE.format(name)
    elif kind == "function":
        value = f"lua_function({name})"
    elif kind == "any":
        value = f"Packed({name})"
    else:
        raw = _DECODE.format(name) if kind == "choice" else f"parse({name})"
        value = f"declaration.checked(sim, {param.name!r}, {raw})"
    if param.required and not param.shape.optional:
        return value
    return f"({None if param.required else param.default!r} if {name} is None else {value})"


def _python_result(returns: Any) -> str:
    if returns is type(None):
        return "True"
    if returns in (bool, int):
        return "True, result"
    if returns is Outcome:
        return "(True, True) if result.ok else (True, False, text(result.why))"
    if fields := _flat_fields(returns):
        return "True, " + ", ".join(_python_field(f"result.{f.attribute}", f.shape) for f in fields.values())
    if _is_several(returns):
        return "(True, None) if result is None else (True, *values(result))"
    return "True, value(result)"


def _is_several(returns: Any) -> bool:
    return any(get_origin(each) is tuple and ... not in get_args(each) for each in (returns, *get_args(returns)))


def results_of(declaration: Declaration, result: Any) -> Sequence[Any]:
    """The values that the Python half hands to Lua for this result."""
    returns = declaration.returns
    if returns is type(None):
        return ()
    if returns is Outcome:
        return (True,) if result.ok else (False, result.why)
    if fields := _flat_fields(returns):
        return [getattr(result, field.attribute) for field in fields.values()]
    return result if result is not None and _is_several(returns) else (result,)


def _python_field(field: str, shape: Any) -> str:
    value = {"text": f"text({field})", "number": f"(n if (n := {field}) % 1.0 else value(n))"}.get(shape.kind, field)
    return f"(None if {field} is None else {value})" if shape.optional else value


def python_half(declaration: Declaration, of_person: bool, scope: dict[str, Any]) -> Callable[..., Any]:
    """`scope` has every name that the source above uses."""
    scope = {**scope, "declaration": declaration, "function": declaration.function}
    exec(_python_source(declaration, of_person, scope["mod"] is not None, scope["sim"].probe is not None), scope)
    return scope["call"]  # type: ignore[no-any-return]
