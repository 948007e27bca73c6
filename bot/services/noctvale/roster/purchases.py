"""Recruits and gear, paid for from the treasury or taken from the stash."""

from collections import Counter
from dataclasses import replace

from bot.errors import UserError
from bot.formats.text import at_most
from bot.models import limits
from bot.models.change import Topic
from bot.models.noctvale.dealings import gear_of, listed_price, stands_for
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.retinue import Retinue
from bot.rules.events import event
from bot.rules.noctvale import profiles
from bot.rules.noctvale.retinue import MOST_STASHED
from bot.services.noctvale.battle import field
from bot.services.noctvale.roster import treasuries
from bot.services.scope import Scope


def recruit(scope: Scope, made: list[Fighter], price: int | None) -> list[Fighter]:
    """Stores new fighters, at a price for each. In a league the price must be stated."""
    first, names = made[0], ", ".join(each.name for each in made)
    if price is None and treasuries.in_league(scope, first):
        raise UserError(
            "In a league a recruit is bought from the treasury. Give /fighter create a price: its "
            f"class's cost, plus {listed_price(*gear_of(first))} Crowns for this gear."
        )
    if not price:
        scope.change(Topic.FIGHTER, f"Created {names}", *made)
        return made
    made = [replace(each, cost=price) for each in made]
    retinue = treasuries.of(scope, first.owner_id, first.retinue)
    retinue = retinue.paying(f"Recruited {names}", price * len(made))
    scope.change(
        Topic.FIGHTER,
        event(
            "treasury.entry",
            retinue=retinue,
            what=retinue.history[-1].what,
            crowns=-price * len(made),
            relics=0,
        ),
        retinue,
        *made,
    )
    return made


def acquire(scope: Scope, summary: str, old: Fighter, new: Fighter, price: int | None) -> Fighter:
    """Stores a fighter with more gear, whose cost rises to match. What it replaces is stashed.

    With no price, the stash is used first; then a league charges what the catalogue asks.
    """
    retinue = treasuries.of(scope, old.owner_id, old.retinue)
    gained, replaced = _difference(new, old), _difference(old, new)
    stash, taken = list(retinue.stash), list[str]()
    if price is None:
        for name in gained:
            fitting = [each for each in stash if stands_for(each, name)]
            if fitting:
                stash.remove(name if name in fitting else fitting[0])
                taken.append(name)
        due = listed_price(*gained) - listed_price(*taken)
        price = due if treasuries.in_league(scope, old) else 0
    if not (price or taken):
        return field.save(scope, summary, new)
    retinue = replace(retinue, stash=(*stash, *replaced))
    if price:
        retinue = retinue.paying(f"Bought {', '.join(gained) or 'gear'} for {new.name}", price)
    how = f"for {price} Crowns" if price else "from the stash"
    rise = price + listed_price(*taken) - listed_price(*replaced)
    return _settle(scope, f"{summary}, {how}", retinue, new, rise)


def give_up(scope: Scope, summary: str, old: Fighter, new: Fighter, stash: bool | None) -> Fighter:
    """Stores a fighter with less gear. Between a league's battles it is stashed, unless told."""
    names = _difference(old, new)
    # The stash keeps only names, from which the catalogue alone can make a weapon again.
    own = any(w.name in names and not profiles.listed(w) for w in old.weapons)
    if stash and (own or not names):
        raise UserError("The stash holds no spells, and no weapons that the catalogue lacks.")
    if stash is None:
        stash = treasuries.in_league(scope, old) and not field.battle_of(scope, old)
    if own or not (stash and names):
        return field.save(scope, summary, new)
    retinue = treasuries.of(scope, old.owner_id, old.retinue)
    retinue = replace(retinue, stash=(*retinue.stash, *names))
    return _settle(scope, f"{summary}, in the stash", retinue, new, -listed_price(*names))


def _difference(one: Fighter, other: Fighter) -> list[str]:
    return list((Counter(gear_of(one)) - Counter(gear_of(other))).elements())


def _settle(scope: Scope, summary: str, retinue: Retinue, fighter: Fighter, rise: int) -> Fighter:
    """The cost follows the gear, so that a later import does not charge for it again."""
    field.require_out_of_battle(scope, fighter)
    at_most(len(retinue.stash), MOST_STASHED, "things in a stash")
    fighter = replace(fighter, cost=max(0, min(limits.CROWNS, fighter.cost + rise)))
    scope.change(Topic.FIGHTER, summary, fighter, retinue)
    return fighter
