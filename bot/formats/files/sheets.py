"""Any file of characters or fighters in; JSON or CSV out. The content decides the form."""

import json
import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.errors import UserError
from bot.formats.cells import MAX_LABELS, MAX_PROBLEMS, Entry, Report, TooManyProblems, short_lines
from bot.formats.files import delimited, documents, grid, workbook
from bot.formats.files.encoding import decode
from bot.formats.files.parcels import document_of, read_parcel
from bot.formats.files.sizes import inflate, require_size
from bot.formats.files.tabs import read_tabs
from bot.formats.names import fold
from bot.formats.noctvale import builder
from bot.formats.text import at_most, quote
from bot.models import limits
from bot.models.gloria.character import Character
from bot.models.noctvale.fighter import Fighter
from bot.models.record import Group
from bot.models.transfer import Contents, FileFormat, Parcel, Sheets
from bot.models.versions import VERSION
from bot.rules.noctvale.attributes import Ancestry, starting_attributes
from bot.rules.noctvale.health import Health

# Not any bracket: a table may have a title such as "[Draft] The party".
_JSON_START = re.compile(r"""\s*(?://.*\n\s*)?(?:\{|\[\s*[\[\]{"\d])""")
_OUR_EXPORT = re.compile(rb'\W{0,12}(?:format": "nocturne\.|user": )')
_STEADY = starting_attributes(Ancestry.STEADY)
_BLANK = Sheets(
    (
        Parcel(Character(id=0, name="?")),
        Parcel(Fighter(id=0, name="?", ancestry=Ancestry.STEADY, base=_STEADY, health=Health(1))),
    )
)


def size_limit(file_name: str) -> int:
    """The most that a file of this name could be allowed. What Nocturne exports may be larger."""
    ours = file_name.lower().endswith((".json", ".gz"))
    return limits.CAMPAIGN_BYTES if ours else limits.UPLOAD_BYTES


def read_sheets(data: bytes) -> Sheets:
    """All of the file, or an error that lists what is wrong and where."""
    require_size(len(data), limits.CAMPAIGN_BYTES)
    data = inflate(data, limits.CAMPAIGN_BYTES)
    if not _OUR_EXPORT.match(data):
        require_size(len(data), limits.UPLOAD_BYTES)
    report, sheets = Report(), Sheets()
    with suppress(TooManyProblems):
        sheets = _build(_entries(data, report), report)
    if report.problems:
        raise UserError("\n".join(report.problems))
    if not sheets.parcels:
        nothing = "That file holds no character or fighter. /export offers a template."
        raise UserError("\n".join([nothing, *report.tabs[:MAX_PROBLEMS]]))
    return sheets


def write_json(sheets: Sheets) -> bytes:
    document = {
        "format": documents.SHEETS_FORMAT,
        "version": VERSION,
        **{f"{each.kind}s": _documents(sheets, each) for each in Contents},
    }
    shared: dict[str, list[Any]] = defaultdict(list)
    for each in (p for p in sheets.parcels if isinstance(p.contents, Group)):
        shared[f"{each.contents.kind}s"].append(document_of(each))
    return (json.dumps(document | shared, ensure_ascii=False, indent=2) + "\n").encode()


def write_files(
    sheets: Sheets, contents: Contents | None, form: FileFormat
) -> list[tuple[str, bytes]]:
    """Names and contents. JSON holds both games in one file, and CSV takes a file for each."""
    if form is FileFormat.JSON:
        return _in_parts(f"{contents or 'sheets'}", "json", sheets, write_json)
    template = form is FileFormat.TEMPLATE

    def write_csv(some: Sheets) -> bytes:
        rows = [document_of(replace(each, belongings=(), picture="")) for each in some.parcels]
        return delimited.write_csv(rows, header_only=template)

    files = []
    for name in [contents] if contents else Contents:
        found = [
            p for p in (_BLANK if template else sheets).parcels if p.contents.kind == name.kind
        ]
        stem = f"{name}{'-template' * template}"
        files += _in_parts(stem, "csv", Sheets(tuple(found)), write_csv) if found else []
    if not files:
        raise UserError("There is no sheet to put in a table. Use the json format.")
    return files


def _documents(sheets: Sheets, contents: Contents) -> list[dict[str, Any]]:
    return [document_of(each) for each in sheets.parcels if each.contents.kind == contents.kind]


def _in_parts(
    stem: str, ending: str, sheets: Sheets, write: Callable[[Sheets], bytes]
) -> list[tuple[str, bytes]]:
    """One file; or as many as it takes for each to be small enough to import."""

    def parts(parcels: tuple[Parcel, ...]) -> list[bytes]:
        data = write(Sheets(parcels))
        small = len(data) <= limits.UPLOAD_BYTES and data.count(b",") < grid.MAX_CELLS // 2
        if len(parcels) == 1 or (len(data) <= limits.CAMPAIGN_BYTES if ending == "json" else small):
            return [data]
        return parts(parcels[: len(parcels) // 2]) + parts(parcels[len(parcels) // 2 :])

    written = parts(sheets.parcels)
    numbers = [f"-{n + 1}" for n in range(len(written))] if written[1:] else [""]
    return [(f"{stem}{n}.{ending}", data) for n, data in zip(numbers, written, strict=True)]


def _entries(data: bytes, report: Report) -> list[Entry]:
    if workbook.recognises(data):
        return read_tabs(workbook.read_tabs(data), report)
    text = decode(data, report)
    if re.fullmatch(r"<?https?://\S+", text.strip()):
        raise UserError(
            "That is a link, and the bot opens none. Download the spreadsheet as .xlsx or .csv "
            "(in Google Sheets: File, Download), and give that file to /import."
        )
    if builder.recognises(text) and not delimited.has_header(text):
        return builder.read_entries(short_lines(text), report)
    if _JSON_START.match(text):
        return documents.read_entries(text, report)
    return delimited.read_entries(text, report) if text.strip() else []


def _build(entries: list[Entry], report: Report) -> Sheets:
    most = limits.SHEETS_PER_SERVER * (len(Contents) if report.version else 1)
    at_most(len(entries), most, "sheets in a file")
    parcels = []
    places: dict[tuple[object, ...], str] = {}
    for entry in entries:
        with report.at(entry.where):
            at_most(len(entry.cells), MAX_LABELS, "labels on a sheet")
            known_problems = len(report.problems)
            parcels.append(parcel := read_parcel(entry, report))
            if isinstance(parcel.contents, Group):
                continue
            sheet = parcel.sheet
            identity = sheet.kind, parcel.owner_id, fold(sheet.group), fold(sheet.name)
            first = places.setdefault(identity, entry.where)
            # Namesakes in one of our exports are different sheets. In a typed file it is a slip.
            if (
                first != entry.where
                and len(report.problems) == known_problems
                and not report.version
            ):
                raise UserError(
                    f"{quote(sheet.name)} is in the file twice. The other is at: {first}."
                )
    warnings = tuple(f"{where}: {message}" for message, where in report.warnings.items())
    return Sheets(tuple(parcels), warnings, tuple(report.tabs))
