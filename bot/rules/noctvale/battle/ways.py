"""Playing a step of a few dice in every way that they can fall."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import TypeVar

from bot.errors import UserError
from bot.rules.noctvale.attributes import SIDES
from bot.rules.noctvale.battle.state import Game, Play

T = TypeVar("T")
_MOST_DICE = 5


class _Odometer:
    """Dice that show each run of faces in turn, however many a step asks for."""

    def __init__(self) -> None:
        self.faces: list[int] = []
        self.rolled = 0

    def roll(self, sides: int) -> int:
        if self.rolled == _MOST_DICE or sides != SIDES:
            raise UserError("Those effects roll too many dice to count.")
        self.rolled += 1
        self.faces += [1] * (self.rolled - len(self.faces))
        return self.faces[self.rolled - 1]

    def turn(self) -> bool:
        """False once every run has been shown."""
        while self.faces and self.faces[-1] == SIDES:
            self.faces.pop()
        if self.faces:
            self.faces[-1] += 1
        self.rolled = 0
        return bool(self.faces)


def every(game: Game, step: Callable[[Play], T]) -> Iterator[tuple[Fraction, T, Play]]:
    """Each way's chance, what the step returned, and the copy of the game that it was played on."""
    dice = _Odometer()
    while True:
        fighters, attacks = dict(game.fighters), dict(game.attacks)
        play = Play(fighters, game.battle, attacks, game.automatic, game.next_id, dice=dice)
        result = step(play)
        yield Fraction(1, SIDES**dice.rolled), result, play
        if not dice.turn():
            return
