"""What a use case works with: one person, in one campaign, inside one unit of work."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, TypeVar

from bot.errors import NotAllowed, Stale
from bot.models import limits
from bot.models.actor import Actor
from bot.models.campaign import DEFAULT_CAMPAIGN, SETTINGS_ID, Campaign
from bot.models.change import Change, Edit, Topic
from bot.models.kinds import KINDS
from bot.models.record import NOBODY, Live, Person, Record, Sheet
from bot.models.roll import Detail, Roll
from bot.models.traits import GM_ONLY, MANAGER_ONLY, Standing
from bot.models.visibility import Visibility
from bot.models.waiting import GMS, Wait
from bot.rules.dice import Dice
from bot.rules.events import Event
from bot.services import guard, places
from bot.storage.history import History
from bot.storage.ids import id_at
from bot.storage.unit import Unit

R = TypeVar("R", bound=Record)

_UNTOUCHED = Campaign()


@dataclass(slots=True)
class Work:
    """What a use case has done so far."""

    acted: bool = False
    """It did more than look, even if nothing came of it."""
    change_id: int = NOBODY
    touched: dict[int, Record] = field(default_factory=dict)
    before: dict[int, Record | None] = field(default_factory=dict)
    """What each of those was."""
    alerts: list[Wait] = field(default_factory=list)
    """Pings that come of no record."""


def blind_result(roll: Roll) -> Wait:
    return Wait(GMS, f"{roll.name or roll.by} rolled blind. /log rolls has the result")


class Scope:
    """Every read and write goes to the actor's campaign, unless `within` names another."""

    def __init__(self, unit: Unit, actor: Actor, dice: Dice, now: datetime) -> None:
        self.unit = unit
        self.actor = actor
        self.user_id = actor.user_id
        self.dice = dice
        self.now = now
        self.work = self.deeds = Work()
        self.fresh_change_id = NOBODY
        """The caller's last change, if they are known to have done nothing but look since."""
        self._campaign_id = places.campaign_here(unit, actor)

    @property
    def campaign_id(self) -> int:
        if self._campaign_id is None:
            raise Stale(places.UNPLACED)
        return self._campaign_id

    @property
    def campaign(self) -> Campaign:
        return self.get(Campaign, SETTINGS_ID) or _UNTOUCHED

    @property
    def history(self) -> History:
        return self.unit.history(self.campaign_id)

    @property
    def is_gm(self) -> bool:
        campaign, actor = self.campaign, self.actor
        if not campaign.names_gms:
            return actor.manages_server
        return self.user_id in campaign.gm_users or not actor.role_ids.isdisjoint(campaign.gm_roles)

    def new_id(self) -> int:
        return self.unit.new_id(self.now)

    def within(self, campaign_id: int) -> "Scope":
        """The same person and unit of work, in another of this server's campaigns."""
        other = copy(self)
        other._campaign_id = campaign_id
        return other

    def on_behalf_of(self, person: Person) -> "Scope":
        """The same unit of work as a plain player sees it."""
        other = copy(self)
        other.actor = Actor(self.actor.guild_id, person.user_id, person.name, self.actor.places)
        other.user_id = person.user_id
        return other

    def everywhere(self) -> list["Scope"]:
        """A scope in each of the server's campaigns."""
        return [self.within(each) for each in sorted({DEFAULT_CAMPAIGN, *self.unit.campaign_ids()})]

    def require_gm(self) -> None:
        if not self.is_gm:
            raise NotAllowed(GM_ONLY.reason)

    def require_manager(self) -> None:
        if not self.actor.manages_server:
            raise NotAllowed(MANAGER_ONLY.reason)

    def all(self, kind: type[R]) -> list[R]:
        """Every record of a resident kind."""
        return self.unit.all(self.campaign_id, kind)

    def get(self, kind: type[R], record_id: int) -> R | None:
        """A resident record, or one already fetched; None if there is none."""
        return self.unit.get(self.campaign_id, kind, record_id)

    def need(self, kind: type[R], record_id: int) -> R:
        """As `get`, but refuses if there is none: for the record behind a button."""
        record = self.get(kind, record_id)
        if record is None:
            self.require_unexpired(kind, record_id)
            raise Stale(f"That {KINDS[kind]} is gone, or belongs to another campaign.")
        return record

    async def fetch(self, kind: type[R], record_id: int) -> R | None:
        """As `get`, but goes to the database for a kind that is not resident."""
        return await self.unit.fetch(self.campaign_id, kind, record_id)

    async def load(self, kind: type[R], record_id: int) -> R:
        """As `need`, but goes to the database for a kind that is not resident."""
        await self.fetch(kind, record_id)
        return self.need(kind, record_id)

    async def latest(self, kind: type[R], limit: int) -> list[R]:
        """As `all`; for a kind that is not resident, only so many of the newest."""
        if kind.resident:
            return self.all(kind)
        found = await self.unit.fetch_latest(self.campaign_id, KINDS[kind], limit)
        return [record for record in found if isinstance(record, kind)]

    def find(self, record_id: int) -> Record | None:
        """As `get`, for a resident record of whatever kind."""
        return self.unit.find(self.campaign_id, record_id)

    def require_unexpired(self, kind: type[Record], record_id: int) -> None:
        """Refuse an id that is older than its kind lives."""
        life = kind.traits.expires
        if life and 0 < record_id < id_at(self.now - life):
            raise Stale(
                f"That card is over {life.days} days old, so its buttons no longer work. "
                "Its rolls are still in /log rolls."
            )

    def dependants(self, record_ids: set[int]) -> list[Record]:
        """The resident records that make no sense without these."""
        kinds = (kind for kind in KINDS if kind.resident and kind.traits.needs)
        everything = (record for kind in kinds for record in self.all(kind))
        return [record for record in everything if not record_ids.isdisjoint(record.depends_on)]

    def is_secret(self, record: Record) -> bool:
        """Whether only GMs may read it, for its own sake or that of something it needs."""
        needed = filter(None, map(self.find, record.depends_on))
        return record.secret or any(each.secret for each in needed)

    def put(self, record: R) -> R:
        """Store the state of play, unjudged and unlogged. People's edits go through `change`."""
        self._begin_writing()
        record = self._stamped(record)
        self.work.before.setdefault(record.id, self.get(type(record), record.id))
        self.unit.put(self.campaign_id, record)
        self.work.touched[record.id] = record
        return record

    def delete(self, record: Record) -> None:
        """The reverse of `put`."""
        self.work.acted = True
        self.unit.delete(self.campaign_id, record)
        self.work.touched.pop(record.id, None)
        self.work.before.setdefault(record.id, record)

    def change(
        self,
        topic: Topic,
        summary: Event | str,
        *put: Record,
        delete: Sequence[Record] = (),
        follows: Iterable[Record] = (),
        secret: bool = False,
        final: bool = False,
    ) -> None:
        """Judge, store and log what the caller does. Unless `final`, it can be undone.

        What `follows` is the rules' doing, and so is the deletion of whatever needed the deleted.
        """
        edits = [self._edit(record, record) for record in put]
        edits += [self._edit(record, None) for record in delete]
        standing = guard.require(self, guard.demands(self, edits))
        edits += [self._edit(record, record, by_rule=True) for record in follows]
        orphans = self.dependants({record.id for record in delete}) if delete else ()
        edits += [self._edit(each, None, by_rule=True) for each in orphans if each not in delete]
        undo_by = Standing.NOBODY if final else standing
        self.apply(topic, summary, edits, secret=secret, undo_by=undo_by)

    def record(
        self,
        topic: Topic,
        summary: Event | str,
        *put: Record,
        delete: Sequence[Record] = (),
        secret: bool = False,
    ) -> None:
        """Store and log what the dice or the rules did by themselves. It is never undone."""
        edits = [self._edit(record, record, by_rule=True) for record in put]
        edits += [self._edit(record, None, by_rule=True) for record in delete]
        self.apply(topic, summary, edits, secret=secret, undo_by=Standing.NOBODY)

    def apply(self, topic: Topic, summary: Event | str, edits: Sequence[Edit], **entry: Any) -> int:  # noqa: ANN401
        """Store and log edits whose demands were met. Returns the id in the log, or 0 for none."""
        self.work.acted = True
        edits = [edit for edit in edits if edit.before != edit.after]
        if not edits:
            return NOBODY
        guard.require_sound(self, edits)
        entry["secret"] = entry.get("secret") or all(self.is_secret(e.record) for e in edits)
        for index, edit in enumerate(edits):
            if edit.after:
                edits[index] = replace(edit, after=self.put(edit.after))
            else:
                self.delete(edit.record)
        change = Change(
            id=self.new_id(),
            at=self.now,
            user_id=self.user_id,
            by=self.actor.name,
            topic=topic,
            summary=summary
            if isinstance(summary, Event) or len(summary) <= limits.SUMMARY
            else f"{summary[: limits.SUMMARY - 1]}…",
            edits=tuple(edits),
            **entry,
        )
        self.unit.add_change(self.campaign_id, change)
        self.work.change_id = change.id
        return change.id

    def log(
        self,
        sheet: Sheet | None,
        label: str,
        detail: Detail,
        note: Event | str = "",
        visibility: Visibility = Visibility.PUBLIC,
    ) -> Roll:
        """Add a roll to the roll log."""
        self._begin_writing()
        if sheet and sheet.owner_id == self.user_id and not sheet.owner_name:
            self.put(self.need(type(sheet), sheet.id))
        roll = Roll(
            id=self.new_id(),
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
        if visibility is Visibility.BLIND:
            self.work.alerts.append(blind_result(roll))
        return roll

    def _edit(self, record: Record, after: Record | None, *, by_rule: bool = False) -> Edit:
        return Edit(record.id, self.get(type(record), record.id), after, by_rule)

    def _stamped(self, record: R) -> R:
        """With what only this interaction can tell: its owner's name, or where its card is."""
        if isinstance(record, Sheet) and record.owner_id == self.user_id:
            return replace(record, owner_name=self.actor.name)
        pressed = self.actor.pressed
        if isinstance(record, Live) and pressed and pressed[0] == record.id:
            return replace(record, card=pressed[1])
        return record

    def _begin_writing(self) -> None:
        self.work.acted = True
        # Whatever holds data has a settings record, which is how the purge finds it.
        if self.campaign is _UNTOUCHED:
            self.unit.put(self.campaign_id, Campaign())
