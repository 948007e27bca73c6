"""Creatures that come onto the field in play, and the dead who rise."""

from dataclasses import replace
from itertools import count

from bot.rules import limits
from bot.rules.events import event
from bot.rules.noctvale import creatures, rows
from bot.rules.noctvale.attributes import SIDES, Attribute
from bot.rules.noctvale.battle import durations, tags, triggers, uses, wounds
from bot.rules.noctvale.battle.moments import Moment
from bot.rules.noctvale.battle.state import VICTIM, Earned, Play
from bot.rules.noctvale.battle.triggers import Act, operation
from bot.rules.noctvale.effects import SPENT, USED, Tag, Until
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.health import Health, State
from bot.rules.noctvale.rounds import ACTIONS
from bot.rules.noctvale.rows import On

SUMMONED = Tag("Summon", "summoned", Until.ALWAYS)
"""It is on no roster, until a post-game binds it."""
_LASTING = Until.AFTER, Until.ALWAYS
_FADING = Tag("Summon", "fading")
_UNFORMED = Tag("Summon Daemon", "unformed")
"""A greater Mauler's player may still choose Skill."""
_RANKS = rows.ROWS["Summon Daemon"].data["ranks"]
_DAEMONS = [each["name"] for each in _RANKS]
_CRYSTALS = [each["crystals"] for each in _RANKS]
_IN_ONE_BATTLE = [each.get("most", limits.BATTLE_SIDE) for each in _RANKS]


@operation
def summon(act: Act) -> None:
    """`summon Skeleton, d6 rounds`. With a span it activates at once. It uses up any body."""
    play, (name, *span) = act.play, act.args
    flags = triggers.fire(play, Moment(On.SUMMONS, act.me, words={name}), tell=True).flags
    new = arrive(play, act.fighter, name, act.name, *["Poison"] * ("poison" in flags))
    if new is None:
        return
    body = play.fighters.get(act.moment.other)
    if body and body.state is State.OUT:
        tags.lay(play, body.id, Tag(uses.BODY, SPENT, Until.AFTER, new.id))
    for each in span:
        stays = "stay" in flags and each != "hostile"
        _at_once(play, new, None if stays else _FADING, each)


@operation
def raise_(act: Act) -> None:
    play, old = act.play, act.fighter
    # Death has ended what others cast on it. A zone is a tag on its own caster, and stays.
    kept = tuple(t for t in old.tags if t.until in _LASTING or t.label == USED or t.by == old.id)
    wounds.put(play, replace(old, health=Health(1), conditions=(), tags=kept))
    play.tell(event("effect.health", name=act.name, **wounds.change(old, act.fighter)))
    _at_once(play, act.fighter, Tag(act.name, "raised", by=act.me), act.args[0])


@operation
def daemon(act: Act) -> None:
    """The victims' crystals say which Daemon is called, and 2d6 may shift that by a rank."""
    play, victims = act.play, act.play.among(act.moment.targets)
    carried = [each.id for each in victims for _ in range(each.carried(uses.CRYSTAL))]
    rank = max(n for n, needed in enumerate(_CRYSTALS) if needed <= len(carried))
    for each in carried[: _CRYSTALS[rank]]:
        tags.count(play, each, Tag(uses.CRYSTAL, SPENT, Until.AFTER))
    _replace(act, rank, victims)


@operation
def trade(act: Act) -> None:
    """`trade Mt, Sk` moves one point of its profile, for good."""
    (less, more), base = map(Attribute, act.args), act.fighter.base
    act.play.put(act.fighter.becoming(base=base | {less: base[less] - 1, more: base[more] + 1}))


@operation
def damnation(act: Act) -> None:
    tag = act.fighter.tagged(act.rule.label, act.name)
    if tag and durations.roll(act.play, act.name, act.fighter, "d6") <= tag.count:
        tags.lay(act.play, act.id, Tag(act.name, "claimed", Until.AFTER))
        _replace(act, 1, [act.fighter])


def arrive(play: Play, caller: Fighter, kind: str, source: str, *keywords: str) -> Fighter | None:
    """A new fighter of the caller's side. None if the side is full, or has too many summons."""
    battle, row = play.battle_of(caller.id), rows.creature(kind)
    assert row
    called = sum(each.summoned for each in play.kin(caller))
    if (len(play.friend_ids(caller)) if battle else called) >= limits.BATTLE_SIDE:
        play.tell(event("effect.no-room" if battle else "effect.too-many", name=source))
        return None
    taken = {each.name for each in play.kin(caller)}
    names = (f"{kind} {n}" if n > 1 else kind for n in count(1))
    new = creatures.made(row, caller, play.new_id(), next(n for n in names if n not in taken))
    play.fighters[new.id] = replace(new, keywords=keywords, tags=(replace(SUMMONED, by=caller.id),))
    if battle and (index := battle.side_of(caller.id)) is not None:
        side = battle.sides[index]
        ids, summoned = (*side.fighter_ids, new.id), (*side.summoned_ids, new.id)
        play.update_side(index, fighter_ids=ids, summoned_ids=summoned)
    elif battle:
        play.update(neutral_ids=(*battle.neutral_ids, new.id))
    play.tell(event("effect.summoned", name=source, who=new))
    return play.fighters[new.id]


def _at_once(play: Play, fighter: Fighter, tag: Tag | None, span: str) -> None:
    hostile, battle = span == "hostile", play.battle_of(fighter.id)
    if hostile:
        tags.lay(play, fighter.id, Tag("Summon", "hostile", Until.ACTIVATION))
    if tag:
        tags.lay(
            play, fighter.id, durations.timed(play, tag, fighter, "activation" if hostile else span)
        )
    if battle and (side := battle.side_of(fighter.id)) is not None:
        play.update(acted=(*battle.acted, fighter.id))
        play.earn(Earned("activation", fighter.id, left=ACTIONS, side=side ^ hostile))
        triggers.fire(play, Moment(On.ACTIVATE, fighter.id), tell=True)


def _replace(act: Act, rank: int, victims: list[Fighter]) -> None:
    play, caller = act.play, act.play.fighters[act.me]
    total = durations.roll(play, "Summon Daemon", caller, "2d6")
    rank += (total == 2 * SIDES) - (total == 2)
    called = [each.role for each in play.kin(caller) if each.summoned]
    ranks = range(min(rank, len(_DAEMONS) - 1), 0, -1) if rank > 0 else [0]
    allowed = next((n for n in ranks if called.count(_DAEMONS[n]) < _IN_ONE_BATTLE[n]), None)
    new = None if allowed is None else arrive(play, caller, _DAEMONS[allowed], "Summon Daemon")
    if allowed is None:
        play.tell(triggers.reminder("Summon Daemon", caller, "none"))
    elif new and rank > allowed == len(_DAEMONS) - 1:
        greater = {each: new.base[each] + 1 for each in (Attribute.WOUNDS, Attribute.MIGHT)}
        play.put(new.becoming(base=new.base | greater))
        tags.lay(play, new.id, _UNFORMED)
        play.tell(triggers.reminder(_UNFORMED.name, new, "greater"))
    battle = play.battle_of(caller.id)
    if new and battle and all(each.id in battle.acted for each in victims):
        play.update(acted=(*battle.acted, new.id))
    for victim in victims:
        if new:
            tags.lay(play, victim.id, Tag("Summon Daemon", VICTIM, Until.AFTER, new.id))
        wounds.remove(play, victim.id, act.name)
