"""Changing a fighter by hand: attributes, modifiers, Affliction, Wounds and conditions."""

from dataclasses import replace

from bot.errors import UserError
from bot.formats.names import Names, numbered
from bot.formats.noctvale.words import ATTRIBUTES
from bot.formats.text import at_most, read_name
from bot.models import limits
from bot.models.noctvale.fighter import Fighter
from bot.rules.events import Event, event
from bot.rules.noctvale import health
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle import tags, wounds
from bot.rules.noctvale.effects import Condition, Effect, Lasts, Tag
from bot.rules.noctvale.health import Health, State
from bot.services.noctvale.battle import field
from bot.services.noctvale.roster import fighters
from bot.services.scope import Scope

CONDITIONS = Names("condition", ((each.value, each) for each in Condition))


def set_base(scope: Scope, who: str | None, typed: str, value: int) -> tuple[Fighter, Attribute]:
    """Changes an attribute for good, under whatever modifiers the fighter has."""
    fighter, attribute = fighters.acting(scope, who), ATTRIBUTES.find(typed)
    old = fighter.base[attribute]
    new = fighter.becoming(base=fighter.base | {attribute: value})
    return field.save(
        scope, event("attribute.set", who=fighter, attribute=attribute, old=old, new=value), new
    ), attribute


def modify(
    scope: Scope, who: str | None, typed: str, amount: int, source: str, lasts: Lasts
) -> tuple[Fighter, Effect]:
    """Adds a named modifier to an attribute. Refuses more than the limit."""
    fighter = fighters.acting(scope, who)
    effect = Effect(ATTRIBUTES.find(typed), amount, read_name(source), lasts)
    return add_effect(scope, fighter, effect), effect


def add_effect(scope: Scope, fighter: Fighter, effect: Effect, *, by_dice: bool = False) -> Fighter:
    """Stores one more modifier. Refuses more than the limit."""
    at_most(len(fighter.effects) + 1, limits.MODIFIERS, "modifiers on a fighter")
    new = fighter.becoming(effects=(*fighter.effects, effect))
    return field.save(
        scope, event("modifier.added", **about(fighter, effect)), new, by_dice=by_dice
    )


def unmodify(scope: Scope, who: str | None, source: str) -> tuple[Fighter, Effect | Tag]:
    """Removes one modifier or tag, found by its source, and returns it with the fighter."""
    fighter = fighters.acting(scope, who, whole=True)
    effect = _effects(fighter).find(source, whole=True)
    if isinstance(effect, Tag):
        new = replace(fighter, tags=tuple(each for each in fighter.tags if each != effect))
        summary = event("gear.tag-removed", who=fighter, name=str(effect))
        return field.save(scope, summary, new), effect
    effects = list(fighter.effects)
    effects.remove(effect)
    new = fighter.becoming(effects=tuple(effects))
    return field.save(scope, event("modifier.removed", **about(fighter, effect)), new), effect


def afflict(scope: Scope, who: str | None, tokens: int) -> Fighter:
    """Sets the number of Affliction tokens; it does not add to them."""
    fighter = replace(fighters.acting(scope, who), affliction=tokens)
    return field.save(scope, event("affliction.set", who=fighter, tokens=tokens), fighter)


def wound(scope: Scope, who: str | None, amount: int) -> tuple[Fighter, Health]:
    """Returns the fighter, and their health before."""
    old = fighters.acting(scope, who)
    if old.state is State.OUT:
        raise UserError(f"{old.name} is already Out of Action.")
    new = replace(old, health=old.settled(health.wound(old.health, amount)))
    return field.save(scope, event("attack.wounded", who=old, wounds=amount), new), old.health


def heal(scope: Scope, who: str | None, amount: int | None) -> tuple[Fighter, Health]:
    """Give back some Wounds, or all. Any Wound makes a fighter Active."""
    old = fighters.acting(scope, who)
    full = old.value(Attribute.WOUNDS)
    if old.health.wounds >= full:
        raise UserError(f"{old.name} is unhurt.")
    new = replace(old, health=Health(min(full, old.health.wounds + (amount or full))))
    return field.save(
        scope, event("fighter.healed", who=old, wounds=new.health.wounds), new
    ), old.health


def set_condition(scope: Scope, who: str | None, which: Condition, remove: bool) -> Event:
    """Gives a condition or takes it off, and returns the news."""
    fighter = fighters.acting(scope, who)
    if not remove:
        return inflict(scope, fighter, which)
    if which not in fighter.conditions:
        raise UserError(f"{fighter.name} is not {which}.")
    news = event("condition.ended", who=fighter, condition=which)
    field.save(scope, news, fighter.without(which))
    return news


def inflict(scope: Scope, fighter: Fighter, which: Condition, *, by_dice: bool = False) -> Event:
    """Gives a condition, and returns the news."""
    if which in fighter.conditions or fighter.state is State.OUT:
        already = which if which in fighter.conditions else fighter.state
        if by_dice:  # refusing would take back the roll
            return event("condition.had", who=fighter, condition=already)
        raise UserError(f"{fighter.name} is already {already}.")
    new = fighter.suffering(which)
    news = event("condition.began", condition=which, **wounds.change(fighter, new))
    field.save(scope, news, new, by_dice=by_dice)
    return news


def suggest_effects(scope: Scope, typed: str, who: str | None) -> list[str]:
    """The modifiers on the acting fighter."""
    return _effects(fighters.acting(scope, who)).suggest(typed)


def about(fighter: Fighter, effect: Effect) -> dict[str, object]:
    """A modifier, for an event."""
    return {
        "who": fighter,
        "source": effect.source,
        "attribute": effect.attribute,
        "amount": effect.amount,
    }


def _effects(fighter: Fighter) -> Names[Effect | Tag]:
    found: list[Effect | Tag] = [*fighter.effects, *tags.removable(fighter)]
    labelled = list(numbered((str(each), each) for each in dict.fromkeys(found)))
    aliases = (
        (word, label)
        for label, each in labelled
        for word in ([each.source] if isinstance(each, Effect) else [each.name, each.label])
    )
    return Names(f"modifier on {fighter.name}", labelled, aliases)
