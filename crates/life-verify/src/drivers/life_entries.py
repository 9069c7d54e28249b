"""Finds the solutions in a file, including those that a later definition shadows."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

NAMES = ("gameOfLife", "game_of_life")


@dataclass(frozen=True)
class Entry:
    """A solution function and its enclosing classes, outermost first."""

    classes: tuple[str, ...]
    name: str
    line: int = 0
    is_replaced: bool = False

    def label(self) -> str:
        path = ".".join([*self.classes, self.name])
        return f"{path} (line {self.line})" if self.is_replaced else path


@dataclass(frozen=True)
class Definition:
    entry: Entry
    function: ast.FunctionDef

    def has_decorator(self, name: str) -> bool:
        return any(name in words(decorator) for decorator in self.function.decorator_list)

    def parameters(self) -> list[str]:
        """Returns the names of the positional parameters, excluding `self`."""
        arguments = self.function.args
        positional = getattr(arguments, "posonlyargs", []) + arguments.args  # New in Python 3.8.
        names = [parameter.arg for parameter in positional]
        is_method = bool(self.entry.classes) and not self.has_decorator("staticmethod")
        return names[1:] if is_method or names[:1] == ["self"] else names


def find(tree: ast.Module) -> list[Entry]:
    found = list(definitions(tree.body, ()))
    entries = []
    for definition in found:
        if is_solution(definition, found):
            entries += subclass_entries(definition.entry, tree) or [definition.entry]
    if entries:
        return entries
    # No `def` was found, but the function may still be defined by an assignment.
    has_class = any("Solution" in bound_names(statement) for statement in tree.body)
    return [Entry(("Solution",) if has_class else (), NAMES[0])]


def definitions(
    body: list[ast.stmt], classes: tuple[str, ...], is_replaced: bool = False
) -> Iterator[Definition]:
    last = {name: statement for statement in body for name in bound_names(statement)}
    for statement in body:
        if not isinstance(statement, (ast.ClassDef, ast.FunctionDef)):
            continue
        is_lost = is_replaced or last[statement.name] is not statement
        if isinstance(statement, ast.ClassDef):
            yield from definitions(statement.body, (*classes, statement.name), is_lost)
        elif statement.name.startswith(NAMES):
            yield Definition(Entry(classes, statement.name, statement.lineno, is_lost), statement)


def is_solution(definition: Definition, found: list[Definition]) -> bool:
    """Returns whether `definition` is a solution to check.

    A function with an extended name, such as gameOfLife2, counts if it takes a board and no other
    candidate calls it as a helper.
    """
    name = definition.entry.name
    parameters = definition.parameters()
    if definition.has_decorator("abstractmethod"):
        return False
    if len(parameters) - len(definition.function.args.defaults) > 1:
        return False
    if name in NAMES:
        return True
    boards = [other.parameters() for other in found if other.entry.name in NAMES]
    takes_board = parameters in [["board"], *boards] or (not boards and len(parameters) == 1)
    others = [other.function for other in found if other.entry.name != name]
    return takes_board and not any(name in words(other) for other in others)


def subclass_entries(entry: Entry, tree: ast.Module) -> list[Entry]:
    """Returns an entry for each subclass that inherits the solution.

    These are run instead of the base class, which may rely on methods that only they define.
    """
    if len(entry.classes) != 1 or entry.classes == ("Solution",) or entry.is_replaced:
        return []
    return [
        replace(entry, classes=(statement.name,))
        for statement in tree.body
        if isinstance(statement, ast.ClassDef)
        and any(entry.classes[0] in words(base) for base in statement.bases)
        and not any(entry.name in bound_names(member) for member in statement.body)
    ]


def remove_shadowing(scope: ast.Module | ast.ClassDef, entry: Entry) -> None:
    """Removes the later statements that would shadow the solution `entry` or its helpers.

    A helper may be defined before or after its solution. So if a helper is defined as many times
    as the solution, their definitions are paired in source order.
    """
    if not entry.is_replaced:
        return
    earlier = [statement for statement in scope.body if statement.lineno <= entry.line]
    owner = earlier[-1]
    (owner_name,) = bound_names(owner)
    totals = Counter(name for statement in scope.body for name in bound_names(statement))
    counts = Counter(name for statement in earlier for name in bound_names(statement))

    def is_missing(name: str) -> bool:
        wanted = counts[owner_name] if totals[name] == totals[owner_name] else 1
        return counts[name] < wanted

    later = scope.body[len(earlier) :]
    scope.body = earlier
    for statement in later:
        is_import = isinstance(statement, (ast.Import, ast.ImportFrom))
        if is_import or any(map(is_missing, bound_names(statement))):
            scope.body.append(statement)
            counts.update(bound_names(statement))
    if isinstance(owner, ast.ClassDef):
        remove_shadowing(owner, entry)


def bound_names(statement: ast.stmt) -> set[str]:
    if isinstance(statement, (ast.ClassDef, ast.FunctionDef)):
        return {statement.name}
    if isinstance(statement, ast.Assign):
        return {name for target in statement.targets for name in words(target)}
    if isinstance(statement, ast.AnnAssign):
        return words(statement.target)
    return set()


def words(tree: ast.AST) -> set[str]:
    """Returns the identifiers and attribute names that occur in a syntax tree."""
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return names | {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
