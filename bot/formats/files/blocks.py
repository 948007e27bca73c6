"""The blocks of a file that are no part of a sheet: gear, logs, price lists and glossaries.

A block is a run of headings and the records under it. It is judged by what its headings say
its numbers are, and by whether its names have ratings. What is left is read as a table or a form.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, groupby, islice, takewhile

from bot.formats.cells import MAX_LABELS, Report, key_of
from bot.formats.files.grid import SEARCHED, Spot, Tab, owner_of
from bot.formats.files.labels import (
    LIST_KEYS,
    STAT_KEYS,
    THING_KEYS,
    VALUE_KEYS,
    is_heading,
    is_name,
    is_number,
    is_stat,
    is_xp,
    knows,
    label_in,
)
from bot.formats.gloria import sheets as gloria
from bot.formats.gloria.stats import SKILLS
from bot.formats.text import clean, quote
from bot.models import limits

_LOG = {"date", "session", "when", "day", "week", "reason", "event", "log", "history", "ledger"}
_GLOSS = {"term", "meaning", "definition", "glossary", "page", "reference"}
_PRICE = {"cost", "price", "spent", "paid", "raise", "gained", "earned", "amount", "new"}
_FILLER = {"xp", "total", "rank", "level", "skill", "next", "from", "to", "per", "of", "in", "no"}
_FILLER |= {"each", "unit", "kg", "lb", "gp", "crown", "played", "number", "game", "on", "for", ""}
_TITLE = re.compile(r"\b(?:log|history|ledger|prices|price list|costs|xp cost|glossary)\b", re.I)
_ASIDE = _LOG | _GLOSS | _PRICE | THING_KEYS | {"relation", "relationship", "count"}


def _words(*texts: str) -> set[str]:
    """The words of those that are plainly headings: `XP cost` is, and `Ada Price` is not."""
    found = (re.findall(r"[a-z]+", text[: limits.NAME].lower()) for text in texts)
    each = ({word.removesuffix("s") for word in words} for words in found)
    return {word for words in each if words <= _ASIDE | _FILLER for word in words}


@dataclass(frozen=True, slots=True)
class _Block:
    tab: Tab
    top: int
    columns: range
    body: range

    def row(self, row: int) -> list[str]:
        return [self.tab[row, column] for column in self.columns]

    def under(self, column: int) -> list[str]:
        return [text for row in self.body if (text := self.tab[row, column])]

    def cells(self) -> list[str]:
        return [text for row in (self.top, *self.body[:SEARCHED]) for text in self.row(row)]

    @property
    def title(self) -> str:
        first, *rest = self.row(self.top - 1)
        alone = not (any(rest) or any(self.row(self.top - 2)) or is_number(first))
        return first if alone and not is_name(first) else ""

    @property
    def has_series_of_xp(self) -> bool:
        heads = (n for n in self.columns if is_xp(self.tab[self.top, n]))
        return any(sum(map(is_number, self.under(n)[:3])) > 1 for n in heads)

    @property
    def prices_ranks(self) -> bool:
        """`Skill|Rank|Cost` heads a price list, or a sheet's own ranks and what they cost."""
        heads = self.row(self.top)
        return (
            any(key_of(head) in VALUE_KEYS for head in heads)
            and bool(_words(*heads) & {"cost", "price"})
            and any(map(is_stat, self.cells()))
        )

    def skip(self, report: Report) -> None:
        said = quote(clean((self.title or ", ".join(self.row(self.top)))[: 2 * limits.NAME]))
        where = self.tab.where((self.top, self.columns[0]))
        report.warn(where, f"The table {said} is no part of a sheet, and was skipped.")
        for row in range(self.top - bool(self.title), self.body.stop):
            texts, left = self.tab.rows[row], self.columns.start
            texts[left : self.columns.stop] = [""] * len(texts[left : self.columns.stop])


def skip_asides(tabs: list[tuple[Tab, Report]]) -> list[Tab]:
    """The tabs without those blocks. Each that goes is noted in its tab's report."""
    people = _People([tab for tab, _ in tabs])
    kept = []
    for tab, report in tabs:
        for block in _blocks(tab):
            if _is_aside(block, people):
                block.skip(report)
            elif block.prices_ranks:
                doubt = "This table was read as ranks. If it is a price list, take it out."
                report.warn(tab.where((block.top, block.columns[0])), doubt)
        for block in _under_titles(tab):
            if _is_titled_aside(block.title, block.cells()):
                block.skip(report)
        if tabs[1:] and _is_titled_aside(tab.title, [tab[spot] for spot in tab.filled(SEARCHED)]):
            tab.rows.clear()
        # A price list or a log may also run across the page.
        if any(is_xp(tab[r, c]) and is_number(tab[r, c + 2]) for r, c in tab.filled(SEARCHED)):
            for block in _blocks(turned := tab.turn()):
                heads = block.row(block.top)
                if block.has_series_of_xp and not any(is_stat(h) or is_name(h) for h in heads):
                    block.skip(report)
                    tab = turned.turn()
        kept.append(tab)
    return kept


def _blocks(tab: Tab) -> Iterator[_Block]:
    return islice((b for row in range(len(tab.rows[:SEARCHED])) for b in _headed(tab, row)), 200)


def _under_titles(tab: Tab) -> Iterator[_Block]:
    """Records with a title and no headings. The first stands in for those."""
    titles = (
        s for s in tab.filled(SEARCHED) if _TITLE.search(tab[s][: limits.NAME]) or is_xp(tab[s])
    )
    for row, left in islice(titles, SEARCHED):
        width = next(n for n in count() if not tab[row + 1, left + n])
        if width > 1 and not (is_xp(tab[row, left]) and is_number(tab[row + 1, left])):
            yield _records(tab, row + 1, range(left, left + width))


def _records(tab: Tab, top: int, columns: range) -> _Block:
    """They end at an empty row, or where a form goes on."""
    explained = _words(*(tab[top, n] for n in columns)) & _GLOSS
    end = top + 1
    while any(tab[end, n] for n in columns):
        text, beside = tab[end, columns.start], tab[end, columns.start + 1]
        is_entry = explained or (beside and is_xp(text) and not is_number(beside))
        if not is_entry and ((knows(text) and not is_stat(text)) or text.endswith(":")):
            break
        end += 1
    return _Block(tab, top, columns, range(top + 1, end))


def _is_titled_aside(title: str, cells: list[str]) -> bool:
    is_sheet = any(is_name(text) or key_of(text) in VALUE_KEYS for text in cells)
    is_log = is_xp(title) and sum(map(is_number, cells)) > 1 and not any(map(knows, cells))
    return bool(_TITLE.search(title[: limits.NAME]) or is_log) and not is_sheet


def _headed(tab: Tab, top: int) -> Iterator[_Block]:
    """A block that touches another is told from it only by the words of its headings."""
    texts = tab.rows[top][:SEARCHED]
    for worded, run in groupby(enumerate(texts), lambda c: bool(c[1]) and not is_number(c[1])):
        found = [column for column, _ in run] if worded else []
        ranks = [n + 1 for n in found if key_of(texts[n]) in VALUE_KEYS]
        for left in (*found[:1], *ranks[-1:]):
            columns = range(left, found[-1] + 1)
            heads = [tab[top, n] for n in columns]
            if len(heads) < 2 or not all(heads):
                continue
            apart = not any(tab[top, n] for n in (left - 1, columns.stop)) and (
                not any(tab[top - 1, n] for n in columns)
                or _Block(tab, top, columns, range(0)).title
            )
            telling = sum(
                bool(_words(h) & _ASIDE) + (knows(h) or key_of(h) == "item") for h in heads
            )
            headed = apart or (telling > 1 and _words(*heads) & _ASIDE)
            if headed and (block := _records(tab, top, columns)).body:
                yield block


class _People:
    """What the whole file says of who is in it."""

    def __init__(self, tabs: list[Tab]) -> None:
        self.texts: Counter[str] = Counter()
        self.names: set[tuple[str, Spot]] = set()
        self.rated: set[tuple[str, Spot]] = set()
        self.has_unpriced_skills = any(map(_rates_unpriced_skill, tabs))
        for tab in tabs:
            spots = list(tab.filled(SEARCHED))
            self.texts.update(tab[spot].casefold() for spot in spots)
            names = [(r, c) for r, c in spots if is_name(tab[r, c])][: limits.CHARACTERS_PER_PLAYER]
            names = [(r, c) for r, c in names if not _words(tab[r, c - 1], tab[r, c + 1]) & _ASIDE]
            stats = islice((spot for spot in spots if is_stat(tab[spot])), MAX_LABELS)
            self.names |= {(tab.title, name) for name in names}
            self.rated |= {(tab.title, name) for s in stats if (name := owner_of(s, names))}


def _rates_unpriced_skill(tab: Tab) -> bool:
    priced = [block for block in _blocks(tab) if block.prices_ranks]
    return any(
        (is_number(tab[r, c + 1]) or is_number(tab[r + 1, c]))
        and SKILLS.exact(label_in(tab[r, c]))
        and not any(r in block.body and c in block.columns for block in priced)
        for r, c in tab.filled(SEARCHED)
    )


def _is_aside(block: _Block, people: _People) -> bool:
    tab, heads = block.tab, block.row(block.top)
    words = _words(*(head for head in heads if not knows(head)))
    name = next((n for n in block.columns if is_name(tab[block.top, n])), None)
    here = tab.title, (block.top, name)
    if any(map(is_stat, heads)):
        if name is not None:  # a person may have a weight, and a fighter a cost
            is_gear = words & THING_KEYS and sum(map(is_stat, heads)) == 1 and people.rated - {here}
            return bool(is_gear or (words & {"qty", "quantity", "price"} and people.names - {here}))
        things = words & (_LOG | THING_KEYS) and not is_stat(heads[0]) and len(block.body) > 1
        return bool(things) or _explains(block, people)
    stats = [(r, c) for r in block.body[:SEARCHED] for c in block.columns if is_stat(tab[r, c])]
    if stats:
        return _only_mentions(block, stats[0], people, named=name is not None)
    if name is not None:
        return _names_no_sheet(block, name, people, words)
    if not words & _ASIDE and (knows(heads[0]) or is_heading(heads[0])) and _widens_a_table(block):
        return False
    if any(map(is_xp, heads)):
        strange = not all(knows(head) or is_heading(head) for head in heads)
        return block.has_series_of_xp or strange
    if any(key_of(label_in(head)) in LIST_KEYS for head in heads):
        return False
    if words & _ASIDE:
        return not knows(heads[0]) or len(block.body) > 1
    # Under such words, unknown labels with numbers may be attributes.
    rates = any(knows(head) or key_of(head) in STAT_KEYS | VALUE_KEYS for head in heads)
    first, *rest = block.row(block.body[0])
    return not rates and not is_number(first) and any(map(is_number, rest))


def _explains(block: _Block, people: _People) -> bool:
    """Whether it has no numbers, and its stats have phrases beside them or are given elsewhere."""
    lines = [block.row(row) for row in (block.top, *block.body[:SEARCHED])]
    entries = [(stat, text) for stat, text, *_ in lines if text and is_stat(stat)]
    return (
        len(entries) > 1
        and not any(map(is_number, block.cells()))
        and any(
            people.texts[stat.casefold()] > 1 or (" " in text and not knows(text))
            for stat, text in entries
        )
    )


def _only_mentions(block: _Block, first: Spot, people: _People, *, named: bool) -> bool:
    """Whether the stats among its records are priced, logged or explained, and not rated."""
    tab, (row, column) = block.tab, first
    heads = {n: tab[block.top, n] for n in block.columns}
    if _words(*(head for n, head in heads.items() if n < column)) & _LOG:
        return True
    is_form = is_name(heads[column]) and is_number(tab[row, column + 1])
    if not is_form and block.prices_ranks:
        return people.has_unpriced_skills or len(set(listed := block.under(column))) < len(listed)
    if is_form or any(key_of(head) in VALUE_KEYS for head in heads.values()):
        return False
    after = [n for n in heads if n > column and tab[row, n]]
    over = next((heads[n] for n in after if is_number(tab[row, n])), "")
    if is_xp(over) or _words(over) & _ASIDE or (not over and _words(*heads.values()) & _GLOSS):
        return True
    if named:  # things that are used with a skill
        return key_of(heads[column]) in STAT_KEYS and len(people.names) > 1
    is_purchase = any(map(is_xp, heads.values())) and _words(*heads.values()) >= {"from", "to"}
    return is_purchase or _explains(block, people)


def _names_no_sheet(block: _Block, column: int, people: _People, words: set[str]) -> bool:
    """Names with no ratings are sheets only if they add to one, or the file has no others."""
    here, heads = (block.tab.title, (block.top, column)), block.row(block.top)
    names = Counter(name.casefold() for name in block.under(column))
    if not people.names - {here}:
        return False
    if words & _LOG and (len(block.body) > 1 or here not in people.rated):
        return True
    if sum(map(knows, heads)) > 1 and any(people.texts[n] > times for n, times in names.items()):
        return max(names.values()) > 1
    if here not in people.names:
        return True
    ours = all(map(gloria.knows, heads)) and not all(is_name(h) or is_xp(h) for h in heads)
    goes_on = any(block.row(block.body.stop))
    return bool(people.rated) and here not in people.rated and not ours and not goes_on


def _widens_a_table(block: _Block) -> bool:
    """Whether it is more columns of a table of sheets, after an empty one."""
    tab, before = block.tab, block.tab.rows[block.top][: block.columns.start]
    name = next((n for n, text in enumerate(before) if is_name(text)), None)
    if name is None or not any(map(is_stat, before)):
        return False
    return len(list(takewhile(lambda row: tab[row, name], block.body))) == len(block.body)
