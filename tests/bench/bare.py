"""The yardstick: a discord.py bot that only replies, on the same event loop as Nocturne."""

import os

import discord
from discord import app_commands

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
tree = app_commands.CommandTree(client)
CHOICES = [app_commands.Choice(name=f"Skill {n} · +3", value=f"Skill {n}") for n in range(25)]


@tree.command()
async def roll(interaction: discord.Interaction, test: str):
    await interaction.response.send_message("Marcus · Firearms: 9 vs TN 9 · Success")


@roll.autocomplete("test")
async def suggest(interaction: discord.Interaction, typed: str):
    return CHOICES[:2] if typed else CHOICES


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
