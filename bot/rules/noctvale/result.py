"""How a battle came out."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from bot.rules import limits
from bot.rules.fields import NOBODY, Bound, Id, Name, Note, name_of
from bot.rules.noctvale.effects import MOST_TAGS, Tag
from bot.rules.noctvale.health import State
from bot.rules.noctvale.league import LOOT, Outcome

SideIndex = Annotated[int, Bound(ge=0, le=1)]
Amount = Annotated[int, Bound(ge=0, le=limits.CROWNS)]
Pair = tuple[Amount, Amount]
MOST_ON_THE_FIELD = 3 * limits.BATTLE_SIDE
MOST_FALLS = 2 * MOST_ON_THE_FIELD
MOST_LOOTED = 25
MOST_SET_ASIDE = 8
FOUND_WEAPON = "One-handed weapon"


class Ending(StrEnum):
    FIELD = "field"
    """One side was left on it."""
    STALEMATE = "stalemate"
    CONCEDED = "conceded"
    SCENARIO = "scenario"
    AGREED = "agreed"
    """As the players told it: a win on a real table, or a draw."""
    STOPPED = "stopped"
    """With no winner. It is no draw."""


@dataclass(frozen=True, slots=True)
class Fall:
    """A fighter went Out of Action, at the hand of another or of nobody."""

    fighter_id: Id
    by: Id = NOBODY


@dataclass(frozen=True, slots=True, kw_only=True)
class Fate:
    """One fighter at the end."""

    fighter_id: Id
    user_id: Id
    name: Note = field(metadata=name_of("user_id"))
    side: SideIndex | None
    """None for a neutral."""
    state: State
    escaped: bool = False
    went_out: bool = False
    """At any time, even if it was then healed."""
    companion: bool = False
    summoned: bool = False
    leader: bool = False
    tags: Annotated[tuple[Tag, ...], Bound(max_length=MOST_TAGS)] = ()
    """What the battle left on it for the post-game."""


@dataclass(frozen=True, slots=True)
class Loot:
    """What one side picked up during the battle."""

    crowns: Amount = 0
    relics: Amount = 0
    items: Annotated[tuple[Name, ...], Bound(max_length=MOST_LOOTED)] = ()

    @staticmethod
    def of(row: Outcome) -> "Loot":
        return Loot(row.crowns, row.relics, (FOUND_WEAPON,) * row.weapon)

    def __str__(self) -> str:
        counted = ((self.relics, "Relic"), (self.crowns, "Crown"))
        amounts = (f"{count} {noun}{'s' * (count > 1)}" for count, noun in counted if count)
        return ", ".join([*amounts, *self.items])

    def __add__(self, more: "Loot") -> "Loot":
        crowns, relics = self.crowns + more.crowns, self.relics + more.relics
        items = (self.items + more.items)[:MOST_LOOTED]
        return Loot(min(crowns, limits.CROWNS), min(relics, limits.CROWNS), items)


FINDS = [each for each in dict.fromkeys(map(Loot.of, LOOT.values())) if each != Loot()]
"""All that one roll to Loot can bring."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Score:
    """How one of the book's scenarios stands, side by side. Each fills in its own parts."""

    purses: Pair | None = None
    relics: Pair | None = None
    escaped: Pair | None = None
    fires: Pair | None = None
    """How many have put a torch to the enemy's Stockpile. The second destroys it."""
    horn_id: Id = NOBODY
    slayer: SideIndex | None = None
    """The side that felled the Unicorn."""
    judged: bool = False
    """The battle ended by the rules, and not on the players' word."""

    @property
    def is_for_the_horn(self) -> bool:
        return not (self.purses or self.relics or self.fires)


@dataclass(frozen=True, slots=True)
class Setting:
    """A scenario that a result once had, with what went with it."""

    scenario: Note
    location: Note
    score: Score | None


@dataclass(frozen=True, kw_only=True)
class Result:
    """All that the post-games and the standings need to know of a battle."""

    winner: SideIndex | None
    ending: Ending
    rounds: int
    """0 for a battle on a real table."""
    scenario: Note = ""
    location: Note = ""
    fates: Annotated[tuple[Fate, ...], Bound(max_length=MOST_ON_THE_FIELD)] = ()
    falls: Annotated[tuple[Fall, ...], Bound(max_length=MOST_FALLS)] = ()
    loot: tuple[Loot, Loot] = (Loot(), Loot())
    score: Score | None = None
    set_aside: Annotated[tuple[Setting, ...], Bound(max_length=MOST_SET_ASIDE)] = ()
    """Latest first, for a correction that goes back to one."""

    @property
    def draw(self) -> bool:
        return self.winner is None and self.ending is not Ending.STOPPED

    @property
    def horn_id(self) -> int | None:
        """Who ended with the Horn, or nobody. None unless the bot judged that scenario itself."""
        score = self.score
        known = score and score.judged and self.ending is not Ending.AGREED
        return score.horn_id if score and known and score.is_for_the_horn else None

    @property
    def felled(self) -> tuple[int, int]:
        """How many enemies each side put Out of Action. Each counts once."""
        first, second = (
            {each for fate in self.fates if fate.side == side for each in self.felled_by(fate)}
            for side in (0, 1)
        )
        return len(first), len(second)

    def felled_by(self, fate: Fate) -> set[int]:
        """The enemies whom it put Out of Action. A friend or a neutral is none."""
        enemies = {each.fighter_id for each in self.fates if each.side not in (fate.side, None)}
        return enemies & {fall.fighter_id for fall in self.falls if fall.by == fate.fighter_id}
