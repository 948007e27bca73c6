"""A quicker `dataclasses.replace`, as one move copies an attack's fifty fields many times."""

import dataclasses
from typing import TYPE_CHECKING, Any

__all__ = ["replace"]


def _replace(old: Any, /, **changes: object) -> object:  # noqa: ANN401
    """Skips `__init__` where that would only store each field again."""
    values = vars(old) | changes if hasattr(old, "__dict__") else {}
    # The counts differ with slots, a cached property that would go stale, or a misspelt field.
    if len(values) != len(old.__dataclass_fields__) or hasattr(old, "__post_init__"):
        return dataclasses.replace(old, **changes)
    new = object.__new__(type(old))
    object.__setattr__(new, "__dict__", values)
    return new


if TYPE_CHECKING:  # mypy checks the fields' names and types only for the original
    from dataclasses import replace
else:
    replace = _replace
