"""What a row can do to a fighter. Each function's name is a verb of docs/effects.md."""

from dataclasses import replace

from bot.rules.events import event
from bot.rules.noctvale import rows
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle import checks, durations, moments, tags, triggers, uses, wounds
from bot.rules.noctvale.battle.moments import Moment
from bot.rules.noctvale.battle.moves import Use
from bot.rules.noctvale.battle.state import Earned
from bot.rules.noctvale.battle.triggers import Act, operation
from bot.rules.noctvale.effects import MOST_COUNTED, SPENT, Condition, Tag, Until
from bot.rules.noctvale.health import Health, State
from bot.rules.noctvale.rows import ROWS, STONES, Group, On

BLIND = Tag("Blinded", "blind")
"""Keeps the condition through the activation in which it came."""

# Words and dice


@operation
def remind(act: Act) -> None:
    act.play.tell(triggers.reminder(act.name, act.fighter))


@operation
def say(act: Act) -> None:
    act.play.tell(triggers.reminder(act.name, act.fighter, act.args[0]))


@operation
def measure(act: Act) -> None:
    """A distance for the table."""
    durations.roll(act.play, act.name, act.fighter, act.args[0])
    act.play.tell(triggers.reminder(act.name, act.fighter, act.args[1]))


@operation
def check(act: Act) -> None:
    (attribute, *words), attack = act.args, act.moment.made
    speaker = attack.target_id if attack and attack.id else act.moment.it
    facts = [each for each in act.moment.facts if each != STONES or act.id == speaker]
    at = checks.moment(act.fighter, attribute, words, facts)
    made = checks.resist(act.play, act.name, at, Attribute(attribute))
    act.then("pass" if made.passed else "fail")
    if made.die and made.die.face == 1:
        act.then("one")


@operation
def table(act: Act) -> None:
    """One d6, or two if the table goes past 6."""
    dice = 1 + any(int(total) > 6 for total in act.rule.branches)
    act.then(str(durations.roll(act.play, act.name, act.fighter, "2d6" if dice > 1 else "d6")))


# Tags and conditions


@operation
def tag(act: Act) -> None:
    """`tag held, next`. Another row's label is written `Fear/afraid`."""
    tags.lay(act.play, act.id, _tag(act, *act.args))


@operation
def note(act: Act) -> None:
    """A tag for the bot's own count of an activation, so only in a battle."""
    if act.play.battle_of(act.id):
        tag(act)


@operation
def count(act: Act) -> None:
    tags.count(act.play, act.id, _tag(act, *act.args))


@operation
def spend(act: Act) -> None:
    tags.count(act.play, act.id, Tag(act.args[0], SPENT, Until.AFTER))
    act.play.tell(event("effect.spent", name=act.args[0], who=act.fighter))


@operation
def untag(act: Act) -> None:
    while found := act.fighter.tagged(act.args[0], act.name):
        tags.lift(act.play, act.id, found)


@operation
def turn(act: Act) -> None:
    """One label becomes another, and keeps its count."""
    if old := act.fighter.tagged(act.args[0], act.name):
        untag(act)
        tags.lay(act.play, act.id, replace(_tag(act, *act.args[1:]), count=old.count))


@operation
def dispel(act: Act) -> None:
    """Lifts all that this fighter has laid by this row."""
    for bearer in list(act.play.fighters.values()):
        for each in (t for t in bearer.tags if (t.name, t.by) == (act.name, act.id)):
            tags.lift(act.play, bearer.id, each)


@operation
def condition(act: Act) -> None:
    play, which, fighter = act.play, Condition(act.args[0]), act.fighter
    if which is Condition.BLINDED:
        tags.lay(play, act.id, durations.timed(play, BLIND, fighter, "next activation"))
    if which in fighter.conditions or fighter.state is State.OUT:
        return
    play.put(replace(act.fighter, conditions=(*fighter.conditions, which)))
    play.tell(event("effect.condition", name=act.name, who=fighter, condition=which, on=True))
    if which is Condition.BLEEDING:
        wounds.become(play, wounds.losing(play, act.id, 1), which, _culprit(act))


@operation
def clear(act: Act) -> None:
    which, fighter = Condition(act.args[0]), act.fighter
    if which in fighter.conditions:
        act.play.put(fighter.without(which))
        act.play.tell(
            event("effect.condition", name=act.name, who=fighter, condition=which, on=False)
        )


@operation
def token(act: Act) -> None:
    fighter, attack = act.fighter, "attack" in act.moment.words
    if fighter.tokens >= 3 or fighter.state is State.OUT:
        return
    if attack and not fighter.is_("afflictable"):
        act.play.tell(triggers.reminder(tags.AFFLICTED.name, fighter))
        return
    new = act.play.put(replace(fighter, affliction=fighter.affliction + 1))
    act.play.tell(event("effect.token", name=act.name, who=fighter, tokens=new.tokens))
    if attack:
        tags.lay(act.play, act.id, tags.AFFLICTED)


# Wounds and states


@operation
def lose(act: Act) -> None:
    wounds.become(act.play, wounds.losing(act.play, act.id, int(act.args[0])), act.name)


@operation
def regain(act: Act) -> None:
    full = act.fighter.value(Attribute.WOUNDS)
    _set(act, Health(min(full, act.fighter.health.wounds + int(act.args[0]))))


@operation
def down(act: Act) -> None:
    if act.fighter.state is State.ACTIVE:
        _set(act, Health(0, State.DOWNED))


@operation
def out(act: Act) -> None:
    wounds.remove(act.play, act.id, act.name, _culprit(act))


@operation
def perish(act: Act) -> None:
    """Out of Action, at nobody's hand."""
    wounds.remove(act.play, act.id, act.name)


@operation
def leave(act: Act) -> None:
    if act.play.battle_of(act.id) and act.fighter.state is not State.OUT:
        wounds.leave(act.play, [act.fighter])
        act.play.tell(event("effect.left", who=act.fighter))


@operation
def swoon(act: Act) -> None:
    """Stunned, with its Wounds kept for when it gets up."""
    if act.play.battle and act.id in act.play.battle.escaped:
        return
    if kept := min(MOST_COUNTED, act.fighter.health.wounds):
        tags.lay(act.play, act.id, Tag(act.name, "sated", count=kept))
    _set(act, Health(0, State.STUNNED))


@operation
def revive(act: Act) -> None:
    if kept := act.fighter.tagged(act.rule.label, act.name):
        tags.lift(act.play, act.id, kept)
        _set(act, Health(min(kept.count, act.fighter.value(Attribute.WOUNDS))))


# Actions


@operation
def actions(act: Act) -> None:
    """`+1` or `-1` changes how many it has left, and a bare number is the most."""
    battle, text = act.play.battle_of(act.id), act.args[0]
    now = battle and battle.acting
    if now and now.fighter_id == act.id:
        left = max(0, now.left + int(text)) if text[0] in "+-" else min(now.left, int(text))
        act.play.leave_actions(left)
        act.play.tell(event("effect.actions", name=act.name, who=act.fighter, left=left))


@operation
def seize(act: Act) -> None:
    battle, spell = act.play.live, act.fighter.tagged(act.rule.label)
    if battle.activation and battle.activation.fighter_id == act.id:
        act.play.update(activation=replace(battle.activation, seized=True))
    elif spell and act.id in battle.neutral_ids:  # it has no owner, so the caster's side runs it
        side = battle.side_of(spell.by)
        earned = (replace(e, side=side) if e.fighter_id == act.id else e for e in battle.earned)
        act.play.update(earned=tuple(earned))


@operation
def react(act: Act) -> None:
    battle, shot = act.play.battle_of(act.id), act.moment.made
    off_turn = battle and battle.side_of(act.id) not in (None, battle.turn)
    if battle and shot and off_turn and shot.battle_id == battle.id:
        act.play.earn(Earned("reaction", act.id, shot.id, left=1))


@operation
def offer(act: Act) -> None:
    """Play waits until the row's `use` rule is taken or declined."""
    battle, row = act.play.battle_of(act.id), ROWS[act.name]
    key = next(rule.key for rule in row.rules if rule.on is On.USE)
    shared = act.play.friend_ids(act.fighter) if row.group is Group.TRADITIONS else ()
    if battle and not any(e.key == key and e.fighter_id in shared for e in battle.earned):
        act.play.earn(Earned("use", act.id, key=key))


@operation
def perform(act: Act) -> None:
    """Another rule, by its key, on the same target and at no cost."""
    at, rule = act.moment, rows.USES[act.args[0]]
    if moments.holds(act.play, Moment(On.USE, act.id, at.other, facts=at.facts), rule, act.id):
        uses.perform(act.play, Use(act.id, at.targets, key=rule.key, facts=tuple(at.facts)), act.id)


def _tag(act: Act, label: str, span: str) -> Tag:
    name, _, label = label.rpartition("/")
    return durations.timed(act.play, Tag(name or act.name, label, by=act.me), act.fighter, span)


def _set(act: Act, health: Health) -> None:
    wounds.become(act.play, replace(act.fighter, health=health), act.name)


def _culprit(act: Act) -> int:
    return 0 if act.me == act.id else act.me
