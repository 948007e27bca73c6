"""The actions that roll no Strike Pool: Recover, Help, Brace, Hurl, and a Mercy Kill."""

from dataclasses import replace

from bot.errors import UserError
from bot.models.noctvale.attack import Attack, Order
from bot.models.noctvale.check import Rising
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.stunt import Hurl
from bot.models.noctvale.throw import Throw
from bot.rules.noctvale.attributes import SIDES, Attribute
from bot.rules.noctvale.effects import Condition
from bot.rules.noctvale.gear import UNARMED
from bot.rules.noctvale.health import State, hurls
from bot.services.noctvale.battle import actions, attacks, condition, field, launches, strikes
from bot.services.noctvale.battle.refusals import require_able
from bot.services.noctvale.roster import fighters
from bot.services.scope import Scope


def recover(scope: Scope, who: str | None) -> Rising:
    """Rolls to Recover for a Downed fighter that the caller commands."""
    fighter = attacks.acting(scope, who)
    if fighter.state is State.DOWNED:
        fighter = _spend(scope, fighter)
    rising = condition.roll_to_recover(scope, fighter)
    actions.done(scope, rising.fighter, extra_action=rising.extra_action)
    return rising


def help_up(scope: Scope, who: str | None, helper_name: str | None) -> Rising:
    """Rolls Help for the fighter named. In a battle it costs the helper an action."""
    fallen = fighters.acting(scope, who)
    if not (helper_name or field.battle_of(scope, fallen)):
        return condition.roll_to_help(scope, fallen)
    helper = attacks.acting(scope, helper_name)
    apart = field.battle_of(scope, helper) != field.battle_of(scope, fallen)
    if helper.state is not State.ACTIVE or helper.id == fallen.id or apart:
        raise UserError("Name an Active friend on the same field as the helper.")
    helper = _spend(scope, helper)
    rising = condition.roll_to_help(scope, fallen)
    actions.done(scope, helper)
    return rising


def brace_named(scope: Scope, who: str | None) -> str:
    """Braces a fighter that the caller commands."""
    return brace(scope, attacks.acting(scope, who))


def brace(scope: Scope, fighter: Fighter) -> str:
    """One more red defence die until the fighter next activates. Returns the news."""
    if fighter.state is not State.ACTIVE:
        raise UserError(f"{fighter.name} is {fighter.state}. Only Active fighters Brace.")
    fighter = _spend(scope, fighter)
    news = condition.inflict(scope, fighter, Condition.BRACED, by_dice=_in_battle(scope, fighter))
    actions.done(scope, scope.need(Fighter, fighter.id))
    return f"{news}: +1 red die in defence, until they next activate"


def hurl_named(scope: Scope, who: str | None, target: str, attribute: Attribute) -> Hurl:
    """A Hurl by a fighter that the caller commands."""
    fighter = attacks.acting(scope, who)
    found = attacks.find_target(scope, fighter, target)
    if found is None:
        raise UserError("Name the fighter to Hurl.")
    return hurl(scope, fighter, found, attribute)


def hurl(
    scope: Scope, fighter: Fighter, target: Fighter, attribute: Attribute = Attribute.MIGHT
) -> Hurl:
    """Each rolls a die and adds the attribute. The players move the loser on their table."""
    require_able(fighter, attribute)
    fighter = _spend(scope, fighter)
    rolls = []
    for each in () if target.state is State.STUNNED else (fighter, target):
        face, value = scope.dice.roll(SIDES), each.value(attribute)
        scope.log(each, "Hurl", Throw((face,), f"{attribute} {value}", str(face + value)))
        rolls.append((face, value))
    won = not rolls or hurls(sum(rolls[0]), sum(rolls[1]), target.state)
    names = launches.label(scope, fighter, target), launches.label(scope, target, fighter)
    actions.done(scope, fighter)
    return Hurl(*names, attribute, tuple(rolls), won)


def mercy_kill(
    scope: Scope, fighter: Fighter, target: Fighter, order: Order = strikes.PLAIN
) -> list[Attack]:
    """Finishes a Stunned fighter with no roll, or attacks a Downed one with a melee weapon."""
    melee = (w for w in (fighter.weapon_in_hand, *fighter.weapons, UNARMED) if not w.kind.shoots)
    order = replace(order, weapon=order.weapon or next(melee).name, mercy=True)
    return attacks.strike(scope, fighter, [target], order)


def _in_battle(scope: Scope, fighter: Fighter) -> bool:
    return field.battle_of(scope, fighter) is not None


def _spend(scope: Scope, fighter: Fighter) -> Fighter:
    """The fighter once the action is spent, which may have begun their activation."""
    actions.spend(scope, fighter)
    return scope.need(Fighter, fighter.id)
