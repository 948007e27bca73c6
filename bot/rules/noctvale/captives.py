"""The terms on which a captive goes free."""

from dataclasses import dataclass
from typing import TypeVar

from bot.errors import UserError
from bot.rules.events import Event, event
from bot.rules.fields import NOBODY, Id
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.result import Amount
from bot.rules.noctvale.retinue import Retinue

CAPTOR = "the enemy"
"""For the fighter's sheet, which would keep a retinue's name after its player was erased."""
R = TypeVar("R", bound=Retinue)


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """A ransom, an exchange, or with neither a release."""

    by_captor: bool
    crowns: Amount = 0
    exchange_id: Id = NOBODY
    """The captivity that ends in return."""

    def freeing(self, fighter: Fighter) -> Event:
        if self.exchange_id:
            return event("captive.exchanged", who=fighter)
        if self.crowns:
            return event("captive.ransomed", who=fighter, crowns=self.crowns)
        return event("captive.released", who=fighter)


def require_ransom(payer: Retinue, crowns: int) -> None:
    if crowns and payer.crowns < crowns:
        raise UserError(
            f"A ransom is paid from the treasury. It is {crowns} Crowns, "
            f"and {payer.name} has {payer.crowns}."
        )


def ransomed(fighter: Fighter, payer: R, holder: R, crowns: int) -> tuple[R, R]:
    """Both retinues, once the ransom is paid."""
    require_ransom(payer, crowns)
    paid = payer.paying(event("captive.ransom-paid", who=fighter.name), crowns)
    return paid, holder.gaining(event("captive.ransom-received"), crowns)
