"""The yardstick: a discord.py bot that only replies or edits, on Nocturne's event loop."""

import os

import discord
from discord import app_commands

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
tree = app_commands.CommandTree(client)
CHOICES = [app_commands.Choice(name=f"Skill {n} · +3", value=f"Skill {n}") for n in range(25)]


@tree.command()
async def roll(interaction: discord.Interaction, test: str):
    await interaction.response.send_message("Marcus · Firearms: 9 vs TN 9 · ✅ **Success**")


@roll.autocomplete("test")
async def suggest(interaction: discord.Interaction, typed: str):
    return CHOICES[:2] if typed else CHOICES


def view():
    made = discord.ui.View(timeout=None)
    made.add_item(discord.ui.Button(label="End turn", custom_id="next"))
    made.stop()  # so that discord.py does not keep it
    return made


@tree.command()
async def card(interaction: discord.Interaction):
    client.event(on_interaction)  # only now, as it costs every interaction a task
    await interaction.response.send_message("Round 1", view=view())


async def on_interaction(interaction: discord.Interaction):
    if interaction.type is discord.InteractionType.component:
        await interaction.response.edit_message(content="Round 2", view=view())


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
