"""Posting reminders, each in the channel where its card was."""

import logging
from collections import defaultdict

import discord

from bot.cards.card import Card
from bot.cards.waiting import ping_card
from bot.dispatch import wire
from bot.dispatch.aftermath import addressed
from bot.dispatch.outages import describe
from bot.models.waiting import Ping, Reminder
from bot.services import reminders
from bot.services.runner import Runner

log = logging.getLogger(__name__)

_TOGETHER = 2
"""How many surely fit in a message, with their mentions."""


async def remind_of_overdue(
    client: discord.Client, runner: Runner, guild_id: int, campaign_id: int
) -> None:
    """A message's worth at a time, since one that is noted and then fails is not tried again."""
    guild = client.get_guild(guild_id)
    if guild and not guild.unavailable:
        keys = await reminders.overdue(runner, guild_id, campaign_id)
        for some in discord.utils.as_chunks(keys, _TOGETHER):
            await remind(client, runner, guild_id, some, Reminder.OVERDUE)


async def remind(
    client: discord.Client, runner: Runner, guild_id: int, keys: reminders.Keys, why: Reminder
) -> None:
    """One that Discord refuses counts as sent. After an outage, the rest are due again."""
    by_channel: dict[int, list[tuple[int, Ping]]] = defaultdict(list)
    for campaign_id, ping in await reminders.due(runner, guild_id, keys, why):
        by_channel[ping.errand.card[0] if ping.errand.card else 0].append((campaign_id, ping))
    for channel_id, due in by_channel.items():
        for some in discord.utils.as_chunks(due, _TOGETHER):
            if channel_id and (guild := client.get_guild(guild_id)):
                pings = [addressed(ping, guild) for _, ping in some]
                if why is Reminder.OVERDUE:  # it has nothing to say to those who want no pings
                    pings = [ping for ping in pings if ping.users or ping.roles]
                if pings:
                    await _post(client, guild_id, channel_id, ping_card(guild_id, pings))
            if why is Reminder.EXPIRY:
                sent = [(campaign_id, ping.errand.record_id) for campaign_id, ping in some]
                await reminders.note_sent(runner, guild_id, sent, why)


async def _post(client: discord.Client, guild_id: int, channel_id: int, card: Card) -> None:
    body = await wire.message_body(card, wire.command_ids(client, guild_id), edit=False)
    try:
        await wire.post(client, channel_id, body)
    except discord.DiscordServerError:
        raise
    except discord.HTTPException as error:
        log.info("Could not remind channel %d: %s", channel_id, describe(error))
