"""One term of `/dice` as text: a number, or dice and what is done to them."""

import re
from dataclasses import replace
from typing import Any, NoReturn

from bot.errors import UserError
from bot.formats.text import in_range, plain_signs, quote
from bot.rules.expression import MAX_DICE, Faces, Term

MAX_SIDES = 1000
MAX_NUMBER = 999_999

DIE = "[dwtkдкδ]"
"""The letter for a die in English, German, Swedish, Polish, Russian and Greek."""

_CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZДКΔ"
_NARROW = {wide: chr(wide - 0xFEE0).lower() for wide in range(0xFF01, 0xFF5F)}
_FOLD = _NARROW | str.maketrans(f"{_CAPITALS}×÷。", f"{_CAPITALS.lower()}*/.")
_WORD_ENDS = r"(?![^\W\d])"
# After a number and a space, k and t are other bots' “keep” and “target”.
_DICE = rf"(\d*)(?: (?![kt]))?({DIE}) ?(\d+|%|f(?:{_WORD_ENDS}|(?=k|[dp][lh])))"
_KEEP_IN_WORDS = (
    r",? (keep|drop)(?: the)?(?: (\d+))? (lowest|worst|highest|best)(?: (\d+))?"
    r"\b(?! (?:two|three|four|five)\b)"
)
_RELATION = "[<>]=?|==?|≥|≤"
_FACES = rf"({_RELATION})?(\d+)"
_RELATIONS: dict[str | None, Any] = {None: "=", "==": "=", "≥": ">=", "≤": "<="}
_RELATIONS |= {plain: plain for plain in ("=", "<", ">", "<=", ">=")}


class Typed:
    """Text that is read from left to right. Patterns meet it in lower case and narrow letters."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.folded = plain_signs(text).translate(_FOLD)
        self.at = 0

    def peek(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self.folded, self.at)

    def take(self, pattern: str) -> re.Match[str] | None:
        found = self.peek(pattern)
        self.at = found.end() if found else self.at
        return found

    def refuse(self, why: str = "") -> NoReturn:
        rest = self.text[self.at :].strip()
        why = why or (f"{quote(rest)} cannot be read" if rest else "it ends too soon")
        raise UserError(
            f"{quote(self.text)} is not a sum of dice: {why}. Try 2d6+3, or see /help dice."
        )

    def ask(self, found: re.Match[str], *readings: tuple[str, str]) -> NoReturn:
        """Refuse what bots disagree on. A reading is what to type for `found`, and its meaning."""
        before, after = self.text[: found.start()], self.text[found.end() :]
        offers = (f"{quote(before + new + after)} to {meaning}" for new, meaning in readings)
        raise UserError(
            f"Dice bots read {quote(self.text)} differently. Type {', or '.join(offers)}."
        )


def read_term(typed: Typed) -> Term:
    found = typed.take(_DICE)
    if not found:
        number = typed.take(r"\d+") or typed.refuse()
        return Term(1, in_range(int(number[0]), 0, MAX_NUMBER, "A number"))
    count = in_range(int(found[1] or 1), 1, MAX_DICE, "The number of dice")
    sides = int({"%": "100", "f": "3"}.get(found[3], found[3]))
    if found[2] in "kt" and re.search(r"d\d", typed.folded[: found.start()]):
        typed.refuse(f"write {count}d{sides} for more dice, and kh or >= straight after their dice")
    if found[2] == "k" and sides <= count:
        keeping = (f"{count}d10!kh{sides}", "roll and keep")
        typed.ask(found, (f"{count}d{sides}", "add the dice"), keeping)
    term = Term(1, count, in_range(sides, 2, MAX_SIDES, "A die's sides"), fate=found[3] == "f")
    done: set[str] = set()
    while changes := _keep(typed, term) or _per_die(typed, term):
        if not done.isdisjoint(changes):
            typed.refuse("a group of dice takes each kind of change once, as in ro<3 for 1s and 2s")
        if term.fate and "keep" not in changes:
            typed.refuse("Fate dice can only be kept or dropped")
        done.update(changes)
        term = replace(term, **changes)
    if term.minimum and term.maximum and term.minimum > term.maximum:
        typed.refuse("its minimum is above its maximum")
    return term


def write_term(term: Term) -> str:
    """Text that reads as the same term, but for its sign and label."""
    if not term.sides:
        return str(term.count)
    bang = "!" if term.explodes and not term.explodes_on else ""
    parts = (
        f"{term.count}d{'F' if term.fate else term.sides}",
        _written("ro" if term.reroll_once else "rr", term.reroll),
        _written("e", term.explodes_on),
        "" if term.counts else bang,
        f"mi{term.minimum}" if term.minimum else "",
        f"ma{term.maximum}" if term.maximum else "",
        f"k{'l' if term.keep_lowest else 'h'}{term.keep}" if term.keep else "",
        _written("", term.counts) + bang if term.counts else "",
    )
    return "".join(parts)


def _written(letters: str, faces: Faces | None) -> str:
    if faces is None:
        return ""
    relation = {">=": "≥", "<=": "≤", "=": "" if letters else "="}.get(
        faces.relation, faces.relation
    )
    return f"{letters}{relation}{faces.number}"


def _keep(typed: Typed, term: Term) -> dict[str, Any]:
    # After a space, the letters could as well begin a note.
    found = typed.take(r"(k[hl]?|[dp][hl]|d(?=\d))(\d*)") or typed.take(
        rf" (k[hl]?|[dp][hl])(\d+|{_WORD_ENDS})"
    )
    if found:
        letters, number = found[1], int(found[2] or 1)
    elif found := typed.take(_KEEP_IN_WORDS):
        letters = found[1][0] + ("l" if found[3] in ("lowest", "worst") else "h")
        number = int(found[2] or found[4] or 1)
    else:
        return {}
    if letters.startswith("k"):
        keep = in_range(number, 1, term.count, "The number of dice kept")
    else:
        keep = term.count - in_range(number, 0, term.count - 1, "The number of dice dropped")
    return {"keep": keep, "keep_lowest": letters in ("kl", "dh", "ph")}


def _per_die(typed: Typed, term: Term) -> dict[str, Any]:
    if found := typed.take(rf" ?r{_FACES}"):
        faces = found[0].lstrip(" r")
        typed.ask(found, (f"ro{faces}", "reroll once"), (f"rr{faces}", "keep rerolling"))
    if found := typed.take(rf" ?r([or]){_FACES}"):
        once = found[1] == "o"
        return {"reroll": _faces(found, term, must_end=not once), "reroll_once": once}
    if found := typed.take(rf" ?!!?((?:{_RELATION})\d+)"):
        counting = (f"{found[1]}!", "explode on the top face and count those")
        typed.ask(found, (f"e{found[1]}", "explode on those faces"), counting)
    if (found := typed.peek(r"x(\d{1,4})")) and 1 < int(found[1]) <= term.sides:
        typed.ask(found, (f"×{found[1]}", "multiply"), (f"e{found[1]}", "explode on that face"))
    if found := typed.take(rf" ?[e!]{_FACES}"):
        on = _faces(found, term, must_end=True)
        return {"explodes": True, "explodes_on": None if on == Faces("=", term.sides) else on}
    if (found := typed.peek(r" !(?= ?[^\W\d]{3})")) and not term.explodes:
        typed.ask(found, ("! #", "explode the dice"), (" #", "add a note"))
    if found := typed.peek(r" t ?(\d+)"):
        counting = (f">={found[1]}", "count the dice that reach it")
        typed.ask(found, counting, (f" + d{found[1]}", "add a die"))
    if typed.take(rf" ?!!?|e{_WORD_ENDS}| e$"):
        return {"explodes": True}
    if found := typed.take(r" ?m(in?|ax?)(\d+)"):
        which = "minimum" if found[1].startswith("i") else "maximum"
        return {which: in_range(int(found[2]), 1, term.sides, f"A die's {which}")}
    if found := typed.take(rf" ?({_RELATION}) ?(\d+)"):
        return {"counts": _faces(found, term)}
    return {}


def _faces(found: re.Match[str], term: Term, *, must_end: bool = False) -> Faces:
    relation, number = found.groups()[-2:]
    face = in_range(int(number), 1, term.sides, f"A face of a d{term.sides}")
    faces = Faces(_RELATIONS[relation], face)
    if must_end and 1 in faces and term.sides in faces:
        raise UserError(f"{quote(found[0].strip())} takes in every face, so it would never stop.")
    return faces
