"""Rounds and activations: who acts, what it costs, and how play moves on by itself."""

from dataclasses import replace

from bot.errors import UserError
from bot.rules.dice import Watched
from bot.rules.events import event
from bot.rules.noctvale import rounds
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle import checks, durations, endings, scenarios, triggers, uses, wounds
from bot.rules.noctvale.battle.moments import Moment
from bot.rules.noctvale.battle.moves import Activate, Turn
from bot.rules.noctvale.battle.state import Activation, Game, Play
from bot.rules.noctvale.effects import Condition, Lasts, Until
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.health import State
from bot.rules.noctvale.rows import On

_STILL_OPEN = "An attack is still open. Finish it first: /battle show posts its card."
_EARNED = {"cleave": "Cleave", "reaction": "react", "activation": "act at once", "use": "use {}"}


def activate(play: Play, move: Activate) -> None:
    fighter = play.fighter(move.fighter_id)
    require_may_activate(play, fighter)
    if not set(move.nearby) <= {each.id for each in play.on_field(play.friend_ids(fighter))}:
        raise UserError("Only a friend who is on the field counts toward a morale check.")
    _begin_activation(play, fighter, play.among(move.nearby), move.facts)


def take_turn(play: Play, move: Turn) -> None:
    if move.kind == "begin":
        return _begin_battle(play)
    battle = play.live
    if move.kind == "decline" and battle.earned and not battle.open_attacks:
        return _close_earned(play)
    if move.kind == "escape" and battle.acting and not battle.open_attacks:
        return _escape(play, play.fighters[battle.acting.fighter_id])
    require_flowing(play)
    now, side = battle.activation, play.to_act()
    if move.kind == "pass":
        if side is None or not may_pass(play):
            raise UserError("A pass takes a token, and an activation since your last.")
        play.update_side(side, pass_tokens=battle.sides[side].pass_tokens - 1, passed=True)
        play.tell(event("battle.passed", retinue=battle.sides[side].retinue))
        return play.update(turn=1 - side)
    if move.kind == "end of activation" and now:
        play.tell(event("battle.activation-ended", who=play.fighters[now.fighter_id]))
        return _end_activation(play)
    if move.kind != "next round" or side is not None:
        raise UserError("That cannot be done now. /battle show posts the battle as it is.")
    return None


def _escape(play: Play, fighter: Fighter) -> None:
    if fault := cannot_escape(play, fighter):
        raise UserError(fault)
    play.tell(event("battle.escaped", who=fighter))
    scenarios.escape(play, [fighter, *play.companions(fighter)])


def require_flowing(game: Game) -> None:
    """For whatever would move play on."""
    if game.live.open_attacks:
        raise UserError(_STILL_OPEN)
    for earned in game.live.earned:
        name = game.fighters[earned.fighter_id].name
        what = _EARNED[earned.what].format(earned.key)
        raise UserError(f"{name} may {what}. Play goes on once that is taken or declined.")


def require_may_activate(game: Game, fighter: Fighter) -> None:
    require_flowing(game)
    battle = game.live
    if battle.activation:
        acting = game.fighters[battle.activation.fighter_id]
        raise UserError(f"{acting.name} is still acting. That activation must end first.")
    if fighter.handler:
        raise UserError(f"{fighter.name} acts when {fighter.handler}'s activation ends.")
    if (side := game.to_act()) is None or battle.side_of(fighter.id) != side:
        raise UserError("It is the other side's turn. Only a free attack comes out of turn.")
    if fighter.id not in (each.id for each in game.ready(side)):
        raise UserError(f"{fighter.name} has no activation left in this round.")


def may_pass(game: Game) -> bool:
    side = game.to_act()
    if side is None or game.live.activation or not game.ready(1 - side):
        return False
    return bool(game.live.sides[side].pass_tokens) and not game.live.sides[side].passed


def cannot_escape(game: Game, fighter: Fighter) -> str:
    """Why not, if it cannot."""
    if fighter.state is not State.ACTIVE or fighter.id in game.live.neutral_ids:
        return "Only a side's Active fighters can Escape."
    return triggers.barred(game, Moment(On.ACTION, fighter.id, words={"moving"}))


def must_test(game: Game, fighter: Fighter) -> bool:
    """Whether its activation starts with a morale check."""
    side = game.live.side_of(fighter.id)
    routing = side is not None and game.routing(side)
    return not fighter.handler and (routing or Condition.BROKEN in fighter.conditions)


def rolls_to_activate(game: Game, fighter: Fighter) -> bool:
    rules = fighter.bearing.rules.get(On.ACTIVATE, ())
    risky = any(rule.branches or rule.ops[-1].verb == "seize" for rule in rules)
    return risky or must_test(game, fighter) or Condition.BLEEDING in fighter.conditions


def may_go_on(game: Game, now: Activation) -> bool:
    able = rounds.can_activate(game.fighters[now.fighter_id].state)
    return now.left > 0 and able and now.fighter_id not in game.live.escaped


def spend(play: Play, fighter: Fighter, actions: int = 1, *, fleeing: bool = False) -> None:
    """Counts actions before their dice. With 0 it is free, and may come out of turn."""
    battle = play.battle_of(fighter.id)
    if battle is None:
        return
    if fighter.id in battle.escaped:
        raise UserError(f"{fighter.name} has escaped, and is no longer on the field.")
    now = battle.acting if battle.acting and battle.acting.fighter_id == fighter.id else None
    roams = fighter.id in battle.neutral_ids and scenarios.UNICORN not in fighter.bearing.rows
    if not actions or (roams and not now):
        if any(play.attacks[each].attacker_id == fighter.id for each in battle.open_attacks):
            raise UserError(_STILL_OPEN)
        return
    if battle.open_attacks or not now:
        require_flowing(play)
    if now is None:
        raise UserError(f"It is not {fighter.name}'s activation.")
    if Condition.BROKEN in fighter.conditions and fighter.state is State.ACTIVE and not fleeing:
        raise UserError(f"{fighter.name} is Broken, and only flees.")
    if now.left < actions:
        lack = "That takes both actions" if now.left else "End the activation"
        raise UserError(f"{fighter.name} has {now.left or 'no'} action left. {lack}.")
    play.leave_actions(now.left - actions, fresh=False)


def move_on(play: Play) -> None:
    """Ends a battle that is decided, an activation that is spent, and a round with nobody left."""
    while play.battle and play.battle.live and not play.battle.open_attacks:
        endings.judge(play)
        battle = play.battle
        now = battle.activation
        if battle.over or (_stands(play) if battle.earned else now and may_go_on(play, now)):
            return
        if battle.earned:
            _close_earned(play)
        elif now:
            _end_activation(play)
        elif (side := play.to_act()) is None:
            _next_round(play) if battle.closing else _close_round(play)
        else:
            play.update(turn=side)
            return


def _stands(game: Game) -> bool:
    """Whether the first earned choice can still be taken."""
    battle = game.live
    earned = battle.earned[0]
    fighter = game.fighters.get(earned.fighter_id)
    if fighter is None or fighter.id in battle.escaped:
        return False
    if earned.what == "use":
        return any(each.rule.key == earned.key for each in uses.options(game, fighter))
    if earned.what == "activation":
        return bool(earned.left) and rounds.can_activate(fighter.state)
    return earned.what == "cleave" or (bool(earned.left) and fighter.state is State.ACTIVE)


def _close_earned(play: Play) -> None:
    first, *rest = play.live.earned
    play.update(earned=tuple(rest))
    if first.what == "cleave":
        play.put_attack(replace(play.attacks[first.attack_id], cleaved=True))
    elif first.what == "activation":
        for each in play.on_field((first.fighter_id,)):  # whoever ran it, it may throw that off
            triggers.fire(play, Moment(On.ACTIVATION_END, each.id, words=["seized"]), tell=True)
        durations.tick(play, [first.fighter_id], Until.ACTION, Until.ACTIVATION)
        if not play.live.activation:  # or it is a part of its summoner's
            durations.tick(play, play.live.fighter_ids, Until.TURN)


def _begin_battle(play: Play) -> None:
    if not play.battle or play.battle.round or play.battle.over:
        raise UserError("That challenge no longer stands.")
    play.tell(event("battle.began"))
    for fighter in play.among(play.battle.fighter_ids):
        wounds.make_fit(play, fighter)
    play.update(with_effects=True)
    _next_round(play)
    scenarios.set_up(play)
    for each in play.live.fighter_ids:
        if each in play.fighters:
            triggers.fire(play, Moment(On.DEPLOY, each), tell=True)


def _begin_activation(
    play: Play, fighter: Fighter, nearby: list[Fighter], facts: tuple[str, ...] = ()
) -> None:
    battle = play.live
    side = battle.side_of(fighter.id)
    assert side is not None
    actions = 1 if fighter.handler or fighter.id in battle.risen else rounds.ACTIONS
    if battle.sides[side].passed:
        play.update_side(side, passed=False)
    play.update(
        turn=side, acted=(*battle.acted, fighter.id), activation=Activation(fighter.id, actions)
    )
    durations.activating(play, fighter)
    fighter = play.put(play.fighters[fighter.id].without(Condition.BRACED))
    if not rounds.can_activate(fighter.state):
        return
    if must_test(play, fighter):
        _test_morale(play, fighter, [each for each in nearby if each.id != fighter.id], facts)
    if Condition.BLEEDING in fighter.conditions:
        _bleed(play, play.fighters[fighter.id], facts)
    triggers.fire(play, Moment(On.ACTIVATE, fighter.id, facts=facts), tell=True)


def _test_morale(
    play: Play, fighter: Fighter, friends: list[Fighter], facts: tuple[str, ...]
) -> None:
    broken = Condition.BROKEN in fighter.conditions
    led = any(each.has("Leader") for each in friends)
    fearless = fighter.has("Fearless") and not fighter.bearing.rules  # or else its row adds it
    bonus = 0 if broken else rounds.morale_bonus(len(friends), leader=led, fearless=fearless)
    facts += ("friend near",) * bool(friends)
    at = checks.moment(fighter, Attribute.WILL, ["rout"] * (not broken), facts)
    made = checks.roll(play, at, Attribute.WILL, bonus)
    if made.die:
        rolled = {"faces": [made.die.face], "will": made.value, "passed": made.passed}
        play.tell(event("roll.morale", who=fighter, bonus=made.bonus, broken=broken, **rolled))
    rallied = play.fighters[fighter.id].without(Condition.BROKEN)
    play.put(rallied if made.passed else rallied.suffering(Condition.BROKEN))


def _bleed(play: Play, fighter: Fighter, facts: tuple[str, ...]) -> None:
    made = checks.roll(play, checks.moment(fighter, Attribute.WILL, (), facts), Attribute.WILL)
    new = play.fighters[fighter.id].without(Condition.BLEEDING)
    new = new if made.passed else wounds.losing(play, fighter.id, 1)
    faces = [made.die.face] if made.die else []
    rolled = {"faces": faces, "will": made.value + made.bonus, "passed": made.passed}
    play.tell(event("roll.bleeding", **wounds.change(fighter, new), **rolled))
    wounds.put(play, new)


def _end_activation(play: Play) -> None:
    """The fighter's companions act next, and then the turn passes."""
    battle = play.live
    assert battle.activation
    me, words = battle.activation.fighter_id, ["seized"] * battle.activation.seized
    if play.on_field((me,)):
        triggers.fire(play, Moment(On.ACTIVATION_END, me, words=words), tell=True)
    durations.tick(play, [me], Until.ACTIVATION)
    durations.tick(play, battle.fighter_ids, Until.ACTION, Until.TURN)
    fighter = play.fighters[me]
    if not fighter.tagged("blind"):
        play.put(fighter.without(Condition.BLINDED))
    friends = play.on_field(play.friend_ids(fighter)) if fighter.handler else []
    for companion in play.companions(next(filter(fighter.follows, friends), fighter)):
        if companion.id not in battle.acted:
            return _begin_activation(play, companion, [])
    return play.update(activation=None, turn=1 - battle.turn)


def _close_round(play: Play) -> None:
    for neutral in scenarios.close_round(play):
        durations.activating(play, neutral)
        if Condition.BLEEDING in neutral.conditions:
            _bleed(play, play.fighters[neutral.id], ())
        triggers.fire(play, Moment(On.ACTIVATE, neutral.id), tell=True)


def _next_round(play: Play) -> None:
    """Ends this round's modifiers, and hands out initiative and Pass tokens."""
    battle = play.battle
    assert battle
    play.tell(event("battle.round-ended", round=battle.round))
    for fighter in play.on_field(battle.fighter_ids) if battle.round else ():
        triggers.fire(play, Moment(On.ROUND_END, fighter.id), tell=True)
    durations.tick(play, battle.fighter_ids, Until.ROUND, Until.NEXT)
    for fighter in play.among(battle.fighter_ids):
        play.put(fighter.outlasting(Lasts.ROUND) if fighter.effects else fighter)
    play.update(round=battle.round + 1, acted=(), risen=(), closing=False)
    counts = [len(play.ready(side)) for side in (0, 1)]
    first = rounds.goes_first(counts, battle.initiative)
    if battle.round == 0 and counts[0] == counts[1]:
        dice = Watched(play.dice)
        totals = rounds.roll_off(dice)[-1]
        first = totals.index(max(totals))
        won = {"retinue": battle.sides[first].retinue, "high": max(totals), "low": min(totals)}
        play.tell(event("roll.off", faces=dice.faces, **won))
    for side in (0, 1):
        tokens = rounds.pass_tokens(counts, side)
        play.update_side(side, activations=counts[side], pass_tokens=tokens)
    play.update(initiative=first, turn=first)
    for fighter in play.on_field(battle.fighter_ids):
        triggers.fire(play, Moment(On.ROUND_START, fighter.id), tell=True)
