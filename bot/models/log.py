"""The logs, as a reader sees them."""

from dataclasses import dataclass
from datetime import datetime

from bot.models.gloria.test import TestView
from bot.models.noctvale.throw import Throw
from bot.models.roll import Sum
from bot.models.visibility import Visibility
from bot.rules.events import Event


@dataclass(frozen=True, slots=True)
class RollView:
    """A roll of either game, with what its reader may not see left out."""

    id: int
    at: datetime
    by: str
    name: str
    label: str
    note: Event | str
    visibility: Visibility
    detail: TestView | Sum | Throw


@dataclass(frozen=True, slots=True)
class Filter:
    """Whose entries to list. 0 means anyone's."""

    user_id: int = 0
    sheet_id: int = 0
