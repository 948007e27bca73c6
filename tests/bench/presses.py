"""A fight and a battle on each server, and presses that each store a move and redraw the card."""

import asyncio
import itertools
import time

from tests.bench.load import AT_ONCE
from tests.bench.seed import user_id
from tests.support import payloads
from tests.support.loopback import COMMAND, guild_id

_GMS = itertools.count(10**6)  # a new one for each press, to stay under the rate limit
_MOVES = ("End turn", "Activate a fighter…", "End activation")


async def fight(discord, server):
    """Eight foes. The GM ends their turns."""
    gm = guild_id(server), next(_GMS)
    await discord.slash(*gm, "notify", pings=False)
    await discord.slash(*gm, "fight start", manager=True)
    for order in range(4):
        await discord.slash(
            *gm, "fight add", foe=f"Foe {order}", count=2, order=order, manager=True
        )
    return await discord.slash(*gm, "fight next", manager=True)


async def battle(discord, server):
    """Five against five. Each fighter in turn is activated, and ends its activation."""
    one, two = ((guild_id(server), user_id(server, n)) for n in (0, 1))
    for player in (one, two):
        await discord.slash(*player, "notify", pings=False)
        await discord.slash(*player, "fighter create", name="Pip", ancestry="elf", count=5)
    challenge = payloads.command("battle start", {})
    challenge["options"][0]["options"] = [{"name": "opponent", "type": 6, "value": str(two[1])}]
    challenge["resolved"] = {"users": {str(two[1]): payloads.user(two[1])}}
    card = await (await discord.send(COMMAND, *one, challenge))
    return await discord.click(*two, card.action("Accept"), message_id=card.message_id)


async def bare(discord, server):
    return await discord.slash(guild_id(server), 1, "card")


def _move(message):
    parts = (part for row in message["components"] for part in row["components"])
    return next((p for p in parts if p.get("label", p.get("placeholder")) in _MOVES), None)


async def _press(discord, server, message_id):
    """Makes the next move on a card, and returns the message that holds the one after."""
    part = _move(discord.messages[message_id])
    values = [each["value"] for each in part.get("options", ())[:1]]
    who, action = (guild_id(server), next(_GMS)), part["custom_id"]
    card = await discord.click(*who, action, *values, manager=True, message_id=message_id)
    assert not card.private, card.text
    # In a fight, the end of a round takes the card's place, and the card follows it.
    return card.message_id if _move(card.message) else await card.follow_up


class Presser:
    def __init__(self, discord, cards):
        self.discord, self.cards = discord, cards

    @classmethod
    async def of(cls, driver, set_up):
        cards = [await set_up(driver.discord, n) for n in range(AT_ONCE)]
        return cls(driver.discord, [each.message_id for each in cards])

    async def rate(self, count=1000):
        """Presses a second, with one always under way in each of 50 servers."""

        async def one_server(server):
            for _ in range(count // AT_ONCE):
                self.cards[server] = await _press(self.discord, server, self.cards[server])

        started = time.perf_counter()
        await asyncio.gather(*map(one_server, range(AT_ONCE)))
        return count / (time.perf_counter() - started)
