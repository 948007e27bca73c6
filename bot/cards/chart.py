"""Draws a bar chart that stays legible at the width of a phone."""

import io
from pathlib import Path

from bot.cards.card import Chart

_WIDTH, _HEIGHT = 900, 480
_LEFT, _TOP, _BOTTOM = 24, 120, 420
FONT = Path(__file__).with_name("fonts") / "DejaVuSans.ttf"
_PAPER, _INK, _BAR, _MARK = "#1e1f22", "#f2f3f5", "#8f7fd0", "#f1c40f"


def draw(chart: Chart) -> bytes:
    """A PNG. It takes some milliseconds, so call it off the event loop."""
    from PIL import Image, ImageDraw, ImageFont  # loaded on first use, to keep an idle bot small

    image = Image.new("RGB", (_WIDTH, _HEIGHT), _PAPER)
    pen = ImageDraw.Draw(image)
    step = (_WIDTH - 2 * _LEFT) / len(chart.values)

    def fitted(size: int, room: float, *texts: str) -> ImageFont.FreeTypeFont:
        widest = max(map(ImageFont.truetype(FONT, size).getlength, texts))
        return ImageFont.truetype(FONT, max(8, int(size * min(1, room / (widest or 1)))))

    font, foot = (fitted(30, step, *texts) for texts in (chart.captions, chart.labels))
    scale = (_BOTTOM - _TOP) / (max(*chart.values, chart.line or 0) or 1)
    pen.text((_LEFT, 20), chart.title, _INK, fitted(34, _WIDTH - 2 * _LEFT, chart.title))
    bars = list(zip(chart.labels, chart.values, chart.captions, strict=True))
    for index, (_, value, _) in enumerate(bars):
        left = _LEFT + step * index
        box = (left + step * 0.1, _BOTTOM - value * scale, left + step * 0.9, _BOTTOM)
        pen.rectangle(box, _MARK if index == chart.mark else _BAR)
    if chart.line is not None:
        level = _BOTTOM - chart.line * scale
        pen.line((_LEFT, level, _WIDTH - _LEFT, level), _MARK, 3)
    for index, (label, value, caption) in enumerate(bars):
        middle, top = _LEFT + step * (index + 0.5), _BOTTOM - value * scale
        pen.text((middle, top - 8), caption, _INK, font, "ms", stroke_width=3, stroke_fill=_PAPER)
        pen.text((middle, _BOTTOM + 8), label, _INK, foot, "ma")
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()
