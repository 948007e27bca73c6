"""A game and a move give the next game, and what happened.

`offers.legal` lists the moves, and `history` plays them in sequence, replays and corrects them.
"""

from collections.abc import Callable
from typing import Any

from bot.errors import UserError
from bot.rules.dice import Dice
from bot.rules.events import Event
from bot.rules.noctvale import rows
from bot.rules.noctvale.attack import Attack, Stage
from bot.rules.noctvale.battle import (
    actions,
    attacks,
    blows,
    checks,
    choices,
    defences,
    endings,
    moves,
    operations,
    summons,
    turns,
    uses,
)
from bot.rules.noctvale.battle.moves import Move
from bot.rules.noctvale.battle.state import Game, Play
from bot.rules.noctvale.rows import On

_VERBS = blows, operations, summons
"""Loading these gives the rows their verbs."""
_RULES: dict[type, Callable[[Play, Any], None]] = {
    moves.Activate: turns.activate,
    moves.Turn: turns.take_turn,
    moves.Strike: attacks.launch,
    moves.Cast: attacks.launch,
    moves.Brace: actions.brace,
    moves.Recover: actions.recover,
    moves.Help: actions.help_up,
    moves.Hurl: actions.hurl,
    moves.Search: actions.search,
    moves.Use: actions.use,
    moves.Check: checks.typed,
    moves.Invoke: choices.invoke,
    moves.Split: attacks.split,
    moves.Catch: attacks.catch,
    moves.Drop: attacks.drop,
    moves.Again: attacks.again,
    moves.Cleave: attacks.cleave,
    moves.Defend: defences.defend,
    moves.AddDice: defences.add_dice,
    moves.Reroll: defences.reroll,
    moves.Apply: defences.apply,
    moves.Reopen: defences.reopen,
    moves.Suffer: defences.suffer,
    moves.Edit: actions.edit,
    moves.Join: actions.join,
    moves.End: endings.end,
}


def apply(game: Game, move: Move, dice: Dice) -> tuple[Game, list[Event]]:
    """An illegal move raises a `UserError` that says why."""
    if game.battle and game.battle.over and not is_second_thought(game, move):
        raise UserError("That battle is over.")
    fighters, made = dict(game.fighters), dict(game.attacks)
    play = Play(fighters, game.battle, made, game.automatic, game.next_id, dice=dice)
    _RULES[type(move)](play, move)
    choices.note(play, game, move)
    if not isinstance(move, moves.Edit | moves.Check):
        turns.move_on(play)
    choices.refresh(play)
    return Game(fighters, play.battle, made, game.automatic, play.next_id), play.events


def is_second_thought(game: Game, move: Move) -> bool:
    """Whether it reopens an attack, or changes the dice of one that is reopened."""
    if isinstance(move, moves.Defend | moves.AddDice | moves.Reroll | moves.Invoke):
        return game.attacks[move.attack_id].is_reopened
    return isinstance(move, moves.Reopen)


def forced(game: Game) -> Move | None:
    """The next move, if nobody need be asked for it."""
    held = game.battle and (game.battle.over or game.battle.in_doubt)
    for made in () if held else game.attacks.values():
        if made.asks or rows.STONES in made.questions:
            continue
        if made.stage is Stage.ROLLED and _automatic(game, made):
            return moves.Defend(made.id)
        if made.stage is Stage.DEFENDED and not made.reopened:
            harmless = made.blocking and not made.unblocked
            owners = {each.owner_id for each in game.among((made.attacker_id, made.target_id))}
            friendly = made.is_spell and not made.blocking and len(owners) == 1
            chosen = any(each.on == On.DAMAGE and not each.attackers for each in made.answered)
            if harmless or friendly or chosen or _automatic(game, made):
                return moves.Apply(made.id)
    return None


def implied(game: Game, move: Move) -> Move | None:
    """What must be done before an action that was typed without it, if anything."""
    if isinstance(move, moves.Again):
        fighter_id = game.attacks[move.attack_id].attacker_id
    elif isinstance(move, moves.Action):
        free = isinstance(move, moves.Strike | moves.Cast) and move.order.free
        if isinstance(move, moves.Use):
            free = move.key not in rows.USES or not uses.needs_activation(rows.USES[move.key])
        fighter_id = 0 if free else move.fighter_id
    else:
        return None
    battle = game.battle_of(fighter_id)
    if not battle or battle.open_attacks or fighter_id in battle.neutral_ids + battle.escaped:
        return None
    if battle.earned:
        if battle.earned[0].fighter_id in battle.neutral_ids:  # no player's to let go unsaid
            return None
        own = battle.acting and battle.acting.fighter_id == fighter_id
        return moves.DECLINE if battle.side_of(fighter_id) == game.to_act() and not own else None
    if now := battle.activation:
        if now.fighter_id == fighter_id:
            return None
        if not turns.may_go_on(game, now):
            return moves.END_ACTIVATION
    elif game.to_act() is None:
        return moves.NEXT_ROUND
    fighter = game.fighters[fighter_id]
    turns.require_may_activate(game, fighter)
    # A refusal stores nothing, so a failed check here could be typed away.
    if turns.rolls_to_activate(game, fighter):
        raise UserError(
            f"{fighter.name} has a roll to make first. Activate them on the battle card."
        )
    return moves.Activate(fighter_id)


def _automatic(game: Game, made: Attack) -> bool:
    """Only in a battle, and never for an attacker from outside it."""
    battle = game.battle_of(made.target_id)
    inside = battle and (not made.attacker_id or made.battle_id == battle.id)
    return bool(inside) and game.fighters[made.target_id].owner_id in game.automatic
