"""The resident records of recently active servers."""

from collections import OrderedDict
from collections.abc import Mapping
from typing import Any, TypeVar

from bot.models.record import Record

R = TypeVar("R", bound=Record)

CAPACITY = 30_000
"""Records, over all servers."""

Key = tuple[int, int]
"""A campaign's id and a record's id."""


class Server:
    """One server's resident records, as last committed."""

    __slots__ = ("_shelves", "_versions", "last_id", "set_aside")

    def __init__(self) -> None:
        self._shelves: dict[tuple[int, type[Record]], dict[int, Any]] = {}
        self._versions: dict[int, dict[int, int]] = {}
        """By campaign, then by record."""
        self.set_aside: set[Key] = set()
        """The rows that could not be read."""
        self.last_id = 0

    @property
    def size(self) -> int:
        return sum(map(len, self._versions.values()))

    def version(self, campaign_id: int, record_id: int) -> int:
        """0 for a record that is not here."""
        return self._versions.get(campaign_id, {}).get(record_id, 0)

    def campaign_ids(self) -> set[int]:
        return {campaign_id for (campaign_id, _), shelf in self._shelves.items() if shelf}

    def shelf(self, campaign_id: int, kind: type[R]) -> Mapping[int, R]:
        return self._shelves.get((campaign_id, kind), {})

    def without(self, campaign_id: int) -> "Server":
        rest = Server()
        rest._shelves = {k: shelf for k, shelf in self._shelves.items() if k[0] != campaign_id}
        rest._versions = {k: each for k, each in self._versions.items() if k != campaign_id}
        rest.set_aside = {key for key in self.set_aside if key[0] != campaign_id}
        rest.last_id = self.last_id
        return rest

    def put(self, campaign_id: int, record: Record, version: int) -> None:
        self._shelves.setdefault((campaign_id, type(record)), {})[record.id] = record
        self._versions.setdefault(campaign_id, {})[record.id] = version

    def remove(self, campaign_id: int, record: Record) -> None:
        del self._shelves[campaign_id, type(record)][record.id]
        del self._versions[campaign_id][record.id]


class Cache:
    """Drops the servers that were used longest ago, once it holds too many records."""

    def __init__(self, capacity: int = CAPACITY) -> None:
        self._capacity = capacity
        self._servers: OrderedDict[int, tuple[Server, int]] = OrderedDict()
        self.size = 0

    def get(self, guild_id: int) -> Server | None:
        if guild_id not in self._servers:
            return None
        self._servers.move_to_end(guild_id)
        return self._servers[guild_id][0]

    def keep(self, guild_id: int, server: Server) -> None:
        self.drop(guild_id)
        weight = 1 + server.size
        self._servers[guild_id] = server, weight
        self.size += weight
        while self.size > self._capacity and len(self._servers) > 1:
            self.drop(next(iter(self._servers)))

    def clear(self) -> None:
        self._servers.clear()
        self.size = 0

    def drop(self, guild_id: int) -> None:
        if guild_id in self._servers:
            self.size -= self._servers.pop(guild_id)[1]
