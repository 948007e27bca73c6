"""The verbs of a row that change an attack's dice, or make an attack of their own."""

from dataclasses import replace

from bot.rules.events import event
from bot.rules.noctvale import rows
from bot.rules.noctvale.attack import Attack, Order, Stage
from bot.rules.noctvale.attributes import SIDES, Attribute, Die
from bot.rules.noctvale.battle import attacks, defences, rolling, stages, strikes, triggers
from bot.rules.noctvale.battle.moments import Moment
from bot.rules.noctvale.battle.moves import Cast, Strike
from bot.rules.noctvale.battle.triggers import Act, operation
from bot.rules.noctvale.combat import Handful, Hits, Pool
from bot.rules.noctvale.defence import UNGUARDED
from bot.rules.noctvale.edition import BOOK
from bot.rules.noctvale.gear import SPELLS, UNARMED, Weapon
from bot.rules.noctvale.health import State
from bot.rules.noctvale.rows import ROWS, On

_FALLING = BOOK["falling"]


@operation
def reroll(act: Act) -> None:
    """`reroll one, red, failed` or `reroll all, any, 1`."""
    at, (many, colour, which) = act.moment, act.args
    if not at.dice:
        return
    reds = len(at.dice.red)
    found = [
        index
        for index, die in enumerate(at.dice.all)
        if colour in ("any", "red" if index < reds else "blue") and not die.first
        if (not die.passed if which == "failed" else die.face == int(which))
    ][: 1 if many == "one" else None]
    if found:
        at.dice = at.dice.reroll(act.play.dice, found)
        again = [at.dice.all[index] for index in found]
        rolled = {"faces": [die.face for die in again], "passed": sum(d.passed for d in again)}
        name = at.made.weapon if at.made and at.on is On.ROLLED else ""
        act.play.tell(event("roll.again", who=act.fighter, name=name, reason=act.name, **rolled))
        at.told.append(event("dice.rerolled", count=len(found), reason=act.name))


@operation
def upgrade(act: Act) -> None:
    """The first die that missed becomes a hit."""
    at = act.moment
    dice = list(at.dice.all if at.dice else ())
    index = next((n for n, die in enumerate(dice) if not die.passed), None)
    if at.dice and index is not None:
        dice[index], reds = replace(dice[index], turned=True), len(at.dice.red)
        at.dice = Handful(tuple(dice[:reds]), tuple(dice[reds:]))
        at.told.append(event("effect.sets", name=act.name, what="upgrade"))


@operation
def strike(act: Act) -> None:
    """A free melee attack on `me` or on `it`."""
    fighter = act.fighter
    melee = [each for each in (fighter.weapon_in_hand, *fighter.armed) if not each.kind.shoots]
    _free(
        act, next(iter(melee), UNARMED), act.me if act.args[0] == "me" else act.moment.it, Order()
    )


@operation
def shoot(act: Act) -> None:
    """The same weapon again, at the same target, with no Aim."""
    made = act.moment.made
    if made and made.arms:
        if first := act.play.attacks.get(made.id):
            act.play.put_attack(replace(first, repeatable=False))
        _free(act, made.arms[0], made.target_id, replace(made.order, aim=False), made.facts)


@operation
def suffer(act: Act) -> None:
    """The row's own spell attacks this fighter, with no casting roll."""
    play, caster = act.play, act.play.fighters[act.me]
    known = (*map(strikes.completed, caster.spells), *SPELLS)
    spell = next(each for each in known if rows.key(each.name) == rows.key(act.name))
    made = strikes.sketch(caster, Cast(act.me, (act.id,), spell=spell), act.fighter)
    made = strikes.with_profile(play, replace(made, several=False), spell)
    if made.pool:
        rolling.start(play, [strikes.aimed_at(caster, made, act.fighter)])


@operation
def attack(act: Act) -> None:
    """So many red and blue dice, at the holder's Close Combat."""
    pool, to_hit = Pool(*map(int, act.args)), Attribute.CLOSE_COMBAT
    value = act.play.fighters[act.me].value(to_hit)
    rolling.start(act.play, [replace(_bare(act), pool=pool, hits_with=to_hit, to_hit=value)])


@operation
def hits(act: Act) -> None:
    """So many red and blue hits, which are defended at once."""
    red, blue = map(int, act.args)
    spell = "spell" in act.moment.words
    _defend(
        act, replace(_bare(act), ranged=spell, is_spell=spell, scripted=spell), Hits(red, blue, 0)
    )


@operation
def fall(act: Act) -> None:
    """Nothing breaks a `fall headlong`."""
    play, height = act.play, act.moment.height
    if not height:
        play.tell(triggers.reminder("Falling", act.fighter))
    count = height // _FALLING["inches"] * _FALLING["dice"]
    at = Moment(On.FALL, act.id, words=["short"] * (height <= _FALLING["short"] and not act.args))
    if count and "void" not in triggers.fire(play, at, tell=True).flags:
        faces = [play.dice.roll(SIDES) for _ in range(count)]
        red = sum(face >= _FALLING["hits_on"] for face in faces)
        play.tell(event("roll.fall", who=act.fighter, height=height, faces=faces, hits=red))
        if red:
            _defend(act, replace(_bare(act), attacker_id=0, weapon="Falling"), Hits(red, 0, 0))


@operation
def spill(act: Act) -> None:
    """Each 1 of a shot is a hit, on whomever the attacker names."""
    made = act.moment.made
    if made and made.dice and (ones := Hits(_ones(made.dice.red), _ones(made.dice.blue), 0)).total:
        stray = replace(_bare(act), target_id=0, stage=Stage.ASTRAY, hits_on_the_table=ones)
        stray = replace(stray, id=act.play.new_id(), ranged=True, keywords=made.keywords)
        act.play.put_attack(replace(stray, battle_id=made.battle_id))


def _free(
    act: Act, weapon: Weapon, target_id: int, order: Order, facts: tuple[str, ...] = ()
) -> None:
    order = replace(order, free=True, note=act.name)
    move = Strike(act.id, (target_id,) * bool(target_id), weapon=weapon, order=order, facts=facts)
    target = act.play.fighters.get(target_id)
    at = stages.of_attacker(On.ACTION, strikes.sketch(act.fighter, move, target))
    gone = target and target.state is State.OUT
    if not (gone or strikes.unable_to_strike(act.fighter, weapon) or triggers.barred(act.play, at)):
        attacks.make(act.play, move)


def _bare(act: Act) -> Attack:
    attacker = 0 if act.me == act.id and act.rule.on is not On.ATTACKED else act.me
    title = ROWS[act.name].words.get("attack", act.name)
    return Attack(attacker_id=attacker, target_id=act.id, weapon=title)


def _defend(act: Act, made: Attack, landed: Hits) -> None:
    play, battle_id = act.play, act.play.battle_id_of(act.id)
    own = play.battle_id_of(made.attacker_id) if made.attacker_id else battle_id
    made = replace(made, id=play.new_id(), battle_id=own, target_battle_id=battle_id)
    defences.roll_defence(play, replace(made, hits_on_the_table=landed), UNGUARDED)


def _ones(dice: tuple[Die, ...]) -> int:
    return sum(die.face == 1 for die in dice)
