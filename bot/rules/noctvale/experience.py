"""Giving a fighter XP, and spending it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.errors import UserError
from bot.rules import limits
from bot.rules.events import Event, event
from bot.rules.noctvale import advances, after
from bot.rules.noctvale.advances import CASTER_NEEDS, PRICES, Advancement, Training
from bot.rules.noctvale.attributes import CAMPAIGN_CEILING, Attribute
from bot.rules.noctvale.career import MOST_MARKS, Advance
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import SPELLS, Spell

F = TypeVar("F", bound=Fighter)


def awarded(fighter: F, amount: int) -> F:
    """With XP given by hand, or no more taken than it has."""
    if not amount:
        raise UserError("Give an amount of XP to add, or a negative one to take away.")
    if fighter.handler:
        raise UserError(f"{fighter.name} is a companion, and companions earn no XP.")
    if amount > 0 and (row := after.earns_nothing(fighter)):
        raise UserError(f"{fighter.name} earns no XP ({row}).")
    if amount < 0 and fighter.xp + amount < 0:
        raise UserError(f"{fighter.name} has only {fighter.xp} XP, and XP never falls below 0.")
    return fighter.earning(amount)


def price(fighter: Fighter, advancement: Advancement) -> int:
    return advances.price(advancement, vampire=fighter.has("Vampire"))


def affordable(fighter: Fighter, roster: Sequence[Fighter]) -> dict[Advancement, int]:
    """What the fighter may buy now, cheapest first, with each price."""
    if fighter.xp < min(PRICES.values()):
        return {}
    return {each: price(fighter, each) for each in PRICES if not refusal(fighter, roster, each)}


def spells_for(fighter: Fighter) -> dict[str, Spell]:
    """The spells of the fighter's domain, one of which a new Caster learns."""
    return {each.name: each for each in (*SPELLS, *fighter.spells) if each.domain is fighter.domain}


def options(fighter: Fighter, wanted: Advancement) -> list[str] | None:
    """What else an advance needs: one of these, any name if there are none, or None for nothing."""
    if isinstance(wanted, Training):
        return list(spells_for(fighter)) if wanted is Training.CASTER else []
    if advances.lowers_another(fighter.ancestry, wanted, fighter.base[wanted] + 1):
        return [each for each in fighter.base if each is not wanted]
    return None


def advanced(
    fighter: F, roster: Sequence[Fighter], wanted: Advancement, choice: str = ""
) -> tuple[F, Event]:
    """With the advance bought, or a refusal that names the rule."""
    if reason := refusal(fighter, roster, wanted) or _lacking(fighter, wanted, choice):
        raise UserError(reason)
    paid = Advance(wanted, price(fighter, wanted), choice if isinstance(wanted, Training) else "")
    if isinstance(wanted, Attribute):
        base = fighter.base | {wanted: fighter.base[wanted] + 1}
        if options(fighter, wanted) and base[lowered := Attribute(choice)] > 1:
            paid, base[lowered] = replace(paid, lowered=lowered), base[lowered] - 1
        new = fighter.becoming(base=base)
    elif wanted is Training.CASTER:
        others = (each for each in fighter.spells if each.name.casefold() != choice.casefold())
        spells = *others, spells_for(fighter)[choice]
        new = replace(fighter, keywords=(*fighter.keywords, wanted.value), spells=spells)
    else:
        new = replace(fighter, feats=(*fighter.feats, choice))
    what = {"advancement": wanted, "choice": paid.choice, "lowered": paid.lowered or ""}
    told = event("career.advanced", who=fighter, price=paid.price, **what)
    return replace(new, xp=new.xp - paid.price, advances=(*new.advances, paid)), told


def refusal(fighter: Fighter, roster: Sequence[Fighter], wanted: Advancement) -> str | None:
    """Why the fighter may not buy it, if there is a reason."""
    what, cost = advances.title(wanted), price(fighter, wanted)
    if fighter.handler:
        return f"{fighter.name} is a companion, and companions buy no advances."
    if row := after.earns_nothing(fighter):
        return f"{fighter.name} buys no advances ({row})."
    if fighter.captor:
        return f"{fighter.name} is a captive, and buys no advance until it is free."
    if isinstance(wanted, Attribute) and fighter.base[wanted] >= CAMPAIGN_CEILING:
        return (
            f"An advance raises an attribute to {CAMPAIGN_CEILING} at most, and "
            f"{fighter.name}'s {what} is {fighter.base[wanted]}."
        )
    if wanted is Training.CASTER and (reason := _no_caster(fighter, roster)):
        return reason
    if fighter.xp < 0:
        return f"{fighter.name} owes {-fighter.xp} XP, and buys nothing until that is earned."
    if cost > fighter.xp:
        vampire = " for a Vampire" * fighter.has("Vampire")
        return f"{what} costs {cost} XP{vampire}, and {fighter.name} has {fighter.xp}."
    feat = wanted in (Training.FEAT, Training.OUTSIDE_FEAT)
    if len(fighter.advances) >= MOST_MARKS or (feat and len(fighter.feats) >= limits.FEATS):
        return f"A fighter has at most {MOST_MARKS} advances and {limits.FEATS} feats."
    return None


def _no_caster(fighter: Fighter, roster: Iterable[Fighter]) -> str | None:
    for each in (fighter, *roster):
        if each.has("Caster"):
            return f"A retinue has only one Caster, and {each.name} is one already."
        if each.has("Mortal"):
            return f"Nobody becomes a Caster in a retinue with a Mortal, and {each.name} is one."
    if not fighter.domain:
        return f"A Caster needs a domain. Give {fighter.name} one with /fighter equip."
    needed = fighter.domain.attribute
    if fighter.base[needed] < CASTER_NEEDS:
        return (
            f"A Caster of {fighter.domain} needs {needed.full_name} {CASTER_NEEDS}, and "
            f"{fighter.name} has {fighter.base[needed]}."
        )
    return None


def _lacking(fighter: Fighter, wanted: Advancement, choice: str) -> str | None:
    """What is wrong with the choice that goes with an advance, if anything."""
    offered = options(fighter, wanted)
    if offered is None or choice in offered:
        return None
    if isinstance(wanted, Attribute):
        return (
            f"{wanted.full_name} {fighter.base[wanted] + 1} is more than 1 above the "
            f"{fighter.ancestry} value, so another attribute falls by 1. Name it under reduce."
        )
    if wanted is Training.CASTER:
        return f"A new Caster learns one {fighter.domain} spell. Give it under name."
    if choice.casefold() == Training.CASTER.casefold():
        return "Caster is no feat, but an advancement with its own price and conditions."
    if choice.casefold() in map(str.casefold, fighter.feats):
        return f"{fighter.name} already has the feat “{choice}”."
    return None if choice else "Which feat? Give it under name."
