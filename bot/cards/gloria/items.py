"""Announcements of items that come and go. No public one names an NPC."""

from bot.cards.card import Card
from bot.cards.text import dotted, escape
from bot.models.gloria.character import Character
from bot.rules.gloria import inventory
from bot.rules.gloria.character import Item


def gained_card(character: Character, item: Item) -> Card:
    held = inventory.held(character, item)
    total = f"now {held}" if held > item.quantity else ""
    text = f"{escape(character.name)} gains {escape(str(item))}"
    return Card(dotted(text, total), private=character.npc)


def parted_card(character: Character, item: Item) -> Card:
    held = inventory.held(character, item)
    text = f"{escape(character.name)} parts with {_counted(item)}"
    return Card(dotted(text, f"{held} left") if held else f"{text}.", private=character.npc)


def gift_card(giver: Character, receiver: Character, item: Item) -> Card:
    source, what, target = escape(giver.name), _counted(item), escape(receiver.name)
    if giver.npc == receiver.npc:
        return Card(f"{source} gives {what} to {target}.", private=giver.npc)
    return Card(f"{target} receives {what}." if giver.npc else f"{source} hands over {what}.")


def modified_card(character: Character, item: Item) -> Card:
    ruling = escape(str(item.bearing or "no modifier"))
    return Card(f"{escape(character.name)} · {escape(item.name)}: {ruling}", private=character.npc)


def _counted(item: Item) -> str:
    return escape(item.name) + f" ×{item.quantity}" * (item.quantity > 1)
