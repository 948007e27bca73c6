"""A grid of text, whose cells can say where they are."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from bot.errors import UserError
from bot.formats.cells import Cell, Report
from bot.formats.files.labels import knows
from bot.formats.text import clean, quote
from bot.models import limits

Grid = list[list[str]]
Spot = tuple[int, int]

MAX_CELLS = 300_000
TOO_BIG = (
    f"That file has over {MAX_CELLS:,} cells. Split it, or delete what lies outside the table."
)
SEARCHED = 200
"""How many rows down, and columns across, the labels may begin."""


@dataclass(frozen=True, slots=True)
class Tab:
    """A worksheet, or all of a CSV file."""

    rows: Grid
    title: str = ""
    hidden: bool = False
    place: str = ""
    """How messages name it, where there are several."""
    turned: bool = False
    strays: tuple[Spot, ...] = ()
    """Cells so far from the rest that they were not read."""

    def __getitem__(self, spot: Spot) -> str:
        row, column = spot
        inside = 0 <= row < len(self.rows) and 0 <= column < len(self.rows[row])
        return self.rows[row][column] if inside else ""

    def turn(self) -> "Tab":
        """Its columns as rows, so that one reader serves both ways. Places stay true."""
        if len(self.rows) * max(map(len, self.rows), default=0) > 4 * MAX_CELLS:
            raise UserError(TOO_BIG)
        rows = [list(column) for column in zip_longest(*self.rows, fillvalue="")]
        return replace(self, rows=rows, turned=not self.turned)

    def filled(self, within: int | None = None) -> Iterator[Spot]:
        for row, texts in enumerate(self.rows[:within]):
            yield from ((row, column) for column, text in enumerate(texts[:within]) if text)

    def line(self, row: int) -> str:
        return self._placed(f"column {_letters(row)}" if self.turned else f"row {row + 1}")

    def where(self, spot: Spot) -> str:
        row, column = reversed(spot) if self.turned else spot
        return self._placed(f"row {row + 1}, column {_letters(column)}")

    def cell(self, label: str, spot: Spot) -> Cell:
        return Cell(label, self[spot], f"{self.where(spot)} ({label[: limits.NAME]})")

    def skip(self, spots: Iterable[Spot], why: str, report: Report) -> None:
        if filled := [spot for spot in spots if self[spot]]:
            text = " ".join(self[spot][: 2 * limits.NAME] for spot in filled[:20])
            report.warn(self.where(filled[0]), f"{quote(clean(text))} {why}, and was skipped.")

    def _placed(self, where: str) -> str:
        return f"{self.place}, {where}" if self.place else where[0].upper() + where[1:]


def owner_of(spot: Spot, names: list[Spot]) -> Spot | None:
    """Where a tab has several forms, a value belongs to the last Name above and to its left."""
    row, column = spot
    return max(
        [name for name in names if name[0] <= row] or names[:1],
        key=lambda name: (name[1] <= column, name[1] * (name[1] <= column), name[0]),
        default=None,
    )


def score(grid: Grid) -> int:
    """How many known labels lie along one row, or one column that has values beside it."""
    across = [row[:SEARCHED] for row in grid[:SEARCHED]]
    down = zip_longest(*(row for row in across if len(row) > 1), fillvalue="")
    return max(map(count_labels, (*across, *down)), default=0)


def count_labels(line: Sequence[str]) -> int:
    return sum(map(knows, set(line[:SEARCHED])))


def _letters(column: int) -> str:
    above, letter = divmod(column, 26)
    return (_letters(above - 1) if above else "") + chr(ord("A") + letter)
