"""A sheet of either game and what travels with it: from a file's cells, and into a document."""

import re
from dataclasses import replace
from typing import Any

from bot.errors import UserError
from bot.formats.cells import Cell, Entry, Report, key_of
from bot.formats.files import bounds
from bot.formats.files.documents import GROUP_RECORD
from bot.formats.gloria import sheets as gloria
from bot.formats.noctvale import sheets as noctvale
from bot.formats.text import at_most, quote
from bot.models import limits
from bot.models.gloria.character import Character
from bot.models.kinds import AnyRecord
from bot.models.noctvale.fighter import Fighter
from bot.models.picture import WEBP, WEBP_LENGTH
from bot.models.record import NOBODY, Group, Record, adapter
from bot.models.traits import Export
from bot.models.transfer import Parcel
from bot.models.versions import VERSION

_WRAPPING = ("owner", "belongings", "fromcampaign", "portraitwebp")
# A mention, because a spreadsheet would round a bare id.
_OWNER = re.compile(r"<@([0-9]{1,18}|[1-8][0-9]{18})>")
_UNCLAIMED = "nobody"


def read_parcel(entry: Entry, report: Report) -> Parcel:
    wrapping = {key: cell for cell in entry.cells if (key := key_of(cell.label)) in _WRAPPING}
    entry = replace(entry, cells=[c for c in entry.cells if key_of(c.label) not in _WRAPPING])
    parcel = _read_contents(entry, report)
    owner, belongings, campaign, picture = (
        wrapping.get(key, Cell("", None, "")) for key in _WRAPPING
    )
    at_most(len(belongings.parts()), limits.BELONGINGS, "belongings of a sheet")
    return replace(
        parcel,
        owner_id=_read_owner(owner, report),
        belongings=tuple(_read_belonging(each, report) for each in belongings.parts()),
        campaign=campaign.text[: limits.NAME],
        picture=_read_picture(picture, report),
    )


def _read_contents(entry: Entry, report: Report) -> Parcel:
    for cell in entry.cells:
        if cell.label == GROUP_RECORD and report.version:
            group = bounds.read_entry("record", cell.value, report.version)
            if not isinstance(group, Group):
                raise UserError(f"A {group.kind} is not something that sheets share.")
            return Parcel(group)
    return (noctvale.read_fighter if is_fighter(entry) else gloria.read_character)(entry, report)


def is_fighter(entry: Entry) -> bool:
    """A party may have columns for Weapon and Wounds, and a retinue one for XP."""
    if any(gloria.is_rating(cell.label) and not cell.is_blank for cell in entry.cells):
        return False
    labels = [cell.label for cell in entry.cells]
    lead = sum(noctvale.knows(label) - gloria.knows(label) for label in labels)
    if "ancestry" in map(key_of, labels):
        return lead > 0
    return lead > 0 and all(noctvale.knows(label) for label in labels if gloria.knows(label))


def document_of(parcel: Parcel) -> dict[str, Any]:
    sheet = parcel.contents
    if isinstance(sheet, Group):
        return dict(adapter(AnyRecord).dump_python(sheet, mode="json"))
    if isinstance(sheet, Character):
        document = gloria.character_document(sheet)
    else:
        assert isinstance(sheet, Fighter)
        document = noctvale.fighter_document(sheet)
    if parcel.owner_id is not None:
        document["owner"] = f"<@{parcel.owner_id}>" if parcel.owner_id else _UNCLAIMED
    if parcel.picture:
        document["portrait_webp"] = parcel.picture
    if parcel.belongings:
        shape = adapter(AnyRecord)
        document["belongings"] = [shape.dump_python(b, mode="json") for b in parcel.belongings]
    return document


def _read_owner(cell: Cell, report: Report) -> int | None:
    if found := _OWNER.fullmatch(cell.text):
        return int(found[1])
    if cell.text not in ("", _UNCLAIMED):
        report.warn(cell.where, f"{quote(cell.label)} was skipped: players claim their own sheets.")
    return NOBODY if cell.text == _UNCLAIMED else None


def _read_picture(cell: Cell, report: Report) -> str:
    webp = str(cell.value or "")
    if len(webp) <= WEBP_LENGTH and re.fullmatch(WEBP, webp):
        return webp
    report.warn(cell.where, f"{quote(cell.label)} was skipped: it is damaged.")
    return ""


def _read_belonging(cell: Cell, report: Report) -> Record:
    record: Record = bounds.read_entry("record", cell.value, report.version or VERSION)
    if record.traits.export is not Export.WITH_SHEET:
        raise UserError(f"A {record.kind} is not something that belongs to a sheet.")
    return record
