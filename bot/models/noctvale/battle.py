"""A battle between two retinues."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from bot.models import limits
from bot.models.noctvale.fighter import Fighter
from bot.models.record import Id, Note, Record

SideIndex = Annotated[int, Field(ge=0, le=1)]


@dataclass(frozen=True, slots=True)
class Side:
    user_id: Id
    retinue: Note = ""
    fighter_ids: Annotated[tuple[Id, ...], Field(max_length=limits.BATTLE_SIDE)] = ()
    activations: int = 0
    """How many are left this round."""
    overwatch: int = 0


@dataclass(frozen=True, slots=True)
class Activation:
    """The fighter who is acting, and what has been picked in the card's menus."""

    fighter_id: Id
    move: str
    edges: tuple[str, ...] = ()
    recovered: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Battle(Record):
    """In round 0 it is a challenge that the second side has not yet accepted."""

    kind: Literal["battle"] = "battle"
    sides: tuple[Side, Side]
    card: tuple[Id, Id] | None = None
    """The channel and message of the card that was last pressed."""
    round: int = 0
    initiative: SideIndex = 0
    turn: SideIndex = 0
    acted: tuple[Id, ...] = ()
    escaped: tuple[Id, ...] = ()
    activation: Activation | None = None
    over: bool = False
    winner: SideIndex | None = None
    news: Note = ""
    step: int = 0
    """Rises with every press. Buttons carry it, so each acts once."""

    @property
    def live(self) -> bool:
        return self.round > 0 and not self.over

    @property
    def fighter_ids(self) -> tuple[int, ...]:
        return self.sides[0].fighter_ids + self.sides[1].fighter_ids

    @property
    def depends_on(self) -> tuple[int, ...]:
        return self.fighter_ids if self.live else ()

    def side_of(self, fighter_id: int) -> int:
        return int(fighter_id in self.sides[1].fighter_ids)


@dataclass(frozen=True, slots=True)
class Pick:
    """One entry of a menu on the battle card."""

    key: str
    label: str
    about: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class BattleView:
    battle: Battle
    rosters: tuple[list[Fighter], list[Fighter]]
    routing: tuple[bool, bool]
    to_act: int | None
    """The side whose turn it is; None once nobody is left to activate."""
    ready: list[Fighter]
    active: Fighter | None
    moves: list[Pick]
    edges: list[Pick]
    targets: list[Fighter] | None
    """None when the move that is picked needs no target."""
    retinues: list[str]
    """Those that a challenged player can accept with."""


@dataclass(frozen=True, slots=True)
class Press:
    """A press on a battle card: which battle, as of which step, and on which message."""

    battle_id: int
    step: int
    card: tuple[int, int] | None
