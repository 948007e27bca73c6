"""A sheet that is being built by menus."""

from dataclasses import dataclass
from typing import Literal

from bot.models.gloria.character import SheetView
from bot.models.pending import WAITING, Pending
from bot.models.record import Id, stored
from bot.rules.gloria.skills import Prism, Skill


@stored(WAITING)
@dataclass(frozen=True, slots=True, kw_only=True)
class DraftRatings(Pending):
    """Where sheets are locked, a player's picks gather here until they go to the GMs."""

    kind: Literal["draft ratings"] = "draft ratings"
    character_id: Id
    prisms: dict[Prism, int]
    skills: dict[Skill, int]


@dataclass(frozen=True, slots=True)
class Building:
    id: int
    """Of the record that takes the picks: the sheet, or its draft."""
    view: SheetView
    """With every pick so far."""

    @property
    def is_draft(self) -> bool:
        return self.id != self.view.character.id
