"""The text of `/dice`."""

import re

from bot.errors import UserError
from bot.formats.text import at_most, in_range, plain_signs, quote
from bot.rules.expression import Term

MAX_DICE = 100
MAX_SIDES = 1000
MAX_TERMS = 20

_TERM = re.compile(
    r"""\s*(?P<sign>[+-])\s*(?:
        (?P<count>[0-9]{1,30})?\s*d(?P<sides>[0-9]{1,30}|%)
            (?P<explodes>!)?(?:k(?P<end>[hl])?(?P<keep>[0-9]{1,30})?(?P<keeps>))?
        | (?P<number>[0-9]{1,6})
    )\s*""",
    re.VERBOSE,
)


def read_expression(text: str) -> tuple[Term, ...]:
    """Nothing is rolled here, so an enormous request costs nothing to refuse."""
    rest = plain_signs(text).lower().strip()
    rest = rest if rest.startswith(("+", "-")) else f"+{rest}"
    terms: list[Term] = []
    while rest:
        found = _TERM.match(rest)
        if not found:
            raise UserError(f"{quote(text)} is not a sum of dice. Try 2d6+3, 4d6kh3 or d12!")
        terms.append(_term(found))
        rest = rest[found.end() :]
    at_most(sum(term.count for term in terms if term.sides), MAX_DICE, "dice")
    at_most(len(terms), MAX_TERMS, "terms")
    if not any(term.sides for term in terms):
        raise UserError(f"{quote(text)} holds no dice. Try 2d6+3.")
    return tuple(terms)


def write_term(term: Term) -> str:
    if not term.sides:
        return str(term.count)
    keep = f"k{'l' if term.keep_lowest else 'h'}{term.keep}" if term.keep else ""
    return f"{term.count}d{term.sides}{'!' if term.explodes else ''}{keep}"


def write_expression(terms: tuple[Term, ...]) -> str:
    signed = (f"{'+' if term.sign > 0 else '−'} {write_term(term)}" for term in terms)
    return " ".join(signed).removeprefix("+ ")


def _term(found: re.Match[str]) -> Term:
    sign = 1 if found["sign"] == "+" else -1
    if found["number"]:
        return Term(sign, int(found["number"]))
    count = in_range(int(found["count"] or 1), 1, MAX_DICE, "The number of dice")
    sides = in_range(int(found["sides"].replace("%", "100")), 2, MAX_SIDES, "A die's sides")
    keep = None
    if found["keeps"] is not None:
        keep = in_range(int(found["keep"] or 1), 1, count, "The number of dice kept")
    return Term(sign, count, sides, bool(found["explodes"]), keep, found["end"] == "l")
