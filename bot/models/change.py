"""One entry of the change log."""

from dataclasses import dataclass, field
from enum import StrEnum

from pydantic import AwareDatetime

from bot.models.record import NOBODY, AnyRecord, Id, Note, Person, Record
from bot.models.traits import Standing, name_of
from bot.rules.events import Event


class Topic(StrEnum):
    SHEET = "sheet"
    XP = "xp"
    SCENE = "scene"
    CRAFT = "craft"
    FIGHT = "fight"
    FIGHTER = "fighter"
    CAMPAIGN = "campaign"


@dataclass(frozen=True, slots=True)
class Edit:
    """One record before and after. None means that it did not exist."""

    id: Id
    before: AnyRecord | None
    after: AnyRecord | None
    by_rule: bool = False
    """It followed from the rules, so whoever acted needed no standing for it."""

    @property
    def record(self) -> Record:
        """The record as it last was."""
        record = self.after or self.before
        assert record
        return record


@dataclass(frozen=True, slots=True, kw_only=True)
class Change:
    """One action. Lists of changes leave `edits` empty, as an import can hold thousands."""

    id: Id
    at: AwareDatetime
    user_id: Id
    by: Note = field(default="", metadata=name_of("user_id"))
    """Their name at the time."""
    topic: Topic
    summary: Event | str
    """Text is a sentence that an older release stored."""
    people: tuple[Person, ...] = ()
    """Whom such a sentence names. An event says so itself."""
    secret: bool = False
    undo_by: Standing = Standing.PLAYER
    """The standing that the change took, and that undoing it takes."""
    undone: bool = False
    undoes: Id = NOBODY
    """The change that this one took back."""
    edits: tuple[Edit, ...] = ()


@dataclass(frozen=True, slots=True)
class Undoing:
    """The answer to `/undo`: what was done, or with a `doubt` what would be."""

    change: Change
    undo_id: int = NOBODY
    doubt: str = ""


@dataclass(frozen=True, slots=True)
class Account:
    """What a change does to one record."""

    title: str
    owner: Person | None
    differences: list[Event]
