"""The Python half of a binding. It decodes, calls, lets the handlers run, and returns a failure as a value."""

from collections.abc import Callable
from functools import cache
from types import CodeType
from typing import Any, get_origin

from ...kernel.api import Declaration, Outcome, Param
from ...schema.shapes import HUGE
from ...systems.people.api import PersonApi
from .signature import flat_fields, is_several, local_name

_PERSON = "({0}.decode() if {0}.isascii() else ids[{0}])"  # there may be too many people for `ids` to pay
_DECODE = '{}.decode("utf-8", "replace")'


def python_half(declaration: Declaration, of_person: bool, scope: dict[str, Any]) -> Callable[..., Any]:
    """`scope` has every name that the source above uses."""
    scope = {**scope, "declaration": declaration, "function": declaration.function}
    exec(_python_source(declaration, of_person, scope["mod"] is not None, scope["sim"].probe is not None), scope)
    return scope["call"]  # type: ignore[no-any-return]


@cache
def _python_source(declaration: Declaration, of_person: bool, per_mod: bool, probed: bool) -> CodeType:
    """Defines `call`, which Lua calls, and `work`, the same without the record, for a replay to fall back on."""
    params = list(declaration.params.values())
    args = ", ".join(map(_python_argument, params))
    names = "".join(f"{name}, " for name in ["self"] * of_person + [local_name(param) for param in params])
    work = [f"api = person({_PERSON.format('self')})"] * of_person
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
    call = ["if buffer.permits: buffer.flush()" if declaration.writes else "if run: buffer.end_run()"]
    call += [] if is_internal else ["if context.loading: while_loading(declaration)"]
    call += ["if context.speculating: raise NotPure()"] * (declaration.replay != "question")
    if declaration.replay == "repeat":
        call += work
    else:
        gives_person = declaration.returns in (PersonApi, PersonApi | None)
        kind = "PlainCall" if gives_person or _is_plain(declaration.returns) else "Call"
        holds = ", holds" * bool(declaration.reads)
        replay = f"if context.replaying: return replay(declaration, {asked}, partial(work, {names}){holds})"
        noting = f" calls.append(entry := {kind}(declaration, {asked}))"
        is_noted = declaration.replay != "skip"
        call += ["calls = context.calls", "if calls is not None:", f" {replay}", noting] if is_noted else [replay]
        call += work
        if is_noted and declaration.returns is not type(None):
            noted = "result and sim.persons.present[result.id]" if gives_person else "result"
            call.append(f"if calls is not None: entry.result = {noted}")
    if declaration.writes and not probed:
        id = local_name(params[0])
        call.append(f"buffer.wrote((writer, {'mod, ' * per_mod}{'self, ' * of_person}{id}), (api, ids[{id}]))")
    if declaration.reads and not probed:
        slot = f"hold(declaration, mod, result, api, {args})"
        result = _python_result(declaration.returns).replace("True", slot, 1 + is_several(declaration.returns))
        call.append(f"if holds: return {result}")
    call.append(f"return {_python_result(declaration.returns)}")
    unnoted = "None" if declaration.replay == "repeat" else f"Call(declaration, {asked})"
    source = "\n  ".join([f"def call({'holds, ' * bool(declaration.reads)}{names}):\n entry = None\n try:", *call])
    source += f"\n except BaseException as error:\n  return fail(error, entry, {unnoted})\n"
    if declaration.replay != "repeat":
        source += "\n ".join([f"def work({names}):", *work, "return result"])
    return compile(source, f"<binding of {declaration.title}>", "exec")


def _python_argument(param: Param) -> str:
    name, kind = local_name(param), param.shape.kind
    if param.variadic:
        return f"*spread({name})"
    if kind in ("number", "integer", "boolean"):
        value = name
    elif kind == "person":
        value = _PERSON.format(name)
    elif kind == "text" and param.shape.low > 0:
        value = f"ids[{name}]"
    elif kind == "text" and param.shape.high < HUGE:
        value = f"names[{name}]"
    elif kind == "text":
        value = _DECODE.format(name)
    elif kind == "function":
        value = f"lua_function({name})"
    elif kind == "any":
        value = f"Packed({name})"
    elif kind == "choice":
        value = f"declaration.checked(sim, {param.name!r}, {_DECODE.format(name)})"
    else:
        value = f"read_table({param.name!r}, {name})"
    if param.required and not param.shape.optional:
        return value
    return f"({None if param.required else param.default!r} if {name} is None else {value})"


def _python_result(returns: Any) -> str:
    if returns is type(None):
        return "True"
    if returns in (bool, int):
        return "True, result"
    if returns is float:
        return "True, result if type(result) is int else value(result)"
    if returns is Outcome:
        return "(True, True) if result.ok else (True, False, text(result.why))"
    if fields := flat_fields(returns):
        return "True, " + ", ".join(_python_field(f"result.{f.attribute}", f.shape) for f in fields.values())
    if is_several(returns):
        return "(True, None) if result is None else (True, *values(result))"
    return "True, copies.send(result)" if get_origin(returns) is list else "True, value(result)"


def _python_field(field: str, shape: Any) -> str:
    value = {"text": f"labels[{field}]", "number": f"(n if (n := {field}) % 1.0 else value(n))"}.get(shape.kind, field)
    return f"(None if {field} is None else {value})" if shape.optional else value


def _is_plain(returns: Any) -> bool:
    return returns in (type(None), bool, int, float, str) or bool(flat_fields(returns))
