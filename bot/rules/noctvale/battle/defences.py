"""The defender's half: the defence, second thoughts about either side's dice, and the Wounds."""

from bot.errors import UserError
from bot.rules.dice import Replayed, Watched
from bot.rules.events import event
from bot.rules.noctvale import combat, defence
from bot.rules.noctvale.attack import WAS, Attack, Stage, Void, Was
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle import guards, stages, strikes, triggers, wounds
from bot.rules.noctvale.battle.moments import Moment
from bot.rules.noctvale.battle.moves import AddDice, Answer, Apply, Defend, Reopen, Reroll, Suffer
from bot.rules.noctvale.battle.state import Earned, Game, Play
from bot.rules.noctvale.combat import POOL_CAP, Handful, Pool
from bot.rules.noctvale.copies import replace
from bot.rules.noctvale.defence import Guard
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.health import Health, State
from bot.rules.noctvale.rows import On

MOST_DEFENCE = 60
_RULED = (
    *("pool", "dice", "dice_aside", "attack_remarks"),
    *("cover", "close_cover", "defence", "defence_aside", "defence_remarks", "invoked"),
)
"""What can be changed while an attack is reopened."""


def at(game: Game, move: Answer, *stages: Stage) -> Attack:
    made = game.attacks[move.attack_id]
    if made.stage not in stages:
        raise UserError("That cannot be done at this point of the attack.")
    return made


def group_of(game: Game, made: Attack) -> list[Attack]:
    """The attacks that share this one's Strike Pool, itself included."""
    return [game.attacks[each] for each in made.group or (made.id,) if each in game.attacks]


def defend(play: Play, move: Defend) -> None:
    made, guard = at(play, move, Stage.ROLLED, Stage.DEFENDED), move.guard
    target = play.fighter(made.target_id)
    if made.stage is Stage.DEFENDED:
        return _add_defence(play, made, target, guard)
    _require_answered(made)
    made = replace(made, facts=tuple(dict.fromkeys(made.facts + move.facts)))
    if target.state is not State.OUT and not _meets(play, made):
        return None
    target = play.fighters[target.id]
    if guard.weapon and not (made.ranged or target.last_weapon):
        if guard.weapon not in (each.name for each in target.weapons):
            raise UserError(f"{target.name} no longer has that weapon.")
        target = play.put(replace(target, last_weapon=guard.weapon))
        made = strikes.aimed_at(play.fighter(made.attacker_id), made, target)
    return roll_defence(play, made, guard)


def suffer(play: Play, move: Suffer) -> None:
    target, guard = play.fighter(move.fighter_id), move.guard
    if (guard.cover or guard.close_cover) and not move.ranged:
        raise UserError("Cover counts only against a ranged attack or spell. Set ranged as well.")
    if target.state is State.OUT:
        raise UserError(f"{target.name} is already Out of Action.")
    made = Attack(
        id=play.new_id(),
        target_id=target.id,
        target_battle_id=play.battle_id_of(target.id),
        keywords=move.keywords,
        ranged=move.ranged,
        hits_on_the_table=move.hits,
        facts=move.facts,
    )
    roll_defence(play, made, guard)


def roll_defence(play: Play, made: Attack, guard: Guard) -> None:
    target = play.fighters[made.target_id]
    if target.state is State.OUT:
        return void(play, made, Void.ALREADY_OUT)
    plan = guards.plan(play, made, guard)
    first = combat.roll_handful(play.dice, plan.red, plan.blue)
    moment = triggers.fire(play, stages.of_target(On.DEFENDED, replace(made, defence=first)))
    assert moment.dice
    dice = combat.parry(play.dice, moment.dice) if plan.parries else moment.dice
    again = [new.face for old, new in zip(moment.dice.all, dice.all, strict=True) if old != new]
    remarks = (*plan.remarks, *moment.told, *[event("defence.parried")] * len(again))
    rolled = {"faces": [*first.faces, *again], "red": len(plan.red), "blue": len(plan.blue)}
    play.tell(event("roll.defence", who=target, parried=bool(again), passed=dice.passed, **rolled))
    made = replace(made, cover=plan.guard.cover, close_cover=plan.guard.close_cover, defence=dice)
    made = replace(made, dodge=plan.dodge, shove=plan.shove, defence_remarks=remarks)
    return work_out(play, made)


def add_dice(play: Play, move: AddDice) -> None:
    made = _amendable(play, move)
    assert made.dice
    change = Pool(move.red, move.blue)
    dice, aside = _resized(play, made, change, move.reason, defends=False)
    if not 0 < len(dice.all) <= POOL_CAP:
        raise UserError(f"A Strike Pool holds 1 to {POOL_CAP} dice.")
    remark = event("dice.added", red=move.red, blue=move.blue, reason=move.reason)
    for each in (each for each in group_of(play, made) if each.stage is not Stage.OVER):
        each = replace(each, pool=Pool(len(dice.red), len(dice.blue)), dice=dice, dice_aside=aside)
        _amended(play, replace(each, attack_remarks=(*each.attack_remarks, remark)))


def reroll(play: Play, move: Reroll) -> None:
    made = at(play, move, Stage.DEFENDED) if move.defence else _amendable(play, move)
    old = made.defence if move.defence else made.dice
    if old is None:
        raise UserError("No defence was rolled.")
    if not move.rule:
        raise UserError("Name the rule that allows the reroll.")
    dice = old.reroll(play.dice, move.which)
    again = [die for index, die in enumerate(dice.all) if index in move.which]
    rolled = {"faces": [die.face for die in again], "passed": sum(die.passed for die in again)}
    play.tell(event("roll.again", reason=move.rule, **_roller(play, made, move.defence), **rolled))
    remark = event("dice.rerolled", count=len(again), reason=move.rule)
    if move.defence:
        remarks = (*made.defence_remarks, remark)
        work_out(play, replace(made, defence=dice, defence_remarks=remarks))
        return
    for each in (each for each in group_of(play, made) if each.stage is not Stage.OVER):
        _amended(play, replace(each, dice=dice, attack_remarks=(*each.attack_remarks, remark)))


def apply(play: Play, move: Apply) -> None:
    """The target takes the Wounds, as it now is. Reopening buys no effect a second roll."""
    kept = play.attacks[move.attack_id].faces
    play.dice = dice = Watched(Replayed(kept, play.dice))
    _apply(play, move)
    if not play.battle and dice.faces[len(kept) :]:
        play.put_attack(replace(play.attacks[move.attack_id], faces=tuple(dice.faces)))


def _apply(play: Play, move: Apply) -> None:
    made = _ruled(at(play, move, Stage.DEFENDED), move.ruling)
    if play.fighter(made.target_id).state is State.OUT:
        return void(play, made, Void.ALREADY_OUT)
    _require_answered(made)
    made = replace(made, facts=tuple(dict.fromkeys(made.facts + move.facts)))
    if made.is_spell and not made.blocking and not _meets(play, made):
        return None
    moment = stages.damage(On.DAMAGE, made)
    if made.blocking:
        made = _with_damage(made, triggers.fire(play, moment))
    old = play.fighters[made.target_id]
    health = made.leaves(old.health, old.value(Attribute.WOUNDS))
    new = replace(old, health=Health(1) if "spared" in moment.flags else health)
    after = new.settled(new.health)
    made = play.put_attack(replace(made, before=old.health, after=after, stage=Stage.OVER))
    if made.blocking is None and (made.heals or not made.is_spell):
        play.tell(event("attack.applied", **wounds.change(old, new)))
    elif moment.sums["wounds"]:
        play.tell(event("attack.wounded", who=old, wounds=moment.sums["wounds"]))
    wounds.put(play, new, made.attacker_id, moment.words)
    if made.blocking:
        triggers.fire(play, stages.damage(On.DAMAGED, made, moment.sums["wounds"]), tell=True)
        triggers.fire(play, stages.resolved(play, made), tell=True)
    elif made.scripted:
        triggers.fire(play, stages.of_attacker(On.CAST, made), tell=True)
    made = play.put_attack(replace(made, after=play.fighters[old.id].health))
    battle = play.battle_of(made.attacker_id)
    if battle and made.offers_cleave and (side := battle.side_of(made.attacker_id)) is not None:
        foes = play.on_field(battle.sides[1 - side].fighter_ids + battle.neutral_ids)
        if any(each.id != old.id for each in foes):
            play.earn(Earned("cleave", made.attacker_id, made.id, old.id))
        else:
            play.put_attack(replace(made, cleaved=True))
    return None


def reopen(play: Play, move: Reopen) -> None:
    """Puts the Wounds back for now. `history.correct` works out the rest when it is settled."""
    made = play.attacks[move.attack_id]
    target = play.fighter(made.target_id)
    if not (made.defence and made.before and (made.stage is Stage.OVER or move.ruling)):
        raise UserError("That attack has no result to reopen.")
    last = target.health == made.after and made.stage is Stage.OVER
    if not move.ruling and (not last or (made.cleaved and not play.battle)):
        raise UserError(
            f"More has happened since, so that is no longer {target.name}'s last result. Reopen "
            "the later one first, or put it right with /fighter heal or /fighter wound."
        )
    for each in play.among(tuple(was.fighter_id for was in made.became)):
        if Was.of(each) not in made.became:
            raise UserError(
                f"{each.name}'s Wounds or effects have changed since, and reopening would undo "
                "that. Take that change back first, or put this right by hand."
            )
    if last and not (play.battle and play.battle.over):
        play.put(replace(target, health=made.before).tidied())
        for was in (each for each in made.were if each.fighter_id in play.fighters):
            state = {name: getattr(was, name) for name in WAS}
            play.put(replace(play.fighters[was.fighter_id], **state).tidied())
    play.tell(event("attack.reopened", who=target))
    made = replace(_ruled(made, move.ruling), outcome=(), were=(), became=())
    work_out(play, replace(made, reopened=True))


def work_out(play: Play, made: Attack) -> None:
    """What it would do, which then waits for Apply."""
    target = play.fighter(made.target_id)
    before = made.before if made.reopened and made.before else target.health
    if made.blocking:
        made = _with_damage(made, triggers.foresee(play, stages.damage(On.DAMAGE, made)))
    after = target.settled(made.leaves(before, target.value(Attribute.WOUNDS)))
    play.put_attack(replace(made, before=before, after=after, stage=Stage.DEFENDED))


def turned_on(play: Play, made: Attack, target: Fighter) -> Attack:
    """As if it had been aimed at this fighter all along. The faces stand."""
    attacker = play.fighter(made.attacker_id)
    new = strikes.aimed_at(attacker, made, target)
    if not (made.dice and made.hits_with):
        return new
    was, now = (triggers.foresee(play, stages.of_attacker(On.POOL, each)) for each in (made, new))
    to_hit = attacker.value(made.hits_with, made.order.hit + now.sums["hit"])
    red, blue = (
        tuple(replace(d, bonus=to_hit) for d in e) for e in (made.dice.red, made.dice.blue)
    )
    remarks = (*(each for each in new.attack_remarks if each not in was.told), *now.told)
    new = replace(new, to_hit=to_hit, dice=Handful(red, blue), attack_remarks=remarks)
    change = Pool(*(now.sums[each] - was.sums[each] for each in ("red", "blue")))
    capped = any(getattr(each, "code", "") == "attack.cut" for each in remarks)
    size = len(red + blue) + change.red + change.blue
    if capped or change == Pool(0, 0) or not 0 < size <= POOL_CAP:
        return new
    dice, aside = _resized(play, new, change, "Guard", defends=False)
    return replace(new, pool=Pool(len(dice.red), len(dice.blue)), dice=dice, dice_aside=aside)


def void(play: Play, made: Attack, why: Void) -> None:
    play.put_attack(replace(made, stage=Stage.OVER, before=None, after=None, dropped=why))


def _require_answered(made: Attack) -> None:
    for ask in (each for each in made.asks if each.attackers):
        raise UserError(f"The attacker has yet to say whether they use {ask.key}.")


def _meets(play: Play, made: Attack) -> bool:
    """Whether it reaches its target. A ward may stop it, or turn it aside."""
    flags = triggers.fire(play, stages.of_target(On.MEETS, made), tell=True).flags
    if "void" in flags:
        void(play, made, Void.NO_EFFECT)
    elif "stray" in flags:
        for other in (e for e in group_of(play, made) if e.id != made.id and e.is_open):
            void(play, other, Void.NO_EFFECT)
        astray = replace(made, stage=Stage.ASTRAY, target_id=0, target_battle_id=None, group=())
        play.put_attack(replace(astray, before=None, after=None, centred=False))
    return not flags.keys() & {"void", "stray"}


def _with_damage(made: Attack, moment: Moment) -> Attack:
    count = moment.sums["wounds"]
    changed = None if count == made.unblocked else count
    return replace(made, wounds=changed, damage_remarks=tuple(moment.told))


def _ruled(made: Attack, ruling: Attack | None) -> Attack:
    changes = {name: getattr(ruling, name) for name in _RULED} if ruling else {}
    return replace(made, reopened=True, **changes) if ruling else made


def _amendable(game: Game, move: Answer) -> Attack:
    """An attack's dice can change until a defence is rolled, or once the result is reopened."""
    made = game.attacks[move.attack_id]
    if not (made.dice and (made.stage is Stage.ROLLED or made.is_reopened)):
        raise UserError("The attack's dice change only before the defence, or once it is reopened.")
    for each in group_of(game, made):
        if each.defence and not (each.dropped or each.is_reopened):
            name = game.fighter(each.target_id).name
            raise UserError(f"{name} has already defended against these dice.")
    return made


def _amended(play: Play, made: Attack) -> None:
    work_out(play, made) if made.defence else play.put_attack(made)


def _add_defence(play: Play, made: Attack, target: Fighter, guard: Guard) -> None:
    if not (made.defence and made.before):
        raise UserError("No defence was rolled.")
    covered, stunned = made.with_cover(guard), made.before.state is State.STUNNED
    cover = covered.cover_dice - made.with_cover(defence.UNGUARDED).cover_dice
    if cover and not guards.plan(play, made, guard).guard.cover:
        raise UserError(f"An effect denies {target.name} cover against this attack.")
    if stunned and (guard.blue or cover):
        raise UserError("A Stunned fighter rolls red dice only.")
    change = Pool(guard.red + guard.brace, guard.blue + cover)
    dice, aside = _resized(play, made, change, guard.reason, defends=True)
    if len(dice.all) > MOST_DEFENCE:
        raise UserError(f"That is over the limit of {MOST_DEFENCE} dice in a defence.")
    remarks = [event("defence.cover", blue=covered.cover_dice)] * bool(cover)
    if added := (guard.red + guard.brace, guard.blue) if change != Pool(0, cover) else None:
        remarks.append(event("dice.added", red=added[0], blue=added[1], reason=guard.reason))
    unparried = all(die.passed and not die.first for die in made.defence.blue)
    if unparried and defence.parries(target, made.keywords, ranged=not made.in_melee):
        dice, first = combat.parry(play.dice, dice), dice
        for die in set(dice.blue) - set(first.blue):
            rolled = {"faces": [die.face], "passed": int(die.passed), "reason": "Parry"}
            play.tell(event("roll.again", **_roller(play, made, defends=True), **rolled))
            remarks.append(event("defence.parried"))
    made = replace(made, cover=covered.cover, close_cover=covered.close_cover, defence_aside=aside)
    work_out(play, replace(made, defence=dice, defence_remarks=(*made.defence_remarks, *remarks)))


def _resized(
    play: Play, made: Attack, change: Pool, reason: str, *, defends: bool
) -> tuple[Handful, Handful]:
    """One side's dice, and those set aside. Only a die that was never rolled is rolled."""
    dice, aside = (made.defence, made.defence_aside) if defends else (made.dice, made.dice_aside)
    assert dice
    roller = _roller(play, made, defends)
    red, blue = len(dice.red) + change.red, len(dice.blue) + change.blue
    if change == Pool(0, 0) or min(red, blue) < 0:
        raise UserError("Say how many dice to add, or take away no more than were rolled.")
    bonus = [play.fighters[made.target_id].value(Attribute.DEFENSE) if defends else made.to_hit]
    reds, blues = dice.red + aside.red, dice.blue + aside.blue
    new = combat.roll_handful(play.dice, bonus * (red - len(reds)), bonus * (blue - len(blues)))
    if new.all:
        play.tell(event("roll.added", reason=reason, faces=new.faces, passed=new.passed, **roller))
    reds, blues = reds + new.red, blues + new.blue
    return Handful(reds[:red], blues[:blue]), Handful(reds[red:], blues[blue:])


def _roller(game: Game, made: Attack, defends: bool) -> dict[str, object]:
    who = game.fighter(made.target_id if defends else made.attacker_id)
    return {"who": who, "name": "" if defends else made.weapon}
