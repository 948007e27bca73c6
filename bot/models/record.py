"""What every stored record has in common."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import Field

from bot.models import limits

NOBODY = 0

Id = Annotated[int, Field(ge=0, lt=2**63)]
Name = Annotated[str, Field(min_length=1, max_length=limits.NAME)]
Note = Annotated[str, Field(max_length=limits.NOTE)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """A value stored in one campaign. To change it, store a copy under the same id."""

    resident: ClassVar[bool] = True
    """Resident records are cached with their server. Others pile up, so they are read by id."""

    kind: str
    id: Id
    owner_id: Id = NOBODY

    @property
    def depends_on(self) -> tuple[int, ...]:
        """The ids of the records that this one makes no sense without."""
        return ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Sheet(Record):
    """A character or a fighter."""

    name: Name

    @property
    def group(self) -> str:
        """What tells this sheet from another of the same name. One owner has no two alike."""
        return ""

    @property
    def secret(self) -> bool:
        return False
