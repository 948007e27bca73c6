"""States that chance would seldom reach. Each game starts from `party` and one opening.

When the player reports a command or verb that it never used, add an opening to any file here that
leaves the card for it on the table. Dice that an opening does not give are random.
"""

import importlib
import pkgutil

OPENINGS = []
SECRETS = []
GMS_VERBS = set()
"""A player sends these with the very ids that a GM was shown, and must be refused.
Every other verb must work for a player."""


def opening(function):
    OPENINGS.append(function)
    return function


def secret(function):
    """Marks a function of a game and its `Secrets`, which plants them for the secrecy test."""
    SECRETS.append(function)
    return function


async def party(game):
    await game.ann("sheet create", name="Marcus", stats="Reflexes 1, Firearms 2")
    await game.bob("sheet create", name="Zoë")
    await game.ann("fighter create", name="Pip", ancestry="elf", weapon="Sword", retinue="Watch")
    await game.bob("fighter create", name="Grukk", ancestry="dwarf", weapon="Mace", retinue="Mire")


async def bring_in(person, text):
    preview = await person("import", file=("sheets.txt", text.encode()))
    return await person.press(preview, "Confirm")


def wide(number, length=64):
    """A name that doubles in length when its markup is escaped."""
    return f"{chr(ord('A') + number)}x".ljust(length, "*")


for _module in pkgutil.iter_modules(__path__, f"{__name__}."):
    importlib.import_module(_module.name)
