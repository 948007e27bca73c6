"""One entry of the roll log."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field

from bot.models.gloria.test import Test
from bot.models.noctvale.throw import Throw
from bot.models.record import NOBODY, Id, Note
from bot.models.traits import name_of
from bot.models.visibility import Visibility
from bot.rules.arithmetic import work_out
from bot.rules.events import Event
from bot.rules.expression import RolledTerm


@dataclass(frozen=True, slots=True)
class Sum:
    """The working of `/dice`. `terms` holds those of each repeat in turn."""

    terms: tuple[RolledTerm, ...]
    kind: Literal["sum"] = "sum"
    shape: str = ""
    """The arithmetic of one repeat. With none, the terms are added."""
    repeats: int = 1
    attempt: int = 1

    def __post_init__(self) -> None:
        # A file may hold anything, and a roll that has no total could never be drawn.
        if self.shape:
            _ = self.totals

    @property
    def rolls(self) -> list[tuple[RolledTerm, ...]]:
        """The terms of each repeat."""
        size = len(self.terms) // self.repeats
        return [self.terms[n * size : (n + 1) * size] for n in range(self.repeats)]

    @property
    def totals(self) -> list[int]:
        values = ([term.value for term in terms] for terms in self.rolls)
        return [work_out(self.shape, each) if self.shape else sum(each) for each in values]

    @property
    def total(self) -> int:
        return sum(self.totals)

    @property
    def thrown(self) -> tuple[tuple[int, int], ...]:
        """Each die that hit the table, as its sides and its face."""
        return tuple(
            (rolled.term.sides, face)
            for rolled in self.terms
            for die in rolled.dice
            for face in (*die.rerolled, *die.faces)
        )


Detail = Test | Sum | Throw


@dataclass(frozen=True, slots=True)
class Revealed:
    """How a GM showed a roll to the table: under which name, and with which TN if any."""

    name: Note
    tn: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Roll:
    """Its dice never change. A GM may judge a test afresh, and a person may be erased from it."""

    id: Id
    at: AwareDatetime
    user_id: Id
    by: Note = field(default="", metadata=name_of("user_id"))
    """The roller's name at the time."""
    channel_id: Id
    sheet_id: Id = NOBODY
    owner_id: Id = NOBODY
    name: Note = ""
    npc: bool = False
    label: Note
    note: Event | Note = ""
    visibility: Visibility = Visibility.PUBLIC
    detail: Annotated[Detail, Field(discriminator="kind")]
    revealed: Revealed | None = None

    @property
    def belongs_to(self) -> int:
        """The player whose sheet it was, even if a GM rolled for them; else the roller."""
        return self.owner_id or self.user_id
