"""The screens of `/play`."""

from bot.cards.actions import Verb
from tests.player.openings import opening


@opening
async def one_door(game):
    """Walks on until a link, a job's button, its form and a job's menu have all been shown."""
    ann = game.ann
    await ann("sheet create", name="June")
    await ann("sheet use", character="Marcus")
    await ann("macro save", name="snipe", roll="Archery")
    for verb in (Verb.QUICK_ROLL, Verb.QUICK_MACRO):
        await ann("play")
        await ann.use(next(each for each in game.fresh if each.verb == verb))
    await game.gm("play")
    home = await ann("play")
    for value in [each["value"] for each in home.menu("Go to")["options"]]:
        shown = [each for each in game.on_screen() if each.shown_to.id == ann.id]
        if {Verb.PLAY_SCREEN, Verb.PICK_FOR_JOB} <= {each.verb for each in shown}:
            break
        await ann("play")
        menu = next(each for each in game.fresh if each.verb == Verb.PICK_SCREEN)
        await ann.use(menu, {"values": [value]})
    await ann.use(next(c for c in shown if c.verb == Verb.START_JOB and c.job.asks))
