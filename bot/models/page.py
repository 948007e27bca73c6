"""A slice of a long list."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

PAGE_SIZE = 10

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Page(Generic[T_co]):
    items: Sequence[T_co]
    number: int
    """Counted from 0."""
    more: bool

    @staticmethod
    def of(items: Sequence[T], number: int) -> "Page[T]":
        """One page of a whole list; the last, if the list has shrunk past `number`."""
        number = min(number, max(0, len(items) - 1) // PAGE_SIZE)
        return Page.starting(items[number * PAGE_SIZE :], number)

    @staticmethod
    def starting(items: Sequence[T], number: int) -> "Page[T]":
        """The page that begins at the first of `items`."""
        return Page(items[:PAGE_SIZE], number, more=len(items) > PAGE_SIZE)
