"""What a use case works with: one person, in one campaign, inside one unit of work."""

from collections.abc import Iterable
from copy import copy
from datetime import datetime
from typing import TypeVar

from bot.errors import NotAllowed, Stale
from bot.models.actor import Actor
from bot.models.campaign import DEFAULT_CAMPAIGN, SETTINGS_ID, Binding, Campaign
from bot.models.change import Change, Edit, Topic, UndoBy
from bot.models.gloria.test import Test
from bot.models.kinds import KINDS
from bot.models.noctvale.throw import Throw
from bot.models.record import NOBODY, Record, Sheet
from bot.models.roll import Roll, Sum
from bot.models.visibility import Visibility
from bot.rules.dice import Dice
from bot.storage.history import History
from bot.storage.ids import new_id
from bot.storage.unit import Unit

R = TypeVar("R", bound=Record)

_UNTOUCHED = Campaign()


class Scope:
    """Every read and write goes to the actor's campaign, unless `within` names another."""

    def __init__(self, unit: Unit, actor: Actor, dice: Dice, now: datetime) -> None:
        self.unit = unit
        self.actor = actor
        self.user_id = actor.user_id
        self.dice = dice
        self.now = now
        self.campaign_id = _campaign_here(unit, actor)

    new_id = staticmethod(new_id)

    @property
    def campaign(self) -> Campaign:
        return self.get(Campaign, SETTINGS_ID) or _UNTOUCHED

    @property
    def history(self) -> History:
        return self.unit.history(self.campaign_id)

    @property
    def is_gm(self) -> bool:
        campaign, actor = self.campaign, self.actor
        if not campaign.gm_roles and not campaign.gm_users:
            return actor.manages_server
        return self.user_id in campaign.gm_users or not actor.role_ids.isdisjoint(campaign.gm_roles)

    def within(self, campaign_id: int) -> "Scope":
        """The same person and unit of work, in another of this server's campaigns."""
        other = copy(self)
        other.campaign_id = campaign_id
        return other

    def everywhere(self) -> list["Scope"]:
        return [self.within(each) for each in sorted({DEFAULT_CAMPAIGN, *self.unit.campaign_ids()})]

    def require_gm(self) -> None:
        if not self.is_gm:
            raise NotAllowed("Only a GM can do that. /campaign show lists the GMs.")

    def require_manager(self) -> None:
        if not self.actor.manages_server:
            raise NotAllowed("Only someone with the Manage Server permission can do that.")

    def all(self, kind: type[R]) -> list[R]:
        return self.unit.all(self.campaign_id, kind)

    def get(self, kind: type[R], record_id: int) -> R | None:
        return self.unit.get(self.campaign_id, kind, record_id)

    async def fetch(self, kind: type[R], record_id: int) -> R | None:
        return await self.unit.fetch(self.campaign_id, kind, record_id)

    def need(self, kind: type[R], record_id: int) -> R:
        """The record behind a button."""
        record = self.get(kind, record_id)
        if record is None:
            raise Stale(f"That {KINDS[kind]} is gone, or belongs to another campaign.")
        return record

    async def load(self, kind: type[R], record_id: int) -> R:
        """As `need`, for a kind that is not resident."""
        await self.fetch(kind, record_id)
        return self.need(kind, record_id)

    def dependants(self, record_ids: set[int]) -> list[Record]:
        """The resident records that make no sense without these."""
        everything = (record for kind in KINDS if kind.resident for record in self.all(kind))
        return [record for record in everything if not record_ids.isdisjoint(record.depends_on)]

    def put(self, record: R) -> R:
        """Store the state of play. What people could want to undo goes through `change`."""
        self._claim_campaign()
        self.unit.put(self.campaign_id, record)
        return record

    def delete(self, record: Record) -> None:
        self.unit.delete(self.campaign_id, record)

    def change(
        self,
        topic: Topic,
        summary: str,
        *put: Record,
        delete: Iterable[Record] = (),
        secret: bool = False,
        undo_by: UndoBy = UndoBy.PLAYER,
    ) -> None:
        """Store one action, and log each record's before and after."""
        self._claim_campaign()
        pairs: list[tuple[Record, Record | None]] = [(record, record) for record in put]
        pairs += [(record, None) for record in delete]
        edits = []
        for record, after in pairs:
            before = self.get(type(record), record.id)
            if before != after:
                edits.append(Edit(record.id, before, after))  # type: ignore[arg-type]
                (self.put if after else self.delete)(record)
        if edits:
            change = Change(
                id=new_id(),
                at=self.now,
                user_id=self.user_id,
                by=self.actor.name,
                topic=topic,
                summary=summary,
                secret=secret or any(isinstance(r, Sheet) and r.secret for r, _ in pairs),
                undo_by=undo_by,
                edits=tuple(edits),
            )
            self.unit.add_change(self.campaign_id, change)

    def log(
        self,
        sheet: Sheet | None,
        label: str,
        detail: Test | Sum | Throw,
        note: str = "",
        visibility: Visibility = Visibility.PUBLIC,
    ) -> Roll:
        """Add a roll to the roll log."""
        self._claim_campaign()
        roll = Roll(
            id=new_id(),
            at=self.now,
            user_id=self.user_id,
            by=self.actor.name,
            channel_id=self.actor.channel_id,
            sheet_id=sheet.id if sheet else NOBODY,
            owner_id=sheet.owner_id if sheet else NOBODY,
            name=sheet.name if sheet else "",
            npc=sheet.secret if sheet else False,
            label=label,
            note=note,
            visibility=visibility,
            detail=detail,
        )
        self.unit.add_roll(self.campaign_id, roll)
        return roll

    def _claim_campaign(self) -> None:
        # Whatever holds data has a settings record, which is how the purge finds it.
        if self.campaign is _UNTOUCHED:
            self.unit.put(self.campaign_id, Campaign())


def _campaign_here(unit: Unit, actor: Actor) -> int:
    campaign_ids = unit.campaign_ids()
    if campaign_ids <= {DEFAULT_CAMPAIGN}:
        return DEFAULT_CAMPAIGN
    bound = {
        binding.place_id: campaign_id
        for campaign_id in campaign_ids
        for binding in unit.all(campaign_id, Binding)
    }
    return next((bound[place] for place in actor.places if place in bound), DEFAULT_CAMPAIGN)
