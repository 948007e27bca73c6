"""Who fights a league battle, and who sits it out."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.rules.noctvale.fighter import Fighter

F = TypeVar("F", bound=Fighter)


def fielded(fighters: Sequence[F]) -> list[F]:
    """A companion stays with its handler."""
    out = [each for each in fighters if each.sits_out]
    return [f for f in fighters if not (f.sits_out or any(map(f.follows, out)))]


def benched(fighters: Iterable[Fighter]) -> tuple[int, ...]:
    """Those who have a battle to miss."""
    return tuple(each.id for each in fighters if each.misses)


def rested(fighters: Iterable[F]) -> list[F]:
    """The benched, once the battle that they missed is over."""
    return [replace(each, misses=each.misses - 1) for each in fighters if each.misses]
