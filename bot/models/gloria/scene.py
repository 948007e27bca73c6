"""The TN that a test is made against."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from bot.models import limits
from bot.models.record import NOBODY, Id, Note, Record
from bot.rules.gloria.target import BASE_TN, Modifier

Modifiers = Annotated[tuple[Modifier, ...], Field(max_length=limits.MODIFIERS)]


@dataclass(frozen=True, slots=True)
class Target:
    """A TN and its working. With no `set_by`, the rules gave the base."""

    base: Annotated[int, Field(ge=-1000, le=2000)] = BASE_TN
    modifiers: Modifiers = ()
    reason: Note = ""
    set_by: Id = NOBODY
    setter: Note = ""
    """Their name, because a phone shows a mention inside an embed as a bare number."""
    by_gm: bool = False
    hidden: bool = False

    @property
    def value(self) -> int:
        return self.base + sum(modifier.amount for modifier in self.modifiers)


@dataclass(frozen=True, slots=True, kw_only=True)
class StandingTn(Record):
    """A GM's TN in one channel or thread, for everyone or for one character."""

    kind: Literal["tn"] = "tn"
    channel_id: Id
    character_id: Id = NOBODY
    target: Target
    once: bool = False

    @property
    def depends_on(self) -> tuple[int, ...]:
        return (self.character_id,) if self.character_id else ()


@dataclass(frozen=True, slots=True)
class TnView:
    """A standing TN as its audience may see it: `target` is None where it is hidden from them."""

    target: Target | None
    character: str = ""
    once: bool = False
    secret: bool = False
