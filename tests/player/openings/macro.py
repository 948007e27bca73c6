"""Saved rolls."""

from tests.player.openings import opening, secret


@opening
async def macros(game):
    await game.ann("macro save", name="Snipe", roll="firearms", modifiers="aim -1", bonus=1)
    for n in range(11):
        await game.ann("macro save", name=f"Blast {n}", roll="2d6+3")
    await game.ann("macro delete", name="Blast 0")
    await game.ann("macro list")


@secret
async def a_gms_macro(game, secret):
    return [
        await game.gm("macro save", name=f"{secret.word} canary", roll=f"{secret.rating + 9}d6")
    ]
