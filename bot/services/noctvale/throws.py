"""Putting the rules' dice in the roll log."""

from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.throw import Throw
from bot.rules.events import Event
from bot.services.scope import Scope


def log(scope: Scope, rolled: Event) -> None:
    """For an event with `faces`. It may also say `who` rolled, give a `note`, or be `real` dice."""
    values = dict(rolled.values)
    who, note = values.pop("who", None), values.pop("note", "")
    fighter = scope.get(Fighter, rolled["who"].id) if who else None
    throw = Throw(rolled["faces"], event=Event(rolled.code, values), real=bool(values.get("real")))
    scope.log(fighter, rolled.code, throw, str(note))
