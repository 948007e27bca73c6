"""Chance meets few of the jobs of `/play`. These states offer them all, to be done once each."""

from bot.cards.actions import Verb
from tests.player.errands import undo_and_redo
from tests.player.game import Game
from tests.player.openings import OPENINGS, bring_in, party
from tests.player.player import Player
from tests.player.referee import Referee
from tests.player.seat import Control
from tests.player.session import explained
from tests.support.crawl import job_of
from tests.support.league import finish_postgame

_LAST = ("delete", "erase", "end", "retire", "give", "gm", "settings", "bind", "create", "import")
"""These take away what other jobs need."""


async def _after(game, *names):
    await party(game)
    for name in names:
        await next(each for each in OPENINGS if each.__name__ == name)(game)


async def an_empty_server(game):
    """Nothing has been set up."""


async def a_long_evening(game):
    gm, ann = game.gm, game.ann
    await _after(game, "counters", "packs_and_scars", "saved_modifiers", "a_workshop")
    await ann("macro save", name="Snipe", roll="firearms")
    await ann("sheet create", name="June")
    await ann("sheet use", character="Marcus")
    await ann("notify", pings=False)
    await ann("roll", test="firearms")
    await ann("dice", expression="d6", visibility="private")
    await bring_in(gm, "Name\n" + "\n".join(f"Spare {n}" for n in range(6)))
    await gm("xp award", amount=20, character="Marcus")
    await gm("sheet use", character="Marcus")
    await gm("scene save", name="Ford")
    await gm("tn set", value=7, modifiers="rain +1")
    await gm("fight start")
    await gm("fight add", foe="Ghoul", count=2)


async def a_second_campaign(game):
    await game.gm("campaign create", name="Annex", channel=game.channel)
    await game.gm("campaign gm", member=game.gm.member)
    await _after(game, "a_veteran")
    ann = game.ann
    await ann("retinue treasury", crowns=150, relics=2)
    await ann("fighter modify", attribute="will", amount=1, source="Oath")
    await ann("fighter spell", name="Veil", domain="light", difficulty=7)
    await ann("fighter details", feats="Animal Handling")
    await ann("fighter wound", amount=1)
    await game.bob("fighter wound", amount=3)


async def a_challenge(game):
    await party(game)
    await game.ann("battle start", opponent=game.bob.member)


async def a_battle(game):
    await party(game)
    await game.ann("fighter create", name="Wren", ancestry="human", retinue="Reserve")
    asked = await game.ann("battle start", opponent=game.bob.member, retinue="Watch")
    await game.bob.press(asked, "Accept", 6, 6, 1, 1)


async def a_second_league(game):
    await party(game)
    await game.gm("league start")
    await game.gm.confirm("league end")
    await game.gm("league start")
    await game.ann("league join", retinue="Watch")


async def a_report(game):
    await a_second_league(game)
    await game.bob("league join", retinue="Mire")
    return await game.ann("league report", opponent=game.bob.member, result="win", location="Ruins")


async def a_post_game(game):
    await _after(game, "a_post_game")


async def after_the_funeral(game):
    """Ann has finished a post-game, and Bob's retinue is empty."""
    await game.bob.press(await a_report(game), "Confirm")
    for who in (game.ann, game.bob):
        await finish_postgame(who.unwatched)
    await game.bob("fighter delete", fighter="Grukk")


STATES = [
    *(an_empty_server, a_long_evening, a_second_campaign, a_challenge, a_battle),
    *(a_second_league, a_report, a_post_game, after_the_funeral),
]


async def reach(table, state):
    """A new server in that state."""
    game = Game(table)
    with explained(game, state), table.dice.always(3):
        await state(game)
    return game


async def do_each(game, offers, random, errors):
    """Does each job before the referee. `offers` pairs its control with whom it was offered to."""
    player = Player(game, random, [game.gm, game.ann, game.bob], set)
    game.table.dice.spare = lambda sides: random.randint(1, sides)
    game.referee = Referee(game, errors)
    await game.referee.look()
    cards = {who: await who.unwatched("play") for who in dict.fromkeys(who for who, _ in offers)}
    for who, part in sorted(offers, key=lambda offer: _comes_last(offer[1])):
        await player.use(who, Control(part, cards[who], who))
        if game.fresh and game.fresh[0].verb == Verb.SEND_JOB:
            await player.use(who, game.fresh[0])
        if random.random() < 0.2:
            await undo_and_redo(game)


def _comes_last(part):
    return job_of(part["custom_id"]).command.rpartition(" ")[2] in _LAST
