"""Announcements of XP and Trauma. An NPC's are for the GM alone."""

from collections.abc import Sequence

from bot.cards.card import Card, embed
from bot.cards.text import escape, lines, plural, quoted, signed
from bot.models.gloria.character import Character
from bot.rules.gloria.character import Trauma
from bot.rules.gloria.skills import Skill


def award_card(awarded: Sequence[Character], amount: int, reason: str | None) -> Card:
    first = awarded[0]
    if len(awarded) == 1:
        text = f"{escape(first.name)} · {signed(amount)} XP · now {first.xp}"
        return Card(lines(text, quoted(reason or "")), private=first.npc)
    text = f"{signed(amount)} XP each for {plural(len(awarded), 'character')}"
    totals = [f"{escape(character.name)}: {character.xp} XP" for character in awarded]
    return Card(lines(text, quoted(reason or "")), embed(sections=[("Now", totals)]))


def spent_card(character: Character, skill: Skill, price: int) -> Card:
    rank = signed(character.skills[skill])
    text = f"{escape(character.name)} spends {price} XP: {skill} {rank} · {character.xp} XP left"
    return Card(text, private=character.npc)


def trauma_card(character: Character, trauma: Trauma, *, healed: bool) -> Card:
    verb = "is healed of" if healed else "suffers"
    return Card(
        f"{escape(character.name)} {verb} Trauma: {escape(str(trauma))}", private=character.npc
    )


def modified_trauma_card(character: Character, trauma: Trauma) -> Card:
    ruling = escape(str(trauma.bearing or "no modifier"))
    text = f"{escape(character.name)} · {escape(trauma.description)}: {ruling}"
    return Card(text, private=character.npc)
