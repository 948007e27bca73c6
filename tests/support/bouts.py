"""Short ways to stage what one row does. All are Steady: 3 in most things, so a 5 passes."""

from dataclasses import replace

from bot.errors import UserError
from bot.rules.noctvale.attack import Order, Stage
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle import facts, moves, offers, strikes
from bot.rules.noctvale.battle.state import Game
from bot.rules.noctvale.gear import Spell
from bot.rules.noctvale.health import Health, State
from bot.rules.noctvale.rows import Group, borne
from tests.support.skirmish import ANN, ARMORY, BOB, Field, fighter

DOWNED, STUNNED, OUT = (Health(0, each) for each in (State.DOWNED, State.STUNNED, State.OUT))


def ann(number, *names, owner=ANN, **more):
    """Each name goes where it belongs on the sheet."""
    arms = [each for each in names if each in ARMORY]
    spells = tuple(ARMORY[each] for each in arms if isinstance(ARMORY[each], Spell))
    places = {Group.FEATS: "feats", Group.GEAR: "equipment"}
    for name in (each for each in names if each not in arms):
        place = places.get(borne(name) and borne(name).group, "keywords")
        more[place] = (*more.get(place, ()), name)
    weapons = (each for each in arms if ARMORY[each] not in spells)
    return fighter(number, owner, *weapons, spells=spells, **more)


def bob(number, *names, **more):
    return ann(number, *names, owner=BOB, **more)


def battle(*fighters, **more):
    """Bystanders, numbered from 11 and 21, bring each side to three. Ann goes first."""
    everyone = list(fighters)
    for owner in (ANN, BOB):
        count = sum(each.owner_id == owner for each in fighters)
        everyone += [fighter(10 * owner + n, owner) for n in range(1, 4 - count)]
    return Bout(*everyone, **more)


def loose(*fighters):
    """With no battle, so that nobody waits for a turn."""
    bout = Bout.__new__(Bout)
    bout.game, bout.events = Game({each.id: each for each in fighters}, next_id=100), []
    return bout


def refusal(do, *args, **more):
    try:
        do(*args, **more)
    except UserError as error:
        return str(error)
    return ""


class Bout(Field):
    def set(self, number, health=None, **changes):
        health = Health(health) if isinstance(health, int) else health or self[number].health
        self.game.fighters[number] = replace(self[number], health=health, **changes)
        return self

    def values(self, number, names):
        return [self[number].value(Attribute(each)) for each in names.split()]

    @property
    def left(self):
        """The actions of whoever is acting."""
        now = self.game.battle.acting
        return now.left if now else 0

    def told(self, code):
        return [each for each in self.events if each.code == code]

    @property
    def reminders(self):
        return [each["name"] for each in self.told("effect.says")]

    def offered(self):
        return [each.key or each.move.kind for each in offers.offers(self.game)]

    def asked(self, move):
        return facts.asked(self.game, move)

    def blow(self, by, target, facts=(), weapon=None, **order):
        weapon = ARMORY[weapon] if weapon else self[by].weapon_in_hand
        return moves.Strike(by, (target,), weapon=weapon, order=Order(**order), facts=facts)

    def plan(self, by, target, *facts, **order):
        return strikes.plan(self.game, self.blow(by, target, facts, **order), self[target])

    def pool(self, by, target, *facts, **order):
        pool = self.plan(by, target, *facts, **order).pool
        return pool.red, pool.blue

    def defend(self, made, *faces, facts=()):
        return self.play(moves.Defend(made.id, facts=facts), *faces)

    def guard(self, by, target, *facts, **order):
        """The red and blue dice that meet an attack which misses."""
        dice = self.defend(self.strike(by, target, **order), facts=facts).defence
        return len(dice.red), len(dice.blue)

    def land(self, by, target, hits, **order):
        """So many hits, none blocked, which wait to be applied."""
        return self.defend(self.strike(by, target, *[5] * hits, **order))

    def hit(self, by, target, hits, **order):
        made = self.land(by, target, hits, **order)
        return self.play(moves.Apply(made.id)) if made.stage is Stage.DEFENDED else made

    def invoke(self, made, number, key, *faces):
        return self.play(moves.Invoke(made.id, number, key), *faces)

    def check(self, number, attribute, *faces, facts=(), **more):
        """Whether it passes."""
        self.play(moves.Check(number, Attribute(attribute), facts=facts, **more), *faces)
        return all(each["passed"] for each in self.told("roll.check"))

    def newest(self):
        return self.game.attacks[max(self.game.attacks)]

    def end(self, *faces):
        self.play(moves.END_ACTIVATION, *faces)

    def step(self):
        """The least that moves the battle on."""
        battle = self.game.battle
        if battle.earned or battle.activation:
            return self.play(moves.DECLINE if battle.earned else moves.END_ACTIVATION)
        return self.play(moves.Activate(self.game.ready(self.game.to_act())[-1].id))

    def activate(self, number, *faces, **more):
        """Its next activation, with everyone before it doing nothing."""
        for _ in range(40):
            battle, side = self.game.battle, self.game.to_act()
            if not (battle.earned or battle.activation) and self[number] in self.game.ready(side):
                self.play(moves.Activate(number, **more), *faces)
                return self
            self.step()
        raise AssertionError("Its turn never came.")

    def next_round(self):
        now = self.game.battle.round
        while self.game.battle.round == now:
            self.step()
        return self
