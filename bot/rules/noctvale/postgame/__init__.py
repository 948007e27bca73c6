"""The steps after a battle, for one retinue: `begin`, `legal`, `apply`, `replay` and `correct`."""

from bot.rules.noctvale.postgame.choices import Choices, legal
from bot.rules.noctvale.postgame.engine import apply, begin, correct, learn, replay, slain_foes
from bot.rules.noctvale.postgame.state import State

__all__ = [
    "Choices",
    "State",
    "apply",
    "begin",
    "correct",
    "learn",
    "legal",
    "replay",
    "slain_foes",
]
