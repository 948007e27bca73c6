"""Battles with `bot.rules` alone: fighters, a game, and a player who picks at random."""

import random
from collections import Counter
from dataclasses import replace

from bot.rules.dice import Replayed
from bot.rules.noctvale import creatures
from bot.rules.noctvale.attack import Order
from bot.rules.noctvale.attributes import Ancestry, Attribute, starting_attributes
from bot.rules.noctvale.battle import facts, history, moves, offers
from bot.rules.noctvale.battle.state import Battle, Game, Side
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import SPELLS, WEAPONS, Armor, Domain, Shield
from bot.rules.noctvale.health import Health
from bot.rules.noctvale.league import SCENARIOS
from bot.rules.noctvale.rows import EVERYONES, ROWS, Group
from tests.support.wording import require_words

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


class Field:
    """A battle that has begun, in which Ann goes first if the sides are even.

    Each method takes the faces to roll, and any further die shows 1.
    """

    def __init__(self, *fighters, automatic=(), dice=(), **battle):
        self.game, self.events = challenge(fighters, automatic), []
        self.game.battle = replace(self.game.battle, **battle)
        counts = Counter(each.owner_id for each in fighters if not each.handler)
        self.play(moves.BEGIN, *[6, 6, 1, 1] * (counts[ANN] == counts[BOB]), *dice)

    def __getitem__(self, number):
        return self.game.fighters[number]

    def play(self, move, *faces):
        """Returns the attack that the move made or answered, if any."""
        before, dice = self.game, Replayed(faces, Replayed([1] * 200))
        played = history.play(before, move, dice, by=ANN)
        dice.require_used()
        self.game, self.events = played.game, played.events
        for each in played.events:
            require_words(each)
        new = sorted(self.game.attacks.keys() - before.attacks.keys())
        return self.game.attacks.get(getattr(move, "attack_id", next(iter(new), None)))

    def strike(self, by, target, *faces, weapon=None, facts=(), **order):
        weapon = next((w for w in self[by].armed if w.name == weapon), self[by].weapon_in_hand)
        move = moves.Strike(by, (target,), weapon=weapon, order=Order(**order), facts=facts)
        return self.play(move, *faces)

    def cast(self, by, spell, *targets, dice=(6, 6), facts=()):
        return self.play(moves.Cast(by, targets, spell=ARMORY[spell], facts=facts), *dice)

    def use(self, by, key, *targets, dice=(), **more):
        return self.play(moves.Use(by, targets, key=key, **more), *dice)


def names_in(group):
    return [row.name for row in ROWS.values() if row.group is group and row not in EVERYONES]


TRADITIONS, FEATS, GEAR = map(names_in, (Group.TRADITIONS, Group.FEATS, Group.GEAR))
DOMAINS = {name: [*Domain, None][n // 4] for n, name in enumerate(TRADITIONS)}
MARKS = [name for name in names_in(Group.KEYWORDS) if name.endswith(" mark")]
COMPANIONS = [row for row in ROWS.values() if row.group is Group.CREATURES and "cost" in row.data]


def any_retinue(chance, owner, tradition, first_id):
    """A Leader and up to three more, with feats, gear, their domain's spells and a companion."""
    domain, fighters = DOMAINS[tradition], []
    for role in ("Leader", "Elite", "Specialist", "Rank")[: chance.randint(2, 4)]:
        known = [each for each in SPELLS if each.domain is domain and role != "Rank"]
        marks = chance.sample(MARKS, tradition == "Werebeasts")
        crystals = ["Summoning Crystal"] * chance.randint(0, 2)
        fighters.append(
            fighter(
                first_id + len(fighters),
                owner,
                *(each.name for each in chance.choices(WEAPONS, k=2)),
                retinue=tradition,
                armor=chance.choice([None, *Armor]),
                shield=chance.choice([None, None, *Shield]),
                spells=tuple(chance.sample(known, min(len(known), 3))),
                domain=domain,
                keywords=(tradition, role, domain or "Mortal", *marks),
                feats=tuple(chance.sample(FEATS, 3)),
                equipment=(*chance.sample(GEAR, 2), *crystals),
            )
        )
    if chance.random() < 0.5:
        row, handler = chance.choice(COMPANIONS), fighters[-1]
        made = creatures.made(row, handler, first_id + len(fighters), row.name)
        fighters.append(replace(made, handler=handler.name))
    return fighters


def any_challenge(chance, seed):
    """Each 14 seeds meet every Tradition, and every scenario."""
    fighters = []
    for owner in (ANN, BOB):
        tradition = TRADITIONS[(2 * seed + owner) % len(TRADITIONS)]
        fighters += any_retinue(chance, owner, tradition, len(fighters) + 1)
    game = challenge(fighters, chance.sample((ANN, BOB), chance.randint(0, 2)))
    game.battle = replace(game.battle, scenario=[*SCENARIOS, "", "Our own"][seed % 6])
    return game


def any_move(game, chance):
    """Mostly blows and their results, so that a battle gets somewhere."""
    legal = offers.legal(game)
    rare = (moves.ESCAPE, moves.END_ACTIVATION)
    kinds = Counter(map(type, legal))
    often = {
        moves.Defend: 8,
        moves.Apply: 8,
        moves.Invoke: 8,
        moves.Strike: 6,
        moves.Cast: 6,
        moves.Use: 4,
    }
    weights = [0.1 if m in rare else often.get(type(m), 1) / kinds[type(m)] for m in legal]
    move = chance.choices(legal, weights)[0]
    told = tuple(each for each in facts.asked(game, move) if chance.random() < 0.5)
    return replace(move, facts=told) if told else move


def fought(seed):
    """A whole battle at random: yields each game with what the next move made of it."""
    chance, dice = random.Random(seed), Seeded(seed)
    game = any_challenge(chance, seed)
    while not game.battle.over:
        played = history.play(game, any_move(game, chance), dice, by=ANN)
        yield game, played
        game = played.game
