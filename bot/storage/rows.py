"""Frozen values to table rows, and back."""

from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from bot.models.change import Change, Edit, UndoBy
from bot.models.kinds import AnyRecord
from bot.models.record import Record
from bot.models.roll import Roll

Values = dict[str, Any]

_RECORD: TypeAdapter[Any] = TypeAdapter(AnyRecord)
_ROLL = TypeAdapter(Roll)
_CHANGE = TypeAdapter(Change)
_EDITS = TypeAdapter(tuple[Edit, ...])


def record_body(record: Record) -> str:
    body = _RECORD.dump_json(record)
    _RECORD.validate_json(body)  # a row that cannot be read back would lock its server out
    return body.decode()


def record_row(guild_id: int, campaign_id: int, record: Record) -> Values:
    return {
        "guild_id": guild_id,
        "campaign_id": campaign_id,
        "id": record.id,
        "kind": record.kind,
        "version": 1,
        "body": record_body(record),
    }


def read_record(body: str) -> Record:
    record: Record = _RECORD.validate_json(body)
    return record


def roll_row(guild_id: int, campaign_id: int, roll: Roll) -> Values:
    return {
        "guild_id": guild_id,
        "campaign_id": campaign_id,
        "id": roll.id,
        "user_id": roll.user_id,
        "sheet_id": roll.sheet_id,
        "visibility": roll.visibility.value,
        "body": _ROLL.dump_json(roll).decode(),
    }


def read_roll(body: str) -> Roll:
    return _ROLL.validate_json(body)


def change_row(guild_id: int, campaign_id: int, change: Change) -> Values:
    return {
        "guild_id": guild_id,
        "campaign_id": campaign_id,
        "id": change.id,
        "user_id": change.user_id,
        "topic": change.topic.value,
        "secret": change.secret,
        "undoable": change.undo_by is not UndoBy.NOBODY and not change.undone,
        "body": _CHANGE.dump_json(change, exclude={"edits"}).decode(),
        "edits": _EDITS.dump_json(change.edits).decode(),
    }


def read_change(body: str, edits: str | None = None) -> Change:
    change = _CHANGE.validate_json(body)
    return change if edits is None else replace(change, edits=_EDITS.validate_json(edits))
