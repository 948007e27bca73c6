"""A message or a form, described but not yet sent, and kept within Discord's limits."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from textwrap import wrap
from typing import Any, Protocol

from bot.cards.actions import Option, Row
from bot.cards.text import FENCE, Sign, clip, clip_lines, plural
from bot.models.page import Page
from bot.models.passing import passing
from bot.models.record import Live

CONTENT_LIMIT = 2000
INPUT_LIMIT = 4000
_DESCRIPTION_LIMIT = 4096
_FIELD_LIMIT = 1024
_EMBED_LIMIT = 6000
_FIELDS = 25
_NOTICE = 230
"""Room that is kept for saying what is left out."""

Embed = dict[str, Any]
Section = tuple[str, Iterable[str]]
"""A heading and its lines."""
_Field = tuple[str, str, str]
"""Its section's heading, its own name, and its text."""


class Colour(IntEnum):
    PLAIN = 0x5B4B8A
    GOOD = 0x3BA55D
    BAD = 0xD9534F
    GRIM = 0x7A1020
    WONDER = 0xF1C40F
    BURST = 0xE67E22

    @classmethod
    def of(cls, sign: Sign | None) -> "Colour":
        return cls[sign.name] if sign else cls.PLAIN


@dataclass(frozen=True, slots=True)
class Chart:
    """A bar chart. `mark` is a bar to pick out, and `line` a level to compare with."""

    title: str
    labels: Sequence[str]
    values: Sequence[float]
    captions: Sequence[str]
    mark: int | None = None
    line: float | None = None


class Illustration(Protocol):
    """A picture of what a card's words already say. Equal ones look the same."""

    @property
    def alt(self) -> str: ...

    def draw(self) -> bytes:
        """A PNG. It is called off the event loop."""


@passing
class Card:
    """`text` holds the whole verdict, because a reader may have embeds switched off."""

    text: str
    embed: Embed | None = None
    rows: Sequence[Row] = ()
    private: bool = False
    pings: Sequence[int] = ()
    role_pings: Sequence[int] = ()
    of: tuple[type[Live], int] | None = None
    """The kind and id of the record whose one live card this is. An older one will point to it."""
    files: Sequence[tuple[str, bytes]] = ()
    charts: Sequence[Chart] = ()
    illustration: Illustration | None = None
    """Added to a public live card after its words are up, if it can be."""
    in_place: bool = False
    """Replace the message that was clicked."""
    at: tuple[int, int] | None = None
    """Replace this older message, given by channel id and message id."""
    deletes: bool = False
    """Delete that older message instead."""
    roll: tuple[int, int] | None = None
    """The channel and id of the roll whose card this is."""
    amends: bool = False
    """Replace that roll's card if it is known where that is, and otherwise send nothing."""
    drawn: int = 0
    """Of two states of one message, the newer has the higher number."""
    portrait: tuple[int, str] | None = None
    """A sheet's id and its portrait's link, to show in the embed's corner."""
    picture: bytes = b""
    """The portrait's kept copy, which is looked up once the handler has answered."""
    followers: Sequence["Card"] = ()

    def replacing(self) -> "Card":
        return replace(self, in_place=True)

    def then(self, *cards: "Card | None") -> "Card":
        """This card, followed by others."""
        flat = [each for card in filter(None, cards) for each in (card, *card.followers)]
        return replace(self, followers=(*self.followers, *flat)) if flat else self


class Picker(IntEnum):
    """What Discord's own pickers can fetch, by their types of component."""

    MEMBER = 5
    ROLE = 6
    CHANNEL = 8
    FILE = 19


@dataclass(frozen=True, slots=True)
class Input:
    key: str
    label: str
    value: str = ""
    hint: str = ""
    limit: int = INPUT_LIMIT
    required: bool = False
    choices: Sequence[Option] = ()
    """Makes it a menu, of which `limit` can be picked."""
    picker: Picker | None = None
    """Makes it a picker of up to `limit`."""
    picked: Sequence[str] = ()
    """The ids that a picker starts with."""
    about: str = ""
    """A line under the label."""


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    action: str
    inputs: Sequence[Input] = field(default_factory=tuple)
    instead: Card | None = None
    """What to send if it is too late to open a form."""


def embed(
    description: str = "", sections: Iterable[Section] = (), colour: Colour = Colour.PLAIN
) -> Embed | None:
    """An embed, or None if it is empty. It says what does not fit; `paged_embed` shows it all."""
    description = clip_lines(description, _DESCRIPTION_LIMIT)
    first, *rest = _pages(description, sections)
    if rest:
        left_out: Counter[str] = Counter()
        for heading, _, text in (each for page in rest for each in page):
            left_out[heading] += text.count("\n") + 1
        told = ", ".join(f"{plural(count, 'line')} of {name}" for name, count in left_out.items())
        first.append(("", "Not shown, for lack of room", clip(told, _NOTICE - 30)))
    return _embed(description, first, colour)


def paged_embed(description: str, sections: Iterable[Section], page: int) -> Page[Embed | None]:
    """One page of an embed whose sections run on to further pages when they must."""
    description = clip_lines(description, _DESCRIPTION_LIMIT)
    pages = _pages(description, sections)
    page = min(page, len(pages) - 1)
    return Page([_embed(description, pages[page], Colour.PLAIN)], page, more=page + 1 < len(pages))


def fits(made: Embed) -> bool:
    description, fields = len(made.get("description", "")), made.get("fields", ())
    around = made.get("author", {}).get("name", "") + made.get("footer", {}).get("text", "")
    total = description + sum(len(each["name"] + each["value"]) for each in fields)
    return (
        description <= _DESCRIPTION_LIMIT
        and all(len(each["value"]) <= _FIELD_LIMIT for each in fields)
        and total + len(made.get("title", "") + around) <= _EMBED_LIMIT
    )


def _embed(description: str, fields: list[_Field], colour: Colour) -> Embed | None:
    if not (fields or description):
        return None
    made = {
        "color": int(colour),
        "fields": [{"name": name, "value": text} for _, name, text in fields],
    }
    return made | {"description": description} if description else made


def _pages(description: str, sections: Iterable[Section]) -> list[list[_Field]]:
    pages: list[list[_Field]] = [[]]
    used = len(description)
    for each in _fields(sections):
        size = len(each[1]) + len(each[2])
        if used + size > _EMBED_LIMIT - _NOTICE or len(pages[-1]) == _FIELDS - 1:
            pages.append([])
            used = len(description)
        pages[-1].append(each)
        used += size
    return pages


def _fields(sections: Iterable[Section]) -> Iterable[_Field]:
    for heading, section in sections:
        name, text = clip(heading, 256), ""
        for line in filter(None, section):
            for piece in _pieces(line) if len(line) > _FIELD_LIMIT else (line,):
                if text and len(text) + 1 + len(piece) > _FIELD_LIMIT:
                    yield heading, name, text
                    name, text = "\u200b", ""
                text = f"{text}\n{piece}" if text else piece
        if text:
            yield heading, name, text


def _pieces(line: str) -> Iterable[str]:
    """A long line, cut so that no escape is parted from its mark and no piece starts a list."""
    if line.startswith(FENCE):  # a table goes on as another table
        rows = line.split("\n")[1:-1]
        step = max(1, (_FIELD_LIMIT - 8) // (max(map(len, rows)) + 1))
        for start in range(0, len(rows), step):
            yield "\n".join((FENCE, *rows[start : start + step], FENCE))
        return
    lead = ""
    for piece in wrap(line, _FIELD_LIMIT - 2):
        piece = lead + piece
        parted = (len(piece) - len(piece.rstrip("\\"))) % 2
        yield piece[: len(piece) - parted]
        lead = "\u200b" + "\\" * parted
