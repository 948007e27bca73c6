"""Every kind of stored record. A new kind is added here, and needs no migration."""

from typing import Annotated, get_args

from pydantic import Field

from bot.models.campaign import Binding, Campaign, Choice
from bot.models.gloria.call import Call
from bot.models.gloria.character import Character
from bot.models.gloria.project import Project
from bot.models.gloria.scene import StandingTn
from bot.models.gloria.test import Pressed
from bot.models.noctvale.attack import Attack
from bot.models.noctvale.battle import Battle
from bot.models.noctvale.fighter import Check, Fighter
from bot.models.record import Record
from bot.models.transfer import PendingCampaign, PendingErasure, PendingSheets
from bot.models.wanted import Wanted

_General = Campaign | Binding | Choice | Wanted
_Pending = PendingSheets | PendingCampaign | PendingErasure
_Gloria = Character | StandingTn | Pressed | Call | Project
_Noctvale = Fighter | Check | Attack | Battle

AnyRecord = Annotated[_General | _Pending | _Gloria | _Noctvale, Field(discriminator="kind")]

KINDS: dict[type[Record], str] = {
    kind: kind.__dataclass_fields__["kind"].default for kind in get_args(get_args(AnyRecord)[0])
}
