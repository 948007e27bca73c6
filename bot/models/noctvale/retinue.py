"""A retinue: what one player's fighters own, and what has become of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

from pydantic import model_validator

from bot.models import limits
from bot.models.noctvale import permissions
from bot.models.noctvale.league import league_of
from bot.models.record import Group, stored
from bot.models.traits import AtMost, Export, Records, Traits, Unique, World
from bot.rules.events import Event, event
from bot.rules.noctvale import purchases
from bot.rules.noctvale import retinue as rules


def _unbalanced(retinue: rules.Retinue, world: World) -> str | None:
    if retinue == retinue.balanced():
        return None
    return f"{retinue.name}'s Crowns and Relics would not be the sums of its history."


@stored(
    Traits(
        owners=("owner_id",),
        needs=(),
        secret=False,
        export=Export.WITH_MEMBERS,
        expires=None,
        guard=permissions.who_may_change_retinue,
        holds=(
            Unique(("owner_id", "name"), "There is already a retinue called “{0.name}”."),
            AtMost(limits.FIGHTERS_PER_PLAYER, "retinues for one player", per="owner_id"),
            _unbalanced,
        ),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Retinue(rules.Retinue, Group):
    """Its fighters are those of its owner's that bear its name. It is stored once it is needed."""

    members: ClassVar[str] = "fighter"

    kind: Literal["retinue"] = "retinue"

    @model_validator(mode="after")
    def _as_read(self) -> Self:
        """Any file may have had its figures edited."""
        return self.balanced()

    def paying_for(
        self, sheets: Sequence[tuple[Any, Any]], world: Records
    ) -> tuple[Self, list[Event]]:
        """In a league it pays for what a file adds to its fighters. The bill's total is first."""
        if not league_of(world, self.id):
            return self, []
        new, bill = purchases.importing(self, sheets)
        paid = self.crowns - new.crowns
        total = event("treasury.pays", retinue=self, crowns=paid, left=new.crowns)
        return new, [total, *bill] * bool(bill)


def retinue_of(world: Records, owner_id: int, name: str) -> Retinue | None:
    """The stored record of a player's retinue, if it has one yet."""
    theirs = (each for each in world.all(Retinue) if each.owner_id == owner_id)
    return next((each for each in theirs if each.name.casefold() == name.casefold()), None)
