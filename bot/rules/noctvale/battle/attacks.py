"""The attacker's half: one Strike Pool, however many it is aimed at, and what it leads to."""

from dataclasses import replace

from bot.errors import UserError
from bot.rules.events import event
from bot.rules.noctvale import combat
from bot.rules.noctvale.attack import MOST_TARGETS, Attack, Order, Stage, Void
from bot.rules.noctvale.battle import defences, strikes, turns
from bot.rules.noctvale.battle.moves import Again, Cast, Catch, Cleave, Drop, Split, Strike
from bot.rules.noctvale.battle.state import Game, Play
from bot.rules.noctvale.combat import Pool
from bot.rules.noctvale.effects import Condition
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import Keyword


def launch(play: Play, move: Strike | Cast) -> None:
    """Spends the action and rolls, unless the player must first bring the pool within the cap."""
    fighter, order = play.fighter(move.fighter_id), move.order
    oneself = isinstance(move, Cast) and (move.spell.several or not move.spell.profile)
    targets = chosen(play.within_reach(fighter) + [fighter] * oneself, move.target_ids)
    if isinstance(move, Strike) and targets[1:] and not move.weapon.several:
        raise UserError(f"{move.weapon.name} has neither Blast nor Spread, so it takes one target.")
    if isinstance(move, Cast) and targets[1:] and not strikes.takes_several(move.spell):
        raise UserError(f"{move.spell.name} takes one target.")
    made = [strikes.plan(fighter, move, each) for each in targets]
    made = made or [strikes.plan(fighter, move, None)]
    first, battle = made[0], play.battle_of(fighter.id)
    if first.heals and battle and not targets:
        raise UserError(f"On whom? {first.weapon} needs a target.")
    turns.spend(play, fighter, 0 if order.free else 1 + order.aim)
    _exert(play, fighter, first)
    now = play.live.activation if battle and fighter.id not in battle.neutral_ids else None
    once = order.free or Keyword.SINGLE_SHOT in first.keywords or (now and not now.left)
    if len(targets) == 1 and first.pool and not once:
        made = [replace(first, repeatable=True)]
    made = _grouped(play, [replace(each, id=play.new_id()) for each in made])
    if first.pool and first.pool.splits[1:]:
        for each in made:
            play.put_attack(each)
    else:
        _roll(play, made, first.pool and first.pool.splits[0])


def split(play: Play, move: Split) -> None:
    made = defences.at(play, move, Stage.SPLITTING)
    pools = [pool for pool in (made.pool.splits if made.pool else ()) if pool.red == move.red]
    if not pools:
        raise UserError("That is not one of the ways to split this pool.")
    _roll(play, defences.group_of(play, made), pools[0])


def catch(play: Play, move: Catch) -> None:
    """Those picked defend against the dice already rolled, and so does a Misfire's thrower."""
    made = defences.at(play, move, Stage.ASTRAY)
    fighter = play.fighter(made.attacker_id)
    caught = [fighter] * made.backfired + chosen(catchable(play, made), move.target_ids)
    if not caught:
        defences.void(play, made, Void.NOBODY_CAUGHT)
        return
    made = replace(made, stage=Stage.ROLLED, repeatable=False)
    group = [strikes.aimed_at(fighter, made, each) for each in caught]
    group[1:] = [replace(each, id=play.new_id()) for each in group[1:]]
    for each in _grouped(play, group):
        play.put_attack(each)


def drop(play: Play, move: Drop) -> None:
    """It comes to nothing. A Single Shot comes back if nobody at all suffers it."""
    made = play.attacks[move.attack_id]
    if not made.is_open:
        raise UserError("That attack is over.")
    for each in defences.group_of(play, made) if made.stage is Stage.SPLITTING else [made]:
        defences.void(play, each, Void.DROPPED)
    fighter = play.fighters.get(made.attacker_id)
    unused = all(each.dropped is Void.DROPPED for each in defences.group_of(play, made))
    if fighter and unused and made.weapon in fighter.spent:
        at = fighter.spent.index(made.weapon)
        play.put(replace(fighter, spent=fighter.spent[:at] + fighter.spent[at + 1 :]))


def again(play: Play, move: Again) -> None:
    """The same attack on the same target. Aim does not carry over."""
    made = play.attacks[move.attack_id]
    if not made.repeats:
        raise UserError("That attack cannot be made again from its card.")
    play.put_attack(replace(made, repeatable=False))
    fighter, order = play.fighter(made.attacker_id), replace(made.order, aim=False)
    parties = fighter.id, (made.target_id,)
    if made.is_spell:
        for spell in (each for each in fighter.spells if each.name == made.weapon):
            spell = strikes.completed(spell)
            return launch(play, Cast(*parties, spell=spell, modifier=made.modifier, order=order))
        raise UserError(f"{fighter.name} no longer knows {made.weapon}.")
    weapon, *offhand = strikes.arms(fighter, made)
    return launch(
        play, Strike(*parties, weapon=weapon, offhand=next(iter(offhand), None), order=order)
    )


def cleave(play: Play, move: Cleave) -> None:
    """The free attack on another fighter that a Cleave weapon earns."""
    made = play.attacks[move.attack_id]
    if not made.offers_cleave:
        raise UserError("That Cleave was used, or has lapsed.")
    if len(chosen(cleavable(play, made), move.target_ids)) != 1:
        raise UserError("Pick one fighter to Cleave.")
    play.put_attack(replace(made, cleaved=True))
    if play.battle:
        play.update(earned=tuple(e for e in play.battle.earned if e.attack_id != made.id))
    weapon = strikes.arms(play.fighters[made.attacker_id], made)[0]
    order = Order(note=Keyword.CLEAVE.value, free=True)
    launch(play, Strike(made.attacker_id, move.target_ids, weapon=weapon, order=order))


def catchable(game: Game, made: Attack) -> list[Fighter]:
    fighter = game.fighter(made.attacker_id)
    return game.within_reach(fighter) + [fighter] * (not made.backfired)


def cleavable(game: Game, made: Attack) -> list[Fighter]:
    others = game.within_reach(game.fighter(made.attacker_id))
    return [each for each in others if each.id != made.target_id]


def chosen(offered: list[Fighter], ids: tuple[int, ...]) -> list[Fighter]:
    by_id = {each.id: each for each in offered}
    if len(ids) > MOST_TARGETS:
        raise UserError(f"That is over the limit of {MOST_TARGETS} targets of one attack.")
    if not by_id.keys() >= set(ids):
        raise UserError("That fighter is no longer on the field, or cannot be the target of this.")
    return [by_id[each] for each in dict.fromkeys(ids)]


def _grouped(play: Play, attacks: list[Attack]) -> list[Attack]:
    """Tied to each other, and to their battle."""
    return [
        replace(
            each,
            battle_id=play.battle_id_of(each.attacker_id),
            target_battle_id=play.battle_id_of(each.target_id),
            group=tuple(each.id for each in attacks) if attacks[1:] else (),
        )
        for each in attacks
    ]


def _exert(play: Play, fighter: Fighter, made: Attack) -> None:
    """It leaves hiding, takes the weapon in hand, and spends a Single Shot."""
    new, in_battle = fighter.without(Condition.HIDDEN), play.battle_of(fighter.id)
    if not made.is_spell and (in_battle or made.weapon != fighter.weapon_in_hand.name):
        new = replace(new, last_weapon=made.weapon)
    if in_battle and Keyword.SINGLE_SHOT in made.keywords:
        new = replace(new, spent=(*new.spent, made.weapon))
    play.put(new)


def _roll(play: Play, group: list[Attack], pool: Pool | None) -> None:
    """Any primer or casting roll, and then this pool."""
    first = group[0]
    about = {"who": play.fighter(first.attacker_id), "name": first.weapon, "note": first.note}
    if first.pool and pool != first.pool:
        cut = event("attack.cut", red=first.pool.red, blue=first.pool.blue)
        group = [replace(a, pool=pool, attack_remarks=(*a.attack_remarks, cut)) for a in group]
    gate, dice = first.gate and first.gate.roll(play.dice), None
    if gate:
        rolled = {"faces": gate.faces, "bonus": gate.bonus, "needed": gate.needed}
        play.tell(event("roll.gate", spell=first.is_spell, passage=gate.passage, **rolled, **about))
    works = gate is None or gate.passage is combat.Passage.WORKS
    if pool and (works or first.strays):
        dice = combat.roll_handful(play.dice, [first.to_hit] * pool.red, [first.to_hit] * pool.blue)
        hits = combat.count_hits(dice, first.lowest_critical).total
        rolled = {"faces": dice.faces, "red": pool.red, "blue": pool.blue, "bonus": first.to_hit}
        play.tell(event("roll.attack", hits=hits, **rolled, **about))
    stage = Stage.ROLLED if dice else Stage.OVER
    lead, *rest = (replace(each, gate=gate, dice=dice, stage=stage) for each in group)
    if works:
        for each in (lead, *rest):
            unrolled = each.target_id and not dice and (each.heals or not each.is_spell)
            defences.work_out(play, each) if unrolled else play.put_attack(each)
        return
    if dice or rest:
        stage = Stage.ASTRAY if dice else stage
        lead = replace(lead, stage=stage, group=(), target_id=0, target_battle_id=None)
    play.put_attack(lead)
    for each in (each for each in rest if each.id in play.attacks):  # it waited for the split
        play.put_attack(replace(each, stage=Stage.OVER, dice=None))
