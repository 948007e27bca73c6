"""`/dice`: a plain sum, with no sheet behind it."""

from bot.formats.dice import read_expression, write_expression
from bot.formats.text import read_note
from bot.models.log import RollView
from bot.models.roll import Sum
from bot.models.visibility import Visibility
from bot.rules.expression import roll_term
from bot.services import rolls
from bot.services.scope import Scope


def roll(scope: Scope, text: str, note: str | None, visibility: Visibility) -> RollView | None:
    """None when the roll is blind to the person who made it."""
    terms = read_expression(text)
    total = Sum(tuple(roll_term(scope.dice, term) for term in terms))
    made = scope.log(None, write_expression(terms), total, read_note(note), visibility)
    if visibility is Visibility.BLIND and not scope.is_gm:
        return None
    return rolls.view(made, full=True)
