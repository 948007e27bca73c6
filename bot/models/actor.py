"""Who is acting, and where."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Actor:
    guild_id: int
    user_id: int
    name: str
    places: tuple[int, ...]
    """From the inside out: the thread if any, its channel, and the category if any."""
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False

    @property
    def channel_id(self) -> int:
        return self.places[0]
