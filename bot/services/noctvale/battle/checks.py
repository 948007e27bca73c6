"""An attribute check, and its one reroll."""

from dataclasses import replace

from bot.formats.noctvale.words import ATTRIBUTES
from bot.formats.text import read_note
from bot.models.noctvale.check import Check
from bot.models.noctvale.fighter import Fighter
from bot.rules.events import event
from bot.rules.noctvale.attributes import Attribute, roll_check
from bot.services.noctvale import throws
from bot.services.noctvale.battle import field
from bot.services.noctvale.roster import fighters
from bot.services.scope import Scope


def check(scope: Scope, who: str | None, attribute: str, modifier: int, note: str | None) -> Check:
    """Rolls an attribute check for a fighter that the caller commands."""
    tested = ATTRIBUTES.find(attribute)
    return perform(scope, fighters.acting(scope, who), tested, modifier, read_note(note))


def perform(scope: Scope, fighter: Fighter, tested: Attribute, modifier: int, note: str) -> Check:
    """Rolls, keeps and logs a check. It does not ask who commands the fighter."""
    value = fighter.value(tested)
    made = Check(
        id=scope.new_id(),
        fighter_id=fighter.id,
        name=fighter.name,
        attribute=tested,
        value=value,
        modifier=modifier,
        note=note,
        die=roll_check(scope.dice, value + modifier),
    )
    return _keep(scope, fighter, made)


async def reroll(scope: Scope, check_id: int) -> Check:
    """Rolls a check's die again, for whoever commands the fighter. Both rolls are logged."""
    old = await scope.load(Check, check_id)
    fighter = field.require_command(scope, scope.need(Fighter, old.fighter_id))
    new = replace(old, die=old.die.reroll(scope.dice))
    return _keep(scope, fighter, new)


def _keep(scope: Scope, fighter: Fighter, made: Check) -> Check:
    die = made.die
    tested = {"attribute": made.attribute, "value": made.value, "bonus": made.modifier}
    rolled = {"faces": [die.face], "passed": die.passed, "again": bool(die.first)}
    throws.log(scope, event("roll.check", who=fighter, note=made.note, **tested, **rolled))
    return scope.put(made)
