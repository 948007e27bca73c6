"""The text of `/dice`: terms joined by arithmetic, with repeats before and a note after."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.errors import UserError
from bot.formats.dice_terms import DIE, Typed, read_term, write_term
from bot.formats.text import at_most, clean, in_range, quote, within
from bot.models import limits
from bot.rules.expression import MAX_DICE, Term

MAX_TERMS = 20
MAX_REPEATS = 20
MAX_DEPTH = 10

_SYMBOLS = {"+": " + ", "-": " − ", "*": " × ", "/": " ÷ ", "~": "−"}
_JOINTS = {"x": "*", "plus": "+", "minus": "-", "times": "*", "divided by": "/"}
_CHANGE = re.compile(
    r"\b(?:k[hl]|[dp][hl]|r[or]|mi|c[sf])[<>=]*\d+\b"
    r"|^(?:[ekrft]|k[hl]|[dp][hl]|r[or]|m[ai]|min|max|c[sf])(?: ?[<>=]*\d+\b|$)"
    r"|\b(?:keep|drop|take)(?: the)? (?:\d+|(?:high|low)(?:est)?|best|worst|top)\b"
    r"|^(?:re-?roll\w* (?:\d\w*|ones)|explod(?:e|es|ing)(?:$| on| dice| \d))"
    r"|\b(?:plus|minus|times|add|divided by) (?:\d+|one|two|three|four|five)\b|\bx ?\d+\b"
)
"""What some bot, or a person, would do to the dice."""
_MORE_DICE = re.compile(rf"^[\d+*/<>=≥≤()!%^\[-]|[+*/-] ?\d|(?<![^\W\d]){DIE}[\d%]")


@dataclass(frozen=True, slots=True)
class Expression:
    """`shape` is the arithmetic, with an `x` for each term."""

    terms: tuple[Term, ...]
    shape: str
    repeats: int = 1
    note: str = ""


def read_expression(text: str) -> Expression:
    """Nothing is rolled here, so an enormous request costs nothing to refuse."""
    typed = Typed(clean(within(text, limits.NOTE, "An expression")))
    repeats = _repeats(typed)
    _ask_about_advantage(typed)
    terms, shape, remarks = _arithmetic(typed)
    note = " ".join(filter(None, (*remarks, _note(typed))))
    if not any(term.sides for term in terms):
        raise UserError(f"{quote(typed.text)} holds no dice. Try 2d6+3.")
    at_most(repeats * sum(term.count for term in terms if term.sides), MAX_DICE, "dice")
    if "/" not in shape:  # where the sign goes changes how a division rounds
        shape = shape.replace("+~", "-").replace("-~", "+")
    expression = Expression(tuple(terms), shape, repeats, note)
    within(write_expression(expression), limits.NOTE, "Written out, an expression")
    return expression


def write_expression(expression: Expression) -> str:
    """Text that reads as the same expression, but for its note."""
    terms = (write_term(t) + (f" [{t.label}]" if t.label else "") for t in expression.terms)
    text = write_shape(expression.shape, terms)
    return f"{expression.repeats} rolls of {text}" if expression.repeats > 1 else text


def write_shape(shape: str, terms: Iterable[str]) -> str:
    each = iter(terms)
    return "".join(next(each) if s == "x" else _SYMBOLS.get(s, s) for s in shape)


def _repeats(typed: Typed) -> int:
    if (found := typed.peek(rf"(\d+) (?={DIE}[\d%f])")) and int(found[1]) > 1:
        typed.ask(found, (found[1], "add the dice"), (f"{found[1]} 1", "roll separately"))
    if found := typed.peek(r"(\d+) ?x ?"):
        typed.ask(found, (f"{found[1]}×", "multiply"), (f"{found[1]}#", "roll separately"))
    found = typed.take(rf"(\d+)(?: ?# ?| rolls of | (?=\(|\d+ ?{DIE}))")
    return in_range(int(found[1]), 1, MAX_REPEATS, "The number of rolls") if found else 1


def _ask_about_advantage(typed: Typed) -> None:
    if found := typed.peek(rf"([+-]) ?{DIE}(\d+|%)"):
        sign, die = found[1], f"d{found[2]}"
        edge, end = ("advantage", "h") if sign == "+" else ("disadvantage", "l")
        plain = (f"{sign.strip('+')}1{die}", "roll one die")
        typed.ask(found, (f"2{die}k{end}1", f"roll with {edge}"), plain)


def _arithmetic(typed: Typed) -> tuple[list[Term], str, list[str]]:
    """The terms, their shape, and the labels of brackets, which belong to no one term."""
    terms: list[Term] = []
    remarks: list[str] = []
    shape, depth = "", 0
    while True:
        signs = typed.take(r"[ +-]*")
        shape += "~" if signs and signs[0].count("-") % 2 else ""
        if typed.take(r"\("):
            shape, depth = f"{shape}(", depth + 1
            at_most(depth, MAX_DEPTH, "brackets within one another")
            continue
        terms.append(replace(read_term(typed), label=_label(typed)))
        at_most(len(terms), MAX_TERMS, "terms")
        shape += "x"
        while depth and typed.take(r" ?\)"):
            shape, depth = f"{shape})", depth - 1
            remarks.append(_label(typed))
        joint = typed.take(r" ?([+*-]|//?|x(?= ?[\d(]))") or typed.take(
            rf" ({'|'.join(_JOINTS)}) ?(?=[\d(]|d[\d%])"
        )
        if not joint:
            break
        shape += _JOINTS.get(joint[1], joint[1][0])
    if depth:
        typed.refuse("" if typed.peek(".") else "a bracket is left open")
    return terms, shape, remarks


def _label(typed: Typed) -> str:
    words = []
    while found := typed.take(r" ?\[([^\]]*)\]"):
        words.append(typed.text[found.start(1) : found.end(1)])
    return within(clean(" ".join(words)), limits.NAME, "A label")


def _note(typed: Typed) -> str:
    """What is left. Unless it follows a `#`, it must not look like more of the roll."""
    if typed.take(r" ?# ?| ?\.?$"):
        return typed.text[typed.at :]
    if typed.peek(" ?[<>=≥≤]"):
        typed.refuse("only dice can be counted, as in 6d6>=5, and a total is not compared")
    if not typed.take(r"[.,:]? "):
        typed.refuse()
    rest = typed.folded[typed.at :]
    if re.search(r"\b(adv|dis|disadv|(dis)?advantage)\d*\b", rest):
        typed.refuse(
            "write advantage as 2d20kh1 and disadvantage as 2d20kl1, or put # before a note"
        )
    if change := _CHANGE.search(rest):
        typed.refuse(f"{quote(change[0])} is not rolled there. {_respelled(typed, change[0])}")
    if _MORE_DICE.search(re.sub(r"^\((?=[^\W\d])", "", rest)):
        typed.refuse(f"join {quote(rest)} on with a sign, or put # before it if it is a note")
    return typed.text[typed.at :]


def _respelled(typed: Typed, change: str) -> str:
    """Advice. It offers the change straight after the last dice, if it can be read there."""
    rolled = typed.folded[: typed.at].rstrip(".,: ")
    gap = " " * (" " in change)
    moved = re.sub(rf".*{DIE}\d+", lambda dice: dice[0] + gap + change, rolled, count=1)
    with suppress(UserError):
        trial = Typed(moved)
        terms, shape, _ = _arithmetic(trial)
        if trial.at == len(moved) and not change.startswith(tuple(_JOINTS)):
            spelled = write_expression(Expression(tuple(terms), shape))
            return f"Type {quote(spelled)}, or put # before a note"
    return "Write it as in 4d6kh3+2, 2d6ro1, 2d6! or 6d10>=7, or put # before a note"
