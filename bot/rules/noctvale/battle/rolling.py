"""Rolling an attack that is declared: its primer or casting roll, and then its Strike Pool."""

from typing import Any

from bot.rules.events import event
from bot.rules.noctvale import combat
from bot.rules.noctvale.attack import Attack, Stage
from bot.rules.noctvale.attributes import SIDES
from bot.rules.noctvale.battle import checks, defences, stages, triggers
from bot.rules.noctvale.battle.moments import Moment
from bot.rules.noctvale.battle.state import Play
from bot.rules.noctvale.combat import Gate, Passage, Pool
from bot.rules.noctvale.copies import replace
from bot.rules.noctvale.rows import STONES, On


def start(play: Play, attacks: list[Attack]) -> None:
    """Gives them ids, and rolls unless the player must first bring the pool within the cap."""
    facts = tuple(each for each in attacks[0].facts if each != STONES)  # the target says next
    group = grouped(play, [replace(each, id=play.new_id(), facts=facts) for each in attacks])
    pool = group[0].pool
    if pool and pool.splits[1:]:
        for each in group:
            play.put_attack(each)
    else:
        roll(play, group, pool and pool.splits[0])


def grouped(play: Play, attacks: list[Attack]) -> list[Attack]:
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


def roll(play: Play, group: list[Attack], pool: Pool | None) -> None:
    first = group[0]
    if first.pool and pool != first.pool:
        cut = event("attack.cut", red=first.pool.red, blue=first.pool.blue)
        group = [replace(a, pool=pool, attack_remarks=(*a.attack_remarks, cut)) for a in group]
    if not first.gate:
        return resolve(play, group, None)
    if not first.is_spell:
        return cast(play, group, first.gate.roll(play.dice))
    at = triggers.fire(play, stages.of_attacker(On.CASTING, first))
    return cast(play, group, replace(first.gate, faces=checks.faces(play, at, 2)))


def cast(play: Play, group: list[Attack], gate: Gate) -> None:
    """Lets effects change the casting or primer dice, and waits if their player has a choice."""
    gate = settled(play, group[0], gate)
    if triggers.choices(play, stages.cast_rolled(replace(group[0], gate=gate))):
        for each in group:
            play.put_attack(replace(each, gate=gate, stage=Stage.CASTING))
    else:
        resolve(play, group, gate)


def settled(play: Play, made: Attack, gate: Gate) -> Gate:
    """The casting roll, once no effect changes it any more by itself."""
    while True:
        at = triggers.fire(play, stages.cast_rolled(replace(made, gate=gate)), tell=True)
        gate, old = changed(play, at, gate), gate
        if gate == old:
            return gate


def changed(play: Play, at: Moment, gate: Gate) -> Gate:
    """With both dice, or the lowest, rolled again if a rule said so."""
    gate = replace(gate, bonus=gate.bonus + at.sums["roll"])
    count = 2 if "again" in at.flags else int("lowest" in at.flags)
    if not count:
        return gate
    faces = sorted(gate.faces)
    play.tell(event("roll.replaced", who=play.fighters[at.it], faces=faces[:count]))
    new = (*faces[count:], *(play.dice.roll(SIDES) for _ in range(count)))
    return replace(gate, faces=new, rerolled=True)


def resolve(play: Play, group: list[Attack], gate: Gate | None) -> None:
    """All that follows the primer or casting roll, if there was one."""
    first = replace(group[0], gate=gate)
    if gate:
        rolled = {"faces": gate.faces, "bonus": gate.bonus, "needed": gate.needed}
        about = _about(play, first) | rolled
        play.tell(event("roll.gate", spell=first.is_spell, passage=gate.passage, **about))
    centred = bool(gate and first.scripted and "centre" in _spell(play, first, group).flags)
    shared: dict[str, Any] = {"gate": gate, "centred": centred}
    lands = first.works or first.strays or centred
    zone = gate and _target(first) == "ground"  # it attacks only those who meet it later
    if first.pool and lands and not zone:
        at = _pool(play, first, first.pool)
        shared |= {"dice": at.dice}
        group = [replace(a, attack_remarks=(*a.attack_remarks, *at.told)) for a in group]
    stage = Stage.ROLLED if shared.get("dice") else Stage.OVER
    lead, *rest = (replace(each, stage=stage, **shared) for each in group)
    if first.works and not first.clustered:
        for each in (lead, *rest):
            defences.work_out(play, each) if waits_unrolled(each) else play.put_attack(each)
    else:
        if lead.dice or rest or first.works:
            stage = Stage.ASTRAY if lead.dice or first.works else stage
            lead = replace(lead, stage=stage, group=(), target_id=0, target_battle_id=None)
        play.put_attack(replace(lead, clustered=first.works))
        for each in (each for each in rest if each.id in play.attacks):  # it had been waiting
            play.put_attack(replace(each, stage=Stage.OVER, dice=None))
    short = ["fizzle"] * bool(gate and gate.passage is Passage.FALLS_SHORT)
    triggers.fire(
        play, stages.of_attacker(On.ATTACKED, replace(first, **shared), *short), tell=True
    )


def waits_unrolled(made: Attack) -> bool:
    """Whether it does something to its target with no Strike Pool."""
    row = stages.spell_of(made)
    does = made.heals or not made.is_spell or (row and any(r.on is On.CAST for r in row.rules))
    return bool(made.target_id and not made.hits and does)


def _spell(play: Play, first: Attack, group: list[Attack]) -> Moment:
    """What a spell does once, whomever it is cast on."""
    assert first.gate
    at = stages.of_attacker(On.WORKS if first.works else On.MISHAP, first)
    at.targets = tuple(each.target_id for each in group if each.target_id)
    kin = [each.id for each in play.kin(play.fighters[at.it])]
    if _target(first) == "own" and at.other not in kin:
        at.other = at.it  # a Mishap does not wait for another player
    fizzled = first.gate.passage is Passage.FALLS_SHORT
    return at if fizzled else triggers.fire(play, at, tell=True)


def _pool(play: Play, first: Attack, pool: Pool) -> Moment:
    dice = combat.roll_handful(play.dice, [first.to_hit] * pool.red, [first.to_hit] * pool.blue)
    hits = combat.count_hits(dice, first.lowest_critical).total
    rolled = {"faces": dice.faces, "red": pool.red, "blue": pool.blue, "bonus": first.to_hit}
    play.tell(event("roll.attack", hits=hits, **rolled, **_about(play, first)))
    return triggers.fire(play, stages.of_attacker(On.ROLLED, replace(first, dice=dice)))


def _target(made: Attack) -> str:
    row = stages.spell_of(made)
    return str(row.data.get("target", "")) if row else ""


def _about(play: Play, made: Attack) -> dict[str, object]:
    return {"who": play.fighter(made.attacker_id), "name": made.weapon, "note": made.note}
