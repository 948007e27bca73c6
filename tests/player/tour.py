"""Chance meets few of the jobs of `/play`. These states offer them all, to be done once each."""

from bot.cards.actions import Verb
from tests.player.errands import undo_and_redo
from tests.player.game import Game
from tests.player.openings import OPENINGS, party
from tests.player.player import Player
from tests.player.referee import Referee
from tests.player.seat import Control
from tests.player.session import explained
from tests.support.crawl import job_of

_LAST = ("delete", "erase", "end", "retire", "give", "gm", "settings", "bind", "create", "import")
"""These take away what other jobs need."""
_STOPS = (
    ("macros", "counters", "packs_and_scars", "saved_modifiers", "prepared_scenes", "a_workshop"),
    ("a_fight", "a_skirmish", "a_retinue_keeps_its_books", "a_second_campaign"),
    ("a_battle",),
    ("a_post_game",),
)


def _after(names):
    async def state(game):
        await party(game)
        for name in names:
            await next(each for each in OPENINGS if each.__name__ == name)(game)

    state.__name__ = names[0]
    return state


async def an_empty_server(game):
    """Nothing has been set up."""


STATES = [an_empty_server, *map(_after, _STOPS)]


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
    for who, part in sorted(offers, key=lambda offer: _comes_last(offer[1])):
        await player.use(who, Control(part, await who.unwatched("play"), who))
        if game.fresh and game.fresh[0].verb == Verb.SEND_JOB:
            await player.use(who, game.fresh[0])
        await undo_and_redo(game)


def _comes_last(part):
    return job_of(part["custom_id"]).command.rpartition(" ")[2] in _LAST
