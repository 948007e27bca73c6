"""The state of play, as `/play` tells it to one reader."""

from dataclasses import dataclass

from bot.models.gloria.character import Character, SheetView
from bot.models.gloria.macro import Macro
from bot.models.gloria.scene import TnView


@dataclass(frozen=True, slots=True)
class Seat:
    """Whom the reader plays here, and what they would roll against."""

    sheet: SheetView
    tn: TnView | None
    macros: list[Macro]
    """Those that roll dice, or roll for this character."""
    call_id: int
    called: tuple[str, ...]
    """The tests of the latest call here that waits for the reader, if any does."""


@dataclass(frozen=True, slots=True)
class Table:
    """What a GM keeps an eye on."""

    tns: list[TnView]
    party: list[Character]
