"""A whole campaign as JSON, one entry to a line."""

import gzip
import io
import re
import zlib
from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter, ValidationError

from bot.errors import UserError
from bot.formats.files import documents
from bot.formats.files.encoding import decode
from bot.formats.files.sheets import require_size
from bot.formats.text import clean, quote
from bot.models import limits
from bot.models.archive import Archive
from bot.models.campaign import SETTINGS_ID, Campaign
from bot.models.change import Change
from bot.models.kinds import AnyRecord
from bot.models.roll import Roll

_PARTS: dict[str, TypeAdapter[Any]] = {
    "records": TypeAdapter(AnyRecord),
    "rolls": TypeAdapter(Roll),
    "changes": TypeAdapter(Change),
}
_HOLDS_IDS = re.compile(r"(.*_)?ids?|gm_roles|gm_users|set_by|card|acted|escaped|server")
_LONGEST_TEXT = 4000


def write_archive(archive: Archive) -> bytes:
    head = (
        f'{{"format": "{documents.CAMPAIGN_FORMAT}", "version": {documents.VERSION}, '
        f'"server": {archive.guild_id}'
    )
    pieces = [head.encode()]
    for name, adapter in _PARTS.items():
        entries = b",\n".join(adapter.dump_json(entry) for entry in getattr(archive, name))
        pieces.append(b'"%s": [\n%s\n]' % (name.encode(), entries))
    return b",\n".join(pieces) + b"}\n"


def unpack(data: bytes) -> str:
    """The text of a campaign file, which is gzipped if it was too large for Discord."""
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.CAMPAIGN_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise UserError("That .gz file is damaged. Download the export again.") from None
    require_size(len(data), limits.CAMPAIGN_BYTES)
    return decode(data)


def read_archive(text: str) -> Archive:
    document = documents.parse(text, _checked) if text.lstrip().startswith("{") else {}
    if document.get("format") != documents.CAMPAIGN_FORMAT:
        raise UserError("That file is not from /campaign export. For sheets, use /import.")
    documents.check_version(document)
    server = document.get("server")
    archive = Archive(
        server if isinstance(server, int) else 0, *(_part(document, n) for n in _PARTS)
    )
    if [each.id for each in archive.records if isinstance(each, Campaign)] != [SETTINGS_ID]:
        raise UserError("That file is damaged: it must hold the campaign's settings, once.")
    ids = {record.id for record in archive.records}
    for record in archive.records:
        if record.resident and not ids.issuperset(record.depends_on):
            raise UserError(f"That file is damaged: a {record.kind} refers to a missing sheet.")
    return archive


def _part(document: dict[str, Any], name: str) -> list[Any]:
    entries = document.get(name)
    if not isinstance(entries, list):
        raise UserError(f"That file is damaged: it has no list of {name}.")
    for index, entry in enumerate(entries):
        try:
            entries[index] = _PARTS[name].validate_python(entry)
        except ValidationError as error:
            problem = error.errors(include_input=False)[0]
            field = quote(".".join(map(str, problem["loc"])))
            raise UserError(
                f"Entry {index + 1} of {name}, {field}: {problem['msg'][:200]}."
            ) from None
    if len({entry.id for entry in entries}) < len(entries):
        raise UserError(f"That file is damaged: two of its {name} share an id.")
    return entries


def _checked(pairs: documents.Pairs) -> dict[str, Any]:
    """The rules trust their numbers and the cards trust their text, so vet both on the way in."""
    for key, value in pairs:
        values: Sequence[object] = value if isinstance(value, list) else (value,)
        for each in (key, *values):
            if isinstance(each, str):
                sound = len(each) <= _LONGEST_TEXT and (each.isprintable() or clean(each) == each)
            else:
                large = isinstance(each, int | float) and not abs(each) <= limits.XP
                sound = not large or bool(_HOLDS_IDS.fullmatch(key))
            if not sound:
                raise UserError(
                    f"That file is damaged: {quote(clean(key))} holds an impossible value."
                )
    return documents.unique(pairs)
