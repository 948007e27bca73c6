"""How a battle came out. It outlives the battle and its fighters."""

from dataclasses import dataclass, field
from datetime import timedelta
from typing import ClassVar, Literal

from bot.models.record import NOBODY, Id, Note, Record, stored
from bot.models.traits import GM_ONLY, Export, Traits, name_of, only
from bot.rules.noctvale import result as rules

RESULT_LIFE = timedelta(days=730)


@dataclass(frozen=True, slots=True)
class Party:
    user_id: Id
    retinue: Note = field(metadata=name_of("user_id"))
    player: Note = field(metadata=name_of("user_id"))


@stored(
    Traits(
        owners=(),  # the table's, so that erasing one player leaves it to the other
        needs=(),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=RESULT_LIFE,
        guard=only(GM_ONLY),
        holds=(),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Result(rules.Result, Record):
    resident: ClassVar[bool] = False

    kind: Literal["battle result"] = "battle result"
    battle_id: Id
    parties: tuple[Party, Party]
    league_id: Id = NOBODY
    """The league that it counts for, if any."""
    sealed: bool = False
    """Its battle was cleared away, so the last blow can no longer be undone."""

    @property
    def title(self) -> str:
        return "The battle's result"
