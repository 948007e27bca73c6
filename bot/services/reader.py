"""What one person finds in one campaign, inside one unit of work."""

from copy import copy
from datetime import datetime
from typing import Self, TypeVar

from bot.errors import NotAllowed, Stale
from bot.models.actor import Actor
from bot.models.campaign import DEFAULT_CAMPAIGN, SETTINGS_ID, Campaign
from bot.models.game import Game
from bot.models.kinds import KINDS
from bot.models.record import Person, Record
from bot.models.traits import GM_ONLY, MANAGER_ONLY
from bot.services import places
from bot.storage.history import History
from bot.storage.ids import id_at
from bot.storage.unit import Unit

R = TypeVar("R", bound=Record)

_UNTOUCHED = Campaign()


class Reader:
    """Everything goes to the actor's campaign, unless `within` names another."""

    def __init__(self, unit: Unit, actor: Actor, now: datetime) -> None:
        self.unit = unit
        self.actor = actor
        self.user_id = actor.user_id
        self.now = now
        self._campaign_id = places.campaign_here(unit, actor)

    @property
    def is_placed(self) -> bool:
        """Whether it is known which campaign this channel belongs to."""
        return self._campaign_id is not None

    @property
    def campaign_id(self) -> int:
        if self._campaign_id is None:
            raise Stale(places.UNPLACED)
        return self._campaign_id

    @property
    def campaign(self) -> Campaign:
        return self.get(Campaign, SETTINGS_ID) or _UNTOUCHED

    @property
    def game(self) -> Game:
        """What is played here."""
        return self.actor.hosted.narrowed(self.campaign.game)

    @property
    def history(self) -> History:
        return self.unit.history(self.campaign_id)

    @property
    def is_gm(self) -> bool:
        campaign, actor = self.campaign, self.actor
        if not campaign.names_gms:
            return actor.manages_server
        return self.user_id in campaign.gm_users or not actor.role_ids.isdisjoint(campaign.gm_roles)

    def within(self, campaign_id: int) -> Self:
        """The same person and unit of work, in another of this server's campaigns."""
        other = copy(self)
        other._campaign_id = campaign_id
        return other

    def on_behalf_of(self, person: Person) -> Self:
        """The same unit of work as a plain player sees it."""
        other = copy(self)
        other.actor = Actor(self.actor.guild_id, person.user_id, person.name, self.actor.places)
        other.user_id = person.user_id
        return other

    def everywhere(self) -> list[Self]:
        """A scope in each of the server's campaigns."""
        return [self.within(each) for each in sorted({DEFAULT_CAMPAIGN, *self.unit.campaign_ids()})]

    def require_gm(self) -> None:
        if not self.is_gm:
            raise NotAllowed(GM_ONLY.reason)

    def require_manager(self) -> None:
        if not self.actor.manages_server:
            raise NotAllowed(MANAGER_ONLY.reason)

    def all(self, kind: type[R]) -> list[R]:
        """Every record of a resident kind."""
        return self.unit.all(self.campaign_id, kind)

    def get(self, kind: type[R], record_id: int) -> R | None:
        """A resident record, or one already fetched; None if there is none."""
        return self.unit.get(self.campaign_id, kind, record_id)

    def need(self, kind: type[R], record_id: int) -> R:
        """As `get`, but refuses if there is none: for the record behind a button."""
        record = self.get(kind, record_id)
        if record is None:
            self.require_unexpired(kind, record_id)
            raise Stale(f"That {KINDS[kind]} is gone, or belongs to another campaign.")
        return record

    async def fetch(self, kind: type[R], record_id: int) -> R | None:
        """As `get`, but goes to the database for a kind that is not resident."""
        return await self.unit.fetch(self.campaign_id, kind, record_id)

    async def load(self, kind: type[R], record_id: int) -> R:
        """As `need`, but goes to the database for a kind that is not resident."""
        await self.fetch(kind, record_id)
        return self.need(kind, record_id)

    async def latest(self, kind: type[R], limit: int) -> list[R]:
        """As `all`; for a kind that is not resident, only so many of the newest."""
        if kind.resident:
            return self.all(kind)
        found = await self.unit.fetch_latest(self.campaign_id, KINDS[kind], limit)
        return [record for record in found if isinstance(record, kind)]

    def find(self, record_id: int) -> Record | None:
        """As `get`, for a resident record of whatever kind."""
        return self.unit.find(self.campaign_id, record_id)

    def require_unexpired(self, kind: type[Record], record_id: int) -> None:
        """Refuse an id that is older than its kind lives."""
        life = kind.traits.expires
        if life and 0 < record_id < id_at(self.now - life):
            raise Stale(
                f"That card is over {life.days} days old, so its buttons no longer work. "
                "Its rolls are still in /log rolls."
            )

    def dependants(self, record_ids: set[int]) -> list[Record]:
        """The resident records that make no sense without these."""
        kinds = (kind for kind in KINDS if kind.resident and kind.traits.needs)
        everything = (record for kind in kinds for record in self.all(kind))
        return [record for record in everything if not record_ids.isdisjoint(record.depends_on)]

    def is_secret(self, record: Record) -> bool:
        """Whether only GMs may read it, for its own sake or that of something it needs."""
        needed = filter(None, map(self.find, record.depends_on))
        return record.secret or any(each.secret for each in needed)
