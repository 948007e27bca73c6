"""A form that was refused, kept so that its sender can mend it."""

from dataclasses import dataclass
from typing import Literal

from bot.models.pending import WAITING, Pending
from bot.models.record import stored


@stored(WAITING)
@dataclass(frozen=True, slots=True, kw_only=True)
class RefusedForm(Pending):
    kind: Literal["refused form"] = "refused form"
    form: str
    """As JSON, with what was typed filled in."""
