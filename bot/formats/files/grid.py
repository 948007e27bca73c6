"""Finding the sheets in a grid of text: one to a row, one to a column, or one stat to a row."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest

from bot.errors import UserError
from bot.formats.cells import Cell, Entry, Report, key_of
from bot.formats.files.formulas import restore
from bot.formats.gloria import sheets as gloria
from bot.formats.noctvale import sheets as noctvale
from bot.formats.text import clean, quote, read_int
from bot.models import limits

Grid = list[list[str]]

MAX_CELLS = 300_000
TOO_BIG = (
    f"That file has over {MAX_CELLS:,} cells. Split it, or delete what lies outside the table."
)
SEARCHED = 60
"""How many rows down, and columns across, a header may begin."""

NAME_KEYS = {"name", "character", "charactername", "fighter"}
_STAT_KEYS = {"stat", "stats", "field", "key", "skill", "attribute", "trait", "property", ""}
_TOTAL_KEYS = {"total", "totals", "sum", "grandtotal"}
_VALUE_KEYS = {"value", "rating", "score", "rank"}


def knows(label: str) -> bool:
    label = clean(label[: 2 * limits.NAME])
    return gloria.knows(label) or noctvale.knows(label)


def score(grid: Grid) -> int:
    """How many known labels lie along one row or column that has values beside it."""
    return max(_across(grid)[0], _down(grid)[0])


def read_entries(grid: Grid, report: Report, sheet: str = "") -> list[Entry]:
    """`sheet` names the worksheet, where there are several."""
    rows = _rows(grid, sheet)
    (across, top), (down, left) = _across(grid), _down(grid)
    long_form = next((n for n, row in enumerate(grid[:SEARCHED]) if _long_columns(row)), None)
    if long_form is None and down > across:
        return _one_to_a_column([row for _, row in rows], left, report)
    top = top if long_form is None else long_form
    header = [clean(label) for label in grid[top]]
    if len(header) * sum(map(any, grid)) > MAX_CELLS:  # short rows are filled out to the header
        raise UserError(TOO_BIG)
    entries = []
    for number, row in rows:
        where = row[0].where.rpartition(",")[0]
        if number < top:
            _skip(row, "above the header", report)
        elif [cell.text for cell in row] != header:  # it may repeat on every printed page
            with report.at(where):
                entries.append(Entry(where, _under(header, row, report)))
    if len(entries) > 1 and _is_total(entries[-1], entries[:-1]):
        report.warn(entries.pop().where, "The row of totals was skipped.")
    return entries if long_form is None else _one_stat_to_a_row(entries)


def _rows(grid: Grid, sheet: str) -> Iterator[tuple[int, list[Cell]]]:
    """The rows that are not empty, each with its index."""
    for number, row in enumerate(grid):
        if any(map(str.strip, row)):
            where = f"{sheet}, row {number + 1}" if sheet else f"Row {number + 1}"
            texts = enumerate(restore(text.strip()) for text in row)
            yield number, [Cell("", text, f"{where}, column {_letters(i)}") for i, text in texts]


def _across(grid: Grid) -> tuple[int, int]:
    return _best(grid[:SEARCHED])


def _down(grid: Grid) -> tuple[int, int]:
    rows = (row[:8] for row in grid[:200] if len(row) > 1)
    return _best(zip_longest(*rows, fillvalue=""))


def _best(lines: Iterable[Sequence[str]]) -> tuple[int, int]:
    """The most known labels in any line, and the first line that has so many."""
    counts = [sum(map(knows, set(line[:200]))) for line in lines] or [0]
    return max(counts), counts.index(max(counts))


def _skip(cells: list[Cell], why: str, report: Report) -> None:
    if filled := [cell for cell in cells if cell.value]:
        text = quote(" ".join(cell.text for cell in filled))
        report.warn(filled[0].where, f"{text} is {why}, and was skipped.")


def _is_total(last: Entry, above: list[Entry]) -> bool:
    """A character may be called Total, so its numbers must also be the sums of their columns."""
    if not any(key_of(cell.text) in _TOTAL_KEYS for cell in last.cells[:1]):
        return False
    sums: Counter[str] = Counter()
    for entry in above:
        sums.update(_numbers(entry))
    totals = _numbers(last)
    return any(totals.values()) and all(sums[label] == total for label, total in totals.items())


def _numbers(entry: Entry) -> dict[str, int]:
    found = {}
    for cell in entry.cells:
        with suppress(UserError):
            found[cell.label] = read_int(cell.text)
    return found


def _labelled(label: str, cell: Cell) -> Cell:
    return Cell(label, cell.value, f"{cell.where} ({label[: limits.NAME]})")


def _under(header: list[str], row: list[Cell], report: Report) -> list[Cell]:
    if any(cell.value for cell in row[len(header) :]):
        raise UserError(
            f"It has {len(row)} cells, but the header has {len(header)}. "
            "Put quotes around any value that holds the separator."
        )
    cells = []
    missing = [replace(row[0], value="")] * (len(header) - len(row))
    for label, cell in zip(header, row + missing, strict=False):
        if label:
            cells.append(_labelled(label, cell))
        elif cell.value:
            column = cell.where.rpartition(" ")[2]
            report.warn(cell.where, f"Column {column} has no heading, and was skipped.")
    return cells


def _one_to_a_column(rows: list[list[Cell]], left: int, report: Report) -> list[Entry]:
    """The labels are in column `left`. The names are in a Name row, or else beside `Stat`."""
    labels = [row[left].text if left < len(row) else "" for row in rows]
    keys = [key_of(label) for label in labels]
    first = next((n for n, key in enumerate(keys) if knows(labels[n]) and key not in _STAT_KEYS), 0)
    has_heading = first > 0 and keys[first - 1] in _STAT_KEYS
    for row in rows[: first - has_heading]:
        _skip(row, "above the table", report)
    if has_heading and NAME_KEYS.isdisjoint(keys):
        first -= 1
        named = _VALUE_KEYS.isdisjoint(key_of(cell.text) for cell in rows[first])
        labels[first] = "Name" if named else labels[first]
    columns: dict[int, list[Cell]] = {}
    for label, row in zip(labels[first:], rows[first:], strict=True):
        _skip(row[:left], "beside the table", report)
        if label and not knows(label) and not any(cell.value for cell in row[left + 1 :]):
            report.warn(row[left].where, f"{quote(label)} is unknown, and was skipped.")
        for number, cell in enumerate(row[left + 1 :]):
            if cell.value:
                columns.setdefault(number, []).append(_labelled(label, cell))
    return [Entry(cells[0].where, cells) for _, cells in sorted(columns.items())]


def _long_columns(header: list[str]) -> bool:
    """Whether a header reads `Name, Stat, Value`."""
    keys = {key_of(label[: limits.NAME]) for label in header[:SEARCHED]} - {""}
    return all(keys & wanted for wanted in (NAME_KEYS, _STAT_KEYS, _VALUE_KEYS))


def _one_stat_to_a_row(rows: list[Entry]) -> list[Entry]:
    entries: dict[str, Entry] = {}
    for row in rows:
        name, stat, value = (
            next((c for c in row.cells if key_of(c.label) in keys), Cell("", "", row.where))
            for keys in (NAME_KEYS, _STAT_KEYS, _VALUE_KEYS)
        )
        entry = entries.setdefault(name.text, Entry(row.where, []))
        entry.cells.extend(cell for cell in row.cells if cell not in (stat, value))
        entry.cells.append(Cell(stat.text, value.value, value.where))
    return list(entries.values())


def _letters(column: int) -> str:
    above, letter = divmod(column, 26)
    return (_letters(above - 1) if above else "") + chr(ord("A") + letter)
