"""A typed modifier for a Trauma or an item, and the tests that it bears on."""

from bot.errors import UserError
from bot.formats.gloria.activities import ACTIVITIES
from bot.formats.lists import find_all
from bot.formats.names import Names
from bot.rules.gloria.character import Bearing
from bot.rules.gloria.skills import Prism, Skill

_STATS: list[Skill | Prism] = [*Skill, *Prism]
TESTS = Names("skill or PRISM", ((stat.value, stat) for stat in _STATS), ACTIVITIES)


def typed_bearing(amount: int | None, tests: str | None) -> Bearing | None:
    if tests and amount is None:
        raise UserError("Those tests are where a modifier applies. Give the modifier too.")
    if not amount:
        return None
    return Bearing(amount, tuple(dict.fromkeys(find_all(tests or "", TESTS))))
