"""Battles with `bot.rules` alone: fighters, a game, and a player who picks at random."""

import random
from dataclasses import replace

from bot.rules.noctvale.attributes import Ancestry, Attribute, starting_attributes
from bot.rules.noctvale.battle import history, moves, offers
from bot.rules.noctvale.battle.state import Battle, Game, Side
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import SPELLS, WEAPONS, Armor, Shield
from bot.rules.noctvale.health import Health

ANN, BOB = 1, 2
ARMORY = {each.name: each for each in (*WEAPONS, *SPELLS)}


class Seeded:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def roll(self, sides):
        return self.random.randint(1, sides)


def fighter(number, owner, *weapons, name=None, ancestry=Ancestry.STEADY, **more):
    base = starting_attributes(ancestry)
    return Fighter(
        id=number,
        owner_id=owner,
        name=name or f"Fighter {number}",
        ancestry=ancestry,
        base=base,
        health=Health(base[Attribute.WOUNDS]),
        weapons=tuple(ARMORY[each] for each in weapons),
        **more,
    )


def challenge(fighters, automatic=()):
    ids = [tuple(each.id for each in fighters if each.owner_id == owner) for owner in (ANN, BOB)]
    battle = Battle(id=99, sides=(Side(ANN, "Watch", ids[0]), Side(BOB, "Mire", ids[1])))
    return Game({each.id: each for each in fighters}, battle, {}, frozenset(automatic), 100)


def any_challenge(chance):
    fighters = []
    for owner in (ANN, BOB):
        for _ in range(chance.randint(1, 4)):
            spells = tuple(chance.sample(SPELLS, chance.choice((0, 0, 3))))
            fighters.append(
                fighter(
                    len(fighters) + 1,
                    owner,
                    *(each.name for each in chance.sample(WEAPONS, 2)),
                    armor=chance.choice([None, *Armor]),
                    shield=chance.choice([None, None, *Shield]),
                    spells=spells,
                    domain=spells[0].domain if spells else None,
                )
            )
        if chance.random() < 0.4:
            hound = fighter(len(fighters) + 1, owner, handler=fighters[-1].name)
            fighters.append(replace(hound, name=f"Hound {owner}"))
    return challenge(fighters, chance.sample((ANN, BOB), chance.randint(0, 2)))


def any_move(game, chance):
    """Mostly blows and their results, so that a battle gets somewhere."""
    legal = offers.legal(game)
    rare = (moves.ESCAPE, moves.END_ACTIVATION)
    weights = [
        8 if isinstance(move, moves.Defend | moves.Apply) else 0.2 if move in rare else 1
        for move in legal
    ]
    return chance.choices(legal, weights)[0]


def fought(seed):
    """A whole battle at random: yields each game with what the next move made of it."""
    chance, dice = random.Random(seed), Seeded(seed)
    game = any_challenge(chance)
    while not game.battle.over:
        played = history.play(game, any_move(game, chance), dice, by=ANN)
        yield game, played
        game = played.game
