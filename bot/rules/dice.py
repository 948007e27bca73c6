"""Where faces come from."""

import secrets
from collections.abc import Iterable
from typing import Protocol

from bot.errors import UserError

# Fair dice never come near this; it stops a broken source that only gives its top face.
MAX_EXPLOSIONS = 100


class Dice(Protocol):
    """Anything that can roll a die."""

    def roll(self, sides: int) -> int:
        """Return a face from 1 to `sides`."""
        ...


class SystemDice:
    """Dice from the operating system's random generator."""

    def roll(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1


class Watched:
    """Dice that keep their faces."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.faces: list[int] = []

    def roll(self, sides: int) -> int:
        self.faces.append(self.dice.roll(sides))
        return self.faces[-1]


class Replayed:
    """Faces that were rolled before."""

    def __init__(self, faces: Iterable[int], spare: Dice | None = None) -> None:
        self.left = list(faces)
        self.spare = spare

    def roll(self, sides: int) -> int:
        if not self.left and self.spare:
            return self.spare.roll(sides)
        if not self.left:
            raise UserError("It would need dice that were not rolled.")
        return self.left.pop(0)

    def require_used(self) -> None:
        if self.left:
            raise UserError("It would not have rolled all the dice that it did.")


def explode(dice: Dice, sides: int) -> tuple[int, ...]:
    """Roll a die, and again for as long as its top face comes."""
    faces = [dice.roll(sides)]
    while faces[-1] == sides:
        if len(faces) > MAX_EXPLOSIONS:
            raise UserError(f"A die exploded over {MAX_EXPLOSIONS} times. Roll again.")
        faces.append(dice.roll(sides))
    return tuple(faces)
