"""What a value may say about its fields, for the layers that store, show and erase it."""

from collections.abc import Callable
from typing import Annotated, Any

from bot.rules import limits


class Bound:
    """For `Annotated`: `ge`, `le`, `min_length` or `max_length`, checked when a value is read."""

    def __init__(self, **bounds: int) -> None:
        self.bounds = bounds

    def __get_pydantic_core_schema__(self, kind: object, schema_of: Callable[..., Any]) -> object:
        # A schema is a plain dictionary, so the rules need not import the library that reads it.
        return schema_of(kind) | self.bounds


NOBODY = 0

Id = Annotated[int, Bound(ge=0, lt=2**63)]
Name = Annotated[str, Bound(min_length=1, max_length=limits.NAME)]
Note = Annotated[str, Bound(max_length=limits.NOTE)]

RATINGS = {"ratings": True}
"""Marks a field whose numbers are told with their sign."""

UNTOLD = {"untold": True}
"""Marks a field that an account of a change passes over, as it would mean nothing to a reader."""


def name_of(id_field: str) -> dict[str, str]:
    """Marks a field that holds a name, which goes when the id beside it is erased."""
    return {"name_of": id_field}
