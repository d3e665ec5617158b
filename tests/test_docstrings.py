"""The examples that Shift+Tab shows."""

import doctest
import pkgutil
from importlib import import_module

import pytest

import course_utils

MODULES = [found.name for found in pkgutil.walk_packages(course_utils.__path__, "course_utils.")]
PUBLIC = {name: getattr(course_utils, name) for name in course_utils.__all__}


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    options = {"extraglobs": PUBLIC, "optionflags": doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS}
    assert doctest.testmod(import_module(name), **options).failed == 0


def test_every_public_name_and_method_has_an_example():
    documented = dict(PUBLIC)
    for kind in (course_utils.Table, course_utils.NaiveBayes, course_utils.BayesNet):
        # scikit-learn adds methods of its own, such as set_score_request.
        own = [name for name in vars(kind) if not name.startswith(("_", "set_"))]
        documented |= {f"{kind.__name__}.{name}": getattr(kind, name) for name in own}
    assert [name for name, thing in documented.items() if ">>>" not in (thing.__doc__ or "")] == []
