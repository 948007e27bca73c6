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
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        if ".test_" not in module.name:
            pytest.register_assert_rewrite(module.name)
            importlib.import_module(module.name)
    return CASES
