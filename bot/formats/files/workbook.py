"""A workbook (.xlsx, .xls or .ods) as tabs of text, read within fixed bounds."""

import io
import re
import zipfile
from functools import reduce
from itertools import islice, pairwise
from typing import TYPE_CHECKING

from bot.errors import UserError
from bot.formats.files.grid import MAX_CELLS, TOO_BIG, Grid, Spot, Tab
from bot.formats.text import at_most, clean, quote
from bot.models import limits

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_UNPACKED = 12 * 1024 * 1024
MAX_PARTS = 300
MAX_TABS = 100
MAX_STRAYS = 20
_FAR = 500, 50
"""So many empty rows, or columns, cut a cell off from the rest."""

_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_PASSWORD = "That workbook has a password. Save a copy without the password, and import that."
_TOO_MUCH_TEXT = "That workbook's cells hold too much text. Save the sheet as CSV."
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]+\d+)"(?![^<>]*t="str")[^<>]*><f[^<>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
_FILLED = re.compile(rb'<c r="([A-Z]{1,7})(\d{1,10})"[^<>]*(?<!/)>')
_TAB_PART = re.compile(r"xl/worksheets/sheet(\d{1,3})\.xml")
_SHARED = re.compile(rb' t="s"[^<>]{0,99}><v>(\d{1,9})<')


def recognises(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND))


def read_tabs(data: bytes) -> list[Tab]:
    """Each worksheet. A hidden one is named, and left unread."""
    import python_calamine as calamine  # loaded on first use, to keep an idle bot small

    if data.startswith(_COMPOUND) and _ENCRYPTED in data:
        raise UserError(_PASSWORD)
    try:
        plain, strays = _unpack(data) if data.startswith(_ZIP) else (io.BytesIO(data), {})
        book = calamine.load_workbook(plain)
        listed = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
        at_most(len(listed), MAX_TABS, "tabs in a workbook")
        tabs, cells, letters = [], 0, 0
        for number, each in enumerate(listed, start=1):
            hidden = each.visible != calamine.SheetVisibleEnum.Visible
            rows = [] if hidden else _rows(book.get_sheet_by_name(each.name))
            cells += sum(map(len, rows))
            letters += sum(len(text) for row in rows for text in row)
            if cells > MAX_CELLS or letters > MAX_UNPACKED:
                raise UserError(TOO_BIG if cells > MAX_CELLS else _TOO_MUCH_TEXT)
            title = clean(each.name[: limits.NAME])
            place = f"Tab {quote(title)}" * (len(listed) > 1)
            tabs.append(Tab(rows, title, hidden, place, strays=strays.get(number, ())))
        return tabs
    except calamine.PasswordError:
        raise UserError(_PASSWORD) from None
    except (UserError, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # damage can fail anywhere, and a panic in calamine is no Exception
        raise UserError("That is not a readable workbook. Save it again, or as CSV.") from None


def _rows(sheet: "CalamineSheet") -> Grid:
    bottom, right = sheet.end or (0, 0)
    if (bottom + 1) * (right + 1) > MAX_CELLS:
        raise UserError(TOO_BIG)
    rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    # A cell merged down several rows speaks for each of them.
    merged = 0
    for (top, left), (last, _) in sheet.merged_cell_ranges or ():
        if left <= right:
            for row in rows[top + 1 : last + 1]:
                row[left] = rows[top][left]
                merged += 1
        if merged > MAX_CELLS:
            raise UserError(TOO_BIG)
    return rows


def _text(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _unpack(data: bytes) -> tuple[io.BytesIO, dict[int, tuple[Spot, ...]]]:
    """An uncompressed copy, so that no part can lie about its size; and each tab's stray cells."""
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        listed = packed.infolist()
        if len(listed) > MAX_PARTS or sum(part.file_size for part in listed) > MAX_UNPACKED:
            raise UserError(
                f"That workbook unpacks to over {MAX_UNPACKED // 2**20} MB. Save the sheet as CSV."
            )
        parts = {}
        for part in listed:
            if part.flag_bits & 1:
                raise UserError(_PASSWORD)
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with packed.open(part) as stream:
                parts[part.filename] = stream.read(part.file_size)
    strays = {}
    for found in filter(None, map(_TAB_PART.fullmatch, parts)):
        parts[found[0]], strays[int(found[1])] = _without_strays(parts[found[0]])
    _require_sound(parts)
    plain = io.BytesIO()
    with zipfile.ZipFile(plain, "w") as copy:
        for name, content in parts.items():
            # Calamine would give an error such as #REF! as an empty cell, which reads as 0.
            copy.writestr(name, content.replace(b' t="e"', b' t="str"'))
    plain.seek(0)
    return plain, strays


def _without_strays(content: bytes) -> tuple[bytes, tuple[Spot, ...]]:
    """A few cells far out, for which calamine would make room all the way there."""
    cells = {
        (int(c[2]) - 1, reduce(lambda n, letter: n * 26 + letter - 64, c[1], 0) - 1): c.start()
        for c in islice(_FILLED.finditer(content), MAX_CELLS)
    }
    far: set[Spot] = set()
    for axis, gap in enumerate(_FAR):
        lines = sorted({spot[axis] for spot in cells})
        if edge := next((b for a, b in pairwise(lines) if b - a > gap), None):
            far |= {spot for spot in cells if spot[axis] >= edge}
    if len(far) > MAX_STRAYS or not far:
        return content, ()
    bottom, right = map(max, zip(*cells, strict=True))
    if (bottom + 1) * (right + 1) <= MAX_CELLS // 10:
        return content, ()
    for start in sorted((cells[spot] for spot in far), reverse=True):
        content = content[:start] + content[start:].partition(b"</c>")[2]
    return content, tuple(sorted(far))


def _require_sound(parts: dict[str, bytes]) -> None:
    """Calamine copies a shared string into each cell, and makes room for every empty cell."""
    sizes = [len(each) for each in parts.get("xl/sharedStrings.xml", b"").split(b"</si>")]
    letters = 0
    for content in parts.values():
        if formula := _UNCALCULATED.search(content):
            raise UserError(
                f"Cell {formula[1][:12].decode()} holds a formula with no saved result. "
                "Open the workbook in a spreadsheet, and save it again."
            )
        height = width = 0
        for cell in _FILLED.finditer(content):
            height, width = max(height, int(cell[2])), max(width, 26 ** (len(cell[1]) - 1))
        if height * width > MAX_CELLS:
            raise UserError(TOO_BIG)
        letters += sum(sizes[int(shared[1])] for shared in _SHARED.finditer(content))
    if letters > 2 * MAX_UNPACKED:
        raise UserError(_TOO_MUCH_TEXT)
