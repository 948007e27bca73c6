"""Fighters with feats, gear and spells, made by the commands that a player would use."""


async def make(player, name, weapon=None, *, ancestry="Steady", spell=None, gear=None, **details):
    await player("fighter create", name=name, ancestry=ancestry, **_given(weapon=weapon))
    if spell or gear:
        await player("fighter equip", fighter=name, **_given(item=spell, equipment=gear))
    if details:
        await player("fighter details", fighter=name, **details)


async def fight(ann, bob):
    """Ann goes first, if her side is no larger."""
    card = await ann("battle start", opponent=bob.member)
    rolls = iter((6, 6, 1, 1))
    ann.table.dice.spare = lambda sides: next(rolls)
    await bob.press(card, "Accept")
    ann.table.dice.spare = None


async def shown(player, name):
    return (await player("fighter show", fighter=name)).everything


def last(answer, button):
    """The card with this button, among a command's answer and what followed it."""
    return next(each for each in (answer, *answer.followups) if button in each.buttons)


def _given(**options):
    return {name: value for name, value in options.items() if value}
