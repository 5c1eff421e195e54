"""The shape of the import graph, counting imports inside functions and those for types alone."""

import ast
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent.parent


@cache
def modules():
    return {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
            path.read_bytes()
        )
        for path in (ROOT / "game").rglob("*.py")
    }


def statements(tree):
    """As `ast.walk`, but not into expressions, which hold no imports and are most of a tree."""
    yield tree
    for child in ast.iter_child_nodes(tree):
        if not isinstance(child, ast.expr):
            yield from statements(child)


def imported_by(tree):
    names = set()
    for node in statements(tree):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "a relative import would be missed"
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                names.add(submodule if submodule in modules() else node.module)
    return names & modules().keys()


def in_cycles(graph):
    def reached_from(start):
        seen, waiting = set(), [start]
        while waiting:
            new = graph[waiting.pop()] - seen
            seen |= new
            waiting += new
        return seen

    return sorted(name for name in graph if name in reached_from(name))


def test_only_modules_on_a_cycle_are_counted():
    assert in_cycles({"a": {"b"}, "b": {"c"}, "c": {"b", "d"}, "d": set()}) == ["b", "c"]


def test_few_modules_are_in_import_cycles_and_none_of_the_windows():
    found = in_cycles({name: imported_by(tree) for name, tree in modules().items()})
    assert len(found) <= 10, found
    assert [name for name in found if name.startswith("game.ui")] == []


def test_in_the_window_only_routes_imports_inside_functions():
    lazy = {
        name
        for name, tree in modules().items()
        for function in statements(tree)
        if name.startswith("game.ui") and isinstance(function, ast.FunctionDef)
        if any(isinstance(node, ast.Import | ast.ImportFrom) for node in statements(function))
    }
    assert lazy == {"game.ui.routes"}
