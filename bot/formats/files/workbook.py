"""An .xlsx workbook as grids of text, read within fixed bounds."""

import io
import re
import warnings
import zipfile

from bot.errors import UserError
from bot.formats.files.grid import MAX_CELLS, TOO_BIG, Grid

MAX_UNPACKED = 12 * 1024 * 1024
MAX_PARTS = 300

_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]+\d+)"(?![^<>]*t="str")[^<>]*><f[^<>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)


def read_grids(data: bytes) -> dict[str, Grid]:
    """Each worksheet, by title."""
    import openpyxl  # loaded on first use, to keep an idle bot small

    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            book = openpyxl.load_workbook(
                _unpack(data), read_only=True, data_only=True, keep_links=False
            )
            grids: dict[str, Grid] = {}
            cells = 0
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # the stated size may be a lie
                grid = grids[sheet.title] = []
                for row in sheet.iter_rows(values_only=True):
                    cells += 1 + len(row)
                    if cells > MAX_CELLS:
                        raise UserError(TOO_BIG)
                    grid.append(["" if value is None else str(value) for value in row])
            return grids
    except UserError:
        raise
    except Exception:  # a damaged workbook can fail anywhere in the zip, XML or openpyxl
        raise UserError(
            "That is not a readable .xlsx workbook. Save it again, or as CSV."
        ) from None


def _unpack(data: bytes) -> io.BytesIO:
    """An uncompressed copy. openpyxl would inflate a part that lies about its size in one gulp."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(plain, "w") as copy:
        parts = packed.infolist()
        if len(parts) > MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise UserError(
                f"That workbook unpacks to over {MAX_UNPACKED // 2**20} MB. Save the sheet as CSV."
            )
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with packed.open(part) as stream:
                content = stream.read(part.file_size)
            if formula := _UNCALCULATED.search(content):
                raise UserError(
                    f"Cell {formula[1].decode()} holds a formula with no saved result. "
                    "Open the workbook in a spreadsheet, and save it again."
                )
            copy.writestr(part.filename, content)
    return plain
