"""The buttons of an attack's card: who may press them, and as of which card."""

from collections.abc import Mapping
from dataclasses import replace

from bot.errors import Outdated, Stale
from bot.formats.noctvale.facts import covered
from bot.formats.text import in_range, read_int, read_name
from bot.models import limits
from bot.models.noctvale.attack import Attack, Done
from bot.models.noctvale.battle import Battle, battle_of
from bot.models.noctvale.fighter import Fighter
from bot.rules.dice import Replayed
from bot.rules.noctvale.attack import Ask, Stage
from bot.rules.noctvale.battle import attacks, engine, moves, offers
from bot.rules.noctvale.battle.moves import Answers, Apply, Catch, Cleave, Drop, Reopen
from bot.rules.noctvale.battle.state import Game
from bot.rules.noctvale.defence import Guard
from bot.services import sheets
from bot.services.noctvale.battle import corrections, field, games
from bot.services.scope import Scope

_MOVED_ON = {
    Stage.SPLITTING: "The attacker has yet to choose their dice.",
    Stage.CASTING: "The attacker has yet to say whether the first two dice stand.",
    Stage.ASTRAY: "The attacker has yet to say who is caught.",
    Stage.ROLLED: "The attack's dice have changed since that card. Look at it again.",
    Stage.DEFENDED: "The defence has been rolled, or rerolled, since that card. Look at it again.",
    Stage.OVER: "That attack is over, and any Wounds are already applied.",
}


async def answer(scope: Scope, move: Answers, step: int) -> Done:
    made, battle, game = await _pressed(scope, move, step)
    if battle and isinstance(move, Reopen):
        await corrections.require_replayable(scope, battle, made)
    closing = move if isinstance(move, Apply | Drop) and made.is_reopened else None
    if battle and closing and await corrections.settle(scope, battle, made, closing):
        return Done([], [scope.need(Attack, made.id)])
    return games.play(scope, game, move)


async def invoke(scope: Scope, attack_id: int, step: int, number: int) -> Done:
    """Takes the attack's ask of that number, from 1. With 0, the attacker lets theirs go."""
    made = await _as_shown(scope, attack_id, step)
    if number > len(made.asks):
        raise Stale("That is no longer on offer.")
    ask = made.asks[number - 1] if number else Ask("", made.attacker_id, "")
    return await answer(scope, moves.Invoke(attack_id, ask.fighter_id, ask.key), step)


async def defend_given(scope: Scope, attack_id: int, step: int, bits: int) -> Done:
    """Defends or resists, with those of the defender's facts whose bits are set."""
    made = await _as_shown(scope, attack_id, step)
    facts = tuple(each for n, each in enumerate(made.defenders_facts) if bits >> n & 1)
    if made.stage is Stage.DEFENDED:
        return await answer(scope, Apply(attack_id, facts=facts), step)
    return await answer(scope, moves.Defend(attack_id, covered(Guard(), facts), facts=facts), step)


async def keep_first_result(scope: Scope, attack_id: int, step: int) -> Done:
    """Closes a reopened attack as it was. Dice rolled since are left in the log, and do nothing."""
    made, battle, _ = await _pressed(scope, Reopen(attack_id), step)
    if not (battle and made.is_reopened and await corrections.settle(scope, battle, made, None)):
        raise Stale("That attack's first result is no longer kept. Apply it as it is, or drop it.")
    return Done([], [scope.need(Attack, made.id)])


async def about_to(scope: Scope, move: Answers, step: int) -> Attack:
    """For a form: the attack, if the caller may make a move of this kind."""
    made, _, game = await _pressed(scope, move, step)
    mover = type(move), moves.maker(move, made)
    for like in (e for e in offers.answers(made) if (type(e), moves.maker(e, made)) == mover):
        if isinstance(like, moves.Reroll | moves.AddDice):
            engine.apply(game, like, Replayed([1]))  # for its refusal, before the form is filled
    return made


async def guardable(scope: Scope, attack_id: int, step: int) -> tuple[Attack, Fighter]:
    made = await about_to(scope, moves.Defend(attack_id), step)
    return made, scope.need(Fighter, made.target_id)


async def targets(
    scope: Scope, move: Catch | Cleave, step: int
) -> tuple[Attack, dict[str, Fighter]]:
    """For a form: those whom a blast or a Cleave can strike, by name."""
    made, _, game = await _pressed(scope, move, step)
    found = (attacks.catchable if isinstance(move, Catch) else attacks.cleavable)(game, made)
    if isinstance(move, Cleave) and not (found and made.offers_cleave):
        raise Stale("There is nobody left to Cleave.")
    return made, sheets.labelled([scope.need(Fighter, each.id) for each in found])


def read_guard(form: Mapping[str, str]) -> Guard:
    """Reads a form of extra dice. Refuses more than the limit, either way."""
    most, stance = limits.EXTRA_DICE, form.get("stance", "").split(",")
    red, blue = (
        in_range(read_int(form.get(key) or "0"), -most, most, f"Extra {key} dice")
        for key in ("red", "blue")
    )
    guard = Guard(red, blue, "brace" in stance, "cover" in stance, close_cover="close" in stance)
    reason = read_name(form["reason"]) if form.get("reason") else ""
    return replace(guard, reason=reason, weapon=form.get("weapon", ""))


def battle_of_attack(scope: Scope, made: Attack, *, second_thought: bool = False) -> Battle | None:
    """An attack neither outlives its battle, but for a second thought, nor reaches a later one."""
    battle = scope.get(Battle, made.battle_id or made.target_battle_id or 0)
    now = battle_of(scope, made.target_id)
    if battle and battle.over and second_thought and not now:
        return battle
    if made.battle_id and not (battle and battle.live):
        raise Stale("The battle that this attack belonged to is over.")
    now_id = now.id if now else 0
    if now_id > made.id or made.target_battle_id not in (None, now_id):
        raise Stale(f"{made.target} has begun or ended a battle since, so that attack is void.")
    return battle or now


async def _as_shown(scope: Scope, attack_id: int, step: int) -> Attack:
    made = await scope.load(Attack, attack_id)
    _require_step(made, step)
    return made


def _require_step(made: Attack, step: int) -> None:
    if made.step != step:
        raise Outdated("That attack was dropped." if made.dropped else _MOVED_ON[made.stage], made)


async def _pressed(scope: Scope, move: Answers, step: int) -> tuple[Attack, Battle | None, Game]:
    made = await scope.load(Attack, move.attack_id)
    maker = scope.need(Fighter, moves.maker(move, made))
    attacker = scope.get(Fighter, made.attacker_id)
    # In a battle the attacker may reopen too, as the defender's Apply still has the last word.
    reopens = isinstance(move, Reopen) and made.battle_id
    if reopens and attacker and attacker.owner_id == scope.user_id:
        maker = attacker
    attacking = maker.id == made.attacker_id != made.target_id
    (field.require_runner if attacking else field.require_command)(scope, maker)
    _require_step(made, step)
    if isinstance(move, Drop) and not made.is_reopened:  # even one that is void
        battle = battle_of(scope, made.attacker_id if made.battle_id else made.target_id)
    else:
        again = made.is_reopened or isinstance(move, Reopen)
        battle = battle_of_attack(scope, made, second_thought=again)
    if isinstance(move, Catch | Cleave) and not made.battle_id:
        battle = games.battle_around(scope, move.target_ids)
    return made, battle, await games.load(scope, battle, [made.id], everyone=not made.battle_id)
