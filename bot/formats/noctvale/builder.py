"""The text that the official retinue builder copies from its share menu."""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from bot.errors import UserError
from bot.formats.cells import Cell, Entry, Report, key_of
from bot.formats.noctvale import words
from bot.formats.noctvale.sheets import TABLE_WEAPONS, copies
from bot.formats.text import at_most, clean, plain_signs, quote
from bot.models import limits
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.gear import Keyword

_DOT = re.compile(r"[·•∙‧]")
_PROFILE = re.compile(r"M \S.{0,12}[·•∙‧] ?CC ", re.IGNORECASE)
_COST = re.compile(r"[\d,.]+ ?c", re.IGNORECASE)
_HEADING = re.compile(r"([^:|]{1,40}):|(companion) ?[-—–].*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Line:
    where: str
    depth: int
    text: str

    @property
    def is_rule(self) -> bool:
        """`---`, which a word processor may have turned into one long dash."""
        return not plain_signs(self.text).strip("- ") and self.text != "-"


def recognises(text: str) -> bool:
    return any(_PROFILE.match(clean(line[:80])) for line in text.splitlines()[:200])


def read_entries(text: str, report: Report) -> list[Entry]:
    lines = [
        _Line(f"Line {number}", len(wide) - len(wide.lstrip()), clean(line))
        for number, line in enumerate(text.splitlines(), start=1)
        if clean(line) and (wide := line.expandtabs(2))
    ]
    blocks = [list(block) for rule, block in groupby(lines, lambda line: line.is_rule) if not rule]
    header = [] if any(_PROFILE.match(line.text) for line in blocks[0]) else blocks.pop(0)
    if header[1:]:
        report.warn(header[1].where, "The header was skipped, but for the retinue's name.")
    entries = []
    for block in blocks:
        with report.at(block[0].where):
            named = [Cell("Retinue", line.text, line.where) for line in header[:1]]
            entries.append(Entry(block[0].where, [*named, *_fighter(block, report)]))
    return entries


def _fighter(block: list[_Line], report: Report) -> list[Cell]:
    at = next((i for i, line in enumerate(block) if _PROFILE.match(line.text)), 0)
    if at < 2:
        raise UserError("A fighter needs a name, a line of keywords, and then the attribute line.")
    name, kinds, profile = block[0], block[1], block[at]
    *keywords, ancestry = map(clean, _DOT.split(kinds.text))
    domain = next(filter(None, map(words.DOMAINS.exact, keywords)), None)
    report.warn(kinds.where, "Classes, keywords and costs were skipped.")
    for line in block[2:at]:
        if not _COST.fullmatch(line.text):
            report.warn(line.where, f"{quote(line.text)} was skipped.")
    cells = [
        Cell("Name", name.text, name.where),
        Cell("Ancestry", ancestry, kinds.where),
        Cell("Domain", domain, kinds.where),
        *_attributes(profile),
    ]
    for title, heading, body in _sections(block[at + 1 :]):
        if title == "weapons":
            cells.append(Cell("Weapons", _weapons(body, report), heading.where))
        elif title == "spells":
            cells.append(Cell("Spells", _spells(body, domain, report), heading.where))
        elif title == "equipment":
            cells += _equipment(body, report)
        else:
            report.warn(heading.where, f"{quote(heading.text)} of {name.text} was skipped.")
    return cells


def _attributes(line: _Line) -> list[Cell]:
    pairs = (clean(part).partition(" ")[::2] for part in _DOT.split(line.text))
    cells = [Cell(label, value, f"{line.where} ({label})") for label, value in pairs]
    found = {key_of(cell.label) for cell in cells if cell.value}
    for attribute in Attribute:
        if attribute is not Attribute.DEFENSE and key_of(attribute) not in found:  # older: no Df
            raise UserError(f"The attribute line has no {attribute}.")
    return cells


def _sections(lines: list[_Line]) -> list[tuple[str, _Line, list[_Line]]]:
    sections: list[tuple[str, _Line, list[_Line]]] = []
    for line in lines:
        title = sections[-1][0] if sections else None
        if _PROFILE.match(line.text) and title != "companion":
            raise UserError(
                f"{line.where} holds a second fighter's attributes. Put --- between fighters."
            )
        heading = _HEADING.fullmatch(line.text)
        if title is None or (heading and line.depth <= sections[0][1].depth):
            sections.append((key_of(heading[1] or heading[2]) if heading else "", line, []))
        else:
            sections[-1][2].append(line)
    return sections


def _outermost(body: list[_Line], report: Report) -> list[_Line]:
    """A section's own items. Deeper lines are their rules."""
    for line in body:
        if line.depth > body[0].depth:
            report.warn(line.where, "Rules text was skipped.")
    return [line for line in body if line.depth <= body[0].depth]


def _weapons(body: list[_Line], report: Report) -> list[dict[str, Any]]:
    weapons: list[dict[str, Any]] = []
    for line in body:
        row = [clean(part) for part in line.text.split("|")]
        if len(row) == 1 and weapons:
            _apply_rule(weapons[-1], line, report)
        elif len(row) != 4:
            raise UserError(f"{line.where} should read: name | slots | Mt | Sk.")
        elif key_of(row[1]) != "slots":
            name, count = copies(row[0])
            weapon = {"name": name, "might": row[2] or "-", "skill": row[3] or "-", "keywords": []}
            if key_of(name) not in TABLE_WEAPONS:
                weapon["keywords"] = [Keyword.ONE_HAND.value] if row[1] == "1" else []
                advice = "If it shoots, enter it again with /fighter weapon."
                report.warn(line.where, f"{quote(name)} is not in the weapon table. {advice}")
            weapons += [weapon] * count
            at_most(len(weapons), limits.WEAPONS, "weapons on a fighter")
    return weapons


def _apply_rule(weapon: dict[str, Any], line: _Line, report: Report) -> None:
    if primer := re.match(r"primer\D{0,8}(\d+)", line.text, re.IGNORECASE):
        weapon["primer"] = primer[1]
        return
    named = re.split(r"[,·]", re.split(r"[:(—–]", line.text)[0])
    keywords = [words.KEYWORDS.exact(part) for part in named]
    weapon["keywords"] += [keyword.value for keyword in keywords if keyword]
    if not all(keywords):
        report.warn(line.where, "Rules text was skipped.")


def _spells(body: list[_Line], domain: str | None, report: Report) -> list[dict[str, Any]]:
    spells = []
    for line in _outermost(body, report):
        name = clean(re.split(r"[(:]", line.text)[0])
        report.warn(line.where, f"{quote(name)} has no numbers yet. /cast asks for them once.")
        spells.append({"name": name, "domain": domain})
    return spells


def _equipment(body: list[_Line], report: Report) -> list[Cell]:
    cells = []
    for line in _outermost(body, report):
        name = copies(line.text)[0]
        if armor := words.ARMORS.exact(re.sub("(?i)armour", "armor", name)):
            cells.append(Cell("Armor", armor.value, line.where))
        elif shield := words.SHIELDS.exact(name):
            cells.append(Cell("Shield", shield.value, line.where))
        else:
            report.warn(line.where, f"The equipment {quote(name)} was skipped.")
    return cells
