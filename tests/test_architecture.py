import ast
import subprocess
import sys
from collections import Counter

import pytest
from notebook_files import ROOT

import course_utils

# A module may import from its own part of the package, and from the parts listed before it.
LAYERS = [
    "language",
    "quantities",
    "formatting",
    "names",
    "bins",
    "labels",
    "showing",
    "columns",
    "tables",
]
LAYERS += ["networks", "naive_bayes", "datasets", "display", "exercises", "__init__"]
# The only imports that point the other way: a result finds its view, and a module finds the content.
UPWARDS = {"from course_utils.display.views import view", "from course_utils import CONTENT"}
HEAVY = {"sklearn", "scipy", "networkx", "matplotlib", "ipywidgets", "openpyxl"}


def test_imports_point_one_way():
    package = ROOT / "course_utils"
    for path in package.rglob("*.py"):
        own = LAYERS.index(path.relative_to(package).parts[0].removesuffix(".py"))
        source = path.read_text(encoding="utf-8")
        assert "course_tools" not in source, path
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("course_utils"):
                part = [*node.module.split("."), node.names[0].name][1]
                other = LAYERS.index(part if part in LAYERS else "__init__")
                assert other <= own or ast.unparse(node) in UPWARDS, path


def test_each_file_name_occurs_once():
    names = Counter(path.name for path in ROOT.glob("course_*/**/*.py"))
    assert [name for name, times in names.items() if times > 1 and not name.startswith("__")] == []


def in_a_new_python(code):
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout


def loaded_by(code):
    return set(in_a_new_python(f"{code}\nimport sys; print(*sys.modules)").split())


def test_making_and_showing_a_table_loads_no_heavy_library():
    code = """
from course_utils import Table, check, load_survey
assert "<table>" in Table.from_data(load_survey(), count="people")._repr_html_()
"""
    assert loaded_by(code) & HEAVY == set()


def test_completion_offers_every_public_name_before_anything_is_loaded():
    code = f"import course_utils; assert dir(course_utils) == {course_utils.__all__}"
    assert "pandas" not in loaded_by(code)
    assert {"Table", "BayesNet", "NaiveBayes", "check"} < set(course_utils.__all__)


def test_a_notebook_gets_the_look_of_fractions_and_the_isolation_of_answers():
    code = """
from IPython import InteractiveShell
shell = InteractiveShell.instance()
shell.run_cell("import course_utils, fractions; fractions.Fraction(1, 4)")
shell.run_cell("from course_utils import check; kept = 'before'")
shell.run_cell("kept = 'after'; verdict = check('0.1', ...)")
print("kept is", shell.user_ns["kept"])
"""
    shown = in_a_new_python(f"import sys; sys.stdout.reconfigure(errors='replace'){code}")
    assert "1/4 = 0.25" in shown
    assert "kept is before" in shown


def test_an_unknown_name_is_an_ordinary_error():
    with pytest.raises(ImportError, match="cannot import name 'Tabel'"):
        from course_utils import Tabel  # noqa: F401
