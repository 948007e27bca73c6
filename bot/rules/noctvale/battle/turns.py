"""Rounds and activations: who acts, what it costs, and how play moves on by itself."""

from dataclasses import replace

from bot.errors import UserError
from bot.rules.dice import Watched
from bot.rules.events import event
from bot.rules.noctvale import health, rounds
from bot.rules.noctvale.attributes import Attribute, roll_check
from bot.rules.noctvale.battle import endings, wounds
from bot.rules.noctvale.battle.moves import Activate, Turn
from bot.rules.noctvale.battle.state import Activation, Game, Play
from bot.rules.noctvale.effects import Condition, Lasts
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.health import State

_STILL_OPEN = "An attack is still open. Finish it first: /battle show posts its card."


def activate(play: Play, move: Activate) -> None:
    fighter = play.fighter(move.fighter_id)
    require_may_activate(play, fighter)
    if not set(move.nearby) <= {each.id for each in play.on_field(play.friend_ids(fighter))}:
        raise UserError("Only a friend who is on the field counts toward a morale check.")
    _begin_activation(play, fighter, play.among(move.nearby))


def take_turn(play: Play, move: Turn) -> None:
    if move.kind == "begin":
        return _begin_battle(play)
    battle = play.live
    if move.kind == "decline" and battle.earned and not battle.open_attacks:
        play.put_attack(replace(play.attacks[battle.earned[0].attack_id], cleaved=True))
        return play.update(earned=battle.earned[1:])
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
    if move.kind == "escape" and now and play.fighters[now.fighter_id].state is State.ACTIVE:
        fighter = play.fighters[now.fighter_id]
        play.tell(event("battle.escaped", who=fighter))
        return wounds.leave(play, [fighter, *play.companions(fighter)])
    if move.kind != "next round" or side is not None:
        raise UserError("That cannot be done now. /battle show posts the battle as it is.")
    return None


def require_flowing(game: Game) -> None:
    """For whatever would move play on."""
    if game.live.open_attacks:
        raise UserError(_STILL_OPEN)
    for earned in game.live.earned:
        name = game.fighters[earned.fighter_id].name
        raise UserError(f"{name} may Cleave. Play goes on once that is taken or declined.")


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


def must_test(game: Game, fighter: Fighter) -> bool:
    """Whether its activation starts with a morale check."""
    side = game.live.side_of(fighter.id)
    routing = side is not None and game.routing(side)
    return not fighter.handler and (routing or Condition.BROKEN in fighter.conditions)


def may_go_on(game: Game, now: Activation) -> bool:
    able = rounds.can_activate(game.fighters[now.fighter_id].state)
    return now.left > 0 and able and now.fighter_id not in game.live.escaped


def spend(play: Play, fighter: Fighter, actions: int = 1) -> None:
    """Counts actions before their dice. With 0 it is free, and may come out of turn."""
    battle = play.battle_of(fighter.id)
    if battle is None:
        return
    if fighter.id in battle.escaped:
        raise UserError(f"{fighter.name} has escaped, and is no longer on the field.")
    if not actions or fighter.id in battle.neutral_ids:
        if any(play.attacks[each].attacker_id == fighter.id for each in battle.open_attacks):
            raise UserError(_STILL_OPEN)
        return
    require_flowing(play)
    now, downed = battle.activation, fighter.state is State.DOWNED
    if now is None or now.fighter_id != fighter.id:
        raise UserError(f"It is not {fighter.name}'s activation.")
    if Condition.BROKEN in fighter.conditions and not downed:
        raise UserError(f"{fighter.name} is Broken, and only flees.")
    if now.left < actions:
        lack = "Aiming and shooting take both actions" if now.left else "End the activation"
        raise UserError(f"{fighter.name} has {now.left or 'no'} action left. {lack}.")
    left = 0 if downed else now.left - actions
    play.update(activation=Activation(fighter.id, left, now.recovered or downed))


def move_on(play: Play) -> None:
    """Ends a battle that is decided, an activation that is spent, and a round with nobody left."""
    while play.battle and play.battle.live and not play.battle.open_attacks:
        endings.judge(play)
        battle = play.battle
        now = battle.activation
        if battle.over or battle.earned or (now and may_go_on(play, now)):
            return
        if now:
            _end_activation(play)
        elif (side := play.to_act()) is None:
            _next_round(play)
        else:
            play.update(turn=side)
            return


def _begin_battle(play: Play) -> None:
    if not play.battle or play.battle.round or play.battle.over:
        raise UserError("That challenge no longer stands.")
    play.tell(event("battle.began"))
    for fighter in play.among(play.battle.fighter_ids):
        wounds.make_fit(play, fighter)
    _next_round(play)


def _begin_activation(play: Play, fighter: Fighter, nearby: list[Fighter]) -> None:
    battle = play.live
    side = battle.side_of(fighter.id)
    assert side is not None
    actions = 1 if fighter.handler or fighter.id in battle.risen else rounds.ACTIONS
    if battle.sides[side].passed:
        play.update_side(side, passed=False)
    play.update(
        turn=side, acted=(*battle.acted, fighter.id), activation=Activation(fighter.id, actions)
    )
    if must_test(play, fighter):
        fighter = _test_morale(play, fighter, [each for each in nearby if each.id != fighter.id])
    fighter = play.put(fighter.without(Condition.BRACED))
    if Condition.BLEEDING in fighter.conditions:
        _bleed(play, fighter)


def _test_morale(play: Play, fighter: Fighter, friends: list[Fighter]) -> Fighter:
    broken = Condition.BROKEN in fighter.conditions
    led, fearless = any(each.has("Leader") for each in friends), fighter.has("Fearless")
    bonus = 0 if broken else rounds.morale_bonus(len(friends), leader=led, fearless=fearless)
    will = fighter.value(Attribute.WILL)
    die = roll_check(play.dice, will + bonus)
    rolled = {"faces": [die.face], "will": will, "passed": die.passed}
    play.tell(event("roll.morale", who=fighter, bonus=bonus, broken=broken, **rolled))
    rallied = fighter.without(Condition.BROKEN)
    return rallied if die.passed else rallied.suffering(Condition.BROKEN)


def _bleed(play: Play, fighter: Fighter) -> None:
    will = fighter.value(Attribute.WILL)
    die = roll_check(play.dice, will)
    new = fighter.without(Condition.BLEEDING)
    new = new if die.passed else replace(fighter, health=health.wound(fighter.health, 1))
    rolled = {"faces": [die.face], "will": will, "passed": die.passed}
    play.tell(event("roll.bleeding", **wounds.change(fighter, new), **rolled))
    wounds.put(play, new)


def _end_activation(play: Play) -> None:
    """The fighter's companions act next, and then the turn passes."""
    battle = play.live
    assert battle.activation
    fighter = play.put(play.fighters[battle.activation.fighter_id].without(Condition.BLINDED))
    friends = play.on_field(play.friend_ids(fighter)) if fighter.handler else []
    for companion in play.companions(next(filter(fighter.follows, friends), fighter)):
        if companion.id not in battle.acted:
            return _begin_activation(play, companion, [])
    return play.update(activation=None, turn=1 - battle.turn)


def _next_round(play: Play) -> None:
    """Ends this round's modifiers, and hands out initiative and Pass tokens."""
    battle = play.battle
    assert battle
    play.tell(event("battle.round-ended", round=battle.round))
    for fighter in play.among(battle.fighter_ids):
        play.put(fighter.outlasting(Lasts.ROUND) if fighter.effects else fighter)
    play.update(round=battle.round + 1, acted=(), risen=())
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
