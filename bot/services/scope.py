"""What a use case works with: one person, in one campaign, inside one unit of work."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, TypeVar

from bot.models.actor import Actor
from bot.models.campaign import SETTINGS_ID, Campaign
from bot.models.change import Change, Edit, Topic
from bot.models.record import NOBODY, Live, Record, Sheet
from bot.models.roll import Detail, Roll
from bot.models.traits import Standing
from bot.models.visibility import Visibility
from bot.models.waiting import GMS, Wait
from bot.rules.dice import Dice
from bot.rules.events import Event
from bot.services import guard
from bot.services.reader import Reader
from bot.storage.unit import Unit

R = TypeVar("R", bound=Record)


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


class Scope(Reader):
    """A reader that can also roll dice and write."""

    def __init__(self, unit: Unit, actor: Actor, dice: Dice, now: datetime) -> None:
        super().__init__(unit, actor, now)
        self.dice = dice
        self.work = Work()
        self.fresh_change_id = NOBODY
        """The caller's last change, if they are known to have done nothing but look since."""

    def new_id(self) -> int:
        return self.unit.new_id(self.now)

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
        summary: Event,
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
        edits += [self._edit(record, record, by_rule=True) for record in follows]
        standing = guard.require(self, guard.demands(self, edits))
        orphans = self.dependants({record.id for record in delete}) if delete else ()
        edits += [self._edit(each, None, by_rule=True) for each in orphans if each not in delete]
        undo_by = Standing.NOBODY if final else standing
        self.apply(topic, summary, edits, secret=secret, undo_by=undo_by)

    def record(
        self,
        topic: Topic,
        summary: Event,
        *put: Record,
        delete: Sequence[Record] = (),
        secret: bool = False,
    ) -> None:
        """Store and log what the dice or the rules did by themselves. It is never undone."""
        edits = [self._edit(record, record, by_rule=True) for record in put]
        edits += [self._edit(record, None, by_rule=True) for record in delete]
        self.apply(topic, summary, edits, secret=secret, undo_by=Standing.NOBODY)

    def apply(self, topic: Topic, summary: Event, edits: Sequence[Edit], **entry: Any) -> int:  # noqa: ANN401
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
            summary=summary,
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
        if sheet and sheet.owner_id == self.user_id and (sheet.giver_id or not sheet.owner_name):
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

    def rewrite(self, roll: Roll) -> Roll:
        """Put a roll in the place of its earlier self in the log."""
        self._begin_writing()
        self.unit.erase_roll(self.campaign_id, roll.id)
        self.unit.add_roll(self.campaign_id, roll)
        return roll

    def _edit(self, record: Record, after: Record | None, *, by_rule: bool = False) -> Edit:
        return Edit(record.id, self.get(type(record), record.id), after, by_rule)

    def _stamped(self, record: R) -> R:
        """With what only this interaction can tell: its owner's name, or where its card is."""
        if isinstance(record, Sheet) and record.owner_id == self.user_id:
            return replace(record, owner_name=self.actor.name, giver_id=NOBODY)
        pressed = self.actor.pressed
        if isinstance(record, Live) and pressed and pressed[0] == record.id:
            return replace(record, card=pressed[1])
        return record

    def _begin_writing(self) -> None:
        self.work.acted = True
        # Whatever holds data has a settings record, which is how the purge finds it.
        if self.get(Campaign, SETTINGS_ID) is None:
            self.unit.put(self.campaign_id, Campaign())
