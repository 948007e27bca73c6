"""A sheet's items as stacks: what is alike, and how pieces come and go."""

from dataclasses import replace
from typing import TypeVar

from bot.rules import limits
from bot.rules.gloria.character import Character, Item

C = TypeVar("C", bound=Character)


def piece(item: Item) -> Item:
    """One of a stack. Items are alike if their pieces are equal."""
    return replace(item, quantity=1)


def held(character: Character, item: Item) -> int:
    """How many like this the sheet has."""
    return sum(each.quantity for each in character.items if piece(each) == piece(item))


def stowed(character: C, item: Item) -> C:
    """The sheet with these pieces on a stack of their like, or else on a new one."""
    items = list(character.items)
    for index, each in enumerate(items):
        if piece(each) == piece(item) and each.quantity + item.quantity <= limits.QUANTITY:
            items[index] = replace(each, quantity=each.quantity + item.quantity)
            break
    else:
        items.append(item)
    return replace(character, items=tuple(items))


def without(character: C, item: Item) -> C:
    """The sheet less these pieces, which it must hold."""
    items, owed = [], item.quantity
    for each in character.items:
        taken = min(owed, each.quantity) if piece(each) == piece(item) else 0
        owed -= taken
        if taken < each.quantity:
            items.append(replace(each, quantity=each.quantity - taken))
    return replace(character, items=tuple(items))


def improved(item: Item, gains: str, loses: str) -> Item:
    return replace(item, properties=(*(each for each in item.properties if each != loses), gains))


def upgraded(character: C, item: Item, gains: str, loses: str) -> tuple[C, Item]:
    """The sheet with one such piece given a property, perhaps in place of one; and that piece."""
    new = improved(item, gains, loses)
    rest = without(character, item)
    if held(rest, item):
        new = replace(new, bearing=None)  # it stays with the stack, or it would count twice
    return stowed(rest, new), new
