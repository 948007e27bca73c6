"""The small copy of an uploaded portrait. A sheet holds only a short link to it."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from bot.models import limits
from bot.models.record import Id, Record, stored
from bot.models.traits import AtMost, Export, Traits, owner_or_gm

KEPT = "attachment://"
"""Starts the link to a kept picture, which is also how an embed shows a file that it comes with."""
WEBP = r"^(?:UklG(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?)?$"
WEBP_LENGTH = limits.PICTURE_BYTES * 4 // 3
Webp = Annotated[str, Field(pattern=WEBP, max_length=WEBP_LENGTH)]
"""A picture in Base64, or nothing."""


def link_to(webp: str) -> str:
    return f"{KEPT}{sha256(webp.encode()).hexdigest()[:16]}.webp"


def picture_id(sheet_id: int, link: str) -> int:
    """It follows from the sheet and its link, and lies below every id that a clock gives."""
    return 2**39 + int(sha256(f"{sheet_id} {link}".encode()).hexdigest(), 16) % 2**39


@stored(
    Traits(
        owners=("owner_id",),
        needs=("sheet_id",),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=owner_or_gm,
        holds=(AtMost(limits.PICTURES_PER_SERVER, "portraits on a server", whole_server=True),),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Picture(Record):
    """It is never logged, and outlives its link so that an undo finds it.

    Its owner is a player who gave it to their own sheet.
    """

    resident: ClassVar[bool] = False

    kind: Literal["picture"] = "picture"
    sheet_id: Id
    added: Id
    """An id made at the time, which tells the older of two."""
    webp: Webp
