"""Recruits and gear: paid for once from the treasury, or taken from the stash."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.errors import UserError
from bot.rules import limits
from bot.rules.events import Event, event
from bot.rules.noctvale import after, market, profiles
from bot.rules.noctvale.edition import BOOK
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.names import EQUIPMENT, of_gear
from bot.rules.noctvale.result import FOUND_WEAPON
from bot.rules.noctvale.retinue import Retinue

F = TypeVar("F", bound=Fighter)
R = TypeVar("R", bound=Retinue)

GEAR = ("weapons", "armor", "shield", "equipment")
_BUILT = ("ancestry", "domain", "spells", "role", "keywords", "feats")
"""What else a cost can pay for."""
_CATALOGUE = {**BOOK["weapons"], **BOOK["armor"], **BOOK["shields"]}
_CATALOGUE |= {name: row.data for name, row in EQUIPMENT.items()}
_FOUND = {FOUND_WEAPON.casefold(), f"a {FOUND_WEAPON.casefold()}"}
"""Players have also typed it with its article."""


def listed_price(*names: str) -> int:
    """What the catalogue asks for these. Anything that it lacks counts as 0.

    A Flintlock's discount counts once for each firearm among them.
    """
    costs = list(map(_cost, names))
    firearms = sum(_CATALOGUE.get(of_gear(each), {}).get("kind") == "firearm" for each in names)
    discounts = [each for each in costs if each < 0]
    return sum(costs) - sum(discounts[firearms:])


def _cost(name: str) -> int:
    return int(_CATALOGUE.get(of_gear(name), {}).get("cost", 0))


def gear_of(*fighters: Fighter | None) -> Counter[str]:
    names = Counter[str]()
    for each in filter(None, fighters):
        worn = map(str, filter(None, (each.armor, each.shield)))
        names.update(map(of_gear, [*(w.name for w in each.weapons), *worn, *each.equipment]))
    return names


def worth(*fighters: Fighter) -> int:
    """Their cost. One that was given none counts as its gear, at the catalogue's prices."""
    return sum(each.cost or listed_price(*gear_of(each).elements()) for each in fighters)


def from_stash(stash: Sequence[str], wanted: Iterable[str]) -> tuple[tuple[str, ...], list[str]]:
    """What is left in the stash, and which of the wanted things it could not give."""
    left, lacking = list(stash), []
    for name in wanted:
        fitting = [each for each in left if of_gear(each).casefold() == name.casefold()]
        if BOOK["weapons"].get(name, {}).get("hands") == 1:
            fitting += [each for each in left if each.casefold() in _FOUND]
        if fitting:
            left.remove(fitting[0])
        else:
            lacking.append(name)
    return tuple(left), lacking


def recruiting(
    retinue: R, recruits: Sequence[F], price: int, *, in_league: bool = False
) -> tuple[R, list[F]]:
    """At a price for each, with its gear."""
    for each in recruits if in_league else ():
        retinue, _ = market.buying(retinue, each, gear_of(each).elements())
    what = event("treasury.recruited", who=[each.name for each in recruits])
    return retinue.paying(what, price * len(recruits)), [replace(f, cost=price) for f in recruits]


def equipping(retinue: R, old: F, new: F, price: int | None, *, in_league: bool) -> tuple[R, F]:
    """With no price, the stash is used first, and then a league charges what the catalogue asks.

    Gear that was paid for, or that came from the stash, puts there what it replaces.
    """
    gained, replaced = _difference(new, old), _difference(old, new)
    stash, bought = from_stash(retinue.stash if price is None else (), gained)
    dearer = 0
    if in_league and gained and (row := after.earns_nothing(old)):
        raise UserError(f"{old.name} takes no gear ({row}).")
    if in_league and price != 0:
        retinue, dearer = market.buying(retinue, new, bought)
    if price is None:
        price = listed_price(*bought) * in_league + dearer
    else:
        stash = retinue.stash
    if price or stash != retinue.stash:
        retinue = retinue.stashing(*stash, *replaced)
    if price:
        retinue = retinue.paying(event("treasury.bought", items=bought, who=new.name), price)
    unlisted = not all(map(_cost, bought))
    return retinue, repriced(old, new, max(0, price - listed_price(*bought)) * unlisted)


def unequipping(retinue: R, old: F, new: F, *, stash: bool) -> tuple[R, F]:
    """What cannot be stashed is let go."""
    kept = _difference(old, new) if stash and can_stash(old, new) else ()
    return retinue.stashing(*retinue.stash, *kept), repriced(old, new)


def can_stash(old: Fighter, new: Fighter) -> bool:
    """The stash keeps only names, from which the catalogue alone can make a weapon again."""
    names = _difference(old, new)
    return bool(names) and all(profiles.listed(w) for w in old.weapons if w.name in names)


def importing(
    retinue: R, fighters: Sequence[tuple[Fighter | None, Fighter]]
) -> tuple[R, list[Event]]:
    """Pays for a file's fighters, each given as it was and as it will be. Returns the bill too.

    What they lose is stashed first, so that one can hand gear to another. Nothing is refunded.
    """
    lost = [name for old, new in fighters if old for name in _difference(old, new)]
    stash = (*retinue.stash, *lost)
    recruits = [new for old, new in fighters if old is None]
    bill: list[tuple[Event, int]] = []
    for old, new in fighters:
        gained = _difference(new, old)
        stash, bought = from_stash(stash, gained)
        retinue, dearer = market.buying(retinue, new, bought)
        bill += [(event("market.dearer"), dearer)] * bool(dearer)
        taken = list((Counter(gained) - Counter(bought)).elements())
        bill += [(event("treasury.unstashed", items=[each], who=new.name), 0) for each in taken]
        if old is None:
            price = max(0, worth(new) - listed_price(*taken))
            bill.append((event("treasury.recruited", who=[new.name]), price))
            continue
        unlisted = [each for each in bought if not _cost(each)]
        listed = sorted((each for each in bought if _cost(each)), key=lambda e: _cost(e) < 0)
        for count, each in enumerate(listed):  # a discount comes after what it is for
            price = listed_price(*listed[: count + 1]) - listed_price(*listed[:count])
            bill.append((event("treasury.bought", items=[each], who=new.name), price))
        # A file gives one cost for a fighter. What its listed gear does not explain is charged
        # only with something new to pay for, or the stash's things would be bought again.
        rise = max(0, _unlisted_cost(new) - _unlisted_cost(old))
        grew = any(getattr(old, part) != getattr(new, part) for part in _BUILT)
        grew |= any(each.follows(new) for each in recruits)
        if unlisted:
            bill.append((event("treasury.bought", items=unlisted, who=new.name), rise))
        elif rise and (grew or (bought and not taken)):
            bill.append((event("treasury.cost-rose", who=new.name), rise))
    retinue = retinue.stashing(*stash)
    if total := sum(price for _, price in bill):
        paid = [what for what, price in bill if price]
        retinue = retinue.paying(event("treasury.imported", bill=paid), total)
    return retinue, [event("treasury.price", what=what, crowns=price) for what, price in bill]


def selling(retinue: R, item: str, price: int) -> R:
    """One thing from the stash, at the price that its player states. For 0 it is discarded."""
    if item not in retinue.stash:
        raise UserError("That is no longer in the stash.")
    at = retinue.stash.index(item)
    what = (
        event("treasury.sold-gear", item=item) if price else event("treasury.discarded", item=item)
    )
    return retinue.stashing(*retinue.stash[:at], *retinue.stash[at + 1 :]).adjusted(what, price, 0)


def _difference(one: Fighter, other: Fighter | None) -> list[str]:
    return list((gear_of(one) - gear_of(other)).elements())


def _unlisted_cost(fighter: Fighter) -> int:
    return max(0, fighter.cost - listed_price(*gear_of(fighter).elements()))


def repriced(old: Fighter, new: F, unlisted: int = 0) -> F:
    """Its cost follows its gear as the builder's does, whatever was paid."""
    if not (old.cost or unlisted):
        return new
    now, was = (listed_price(*gear_of(each).elements()) for each in (new, old))
    rise = now - was + unlisted
    return replace(new, cost=max(0, min(limits.CROWNS, worth(old) + rise)))
