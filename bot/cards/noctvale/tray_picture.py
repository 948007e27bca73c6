"""Draws a tray of dice at twice its size on a phone, from tiles that are each drawn once.

It brings its own dark paper, so it looks the same in either theme. Nothing rests on colour: Skill
dice are rounder, a die that failed is hollow, and every fate is a word.
"""

import io
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from bot.cards.chart import FONT

if TYPE_CHECKING:  # Pillow is loaded on first use, to keep an idle bot small
    from PIL.Image import Image
    from PIL.ImageDraw import ImageDraw
    from PIL.ImageFont import FreeTypeFont


class Fate(StrEnum):
    CRITICAL = "★crit"
    HIT = "hit"
    TIE = "tie: hit"
    BLOCKED = "block"
    DODGED = "Dodge"
    SHOVED = "Shove"
    MISS = "miss"


class Face(NamedTuple):
    pips: int
    blue: bool
    passed: bool


class Stack(NamedTuple):
    """An attack die over defence dice. Either may be absent."""

    fate: Fate
    top: Face | None
    under: tuple[Face, ...]

    @property
    def joined(self) -> bool:
        """Whether the dice below met the one above."""
        return self.fate not in (Fate.CRITICAL, Fate.HIT, Fate.MISS)

    @property
    def columns(self) -> int:
        return max(1, len(self.under))


class Band(NamedTuple):
    name: str
    stacks: tuple[Stack, ...]


_Rgb = tuple[int, int, int]
_PAPER, _PLATE, _INK, _DIM = (32, 32, 36), (76, 80, 88), (244, 244, 244), (152, 156, 164)
_RED, _BLUE, _GOLD = (208, 52, 52), (44, 108, 220), (244, 196, 16)
_DIE, _COLUMN, _WORD, _GUTTER, _EDGE, _COLUMNS = 56, 76, 28, 100, 10, 7
_UPPER, _LOWER = 6 + _DIE + _WORD, _DIE + 12
_FINE = 3
"""Tiles are drawn this much larger and then reduced, which smooths their edges."""
_PIPS = ("4", "26", "246", "0268", "02468", "023568")
"""Each face's places in a grid of nine."""


def draw(bands: Sequence[Band]) -> bytes:
    from PIL import Image

    rows = [(band.name, row) for band in bands for row in _wrapped(band.stacks)]
    tiers = [(any(s.top for s in row), any(s.under for s in row)) for _, row in rows]
    heights = [_UPPER * upper + _LOWER * lower + _EDGE for upper, lower in tiers]
    size = _GUTTER + _COLUMNS * _COLUMN + _EDGE, _EDGE + sum(heights)
    image, top = Image.new("P", size, 0), _EDGE
    image.putpalette(_palette().getpalette() or ())
    for (name, row), (upper, lower), height in zip(rows, tiers, heights, strict=True):
        middle, left = top + _UPPER * upper, _GUTTER
        if upper:
            image.paste(_label(name, "attack"), (_EDGE, top + 6))
        if lower:
            image.paste(_label(name, "defence"), (_EDGE, middle))
        for stack in row:
            if stack.top:
                image.paste(_upper(stack.top, stack.fate, stack.joined, stack.columns), (left, top))
            if stack.under:
                image.paste(_lower(stack.under, stack.joined), (left, middle))
            left += _COLUMN * stack.columns
        top += height
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=1)
    return png.getvalue()


def _wrapped(stacks: Sequence[Stack]) -> Iterator[list[Stack]]:
    row: list[Stack] = []
    for stack in stacks:
        if sum(each.columns for each in row) + stack.columns > _COLUMNS:
            yield row
            row = []
        row.append(stack)
    yield row


@cache
def _upper(face: Face, fate: Fate, joined: bool, columns: int) -> "Image":
    tile, pen = _tile(_COLUMN * columns, _UPPER)
    middle, through = _COLUMN * columns / 2, fate in (Fate.CRITICAL, Fate.HIT, Fate.TIE)
    if joined:
        pen.rounded_rectangle(_fine(2, 0, 2 * middle - 2, 2 * _UPPER), 12 * _FINE, _PLATE)
    if fate is Fate.CRITICAL:
        pen.rounded_rectangle(_fine(2, 0, 2 * middle - 2, _UPPER - 1), 12 * _FINE, _GOLD)
    _die(pen, face, middle - _DIE / 2, 6)
    ink = _PAPER if fate is Fate.CRITICAL else _GOLD if through else _INK if joined else _DIM
    font = _font(19 if fate is Fate.TIE else 22)
    pen.text((middle * _FINE, (_UPPER - 6) * _FINE), fate, ink, font, "ms")
    return _reduced(tile)


@cache
def _lower(faces: tuple[Face, ...], joined: bool) -> "Image":
    width = _COLUMN * len(faces)
    tile, pen = _tile(width, _LOWER)
    if joined:
        pen.rounded_rectangle(_fine(2, -_LOWER, width - 2, _LOWER - 2), 12 * _FINE, _PLATE)
    for number, face in enumerate(faces):
        _die(pen, face, _COLUMN * number + (_COLUMN - _DIE) / 2, 3)
    return _reduced(tile)


@cache
def _label(name: str, side: str) -> "Image":
    tile, pen = _tile(_GUTTER - _EDGE, _DIE)
    pen.text((0, 24 * _FINE), name, _INK, _font(24), "ls")
    pen.text((0, 49 * _FINE), side, _DIM, _font(21), "ls")
    return _reduced(tile)


def _die(pen: "ImageDraw", face: Face, left: float, top: float) -> None:
    colour, corner = (_BLUE, 19) if face.blue else (_RED, 5)
    box = _fine(left, top, left + _DIE, top + _DIE)
    pen.rounded_rectangle(box, corner * _FINE, colour if face.passed else None, colour, 2 * _FINE)
    for place in map(int, _PIPS[face.pips - 1]):
        x, y = left + 14 * (1 + place % 3), top + 14 * (1 + place // 3)
        pen.ellipse(_fine(x - 5, y - 5, x + 5, y + 5), _INK if face.passed else _DIM)


def _fine(*lengths: float) -> tuple[float, ...]:
    return tuple(each * _FINE for each in lengths)


def _tile(width: int, height: int) -> tuple["Image", "ImageDraw"]:
    from PIL import Image, ImageDraw

    tile = Image.new("RGB", (width * _FINE, height * _FINE), _PAPER)
    return tile, ImageDraw.Draw(tile)


def _reduced(tile: "Image") -> "Image":
    from PIL.Image import Dither

    return tile.reduce(_FINE).quantize(palette=_palette(), dither=Dither.NONE)


@cache
def _font(size: int) -> "FreeTypeFont":
    from PIL import ImageFont

    return ImageFont.truetype(FONT, size * _FINE)


@cache
def _palette() -> "Image":
    """The blends of the colours that touch. The paper comes first."""
    from PIL import Image

    pairs: list[tuple[_Rgb, _Rgb]] = [(_PAPER, each) for each in (_INK, _RED, _BLUE, _GOLD)]
    pairs += [(_INK, _RED), (_INK, _BLUE), (_PLATE, _DIM)]
    blends = (
        a + (b - a) * step // 6
        for pair in pairs
        for step in range(7)
        for a, b in zip(*pair, strict=True)
    )
    palette = Image.new("P", (1, 1))
    palette.putpalette(list(blends))
    return palette
