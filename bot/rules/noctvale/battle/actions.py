"""The actions that roll no Strike Pool, and what the table rules by hand."""

import re
from dataclasses import replace
from functools import partial

from bot.errors import UserError
from bot.rules import limits
from bot.rules.events import event
from bot.rules.noctvale import health, league
from bot.rules.noctvale.attack import Attack
from bot.rules.noctvale.attributes import SIDES
from bot.rules.noctvale.battle import (
    attacks,
    checks,
    defences,
    endings,
    strikes,
    tags,
    triggers,
    turns,
    uses,
    wounds,
)
from bot.rules.noctvale.battle.moments import Moment
from bot.rules.noctvale.battle.moves import (
    Action,
    Brace,
    Edit,
    Help,
    Hurl,
    Join,
    Recover,
    Search,
    Use,
)
from bot.rules.noctvale.battle.state import Play
from bot.rules.noctvale.combat import Hits
from bot.rules.noctvale.defence import UNGUARDED
from bot.rules.noctvale.effects import Condition, Tag, Until
from bot.rules.noctvale.health import State
from bot.rules.noctvale.result import Loot
from bot.rules.noctvale.rows import On

_SUMMON = r"summon ?\(?([1-9]\d?)\)?"


def brace(play: Play, move: Brace) -> None:
    fighter = play.fighter(move.fighter_id)
    if fighter.state is not State.ACTIVE:
        raise UserError(f"{fighter.name} is {fighter.state}. Only Active fighters Brace.")
    if Condition.BRACED in fighter.conditions:
        raise UserError(f"{fighter.name} is already Braced.")
    _declare(play, move, "Brace")
    braced = play.put(play.fighters[fighter.id].suffering(Condition.BRACED))
    play.tell(event("action.braced", who=braced))


def use(play: Play, move: Use) -> None:
    fighter = play.fighter(move.fighter_id)
    option = uses.find(play, fighter, move.key)
    rule = option.rule
    if move.target_ids and not rule.target:
        raise UserError(f"{rule.key} takes no target.")
    if not set(move.target_ids) <= {each.id for each in option.targets}:
        names = ", ".join(each.name for each in option.targets[:8]) or "nobody"
        raise UserError(f"That is no target for {rule.key}. It could be used on {names}.")
    if len(move.target_ids) > rule.most or (option.needs_target and not move.target_ids):
        raise UserError(
            f"{rule.key} takes {'one target' if rule.most == 1 else f'1 to {rule.most} targets'}."
        )
    if move.height > rule.height or (rule.needs_height and move.height < 1):
        wanted = f"a height of 1 to {rule.height} inches" if rule.height else "no height"
        raise UserError(f"{rule.key} takes {wanted}.")
    turns.spend(play, fighter, rule.cost, fleeing="fleeing" in rule.words)
    if battle := play.battle_of(fighter.id):
        rest = (e for e in battle.earned if (e.fighter_id, e.key) != (fighter.id, move.key))
        play.update(earned=tuple(rest))
    targets = play.among(move.target_ids)
    play.tell(
        event("effect.used", name=rule.name, variant=rule.variant, who=fighter, targets=targets)
    )
    uses.perform(play, move, option.holder_id)


def _declare(play: Play, move: Action, name: str) -> Moment:
    turns.spend(play, play.fighters[move.fighter_id])
    return triggers.declare(play, moment(move, name))


def moment(move: Action, name: str, on: On = On.ACTION) -> Moment:
    return Moment(on, move.fighter_id, next(iter(move.target_ids), 0), {name}, move.facts)


def recover(play: Play, move: Recover) -> None:
    old, battle = play.fighter(move.fighter_id), play.battle_of(move.fighter_id)
    now = battle.acting if battle and old.id not in battle.neutral_ids else None
    if old.state is not State.DOWNED:
        raise UserError(f"Only a Downed fighter can Recover, and {old.name} is {old.state}.")
    if now and now.fighter_id == old.id and now.recovered:
        raise UserError(f"{old.name} has already rolled to Recover in this activation.")
    _declare(play, move, "Recover")
    at = moment(move, "Recover", On.CHECK)
    face, total = checks.table(play, at, lambda row: (health.recover(row), row == SIDES))
    new = replace(play.fighters[old.id], health=health.recover(total))
    play.tell(event("roll.recover", faces=[face], action=total == SIDES, **wounds.change(old, new)))
    wounds.put(play, new)
    if now:
        play.leave_actions(int(total == SIDES), recovered=True)


def help_up(play: Play, move: Help) -> None:
    old = play.fighter(move.target_ids[0] if len(move.target_ids) == 1 else 0)
    if old.state not in (State.DOWNED, State.STUNNED):
        raise UserError(f"Help is for a Downed or Stunned friend; {old.name} is {old.state}.")
    if move.fighter_id or play.battle_of(old.id):
        helper = play.fighter(move.fighter_id)
        near = play.on_field(play.friend_ids(helper)) if play.battle else [old]
        if helper.state is not State.ACTIVE or old not in near:
            raise UserError("Name an Active friend on the same field as the helper.")
        _declare(play, move, "Help")
    helped = partial(health.help_up, old.health)
    face, total = checks.table(play, moment(move, "Help", On.CHECK), helped)
    new = replace(play.fighters[old.id], health=helped(total))
    play.tell(event("roll.help", faces=[face], **wounds.change(old, new)))
    wounds.put(play, new)


def hurl(play: Play, move: Hurl) -> None:
    """Each rolls a die and adds the attribute. The players move the loser on their table."""
    fighter, attribute = play.fighter(move.fighter_id), move.attribute
    targets = attacks.chosen(play.within_reach(fighter), move.target_ids)
    if fault := strikes.unable(fighter, attribute):
        raise UserError(fault)
    if len(targets) != 1:
        raise UserError("Name one fighter to Hurl.")
    _declare(play, move, "Hurl")
    target, rolls = targets[0], []
    for each in () if target.state is State.STUNNED else (fighter, target):
        rolled = {"faces": [play.dice.roll(SIDES)], "value": each.value(attribute)}
        rolls.append(event("roll.hurl", who=each, attribute=attribute, **rolled))
        play.tell(rolls[-1])
    totals = [each["faces"][0] + each["value"] for each in rolls]
    won = not rolls or health.hurls(totals[0], totals[1], target.state)
    play.tell(event("action.hurled", who=fighter, target=target, rolls=rolls, won=won))
    if won:
        triggers.fire(play, moment(move, "Hurl", On.HURLED), tell=True)


def search(play: Play, move: Search) -> None:
    """Its side keeps what it finds. Outside a battle, that is for its player to note."""
    fighter, battle = play.fighter(move.fighter_id), play.battle_of(move.fighter_id)
    side, battle_id = battle.side_of(fighter.id) if battle else None, play.battle_id_of(fighter.id)
    if (battle and side is None) or fighter.handler or fighter.state is not State.ACTIVE:
        raise UserError(f"{fighter.name} cannot Loot now.")
    if "no roll" in _declare(play, move, "Loot").flags:
        return
    faces = play.dice.roll(SIDES), play.dice.roll(SIDES)
    row = league.loot(faces, helped=move.helped)
    found = Loot.of(row)
    goods = {"crowns": found.crowns, "relics": found.relics, "items": found.items, "trap": row.trap}
    play.tell(event("roll.loot", who=fighter, faces=faces, helped=move.helped, **goods))
    if side is not None:
        play.update_side(side, loot=play.live.sides[side].loot + found)
    if row.trap:
        trap = Attack(id=play.new_id(), battle_id=battle_id, target_battle_id=battle_id)
        trap = replace(trap, target_id=fighter.id, hits_on_the_table=Hits(*league.TRAP_HITS, 0))
        defences.roll_defence(play, trap, UNGUARDED)


def edit(play: Play, move: Edit) -> None:
    """It may end the battle, but moves no turn on, so that it can be undone."""
    battle = play.battle_of(move.fighter_id)
    if battle and move.fighter_id in battle.in_doubt and move.old.health != move.new.health:
        raise UserError(f"An attack on {move.old.name} is reopened. Settle it first.")
    wounds.put(play, wounds.edited(play.fighter(move.fighter_id), move))
    if play.battle_of(move.fighter_id):
        endings.judge(play)


def join(play: Play, move: Join) -> None:
    """A summoned or neutral fighter comes onto the field, fit, with its companions."""
    battle, fighter = play.live, play.fighter(move.fighter_id)
    ids = (fighter.id, *move.companion_ids)
    if fighter.handler:
        raise UserError(f"{fighter.name} comes with {fighter.handler}, and not alone.")
    if move.neutral:
        play.update(neutral_ids=(joined := battle.neutral_ids + ids))
    elif fighter.owner_id in battle.player_ids:
        side = battle.sides[index := battle.player_ids.index(fighter.owner_id)]
        joined = side.fighter_ids + ids
        play.update_side(index, fighter_ids=joined, summoned_ids=side.summoned_ids + ids)
    else:
        raise UserError(f"{fighter.name} belongs to neither player, so can only join as a neutral.")
    if len(joined) > limits.BATTLE_SIDE:
        raise UserError(f"That is over the limit of {limits.BATTLE_SIDE} fighters on one side.")
    play.tell(event("battle.joined", who=fighter))
    for each in play.among(ids):
        wounds.make_fit(play, each)
    for rounds in (m[1] for k in fighter.keywords if (m := re.fullmatch(_SUMMON, k, re.I))):
        tags.lay(play, fighter.id, Tag("Summon", "fading", Until.ROUND, left=int(rounds)))
