"""A whole campaign as JSON, one entry to a line. All of this runs in the worker process."""

import base64
import gzip
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from bot.errors import UserError
from bot.formats.files import bounds, documents
from bot.formats.files.encoding import decode
from bot.formats.files.sizes import fitted, inflate, require_size
from bot.formats.text import at_most
from bot.models import limits
from bot.models.archive import Archive, Download, Dump, Summary, Upload
from bot.models.campaign import SETTINGS_ID, Campaign
from bot.models.change import Change
from bot.models.kinds import KINDS, AnyRecord
from bot.models.record import Record, adapter
from bot.models.roll import Roll
from bot.models.traits import AtMost, Export
from bot.models.versions import VERSION
from bot.storage import packing, rows

_PARTS = {"records": ("record", AnyRecord), "rolls": ("roll", Roll), "changes": ("change", Change)}
_HIGHEST_ID = 2**62
"""Later ids must rise above a file's, so it may not use them all up."""


def write_archive(dump: Dump, limit: int) -> Download:
    records, left_out = list[Record]([dump.settings]), 0
    lines: dict[str, list[bytes]] = {name: [] for name in _PARTS}
    readers = {"records": rows.read_record, "rolls": rows.read_roll, "changes": rows.read_change}
    for name, row in (each for batch in dump.batches for each in packing.unpack(batch)):
        entry = readers[name](row["id"], row["format"], row["body"])
        left_out += name == "records" and entry is None
        if isinstance(entry, Record):
            records += [entry] * (entry.id != SETTINGS_ID)
        elif entry:
            lines[name].append(adapter(_PARTS[name][1]).dump_json(entry))
    # One whose sheet was set aside could not be imported.
    ids = {record.id for record in records}
    whole = (each for each in records if not each.resident or ids.issuperset(each.depends_on))
    lines["records"] = list(map(adapter(AnyRecord).dump_json, whole))

    head = (
        f'{{"format": "{documents.CAMPAIGN_FORMAT}", "version": {VERSION}, '
        f'"server": {dump.guild_id}'
    )
    pieces = (b'"%s": [\n%s\n]' % (name.encode(), b",\n".join(lines.pop(name))) for name in _PARTS)
    data = b",\n".join([head.encode(), *pieces]) + b"}\n"
    return Download(fitted("campaign.json", data, limit), len(data), left_out)


def unpack(data: bytes) -> str:
    """The text of a campaign file, which is gzipped if it was too large for Discord."""
    require_size(len(data), limits.CAMPAIGN_BYTES)
    return decode(inflate(data, limits.CAMPAIGN_BYTES))


def check_upload(data: bytes) -> Upload:
    text = unpack(data)
    summary, *_ = _read(text)
    packed = base64.b64encode(gzip.compress(text.encode(), 3)).decode()
    return Upload(summary, packed, " ".join(sorted(set(re.findall(r"\d{17,}", text)))))


def read_upload(packed: str) -> Archive:
    return read_archive(gzip.decompress(base64.b64decode(packed)).decode())


def read_archive(text: str) -> Archive:
    """Its rows are for no server or campaign yet."""
    summary, records, rolls, changes = _read(text)
    records = [each for each in records if each.traits.export is not Export.NEVER]

    def piled() -> Iterator[packing.Row]:
        yield from (("records", rows.record_row(0, 0, r)) for r in records if not r.resident)
        yield from (("rolls", rows.roll_row(0, 0, roll)) for roll in rolls)
        for change in changes:
            yield "changes", rows.change_row(0, 0, change)
            yield from (("edits", row) for row in rows.edit_rows(0, 0, change))

    last_id = max(entry.id for part in (records, rolls, changes) for entry in part)
    resident = [record for record in records if record.resident]
    return Archive(summary, resident, list(packing.pack(piled())), last_id)


def _read(text: str) -> tuple[Summary, list[Record], list[Roll], list[Change]]:
    document = documents.parse(text) if text.lstrip().startswith("{") else {}
    if document.get("format") != documents.CAMPAIGN_FORMAT:
        raise UserError("That file is not from /campaign export. For sheets, use /import.")
    version = documents.read_version(document)
    records, rolls, changes = (_part(document, name, version) for name in _PARTS)

    settings = [each for each in records if isinstance(each, Campaign)]
    if [each.id for each in settings] != [SETTINGS_ID]:
        raise UserError("That file is damaged: it must hold the campaign's settings, once.")
    ids = {record.id for record in records}
    for record in records:
        if record.resident and not ids.issuperset(record.depends_on):
            raise UserError(f"That file is damaged: a {record.kind} refers to a missing sheet.")
    _require_within_bounds(records)
    server, counts = document.get("server"), Counter(record.kind for record in records)
    summary = Summary(server if isinstance(server, int) else 0, settings[0], counts, len(rolls))
    return summary, records, rolls, changes


def _part(document: dict[str, Any], name: str, version: int) -> list[Any]:
    entries = document.get(name)
    if not isinstance(entries, list):
        raise UserError(f"That file is damaged: it has no list of {name}.")
    for index, entry in enumerate(entries):
        try:
            entries[index] = bounds.read_entry(_PARTS[name][0], entry, version)
        except UserError as error:
            raise UserError(f"Entry {index + 1} of {name}: {error}") from None
    ids = {entry.id for entry in entries}
    if len(ids) < len(entries) or max(ids, default=0) > _HIGHEST_ID:
        raise UserError(f"That file is damaged: its {name} have impossible ids.")
    return entries


def _require_within_bounds(records: list[Record]) -> None:
    for kind in KINDS:
        for rule in (each for each in kind.traits.holds if isinstance(each, AtMost)):
            counts = Counter(g for each in records if type(each) is kind for g in rule.groups(each))
            at_most(max(counts.values(), default=0), rule.limit, rule.what)
    resident = sum(record.resident for record in records)
    at_most(resident, limits.RECORDS_PER_SERVER + limits.ENDING_RECORDS, limits.RECORDS)
