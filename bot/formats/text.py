"""Typed text, made safe to store and easy to read numbers from."""

import re
import unicodedata
from decimal import Decimal

from bot.errors import UserError
from bot.models import limits

# Terminal colours, controls, lone surrogates, invisible spaces, and marks that reverse text.
_UNWANTED = re.compile(
    "\x1b\\[[0-9;]{0,20}m|"
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
# Combining marks are among these. NFC takes quadratic time over a run of them, and no word has one.
_LONG_RUN = re.compile(r"([^\w\s\x00-\x7f]{31,})")
_CUSTOM_EMOJI = re.compile(r"<a?(:\w{1,32}:)\d{15,20}>")
# One feat has a comma in its name.
_SEPARATOR = re.compile(r"(?!(?<=to me), ?brothers)[,;\n、，]", re.IGNORECASE)
_SIGNS = str.maketrans(dict.fromkeys("−‐‑‒–—―﹣－", "-") | {"＋": "+"})
# Not "1,000" or "1.000", which mean a thousand to some and one to others.
_NUMBER = re.compile(r"([+-]?) ?(\d{1,9}(?:[.,]0{1,2}|\.0{4,}|(?:[.,]\d{1,9})?[eE][+-]?0?\d)?)")


def clean(text: str) -> str:
    """One line of text, with single spaces and nothing invisible."""
    if not (text.isascii() and text.isprintable()):
        parts = _LONG_RUN.split(_UNWANTED.sub("", text))
        parts[::2] = [unicodedata.normalize("NFC", part) for part in parts[::2]]
        text = "".join(parts)
    return " ".join(text.split())


def clean_lines(text: str) -> str:
    return "\n".join(clean(line) for line in text.splitlines())


def plain_emoji(text: str) -> str:
    """A server's own emoji as `:sword:`, the way it was typed. Discord sends it as a code."""
    return _CUSTOM_EMOJI.sub(r"\1", text) if "<" in text else text


def plain_signs(text: str) -> str:
    """Every kind of dash as `-`, since phones and word processors swap them in."""
    return text.translate(_SIGNS)


def quote(text: str) -> str:
    """Someone's text inside an error message, cut short if it is long."""
    return f"“{text[: limits.NAME]}{'…' if len(text) > limits.NAME else ''}”"


def read_int(text: str) -> int:
    """A whole number, written as `2`, `+2`, `−1`, `2.0` or `2.00E+00`."""
    if found := _NUMBER.fullmatch(plain_signs(clean(text))):
        number = Decimal(found[1] + found[2].replace(",", "."))
        if number == int(number):
            return int(number)
    raise UserError(f"{quote(text)} is not a whole number.")


def read_name(text: str) -> str:
    name = plain_emoji(clean(text))
    if not name:
        raise UserError("A name cannot be empty.")
    return within(name, limits.NAME, "A name")


def read_note(text: str | None) -> str:
    return within(plain_emoji(clean(text)), limits.NOTE, "A note") if text else ""


def within(text: str, limit: int, what: str) -> str:
    if len(text) > limit:
        raise UserError(f"{what} has at most {limit} characters; {quote(text)} has {len(text)}.")
    return text


def in_range(value: int, low: int, high: int, what: str) -> int:
    if not low <= value <= high:
        raise UserError(f"{what} must be from {low} to {high}, not {value}.")
    return value


def at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise UserError(f"The limit is {limit:,} {what}, and this would make {count:,}.")


def split_list(text: str) -> list[str]:
    """The items of a list in a file. What people type is read by `bot.formats.lists`."""
    return [item for part in _SEPARATOR.split(text) if (item := clean(part))]
