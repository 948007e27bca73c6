"""Plays one seed: a game from each opening, and then more until everything has been used."""

from collections import Counter
from contextlib import contextmanager
from datetime import timedelta
from random import Random

from tests.player import errands
from tests.player.game import Game, subjects
from tests.player.openings import OPENINGS, party
from tests.player.player import Player
from tests.player.referee import ErrorLog, Referee

MOST_PASSES = 4
_SPANS = [timedelta(minutes=5), timedelta(hours=2), timedelta(days=3), timedelta(days=110)]


def schedule(unused, moves):
    """Each opening, how long to play on from it, and whether to seek out every unused command.

    That waits until the openings have had their turn. Later passes only seek.
    """
    yield from ((opening, moves, opening is OPENINGS[-1]) for opening in OPENINGS)
    for opening in OPENINGS * (MOST_PASSES - 1):
        if unused:
            yield opening, 0, True


@contextmanager
def explained(game, opening):
    """Adds the last moves to any failure."""
    try:
        yield
    except Exception as error:
        moves = "\n  ".join(game.journal[-25:])
        error.add_note(f"After {len(game.journal)} moves from {opening.__name__}:\n  {moves}")
        raise


class Session:
    """`moves` is how many the player makes after each opening."""

    def __init__(self, table, seed, moves):
        self.table = table
        self.moves = moves
        self.random = Random(seed)
        self.unused = subjects(table)
        self.played = 0
        self.outcomes = Counter()
        dice = Random(f"dice {seed}")
        table.dice.spare = lambda sides: dice.randint(1, sides)

    @property
    def refused_share(self):
        """Of the moves that the player chose."""
        return self.outcomes[True] / self.outcomes.total()

    async def play(self):
        with ErrorLog() as errors:
            for opening, moves, seeking in schedule(self.unused, self.moves):
                game = Game(self.table)
                game.referee = Referee(game, errors)
                with explained(game, opening):
                    await self._play(game, opening, moves, seeking)
                self.played += len(game.journal)

    async def _play(self, game, opening, moves, seeking):
        def unused():
            self.unused.difference_update(*game.accepted.values())
            return self.unused

        random, people = self.random, [game.gm, game.ann, game.bob]
        await game.referee.look()
        await party(game)
        await game.open(opening)
        player = Player(game, random, people, unused)
        await player.seek(everywhere=seeking)
        for _ in range(moves):
            await player.move()
            luck = random.random()
            if luck < 0.4:
                await errands.undo_and_redo(game)
            elif luck < 0.44:
                game.wait(random.choice(_SPANS) * random.choice((1, 1, -1)))
            elif luck < 0.46:
                place = random.choice((game.channel, game.annex))
                await random.choice(errands.ERRANDS)(game, random.choice(people).at(place))
        self.outcomes += player.outcomes
        # Long games end with every errand, and short ones with one.
        for errand in random.sample(errands.ERRANDS, min(len(errands.ERRANDS), moves // 20)):
            await errand(game, random.choice(people))
        unused()
