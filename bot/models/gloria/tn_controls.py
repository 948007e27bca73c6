"""What a GM's `/tn show` is drawn from."""

from dataclasses import dataclass

from bot.models.gloria.modifier import Tick
from bot.models.gloria.scene import Target, TnView
from bot.models.page import Page


@dataclass(frozen=True, slots=True)
class Controls:
    views: list[TnView]
    is_set: bool
    """There is a TN for everyone."""
    hidden: bool
    """That TN is hidden, or will be once it is set."""
    can_clear: bool
    ticks: Page[Tick]


@dataclass(frozen=True, slots=True)
class CallChoices:
    others: list[str]
    """The PRISMs, and the party's attributes."""
    players: dict[int, list[str]]
    """Each player's characters."""
    target: Target | None
