"""A fighter's XP, and the advances that it buys."""

from dataclasses import replace

from bot.errors import UserError
from bot.formats.names import Names, fold
from bot.formats.noctvale import words
from bot.formats.text import at_most, quote, read_name, read_note
from bot.models import limits
from bot.models.change import Topic
from bot.models.noctvale.fighter import Fighter
from bot.rules.noctvale import advances
from bot.rules.noctvale.advances import CASTER_NEEDS, PRICES, Advancement, Training
from bot.rules.noctvale.attributes import CAMPAIGN_CEILING, Attribute
from bot.rules.noctvale.career import MOST_MARKS, Advance
from bot.rules.noctvale.gear import SPELLS, Spell
from bot.services.noctvale.battle import field
from bot.services.noctvale.roster import fighters
from bot.services.scope import Scope


def award(scope: Scope, who: str | None, amount: int, reason: str | None) -> Fighter:
    """Gives a fighter XP, or takes away no more than it has."""
    old = fighters.acting(scope, who)
    if not amount:
        raise UserError("Give an amount of XP to add, or a negative one to take away.")
    if old.handler:
        raise UserError(f"{old.name} is a companion, and companions earn no XP.")
    if old.xp + amount < 0:
        raise UserError(f"{old.name} has only {old.xp} XP, and XP never falls below 0.")
    at_most(old.xp + amount, limits.XP, "XP on a fighter")
    new = old.earning(amount)
    scope.change(Topic.XP, f"{old.name} {amount:+} XP: {read_note(reason) or 'by hand'}", new)
    return new


def advance(
    scope: Scope, who: str | None, advancement: str, reduce: str | None, name: str | None
) -> Fighter:
    """Buys one advance, between battles."""
    old = fighters.acting(scope, who)
    field.require_out_of_battle(scope, old)
    new = advanced(scope, old, advancement, reduce, name)
    bought = new.advances[-1]
    scope.change(Topic.XP, f"{new.name} spent {bought.price} XP on {bought}", new)
    return new


def advanced(
    scope: Scope,
    fighter: Fighter,
    advancement: str,
    reduce: str | None = None,
    name: str | None = None,
) -> Fighter:
    """A copy that has bought the advance, or a refusal that names the rule. Nothing is stored."""
    wanted = words.ADVANCEMENTS.find(advancement)
    if reason := _forbidden(scope, fighter, wanted):
        raise UserError(reason)
    at_most(len(fighter.advances) + 1, MOST_MARKS, "advances on a fighter")
    paid = Advance(wanted, price(fighter, wanted))
    if isinstance(wanted, Attribute):
        lowered = _lowered(fighter, wanted, reduce)
        paid = replace(paid, lowered=lowered)
        base = fighter.base | {wanted: fighter.base[wanted] + 1}
        new = fighter.becoming(base=base | ({lowered: base[lowered] - 1} if lowered else {}))
    elif wanted is Training.CASTER:
        spell = _spell(fighter, name)
        paid = replace(paid, choice=spell.name)
        others = (each for each in fighter.spells if fold(each.name) != fold(spell.name))
        new = replace(
            fighter, keywords=(*fighter.keywords, Training.CASTER.value), spells=(*others, spell)
        )
    else:
        paid = replace(paid, choice=_feat(fighter, name))
        new = replace(fighter, feats=(*fighter.feats, paid.choice))
    return replace(new, xp=new.xp - paid.price, advances=(*new.advances, paid))


def price(fighter: Fighter, advancement: Advancement) -> int:
    """What it costs this fighter in XP."""
    return advances.price(advancement, vampire=fighter.has("Vampire"))


def affordable(scope: Scope, fighter: Fighter) -> dict[Advancement, int]:
    """What the fighter may buy now, cheapest first, with each price."""
    return {each: price(fighter, each) for each in PRICES if not _forbidden(scope, fighter, each)}


def lowers_another(fighter: Fighter, advancement: Advancement) -> bool:
    """Whether buying it needs an attribute to reduce."""
    return isinstance(advancement, Attribute) and advances.lowers_another(
        fighter.ancestry, advancement, fighter.base[advancement] + 1
    )


def spells_for(fighter: Fighter) -> Names[Spell]:
    """The spells of the fighter's domain, one of which a new Caster learns."""
    spells = (spell for spell in (*SPELLS, *fighter.spells) if spell.domain is fighter.domain)
    return Names(f"{fighter.domain} spell", {spell.name: spell for spell in spells}.items())


def suggest_names(scope: Scope, typed: str, who: str | None, advancement: str | None) -> list[str]:
    """A Caster's spells; for a feat, those that fighters here have."""
    if advancement and Training.CASTER in words.ADVANCEMENTS.matches(advancement):
        return spells_for(fighters.acting(scope, who)).suggest(typed)
    feats = {feat: feat for fighter in scope.all(Fighter) for feat in fighter.feats}
    return Names("feat", feats.items()).suggest(typed)


def _forbidden(scope: Scope, fighter: Fighter, wanted: Advancement) -> str | None:
    what, cost = advances.title(wanted), price(fighter, wanted)
    if fighter.handler:
        return f"{fighter.name} is a companion, and companions buy no advances."
    if fighter.captor:
        return f"{fighter.name} is a captive, and buys no advance until it is free."
    if isinstance(wanted, Attribute) and fighter.base[wanted] >= CAMPAIGN_CEILING:
        return (
            f"An advance raises an attribute to {CAMPAIGN_CEILING} at most, and "
            f"{fighter.name}'s {what} is {fighter.base[wanted]}."
        )
    if wanted is Training.CASTER and (reason := _no_caster(scope, fighter)):
        return reason
    if cost > fighter.xp:
        vampire = " for a Vampire" * fighter.has("Vampire")
        return f"{what} costs {cost} XP{vampire}, and {fighter.name} has {fighter.xp}."
    return None


def _no_caster(scope: Scope, fighter: Fighter) -> str | None:
    for each in (fighter, *fighters.fellows(scope, fighter)):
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


def _lowered(fighter: Fighter, raised: Attribute, typed: str | None) -> Attribute | None:
    """The attribute that loses a point, if one does. One that is at 1 stays there."""
    if not lowers_another(fighter, raised):
        return None
    lowered = words.ATTRIBUTES.find(typed) if typed else raised
    if lowered is raised:
        raise UserError(
            f"{raised.full_name} {fighter.base[raised] + 1} is more than 1 above the "
            f"{fighter.ancestry} value, so another attribute falls by 1. Name it under reduce."
        )
    return lowered if fighter.base[lowered] > 1 else None


def _spell(fighter: Fighter, typed: str | None) -> Spell:
    if not typed:
        raise UserError(f"A new Caster learns one {fighter.domain} spell. Give it under name.")
    return spells_for(fighter).find(typed)


def _feat(fighter: Fighter, typed: str | None) -> str:
    if not typed:
        raise UserError("Which feat? Give it under name.")
    feat = read_name(typed)
    if fold(feat) == fold(Training.CASTER):
        raise UserError("Caster is no feat, but an advancement with its own price and conditions.")
    if fold(feat) in map(fold, fighter.feats):
        raise UserError(f"{fighter.name} already has the feat {quote(feat)}.")
    return feat
