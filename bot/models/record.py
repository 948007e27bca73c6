"""What every stored record has in common, and the list of their kinds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, reduce
from operator import attrgetter, or_
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import Field, GetCoreSchemaHandler, TypeAdapter
from pydantic_core import CoreSchema

from bot.models import limits
from bot.models.game import Game
from bot.models.traits import INCIDENTAL, AtMost, Records, Traits, Unique, name_of
from bot.models.waiting import Reminder, Wait
from bot.rules.fields import NOBODY as NOBODY
from bot.rules.fields import Id as Id
from bot.rules.fields import Name as Name
from bot.rules.fields import Note as Note


@dataclass(frozen=True, slots=True)
class Person:
    """A user and their name, because a phone shows a mention inside an embed as a bare number."""

    user_id: Id
    name: Note = field(default="", metadata=name_of("user_id"))

    @property
    def id(self) -> int:
        return self.user_id


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """A value stored in one campaign. To change it, store a copy under the same id."""

    traits: ClassVar[Traits]
    resident: ClassVar[bool] = True
    """Resident records are cached with their server. Others pile up, so they are read by id."""

    kind: str
    id: Id
    owner_id: Id = NOBODY

    @property
    def title(self) -> str:
        """What a message calls it."""
        return f"That {self.kind}"

    def described(self, world: Records) -> str:
        """What it is and which one, inside a sentence that names it as an obstacle."""
        name = getattr(self, "name", "")
        return f"the {self.kind} “{name}”" if name else f"the {self.kind}"

    @property
    def owners(self) -> tuple[int, ...]:
        return self._ids_in(self.traits.owners)

    @property
    def depends_on(self) -> tuple[int, ...]:
        return self._ids_in(self.traits.needs)

    @property
    def uses(self) -> tuple[int, ...]:
        """Records that are not resident, but that an export must hold for this one to play on."""
        return ()

    @property
    def secret(self) -> bool:
        secret = self.traits.secret
        return secret if isinstance(secret, bool) else bool(attrgetter(secret)(self))

    def waits(self, world: Records) -> Iterable[Wait]:
        """Who must act on it. `/pending` lists these, and each new one is a ping."""
        return ()

    def _ids_in(self, attributes: tuple[str, ...]) -> tuple[int, ...]:
        values = (attrgetter(name)(self) for name in attributes)
        ids = (each for v in values for each in (v if isinstance(v, tuple) else (v,)))
        return tuple(filter(None, ids))


@dataclass(frozen=True, slots=True, kw_only=True)
class Live(Record):
    """A record with a card in a channel, which is redrawn whenever the record changes."""

    card: tuple[Id, Id] | None = field(default=None, metadata=INCIDENTAL)
    """The channel and message of the public card that was last posted or pressed."""
    reminded: dict[Reminder, Id] = field(default_factory=dict, metadata=INCIDENTAL)
    """When each was sent, as an id made at that time."""
    waiting_since: Id = field(default=NOBODY, metadata=INCIDENTAL)
    """Likewise, when its present wait began. Kept only where a campaign asks for reminders."""

    @property
    def shows(self) -> tuple[int, ...]:
        """The ids of other records whose changes outdate the card."""
        return ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Sheet(Record):
    """A character or a fighter."""

    game: ClassVar[Game]
    claimable: ClassVar[bool] = False
    """Whether a GM's import can replace anyone's, and leaves new ones for players to claim."""

    name: Name
    owner_name: Note = field(default="", metadata=INCIDENTAL | name_of("owner_id"))
    giver_id: Id = field(default=NOBODY, metadata=INCIDENTAL)
    """The player who gave it away. It counts against their limit until its owner plays it."""

    @property
    def title(self) -> str:
        return self.name

    @property
    def held_against(self) -> tuple[int, ...]:
        return self.owner_id, self.giver_id

    @property
    def bonds(self) -> tuple[str, ...]:
        """The kinds of record that lie on it, which deleting and importing it does not shed."""
        return ()

    @property
    def group(self) -> str:
        """What tells this sheet from another of the same name. One owner has no two alike."""
        return ""

    @property
    def unclaimed(self) -> bool:
        return not self.owner_id and not self.secret

    def tidied(self) -> Self:
        """The sheet, once parts of two versions of it have been put together."""
        return self


@dataclass(frozen=True, slots=True, kw_only=True)
class Group(Record):
    """What one owner's sheets of one `group` hold in common. It may outlive them all."""

    members: ClassVar[str]
    """Their kind."""

    name: Name

    @property
    def title(self) -> str:
        return self.name


def sheet_bounds(what: str, per_player: int) -> tuple[Unique | AtMost, ...]:
    return (
        Unique(
            ("owner_id", "group", "name"),
            "There is already a {0.kind} called “{0.name}”. Rename one.",
        ),
        AtMost(per_player, f"{what} for one player", per="held_against"),
        AtMost(limits.SHEETS_PER_SERVER, f"{what} on a server", whole_server=True),
    )


K = TypeVar("K", bound=type[Record])

KINDS: dict[type[Record], str] = {}
"""Each kind's stored name. Import it from `bot.models.kinds`, which loads them all."""


def stored(traits: Traits) -> Callable[[K], K]:
    """Declare a kind of record. It needs no migration, and no entry anywhere else."""

    def declare(kind: K) -> K:
        kind.traits = traits
        KINDS[kind] = str(kind.__dataclass_fields__["kind"].default)
        adapter.cache_clear()
        return kind

    return declare


@cache
def adapter(shape: Any) -> TypeAdapter[Any]:  # noqa: ANN401
    """Reads and writes JSON. It is built on first use, when every kind has been declared."""
    return TypeAdapter(shape)


def _any_kind(_: object, handler: GetCoreSchemaHandler) -> CoreSchema:
    union: Any = reduce(or_, KINDS)
    return handler.generate_schema(Annotated[union, Field(discriminator="kind")])


class _AnyKind:
    __get_pydantic_core_schema__ = staticmethod(_any_kind)


AnyRecord = Annotated[Record, _AnyKind]
