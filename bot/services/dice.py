"""`/dice`: any dice, with no sheet behind them."""

from dataclasses import replace

from bot.errors import NotAllowed, Stale, UserError
from bot.formats.dice import Expression, read_expression, write_expression
from bot.formats.text import quote, read_note
from bot.models.log import RollView
from bot.models.pressed import Pressed
from bot.models.roll import Sum
from bot.models.visibility import Visibility
from bot.rules.events import Event
from bot.rules.expression import Budget, roll_term
from bot.services import rolls
from bot.services.scope import Scope


def roll(scope: Scope, text: str, note: str | None, visibility: Visibility) -> RollView | None:
    """None when the roll is blind to the person who made it."""
    expression = read_expression(text)
    notes = read_note(" · ".join(filter(None, (expression.note, read_note(note)))))
    return _roll(scope, expression, notes, visibility)


async def again(scope: Scope, roll_id: int) -> RollView | None:
    """Repeat a roll, once, with its note and visibility."""
    earlier = await scope.history.roll(roll_id)
    if earlier is None or not isinstance(earlier.detail, Sum):
        raise Stale("That roll is gone, or belongs to another campaign.")
    scope.require_unexpired(Pressed, roll_id)
    if earlier.user_id != scope.user_id and not scope.is_gm:
        raise NotAllowed("That roll is not yours to repeat. Make your own with /dice.")
    pressed = await scope.fetch(Pressed, roll_id) or Pressed(id=roll_id)
    if pressed.again:
        raise Stale("That roll was already repeated. Use the button on the latest attempt.")
    scope.put(replace(pressed, again=True))
    # Read afresh, so that a roll out of a file meets the limits of a typed one.
    expression = read_expression(earlier.label)
    return _roll(scope, expression, earlier.note, earlier.visibility, earlier.detail.attempt + 1)


def _roll(
    scope: Scope,
    expression: Expression,
    note: Event | str,
    visibility: Visibility,
    attempt: int = 1,
) -> RollView | None:
    label, dice = write_expression(expression), Budget(scope.dice)
    terms = tuple(roll_term(dice, term) for term in expression.terms * expression.repeats)
    try:
        working = Sum(terms, shape=expression.shape, repeats=expression.repeats, attempt=attempt)
    except ValueError as error:
        raise UserError(f"{quote(label)} has no total this time: {error}.") from None
    made = scope.log(None, label, working, note, visibility)
    if visibility is Visibility.BLIND and not scope.is_gm:
        return None
    return rolls.view(made, full=True)
