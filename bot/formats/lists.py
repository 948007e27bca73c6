"""The one reader of typed lists: `English and French`, `rain 1 dark 2`, `10 / 20 / 30`.

A name that is already known stays whole, whatever commas, `and`s or digits it holds.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, TypeVar

from bot.errors import UserError
from bot.formats.names import LONGEST_NAME, Names
from bot.formats.text import (
    at_most,
    clean,
    clean_lines,
    plain_emoji,
    plain_signs,
    quote,
    read_int,
    within,
)

T = TypeVar("T")

_LONGEST_LIST = 8_000  # two inputs of a form
_MOST_ITEMS = 100

_JOINER = r"[/|&·•]|(?<![\w-])(?:and|or|plus)(?![\w-])|(?<!\S)\+(?= \D)"
_PUNCTUATION = re.compile(r"[,;\n、，]")
# Only punctuation parts a list inside brackets: "Latin (read and write)" is one language.
_SEPARATOR = re.compile(
    rf"{_PUNCTUATION.pattern}|(?:{_JOINER})(?![^(),;\n]{{0,64}}\))", re.IGNORECASE
)
_LEAD_IN = re.compile(rf" *(?:(?:{_JOINER}|[.*]|[+-](?! ?\d))(?! ?\d+$) ?)*", re.IGNORECASE)
_TAIL = re.compile(rf"(?:{_JOINER}|\.)? ?$", re.IGNORECASE)

_NUMBER = r"(?:[+-] ?)?\d{1,9}(?:\.0)?"
_NUMBER_LAST = re.compile(rf"(?P<name>.*?[^\d ])[ :=]*?(?<![\d.])(?P<number>{_NUMBER})")
_NUMBER_FIRST = re.compile(rf"(?P<number>{_NUMBER})(?:[ :=]+(?P<name>.+))?")
_NUMBER_APART = re.compile(rf"(?P<name>.*?[^ :=+-])[ :=]+(?P<number>{_NUMBER})")
_BRACKETED = re.compile(r"\(([+\-−–]?\d{1,9})\)(?![ :=]*[+\-−–]?\d)")
_ENDS = r"(?=$|[ +|&]|[-/.](?!\d)|-\d)(?! (?:yards?|yds?|feet|foot|ft|m|met(?:er|re)s?|paces?)\b)"
_AMOUNT = re.compile(rf"(?:[+-] ?|(?<![^ :=|&/])(?<!\d/))\d{{1,9}}(?:\.0)?{_ENDS}", re.IGNORECASE)
_GLUED_AMOUNT = re.compile(rf"(?<=[^\W\d])\d{{1,9}}{_ENDS}")
_WORD_NEXT = re.compile(rf" (?!{_JOINER})\w", re.IGNORECASE)
_NUMBER_NEXT = re.compile(rf"[ :=]+{_NUMBER}(?!\w)")


def read_names(text: str, known: Names[Any] | None = None) -> list[str]:
    """The items of a list, parted by commas, new lines, slashes, `and` or the like."""
    text = _prepared(text)
    if known and text in known:
        return [text]
    spans = _spans(text)
    items = []
    while spans:
        taken = _one_name(text, spans, known) if known else 1
        items.append(text[spans[0][0] : spans[taken - 1][1]].strip())
        del spans[:taken]
    return items


def find_all(text: str, known: Names[T], *, whole: bool = False) -> list[T]:
    """The things that a list names. A space is enough between whole names."""
    found = []
    for item in read_names(text, known):
        names = [item] if known.matches(item) else _run_together(item, known) or [item]
        found += [known.find(name, whole=whole) for name in names]
    return found


def read_numbers(text: str) -> list[int]:
    return [read_int(word) for item in read_names(text) for word in item.split()]


def read_pairs(
    text: str, known: Iterable[str] = (), *, largest: int | None = None
) -> list[tuple[str, int]]:
    """Names, each with its number. Commas between them are optional.

    `largest` is for free wording, in which a bigger number can only be part of a name.
    """
    text = _BRACKETED.sub(r" \1", _prepared(text))
    plain, parts, at = _masked(text, known), [], 0
    for item in _PUNCTUATION.split(plain):
        start = at + len(item) - len(item.lstrip())
        cuts = _cuts(item.strip(), text[start : at + len(item)], largest)
        edges = (start, *(start + cut for cut in cuts), at + len(item))
        parts += [_trimmed(text[a:b], plain[a:b]) for a, b in pairwise(edges)]
        at += len(item) + 1
    parts = list(filter(None, parts))
    at_most(len(parts), _MOST_ITEMS, "items in a list")
    return [read_pair(part) for part in parts]


def read_pair(item: str) -> tuple[str, int]:
    """A name and a number, in either order. The name is empty if there is only a number."""
    signed = plain_signs(within(item, LONGEST_NAME, "A name with its number"))
    for pattern in (_NUMBER_APART, _NUMBER_FIRST, _NUMBER_LAST):
        if found := pattern.fullmatch(signed):
            name = item[slice(*found.span("name"))] if found["name"] else ""
            if not name.endswith(("+", "-")):
                return name.strip(" :="), read_int(found["number"])
    raise UserError(f"{quote(item)} needs a name and a whole number, such as +2 or −1.")


def _prepared(text: str) -> str:
    return plain_emoji(clean_lines(within(text, _LONGEST_LIST, "A list")))


def _spans(text: str) -> list[tuple[int, int]]:
    """Where the text between separators lies."""
    edges = [0, *(edge for found in _SEPARATOR.finditer(text) for edge in found.span()), len(text)]
    spans = [(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if text[a:b].strip()]
    at_most(len(spans), _MOST_ITEMS, "items in a list")
    return spans


def _one_name(text: str, spans: list[tuple[int, int]], known: Names[Any]) -> int:
    """How many of the spans, from the first, make one name."""
    taken = 1
    for count, (_, end) in enumerate(spans[1:], 2):
        joined = text[spans[0][0] : end]
        names = known.starting(joined) if len(joined) <= LONGEST_NAME else []
        if not names:
            break
        # Spelling ignores commas, so "Mary, Jane" must not turn into a Mary Jane.
        needed = _PUNCTUATION if _PUNCTUATION.search(joined) else _SEPARATOR
        if any(map(needed.search, names)):
            taken = count
    return taken


def _run_together(item: str, known: Names[Any]) -> list[str]:
    """The item as whole names with spaces between, the longest first; or nothing."""
    words, names = item[:LONGEST_NAME].split(), []
    while words:
        starts = (" ".join(words[:count]) for count in range(len(words), 0, -1))
        name = next(filter(known.named, starts), None)
        if name is None:
            return []
        names.append(name)
        del words[: len(name.split())]
    return names if len(item) <= LONGEST_NAME else []


def _masked(text: str, known: Iterable[str]) -> str:
    """The text at its own length, with plain letters for each known name that could be cut."""
    plain = plain_signs(text)
    for name in sorted(map(plain_signs, known), key=len, reverse=True):
        if _SEPARATOR.search(name) or any(map(str.isdigit, name)):
            before_a_number = rf"(?i)(?<!\w){re.escape(name)}(?={_NUMBER_NEXT.pattern})"
            plain = re.sub(before_a_number, "x" * len(name), plain)
    return plain


def _trimmed(part: str, plain: str) -> str:
    """A pair without the bullet, `and` or slash that joined it to its neighbours."""
    lead, tail = _LEAD_IN.match(plain), _TAIL.search(plain)
    assert lead and tail
    return clean(part[lead.end() : tail.start()])


def _cuts(plain: str, item: str, largest: int | None) -> list[int]:
    """Where one pair ends and the next begins, in an item that may hold several."""
    amounts = list(_amounts(plain, largest)) or list(_GLUED_AMOUNT.finditer(plain))
    if len(amounts) < 2:
        return []
    number_first = amounts[0].start() == 0 and amounts[-1].end() < len(plain.rstrip("."))
    if amounts[0].start() == 0 and not number_first and _unsigned(amounts[0]):
        del amounts[0]  # "2 foes +1"
    doubtful = any(_unsigned(each) and _WORD_NEXT.match(plain, each.end()) for each in amounts)
    if largest and doubtful and any(each[0][0] == "+" for each in amounts):  # "vs 2 foes +1"
        raise UserError(
            f"{quote(item)} could be read in two ways. Put commas between its parts, "
            "or spell out a number that belongs to a name."
        )
    return [each.start() if number_first else each.end() for each in amounts]


def _amounts(plain: str, largest: int | None) -> Iterator[re.Match[str]]:
    """The numbers that are no part of a name, as 50 is in `range 50 +2` and 47 in `AK-47 +1`."""
    last_end = -2
    for found in _AMOUNT.finditer(plain):
        hyphenated = found[0][0] == "-" and plain[: found.start()][-1:].isalpha()
        if (hyphenated or _unsigned(found)) and _NUMBER_NEXT.match(plain, found.end()):
            continue
        if _unsigned(found) and found.end() < len(plain):
            too_large = largest is not None and read_int(found[0]) > largest
            if too_large or found.start() == last_end + 1:
                continue
        last_end = found.end()
        yield found


def _unsigned(amount: re.Match[str]) -> bool:
    return amount[0][0].isdigit()
