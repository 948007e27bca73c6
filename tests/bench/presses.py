"""A fight and a battle on each server, and presses that redraw their cards."""

import asyncio
import itertools
import time

from tests.bench.load import AT_ONCE
from tests.bench.seed import user_id
from tests.support import payloads
from tests.support.loopback import COMMAND, guild_id

_GMS = itertools.count(10**6)  # a new one for each press, to stay under the rate limit
MOVES = ("End turn", "Activate a fighter…", "End activation")
"""Each of these is stored."""
WEAPON = ("Weapon, spell or action…",)
"""This only selects, and is answered with the battle's fullest card."""


async def fight(discord, server):
    """Eight foes. The GM ends their turns."""
    gm = guild_id(server), next(_GMS)
    await discord.slash(*gm, "notify", pings=False)
    await discord.slash(*gm, "fight start", manager=True)
    for order in range(4):
        await discord.slash(
            *gm, "fight add", foe=f"Foe {order}", count=2, order=order, manager=True
        )
    return (await discord.slash(*gm, "fight next", manager=True)).message_id


async def battle(discord, server):
    """Five against five, with the first fighter activated."""
    one, two = ((guild_id(server), user_id(server, n)) for n in (0, 1))
    for player in (one, two):
        await discord.slash(*player, "notify", pings=False)
        await discord.slash(*player, "fighter create", name="Pip", ancestry="elf", count=5)
    challenge = payloads.command("battle start", {})
    challenge["options"][0]["options"] = [{"name": "opponent", "type": 6, "value": str(two[1])}]
    challenge["resolved"] = {"users": {str(two[1]): payloads.user(two[1])}}
    card = await (await discord.send(COMMAND, *one, challenge))
    card = await discord.click(*two, card.action("Accept"), message_id=card.message_id)
    return await _press(discord, server, card.message_id, MOVES)


async def bare(discord, server):
    return (await discord.slash(guild_id(server), 1, "card")).message_id


def _control(message, labels):
    parts = (part for row in message["components"] for part in row["components"])
    return next((p for p in parts if p.get("label", p.get("placeholder")) in labels), None)


async def _press(discord, server, message_id, labels):
    """Uses whichever of these controls a card has, and returns the message that holds the next."""
    part = _control(discord.messages[message_id], labels)
    values = [each["value"] for each in part.get("options", ())[:1]]
    who, action = (guild_id(server), next(_GMS)), part["custom_id"]
    card = await discord.click(*who, action, *values, manager=True, message_id=message_id)
    assert not card.private, card.text
    # In a fight, the end of a round takes the card's place, and the card follows it.
    return card.message_id if _control(card.message, labels) else await card.follow_up


class Presser:
    def __init__(self, discord, cards, labels=MOVES):
        self.discord, self.cards, self.labels = discord, cards, labels

    @classmethod
    async def of(cls, driver, set_up):
        return cls(driver.discord, [await set_up(driver.discord, n) for n in range(AT_ONCE)])

    def using(self, labels):
        return Presser(self.discord, self.cards, labels)

    async def rate(self, count=1000):
        """Presses a second, with one always under way in each of 50 servers."""

        async def one_server(server):
            for _ in range(count // AT_ONCE):
                card = self.cards[server]
                self.cards[server] = await _press(self.discord, server, card, self.labels)

        started = time.perf_counter()
        await asyncio.gather(*map(one_server, range(AT_ONCE)))
        return count / (time.perf_counter() - started)
