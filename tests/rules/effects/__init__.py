"""A case for each row of the book. `test_every_row.py` runs them, and finds any row that has none.

A case is a plain function in any other file here, which asserts what its rows do.
"""

import importlib
import pkgutil

import pytest

CASES = []


def proves(*names):
    """Marks a case. It must pass, and must fail with any one of these rows blanked."""

    def mark(case):
        CASES.append((names, case))
        return case

    return mark


def load():
    names = [each.name for each in pkgutil.iter_modules(__path__, f"{__name__}.")]
    names = [name for name in names if ".test_" not in name]
    pytest.register_assert_rewrite(*names)
    for name in names:
        importlib.import_module(name)
    return CASES
