"""The working of `/dice`, and how its notation was read."""

from collections.abc import Iterator

from bot.cards.card import Embed, embed
from bot.cards.text import Sign, dotted, escape, lines, quoted
from bot.formats.dice import write_shape
from bot.formats.dice_terms import write_term
from bot.models.roll import Sum
from bot.rules.expression import Faces, RolledDie, RolledTerm, Term

_D66 = "a 66-sided die. For tens and units, roll `d6*10 + d6`"
_FATE = {-1: "−1", 0: "0", 1: "+1"}


def outcome(working: Sum) -> str:
    attempt = f"attempt {working.attempt}" if working.attempt > 1 else ""
    return dotted(f"**{', '.join(map(_number, working.totals))}**", attempt)


def faces(working: Sum) -> list[str]:
    """Every face that was thrown, for a line of the log."""
    return [
        _FATE.get(rolled.term.worth(face), "?") if rolled.term.fate else str(face)
        for rolled in working.terms
        for die in rolled.dice
        for face in (*die.rerolled, *die.faces)
    ]


def sum_embed(working: Sum, note: str) -> Embed | None:
    steps = _repeats(working) if working.repeats > 1 else _steps(working)
    readings = {
        f"{escape(write_term(rolled.term))}: {words}": None
        for rolled in working.rolls[0]
        if (words := "; ".join(_reading(rolled.term)))
    }
    return embed(lines(quoted(note), *steps), [("Read as", readings)])


def _steps(working: Sum) -> Iterator[str]:
    for rolled in working.terms:
        if rolled.dice:
            name = escape(f"{write_term(rolled.term)} {rolled.term.label}".strip())
            yield f"🎲 {name}: {_dice(rolled)} = **{_number(rolled.value * rolled.term.sign)}**"
    if len(working.terms) > 1:
        shape = working.shape or "+".join("x" * len(working.terms))
        arithmetic = write_shape(shape, (_number(rolled.value) for rolled in working.terms))
        rounded = ", rounding down" if "/" in shape else ""
        yield f"{arithmetic.replace('+ −', '− ')} = **{_number(working.total)}**{rounded}"


def _repeats(working: Sum) -> Iterator[str]:
    for terms, total in zip(working.rolls, working.totals, strict=True):
        yield f"🎲 {dotted(*map(_dice, terms))} → **{_number(total)}**"


def _dice(rolled: RolledTerm) -> str:
    kept, dropped = (
        ", ".join(_die(rolled.term, die) for die in rolled.dice if die.kept is keep)
        for keep in (True, False)
    )
    return f"{kept} (dropped {dropped})".strip() if dropped else kept


def _die(term: Term, die: RolledDie) -> str:
    shown = f"{Sign.BURST}+".join(_face(term, face, kept=die.kept) for face in die.faces)
    earlier = "".join(f"{face}↻" for face in die.rerolled)
    return earlier + shown


def _face(term: Term, face: int, *, kept: bool) -> str:
    worth = term.worth(face)
    if term.fate:
        return _FATE.get(worth, "?")
    shown = str(face) if worth == face else f"{face}→{worth}"
    return f"**{shown}**" if kept and term.counts and worth in term.counts else shown


def _reading(term: Term) -> Iterator[str]:
    if term.sides == 66:
        yield _D66
    if term.fate:
        yield "Fate dice, each −1, 0 or +1"
    if term.reroll:
        yield f"reroll {_which(term.reroll)} {'once' if term.reroll_once else 'every time'}"
    if term.explodes:
        yield f"on {_which(term.explodes_on or Faces('=', term.sides))}, add another die"
    if term.minimum:
        yield f"each is at least {term.minimum}"
    if term.maximum:
        yield f"each is at most {term.maximum}"
    if term.keep:
        yield f"keep the {'lowest' if term.keep_lowest else 'highest'} {term.keep}"
    if term.counts:
        yield f"count the dice that show {_which(term.counts)}"


def _which(which: Faces) -> str:
    words = {"=": "{}", "<": "under {}", ">": "over {}", "<=": "{} or less", ">=": "{} or more"}
    return words[which.relation].format(which.number)


def _number(value: int) -> str:
    return str(value).replace("-", "−")
