"""The text that the official retinue builder copies from its share menu, in both its layouts."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import count, groupby

from bot.errors import UserError
from bot.formats.cells import Cell, Entry, Report, key_of
from bot.formats.names import fold
from bot.formats.noctvale import builder_gear, words
from bot.formats.noctvale.builder_gear import DOT, PROSE, Line, Reference, bare, is_dash
from bot.formats.noctvale.gear import copies
from bot.formats.noctvale.sheets import ALL_GEAR
from bot.formats.text import at_most, clean, quote, split_list
from bot.models import limits
from bot.rules.noctvale import creatures, rows
from bot.rules.noctvale.attributes import Attribute

_PROFILE = re.compile(r"M \S.{0,12}[·•∙‧] ?CC ", re.IGNORECASE)
_COST = re.compile(r"[\d,.]+ ?c", re.IGNORECASE)
_HEADING = re.compile(r"(weapons|feats|spells|equipment) ?:(.*)", re.IGNORECASE)
_COMPANION = re.compile(r"companion ?[-—–:] ?(.*)", re.IGNORECASE)
_INCHES = re.compile(r"(?<=\d)[“”″]")
_NO_DEFENSE = ("Df", "undefined")
_FLAGS = {"dualwielding": "Dual wielding", "caster": "Caster"}

Sections = dict[str, list[Line]]


def recognises(text: str) -> bool:
    return any(_PROFILE.match(clean(line[:80])) for line in text.splitlines()[:200])


def read_entries(text: str, report: Report) -> list[Entry]:
    lines = [
        Line(f"Line {number}", len(wide) - len(wide.lstrip()), _INCHES.sub('"', clean(line)))
        for number, line in enumerate(text.splitlines(), start=1)
        if clean(line) and (wide := line.expandtabs(2))
    ]
    blocks = [list(block) for rule, block in groupby(lines, _is_rule) if not rule]
    header = [] if any(_PROFILE.match(line.text) for line in blocks[0]) else blocks.pop(0)
    at_most(len(blocks) - 1, limits.FIGHTERS_PER_PLAYER, "fighters for one player")
    reference = Reference()
    for block in [each for each in blocks if key_of(each[0].text) == "rulesreference"]:
        reference.read(block)
        report.warn(block[0].where, PROSE)
        blocks.remove(block)
    families = []
    for block in blocks:
        with report.at(block[0].where):
            families.append(_family(block, reference, report))
    if skipped := [quote(line.text) for line in header[1:20] if line.depth <= header[0].depth]:
        report.warn(header[1].where, f"Skipped from the header: {', '.join(skipped)}.")
    shared = [ALL_GEAR, *(Cell("Retinue", line.text, line.where) for line in header[:1])]
    return [Entry(each.where, [*shared, *each.cells]) for each in _numbered(families, report)]


def _is_rule(line: Line) -> bool:
    """`---`, which a word processor may have turned into one long dash."""
    return is_dash(line.text) and line.text != "-"


def _family(block: list[Line], reference: Reference, report: Report) -> list[Entry]:
    """A fighter and then its companions. Each one's first cells are its name and class."""
    at = next((i for i, line in enumerate(block) if _PROFILE.match(line.text)), 0)
    listed = [i for i, line in enumerate(block[: min(at, 2)]) if DOT.search(line.text)]
    if not listed and at < 2:
        raise UserError("A fighter needs a name, a line of keywords, and then the attribute line.")
    start = listed[-1] if listed else 1
    kinds = block[start]
    *keywords, last = map(clean, DOT.split(kinds.text))
    role = keywords.pop(0) if keywords and not words.DOMAINS.exact(keywords[0]) else ""
    domain = next(filter(None, map(words.DOMAINS.exact, keywords)), None)
    ancestry = Cell("Ancestry", last, kinds.where)
    cells = [
        Cell("Name", block[0].text if start else "", block[0].where),
        Cell("Class", role, kinds.where),
        ancestry,
        Cell("Domain", domain, kinds.where),
        *_attributes(block[at]),
    ]
    for line in block[start + 1 : at]:
        if _COST.fullmatch(line.text):
            cells.append(Cell("Cost", re.sub(r"\D", "", line.text), line.where))
        elif key_of(line.text).endswith("beastmark"):
            keywords.append(line.text)
        else:
            report.warn(line.where, f"{quote(line.text)} was skipped.")
    sections, companions = _sections(block[at:], report)
    keywords = [word for word in keywords if not domain or fold(word) != fold(domain)]
    keywords += [line.text for line in sections["keywords"]]
    cells += [
        Cell("Keywords", keywords, kinds.where),
        Cell("Feats", [bare(line.text) for line in sections["feats"]], kinds.where),
        *_gear(sections, domain, reference, report),
    ]
    return [Entry(block[0].where, cells), *(_companion(each, ancestry) for each in companions)]


def _attributes(line: Line) -> list[Cell]:
    pairs = (clean(part).partition(" ")[::2] for part in DOT.split(line.text))
    cells = [Cell(label, value, f"{line.where} ({label})") for label, value in pairs]
    # The book gives creatures no Df, and the builder prints that as it is.
    cells = [replace(c, value="3") if (c.label, c.value) == _NO_DEFENSE else c for c in cells]
    found = {key_of(cell.label) for cell in cells if cell.value}
    for attribute in Attribute:
        if attribute is not Attribute.DEFENSE and key_of(attribute) not in found:  # older: no Df
            raise UserError(f"The attribute line has no {attribute}.")
    return cells


def _sections(lines: list[Line], report: Report) -> tuple[Sections, list[list[Line]]]:
    """What follows the attribute line, which comes first: items by section, and companions."""
    sections: Sections = defaultdict(list)
    companions: list[list[Line]] = []
    margin, title, item_depth = lines[0].depth, "", None
    unindented = all(line.depth == margin for line in lines)
    for line in lines[1:]:
        outer = line.depth <= margin
        if _PROFILE.match(line.text):
            if title != "companion" or companions[-1][1:]:
                raise UserError(
                    f"{line.where} holds a second fighter's attributes. Put --- between fighters."
                )
            companions[-1].append(line)
        elif outer and (found := _COMPANION.fullmatch(line.text)):
            title = "companion"
            companions.append([replace(line, text=found[1])])
        elif title == "companion" and key_of(line.text).startswith("tether"):
            companions[-1].append(line)
        elif outer and (found := _HEADING.fullmatch(line.text)):
            items = [replace(line, text=name) for name in split_list(found[2])]
            sections[found[1].lower()] += items
            title, item_depth = "" if items else found[1].lower(), None
        elif outer and key_of(bare(line.text)) in _FLAGS:
            title = ""
            sections["keywords"].append(replace(line, text=_FLAGS[key_of(bare(line.text))]))
        elif title == "weapons" and (unindented or not outer or "|" in line.text):
            sections[title].append(line)
        elif title not in ("", "companion") and (unindented or not outer):
            item_depth = line.depth if item_depth is None else item_depth
            if line.depth > item_depth or bare(line.text).endswith("."):
                report.warn(line.where, PROSE)
            else:
                sections[title].append(line)
        elif not outer:
            report.warn(line.where, PROSE)
        elif len(line.text) > limits.NAME or re.search(r"[:|]|\.$", line.text):
            title = "unknown"
            sections[title].append(line)
        else:  # in the older layout a feat is a heading of its own
            title = ""
            sections["feats"].append(line)
    for line in sections["unknown"]:
        report.warn(line.where, f"{quote(line.text)} was skipped.")
    return sections, companions


def _gear(
    sections: Sections, domain: str | None, reference: Reference, report: Report
) -> list[Cell]:
    weapons, carried = builder_gear.read_weapons(sections["weapons"], report)
    spells = [reference.spell(line, domain, report) for line in sections["spells"]]
    for weapon in filter(builder_gear.has_focus, weapons):
        weapon.setdefault("focus", reference.focus(spells))
    worn: dict[str, Cell] = {}
    others: list[str] = []
    for line in (carried := carried + sections["equipment"]):
        name, number = copies(line.text)
        armor = words.ARMORS.exact(re.sub("(?i)armour", "armor", name))
        label, piece = ("Armor", armor) if armor else ("Shield", words.SHIELDS.exact(name))
        if piece and label not in worn:
            worn[label] = Cell(label, piece.value, line.where)
            number -= 1
        if piece and number > 0:
            report.warn(line.where, f"{quote(name)} is a spare, so it is kept as equipment.")
        others += [f"{bare(name) if ':' in name else name} ×{number}"] * (number > 0)
    lists = (
        ("Weapons", weapons, sections["weapons"]),
        ("Spells", spells, sections["spells"]),
        ("Equipment", others, carried),
    )
    return [*worn.values(), *(Cell(label, v, at[0].where) for label, v, at in lists if at)]


def _companion(lines: list[Line], ancestry: Cell) -> Entry:
    name, *rest = lines
    if not (rest and _PROFILE.match(rest[0].text)):
        raise UserError(f"The companion {quote(name.text)} has no attribute line.")
    # A swarm's Might is printed as 0, which plays as a dash does.
    attributes = [replace(c, value="-") if c.value == "0" else c for c in _attributes(rest[0])]
    parts = (part for line in rest[1:] for part in DOT.split(line.text))
    keywords = [part for part in parts if "handler" not in part.lower()]
    role = creatures.class_of(row) if (row := rows.creature(name.text)) else "Companion"
    cells = [Cell("Name", name.text, name.where), Cell("Class", role, name.where)]
    return Entry(
        name.where, [*cells, ancestry, *attributes, Cell("Keywords", keywords, name.where)]
    )


def _numbered(families: list[list[Entry]], report: Report) -> list[Entry]:
    """Blank and repeated names get numbers, and companions then get their handler's name."""
    entries = [entry for family in families for entry in family]
    printed = {fold(entry.cells[0].text) for entry in entries}
    taken: set[str] = set()
    for entry in entries:
        cell, role = entry.cells[:2]
        name = cell.text
        if not name or fold(name) in taken:
            stem = (name or role.text or "Fighter")[: limits.NAME - 6]
            shape = "{} ({})" if stem[-1].isdigit() else "{} {}"
            tries = (shape.format(stem, n) for n in count(2 if name else 1))
            name = next(each for each in tries if fold(each) not in printed | taken)
            who = f"Another {quote(cell.text)}" if cell.text else "A fighter with no name"
            report.warn(cell.where, f"{who} is called {quote(name)} here.")
            entry.cells[0] = replace(cell, value=name)
        taken.add(fold(name))
    for handler, *companions in families:
        for each in companions:
            each.cells.append(Cell("Handler", handler.cells[0].text, each.where))
    return entries
