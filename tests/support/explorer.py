"""Tries everything that a person can reach, working from the command tree itself."""

import gzip
import hashlib
import re

from discord import AppCommandOptionType as Type
from discord import app_commands

from tests.support.table import Seen

_EVERYDAY = {
    "test": "firearms",
    "stat": "archery",
    "skill": "archery",
    "expression": "2d6",
    "modifiers": "rain +1",
    "attribute": "might",
    "ancestry": "dwarf",
    "domain": "light",
    "prism": "reflexes",
    "topic": "crafting",
    "might": "+1",
}
_LAST = ("undo", "give", "abandon", "delete", "erase")  # they take away what the others need


def commands(table):
    found = [c for c in table.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    return sorted(found, key=lambda c: _LAST.index(c.name) if c.name in _LAST else -1)


def values(person, option, words=()):
    """Plausible values for an option. Where it looks a name up, `words` are tried too."""
    table = person.table
    if option.choices:
        return [choice.value for choice in option.choices]
    if option.type is Type.string:
        return [_EVERYDAY.get(option.name, "Something"), *(words if option.autocomplete else ())]
    return {
        Type.integer: [max(1, option.min_value or 1)],
        Type.boolean: [True],
        Type.user: [table.cat.member, table.gm.member],
        Type.role: [table.guild.default_role],
        Type.channel: [table.channel],
        Type.attachment: [("sheet.txt", b"Name: Imported\nFirearms: 1")],
    }[option.type]


def least(person, command):
    return {each.name: values(person, each)[0] for each in command.parameters if each.required}


def forget_ids(text):
    text = re.sub(r"#[0-9a-f]{6,}", "#ID", text)
    return re.sub(r"\d{13,}", "ID", text)


class Explorer:
    """`seen` is all that the person was shown, with ids blanked so that runs can be compared."""

    def __init__(self, person, words, skip=()):
        self.skip = skip
        self.person = person
        self.words = words
        self.seen = []
        self._tried = set()

    async def run(self, cards, actions):
        """`cards` are messages already in view. `actions` are custom ids to forge."""
        for card in cards:
            if not card.result.modal:  # a form is shown only to whoever opened it
                await self._look("in view", card, depth=2)
        for action in actions:
            await self._look(forget_ids(action), await self.person.send_action(action), depth=1)
        everything = [c for c in commands(self.person.table) if c.qualified_name not in self.skip]
        for command in everything:
            await self._complete(command)
        for command in everything:
            await self._call(command)
        return self.seen

    async def _complete(self, command):
        name = command.qualified_name
        lookups = [option.name for option in command.parameters if option.autocomplete]
        for option in lookups:
            others = [
                {other: word} for other in lookups if other != option for word in self.words[:1]
            ]
            for filled in ({}, *others):
                offered = await self.person.suggestions(name, option, "", **filled)
                self.seen.append((f"/{name} {option}…", forget_ids(str(offered))))

    async def _call(self, command):
        name, required = command.qualified_name, least(self.person, command)
        changes = [
            {option.name: value}
            for option in command.parameters
            for value in values(self.person, option, self.words)
            if required.get(option.name) != value
        ]
        for change in ({}, *changes):
            answer = await self.person(name, **required | change)
            await self._look(f"/{name} {list(change)}", answer, depth=2)

    async def _look(self, what, card, depth):
        if card.result.modal:
            self.seen.append((what, forget_ids(str(card.result.modal))))
            typed = {key: "1" for key, part in card.inputs.items() if not part.get("value")}
            forged = self.person.send_action(card.result.modal["custom_id"], form=typed)
            await self._look(f"{what} > form", await forged, 0)
            return
        for shown in (card, *(Seen(each.message, card.result) for each in card.followups)):
            if shown.private and card.result._interaction.user_id != self.person.id:
                continue
            files = [readable(name, content) for name, content in shown.files.items()]
            self.seen.append((what, forget_ids(f"{shown.everything} {shown.components} {files}")))
            for part in shown.components if depth else ():
                await self._use(what, shown, part, depth)

    async def _use(self, what, shown, part, depth):
        action = part["custom_id"]
        kind = (what.partition(" [")[0], forget_ids(action))
        if kind in self._tried and what != "in view":
            return
        self._tried.add(kind)
        for picked in [[option["value"]] for option in part.get("options", [])[:3]] or [[]]:
            answer = await self.person.send_action(action, values=picked)
            await self._look(f"{what} > {kind[1]}", answer, depth - 1)


def readable(name, content):
    if name.endswith((".png", ".webp")):
        return hashlib.sha256(content).hexdigest()
    return (gzip.decompress(content) if name.endswith(".gz") else content).decode()
