"""Front ends keep to what is public. import-linter holds them to their imports; this holds them to their attributes."""

import ast

import pytest
from harness import ROOT

MACHINERY = {"engine", "director", "vm", "Engine", "Director", "Vm"}
OWN = {"self", "cls", "os", "super()"}


def reaches_inside(text, insides=frozenset({"sim", *MACHINERY})):
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) not in OWN:
            is_private = node.attr.startswith("_") and not node.attr.endswith("__")
            if (is_private and node.attr not in ("_replace", "_asdict", "_fields")) or node.attr in insides:
                yield ast.unparse(node)
        elif isinstance(node, ast.ImportFrom):
            yield from (name.name for name in node.names if name.name[0] == "_" and not name.name.endswith("__"))
            yield from (name.name for name in node.names if name.name in insides)


@pytest.mark.parametrize("package", ["cli", "web", "protocol"])
def test_a_front_end_uses_nothing_private(package):
    files = sorted((ROOT / "runtime" / package).rglob("*.py"))
    assert files
    assert [(file.name, use) for file in files for use in reaches_inside(file.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize("package", ["tools", "simulation", "packing"])
def test_a_tool_has_the_kernel_and_no_other_machinery(package):
    files = sorted((ROOT / "runtime" / package).rglob("*.py"))
    assert files
    assert [(file.name, use) for file in files for use in reaches_inside(file.read_text("utf-8"), MACHINERY)] == []


def test_that_would_be_noticed():
    text = "from a import _b\nself._own, game._engine, game.player.sim, type(game).__name__"
    assert set(reaches_inside(text)) == {"_b", "game._engine", "game.player.sim"}
    text = "from a import Engine\ninspector.sim, inspector._vm, inspector.director"
    assert set(reaches_inside(text, MACHINERY)) == {"Engine", "inspector._vm", "inspector.director"}
