"""One entry of the change log."""

from dataclasses import dataclass
from enum import StrEnum

from pydantic import AwareDatetime

from bot.models.kinds import AnyRecord
from bot.models.record import Id


class Topic(StrEnum):
    SHEET = "sheet"
    XP = "xp"
    SCENE = "scene"
    CRAFT = "craft"
    FIGHTER = "fighter"
    CAMPAIGN = "campaign"


class UndoBy(StrEnum):
    """The standing needed to undo a change."""

    PLAYER = "player"
    GM = "gm"
    MANAGER = "manager"
    NOBODY = "nobody"


@dataclass(frozen=True, slots=True)
class Edit:
    """One record before and after. None means that it did not exist."""

    id: Id
    before: AnyRecord | None
    after: AnyRecord | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Change:
    """One action. Lists of changes leave `edits` empty, as an import can hold thousands."""

    id: Id
    at: AwareDatetime
    user_id: Id
    by: str = ""
    """Their name at the time."""
    topic: Topic
    summary: str
    secret: bool = False
    undo_by: UndoBy = UndoBy.PLAYER
    undone: bool = False
    edits: tuple[Edit, ...] = ()
