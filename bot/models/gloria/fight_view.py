"""A fight as one audience may see it. What they may not see is None, or left out."""

from dataclasses import dataclass

from bot.models.passing import passing
from bot.rules.events import Event


@dataclass(frozen=True, slots=True)
class Borne:
    """A condition in force."""

    name: str
    modifier: int | None
    rounds: int | None


@passing
class Entry:
    id: int
    name: str
    foe: bool
    hidden: bool
    acting: bool
    defeated: bool
    delayed: bool
    moves: bool
    """Their `order` holds only from the next round."""
    due: bool
    """A hidden foe whose place has just gone by."""
    order: int | None
    harm: int | None
    tn: int | None
    limit: int | None
    conditions: tuple[Borne, ...]
    has_sheet: bool
    step: int | None


@passing
class FightView:
    id: int
    name: str
    test: str
    round: int
    """0 while people are joining."""
    step: int
    turns: tuple[tuple[Entry, ...], ...]
    """In order, with those who act together in one."""
    lapsed: tuple[tuple[str, str], ...]
    """Each bearer and condition that ran out as the last turn ended."""
    card: tuple[int, int] | None
    reroll: bool
    may_delay: bool
    target_id: int
    """The foe that the character whose turn it is has picked, or 0."""

    @property
    def entries(self) -> list[Entry]:
        return [entry for turn in self.turns for entry in turn]

    @property
    def acting(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.acting]

    @property
    def targets(self) -> list[Entry]:
        return [each for each in self.entries if each.foe and not (each.defeated or each.hidden)]

    @property
    def won(self) -> bool:
        """There are foes in this view, and all are defeated."""
        foes = [each for each in self.entries if each.foe]
        return bool(foes) and all(each.defeated for each in foes)

    @property
    def seat(self) -> int:
        """The id of the character's entry whose turn it is, or 0."""
        return next((entry.id for entry in self.acting if not entry.foe), 0)


@dataclass(frozen=True, slots=True)
class Turned:
    """A fight whose turn has moved, and what only the GM who moved it is told."""

    fight: FightView
    due: tuple[str, ...] = ()
    """The hidden foes whose place has gone by."""
    coming: tuple[tuple[str, str], ...] = ()
    """Each hidden foe that follows a character before a GM next acts, and that character."""


@dataclass(frozen=True, slots=True)
class Press:
    """A press on the card: which fight, and as of which step and whose turn."""

    fight_id: int
    step: int
    seat: int


@dataclass(frozen=True, slots=True)
class Done:
    """What a GM did to someone, and the fight as GMs now see it."""

    summary: Event | str
    secret: bool
    fight: FightView
    entry_id: int = 0
