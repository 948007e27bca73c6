"""A slice of a long list."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

PAGE_SIZE = 10

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    items: Sequence[T]
    number: int
    """Counted from 0."""
    more: bool

    @classmethod
    def of(cls, items: Sequence[T], number: int) -> "Page[T]":
        """One page of a whole list; the last, if the list has shrunk past `number`."""
        number = min(number, max(0, len(items) - 1) // PAGE_SIZE)
        return cls.starting(items[number * PAGE_SIZE :], number)

    @classmethod
    def starting(cls, items: Sequence[T], number: int) -> "Page[T]":
        """The page that begins at the first of `items`."""
        return cls(items[:PAGE_SIZE], number, more=len(items) > PAGE_SIZE)
