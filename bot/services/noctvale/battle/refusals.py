"""The orders that the rules do not allow."""

from bot.errors import UserError
from bot.models.noctvale.attack import Order
from bot.models.noctvale.fighter import Fighter
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.effects import Condition
from bot.rules.noctvale.gear import Keyword, Weapon
from bot.rules.noctvale.health import State


def require_able(fighter: Fighter, *needed: Attribute) -> None:
    """Refuses a fighter who is not Active, or has at 1 an attribute that the action needs."""
    if fighter.state is not State.ACTIVE:
        raise UserError(f"{fighter.name} is {fighter.state}. Only Active fighters attack or cast.")
    for attribute in needed:
        if fighter.value(attribute) == 1:
            raise UserError(
                f"{fighter.name}'s {attribute.full_name} is at 1, so they cannot take an action "
                "that needs it."
            )


def require_fitting(
    fighter: Fighter, weapon: Weapon, target: Fighter | None, order: Order, ranged: bool
) -> None:
    """Refuses an order that this fighter cannot follow with this weapon."""
    name, words = weapon.name, weapon.keywords
    carried = max(1, sum(each.name == name for each in fighter.weapons))
    fallen = target and target.state in (State.DOWNED, State.STUNNED)
    faults = {
        f"{fighter.name} is Blinded, and makes no melee or ranged attack.": (
            Condition.BLINDED in fighter.conditions
        ),
        f"{name} is Single Shot, and {fighter.name} has used it in this battle.": (
            fighter.spent.count(name) >= carried
        ),
        f"{name} is not a Thrown weapon.": order.thrown and Keyword.THROWN not in words,
        f"{name} is not a Volley weapon.": order.volley and Keyword.VOLLEY not in words,
        f"Aim and cover are for ranged attacks, and {name} is used in melee.": (
            not ranged and (order.aim or order.cover or order.close_cover)
        ),
        "Gang Up and Mercy Kill are for melee.": ranged and (order.gang or order.mercy),
        "A Mercy Kill needs a target who is Downed or Stunned.": order.mercy and not fallen,
        f"An offhand weapon rules out a shield, and {fighter.name} has a {fighter.shield}.": (
            order.offhand and fighter.shield
        ),
    }
    if fault := next((message for message, applies in faults.items() if applies), None):
        raise UserError(fault)
