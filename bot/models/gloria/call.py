"""A GM's call for rolls."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from bot.models import limits
from bot.models.gloria.character import Character
from bot.models.gloria.scene import Modifiers, Target
from bot.models.gloria.test import TestView
from bot.models.record import NOBODY, Id, Live, Name, Note, stored
from bot.models.roll import Roll
from bot.models.traits import GM_ONLY, Export, Records, Traits, only
from bot.models.waiting import GMS, Wait


class Mode(StrEnum):
    OPEN = "open"
    HIDDEN = "hidden"
    """The TN is secret."""
    BLIND = "blind"
    """The results are secret too."""
    SECRET = "secret"
    """Nothing is posted, and the GM rolls for the party."""


@dataclass(frozen=True, slots=True)
class Invitee:
    """A player who is called, and the character they must roll, if the GM named one."""

    user_id: Id
    character_id: Id = NOBODY


@dataclass(frozen=True, slots=True)
class Terms:
    """What the GM asked for, kept so that the call can be made again."""

    tests: Annotated[tuple[Name, ...], Field(min_length=1, max_length=2)]
    mode: Mode
    tn: int | None
    modifiers: Note
    reason: Note
    invitees: tuple[Invitee, ...]
    opponent_id: Id = NOBODY
    opponent_test: str = ""
    added: Modifiers = ()
    """`modifiers` as they were read, since a saved one may change. Older calls have only text."""
    contest: bool = False
    """The opponent is a player's character, and rolls from the card like the others."""


@stored(
    Traits(
        owners=(),
        needs=(),
        secret=True,
        export=Export.WITH_CAMPAIGN,
        expires=limits.BUTTON_LIFE,
        guard=only(GM_ONLY),
        holds=(),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Call(Live):
    resident: ClassVar[bool] = False

    kind: Literal["call"] = "call"
    terms: Terms
    target: Target | None
    results: tuple[Roll, ...] = ()
    closed: bool = False
    revealed: bool = False
    called_again: bool = False
    spent: Target | None = None
    """The scene's one-roll TN, if this call used it up."""
    opposing: Annotated[tuple[Roll, ...], Field(max_length=1)] = ()
    healed: tuple[Id, ...] = ()
    """The rolls whose three 12s a GM has confirmed."""
    apart: tuple[Id, ...] = ()
    """The rolls that took a character's own TN, and not the call's."""
    changed: bool = False
    """A GM has given it another TN than its terms did."""
    first: Target | None = None
    """The TN before that."""

    @property
    def follows_scene(self) -> bool:
        return self.terms.tn is None and not (self.terms.opponent_id or self.changed)

    @property
    def blind(self) -> bool:
        return self.terms.mode in (Mode.BLIND, Mode.SECRET) and not self.revealed

    @property
    def open_rolls(self) -> tuple[Roll, ...]:
        """The rolls that the card lists. An NPC's is not among them."""
        return (*self.opposing, *self.results) if self.terms.contest else self.results

    def rival(self, world: Records) -> Character | None:
        """The opponent in a contest, until they have rolled."""
        due = self.terms.contest and not (self.opposing or self.changed)
        found = world.get(Character, self.terms.opponent_id) if due else None
        return found if found and not found.npc else None

    def awaited(self, world: Records) -> list[int]:
        """The players who have yet to roll."""
        called = [each.user_id for each in self.terms.invitees] or [
            each.owner_id for each in world.all(Character) if not each.retired
        ]
        done = {NOBODY, *(roll.owner_id for roll in self.open_rolls)}
        rival = self.rival(world)
        everyone = dict.fromkeys([rival.owner_id, *called] if rival else called)
        room = limits.CALL_RESULTS - len(self.results)
        return [each for each in everyone if each not in done][:room]

    def tests_of(self, world: Records, user_id: int) -> tuple[str, ...]:
        """What this player may roll."""
        rival = self.rival(world)
        opposes = rival and rival.owner_id == user_id
        return (self.terms.opponent_test,) if opposes else self.terms.tests

    def waits(self, world: Records) -> Iterator[Wait]:
        if self.closed:
            return
        tests = " or ".join(self.terms.tests)
        for user_id in self.awaited(world):
            asked = " or ".join(self.tests_of(world, user_id))
            yield Wait(user_id, f"Roll {asked}", warn=bool(self.terms.invitees))
        if self.blind and self.results:
            yield Wait(GMS, f"The blind call for {tests} has results, in its GM tools")


@dataclass(frozen=True, slots=True)
class Tally:
    """`passed` is None while any verdict is secret, or lacks a TN."""

    rolled: int
    passed: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class CallView:
    """A call as one audience may see it. A result that they may not see is a name alone."""

    id: int
    tests: tuple[str, ...]
    mode: Mode
    reason: str
    target: Target | None
    tn_hidden: bool
    opposed: bool
    waiting: tuple[int, ...]
    results: tuple[tuple[str, TestView | None], ...]
    closed: bool
    has_secrets: bool
    opponent: TestView | None
    """For GMs alone, even once the call is revealed."""
    rival: tuple[str, str] | None
    """In a contest, the opponent's name and test."""
    rival_due: bool
    rival_roll: TestView | None
    tally: Tally
    changed: bool


@dataclass(frozen=True, slots=True)
class Called:
    """A new call: what the table sees, and what only the GM does."""

    shown: CallView | None
    for_gm: CallView | None


@dataclass(frozen=True, slots=True)
class Drift:
    """An open call that no longer agrees with its scene. For GMs."""

    call_id: int
    tests: tuple[str, ...]
    tn: int | None
    hidden: bool
    can_follow: bool
    """If not, it differs only by a mode that hides its TN."""
