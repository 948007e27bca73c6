"""A fight, and those who are in it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field

from bot.models import limits
from bot.models.gloria.character import Character
from bot.models.record import NOBODY, Id, Live, Name, Record, stored
from bot.models.traits import (
    GM_ONLY,
    INCIDENTAL,
    UNTOLD,
    AtMost,
    Demand,
    Export,
    Records,
    Traits,
    Unique,
    World,
    only,
    owner_or_gm,
)
from bot.models.waiting import GMS, Wait
from bot.rules.gloria import order
from bot.rules.gloria.order import Held, Initiative, Turn

FIGHTS = 200
SIDE = 25
"""Of characters, and of foes: each fills one menu."""
CONDITIONS = 10
HARM = 9_999
ORDER = 999
ROUNDS = 99
_initiative = lru_cache(1024)(Initiative)  # one press asks for a hundred


@dataclass(frozen=True, slots=True)
class Condition:
    """It stays on record when it runs out, so that going back a turn brings it back."""

    modifier: Annotated[int, Field(ge=-limits.MODIFIER_SIZE, le=limits.MODIFIER_SIZE)] = 0
    last_round: int | None = None
    rounds: Annotated[int, Field(ge=1, le=ROUNDS)] | None = None
    """How long it was laid on for."""

    def __str__(self) -> str:
        return f"TN {self.modifier:+}" + f" to round {self.last_round}" * bool(self.last_round)


FoeTn = Annotated[int, Field(ge=-limits.TN_SIZE, le=limits.TN_SIZE)]
Limit = Annotated[int, Field(ge=1, le=HARM)]


@dataclass(frozen=True, slots=True)
class Foes:
    """One foe, or a handful alike, yet to come into a fight. With no `order`, it is rolled."""

    name: Name
    count: Annotated[int, Field(ge=1, le=SIDE)] = 1
    order: Annotated[int, Field(ge=-ORDER, le=ORDER)] | None = None
    harm: Annotated[int, Field(ge=0, le=HARM)] = 0
    hidden: bool = False
    tn: FoeTn | None = None
    limit: Limit | None = None


def _who_may_change(
    before: "Combatant | None", after: "Combatant | None", world: World
) -> Iterable[Demand]:
    """A player may join, and no more."""
    joins = before is None and after and not (after.foe or after.harm or after.conditions)
    joins = joins and after and after.tn is None and after.limit is None
    return owner_or_gm(before, after, world) if joins else [GM_ONLY]


def _crowds(one: "Combatant", world: World) -> str | None:
    side = [c for c in world.all(Combatant) if (c.fight_id, c.foe) == (one.fight_id, one.foe)]
    if len(side) > SIDE:
        return f"The limit is {SIDE} {'foes' if one.foe else 'characters'} in a fight."
    twice = not one.foe and sum(each.character_id == one.character_id for each in side) > 1
    return f"{one.name} is already in the fight." if twice else None


@stored(
    Traits(
        owners=(),
        needs=("fight_id", "character_id"),
        secret="foe",
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=_who_may_change,
        holds=(_crowds, AtMost(2 * SIDE, "characters and foes in a fight", per="fight_id")),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Combatant(Record):
    """A character or a foe. A foe may have no sheet, and a handful may share one."""

    kind: Literal["combatant"] = "combatant"
    fight_id: Id
    character_id: Id = NOBODY
    name: Name
    foe: bool = False
    hidden: bool = False
    order: int
    held: Held | None = field(default=None, metadata=UNTOLD)
    """Their place in one round, if they delayed, or `order` has changed since it began."""
    harm: Annotated[int, Field(ge=0, le=HARM)] = 0
    tn: FoeTn | None = field(default=None, metadata={"label": "TN"})
    """The base of tests aimed at a foe."""
    limit: Limit | None = None
    """The harm at which a foe is defeated."""
    conditions: Annotated[dict[Name, Condition], Field(max_length=CONDITIONS)] = field(
        default_factory=dict
    )
    step: int = field(default=0, metadata=INCIDENTAL)
    """Rises with every change. The GM's buttons carry it, so each acts once."""
    target_id: Id = field(default=NOBODY, metadata=INCIDENTAL)
    """The foe that a character's tests from the card are aimed at."""

    @property
    def title(self) -> str:
        return self.name

    def described(self, world: Records) -> str:
        fight = world.get(Fight, self.fight_id)
        return f"{self.name}'s place in " + (fight.described(world) if fight else "a fight")

    @property
    def defeated(self) -> bool:
        return order.is_defeated(self.harm, self.limit)

    @property
    def place(self) -> Initiative:
        return _initiative(self.order, NOBODY if self.foe else self.id)

    def during(self, round: int, /) -> Initiative:
        if self.held and self.held.round == round:
            return replace(self.place, total=self.held.total)
        return self.place

    def delayed(self, round: int) -> bool:
        return self.held is not None and self.held == Held(round, order.DELAYED)

    def moved(self, total: int, now: Turn | None) -> "Combatant":
        if total == self.order:
            return self
        held = order.held_on_moving(now, self, replace(self.place, total=total))
        return replace(self, order=total, held=held)

    def rounds_left(self, condition: Condition, now: Turn | None) -> int | None:
        last = condition.last_round
        return None if last is None else order.rounds_left(now, self, last, condition.rounds)

    def in_force(self, now: Turn | None) -> dict[str, Condition]:
        return {name: c for name, c in self.conditions.items() if self.rounds_left(c, now) != 0}


@stored(
    Traits(
        owners=(),
        needs=(),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=only(GM_ONLY),
        holds=(
            Unique(("channel_id",), "A fight is already on here. /fight end finishes it."),
            AtMost(FIGHTS, "unfinished fights on a server", whole_server=True),
        ),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Fight(Live):
    """It is deleted when it ends. The change log keeps how it stood."""

    kind: Literal["fight"] = "fight"
    channel_id: Id
    gm_id: Id
    name: Name
    test: Name
    reroll: bool = False
    """The order is rolled again for each round."""
    rolled_for: int = field(default=1, metadata=UNTOLD)
    """The last round that it was rolled for, so that going back and on again rolls no dice."""
    turn: Turn | None = field(default=None, metadata=UNTOLD)
    """None while people are joining. Its place may be a foe's, which is a secret number."""
    step: int = 0
    """Rises with every turn and roll. Buttons carry it, so each acts once."""
    shown_ids: tuple[Id, ...] = field(default=(), metadata=INCIDENTAL)
    warned: Turn | None = field(default=None, metadata=INCIDENTAL)
    """The turn up to which a GM has been told of the hidden foes that were due."""
    rolling_id: Id = field(default=NOBODY, metadata=INCIDENTAL)
    """The foe last rolled for, whom a shared sheet stands for."""

    @property
    def title(self) -> str:
        return self.name

    @property
    def shows(self) -> tuple[int, ...]:
        return self.shown_ids

    def everyone(self, world: Records) -> list[Combatant]:
        """In order, hidden foes included."""
        return _in_order(each for each in world.all(Combatant) if each.fight_id == self.id)

    def seen(self, world: Records) -> list[Combatant]:
        return [each for each in self.everyone(world) if not each.hidden]

    def standing(self, world: Records) -> list[Combatant]:
        """Those who take turns. A hidden foe's turn would give it away."""
        return _in_order(self._standing(world))

    def targets(self, world: Records) -> list[Combatant]:
        return [each for each in self.standing(world) if each.foe]

    def now(self, world: Records) -> Turn | None:
        """The turn, which passes on by itself when whoever had it is gone."""
        return self.turn and order.settled(self.turn, self._standing(world))

    def acting(self, world: Records, now: Turn | None = None) -> list[Combatant]:
        standing = self._standing(world)
        now = now or (self.turn and order.settled(self.turn, standing))
        return _in_order(c for c in standing if now and c.during(now.round) == now.place)

    def waits(self, world: Records) -> Iterable[Wait]:
        if (now := self.now(world)) and (acting := self.acting(world, now)):
            sheet = None if acting[0].foe else world.get(Character, acting[0].character_id)
            whose = (sheet or acting[0]).name + f" and {len(acting) - 1} more" * (len(acting) > 1)
            user_id = (sheet and sheet.owner_id) or self.gm_id or GMS
            yield Wait(user_id, f"Round {now.round}: {whose} to act", ping=now == self.turn)

    def _standing(self, world: Records) -> list[Combatant]:
        everyone = world.all(Combatant)
        return [c for c in everyone if c.fight_id == self.id and not (c.hidden or c.defeated)]


def _in_order(some: Iterable[Combatant]) -> list[Combatant]:
    return sorted(some, key=lambda each: (each.place.rank, each.id))


def fight_in(world: Records, channel_id: int) -> Fight | None:
    return next((each for each in world.all(Fight) if each.channel_id == channel_id), None)
