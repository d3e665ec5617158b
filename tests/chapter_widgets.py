"""The chapters' widgets, each made by running only the statements that it depends on."""

import ast
from html import escape

from notebook_files import cells, is_exercise

from course_utils.display.widget import is_widget


def widgets_of(path):
    """Each widget of a chapter, with its cell."""
    for cell in cells(path, "code"):
        if any(map(is_widget, cell.outputs)):
            names = {}
            exec(compile(_needed(path, cell), path.name, "exec"), names)
            widget = eval(cell.source, names)
            stored = cell.outputs[0].data["text/html"]
            assert escape(widget.picture().description) in stored, "A statement was left out."
            yield cell, widget


def _needed(path, last):
    code = [cell for cell in cells(path, "code") if not is_exercise(cell)]
    above = code[: [cell.id for cell in code].index(last.id)]
    wanted, kept = _names(ast.parse(last.source)), []
    for statement in reversed([each for cell in above for each in ast.parse(cell.source).body]):
        if isinstance(statement, ast.Import | ast.ImportFrom) or _changed(statement) & wanted:
            kept.insert(0, statement)
            wanted |= _names(statement)
    return ast.Module(kept, [])


def _changed(statement):
    if isinstance(statement, ast.FunctionDef):
        return {statement.name}
    if isinstance(statement, ast.For):
        calls = (line.value for line in statement.body if isinstance(line, ast.Expr))
        updates = (call.func for call in calls if getattr(call.func, "attr", "") == "update")
        return set().union(*map(_names, updates))
    return set().union(*map(_names, getattr(statement, "targets", [])))


def _names(node):
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
