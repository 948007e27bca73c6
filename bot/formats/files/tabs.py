"""From the tabs of a file to its sheets: which tabs and rows count, and which belong together."""

import re
from dataclasses import replace

from bot.errors import UserError
from bot.formats.cells import Cell, Entry, Report, key_of
from bot.formats.files import labels
from bot.formats.files.blocks import skip_asides
from bot.formats.files.forms import raise_captions, read_form
from bot.formats.files.formulas import restore
from bot.formats.files.grid import SEARCHED, Tab
from bot.formats.files.parcels import is_fighter
from bot.formats.files.tables import read_table
from bot.formats.gloria import sheets as gloria
from bot.formats.text import clean, quote
from bot.models import limits

_NPCS = re.compile(r"(?<![a-z])(?:npc|non.?player)", re.IGNORECASE)
_BOTH = re.compile(r"[&+/,]|\band\b", re.IGNORECASE)
_PLAYERS = re.compile(r"\b(?:pcs?|party|players|characters|heroes)\b", re.IGNORECASE)
_UNTICKED = {"", "false", "no", "☐"}


def read_tabs(tabs: list[Tab], report: Report) -> list[Entry]:
    """The sheets. What became of each tab goes in the report."""
    # A tab's notes are kept apart, since nobody needs those of one that is skipped.
    reports = [Report(problems=report.problems) for _ in tabs]
    tabs = skip_asides(list(zip(map(_tidied, tabs), reports, strict=True)))
    read = [(_read(tab, notes), notes) for tab, notes in zip(tabs, reports, strict=True)]
    # A file of nothing but names is a list of blank sheets.
    only_names = not any(_holds_something(entry) for entries, _ in read for entry in entries)
    kept: list[tuple[Tab, list[Entry]]] = []
    for tab, (entries, notes) in zip(tabs, read, strict=True):
        sheets = [e for e in entries if (_is_person(e) if only_names else _holds_something(e))]
        if not only_names and not any(map(_is_playable, sheets)) and len(tabs) > 1:
            sheets = []
        if sheets:
            for message, where in notes.warnings.items():
                report.warn(where, message)
            _warn_of_names(entries, sheets, report)
        kept.append((tab, [_as_npc(each) for each in sheets] if _for_npcs(tab) else sheets))
        report.tabs += [f"{quote(tab.title)}: {_outcome(tab, kept[-1][1])}"] * (len(tabs) > 1)
    return _joined(kept, report)


def _tidied(tab: Tab) -> Tab:
    return replace(tab, rows=[[restore(text.strip()) for text in row] for row in tab.rows])


def _read(tab: Tab, notes: Report) -> list[Entry]:
    for spot in tab.strays:
        notes.warn(tab.where(spot), "A cell far from the rest was skipped.")
    raise_captions(tab)
    _label_the_names(tab)
    entries = read_table(tab, notes)
    return read_form(tab, notes) if entries is None else entries


def _label_the_names(tab: Tab) -> None:
    """A table's names may have no label: they follow a corner that is empty, or says Stat."""
    spots = list(tab.filled(SEARCHED))
    if any(labels.is_name(tab[spot].partition(":")[0]) for spot in spots):
        return
    first = next((s for s in spots if labels.knows(tab[s]) and not labels.is_heading(tab[s])), None)
    if first is None:
        return
    row, column = first
    for (r, c), name in (
        ((row - 1, column), (row - 1, column + 1)),
        ((row, column - 1), (row + 1, column - 1)),
    ):
        text = tab[name]
        is_value = text and not (
            labels.knows(text) or labels.is_heading(text) or labels.is_number(text)
        )
        if min(r, c) >= 0 and is_value and key_of(tab[r, c]) in labels.STAT_KEYS:
            tab.rows[r][c] = "Name"
            return


def _said(entry: Entry, key: str) -> str:
    return next((key_of(cell.value) for cell in entry.cells if key_of(cell.label) == key), "")


def _name(entry: Entry) -> str:
    names = (cell.value for cell in entry.cells if labels.is_name(cell.label))
    return clean(next(filter(None, names), "")[: 2 * limits.NAME])


def _holds_something(entry: Entry) -> bool:
    """Footnotes and unticked boxes are nothing, and so are the zeros of a row with no name."""
    named, fighter = bool(_name(entry)), is_fighter(entry)
    return any(
        (labels.knows if fighter else gloria.knows)(cell.label)
        and not labels.is_name(cell.label)
        and key_of(cell.label) != "retinue"
        and cell.value.lower() not in _UNTICKED
        and (named or cell.value.strip("0.,+-–—"))
        for cell in entry.cells
    )


def _is_playable(entry: Entry) -> bool:
    """A list of weapons or spells shares labels with fighters, but has no Ancestry."""
    return not is_fighter(entry) or any(key_of(cell.label) == "ancestry" for cell in entry.cells)


def _is_person(entry: Entry) -> bool:
    return bool(_name(entry)) and labels.THING_KEYS.isdisjoint(key_of(c.label) for c in entry.cells)


def _warn_of_names(entries: list[Entry], sheets: list[Entry], report: Report) -> None:
    taken = set(map(id, sheets))
    for entry in entries:
        if id(entry) not in taken and (name := _name(entry)):
            report.warn(entry.where, f"{quote(name)} holds nothing of a sheet's, and was skipped.")


def _for_npcs(tab: Tab) -> bool:
    mixed = _BOTH.search(tab.title) and _PLAYERS.search(tab.title)
    return bool(_NPCS.search(tab.title)) and not mixed


def _as_npc(entry: Entry) -> Entry:
    if is_fighter(entry) or _said(entry, "npc") == "no":
        return entry
    cells = [cell for cell in entry.cells if key_of(cell.label) != "npc"]
    return Entry(entry.where, [*cells, Cell("NPC", "yes", entry.where)])


def _outcome(tab: Tab, sheets: list[Entry]) -> str:
    if tab.hidden:
        return "hidden, so skipped"
    if not sheets:
        return "no character or fighter, so skipped"
    names = [name for entry in sheets if (name := _name(entry))]
    listed = ", ".join(names[:3]) + f" and {len(names) - 3} more" * (len(names) > 3)
    return f"{'NPCs: ' * _for_npcs(tab)}{listed}" if names else "added to another tab's sheet"


def _joined(kept: list[tuple[Tab, list[Entry]]], report: Report) -> list[Entry]:
    """A sheet may go on in another tab: under its name, or without one if there is no doubt."""
    joined: list[Entry] = []
    earlier: dict[tuple[object, ...], Entry] = {}
    nameless: list[tuple[Tab, Entry]] = []
    for tab, sheets in kept:
        here: dict[tuple[object, ...], Entry] = {}
        for entry in sheets:
            key = (
                _name(entry).casefold(),
                _for_npcs(tab),
                _said(entry, "retinue"),
                _said(entry, "owner"),
            )
            if not any(labels.is_name(cell.label) for cell in entry.cells):
                nameless.append((tab, entry))
            elif key[0] and key in earlier:
                earlier[key].cells.extend(c for c in entry.cells if not labels.is_name(c.label))
            else:
                joined.append(entry)
                here[key] = entry
        earlier |= here
    for tab, entry in nameless:
        alike = {key: each for key, each in earlier.items() if key[1] == _for_npcs(tab)}
        owners = [e for e in alike.values() if _is_titled(tab, e)] or list(alike.values())
        with report.at(entry.where):
            if len(owners) > 1:
                raise UserError(f"Whose is the tab {quote(tab.title)}? Add a Name to it.")
            if owners:
                owners[0].cells.extend(entry.cells)
            else:
                joined.append(entry)
    return joined


def _is_titled(tab: Tab, entry: Entry) -> bool:
    return bool(re.search(rf"\b{re.escape(_name(entry))}\b", tab.title, re.IGNORECASE))
