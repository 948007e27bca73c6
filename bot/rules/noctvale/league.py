"""What happens between battles: look-ups on the tables in edition.toml."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.rules.dice import Dice
from bot.rules.events import Event, event
from bot.rules.noctvale.attributes import SIDES, Attribute
from bot.rules.noctvale.edition import BOOK


@dataclass(frozen=True, slots=True)
class Outcome:
    """One row of a table. The book names only some."""

    name: str = ""
    crowns: int = 0
    relics: int = 0
    relics_die: int = 0
    """The sides of a die to roll for Relics."""
    weapon: bool = False
    """A one-handed weapon is found."""
    xp: int = 0
    xp_die: int = 0
    slain: bool = False
    misses: bool = False
    doom: bool = False
    """The fighter goes on to roll Doom."""
    trap: bool = False
    fear: bool = False
    cured: bool = False
    attributes: tuple[Attribute, ...] = ()
    """Each of these changes by `amount`."""
    choices: tuple[Attribute, ...] = ()
    """The one of these that the player picks does."""
    amount: int = -1
    passing: bool = False
    """The change lasts only until the next battle starts."""

    @property
    def needs_fighter(self) -> bool:
        """Whether it befalls one fighter, whom a Survival roll's player must then pick."""
        return any((self.xp, self.misses, self.doom, self.trap, self.attributes, self.choices))


@dataclass(frozen=True, slots=True)
class Scenario:
    name: str
    reward: Outcome
    location: str = ""
    """Empty if it is rolled."""
    horn_xp: int = 0
    short: str = ""
    """What players call it, with or without "The"."""


Table = Mapping[int, Outcome]


def _outcome(row: Mapping[str, Any]) -> Outcome:
    lists = {key: tuple(map(Attribute, row.get(key, ()))) for key in ("attributes", "choices")}
    return Outcome(**{**row, **lists})


def _table(rows: Mapping[str, Any]) -> Table:
    spans = {key: [int(end) for end in key.split("-")] for key in rows}
    return {
        total: _outcome(rows[key])
        for key, ends in spans.items()
        for total in range(ends[0], ends[-1] + 1)
    }


BATTLES: int = BOOK["league"]["battles"]
STARTING_CROWNS: int = BOOK["league"]["crowns"]
LOCATIONS: tuple[str, ...] = tuple(BOOK["league"]["locations"])
SALE: tuple[int, ...] = tuple(BOOK["league"]["sale"])
MOST_SOLD = len(SALE)
TRAP_HITS: tuple[int, int] = BOOK["league"]["trap"]["red"], BOOK["league"]["trap"]["blue"]
SURGEON_FEE: int = BOOK["league"]["surgeon_fee"]
EXPERIENCE: Mapping[str, int] = BOOK["experience"]
GENERIC = "Generic"

SCENARIOS = {
    name: Scenario(name, **{**row, "reward": _outcome(row["reward"])})
    for name, row in BOOK["scenarios"].items()
}
LOOT = _table(BOOK["loot"])
CASUALTY = _table(BOOK["casualty"])
CAPTIVE = _table(BOOK["captive"])
COMPANION = _table(BOOK["companion"])
DOOM = _table(BOOK["doom"])
SURGEON = _table(BOOK["surgeon"])
SURVIVAL = {place: _table(rows) for place, rows in BOOK["survival"].items()}


def scenario(name: str) -> Scenario:
    """The book's scenario of that name. Any other is just a name, with no reward."""
    listed = (each for each in SCENARIOS.values() if each.name.casefold() == name.casefold())
    return next(listed, Scenario(name, Outcome()))


def location(face: int) -> str:
    return LOCATIONS[face - 1]


def setting(name: str, place: str, dice: Dice) -> tuple[str, list[Event]]:
    """Where a scenario is fought. One of the book's names or rolls a location left out."""
    place = place or scenario(name).location
    if place or name not in SCENARIOS:
        return place, []
    face = dice.roll(SIDES)
    return location(face), [event("league.location-roll", faces=[face], name=location(face))]


def loot(faces: Iterable[int], *, helped: bool = False) -> Outcome:
    """A second friend in the building adds 1, but only natural doubles give 2 or 12."""
    natural, best = sum(faces), 2 * SIDES
    return LOOT[natural if natural in (2, best) else min(natural + helped, best - 1)]


def survival_total(faces: Iterable[int]) -> int:
    return sum(sorted(faces)[-2:])


def survival(total: int, place: str = GENERIC) -> Outcome:
    """Only a winner reads a location's column. A place that the book lacks has none."""
    columns = (table for name, table in SURVIVAL.items() if name.casefold() == place.casefold())
    return next(columns, SURVIVAL[GENERIC])[total]


def sale(relics: int) -> int:
    """The Crowns for up to `MOST_SOLD` Relics, sold together."""
    return (0, *SALE)[relics]


def battle_xp(*, went_out: bool, enemies: int = 0, leaders: int = 0) -> int:
    """A Leader whom the fighter put Out of Action is not counted among the `enemies` too."""
    standing = 0 if went_out else EXPERIENCE["standing"]
    return standing + enemies * EXPERIENCE["enemy"] + leaders * EXPERIENCE["leader"]
