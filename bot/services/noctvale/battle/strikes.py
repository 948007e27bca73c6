"""Working out an attack or a defence from the sheets. Nothing here rolls a die."""

from dataclasses import replace

from bot.errors import UserError
from bot.formats.names import Names, numbered
from bot.formats.text import read_note
from bot.models.noctvale.attack import Attack, Gang, Guard, Order
from bot.models.noctvale.fighter import Fighter
from bot.rules.noctvale import combat, gear
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.combat import Gate, Pool
from bot.rules.noctvale.effects import Condition
from bot.rules.noctvale.gear import UNARMED, Keyword, Kind, Spell, Strike, Weapon
from bot.rules.noctvale.health import State
from bot.services.noctvale.battle.refusals import require_able, require_fitting

PLAIN = Order()


def weapon_names(fighter: Fighter, *others: Weapon) -> Names[Weapon]:
    """A look-up of the fighter's weapons, the unarmed strike and any `others`."""
    weapons = (*fighter.weapons, UNARMED)
    spare = [weapon for weapon in others if weapon.name not in [each.name for each in weapons]]
    return Names(f"weapon of {fighter.name}'s", numbered((w.name, w) for w in (*weapons, *spare)))


def find_weapon(fighter: Fighter, typed: str) -> Weapon:
    """The weapon meant. Two of a kind need no telling apart."""
    names = weapon_names(fighter)
    found = set(names.matches(typed))
    return found.pop() if len(found) == 1 else names.find(typed)


def second_weapons(fighter: Fighter, main: Weapon) -> list[Weapon]:
    """What the fighter could hold in the other hand, unless a shield is in it."""
    others = [] if fighter.shield else list(fighter.weapons)
    if main in others:
        others.remove(main)
    return [weapon for weapon in others if _one_handed(main) and _one_handed(weapon)]


def with_weapon(fighter: Fighter, weapon: Weapon, target: Fighter | None, order: Order) -> Attack:
    """Plans an attack without rolling it. Refuses an order that the weapon cannot follow."""
    ranged = weapon.kind.shoots or order.thrown
    attribute = Attribute.RANGED_COMBAT if ranged else Attribute.CLOSE_COMBAT
    require_able(fighter, attribute, *[Attribute.SKILL] * bool(weapon.primer))
    require_fitting(fighter, weapon, target, order, ranged)
    pool, remarks = _pool(fighter, weapon.might, weapon.skill), []
    if order.offhand:
        second = find_weapon(fighter, order.offhand)
        if ranged or second not in second_weapons(fighter, weapon):
            raise UserError("An offhand attack takes two one-handed weapons, used in melee.")
        pool = pool.plus(second.might.amount, second.skill.amount)
        remarks.append(f"Offhand: {second.name}")
    if order.aim:
        pool = pool.plus(*combat.aim_die(weapon.might, weapon.skill))
        remarks.append("Aim: one more die, and criticals")
    if order.gang:
        pool = pool.plus(order.gang is Gang.RED, order.gang is Gang.BLUE)
        remarks.append(f"Gang Up: +1 {order.gang}")
    held = target.weapon_in_hand.kind if target else None
    sources = {
        f"{weapon.kind} beats {held}": not ranged
        and held
        and gear.WEAPON_BEATS.get(weapon.kind) is held,
        "a firearm": weapon.kind is Kind.FIREARM,
    }
    planned = replace(
        between(fighter, target),
        weapon=f"{weapon.name}, thrown" if order.thrown else weapon.name,
        keywords=weapon.keywords,
        ranged=ranged,
        gate=Gate(fighter.value(Attribute.SKILL), weapon.primer) if weapon.primer else None,
        strays=Keyword.BLAST in weapon.keywords,
        attack_remarks=tuple(remarks),
    )
    reasons = [reason for reason, applies in sources.items() if applies]
    return _armed(planned, fighter, pool, attribute, order, reasons)


def with_spell(
    fighter: Fighter, spell: Spell, target: Fighter | None, modifier: int, order: Order = PLAIN
) -> Attack:
    """Plans a casting without rolling it. The spell must have its domain and difficulty."""
    assert spell.domain and spell.difficulty
    attribute = spell.domain.attribute
    require_able(fighter, attribute)
    remarks = [f"{spell.domain} is cast with {attribute.full_name} {fighter.value(attribute)}"]
    remarks += [f"Added: {modifier:+} to cast"] if modifier else []
    planned = replace(
        between(fighter, target),
        weapon=spell.name,
        is_spell=True,
        ranged=True,
        note=read_note(order.note),
        order=replace(order, weapon=spell.name),
        modifier=modifier,
        gate=Gate(fighter.value(attribute) + modifier, spell.difficulty),
        strays=spell.name.casefold() in gear.STRAYING and bool(spell.profile),
        heals=spell.name.casefold() in gear.HEALING and not spell.profile,
    )
    if not spell.profile:
        return replace(planned, attack_remarks=tuple(remarks))
    might, skill = spell.profile
    pool = _pool(fighter, might, skill)
    staff = next((w for w in fighter.weapons if Keyword.SPELL_FOCUS in w.keywords), None)
    if staff and not skill.fixed:
        focus = staff.focus or attribute
        pool = Pool(pool.red, skill.dice(fighter.value(focus)))
        remarks.append(f"Spell focus: {focus.full_name} in place of Skill")
    beaten = target.domain if target and gear.DOMAIN_BEATS[spell.domain] is target.domain else None
    reasons = [f"{spell.domain} beats {beaten}"] if beaten else []
    planned = replace(planned, attack_remarks=tuple(remarks))
    return _armed(planned, fighter, pool, spell.hits_with, planned.order, reasons)


def retarget(fighter: Fighter, made: Attack, target: Fighter) -> Attack:
    """With the criticals that a spell or a melee weapon has against this target, as it now is."""
    spell = next((s for s in fighter.spells if made.is_spell and s.name == made.weapon), None)
    weapon = next((w for w in fighter.weapons if not made.ranged and w.name == made.weapon), None)
    held, edges = target.weapon_in_hand.kind, []
    if spell and spell.domain:
        beats = gear.DOMAIN_BEATS[spell.domain] is target.domain
        edges += [f"{spell.domain} beats {target.domain}"] * beats
    elif weapon:
        edges += [f"{weapon.kind} beats {held}"] * (gear.WEAPON_BEATS.get(weapon.kind) is held)
    else:
        return made
    edges += ["claimed by the attacker"] * made.order.critical
    remarks = [each for each in made.attack_remarks if not each.startswith("Criticals")]
    remarks += [f"Criticals: {', '.join(edges)}"] if edges else []
    lowest = combat.critical_from(aimed=False, other_source=bool(edges))
    return replace(made, lowest_critical=lowest, attack_remarks=tuple(remarks))


def defence(
    target: Fighter, attack: Attack, guard: Guard
) -> tuple[list[int], list[int], list[str]]:
    """The Df of each red die and of each blue die, and what went into them."""
    pierced = Keyword.PIERCING in attack.keywords
    armor, shield = (None, None) if pierced else (target.armor, target.shield)
    sundered = Keyword.SUNDER in attack.keywords
    shield = None if sundered else shield
    close = attack.order.close_cover or guard.close_cover
    cover = attack.ranged * (2 if close else attack.cover or guard.cover)
    unseen = 2 * attack.order.volley
    braced = guard.brace or Condition.BRACED in target.conditions
    red, blue = gear.ARMOR_DICE[armor] if armor else (0, 0)
    pool = _pool(target, Strike(), Strike())
    pool = pool.plus(red + braced + guard.red, blue + cover + unseen + guard.blue)
    stunned = target.state is State.STUNNED
    reds, blues = gear.SHIELD_DEFENSE[shield] if shield else ((), ())
    applied = {
        f"{armor}": armor,
        f"{shield}": shield,
        "Piercing: no armor or shield": pierced and (target.armor or target.shield),
        "Sunder: no shield or Parry": sundered,
        f"{'Close cover' if close else 'Cover'}: +{cover} blue": cover,
        "Volley: +2 blue": unseen,
        "Brace: +1 red": braced,
        "Stunned: red dice only": stunned,
        "⚠️ Defense is at 1, but a defence is forced": target.value(Attribute.DEFENSE) == 1,
    }
    remarks = [remark for remark, applies in applied.items() if applies]
    remarks += added(guard.red, guard.blue, guard.reason)
    return _each(target, pool.red, reds), _each(target, 0 if stunned else pool.blue, blues), remarks


def parries(target: Fighter, attack: Attack) -> bool:
    """True in melee only, if the weapon in the target's hand has Parry and is not sundered."""
    barred = attack.ranged or Keyword.SUNDER in attack.keywords
    return not barred and Keyword.PARRY in target.weapon_in_hand.keywords


def _armed(
    planned: Attack, fighter: Fighter, pool: Pool, to_hit: Attribute, order: Order, edges: list[str]
) -> Attack:
    """With its Strike Pool, and whatever the order adds. `edges` are the sources of criticals."""
    edges = edges + ["claimed by the attacker"] * order.critical
    remarks = [f"Criticals: {', '.join(edges)}"] if edges else []
    remarks += added(order.extra_might, order.extra_skill)
    remarks += [f"Added: {order.hit:+} {to_hit}"] if order.hit else []
    pool = pool.plus(order.extra_might, order.extra_skill)
    if not pool.red + pool.blue:
        raise UserError("That leaves no dice to attack with.")
    return replace(
        planned,
        order=order,
        cover=order.cover or order.close_cover,
        note=read_note(order.note),
        pool=pool,
        hits_with=to_hit,
        to_hit=fighter.value(to_hit, order.hit),
        lowest_critical=combat.critical_from(aimed=order.aim, other_source=bool(edges)),
        attack_remarks=(*planned.attack_remarks, *remarks),
    )


def _each(target: Fighter, dice: int, first: tuple[int, ...]) -> list[int]:
    extras = (*first, *[0] * dice)[:dice]
    return [target.value(Attribute.DEFENSE, extra) for extra in extras]


def _pool(fighter: Fighter, might: Strike, skill: Strike) -> Pool:
    return Pool(
        might.dice(fighter.value(Attribute.MIGHT)), skill.dice(fighter.value(Attribute.SKILL))
    )


def between(fighter: Fighter, target: Fighter | None) -> Attack:
    attack = Attack(id=0, attacker_id=fighter.id, attacker=fighter.name)
    return replace(attack, target_id=target.id, target=target.name) if target else attack


def added(red: int, blue: int, reason: str = "") -> list[str]:
    dice = ", ".join(f"{n:+} {colour}" for n, colour in ((red, "red"), (blue, "blue")) if n)
    return [f"Added: {dice}" + (f" ({reason})" if reason else "")] if dice else []


def _one_handed(weapon: Weapon) -> bool:
    return Keyword.ONE_HAND in weapon.keywords and not weapon.kind.shoots
