"""The TN that a test is made against."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from bot.models import limits
from bot.models.gloria.character import Character
from bot.models.record import NOBODY, Id, Note, Record, stored
from bot.models.traits import (
    GM_ONLY,
    UNTOLD,
    AtMost,
    Export,
    Records,
    Traits,
    Unique,
    name_of,
    only,
)
from bot.rules.events import Event
from bot.rules.gloria.layers import Layers
from bot.rules.gloria.target import BASE_TN, Modifier

Modifiers = Annotated[tuple[Modifier, ...], Field(max_length=limits.MODIFIERS)]
Borne = Annotated[tuple[Modifier, ...], Field(max_length=250)]
"""A character's own modifiers, conditions, Trauma and items, each of which has its limit."""


@dataclass(frozen=True, slots=True)
class Target:
    """A TN and its working. With no `set_by`, the rules gave the base."""

    base: Annotated[int, Field(ge=-1000, le=2000)] = BASE_TN
    modifiers: Modifiers = ()
    reason: Event | Note = ""
    set_by: Id = NOBODY
    setter: Note = field(default="", metadata=name_of("set_by"))
    """Their name, because a phone shows a mention inside an embed as a bare number."""
    by_gm: bool = False
    hidden: bool = False
    borne: Borne = ()
    """What lies on one character. Only a roll stores this."""
    personal: bool = False
    """What is hidden is that character's own, so revealing a call does not show it."""

    def __str__(self) -> str:
        working = "".join(f", {each.name} {each.amount:+}" for each in self.modifiers + self.borne)
        return f"{self.value} (base {self.base}{working})" if working else str(self.value)

    @property
    def value(self) -> int:
        return self.base + sum(modifier.amount for modifier in self.modifiers + self.borne)

    def plus(self, added: tuple[Modifier, ...]) -> int:
        """The final TN of a roll with these modifiers of its own."""
        return Layers(self, (), added).value


@stored(
    Traits(
        owners=(),
        needs=("character_id",),
        secret="target.hidden",
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=only(GM_ONLY),
        holds=(
            Unique(("channel_id", "character_id", "placed"), "Another TN has been set there."),
            AtMost(limits.TNS_PER_SERVER, "TNs on a server (see /tn clear)", whole_server=True),
        ),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class StandingTn(Record):
    """A GM's TN in one channel or thread, for everyone or for one character."""

    kind: Literal["tn"] = "tn"
    channel_id: Id
    character_id: Id = NOBODY
    target: Target = field(metadata={"label": "TN"})
    once: bool = False
    placed: bool = field(default=False, metadata=UNTOLD)
    """It sets no value. Its modifiers lie on the character, whatever the base."""

    @property
    def title(self) -> str:
        return "The TN"

    def described(self, world: Records) -> str:
        character = world.get(Character, self.character_id)
        return f"the TN set for {character.name}" if character else "the scene's TN"


@stored(
    Traits(
        owners=(),
        needs=("character_id",),
        secret=True,
        export=Export.WITH_CAMPAIGN,
        expires=limits.BUTTON_LIFE,
        guard=only(GM_ONLY),
        holds=(
            Unique(("channel_id", "character_id"), "The next TN there is already hidden."),
            AtMost(limits.TNS_PER_SERVER, "TNs hidden before they are set", whole_server=True),
        ),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Veil(Record):
    """A GM's `/tn hide` where no TN is set yet. It hides the next, and is then gone."""

    kind: Literal["veil"] = "veil"
    channel_id: Id
    character_id: Id = NOBODY

    @property
    def title(self) -> str:
        return "The hiding of the next TN"


@dataclass(frozen=True, slots=True)
class TnView:
    """A standing TN as its audience may see it: `target` is None where it is hidden from them."""

    target: Target | None
    character: str = ""
    once: bool = False
    secret: bool = False
    unset: bool = False
    """There is no TN left to show."""
    seen: bool = False
    """It has just been hidden, and was open to the table until now."""
    veiled: bool = False
    """The next TN will be hidden."""
    replaced: Target | None = None
    unmoved: tuple[str, ...] = ()
    """The characters with a value of their own, which a change to the scene passes by."""
