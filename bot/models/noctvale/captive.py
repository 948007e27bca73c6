"""A fighter in enemy hands, and the terms on offer for it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.retinue import Retinue
from bot.models.record import NOBODY, Id, Live, stored
from bot.models.traits import GM_ONLY, AtMost, Export, Records, Traits, only
from bot.models.waiting import Wait
from bot.rules.noctvale.captives import Terms


@stored(
    Traits(
        owners=("owner_id",),
        needs=("fighter_id",),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=only(GM_ONLY),
        holds=(AtMost(1, "captor for a fighter", per="fighter_id"),),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Captivity(Live):
    kind: Literal["captivity"] = "captivity"
    fighter_id: Id
    holder_id: Id = NOBODY
    """The retinue that holds it, which may since have gone."""
    cause_id: Id = NOBODY
    """The post-game in which it was taken."""
    terms: Terms | None = None
    offer_id: Id = NOBODY
    """New with each offer. Buttons carry it, so that nobody accepts terms that they did not see."""

    @property
    def title(self) -> str:
        return "The captivity"

    @property
    def shows(self) -> tuple[int, ...]:
        return self.fighter_id, self.holder_id

    def waits(self, world: Records) -> Iterable[Wait]:
        fighter, holder = world.get(Fighter, self.fighter_id), world.get(Retinue, self.holder_id)
        if not (fighter and fighter.captor):
            return
        if self.terms and holder:
            answers = self.owner_id if self.terms.by_captor else holder.owner_id
            yield Wait(answers, f"Answer the terms for {fighter.name}")
            return
        for user_id in (self.owner_id, *([holder.owner_id] if holder else ())):
            yield Wait(user_id, f"Offer terms for the captive {fighter.name}")


@dataclass(frozen=True, slots=True)
class CaptiveView:
    captivity: Captivity
    fighter: Fighter
    holder: Retinue | None
    swaps: dict[int, Fighter]
    """The holder's own whom the captive's player holds, by the id of each captivity."""
