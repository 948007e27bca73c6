"""What befalls a fighter: growth, modifiers, Affliction, wounds, and getting back up."""

from dataclasses import replace

from bot.errors import UserError
from bot.formats.names import Names, numbered
from bot.formats.noctvale.words import ATTRIBUTES
from bot.formats.text import at_most, read_name
from bot.models import limits
from bot.models.noctvale.check import Rising
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.throw import Throw
from bot.rules.noctvale import health
from bot.rules.noctvale.attributes import SIDES, Attribute, roll_check
from bot.rules.noctvale.effects import Condition, Effect, Lasts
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
    return field.save(scope, f"{fighter.name}: {attribute} {old} → {value}", new), attribute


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
    return field.save(scope, f"{fighter.name}: {effect}", new, by_dice=by_dice)


def unmodify(scope: Scope, who: str | None, source: str) -> tuple[Fighter, Effect]:
    """Removes one modifier, found by its source, and returns it with the fighter."""
    fighter = fighters.acting(scope, who, whole=True)
    effects = list(fighter.effects)
    effect = _effects(fighter).find(source, whole=True)
    effects.remove(effect)
    new = fighter.becoming(effects=tuple(effects))
    return field.save(scope, f"{fighter.name} lost {effect}", new), effect


def afflict(scope: Scope, who: str | None, tokens: int) -> Fighter:
    """Sets the number of Affliction tokens; it does not add to them."""
    fighter = replace(fighters.acting(scope, who), affliction=tokens)
    return field.save(scope, f"{fighter.name}: Affliction {tokens}", fighter)


def wound(scope: Scope, who: str | None, amount: int) -> tuple[Fighter, Health]:
    """Returns the fighter, and their health before."""
    old = fighters.acting(scope, who)
    if old.state is State.OUT:
        raise UserError(f"{old.name} is already Out of Action.")
    new = replace(old, health=health.wound(old.health, amount))
    return field.save(scope, f"{old.name} took {amount} Wounds", new), old.health


def heal(scope: Scope, who: str | None, amount: int | None) -> tuple[Fighter, Health]:
    """Give back some Wounds, or all. Any Wound makes a fighter Active."""
    old = fighters.acting(scope, who)
    full = old.value(Attribute.WOUNDS)
    if old.health.wounds >= full:
        raise UserError(f"{old.name} is unhurt.")
    new = replace(old, health=Health(min(full, old.health.wounds + (amount or full))))
    return field.save(scope, f"{old.name} was healed to {new.health.wounds} W", new), old.health


def set_condition(scope: Scope, who: str | None, which: Condition, remove: bool) -> str:
    """Gives a condition or takes it off, and returns the news."""
    fighter = fighters.acting(scope, who)
    if not remove:
        return inflict(scope, fighter, which)
    if which not in fighter.conditions:
        raise UserError(f"{fighter.name} is not {which}.")
    news = f"{fighter.name} is no longer {which}"
    field.save(scope, news, _without(fighter, which))
    return news


def inflict(scope: Scope, fighter: Fighter, which: Condition, *, by_dice: bool = False) -> str:
    """Gives a condition, and returns the news. Bleeding costs a Wound at once."""
    if which in fighter.conditions or fighter.state is State.OUT:
        already = which if which in fighter.conditions else fighter.state
        if by_dice:  # refusing would take back the roll
            return f"{fighter.name} is already {already}"
        raise UserError(f"{fighter.name} is already {already}.")
    new = replace(fighter, conditions=(*fighter.conditions, which))
    news = f"{fighter.name} is {which}"
    if which is Condition.BLEEDING:
        new = replace(new, health=health.wound(new.health, 1))
        news += f": {fighter.health} → {new.health}"
    field.save(scope, news, new, by_dice=by_dice)
    return news


def upkeep(scope: Scope, fighter: Fighter) -> list[str]:
    """The start of an activation: Brace ends, and Bleeding stops or costs a Wound."""
    new = _without(fighter, Condition.BRACED)
    if Condition.BLEEDING not in fighter.conditions:
        if new != fighter:
            scope.put(new)
        return []
    will = fighter.value(Attribute.WILL)
    die = roll_check(scope.dice, will)
    verdict = "Pass" if die.passed else "Fail"
    scope.log(fighter, "Will check", Throw((die.face,), f"Wi {will}", verdict), "Bleeding")
    if die.passed:
        new, outcome = _without(new, Condition.BLEEDING), "stops Bleeding"
    else:
        new = replace(new, health=health.wound(new.health, 1))
        outcome = f"bleeds, {fighter.health} → {new.health}"
    news = f"{fighter.name} {outcome} (Will {die.face} + {will}: {verdict})"
    field.save(scope, news, new, by_dice=True)
    return [news]


def wind_down(scope: Scope, fighter: Fighter) -> None:
    """The end of an activation, which ends Blinded."""
    fighter = scope.need(Fighter, fighter.id)
    if Condition.BLINDED in fighter.conditions:
        scope.put(_without(fighter, Condition.BLINDED))


def roll_to_recover(scope: Scope, fighter: Fighter) -> Rising:
    """Refuses a fighter who is not Downed. The highest face gives an extra action."""
    if fighter.state is not State.DOWNED:
        raise UserError(
            f"Only a Downed fighter can Recover, and {fighter.name} is {fighter.state}."
        )
    face = scope.dice.roll(SIDES)
    return _rise(scope, fighter, "Recover", face, health.recover(face), extra_action=face == SIDES)


def roll_to_help(scope: Scope, fighter: Fighter) -> Rising:
    """Refuses a fighter who is neither Downed nor Stunned."""
    if fighter.state not in (State.DOWNED, State.STUNNED):
        raise UserError(
            f"Help is for a Downed or Stunned friend; {fighter.name} is {fighter.state}."
        )
    face = scope.dice.roll(SIDES)
    return _rise(scope, fighter, "Help", face, health.help_up(fighter.health, face))


def suggest_effects(scope: Scope, typed: str, who: str | None) -> list[str]:
    """The modifiers on the acting fighter."""
    return _effects(fighters.acting(scope, who)).suggest(typed)


def _without(fighter: Fighter, which: Condition) -> Fighter:
    return replace(fighter, conditions=tuple(c for c in fighter.conditions if c is not which))


def _rise(
    scope: Scope, old: Fighter, label: str, face: int, after: Health, extra_action: bool = False
) -> Rising:
    scope.log(old, label, Throw((face,), "", after.state.value))
    summary = f"{old.name}: {label}, {old.state} → {after.state}"
    new = field.save(scope, summary, replace(old, health=after), by_dice=True)
    return Rising(new, old.health, label, face, extra_action)


def _effects(fighter: Fighter) -> Names[Effect]:
    labelled = list(numbered((str(each), each) for each in dict.fromkeys(fighter.effects)))
    aliases = ((effect.source, label) for label, effect in labelled)
    return Names(f"modifier on {fighter.name}", labelled, aliases)
