"""Small pieces of wording, and the escaping that keeps user text as text."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import StrEnum
from fractions import Fraction
from unicodedata import category, east_asian_width

from bot.models.record import Person
from bot.rules.gloria.target import Modifier

DOT = " · "
FENCE = "```"
TABLE_WIDTH = 30
"""What a phone shows of a code block in an embed before it wraps."""
_MOST_PIPS = 12

# discord.py's own escaping lets a second masked link through, so go character by character.
_MARKUP = re.compile(r"[\\*_~`|\[\]<>]|^[#+-]|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )")
_LIVE = re.compile(r"@|:(?=//)|\.(?=gg/|com/)", re.IGNORECASE)


class Sign(StrEnum):
    """What tells a verdict at a glance, and to a reader who cannot tell the colours apart."""

    GOOD = "✅"
    BAD = "❌"
    GRIM = "💀"
    WONDER = "✨"
    BURST = "💥"


def verdict(sign: Sign, words: str) -> str:
    return f"{sign}\xa0**{words}**"  # so that no line ends on the sign


def pips(have: int, most: int) -> str:
    """`●●○`, or `14/20` where there would be too many to count by eye."""
    if 0 <= have <= most <= _MOST_PIPS:
        return "●" * have + "○" * (most - have)
    return f"{have}/{most}"


def table(rows: Iterable[Sequence[object]], align: str = "<") -> str:
    """A code block that fits a phone. Cells are given unescaped, and cannot break out of it.

    `align` has a `<` or `>` for each column, and the rest are set right. Where the rows are too
    wide, the widest column is cut.
    """
    cells = [[" ".join(str(cell).replace("`", "'").split()) for cell in row] for row in rows]
    if not cells:
        return ""
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    while sum(widths) + len(widths) - 1 > TABLE_WIDTH and max(widths) > 1:
        widths[widths.index(max(widths))] -= 1
    gap = "  " if sum(widths) + 2 * (len(widths) - 1) <= TABLE_WIDTH else " "
    sides = align.ljust(len(widths), ">")
    body = "\n".join(gap.join(map(_fitted, row, widths, sides)).rstrip() for row in cells)
    return f"{FENCE}\n{_defused(body)}\n{FENCE}"


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + (east_asian_width(c) in "WF") for c in text if category(c) not in ("Mn", "Cf"))


def _fitted(cell: str, width: int, side: str) -> str:
    while _width(cell) > width:
        cell = cell.removesuffix("…")[:-1] + "…"
    room = " " * (width - _width(cell))
    return cell + room if side == "<" else room + cell


def _defused(text: str) -> str:
    return _LIVE.sub(lambda live: f"{live[0]}\u200b", text)


def escape(text: str) -> str:
    """One line of someone's text, which can then make no ping, link or markup."""
    if not text or text.replace(" ", "").isalnum():  # as most names are
        return text
    return _defused(_MARKUP.sub(lambda mark: f"\\{mark[0]}", text))


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip("\\") + "…"


def clip_lines(text: str, limit: int) -> str:
    """As many lines as fit, and then how many do not."""
    if len(text) <= limit:
        return text
    kept = text[: limit - 30].rpartition("\n")[0] or clip(text, limit - 30)
    left = text.count("\n") - kept.count("\n")
    return f"{kept}\n…and {plural(left, 'more line')}" if left else kept


def named(person: Person) -> str:
    return escape(person.name) or mention(person.user_id)


def short(name: str, limit: int = 24) -> str:
    """A name for a crowded card, escaped."""
    return clip(escape(name), limit)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def percent(chance: Fraction, digits: int = 1) -> str:
    """Never rounds an uncertain thing to 0% or 100%."""
    step, value = 10**-digits, 100 * chance.numerator / chance.denominator
    if chance.denominator == 1:
        return f"{value:.0f}%"
    if value < step:
        return f"under {step:g}%"
    if value > 100 - step:
        return f"over {100 - step:g}%"
    return f"{value:.{digits}f}%"


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def mention(user_id: int) -> str:
    return f"<@{user_id}>" if user_id else "someone"


def when(moment: datetime) -> str:
    return f"<t:{moment.timestamp():.0f}:R>"


def dotted(*parts: str) -> str:
    return DOT.join(filter(None, parts))


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def first_line(text: str) -> str:
    return text.partition("\n")[0]


def amounts(modifiers: Iterable[Modifier]) -> str:
    return ", ".join(f"{escape(each.name)} {signed(each.amount)}" for each in modifiers)


def quoted(note: str) -> str:
    return f"“{escape(note)}”" if note else ""
