"""The actions that roll no Strike Pool, and what the table rules by hand."""

from dataclasses import replace

from bot.errors import UserError
from bot.rules import limits
from bot.rules.events import event
from bot.rules.noctvale import health, league
from bot.rules.noctvale.attack import Attack
from bot.rules.noctvale.attributes import SIDES
from bot.rules.noctvale.battle import attacks, defences, endings, strikes, turns, wounds
from bot.rules.noctvale.battle.moves import Brace, Edit, Help, Hurl, Join, Recover, Search
from bot.rules.noctvale.battle.state import Play
from bot.rules.noctvale.combat import Hits
from bot.rules.noctvale.defence import UNGUARDED
from bot.rules.noctvale.effects import Condition
from bot.rules.noctvale.health import State
from bot.rules.noctvale.result import Loot


def brace(play: Play, move: Brace) -> None:
    fighter = play.fighter(move.fighter_id)
    if fighter.state is not State.ACTIVE:
        raise UserError(f"{fighter.name} is {fighter.state}. Only Active fighters Brace.")
    if Condition.BRACED in fighter.conditions:
        raise UserError(f"{fighter.name} is already Braced.")
    turns.spend(play, fighter)
    play.tell(event("action.braced", who=play.put(fighter.suffering(Condition.BRACED))))


def recover(play: Play, move: Recover) -> None:
    old, battle = play.fighter(move.fighter_id), play.battle_of(move.fighter_id)
    now = battle.activation if battle and old.id not in battle.neutral_ids else None
    if old.state is not State.DOWNED:
        raise UserError(f"Only a Downed fighter can Recover, and {old.name} is {old.state}.")
    if now and now.fighter_id == old.id and now.recovered:
        raise UserError(f"{old.name} has already rolled to Recover in this activation.")
    turns.spend(play, old)
    face = play.dice.roll(SIDES)
    new = replace(old, health=health.recover(face))
    play.tell(event("roll.recover", faces=[face], action=face == SIDES, **wounds.change(old, new)))
    wounds.put(play, new)
    if now and face == SIDES:
        play.update(activation=replace(now, left=1, recovered=True))


def help_up(play: Play, move: Help) -> None:
    old = play.fighter(move.target_ids[0] if len(move.target_ids) == 1 else 0)
    if old.state not in (State.DOWNED, State.STUNNED):
        raise UserError(f"Help is for a Downed or Stunned friend; {old.name} is {old.state}.")
    if move.fighter_id or play.battle_of(old.id):
        helper = play.fighter(move.fighter_id)
        near = play.on_field(play.friend_ids(helper)) if play.battle else [old]
        if helper.state is not State.ACTIVE or old not in near:
            raise UserError("Name an Active friend on the same field as the helper.")
        turns.spend(play, helper)
    face = play.dice.roll(SIDES)
    new = replace(old, health=health.help_up(old.health, face))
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
    turns.spend(play, fighter)
    target, rolls = targets[0], []
    for each in () if target.state is State.STUNNED else (fighter, target):
        rolled = {"faces": [play.dice.roll(SIDES)], "value": each.value(attribute)}
        rolls.append(event("roll.hurl", who=each, attribute=attribute, **rolled))
        play.tell(rolls[-1])
    totals = [each["faces"][0] + each["value"] for each in rolls]
    won = not rolls or health.hurls(totals[0], totals[1], target.state)
    play.tell(event("action.hurled", who=fighter, target=target, rolls=rolls, won=won))


def search(play: Play, move: Search) -> None:
    """Its side keeps what it finds."""
    fighter, battle = play.fighter(move.fighter_id), play.live
    side = battle.side_of(fighter.id)
    if side is None or fighter.handler or fighter.state is not State.ACTIVE:
        raise UserError(f"{fighter.name} cannot Loot now.")
    turns.spend(play, fighter)
    faces = play.dice.roll(SIDES), play.dice.roll(SIDES)
    row = league.loot(faces, helped=move.helped)
    found = Loot.of(row)
    goods = {"crowns": found.crowns, "relics": found.relics, "items": found.items, "trap": row.trap}
    play.tell(event("roll.loot", who=fighter, faces=faces, helped=move.helped, **goods))
    play.update_side(side, loot=battle.sides[side].loot + found)
    if row.trap:
        trap = Attack(id=play.new_id(), battle_id=battle.id, target_battle_id=battle.id)
        trap = replace(trap, target_id=fighter.id, hits_on_the_table=Hits(*league.TRAP_HITS, 0))
        defences.roll_defence(play, trap, UNGUARDED)


def edit(play: Play, move: Edit) -> None:
    """It may end the battle, but moves no turn on, so that it can be undone."""
    if move.fighter_id in play.live.in_doubt and move.old.health != move.new.health:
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
