"""Sums of dice, such as `2d6+3`, `4d6kh3` or `d12!`."""

from dataclasses import dataclass

from bot.rules.dice import Dice, explode


@dataclass(frozen=True, slots=True)
class Term:
    """`count` dice with `sides` sides, or the plain number `count` when `sides` is 0."""

    sign: int
    count: int
    sides: int = 0
    explodes: bool = False
    keep: int | None = None
    keep_lowest: bool = False


@dataclass(frozen=True, slots=True)
class RolledDie:
    faces: tuple[int, ...]
    kept: bool


@dataclass(frozen=True, slots=True)
class RolledTerm:
    term: Term
    dice: tuple[RolledDie, ...]

    @property
    def value(self) -> int:
        kept = sum(sum(die.faces) for die in self.dice if die.kept)
        return self.term.sign * (kept if self.term.sides else self.term.count)


def roll_term(dice: Dice, term: Term) -> RolledTerm:
    if not term.sides:
        return RolledTerm(term, ())
    thrown = [
        explode(dice, term.sides) if term.explodes else (dice.roll(term.sides),)
        for _ in range(term.count)
    ]
    ranked = sorted(range(term.count), key=lambda i: sum(thrown[i]), reverse=not term.keep_lowest)
    kept = set(ranked[: term.keep])
    return RolledTerm(term, tuple(RolledDie(faces, i in kept) for i, faces in enumerate(thrown)))
