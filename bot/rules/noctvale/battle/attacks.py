"""The attacker's half: one Strike Pool, however many it is aimed at, and what it leads to."""

from bot.errors import UserError
from bot.rules.noctvale.attack import MOST_TARGETS, Attack, Order, Stage, Void
from bot.rules.noctvale.attributes import SIDES
from bot.rules.noctvale.battle import (
    defences,
    durations,
    moments,
    rolling,
    stages,
    strikes,
    triggers,
    turns,
    uses,
)
from bot.rules.noctvale.battle.moves import Again, Cast, Catch, Cleave, Drop, Split, Strike, Use
from bot.rules.noctvale.battle.state import Game, Play
from bot.rules.noctvale.copies import replace
from bot.rules.noctvale.effects import Condition
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import Keyword, Spell
from bot.rules.noctvale.rows import USES, On


def launch(play: Play, move: Strike | Cast, *, cleaving: bool = False) -> None:
    """Spends the action and rolls, unless the player must first bring the pool within the cap."""
    fighter = play.fighter(move.fighter_id)
    targets = _targets(play, fighter, move)
    move = replace(move, target_ids=tuple(each.id for each in targets))
    cost = 0 if move.order.free else 1 + (move.order.aim and not fighter.tagged("aiming"))
    move = strikes.with_aim(fighter, move)
    first = strikes.plan(play, move, next(iter(targets), None))  # for its refusals
    if "charged" in first.facts and not first.ranged:
        _meet(play, first) if fighter.tagged("charged") else _charge(play, move, cost)
    battle = play.battle_of(fighter.id)
    earned = battle.earned[0] if battle and battle.earned else None
    reacts = earned and (earned.what, earned.fighter_id) == ("reaction", fighter.id)
    turns.spend(play, play.fighters[fighter.id], cost or int(bool(reacts and not cleaving)))
    now = play.live.acting if battle else None
    now = now if now and now.fighter_id == fighter.id else None
    make(play, move, repeatable=not (move.order.free or (now and not now.left)))


def make(play: Play, move: Strike | Cast, *, repeatable: bool = False) -> None:
    """An attack that is paid for, or is free."""
    made = [strikes.plan(play, move, each) for each in play.among(move.target_ids)]
    made = made or [strikes.plan(play, move, None)]
    first = made[0]
    strays = "stray" in triggers.declare(play, stages.of_attacker(On.ACTION, first)).flags
    _exert(play, play.fighters[move.fighter_id], first)
    if len(move.target_ids) == 1:
        again = repeatable and bool(first.pool) and Keyword.SINGLE_SHOT not in first.keywords
        made = [replace(first, repeatable=again, clustered=strays)]
    rolling.start(play, made)


def targetable(game: Game, fighter: Fighter, spell: Spell | None) -> list[Fighter]:
    """The likeliest come first. Only friends, bodies and victims are a matter of rule."""
    others = game.within_reach(fighter)
    if spell is None:
        return others
    row = strikes.row_of(fighter, spell)
    kind = row.data.get("target", "") if row else ""
    if kind in ("body", "own body", "victim"):
        return uses.targets(game, fighter, kind)
    if kind == "own":
        own = uses.targets(game, fighter, kind)
        # Outside a battle nobody can tell who is an ally, and the target's player has a say.
        return own + [e for e in others if e not in own and not game.battle_of(fighter.id)]
    if kind == "self":
        return [fighter]
    spared = bool(row) and spell.range == "Self"
    return others + [fighter] * (not spared and (spell.several or not spell.profile))


def needs_target(caster: Fighter, spell: Spell) -> bool:
    """In a battle. Outside one, a spell with no target is only rolled."""
    row = strikes.row_of(caster, spell)
    kind = row.data.get("target", "") if row else ""
    return strikes.heals(spell) or kind in ("foe", "body", "own body", "victim")


def _targets(play: Play, fighter: Fighter, move: Strike | Cast) -> list[Fighter]:
    spell = move.spell if isinstance(move, Cast) else None
    offered, row = targetable(play, fighter, spell), spell and strikes.row_of(fighter, spell)
    kind, most = (row.data.get("target"), row.data.get("most")) if row else (None, None)
    strangers = [each for each in play.among(move.target_ids) if each not in offered]
    if spell and kind == "own" and strangers:
        raise UserError(
            f"{spell.name} is for a friend on the field, and {strangers[0].name} is not."
        )
    targets = chosen(offered, move.target_ids)
    if isinstance(move, Strike):
        if targets[1:] and not move.weapon.several:
            name = move.weapon.name
            raise UserError(f"{name} has neither Blast nor Spread, so it takes one target.")
        return targets
    if targets[1:] and not strikes.takes_several(fighter, move.spell):
        raise UserError(f"{move.spell.name} takes one target.")
    if most and targets[most:]:
        raise UserError(f"{move.spell.name} takes {most} targets at most.")
    if not targets and needs_target(fighter, move.spell):
        if play.battle_of(fighter.id) or kind in ("own body", "victim"):
            raise UserError(f"On whom? {move.spell.name} needs a target.")
    elif not targets and kind == "own":
        return [fighter]
    return targets


def _charge(play: Play, move: Strike | Cast, cost: int) -> None:
    """One that the table did not report until its attack. It costs an action, if there is one."""
    fighter, battle = play.fighters[move.fighter_id], play.battle_of(move.fighter_id)
    now = battle.acting if battle and cost else None
    if fighter.bearing.rules:
        if now and now.fighter_id == fighter.id and now.left > cost:
            turns.spend(play, fighter)
        uses.perform(play, Use(fighter.id, move.target_ids[:1], key="Charge"), fighter.id)


def _meet(play: Play, made: Attack) -> None:
    """A Charge that named nobody brings on its checks once the attack does."""
    if play.fighters[made.attacker_id].tagged("unmet"):
        at = uses.action(made.attacker_id, USES["Charge"], made.target_id, made.facts)
        for rule, me in moments.holding(play, at):
            if rule.branches:
                triggers.run(play, at, rule, me)


def split(play: Play, move: Split) -> None:
    made = defences.at(play, move, Stage.SPLITTING)
    pools = [pool for pool in (made.pool.splits if made.pool else ()) if pool.red == move.red]
    if not pools:
        raise UserError("That is not one of the ways to split this pool.")
    rolling.roll(play, defences.group_of(play, made), pools[0])


def catch(play: Play, move: Catch) -> None:
    """Those picked defend against the dice already rolled, and so does a Misfire's thrower."""
    made = defences.at(play, move, Stage.ASTRAY)
    fighter = play.fighter(made.attacker_id)
    caught = [fighter] * made.backfired + chosen(catchable(play, made), move.target_ids)
    if not caught:
        defences.void(play, made, Void.NOBODY_CAUGHT)
        return
    if made.clustered and caught[1:]:
        caught = [_at_random(play, fighter, caught)]
    elif caught[1:] and not (made.several or made.strays):
        raise UserError(f"{made.weapon} catches only one fighter.")
    made = replace(made, stage=Stage.ROLLED, repeatable=False, clustered=False)
    group = [strikes.aimed_at(fighter, made, each) for each in caught]
    group[1:] = [replace(each, id=play.new_id()) for each in group[1:]]
    for each in rolling.grouped(play, group):
        if each.hits:
            play.put_attack(each)
        elif rolling.waits_unrolled(each):
            defences.work_out(play, each)
        else:
            play.put_attack(replace(each, stage=Stage.OVER))


def drop(play: Play, move: Drop) -> None:
    """It comes to nothing. A Single Shot comes back if nobody at all suffers it."""
    made = play.attacks[move.attack_id]
    if not made.is_open:
        raise UserError("That attack is over.")
    if made.stage is Stage.CASTING:
        raise UserError("The dice are down. Change one, or let them stand.")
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
    facts = tuple(each for each in made.facts if each not in strikes.CHARGING)
    if made.is_spell:
        for spell in (each for each in fighter.spells if each.name == made.weapon):
            spell = strikes.completed(spell)
            cast = Cast(*parties, spell=spell, modifier=made.modifier, order=order, facts=facts)
            return launch(play, cast)
        raise UserError(f"{fighter.name} no longer knows {made.weapon}.")
    weapon, *offhand = strikes.arms(fighter, made)
    return launch(
        play,
        Strike(
            *parties, weapon=weapon, offhand=next(iter(offhand), None), order=order, facts=facts
        ),
    )


def cleave(play: Play, move: Cleave) -> None:
    """The free attack on another fighter that a Cleave weapon earns."""
    made = play.attacks[move.attack_id]
    if not made.offers_cleave:
        raise UserError("That Cleave was used, or has lapsed.")
    if len(chosen(cleavable(play, made), move.target_ids)) != 1:
        raise UserError("Pick one fighter to Cleave.")
    battle = play.battle_of(made.attacker_id)
    if battle and battle.earned and (battle.open_attacks or battle.earned[0].attack_id != made.id):
        turns.require_flowing(play)
    play.put_attack(replace(made, cleaved=True))
    if play.battle:
        play.update(
            earned=tuple(
                e for e in play.battle.earned if (e.what, e.attack_id) != ("cleave", made.id)
            )
        )
    weapon = strikes.arms(play.fighters[made.attacker_id], made)[0]
    order = Order(note=Keyword.CLEAVE.value, free=True)
    launch(
        play, Strike(made.attacker_id, move.target_ids, weapon=weapon, order=order), cleaving=True
    )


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


def _at_random(play: Play, roller: Fighter, among: list[Fighter]) -> Fighter:
    if len(among) > SIDES:
        raise UserError(f"Name {SIDES} fighters at most.")
    while (face := durations.roll(play, "Clustered enemies", roller, "d6")) > len(among):
        pass
    return among[face - 1]


def _exert(play: Play, fighter: Fighter, made: Attack) -> None:
    """It leaves hiding, takes the weapon in hand, and spends a Single Shot."""
    new, in_battle = fighter.without(Condition.HIDDEN), play.battle_of(fighter.id)
    if not made.is_spell and (in_battle or made.weapon != fighter.weapon_in_hand.name):
        new = replace(new, last_weapon=made.weapon)
    if in_battle and Keyword.SINGLE_SHOT in made.keywords:
        new = replace(new, spent=(*new.spent, made.weapon))
    play.put(new)
