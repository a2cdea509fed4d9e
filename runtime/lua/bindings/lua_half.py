"""The Lua half of a binding. It checks types and ranges, and turns tables into text, so that no Lua object reaches
Python. It also answers from the read cache and writes to the write buffer.
"""

from functools import cache

from ...kernel.api import Declaration, Param
from ...schema.shapes import HUGE, LARGEST_WHOLE, expected
from ..write_buffer import MOST_PERMITS
from .signature import flat_fields, is_several, local_name

_KIT = (
    "type, tostring, tointeger, ids, encode, encode_all, number_of, raise, results, wrong, colon, surplus, short, "
    "remember"
)
_SHORT = 40  # bytes, as in lua_api/tables.lua


@cache
def lua_half(declaration: Declaration, of_person: bool) -> bytes:
    title, params = _quoted(declaration.title), list(declaration.params.values())
    lines = [f"self = ids[self] or colon({title})" if of_person else f"if self ~= api then colon({title}) end"]
    if declaration.skippable:
        skipped, person = map(local_name, params[-2:])
        is_person = f'(ids[{skipped}] or type({skipped}) == "string")'
        lines.append(f"if {person} == nil and {is_person} then {skipped}, {person} = nil, {skipped} end")
    for param in params:
        if not param.variadic:
            check = _lua_check(param, title)
            lines.append(
                check
                if param.required and not param.shape.optional
                else f"if {local_name(param)} ~= nil then {check} end"
            )
    names = ["..." if param.variadic else local_name(param) for param in params]
    sent = ["self"] * of_person + [f"encode_all({title}, ...)" if name == "..." else name for name in names]
    if "..." not in names and declaration.table != "internal":
        names.append("extra")
        lines.append(f"if extra ~= nil then surplus({title}, {len(params)}) end")
    kit = ", ".join(f"kit.{name}" for name in _KIT.split(", "))
    head, call = f"local kit, api, call, ask_of_everyone, number = ... local {_KIT} = {kit}", f"call({', '.join(sent)})"
    if declaration.reads:
        return _lua_cached(declaration, of_person, head, names, lines).encode()
    if declaration.writes:
        head += """
local buffer, math_type, NONE = kit.buffer, kit.math_type, kit.cache.NONE
local permits = buffer.permits_of(number)"""
        lines.insert(0, _lua_buffered(declaration, of_person, declaration.writes.adds))
    if fields := flat_fields(declaration.returns):
        values = ", ".join(f"v{place}" for place in range(len(fields)))
        table = ", ".join(f'["{key}"] = v{place}' for place, key in enumerate(fields))
        lines += [f"local ok, {values} = {call}", "if not ok then raise() end", f"return {{ {table} }}"]
    elif declaration.returns is type(None):
        lines.append(f"if not {call} then raise() end")
    elif declaration.returns in (bool, int, float, str):
        lines += [f"local ok, result = {call}", "if not ok then raise() end", "return result"]
    else:
        lines.append(f"return results({call})")
    return "\n".join([head, f"return function({', '.join(['self', *names])})", *lines, "end"]).encode()


def _lua_buffered(declaration: Declaration, of_person: bool, adds: bool) -> str:
    id, number = map(local_name, declaration.params.values())
    return f"""local permit = {"(permits[self] or NONE)" if of_person else "self == api and permits"}[{id}]
if permit and math_type({number}) == "integer" and extra == nil then
  local holder, key, count = permit.holder, permit.key, buffer.count + 1
  local value = {number}{" + holder[key]" * adds}
  if value >= permit.low and value <= permit.high and count <= buffer.MOST then
    buffer.log[count] = value * {MOST_PERMITS} + permit.number
    buffer.count, holder[key] = count, value
    return{"" if declaration.returns is type(None) else " value"}
  end
end"""


def _lua_cached(declaration: Declaration, of_person: bool, head: str, names: list[str], checks: list[str]) -> str:
    """Answers are kept in nested tables by argument: one tree for each number of arguments that is given."""
    params = [param for param in declaration.params.values() if not _has_fallback(param)]
    keys, least = [local_name(param) for param in params], sum(param.required for param in params)
    fallback = "default_" if len(params) < len(declaration.params) else "nil"
    has_several = is_several(declaration.returns)
    found = "unpack(found)" if has_several else "found"
    if declaration.returns not in (bool, int, float, str) and not has_several:
        found = f"found ~= NIL and found or found and {fallback}"
    trees, hits = range(least, len(keys) + 1), list[str]()
    for count in trees:
        *path, last = ["self"] * (of_person or not count) + keys[:count]
        tree = f"tree{count}"
        for depth, key in enumerate(path):
            tree = f"({tree}[{key}] or NONE)" if depth else f"{tree}[{key}]"
        is_given = f"elseif {keys[count - 1]} ~= nil then" if count > least else "else"
        hits.insert(0, f"{is_given} local found = {tree}[{last}] if found ~= nil then return {found} end")
    given = ", ".join(["self"] * of_person + keys)
    sent = ", ".join(["holds", *["self"] * of_person, *keys, *["nil"] * (fallback != "nil")])
    raw = [f"raw{place}" for place in range(of_person + len(keys))]
    all_trees = ", ".join(f"tree{count}" for count in trees)
    empty = ", ".join("cache.branches()" if of_person + count > 1 else "{}" for count in trees)
    keep = "".join(
        f"{'else' * (count > least)}if {' and '.join(f'{key} == nil' for key in raw[of_person + count :]) or 'true'} "
        f"then keep(ok, reset, answer, tree{count}, {', '.join(raw[: of_person + count]) or 'api'}) "
        for count in trees
    )
    last = " or ".join([*reversed(raw), "api"])
    in_batch = ""
    if declaration.for_everyone:
        id, person = keys
        in_batch = f"""if cache.batch and self == api and extra == nil then
    local everyone = cache.batch[{id}] and cache.batch[{id}][miss] or cache.everyone(miss, ask_of_everyone, {id})
    local answer = everyone[{person}] or everyone[ids[{person}]]
    if answer then return answer end
  end"""
    return f"""{head}
local cache, unpack = kit.cache, kit.unpack
local NIL, NONE, keep, memory = cache.NIL, cache.NONE, cache.keep, cache.memory
local {all_trees} = {empty}
local function reset() {all_trees} = {empty} end
local asked, asked_at, misses = NONE, nil, 0
local function miss({", ".join(["self", *names])})
  {in_batch}
  {f"local {', '.join(raw)} = {given}" if raw else ""}
  {" ".join(check for check in checks if not check.startswith("if default_"))}
  misses = misses + 1
  if asked_at ~= memory.visits or misses > cache.MOST_MISSES then asked, asked_at, misses = {{}}, memory.visits, 0 end
  local holds = asked[{last}]
  asked[{last}] = true
  local ok, first, second = call({sent})
  if not ok then raise() end
  if ok ~= true then local answer = {"{ first, second }" if has_several else "first"} {keep} end end
  if first == nil then return {fallback} end
  return {"first, second" if has_several else "first"}
end
return function({", ".join(["self", *names])})
  {" ".join(hits).removeprefix("else")} {"end" * (len(hits) > 1)}
  return miss({", ".join(["self", *names])})
end"""


def _has_fallback(param: Param) -> bool:
    """A cached query's `default` stays in Lua, and is given when the answer is nil."""
    return param.name == "default" and param.shape.kind == "any"


def _lua_check(param: Param, title: str) -> str:
    name, shape = local_name(param), param.shape
    wrong = f'wrong({title}, "{param.name}", {_quoted(expected(shape))}, {name})'
    match shape.kind:
        case "text" | "choice":
            if shape.low > 0:
                check = f'if type({name}) ~= "string" or {name} == "" then {wrong} end'
            else:
                as_text = f'type({name}) == "number" and tostring({name}) or {wrong}'
                check = f'if type({name}) ~= "string" then {name} = {as_text} end'
            if shape.high == HUGE:
                return check
            check += f" if #{name} > {4 * shape.high} then {wrong} end"
            return f"if not short[{name}] then {check} remember({name}) end" if shape.high >= _SHORT else check
        case "number" | "integer":
            most = LARGEST_WHOLE if shape.kind == "integer" else HUGE
            is_beyond = f'type({name}) == "number" and ({name} > {most!r} or {name} < {-most!r})'
            words = f"{is_beyond} and {_quoted(expected(shape, beyond=True))} or {_quoted(expected(shape))}"
            wrong = f'wrong({title}, "{param.name}", {words}, {name})'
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


def _quoted(text: str) -> str:
    return f"[==[{text}]==]"
