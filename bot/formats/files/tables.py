"""Tables: labels along one line, and a sheet on each line after it."""

from collections import Counter
from contextlib import suppress
from itertools import pairwise

from bot.errors import UserError
from bot.formats.cells import MAX_LABELS, Cell, Entry, Report, key_of
from bot.formats.files.grid import MAX_CELLS, SEARCHED, TOO_BIG, Tab, count_labels
from bot.formats.files.labels import (
    NAME_KEYS,
    NOTE_KEYS,
    STAT_KEYS,
    TOTAL_KEYS,
    VALUE_KEYS,
    is_heading,
    is_name,
    is_number,
    knows,
    label_in,
    takes_number,
)
from bot.formats.gloria.sheets import is_rating
from bot.formats.text import at_most, clean, quote, read_int
from bot.models import limits

_NEAR = ((1, 0), (0, 1), (0, 2), (0, 3), (0, 4))
_AVERAGES = {"average", "averages", "avg", "mean"}
_GROUPS = {"npcs": True, "nonplayercharacters": True} | dict.fromkeys(
    ("pcs", "players", "playercharacters", "party"), False
)
"""Headings that part a table, and whether the rows under each are NPCs."""


def read_table(tab: Tab, report: Report) -> list[Entry] | None:
    """The sheets, a row or a column to each. None if the tab is no table."""
    names = [spot for spot in tab.filled(SEARCHED) if is_name(tab[spot])]
    if not names:
        return None
    for top, left in dict(reversed(names)).items():
        if _is_long(tab.rows[top]):
            return _one_stat_to_a_row(_read(tab, top, left, report))
    top, left = max(names, key=lambda spot: count_labels(tab.rows[spot[0]]))
    if _is_table(tab, top, left, least=1):
        top = next(r for r, c in names if r == top or (c == left and _is_header(tab, r, c)))
        return _read(tab, top, left, report)
    top, left = names[0]
    if len(names) == 1 and _is_table(turned := tab.turn(), left, top, least=2):
        return _read(turned, left, top, report)
    return None


def _is_table(tab: Tab, top: int, left: int, least: int) -> bool:
    """A form also has a Name, but its other labels are scattered, and it has one value for each."""
    header, body = _header(tab, top, left)
    known = [n for n, label in enumerate(header[:SEARCHED]) if n != left and knows(label)]
    rated = [n for n in known if takes_number(header[n])]
    if any(is_number(tab[top, n + 1]) for n in rated):
        return False
    under = next(filter(None, (tab[top + n, left] for n in (1, 2, 3))), "")
    beside = filter(None, (tab[top, left - 1], tab[top, left + 1]))
    if is_heading(under) and not all(knows(text) or is_heading(text) for text in beside):
        return False  # a form's Name and its value, level with a block of labels
    sheets = sum(
        bool(tab[row, left])
        and not (knows(tab[row, left]) or is_heading(tab[row, left]) or is_number(tab[row, left]))
        and any(is_number(tab[row, n]) if rated else tab[row, n] for n in rated or known)
        for row in range(body, min(len(tab.rows), body + SEARCHED))
    )
    scattered = any(
        not top <= row < body
        and takes_number(tab[row, column])
        and (is_rating(label_in(tab[row, column])) or (row, column) != (body, left))  # or Will
        and any(is_number(tab[row + down, column + across]) for down, across in _NEAR)
        for row, column in tab.filled(SEARCHED)
    )
    if least > 1:
        return sheets >= least and not scattered
    if scattered:
        return sheets > 1
    below = [tab[row, left] for row in range(body, min(len(tab.rows), body + SEARCHED))]
    if body > top + 1 and all(not text or is_heading(text) for text in below):
        return False  # a Name with its value beside it, over a block of labels
    others = (label_in(tab[spot]) for spot in tab.filled(SEARCHED))
    return bool(known) or (
        bool(below) and not any(map(knows, below)) and not any(map(is_rating, others))
    )


def _is_header(tab: Tab, row: int, left: int) -> bool:
    texts = tab.rows[row]
    return (
        is_name(tab[row, left])
        and not any(map(is_number, texts))
        and (count_labels(texts) > 1 or key_of(tab[row, left]) == "name")
    )


def _header(tab: Tab, top: int, left: int) -> tuple[list[str], int]:
    """The labels, which may take two rows, and the row after them."""
    header = [label_in(text) or clean(text[: 2 * limits.NAME]) for text in tab.rows[top]]
    lower = tab.rows[top + 1] if top + 1 < len(tab.rows) else []
    if (
        tab[top + 1, left] not in ("", tab[top, left])
        or any(map(is_number, lower))
        or not any(knows(text) or key_of(text) in VALUE_KEYS for text in lower)
    ):
        return header, top + 1
    header += [""] * (len(lower) - len(header))
    group = ""
    for column, text in enumerate(lower):
        group = header[column] or group
        if key_of(text) in VALUE_KEYS:
            header[column] = group
        elif text:
            header[column] = label_in(text) or clean(text[: 2 * limits.NAME])
    return header, top + 2


def _read(tab: Tab, top: int, left: int, report: Report) -> list[Entry]:
    entries: list[Entry] = []
    header: list[str] = []
    body, cells, group = 0, 0, list[Cell]()
    for row, texts in enumerate(tab.rows):
        if row < body or not any(texts):
            continue
        if (heading := key_of("".join(texts[:SEARCHED]))) in _GROUPS:
            group = [Cell("NPC", "yes", tab.line(row))] * _GROUPS[heading]
            continue
        if row < top:
            tab.skip(((row, n) for n in range(len(texts))), "is outside the table", report)
        elif row == top or _is_header(tab, row, left):  # it repeats, or another table begins
            header, body = _header(tab, row, left)
            if len(header) * len(tab.rows) > 4 * MAX_CELLS:  # short rows are filled out
                raise UserError(TOO_BIG)
            at_most(sum(map(bool, header)), MAX_LABELS, "labels on a sheet")
        elif _is_stray(tab, row, left):
            tab.skip(((row, n) for n in range(len(texts))), "is outside the table", report)
        elif tab.turned and key_of(tab[row, left]) in NOTE_KEYS:
            report.warn(tab.line(row), f"{quote(tab[row, left])} is no sheet, and was skipped.")
        elif (cells := cells + sum(map(bool, header))) > MAX_CELLS:
            raise UserError(TOO_BIG)
        else:
            with report.at(tab.line(row)):
                entries.append(Entry(tab.line(row), _under(header, tab, row, report) + group))
    if len(entries) > 2 and any(key_of(c.value) in _AVERAGES for c in entries[-1].cells[:1]):
        report.warn(entries.pop().where, "The row of averages was skipped.")
    return _without_totals(entries, report)


def _is_stray(tab: Tab, row: int, left: int) -> bool:
    """One cell with no name, after an empty row."""
    return not (tab[row, left] or any(tab.rows[row - 1])) and sum(map(bool, tab.rows[row])) == 1


def _under(header: list[str], tab: Tab, row: int, report: Report) -> list[Cell]:
    texts = tab.rows[row]
    if any(texts[len(header) :]):
        raise UserError(
            f"It has {len(texts)} cells, but the header has {len(header)}. "
            "Put quotes around any value that holds the separator."
        )
    tab.skip(((row, n) for n, label in enumerate(header) if not label), "has no heading", report)
    return [tab.cell(label, (row, n)) for n, label in enumerate(header) if label]


def _without_totals(entries: list[Entry], report: Report) -> list[Entry]:
    """A character may be called Total, so its numbers must also be the sums of their columns."""
    marked = [
        n
        for n, entry in enumerate(entries)
        if any(
            key_of(c.value) in TOTAL_KEYS
            for c in entry.cells
            if c is entry.cells[0] or is_name(c.label)
        )
    ]
    if not marked:
        return entries
    sums: Counter[str] = Counter()
    for entry in entries[: marked[-1]]:
        sums.update(_numbers(entry))
    totals = _numbers(entries[marked[-1]])
    if any(totals.values()) and all(sums[label] == total for label, total in totals.items()):
        report.warn(entries.pop(marked[-1]).where, "The row of totals was skipped.")
    return entries


def _numbers(entry: Entry) -> dict[str, int]:
    found = {}
    for cell in entry.cells:
        with suppress(UserError):
            found[cell.label] = read_int(cell.text)
    return found


def _is_long(header: list[str]) -> bool:
    """Whether a header reads `Name, Stat, Value`."""
    keys = {key_of(label) for label in header[:SEARCHED]} - {""}
    named = any(is_name(a) and (not b or is_heading(b)) for a, b in pairwise([*header, ""]))
    return named and all(keys & wanted for wanted in (STAT_KEYS, VALUE_KEYS))


def _one_stat_to_a_row(rows: list[Entry]) -> list[Entry]:
    entries: dict[str, Entry] = {}
    for row in rows:
        name, stat, value = (
            next((c for c in row.cells if key_of(c.label) in keys), Cell("", "", row.where))
            for keys in (NAME_KEYS, STAT_KEYS, VALUE_KEYS)
        )
        entry = entries.setdefault(name.text, Entry(row.where, []))
        entry.cells.extend(cell for cell in row.cells if cell not in (stat, value))
        entry.cells.append(Cell(label_in(stat.text) or stat.text, value.value, value.where))
    return list(entries.values())
