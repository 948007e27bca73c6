"""Storing recruits and gear, with what they cost the retinue."""

from bot.errors import UserError
from bot.models.change import Topic
from bot.models.noctvale.fighter import Fighter
from bot.rules.events import Event, event
from bot.rules.noctvale import purchases
from bot.services.noctvale.battle import field
from bot.services.noctvale.roster import treasuries
from bot.services.scope import Scope


def recruit(scope: Scope, made: list[Fighter], price: int | None) -> list[Fighter]:
    """Stores new fighters, at a price for each. In a league the price must be stated."""
    first = made[0]
    if price is None and treasuries.in_league(scope, first):
        raise UserError(
            "In a league a recruit is bought from the treasury. Give a price: its "
            f"class's cost, plus {purchases.worth(first)} Crowns for this gear."
        )
    if not price:
        scope.change(Topic.FIGHTER, event("fighter.created", who=made), *made)
        return made
    retinue = treasuries.of(scope, first.owner_id, first.retinue)
    retinue, made = purchases.recruiting(
        retinue, made, price, in_league=treasuries.in_league(scope, first)
    )
    scope.change(Topic.FIGHTER, treasuries.latest(retinue), retinue, *made)
    return made


def acquire(scope: Scope, summary: Event, old: Fighter, new: Fighter, price: int | None) -> Fighter:
    """Stores a fighter with more gear."""
    was, playing = treasuries.of(scope, old.owner_id, old.retinue), treasuries.in_league(scope, old)
    retinue, new = purchases.equipping(was, old, new, price, in_league=playing)
    if retinue == was:
        return field.save(scope, summary, new)
    field.require_out_of_battle(scope, new)
    if paid := was.crowns - retinue.crowns:
        scope.change(Topic.FIGHTER, event("gear.paid", what=summary, crowns=paid), new, retinue)
    else:
        scope.change(Topic.FIGHTER, event("gear.from-stash", what=summary), new, retinue)
    return new


def give_up(
    scope: Scope, summary: Event, old: Fighter, new: Fighter, stash: bool | None
) -> Fighter:
    """Stores a fighter with less gear. In a league it is stashed, unless told."""
    if stash and not purchases.can_stash(old, new):
        raise UserError("The stash holds no spells, and no weapons that the catalogue lacks.")
    if stash is None:
        stash = treasuries.in_league(scope, old)
    was = treasuries.of(scope, old.owner_id, old.retinue)
    retinue, new = purchases.unequipping(was, old, new, stash=stash)
    if retinue == was:
        return field.save(scope, summary, new)
    if field.battle_of(scope, new):
        raise UserError(
            f"{new.name} is in a battle, and cannot reach the stash. "
            "To lose that for good, use /fighter unequip with stash set to False."
        )
    scope.change(Topic.FIGHTER, event("gear.to-stash", what=summary), new, retinue)
    return new
