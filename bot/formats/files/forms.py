"""Forms: each label is found wherever it sits, and its value is beside it or below it."""

import re
from collections import Counter

from bot.errors import UserError
from bot.formats.cells import MAX_LABELS, Cell, Entry, Report, key_of
from bot.formats.files.grid import SEARCHED, Spot, Tab, owner_of
from bot.formats.files.labels import (
    THING_KEYS,
    TOTAL_KEYS,
    is_heading,
    is_name,
    is_number,
    label_in,
    takes_number,
)
from bot.formats.files.surroundings import BELOW, BESIDE, REACH, Surroundings, step
from bot.formats.gloria import sheets as gloria
from bot.formats.text import at_most, clean, quote
from bot.models import limits

_MAX_FILLED = 20_000


def read_form(tab: Tab, report: Report) -> list[Entry]:
    """A sheet for each Name, or one without a name."""
    filled = list(tab.filled())
    labels = {spot: label for spot in filled if (label := label_in(tab[spot]))}
    if any(map(gloria.is_rating, labels.values())):  # then Skill and Shield are mere words
        labels = {spot: label for spot, label in labels.items() if gloria.knows(label)}
    if labels:
        at_most(len(filled), _MAX_FILLED, "filled cells on a tab that is not a table")
        at_most(len(labels), 2 * MAX_LABELS, "labels on a tab that is not a table")
    form = _Form(tab, labels)
    found = form.read(report) | form.read_the_rest(filled)
    form.require_labels_first(found, report)
    form.require_one_name(found, report)
    if found:
        for spot in filled:
            if spot not in form.used and spot not in labels and not is_heading(tab[spot]):
                tab.skip([spot], "belongs to no label", report)
    return _by_name(found)


def raise_captions(tab: Tab) -> None:
    """Where every rating stands over its label, as on a printed sheet, the two change places."""

    def is_caption(row: int, column: int) -> bool:
        above, beside = tab[row - 1, column], tab[row, column + 1]
        ends = not tab[row + 1, column] or label_in(tab[row + 2, column])
        alone = (
            not beside or label_in(beside) or (tab[row - 1, column + 1] and not is_number(beside))
        )
        return bool(above and not label_in(above) and ends and alone)

    labels = [spot for spot in tab.filled(SEARCHED) if label_in(tab[spot])]
    near = (BESIDE, BELOW, (-1, 0))
    rated = [
        spot
        for spot in labels
        if takes_number(tab[spot]) and any(is_number(tab[step(spot, way)]) for way in near)
    ]
    if rated[1:] and all(is_caption(r, c) and is_number(tab[r - 1, c]) for r, c in rated):
        for r, c in [spot for spot in labels if is_caption(*spot)]:
            tab.rows[r - 1][c], tab.rows[r][c] = tab[r, c], tab[r - 1, c]


def _by_name(found: dict[Spot, Cell]) -> list[Entry]:
    names = sorted(spot for spot, cell in found.items() if is_name(cell.label))
    at_most(len(names), limits.CHARACTERS_PER_PLAYER, "forms on a tab")
    entries: dict[Spot | None, Entry] = {}
    for spot, cell in sorted(found.items()):
        entries.setdefault(owner_of(spot, names), Entry(cell.where, [])).cells.append(cell)
    return list(entries.values())


class _Form(Surroundings):
    """Gives each value to one label."""

    def read(self, report: Report) -> dict[Spot, Cell]:
        """Labels with one possible value go first, and show which way the others are meant."""
        options: dict[Spot, dict[Spot, list[Spot]]] = {}
        for spot in self.labels:
            if spot not in self.used and not self._heads_things(spot):
                options[spot] = {w: run for w in REACH if (run := self.values(spot, w))}
        found: dict[Spot, Cell] = {}
        habit: Counter[Spot] = Counter()
        for spot in sorted(options, key=lambda spot: self._doubt(spot, options[spot])):
            free = {w: run for w, run in options[spot].items() if run[0] not in self.used}
            if not free:
                continue
            label = self.labels[spot]
            with report.at(f"{self.tab.where(spot)} ({label})"):
                way = self._choose(spot, free, habit)
                habit[way] += 1
                self.used.update(run := free[way])
                if takes_number(label):
                    self._require_one(run, way)
                text = "\n".join(
                    self.tab[each] for each in (run[:1] if takes_number(label) else run)
                )
                found[spot] = Cell(label, text, self.tab.cell(label, run[0]).where)
        return found

    def read_the_rest(self, filled: list[Spot]) -> dict[Spot, Cell]:
        """`Firearms: 3` in one cell, and unknown labels that have a number."""
        found = {}
        for spot in filled:
            text = self.tab[spot]
            if spot in self.used or spot in self.labels or is_number(text):
                continue
            before, _, value = text.partition(":")
            if takes_number(before) and re.fullmatch(r"\D*\w \w\D*", value[: limits.NAME]):
                continue  # it explains the word
            if value.strip() and (label := label_in(before)):
                found[spot] = Cell(label, value.strip(), self.tab.cell(label, spot).where)
                self.used.add(spot)
            elif self.labels and len(text) <= limits.NAME and not is_heading(text.rstrip(":")):
                below_is_taken = self.tab[step(step(spot, BELOW), BESIDE, -1)][:1].isalpha()
                near = [step(spot, BESIDE), *[step(spot, BELOW)] * (not below_is_taken)]
                for at in [at for at in near if is_number(self.tab[at]) and at not in self.used][
                    :1
                ]:
                    found[spot] = self.tab.cell(clean(text.rstrip(":")), at)
                    self.used.update((spot, at))
        return found

    def _doubt(self, spot: Spot, options: dict[Spot, list[Spot]]) -> tuple[bool, int, int]:
        gaps = (sum(run[0]) - sum(spot) for run in options.values())
        needs_habit = len(options) > 1 and not takes_number(self.labels[spot])
        return needs_habit, min(gaps, default=0), len(options)

    def require_labels_first(self, found: dict[Spot, Cell], report: Report) -> None:
        """With numbers before their labels, each label would take the next one's, or none."""
        rated = [spot for spot, label in self.labels.items() if takes_number(label)]
        for across, way in ((1, BESIDE), (0, BELOW)):
            after = [spot for spot in rated if is_number(self.tab[step(spot, way, -1)])]
            spare = [spot for spot in after if step(spot, way, -1) not in self.used]
            valued = {spot[across] for spot in rated if spot in found}
            if spare and any(spot[across] not in valued for spot in after):
                with report.at(self.tab.where(spare[0])):
                    raise UserError(
                        f"Is the number before {self.labels[spare[0]]} its value? "
                        "Put each value after its label or below it."
                    )

    def require_one_name(self, found: dict[Spot, Cell], report: Report) -> None:
        """A row of ratings that begins with a word, under Name, may be that word's."""
        rows = {spot[0] + 1 for spot in found if takes_number(self.labels.get(spot, ""))}
        for row, column in (s for s in found if is_name(self.labels.get(s, ""))):
            for at in ((below, column) for below in sorted(rows) if below > row + 1):
                spare = self.tab[at] and not (at in self.used or self._is_label(at))
                heads = found[row, column].value == self.tab[row + 1, column]
                rated = step(at, BESIDE) in self.used and is_number(self.tab[step(at, BESIDE)])
                if spare and heads and rated and not is_number(self.tab[at]):
                    with report.at(self.tab.where((row, column))):
                        raise self._either((row + 1, column), at, "Move or clear the other.")

    def _heads_things(self, spot: Spot) -> bool:
        beside = (key_of(self.tab[step(spot, BESIDE, n)]) for n in (1, 2))
        return is_name(self.labels[spot]) and not THING_KEYS.isdisjoint(beside)

    def _choose(self, spot: Spot, free: dict[Spot, list[Spot]], habit: Counter[Spot]) -> Spot:
        if len({self.tab[run[0]] for run in free.values()}) == 1:
            return next(iter(free))
        if takes_number(self.labels[spot]):
            numbers = [way for way, run in free.items() if is_number(self.tab[run[0]])]
            close = [way for way in numbers if free[way][0] == step(spot, way)]
            if len(close or numbers) == 1:
                return (close or numbers)[0]
        elif self.tab[spot].endswith(":") and free[BESIDE][0] == step(spot, BESIDE):
            return BESIDE
        elif free[BESIDE][0] != step(spot, BESIDE) and habit[BELOW]:
            return BELOW
        elif len(habit) == 1:
            return next(iter(habit))
        raise self._either(free[BESIDE][0], free[BELOW][0], "Move or clear the other.")

    def _require_one(self, run: list[Spot], way: Spot) -> None:
        for other in run[1:]:
            if self.tab[other] != self.tab[run[0]]:
                raise self._either(run[0], other, "Head the right one Rank, or clear the other.")
        if self.heading(run[0], way) in TOTAL_KEYS:
            raise UserError("This is under Total, which may include a PRISM. Head the ranks Rank.")

    def _either(self, one: Spot, other: Spot, advice: str) -> UserError:
        return UserError(f"Is this {quote(self.tab[one])} or {quote(self.tab[other])}? {advice}")
