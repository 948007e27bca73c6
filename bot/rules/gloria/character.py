"""A character's ratings, Trauma and items, and what they add to a test."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Protocol, Self

from bot.rules import limits
from bot.rules.fields import RATINGS, Bound, Name, Note
from bot.rules.gloria.crafting import Quality
from bot.rules.gloria.skills import PRISM_OF, Prism, Rounding, Skill, average
from bot.rules.gloria.target import Modifier

Stat = Skill | Prism | str
"""What can be tested. A plain string is the name of an attribute."""

Rating = Annotated[int, Bound(ge=-10, le=10)]
Rank = Annotated[int, Bound(ge=0, le=10)]

_OPTIONAL = {"optional": True}
"""Marks a detail that a file may leave out, and that an import then keeps."""


class Averaging(Protocol):
    """How a campaign makes PRISMs of attributes."""

    @property
    def prism_attributes(self) -> dict[Prism, tuple[str, ...]]: ...
    @property
    def rounding(self) -> Rounding: ...


class TraumaKind(StrEnum):
    PHYSICAL = "physical"
    MENTAL = "mental"


@dataclass(frozen=True, slots=True)
class Bearing:
    """What a GM has ruled that a Trauma or an item does to its bearer's TNs."""

    amount: Annotated[int, Bound(ge=-limits.MODIFIER_SIZE, le=limits.MODIFIER_SIZE)]
    tests: Annotated[tuple[Skill | Prism, ...], Bound(max_length=len(Skill) + len(Prism))] = ()
    """With none, every test. A PRISM takes in the skills under it."""

    def __str__(self) -> str:
        return f"TN {self.amount:+}" + (f" on {', '.join(self.tests)}" if self.tests else "")

    def covers(self, stat: Stat) -> bool:
        under = PRISM_OF[stat] if isinstance(stat, Skill) else None
        return not self.tests or stat in self.tests or under in self.tests


@dataclass(frozen=True, slots=True)
class Trauma:
    kind: TraumaKind
    description: Note
    permanent: bool = False
    bearing: Bearing | None = field(default=None, metadata=_OPTIONAL)

    def __str__(self) -> str:
        about = (self.kind, "permanent" * self.permanent, str(self.bearing or ""))
        return f"{self.description} ({', '.join(filter(None, about))})"


@dataclass(frozen=True, slots=True)
class Item:
    name: Name
    quality: Quality = Quality.FUNCTIONAL
    properties: Annotated[tuple[Name, ...], Bound(max_length=limits.PROPERTIES)] = ()
    quantity: Annotated[int, Bound(ge=1, le=limits.QUANTITY)] = field(default=1, metadata=_OPTIONAL)
    note: Note = field(default="", metadata=_OPTIONAL)
    bearing: Bearing | None = field(default=None, metadata=_OPTIONAL)

    def __str__(self) -> str:
        about = (self.quality, *self.properties, str(self.bearing or ""), self.note)
        count = f" ×{self.quantity}" * (self.quantity > 1)
        return f"{self.name}{count} ({', '.join(filter(None, about))})"


@dataclass(frozen=True, slots=True)
class Count:
    """A counter's value, and its maximum if it has one."""

    value: Annotated[int, Bound(ge=0, le=limits.QUANTITY)]
    max: Annotated[int, Bound(ge=1, le=limits.QUANTITY)] | None = None

    def __post_init__(self) -> None:
        if self.max and self.value > self.max:
            raise ValueError("a counter is above its maximum")

    def __str__(self) -> str:
        return f"{self.value}/{self.max}" if self.max else str(self.value)


@dataclass(frozen=True, kw_only=True)
class Character:
    """Skills and PRISMs at 0 are left out."""

    prisms: dict[Prism, Rating] = field(default_factory=dict, metadata=RATINGS)
    skills: dict[Skill, Rank] = field(default_factory=dict, metadata=RATINGS)
    attributes: Annotated[dict[Name, Rating], Bound(max_length=limits.ATTRIBUTES)] = field(
        default_factory=dict, metadata=RATINGS
    )
    languages: Annotated[tuple[Name, ...], Bound(max_length=limits.LANGUAGES)] = ()
    trauma: Annotated[tuple[Trauma, ...], Bound(max_length=limits.TRAUMA)] = field(
        default=(), metadata={"label": "Trauma"}
    )
    xp: Annotated[int, Bound(ge=0, le=limits.XP)] = field(default=0, metadata={"label": "XP"})
    items: Annotated[tuple[Item, ...], Bound(max_length=limits.ITEMS)] = ()
    blueprints: Annotated[tuple[Name, ...], Bound(max_length=limits.ITEMS)] = ()

    def tidied(self) -> Self:
        prisms = {prism: value for prism in Prism if (value := self.prisms.get(prism))}
        skills = {skill: rank for skill in Skill if (rank := self.skills.get(skill))}
        return replace(self, prisms=prisms, skills=skills)

    def written(self, stat: Stat) -> int | None:
        """The number typed on the sheet, or None for an attribute that it lacks."""
        if isinstance(stat, Skill):
            return self.skills.get(stat, 0)
        if isinstance(stat, Prism):
            return self.prisms.get(stat, 0)
        return self.attributes.get(stat)

    def averaged(self, prism: Prism, campaign: Averaging) -> int | None:
        """The PRISM from its attributes, if the campaign names them and the sheet has them all."""
        names = [name.casefold() for name in campaign.prism_attributes.get(prism, ())]
        if not names:
            return None
        mine = {name.casefold(): value for name, value in self.attributes.items()}
        if not mine.keys() >= set(names):
            return None
        return average([mine[name] for name in names], campaign.rounding)

    def prism(self, prism: Prism, campaign: Averaging) -> int:
        averaged = self.averaged(prism, campaign)
        return self.prisms.get(prism, 0) if averaged is None else averaged

    def parts(self, stat: Stat, campaign: Averaging) -> tuple[Modifier, ...]:
        """What the sheet adds to the die in a test of `stat`."""
        if isinstance(stat, Skill):
            rank = Modifier(stat.value, self.skills.get(stat, 0))
            return (*self.parts(PRISM_OF[stat], campaign), rank)
        if isinstance(stat, Prism):
            return (Modifier(stat.value, self.prism(stat, campaign)),)
        return (Modifier(stat, self.attributes[stat]),)

    def modifiers_on(self, stat: Stat) -> tuple[Modifier, ...]:
        """What the sheet's Trauma and items do to the TN of a test of `stat`."""
        borne = [(each.description, each.bearing) for each in self.trauma]
        borne += [(each.name, each.bearing) for each in self.items]
        return tuple(
            Modifier(name[: limits.NAME].strip(), bearing.amount)
            for name, bearing in borne
            if bearing and bearing.covers(stat)
        )

    @property
    def healable(self) -> tuple[Trauma, ...]:
        """What three 12s would heal."""
        return tuple(each for each in self.trauma if not each.permanent)

    def bonus(self, stat: Stat, campaign: Averaging) -> int:
        return sum(part.amount for part in self.parts(stat, campaign))


def changed(old: Character, new: Character) -> dict[Stat, int | None]:
    stats: list[Stat] = [*(old.prisms | new.prisms), *(old.skills | new.skills)]
    stats += old.attributes | new.attributes
    return {stat: new.written(stat) for stat in stats if old.written(stat) != new.written(stat)}


def is_purchase(old: Character, new: Character, prices: tuple[int, ...]) -> bool:
    """One rank of one skill, at the GM's price if there is one."""
    match list(changed(old, new).items()):
        case [(Skill() as skill, int(rank))] if rank == old.skills.get(skill, 0) + 1:
            price = prices[rank - 1 : rank]
            return old.xp - new.xp == price[0] if price else new.xp < old.xp
    return False
