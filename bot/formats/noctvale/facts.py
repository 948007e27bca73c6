"""The `facts` option: what only the table knows, such as `charged, friend near`."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import TypeVar

from bot.formats.lists import find_all
from bot.formats.names import Names
from bot.rules.noctvale.attack import CLOSE_COVER, COVER, COVERS, Order
from bot.rules.noctvale.defence import Guard
from bot.rules.noctvale.rows import FACTS

T = TypeVar("T", Order, Guard)

_CHOICE_LENGTH = 100
_ALIASES = {
    "charging": "charged",
    "gang up": "friend engaged",
    "friend nearby": "friend near",
    "friend inside": "friend near",
    "friendly fire": "friend at risk",
    "in cover": COVER,
    "rune-stones": "use Rune-stones",
    "icon": "near the Icon",
    "routing": "rout",
    "morale": "rout",
}


def _names(first: Iterable[str] = ()) -> Names[str]:
    return Names("fact", ((each, each) for each in (*first, *COVERS, *FACTS)), _ALIASES.items())


_KNOWN = _names()


def read_facts(typed: str | None) -> tuple[str, ...]:
    """Each once. One that is not known is refused by name."""
    return tuple(dict.fromkeys(find_all(typed or "", _KNOWN)))


def covered(order: T, facts: Collection[str]) -> T:
    """Cover is part of an order or a guard, however it was given."""
    return replace(
        order,
        cover=order.cover or COVER in facts,
        close_cover=order.close_cover or CLOSE_COVER in facts,
    )


def suggest(typed: str, relevant: Iterable[str] = ()) -> list[str]:
    """Completes the last fact of a list, and keeps those before it."""
    head, comma, last = typed.rpartition(",")
    given = {fact for item in head.split(",") for fact in _KNOWN.named(item)}
    lead = f"{head}, " if comma else ""
    lists = (lead + each for each in _names(relevant).suggest(last.strip()) if each not in given)
    return [each for each in lists if len(each) <= _CHOICE_LENGTH]
