"""A battle between two retinues."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from pydantic import Field

from bot.models import limits
from bot.models.noctvale.result import Party, Result
from bot.models.record import NOBODY, Id, Live, Note, Record, stored
from bot.models.traits import (
    UNTOLD,
    AtMost,
    Export,
    Records,
    Traits,
    World,
    owner_or_gm,
)
from bot.models.waiting import Wait
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.result import MOST_FALLS, Fall, Loot, SideIndex
from bot.rules.noctvale.rounds import ACTIONS

Ids = Annotated[tuple[Id, ...], Field(max_length=limits.BATTLE_SIDE)]
OPEN_ATTACKS = 100


@dataclass(frozen=True, slots=True)
class Side:
    user_id: Id
    retinue: Note = ""
    fighter_ids: Ids = ()
    activations: int = 0
    """Its activation count, fixed at the start of the round."""
    overwatch: int = 0
    """Its Pass tokens, stored under their older name."""
    passed: bool = False
    summoned_ids: Ids = ()
    """Those of its fighters who joined later, and so do not count toward routing."""
    benched_ids: Ids = ()
    """Those for whom this is a league battle to miss."""
    loot: Loot = field(default_factory=Loot)


@dataclass(frozen=True, slots=True)
class Activation:
    """The fighter who is acting, and what has been picked in the card's menus."""

    fighter_id: Id
    move: str
    edges: tuple[str, ...] = ()
    recovered: bool = False
    left: int = ACTIONS
    escaping: bool = False
    """The card is asking whether it really leaves."""


def _overlaps(battle: "Battle", world: World) -> str | None:
    others = (each for each in world.all(Battle) if each.live and each.id != battle.id)
    playing = {player for each in others for player in each.player_ids}
    return "A new battle has begun." if battle.live and playing & {*battle.player_ids} else None


@stored(
    Traits(
        owners=("player_ids",),
        needs=("at_stake",),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=owner_or_gm,
        holds=(_overlaps, AtMost(limits.BATTLES, "battles in a campaign")),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Battle(Live):
    """In round 0 it is a challenge that the second side has not yet accepted."""

    kind: Literal["battle"] = "battle"
    sides: tuple[Side, Side] = field(metadata=UNTOLD)
    round: int = 0
    initiative: SideIndex = 0
    turn: SideIndex = 0
    acted: tuple[Id, ...] = field(default=(), metadata=UNTOLD)
    escaped: tuple[Id, ...] = field(default=(), metadata=UNTOLD)
    activation: Activation | None = field(default=None, metadata=UNTOLD)
    over: bool = False
    winner: SideIndex | None = field(default=None, metadata=UNTOLD)
    news: Note = ""
    scenario: Note = ""
    location: Note = ""
    league_id: Id = NOBODY
    """The league that it counts for. A friendly battle has none."""
    neutral_ids: Ids = field(default=(), metadata=UNTOLD)
    risen: tuple[Id, ...] = field(default=(), metadata=UNTOLD)
    """Those who were Stunned earlier in this round, and so have one action."""
    nearby: Ids = field(default=(), metadata=UNTOLD)
    """The friends who count toward the next morale check."""
    open_attacks: Annotated[tuple[Id, ...], Field(max_length=OPEN_ATTACKS)] = field(
        default=(), metadata=UNTOLD
    )
    falls: Annotated[tuple[Fall, ...], Field(max_length=MOST_FALLS)] = field(
        default=(), metadata=UNTOLD
    )
    result: Result | None = field(default=None, metadata=UNTOLD)
    """A copy, for the finished card."""
    step: int = 0
    """Rises with every press. Buttons carry it, so each acts once."""

    @property
    def live(self) -> bool:
        return self.round > 0 and not self.over

    @property
    def fighter_ids(self) -> tuple[int, ...]:
        return self.sides[0].fighter_ids + self.sides[1].fighter_ids

    @property
    def shows(self) -> tuple[int, ...]:
        """A finished card stays as it ended."""
        return self.fighter_ids + self.neutral_ids if self.live else ()

    @property
    def at_stake(self) -> tuple[int, ...]:
        return self.fighter_ids if self.live else ()

    @property
    def player_ids(self) -> tuple[int, ...]:
        return tuple(side.user_id for side in self.sides)

    @property
    def title(self) -> str:
        return "The battle"

    def waits(self, world: Records) -> Iterable[Wait]:
        if self.live and not self.open_attacks:
            yield Wait(self.sides[self.turn].user_id, "Your turn in the battle")
        elif not (self.round or self.over):
            yield Wait(self.sides[1].user_id, f"Answer the challenge of {self.sides[0].retinue}")

    def side_of(self, fighter_id: int) -> int:
        return int(fighter_id in self.sides[1].fighter_ids)

    def with_side(self, index: int, side: Side) -> Self:
        return replace(self, sides=(self.sides[0], side) if index else (side, self.sides[1]))


@stored(
    Traits(
        owners=("owner_id",),
        needs=(),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=owner_or_gm,
        holds=(AtMost(1, "defence settings for one person", per="owner_id"),),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class AutomaticDefence(Record):
    """Its owner's fighters defend, and take their Wounds, without being asked."""

    kind: Literal["automatic defence"] = "automatic defence"

    @property
    def title(self) -> str:
        return "Automatic defence"


@dataclass(frozen=True, slots=True)
class Pick:
    """One entry of a menu on the battle card."""

    key: str
    label: str
    about: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class BattleView:
    battle: Battle
    parties: tuple[Party, Party]
    rosters: "tuple[list[Fighter], list[Fighter]]"
    neutrals: "list[Fighter]"
    routing: tuple[bool, bool]
    automatic: tuple[bool, bool]
    ready: "tuple[list[Fighter], list[Fighter]]"
    to_act: int | None
    """The side whose turn it is; None once nobody is left to activate."""
    held: bool
    """An attack is open."""
    may_pass: bool
    active: "Fighter | None"
    moves: list[Pick]
    edges: list[Pick]
    targets: "list[Fighter]"
    several: bool
    retinues: list[str]
    """Those that a challenged player can accept with."""
    result: Result | None


@dataclass(frozen=True, slots=True)
class Press:
    """A press on the card of a battle or its report: which, and as of which step."""

    battle_id: int
    step: int


def battle_of(world: Records, fighter_id: int) -> Battle | None:
    return next((battle for battle in world.all(Battle) if fighter_id in battle.shows), None)
