"""A character sheet."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from bot.models import limits
from bot.models.campaign import Campaign
from bot.models.game import Game
from bot.models.gloria import permissions
from bot.models.page import Page
from bot.models.record import Name, Note, Sheet, sheet_bounds, stored
from bot.models.traits import (
    GM_ONLY,
    Demand,
    Export,
    Traits,
    World,
    owner_or_gm,
)
from bot.rules.gloria import character as rules
from bot.rules.gloria.character import Count

Story = Annotated[str, Field(max_length=limits.STORY)]

COPIES = 25
"""How many numbered NPCs one command makes."""
PORTRAIT = (
    r"^(?:https://(?:[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?\.)+[A-Za-z]{2,24}"
    r"(?:[/?#](?:[A-Za-z0-9._~:/?#@!$&'()*+,;=-]|%[0-9A-Fa-f]{2})*)?"
    r"|attachment://[0-9a-f]{16}\.webp)?$"
)
"""Empty, a plain https link or a kept picture's. One malformed link loses a whole message."""

_PROSE = {"prose": True}
"""Marks a text of which an account of a change quotes only a little."""


def _who_may_change(
    old: "Character | None", new: "Character | None", world: World
) -> Iterator[Demand]:
    if any(sheet and sheet.npc for sheet in (old, new)):
        yield GM_ONLY
    if not (old and new and old.unclaimed and _is_claim(old, new, world.user_id)):
        # Whoever gave an item may take it back, while the sheet that got it is untouched.
        gift = bool(old and new and new == replace(old, items=new.items))
        for demand in owner_or_gm(old, new, world):
            yield replace(demand, regainable=demand.regainable or gift)
    if new and old:
        yield from permissions.to_edit(old, new, world.campaign)
    elif new:
        yield from permissions.to_create(new, world.campaign)


def _is_claim(old: "Character", new: "Character", user_id: int) -> bool:
    return new == replace(old, owner_id=user_id, owner_name=new.owner_name)


def _counters_clash(character: "Character", world: object) -> str | None:
    if len({name.casefold() for name in character.counters}) < len(character.counters):
        return f"{character.name} would have two counters of one name. Remove the other first."
    return None


@stored(
    Traits(
        owners=("owner_id",),
        needs=(),
        secret="npc",
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=_who_may_change,
        holds=(*sheet_bounds("characters", limits.CHARACTERS_PER_PLAYER), _counters_clash),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Character(rules.Character, Sheet):
    """An NPC has no owner: it belongs to every GM."""

    game: ClassVar[Game] = Game.GLORIA
    claimable: ClassVar[bool] = True

    kind: Literal["character"] = "character"
    npc: bool = field(default=False, metadata={"label": "NPC"})
    counters: Annotated[dict[Name, Count], Field(max_length=limits.COUNTERS)] = field(
        default_factory=dict
    )
    backstory: Story = field(default="", metadata=_PROSE)
    notes: Story = field(default="", metadata=_PROSE)
    portrait: Annotated[Note, Field(pattern=PORTRAIT)] = field(default="", metadata=_PROSE)
    """The link to a picture."""
    retired: bool = False

    @property
    def group(self) -> str:
        return "NPC" if self.npc else ""

    @property
    def bonds(self) -> tuple[str, ...]:
        return "tn", "combatant"

    def fingerprint(self, part: "Part") -> int:
        """Changes whenever the part does, so that an old form cannot overwrite newer edits."""
        held = (self.prisms, self.skills, self.attributes, self.languages)
        return zlib.crc32(repr(held[list(Part).index(part)]).encode())

    def bio_fingerprint(self) -> int:
        return zlib.crc32(repr((self.backstory, self.notes, self.portrait)).encode())


@dataclass(frozen=True, slots=True)
class SheetView:
    """A character, with the campaign rules needed to read it."""

    character: Character
    campaign: Campaign


class Part(StrEnum):
    """A part of the sheet with an editing form of its own."""

    PRISMS = "PRISMs"
    SKILLS = "Skills"
    ATTRIBUTES = "Attributes"
    LANGUAGES = "Languages"


@dataclass(frozen=True, slots=True)
class Roster:
    """The sheets that someone may list, each under a label that tells it from its namesakes."""

    page: Page[tuple[str, Character]]
    campaign: Campaign
    active_id: int
    reader_id: int
