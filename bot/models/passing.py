"""Large values that are made for one request, and never stored."""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def passing(kind: type[T]) -> type[T]:
    """A dataclass that only mypy holds frozen. A frozen one is several times slower to make."""
    return dataclass(slots=True, unsafe_hash=True)(kind)
