"""From Python 3.14 an annotation is evaluated late, when its class is whole: `list[str]` then finds a method `list`."""

import ast

import pytest
from harness import ROOT


def shadowed(source):
    """The line of each name in a class's annotations that the class itself has given another meaning."""
    module = ast.parse(source)
    if any(isinstance(node, ast.ImportFrom) and node.module == "__future__" for node in module.body):
        return []  # its annotations are text, which is looked up in the module
    lines = []
    for owner in (node for node in ast.walk(module) if isinstance(node, ast.ClassDef)):
        methods = [node for node in owner.body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
        fields = [node for node in owner.body if isinstance(node, ast.AnnAssign)]
        taken = {method.name for method in methods} | {ast.unparse(field.target) for field in fields if field.value}
        arguments = [node for method in methods for node in ast.walk(method.args) if isinstance(node, ast.arg)]
        annotations = [method.returns for method in methods] + [node.annotation for node in (*arguments, *fields)]
        names = (node for annotation in filter(None, annotations) for node in ast.walk(annotation))
        lines += [name.lineno for name in names if isinstance(name, ast.Name) and name.id in taken]
    return lines


@pytest.mark.parametrize(
    "body",
    [
        "def list(self) -> list[str]: ...",
        "def keep(self, ids: set[str]): ...\n def set(self): ...",
        "date: date | None = None",
    ],
)
def test_a_shadowed_name_is_found(body):
    assert shadowed(f"class Table:\n {body}") == [2]


def test_no_annotation_is_shadowed_by_its_class():
    found = [
        f"{file.relative_to(ROOT)}:{line}"
        for file in sorted((ROOT / "runtime").rglob("*.py"))
        for line in shadowed(file.read_text(encoding="utf-8"))
    ]
    assert not found, "Add `from __future__ import annotations` to these files."
