"""Any file of characters or fighters in; JSON or CSV out. The content decides the form."""

import json
import re
from contextlib import suppress

from bot.errors import UserError
from bot.formats.cells import Entry, Report, TooManyProblems
from bot.formats.files import delimited, documents, grid, workbook
from bot.formats.files.encoding import decode
from bot.formats.gloria import sheets as gloria
from bot.formats.names import fold
from bot.formats.noctvale import builder
from bot.formats.noctvale import sheets as noctvale
from bot.formats.text import at_most, quote
from bot.models import limits
from bot.models.gloria.character import Character, Stat
from bot.models.noctvale.fighter import Fighter
from bot.models.record import Sheet
from bot.models.transfer import Contents, FileFormat, Sheets
from bot.rules.noctvale.attributes import Ancestry, starting_attributes
from bot.rules.noctvale.health import Health

# Not any bracket: a table may have a title such as "[Draft] The party".
_JSON_START = re.compile(r"""\s*(?://.*\n\s*)?(?:\{|\[\s*[\[\]{"\d])""")
_BLANK = Sheets(
    (Character(id=0, name="?"),),
    (
        Fighter(
            id=0,
            name="?",
            ancestry=Ancestry.STEADY,
            base=starting_attributes(Ancestry.STEADY),
            health=Health(1),
        ),
    ),
)


def require_size(size: int, limit: int) -> None:
    if size > limit:
        raise UserError(f"That file is over the limit of {limit // 2**20} MB.")


def read_sheets(data: bytes) -> Sheets:
    """All of the file, or an error that lists what is wrong and where."""
    require_size(len(data), limits.UPLOAD_BYTES)
    report, sheets = Report(), Sheets()
    with suppress(TooManyProblems):
        sheets = _build(_entries(data, report), report)
    if report.problems:
        raise UserError("\n".join(report.problems))
    if not sheets.characters and not sheets.fighters:
        raise UserError("That file holds no character or fighter. /export offers a template.")
    return sheets


def write_json(sheets: Sheets) -> bytes:
    document = {
        "format": documents.SHEETS_FORMAT,
        "version": documents.VERSION,
        "characters": [gloria.character_document(each) for each in sheets.characters],
        "fighters": [noctvale.fighter_document(each) for each in sheets.fighters],
    }
    return (json.dumps(document, ensure_ascii=False, indent=2) + "\n").encode()


def write_files(
    sheets: Sheets, contents: Contents | None, form: FileFormat
) -> list[tuple[str, bytes]]:
    """Names and contents. JSON holds both games in one file, and CSV takes a file for each."""
    if form is FileFormat.JSON:
        return [(f"{contents or 'sheets'}.json", write_json(sheets))]
    template = form is FileFormat.TEMPLATE
    sheets = _BLANK if template else sheets
    tables = {
        Contents.CHARACTERS: [gloria.character_document(each) for each in sheets.characters],
        Contents.RETINUES: [noctvale.fighter_document(each) for each in sheets.fighters],
    }
    return [
        (f"{name}{'-template' * template}.csv", delimited.write_csv(rows, header_only=template))
        for name, rows in tables.items()
        if rows and contents in (None, name)
    ]


def _entries(data: bytes, report: Report) -> list[Entry]:
    if data.startswith(b"PK\x03\x04"):
        return _from_workbook(data, report)
    text = decode(data)
    if builder.recognises(text):
        return builder.read_entries(text, report)
    if _JSON_START.match(text):
        return documents.read_entries(text, report)
    return delimited.read_entries(text, report) if text.strip() else []


def _from_workbook(data: bytes, report: Report) -> list[Entry]:
    grids, entries = workbook.read_grids(data), []
    for title, cells in grids.items():
        if grid.score(cells):
            entries += grid.read_entries(
                cells, report, f"Sheet {quote(title)}" if len(grids) > 1 else ""
            )
        elif any(map(any, cells)):
            report.warn(f"Sheet {quote(title)}", f"{quote(title)} has no header, and was skipped.")
    return entries


def _build(entries: list[Entry], report: Report) -> Sheets:
    at_most(len(entries), limits.SHEETS_PER_SERVER, "sheets in a file")
    read: list[Sheet] = []
    places: dict[tuple[str, ...], str] = {}
    beyond: dict[tuple[str, Stat], str] = {}
    for entry in entries:
        with report.at(entry.where):
            known_problems, high = len(report.problems), dict[Stat, str]()
            if sum(noctvale.knows(c.label) - gloria.knows(c.label) for c in entry.cells) > 0:
                sheet: Sheet = noctvale.read_fighter(entry, report)
            else:
                sheet = gloria.read_character(entry, report, high)
            first = places.setdefault(
                (sheet.kind, fold(sheet.group), fold(sheet.name)), entry.where
            )
            if first != entry.where and len(report.problems) == known_problems:
                raise UserError(
                    f"{quote(sheet.name)} is in the file twice. The other is at: {first}."
                )
            beyond |= {(sheet.name, stat): where for stat, where in high.items()}
            read.append(sheet)
    for where in beyond.values():
        report.warn(where, "A rating is beyond a player's range, so only a GM can bring it in.")
    return Sheets(
        tuple(each for each in read if isinstance(each, Character)),
        tuple(each for each in read if isinstance(each, Fighter)),
        tuple(f"{where}: {message}" for message, where in report.warnings.items()),
        beyond,
    )
