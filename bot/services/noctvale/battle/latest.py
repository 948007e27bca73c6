"""What a battle's card keeps of the last move, so that nobody need scroll up for it."""

from bot.models.noctvale.battle import Repeat
from bot.rules.events import Event, event
from bot.rules.noctvale.attack import Attack
from bot.rules.noctvale.battle import moves
from bot.rules.noctvale.battle.history import Played
from bot.rules.noctvale.fighter import Fighter

_RESULTS = {
    *("roll.recover", "roll.help", "roll.loot", "action.braced", "action.hurled"),
    *("battle.passed", "battle.escaped", "effect.used"),
}
_MOST_TOLD = 4


def result(played: Played, old: Event | None) -> Event | None:
    """A move with no result of its own, such as an activation, leaves the old one standing."""
    if settled := _settled(played):
        first, fighters = settled[0], played.game.fighters
        outcomes = [
            _outcome(each, fighters[each.target_id])
            for each in settled
            if each.target_id in fighters and (each.after or each.dropped)
        ]
        who = fighters.get(first.attacker_id, "")
        told = {"outcomes": outcomes[:_MOST_TOLD], "more": len(outcomes[_MOST_TOLD:])}
        return event("battle.struck", who=who, name=first.weapon, works=first.works, **told)
    return next((each for each in reversed(played.events) if each.code in _RESULTS), old)


def repeat(played: Played, old: Repeat | None) -> Repeat | None:
    """It lasts through the other side's reaction, and until its fighter does something else."""
    battle = played.game.battle
    if not (battle and battle.activation) or battle.activation.fresh:
        return None
    me = battle.activation.fighter_id
    for made in (each for each in _settled(played) if each.attacker_id == me):
        return Repeat(made.id, made.target_id) if made.repeats and not made.order.free else None
    made_moves = (step.move for step in played.steps)
    acted = any(isinstance(move, moves.Action) and move.fighter_id == me for move in made_moves)
    return None if acted else old


def _settled(played: Played) -> list[Attack]:
    keys = dict.fromkeys(key for step in played.steps for key in step.attack_ids)
    changed = filter(None, map(played.game.attacks.get, keys))
    was_over = {a.id for step in played.steps[:1] for a in step.attacks if not a.is_open}
    return [each for each in changed if not (each.is_open or each.id in was_over)]


def _outcome(made: Attack, target: Fighter) -> Event:
    if made.dropped:
        return event("battle.voided", who=target, why=made.dropped)
    if made.blocking or made.before != made.after:
        before, after = (e and (e.wounds or e.state) for e in (made.before, made.after))
        return event("battle.outcome", who=target, before=before or after, after=after)
    resisted = any(each.code == "roll.resist" and each["passed"] for each in made.outcome)
    return event("battle.resisted" if resisted else "battle.reached", who=target)
