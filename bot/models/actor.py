"""Who is acting, and where."""

from bot.models.game import Game
from bot.models.passing import passing


@passing
class Actor:
    guild_id: int
    user_id: int
    name: str
    places: tuple[int, ...]
    """From the inside out: the thread if any, its channel, and the category if any."""
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False
    in_thread: bool = False
    commands_only: bool = False
    """The server has the commands but no bot user, so a thread's category is not in `places`."""
    pressed: tuple[int, tuple[int, int]] | None = None
    """For a press on a public card: the first number in its id, and its channel and message."""
    hosted: Game = Game.BOTH
    """What this bot's host offers."""

    @property
    def channel_id(self) -> int:
        return self.places[0]
