"""Checks the API calls in a Lua file against their declarations, and notes what they make and give."""

import re
from collections.abc import Iterator
from typing import Any

from tree_sitter import Node

from ...errors import Problem, Severity
from ...kernel import messages as scripts
from ...kernel.api import Declaration, Param
from ...kernel.clauses import Condition, Effect
from ...kernel.sim import Sim
from ...lua.diagnostics import instead_of
from ...schema import messages as values
from ...schema.shapes import fields_of, shape_of
from ...syntax import ANYTHING, Computed, LuaFile, ancestors, arguments_of, line_of, literal, node_at, text_of
from ...text import DID_YOU_MEAN, suggestion
from ..tables import PEOPLE, TEST, shapes_within
from . import messages as say
from .arguments import PartialValidator, read_settings, text_fault, written_value
from .assets import TAGGED, faults_in
from .ids import EVENT, Ids, plain
from .menus import may_be_wrong, menu_faults
from .names import PERSON, Names
from .reach import Gift
from .verdicts import Verdicts

_RAISING = ("Events:emit", "Events:after", "Events:every")
_GIVING = ("Knowledge:grant", "Qualifications:grant", "People:create")
_CONDITION = re.compile(rb"TYPE(?=\s*=\s*[\"'])")
_EFFECTS = rb"EFFECTS(?=\s*=\s*\{)"
_TEXT = b"Game:Text"
_BEYOND_FORM = (b"Game:Choose", _TEXT)  # calls in which prose, too, can be wrong
_BRACES = re.compile(rb"\{+\w*\}*|\}+")
_WRITTEN_ID = re.compile(r"""\bID\s*=\s*["']([^"']+)""")
_CODE = ("Scenes", "Scripts", "Lib", "Tests")  # the other folders hold definitions, which are read as they load
_SEVERAL = ("function_call", "vararg_expression")
_EXPECTING_FAILURE = re.compile(r"pcall|fail|raise|error", re.IGNORECASE)


class Calls:
    """Scans files. `problems` has the wrong calls, and `gifts` those that grant something."""

    def __init__(self, sim: Sim, names: Names, ids: Ids) -> None:
        self._sim, self._names, self._ids = sim, names, ids
        self.problems: list[Problem] = []
        self.gifts: list[Gift] = []
        self._verdicts = Verdicts()

    def scan(self, file: LuaFile) -> None:
        code, verdicts = file.code, self._verdicts
        for call in file.calls():
            written = code[call.start_byte : call.end_byte]
            if written.startswith(_BEYOND_FORM):
                if written.startswith(_TEXT):
                    written += b" ".join(_BRACES.findall(written))  # which makes its gaps part of its form
                elif may_be_wrong(code, written, call.start_byte):
                    self._check_menu(file, call)
            if not verdicts.is_sound(written) and (telling := self._check(file, call)) is not None:
                verdicts.remember(written, telling)
        for match in _CONDITION.finditer(code):
            around = code[code.rfind(b"{", 0, match.start()) : code.find(b"}", match.end()) + 1]
            if not verdicts.is_sound(around) and (key := file.name_at(*match.span())):
                self._check_condition(file, key, around)
        for key in file.nodes_at(_EFFECTS) if file.part in _CODE and b"EFFECTS" in code else ():
            self._check_effects(file, key)

    def _check(self, file: LuaFile, call: Node) -> set[str] | None:
        """Report the call's faults. If it would be sound in any file, give the ids in it, for `Verdicts` to cache."""
        callee = call.children[0]
        if callee.type not in ("method_index_expression", "dot_index_expression"):
            return None
        receiver, method = callee.children[0], text_of(callee.children[-1])
        names = self._names
        table = names.table_of(file, receiver) or (PERSON if names.only_people_have(method) else None)
        if table is None:
            self._check_table_name(file, receiver, method)
            if method == "define" and file.part != "Scripts":  # a library's, which has not run yet
                self._ids.defined_by_code.update(_WRITTEN_ID.findall(text_of(call)))
            return None
        written, declaration = text_of(receiver), names.tables[table].declarations.get(method)
        if declaration is None:
            self._report_unknown(file, callee, table, method)
            return None
        arguments = arguments_of(call)
        if callee.type == "dot_index_expression":
            if not self._passes_self(file, declaration, arguments):
                right, wrong = f"{written}:{method}", f"{written}.{method}"
                self._report(file, callee, "error", "missing-colon", scripts.IN_LUA["colon"] % (right, right, wrong))
                return None
            del arguments[0]
        if declaration.title == "Game:Choose" and written != table:  # by another name, it was not skimmed
            self._check_menu(file, call)
        telling = self._check_arguments(file, call, declaration, arguments)
        return telling if written == table != TEST or written in PEOPLE else None

    def _check_menu(self, file: LuaFile, call: Node) -> None:
        callee = call.children[0]
        is_method = callee.type == "method_index_expression" and text_of(callee.children[-1]) == "Choose"
        if is_method and self._names.table_of(file, callee.children[0]) == "Game":
            self.problems += menu_faults(file, call)

    def _check_table_name(self, file: LuaFile, receiver: Node, method: str) -> None:
        owners = [name for name, table in self._names.tables.items() if method in table.declarations]
        owners = [*PEOPLE] if PERSON in owners else owners
        if owners and receiver.type == "identifier" and not self._names.is_own(file, receiver):
            name = text_of(receiver)
            if name in owners:
                self._report(file, receiver, "error", "unknown-function", say.ONLY_IN_TESTS(table=name))
            elif hint := suggestion(name, owners):
                self._report(file, receiver, "error", "unknown-function", say.UNKNOWN_TABLE(table=name, hint=hint))

    def _report_unknown(self, file: LuaFile, callee: Node, table: str, method: str) -> None:
        written, tables = text_of(callee.children[0]), self._names.tables
        if re.search(rf"\b{re.escape(written)}\.{method}\s*(then|and|~=|==)", file.source.text):
            return  # the mod asks whether it is there first
        owners = (PEOPLE[0] if name == PERSON else name for name in tables if method in tables[name].declarations)
        elsewhere = next((DID_YOU_MEAN(near=f"{owner}:{method}") for owner in owners), "")
        hint = instead_of(method, tables[table].declarations) or elsewhere
        message = say.UNKNOWN_FUNCTION(table=written, name=method, hint=hint)
        self._report(file, callee.children[-1], "error", "unknown-function", message)

    def _passes_self(self, file: LuaFile, declaration: Declaration, arguments: list[Node]) -> bool:
        """`Game.Say(Game, ...)` is the long way to write a colon."""
        if not arguments or not isinstance(literal(arguments[0]), Computed):
            return False
        if table := self._names.table_of(file, arguments[0]):
            return table == declaration.table
        required = sum(param.required for param in declaration.params.values())
        return text_of(arguments[0]) in ("self", "...") or (declaration.table == PERSON and len(arguments) > required)

    def _check_arguments(
        self, file: LuaFile, call: Node, declaration: Declaration, nodes: list[Node]
    ) -> set[str] | None:
        title, telling, is_sound = declaration.title, set[str](), True
        given: dict[str, Any] = {}
        gifts: list[tuple[str, str]] = []
        for param, node in _paired(declaration, nodes):
            raw = given[param.name] = written_value(declaration, param, node) if node else None
            is_number_for_text = type(raw) in (int, float) and param.shape.kind == "text" and param.shape.low <= 0
            if (raw is None and not param.required) or is_number_for_text:
                continue
            reading = PartialValidator(f"'{param.name}'", self._sim)
            reading.read(raw, param.shape)
            for fault in read_settings(declaration, param, node or call, reading):
                self._report(file, node_at(node or call, fault.path), fault.severity, fault.code, fault.message)
                is_sound = False
            for fault in reading.faults:
                message = values.IN_CALL(call=title, message=fault.message)
                self._report(file, node_at(node or call, fault.path), fault.severity, fault.code, message)
            if param.name in TAGGED.get(title, ()) and node and node.type == "table_constructor":
                self._check_files(file, node, raw)
                is_sound = False  # which files there are depends on the mod
            is_sound &= self._note_ids(file, node or call, reading) and reading.is_typical
            telling |= reading.telling
            gifts += self._named(file, reading) if title in _GIVING else ()
        if surplus := _surplus(declaration, nodes):
            message = scripts.TOO_MANY_ARGUMENTS(call=title, most=len(declaration.params))
            self._report(file, surplus[0], "warning", "extra-argument", message)
            is_sound = False
        if title == "Game:Text" and (why := text_fault(self._sim, given.get("text"), given.get("gaps"))):
            self._report(file, call, "error", "wrong-value", why)
            is_sound = False
        if title in _GIVING and file.part != "Tests":
            score = given.get("score", declaration.params["score"].default) if "score" in declaration.params else None
            self.gifts += [Gift(*gift, score if type(score) in (int, float) else None) for gift in gifts]
        if title == "Events:on" and file.part == "Scenes":
            self._report(file, call, "warning", "handler-in-scene", say.HANDLER_IN_SCENE)
        if title in _RAISING:
            self._ids.make(EVENT, _pattern(file, given.get("name", Computed(call))))
        if declaration.name == "create":
            self._note_creation(file, declaration, next(iter(given.values()), None))
        depends_on_file = title in (*_RAISING, *_GIVING, "Events:on") or declaration.name == "create"
        return telling if is_sound and not depends_on_file else None

    def _check_files(self, file: LuaFile, node: Node, tags: Any) -> None:
        mod = file.source.mod
        for key, code, why in faults_in(self._sim, tags, mod):
            severity: Severity = "warning" if mod in self._sim.registry.lenient_mods else "error"
            self._report(file, node_at(node, (key,)), severity, code, why)

    def _note_ids(self, file: LuaFile, node: Node, reading: PartialValidator) -> bool:
        missed = [mention for mention in reading.mentions if not self._ids.knows(mention.kind, mention.id)]
        if missed and not _expects_failure(file, node):
            for mention in missed:
                self._ids.miss(mention.kind, mention.id, file.source, line_of(node_at(node, mention.path)))
        return not missed

    def _named(self, file: LuaFile, reading: PartialValidator) -> Iterator[tuple[str, str]]:
        """The kind and the pattern of each id that an argument may name."""
        for mention in reading.mentions:
            kind, id = plain(mention.kind, mention.id)
            yield kind, re.escape(id)
        for computed, shape in reading.computed:
            for inner in shapes_within(self._sim, shape):
                if inner.ref:
                    yield inner.ref, file.pattern(computed.node) if inner is shape else ANYTHING

    def _note_creation(self, file: LuaFile, declaration: Declaration, entry: Any) -> None:
        """What a table creates is of the kinds that its other functions take."""
        id = entry.get("id") if isinstance(entry, dict) else None
        pattern = ANYTHING if not isinstance(entry, dict) else r"[a-z]+_\d+" if id is None else _pattern(file, id)
        siblings = self._names.tables[declaration.table].declarations.values()
        for kind in {param.shape.ref for each in siblings for param in each.params.values()}:
            if kind:
                self._ids.make(kind, pattern)

    def _check_condition(self, file: LuaFile, key: Node, around: bytes) -> None:
        """A condition may be written far from the call that takes it. It is known by its TYPE and its keys."""
        table = key.parent and key.parent.type == "field" and key.parent.parent
        clauses = self._sim.clauses
        if table and isinstance(raw := literal(table), dict) and isinstance(kind := raw.get("TYPE"), str):
            record = clauses.conditions.get(kind)
            if kind in clauses.mod_conditions or (record and raw.keys() <= fields_of(record).keys()):
                reading = PartialValidator("", self._sim)
                reading.read(raw, shape_of(Condition))
                if self._note_ids(file, table, reading) and reading.is_typical and table.text == around:
                    self._verdicts.remember(around, reading.telling)

    def _check_effects(self, file: LuaFile, key: Node) -> None:
        """Check the ids in an `EFFECTS` list that no call takes directly, as in a quest. Other data is left alone."""
        field = key.parent
        if field and field.type == "field" and (effects := field.child_by_field_name("value")):
            reading = PartialValidator("", self._sim)
            reading.read(literal(effects), shape_of(list[Effect]))
            if not reading.faults:
                self._note_ids(file, effects, reading)

    def _report(self, file: LuaFile, node: Node, severity: Severity, code: str, message: str) -> None:
        if not _expects_failure(file, node):
            self.problems.append(file.source.problem(severity, code, message, line_of(node)))


def _paired(declaration: Declaration, nodes: list[Node]) -> Iterator[tuple[Param, Node | None]]:
    """Each parameter with its argument, or with None if it has none."""
    params = [param for param in declaration.params.values() if not param.variadic]
    if declaration.skippable and len(nodes) == len(params) - 1 and nodes[-1].type == "string":
        params.remove(declaration.skippable)
    yield from zip(params, nodes, strict=False)
    if not nodes or nodes[-1].type not in _SEVERAL:
        yield from ((param, None) for param in params[len(nodes) :] if param.required)


def _surplus(declaration: Declaration, nodes: list[Node]) -> list[Node]:
    if any(param.variadic for param in declaration.params.values()):
        return []
    return [node for node in nodes[len(declaration.params) :] if node.type not in ("nil", "vararg_expression")]


def _pattern(file: LuaFile, value: Any) -> str:
    return file.pattern(value.node) if isinstance(value, Computed) else re.escape(str(value))


def _expects_failure(file: LuaFile, node: Node) -> bool:
    """A test may make a wrong call on purpose."""
    calls = (above for above in ancestors(node) if above.type == "function_call")
    return file.part == "Tests" and any(_EXPECTING_FAILURE.search(text_of(call.children[0])) for call in calls)
