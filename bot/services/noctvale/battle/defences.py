"""The defender's half: rolling the defence, rerolling, and applying the Wounds."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from bot.errors import Stale, UserError
from bot.formats.noctvale.words import read_keywords
from bot.formats.text import at_most, in_range, read_int, read_name
from bot.models import limits
from bot.models.noctvale.attack import Attack, Guard, Stage
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.throw import Throw
from bot.rules.noctvale import combat
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.combat import POOL_CAP, Handful, Hits
from bot.rules.noctvale.health import State
from bot.services.noctvale.battle import actions, field, stages, strikes
from bot.services.noctvale.roster import fighters
from bot.services.scope import Scope

_LOOK_BACK = 50
_MOST_DICE = 60


def read_guard(form: Mapping[str, str]) -> Guard:
    """Reads the defence form. Refuses more extra dice than the limit, either way."""
    most = limits.EXTRA_DICE
    red, blue = (
        in_range(read_int(form.get(key) or "0"), -most, most, f"Extra {key} dice")
        for key in ("red", "blue")
    )
    stance = form.get("stance", "").split(",")
    reason = read_name(form["reason"]) if form.get("reason") else ""
    return Guard(
        red,
        blue,
        "brace" in stance,
        "cover" in stance,
        reason,
        "close" in stance,
        form.get("weapon", ""),
    )


def meet(scope: Scope, made: Attack) -> Attack:
    """Stores an attack that has reached its target, and sees it through if that is automatic."""
    target = scope.get(Fighter, made.target_id)
    if target is None or (made.is_spell and not (made.dice or made.heals)):
        return stages.advance(scope, made)
    if not made.dice:
        made = settle(scope, made)
    elif _automatic(scope, made):
        made = _roll(scope, made, target, Guard())
    else:
        return stages.advance(scope, made)
    own_healing = made.heals and target.owner_id == scope.user_id
    if made.is_open and (own_healing or _automatic(scope, made)):
        return _take(scope, made, by_dice=True)
    return made


async def guardable(scope: Scope, attack_id: int, step: int) -> tuple[Attack, Fighter]:
    """The attack and its target, before the defence or once the result is reopened."""
    reopened = (await scope.load(Attack, attack_id)).reopened
    stage = Stage.DEFENDED if reopened else Stage.ROLLED
    return await stages.as_defender(scope, attack_id, step, stage)


async def defend(scope: Scope, attack_id: int, step: int, guard: Guard) -> Attack:
    """Rolls the defence, or adds dice to a reopened one. No Wounds are taken until `apply`."""
    made, target = await guardable(scope, attack_id, step)
    if guard.weapon and not (made.defence or made.ranged or target.last_weapon):
        held = strikes.find_weapon(target, guard.weapon)
        target = scope.put(replace(target, last_weapon=held.name))
        made = strikes.retarget(scope.need(Fighter, made.attacker_id), made, target)
    made = (_add_dice if made.defence else _roll)(scope, made, target, guard)
    stages.tell_battle(scope, made)
    return made


def defend_at_the_table(
    scope: Scope, who: str | None, hits: Hits, ranged: bool, keywords: str | None, guard: Guard
) -> Attack:
    """Defend against dice that were rolled on a real table."""
    target = fighters.acting(scope, who)
    in_range(hits.total, 1, POOL_CAP, "Might hits, Skill hits and criticals together")
    if (guard.cover or guard.close_cover) and not ranged:
        raise UserError("Cover counts only against a ranged attack or spell. Set ranged as well.")
    made = Attack(
        id=scope.new_id(),
        target_id=target.id,
        target=target.name,
        target_battle_id=stages.battle_id(scope, target),
        keywords=read_keywords(keywords),
        ranged=ranged,
        hits_on_the_table=hits,
    )
    if target.state is State.OUT:
        raise UserError(f"{target.name} is already Out of Action.")
    return defend_at_once(scope, made, target, guard)


def defend_at_once(scope: Scope, made: Attack, target: Fighter, guard: Guard) -> Attack:
    """Rolls the defence against hits that no attacker rolled here."""
    made = _roll(scope, made, target, guard)
    return _take(scope, made, by_dice=True) if made.is_open and _automatic(scope, made) else made


async def reroll(
    scope: Scope, attack_id: int, step: int, which: Collection[int], rule: str
) -> Attack:
    """The defender rerolls the chosen dice, and the outcome is worked out again."""
    made, target = await rerollable(scope, attack_id, step)
    assert made.defence
    dice, remark = stages.reroll_dice(scope, target, made.defence, which, rule, "Defence, rerolled")
    made = settle(
        scope, replace(made, defence=dice, defence_remarks=(*made.defence_remarks, remark))
    )
    stages.tell_battle(scope, made)
    return made


async def rerollable(scope: Scope, attack_id: int, step: int) -> tuple[Attack, Fighter]:
    """The attack and its target, while there are defence dice that are not yet applied."""
    made, target = await stages.as_defender(scope, attack_id, step, Stage.DEFENDED)
    if not made.defence:
        raise Stale("No defence was rolled.")
    return made, target


async def apply(scope: Scope, attack_id: int, step: int) -> Attack:
    """The defender takes the Wounds, as they now are."""
    made, _ = await stages.as_defender(scope, attack_id, step, Stage.DEFENDED)
    made = _take(scope, made, by_dice=False)
    stages.tell_battle(scope, made)
    return made


async def reopen(scope: Scope, attack_id: int, step: int) -> Attack:
    """Puts back the Wounds of a fighter's last result, for a forgotten rule. The dice stand."""
    made, target = await stages.as_defender(scope, attack_id, step, Stage.OVER)
    if not (made.defence and made.before) or made.dropped:
        raise Stale("That attack has no result to reopen.")
    recent = await scope.latest(Attack, _LOOK_BACK)
    later = any(
        a.id > made.id and a.target_id == target.id and a.after and not a.is_open for a in recent
    )
    if later or made.cleaved or target.health != made.after:
        raise Stale(
            f"More has happened since, so that is no longer {target.name}'s last result. "
            "Put it right with /fighter heal or /fighter wound."
        )
    opened = replace(made, stage=Stage.DEFENDED, reopened=True, step=made.step + 1)
    restored = replace(target, health=made.before).tidied()
    field.save(scope, f"{target.name}: an attack was reopened", restored, opened, by_dice=True)
    stages.tell_battle(scope, opened)
    return opened


def settle(scope: Scope, made: Attack) -> Attack:
    """Works out the outcome. It waits for Apply unless it is harmless and was never reopened."""
    target = scope.need(Fighter, made.target_id)
    harmless = made.blocking and not made.blocking.unblocked and not made.reopened
    stage = Stage.OVER if harmless else Stage.DEFENDED
    return stages.advance(
        scope, replace(made, before=target.health, after=made.leaves(target), stage=stage)
    )


def void(scope: Scope, made: Attack, why: str) -> Attack:
    """Ends an attack with no effect."""
    ended = replace(made, stage=Stage.OVER, before=None, after=None, dropped=why)
    return stages.advance(scope, ended)


def _automatic(scope: Scope, made: Attack) -> bool:
    """Never for an attacker from outside the target's battle."""
    outsider = made.attacker_id and made.battle_id != made.target_battle_id
    return not outsider and actions.is_automatic(scope, scope.need(Fighter, made.target_id))


def _take(scope: Scope, made: Attack, *, by_dice: bool) -> Attack:
    target = scope.need(Fighter, made.target_id)
    if target.state is State.OUT:
        return void(scope, made, "already Out of Action")
    after = made.leaves(target)
    applied = replace(made, before=target.health, after=after, stage=Stage.OVER, step=made.step + 1)
    what = f"took {made.blocking.unblocked} Wounds" if made.blocking else f"is at {after}"
    changed, summary = replace(target, health=after), f"{target.name} {what}"
    field.save(scope, summary, changed, applied, by_dice=by_dice, by=made.attacker_id)
    return applied


def _roll(scope: Scope, made: Attack, target: Fighter, guard: Guard) -> Attack:
    if target.state is State.OUT:
        return void(scope, made, "already Out of Action")
    red, blue, remarks = strikes.defence(target, made, guard)
    first = combat.roll_handful(scope.dice, red, blue)
    dice = combat.parry(scope.dice, first) if strikes.parries(target, made) else first
    remarks += ["Parry rerolled a blue die"] if dice != first else []
    faces = [die.face for die in first.all] + [die.face for die in dice.all if die.first]
    working = f"{len(red)} red + {len(blue)} blue" + (", then Parry" if dice != first else "")
    result = f"{sum(die.passed for die in dice.all)} blocked"
    scope.log(target, "Defence", Throw(tuple(faces), working, result))
    active = target.state is State.ACTIVE
    made = replace(made, dodge=active, shove=active and not made.ranged)
    return settle(scope, replace(made, defence=dice, defence_remarks=tuple(remarks)))


def _add_dice(scope: Scope, made: Attack, target: Fighter, guard: Guard) -> Attack:
    assert made.defence
    if min(guard.red, guard.blue) < 0 or not guard.red + guard.blue:
        raise UserError("Dice already rolled stand. Say how many to add.")
    if guard.blue and target.state is State.STUNNED:
        raise UserError("A Stunned fighter rolls red dice only.")
    at_most(len(made.defence.all) + guard.red + guard.blue, _MOST_DICE, "dice in a defence")
    defense = [target.value(Attribute.DEFENSE)]
    more = combat.roll_handful(scope.dice, defense * guard.red, defense * guard.blue)
    result = f"{sum(die.passed for die in more.all)} blocked"
    scope.log(
        target, "Defence, added", Throw(tuple(d.face for d in more.all), guard.reason, result)
    )
    dice = Handful(made.defence.red + more.red, made.defence.blue + more.blue)
    remarks = (*made.defence_remarks, *strikes.added(guard.red, guard.blue, guard.reason))
    return settle(scope, replace(made, defence=dice, defence_remarks=remarks))
