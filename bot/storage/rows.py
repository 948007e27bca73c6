"""Frozen values to table rows, and back."""

import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from bot.models import versions
from bot.models.campaign import Campaign
from bot.models.change import Change, Edit
from bot.models.kinds import AnyRecord
from bot.models.record import NOBODY, Record, adapter
from bot.models.roll import Roll
from bot.models.traits import Standing
from bot.models.versions import VERSION

log = logging.getLogger(__name__)

Values = dict[str, Any]

_SHAPES = {"record": AnyRecord, "roll": Roll, "change": Change}


def record_body(record: Record) -> str:
    body = adapter(AnyRecord).dump_json(record)
    adapter(AnyRecord).validate_json(body)  # a row that cannot be read back would be set aside
    return body.decode()


def record_row(guild_id: int, campaign_id: int, record: Record) -> Values:
    return {
        "guild_id": guild_id,
        "campaign_id": campaign_id,
        "id": record.id,
        "kind": record.kind,
        "version": 1,
        "format": VERSION,
        "body": record_body(record),
    }


def roll_row(guild_id: int, campaign_id: int, roll: Roll) -> Values:
    return {
        "guild_id": guild_id,
        "campaign_id": campaign_id,
        "id": roll.id,
        "user_id": roll.user_id,
        "sheet_id": roll.sheet_id,
        "visibility": roll.visibility.value,
        "format": VERSION,
        "body": adapter(Roll).dump_json(roll).decode(),
    }


def change_row(guild_id: int, campaign_id: int, change: Change) -> Values:
    return {
        "guild_id": guild_id,
        "campaign_id": campaign_id,
        "id": change.id,
        "user_id": change.user_id,
        "topic": change.topic.value,
        "secret": change.secret,
        "undoable": not (change.undo_by is Standing.NOBODY or change.undone or change.undoes),
        "format": VERSION,
        "body": adapter(Change).dump_json(change, exclude={"edits"}).decode(),
    }


def edit_rows(guild_id: int, campaign_id: int, change: Change) -> list[Values]:
    return [
        {
            "guild_id": guild_id,
            "campaign_id": campaign_id,
            "id": change.id,
            "position": position,
            "record_id": edit.id,
            "removes": None if edit.after else edit.record.kind,
            "body": _edit_body(change, edit),
        }
        for position, edit in enumerate(change.edits)
    ]


def _edit_body(change: Change, edit: Edit) -> str:
    """Cut from its change, as an adapter of its own would hold every kind's schema once more."""
    body = adapter(Change).dump_json(replace(change, edits=(edit,)), include={"edits"})
    return body.decode().removeprefix('{"edits":[').removesuffix("]}")


def read_record(row_id: int, version: int, body: str) -> Record | None:
    record: Record | None = _read("record", row_id, version, body)
    return record if record and record.id == row_id else None


def read_roll(row_id: int, version: int, body: str) -> Roll | None:
    roll: Roll | None = _read("roll", row_id, version, body)
    return roll


def read_change(row_id: int, version: int, body: str) -> Change | None:
    change: Change | None = _read("change", row_id, version, body)
    return change


def with_edits(body: str, edits: Sequence[str]) -> str:
    """A change's JSON, with its edits put back in."""
    return f'{body[:-1]},"edits":[{",".join(edits)}]}}'


def salvage_settings(body: str) -> Campaign:
    """What can be read of a campaign's settings. A field in doubt gives nobody any new power."""
    cautious = {"gm_users": [NOBODY], "locked": True}
    with suppress(ValueError, TypeError, LookupError, AttributeError):
        given = json.loads(body)
        try:
            adapter(Campaign).validate_python(given)
        except ValidationError as error:
            doubted = {problem["loc"][0] for problem in error.errors()}
            given = {key: value for key, value in given.items() if key not in doubted}
        known = {"gm_users", "gm_roles", "locked"} <= given.keys()
        settings: Campaign = adapter(Campaign).validate_python(given if known else given | cautious)
        return settings
    return Campaign(gm_users=(NOBODY,), locked=True)


def _read(what: str, row_id: int, version: int, body: str) -> Any:  # noqa: ANN401
    """None for a body that this release cannot read whole. Its row stays as it is."""
    reader = adapter(_SHAPES[what])
    try:
        if version == VERSION:
            return reader.validate_json(body, extra="forbid")
        if version < VERSION:
            upgraded = versions.upgrade(what, json.loads(body), version)
            return reader.validate_python(upgraded, extra="forbid")
        cause = f"a newer release wrote it, in format {version}"
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        cause = f"{'.'.join(map(str, problem['loc']))}: {problem['type']}"
    except (ValueError, TypeError, LookupError, AttributeError):
        cause = "its JSON is damaged"
    log.warning("Set aside %s %d, which cannot be read: %s", what, row_id, cause)
    return None
