"""A message or a form, described but not yet sent, and kept within Discord's limits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any

from bot.cards.actions import Option, Row
from bot.cards.text import clip
from bot.models.page import Page

CONTENT_LIMIT = 2000
_DESCRIPTION_LIMIT = 4096
_FIELD_LIMIT = 1024
_EMBED_LIMIT = 6000
_FIELDS = 25

Embed = dict[str, Any]
Section = tuple[str, Iterable[str]]
"""A heading and its lines."""


class Colour(IntEnum):
    PLAIN = 0x5B4B8A
    GOOD = 0x3BA55D
    BAD = 0xD9534F
    GRIM = 0x7A1020
    WONDER = 0xF1C40F


@dataclass(frozen=True, slots=True)
class Chart:
    """A bar chart. `mark` is a bar to pick out, and `line` a level to compare with."""

    title: str
    labels: Sequence[str]
    values: Sequence[float]
    captions: Sequence[str]
    mark: int | None = None
    line: float | None = None


@dataclass(frozen=True, slots=True)
class Card:
    """`text` holds the whole verdict, because a reader may have embeds switched off."""

    text: str
    embed: Embed | None = None
    rows: Sequence[Row] = ()
    private: bool = False
    pings: Sequence[int] = ()
    files: Sequence[tuple[str, bytes]] = ()
    charts: Sequence[Chart] = ()
    in_place: bool = False
    """Replace the message that was clicked."""
    at: tuple[int, int] | None = None
    """Replace this older message, given by channel id and message id."""
    followers: Sequence["Card"] = ()

    def replacing(self) -> "Card":
        return replace(self, in_place=True)

    def then(self, *cards: "Card | None") -> "Card":
        """This card, followed by others."""
        flat = [each for card in filter(None, cards) for each in (card, *card.followers)]
        return replace(self, followers=(*self.followers, *flat)) if flat else self


@dataclass(frozen=True, slots=True)
class Input:
    key: str
    label: str
    value: str = ""
    hint: str = ""
    limit: int = 4000
    required: bool = False
    choices: Sequence[Option] = ()
    """Makes it a menu, of which `limit` can be picked."""


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    action: str
    inputs: Sequence[Input] = field(default_factory=tuple)


def embed(
    description: str = "", sections: Iterable[Section] = (), colour: Colour = Colour.PLAIN
) -> Embed | None:
    """An embed for what always fits, or None if it is empty. What can grow uses `paged_embed`."""
    return _pages(description, sections, colour)[0]


def paged_embed(description: str, sections: Iterable[Section], page: int) -> Page[Embed | None]:
    """One page of an embed whose sections run on to further pages when they must."""
    pages = _pages(description, sections, Colour.PLAIN)
    page = min(page, len(pages) - 1)
    return Page([pages[page]], page, more=page + 1 < len(pages))


def _pages(description: str, sections: Iterable[Section], colour: Colour) -> list[Embed | None]:
    description = clip(description, _DESCRIPTION_LIMIT)
    pages: list[list[dict[str, str]]] = [[]]
    used = len(description)
    for heading, text in _fields(sections):
        if used + len(heading) + len(text) > _EMBED_LIMIT or len(pages[-1]) == _FIELDS:
            pages.append([])
            used = len(description)
        pages[-1].append({"name": heading, "value": text})
        used += len(heading) + len(text)
    head = (
        {"color": int(colour), "description": description}
        if description
        else {"color": int(colour)}
    )
    return [head | {"fields": fields} if fields or description else None for fields in pages]


def _fields(sections: Iterable[Section]) -> Iterable[tuple[str, str]]:
    for heading, section in sections:
        text = ""
        for line in filter(None, section):
            if text and len(text) + 1 + len(line) > _FIELD_LIMIT:
                yield clip(heading, 256), text
                heading, text = "\u200b", ""
            text = clip(f"{text}\n{line}" if text else line, _FIELD_LIMIT)
        if text:
            yield clip(heading, 256), text
