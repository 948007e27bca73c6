"""The effects with a cost or a limit that an attack offers, and what is noted on it."""

from bot.errors import UserError
from bot.rules.events import Event
from bot.rules.noctvale.attack import Ask, Attack, Stage, Was
from bot.rules.noctvale.battle import defences, facts, moves, rolling, stages, triggers
from bot.rules.noctvale.battle.moments import Moment
from bot.rules.noctvale.battle.moves import Invoke, Move
from bot.rules.noctvale.battle.state import Game, Play
from bot.rules.noctvale.copies import replace
from bot.rules.noctvale.rows import On, Rule

_MOST_NOTES = 20
_ROLLS = ("roll.resist", "roll.effect", "roll.dropped", "roll.replaced", "roll.fall")


def is_note(what: Event) -> bool:
    """Whether it tells of an effect. An attack keeps those that came of it."""
    return what.code.startswith("effect.") or what.code in _ROLLS


def invoke(play: Play, move: Invoke) -> None:
    made = play.attacks[move.attack_id]
    own = [each for each in _open(play, made) if each[0].fighter_id == move.fighter_id]
    picked = [each for each in own if move.key in ("", each[0].key)]
    if not picked:
        raise UserError("That is no longer on offer.")
    ask, rule, at = picked[0]
    shared = ask.on in (On.ROLLED, On.CAST_ROLLED)
    group = [each for each in defences.group_of(play, made) if each.is_open or each is made]
    answered = tuple(each[0] for each in picked)
    group = [replace(a, answered=a.answered + answered) for a in (group if shared else [made])]
    if not move.key:
        for each in group:
            play.put_attack(each)
        if made.stage is Stage.CASTING:
            rolling.resolve(play, group, made.gate)
    elif rule.on is On.DAMAGE:
        defences.work_out(play, replace(group[0], invoked=(*made.invoked, rule.key)))
    else:
        at.told.clear()
        triggers.run(play, at, rule, move.fighter_id)
        _carry_out(play, group, at)


def refresh(play: Play) -> None:
    """After each move, as any move can change what is on offer."""
    waiting = [
        each
        for each in play.attacks.values()
        if each.stage is not Stage.OVER or each.asks or each.questions
    ]
    for made in waiting:
        asks = tuple(each[0] for each in _open(play, made))
        questions = _questions(play, made)
        if (asks, questions) != (made.asks, made.questions):
            play.attacks[made.id] = replace(made, asks=asks, questions=questions)


def _questions(game: Game, made: Attack) -> tuple[str, ...]:
    if made.stage is Stage.ROLLED:
        return tuple(facts.asked(game, moves.Defend(made.id)))
    resists = made.stage is Stage.DEFENDED and not made.blocking
    return tuple(facts.asked(game, moves.Apply(made.id))) if resists else ()


def note(play: Play, before: Game, move: Move) -> None:
    """Keeps what effects did on the attack that the move was about."""
    notes = tuple(filter(is_note, play.events))[-_MOST_NOTES:]
    if isinstance(move, moves.Strike | moves.Cast | moves.Again | moves.Cleave | moves.Suffer):
        key = min(play.attacks.keys() - before.attacks.keys())
    elif isinstance(move, moves.Answer):
        key = move.attack_id
    else:
        return
    made = play.attacks[key]
    if isinstance(move, moves.Apply) and made.after:
        pairs = ((old, play.fighters[old.id]) for old in before.fighters.values())
        changed = [old for old, new in pairs if old is not new and not play.battle and notes]
        were = tuple(map(Was.of, changed))
        became = tuple(Was.of(play.fighters[each.id]) for each in changed)
        play.attacks[key] = replace(made, outcome=notes, were=were, became=became)
    elif notes:
        play.attacks[key] = replace(made, notes=(made.notes + notes)[-_MOST_NOTES:])


def _open(game: Game, made: Attack) -> list[tuple[Ask, Rule, Moment]]:
    parties = game.among((made.attacker_id, made.target_id))
    near = parties + (game.kin(parties[-1]) if parties and made.ranged else [])
    too_late = made.reopened and game.battle and game.battle.over
    if too_late or not any(each.bearing.chooses for each in near):
        return []
    found = []
    for at in (each for each in _moments(game, made) if each.it in game.fighters):
        for rule, me in triggers.choices(game, at):
            attackers = me == made.attacker_id and (me != made.target_id or not made.hits)
            ask = Ask(rule.key, me, rule.on.value, attackers or rule.on is On.CAST_ROLLED)
            if me not in (made.attacker_id, made.target_id):
                ask = replace(ask, name=game.fighters[me].name)
            # A correction replays only what is taken as the Wounds are applied.
            late = made.reopened and (attackers or rule.on is not On.DAMAGE)
            found += [(ask, rule, at)] * (ask not in made.answered and not late)
    return found


def _moments(game: Game, made: Attack) -> list[Moment]:
    if made.stage is Stage.CASTING:
        return [stages.cast_rolled(made)]
    if made.stage is Stage.ROLLED:
        defended = any(each.defence for each in defences.group_of(game, made))
        own = [] if defended else [stages.of_attacker(On.ROLLED, made)]
        return [*own, stages.of_target(On.MEETS, made)]
    if made.stage is not Stage.DEFENDED:
        return []
    if not made.blocking:
        return [stages.of_target(On.MEETS, made)]
    hurt = [stages.of_target(On.DEFENDED, made), stages.damage(On.DAMAGE, made)]
    return hurt if made.unblocked else []


def _carry_out(play: Play, group: list[Attack], at: Moment) -> None:
    first = group[0]
    if at.on is On.CAST_ROLLED and first.gate:
        play.events += at.told
        rolling.cast(play, group, rolling.changed(play, at, first.gate))
    elif at.on is On.DEFENDED:
        remarks = (*first.defence_remarks, *at.told)
        defences.work_out(play, replace(first, defence=at.dice, defence_remarks=remarks))
    elif at.on is On.ROLLED:
        for each in group:
            remarks = (*each.attack_remarks, *at.told)
            play.put_attack(replace(each, dice=at.dice, attack_remarks=remarks))
    else:
        play.events += at.told
        guard = play.fighters[at.flags["redirect"]]
        made = defences.turned_on(play, replace(first, repeatable=False), guard)
        defences.work_out(play, made) if made.stage is Stage.DEFENDED else play.put_attack(made)
