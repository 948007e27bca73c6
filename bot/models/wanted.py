"""A command that waits for its caller to make a sheet."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from bot.models.record import Record

Options = dict[str, str | int | bool | None]


@dataclass(frozen=True, slots=True, kw_only=True)
class Wanted(Record):
    resident: ClassVar[bool] = False

    kind: Literal["wanted"] = "wanted"
    command: str
    options: Options
