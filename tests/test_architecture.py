import ast

from notebook_files import ROOT

# A module may import from its own part of the package, and from the parts listed before it.
LAYERS = ["quantities", "formatting", "labels", "showing", "columns", "tables", "networks"]
LAYERS += ["naive_bayes", "datasets", "display", "exercises", "__init__"]


def test_imports_point_one_way():
    package = ROOT / "course_utils"
    for path in package.rglob("*.py"):
        own = LAYERS.index(path.relative_to(package).parts[0].removesuffix(".py"))
        source = path.read_text(encoding="utf-8")
        assert "course_tools" not in source, path
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("course_utils"):
                assert LAYERS.index([*node.module.split("."), "__init__"][1]) <= own, path
