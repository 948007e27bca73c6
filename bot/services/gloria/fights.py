"""Starting and ending a fight, and taking turns in it."""

from dataclasses import replace

from bot.errors import NotAllowed, NotFound, Outdated, Stale, UserError
from bot.formats.gloria.stats import stat_names
from bot.formats.text import read_name
from bot.models.change import Topic
from bot.models.gloria.character import Character
from bot.models.gloria.fight import Combatant, Fight, fight_in
from bot.models.gloria.fight_view import FightView, Press, Turned
from bot.models.gloria.test import Rolled
from bot.rules.events import event
from bot.rules.gloria.order import (
    DELAYED,
    Held,
    Turn,
    following,
    may_delay,
    preceding,
    settled,
    turn_of,
)
from bot.rules.gloria.skills import Prism
from bot.services import sheets
from bot.services.gloria import characters, fight_rounds, rolling
from bot.services.gloria.fight_views import target_of, view
from bot.services.scope import Scope

UNNAMED = "The fight"


def start(scope: Scope, name: str | None, test: str | None, reroll: bool = False) -> FightView:
    """GMs only. Opens a fight in this channel or thread, for people to join."""
    scope.require_gm()
    attributes = (each for sheet in characters.party(scope) for each in sheet.attributes)
    fight = Fight(
        id=scope.new_id(),
        channel_id=scope.actor.channel_id,
        gm_id=scope.user_id,
        name=read_name(name or UNNAMED),
        test=str(stat_names(*attributes).find(test) if test else Prism.REFLEXES),
        reroll=reroll,
    )
    scope.change(Topic.FIGHT, event("fight.began", name=fight.name), fight)
    return view(scope, fight)


def end(scope: Scope, fight_id: int | None) -> FightView:
    """GMs only. Returns the fight as it stood. Its conditions end with it."""
    scope.require_gm()
    fight = find(scope, fight_id)
    last = view(scope, fight)
    party, foes = ([each for each in last.entries if each.foe is foe] for foe in (False, True))
    summary = event("fight.ended", name=fight.name, rounds=last.round, party=party, foes=foes)
    scope.change(Topic.FIGHT, summary, delete=[fight])
    return last


def show(scope: Scope) -> tuple[FightView, bool]:
    """The fight here, and whether the caller is only an onlooker."""
    fight = find(scope, None)
    mine = {sheet.id for sheet in sheets.owned(scope, Character)}
    takes_part = any(not each.foe and each.character_id in mine for each in fight.seen(scope))
    return view(scope, fight), not (takes_part or scope.is_gm)


def peek(scope: Scope, fight_id: int) -> FightView:
    """The fight with nothing hidden, for a GM. Nothing changes."""
    scope.require_gm()
    return view(scope, find(scope, fight_id), full=True)


def next_turn(scope: Scope, press: Press | None) -> Turned:
    """A GM begins the fight or passes the turn on."""
    scope.require_gm()
    return _advance(scope, _pressed(scope, press) if press else find(scope, None))


def end_turn(scope: Scope, press: Press) -> Turned:
    """The player whose turn it is, or a GM, passes it on."""
    fight = _pressed(scope, press)
    if press.seat:
        _whose_turn(scope, fight)
    elif not scope.is_gm:
        raise NotAllowed("It is the foes' turn. Only a GM can end it.")
    return _advance(scope, fight)


def delay(scope: Scope, press: Press) -> Turned:
    """The character whose turn it is acts last in this round."""
    fight = _pressed(scope, press)
    one = _whose_turn(scope, fight)
    if not (fight.turn and may_delay(fight.turn, fight.standing(scope))):
        raise Outdated("Nobody is left to wait for in this round.", fight)
    scope.put(replace(one, held=Held(fight.turn.round, DELAYED)))
    return _advance(scope, fight)


def back(scope: Scope, press: Press) -> Turned:
    """A GM goes back one turn. A delay is taken back, and conditions that ran out return."""
    scope.require_gm()
    fight = _pressed(scope, press)
    turn, standing = fight.turn, fight.standing(scope)
    if turn:
        waiting = [replace(each, held=None) for each in standing if each.delayed(turn.round)]
        turn = preceding(turn, standing + waiting)
        for one in waiting:
            if turn and one.place == turn.place and fight.turn and turn.round == fight.turn.round:
                scope.put(one)
    return Turned(view(scope, _go_to(scope, replace(fight, warned=turn), turn)))


def aim(scope: Scope, press: Press, foe_id: int) -> FightView:
    """Pick the foe, or with 0 none, for this character's tests from the card from now on."""
    fight = _pressed(scope, press)
    one = _whose_turn(scope, fight)
    if foe_id and foe_id not in (each.id for each in fight.targets(scope)):
        raise Outdated("That foe is no longer a target.", fight)
    scope.put(replace(one, target_id=foe_id))
    return view(scope, fight)


def roll(scope: Scope, press: Press, test: str) -> tuple[Rolled, FightView]:
    """A test for the character whose turn it is, at the foe that they have picked."""
    fight = _pressed(scope, press)
    one = _whose_turn(scope, fight)
    rolled = rolling.roll_from_sheet(scope, one.character_id, test, target_of(scope, fight))
    return rolled, view(scope, _go_to(scope, fight, fight.turn))


def find(scope: Scope, fight_id: int | None) -> Fight:
    """The fight behind a button, or with no id the one here."""
    if fight_id is None:
        fight = fight_in(scope, scope.actor.channel_id)
        if fight is None:
            raise NotFound("No fight is on here. A GM begins one from /play.")
    elif (fight := scope.get(Fight, fight_id)) is None:
        raise Stale("That fight is over, or belongs to another campaign.")
    now = fight.now(scope)
    return fight if now == fight.turn else replace(fight, turn=now)


def keep(scope: Scope, fight: Fight, was: Turn | None = None) -> Fight:
    """Store the fight once its order has changed, so that its card follows those in it.

    If the turn may have passed on, give what it `was`.
    """
    if was and fight.turn and was.round < fight.turn.round:
        fight = fight_rounds.rerolled(scope, fight)
    now, seen = fight.now(scope), fight.seen(scope)
    ids = (each for one in seen for each in (one.id, one.character_id * (not one.foe)) if each)
    step = fight.step + (now != fight.turn)
    # The last to leave stay listed, as an undo may bring them back.
    shown = tuple(dict.fromkeys((*ids, *fight.shown_ids)))[:100]
    return scope.put(replace(fight, turn=now, step=step, shown_ids=shown))


def turn_passed(scope: Scope, fight: Fight, changed: list[Combatant]) -> list[Fight]:
    """The fight, if this edit moves its turn on, so that an undo gives the turn back."""
    everyone = {each.id: each for each in (*fight.standing(scope), *changed)}.values()
    standing = (each for each in everyone if not (each.hidden or each.defeated))
    turn = fight.turn and settled(fight.turn, standing)
    moved = replace(fight, turn=turn, step=fight.step + 1)
    return [moved] * (turn != scope.need(Fight, fight.id).turn)


def _pressed(scope: Scope, press: Press) -> Fight:
    fight = find(scope, press.fight_id)
    if (press.step, press.seat) != (fight.step, fight.turn.place.seat if fight.turn else 0):
        raise Outdated("The fight has moved on since that card.", fight)
    return fight


def _whose_turn(scope: Scope, fight: Fight) -> Combatant:
    acting = [each for each in fight.acting(scope) if not each.foe]
    if not acting:
        raise Outdated("It is no character's turn.", fight)
    sheet = scope.need(Character, acting[0].character_id)
    if not sheets.controls(scope, sheet):
        raise NotAllowed(f"It is {acting[0].name}'s turn. Out of turn, roll with /roll.")
    return acting[0]


def _advance(scope: Scope, fight: Fight) -> Turned:
    standing = fight.standing(scope)
    if not standing:
        raise UserError("Nobody is there to take a turn. Players press Join, and a GM adds foes.")
    turn = following(fight.turn, standing) if fight.turn else min(turn_of(c, 1) for c in standing)
    fight = _go_to(scope, fight, turn)
    if not scope.is_gm:
        return Turned(view(scope, fight))
    due, coming = fight_rounds.due(scope, fight), fight_rounds.coming(scope, fight)
    return Turned(view(scope, scope.put(replace(fight, warned=fight.turn))), due, coming)


def _go_to(scope: Scope, fight: Fight, turn: Turn | None) -> Fight:
    return keep(scope, replace(fight, turn=turn, step=fight.step + 1), was=fight.turn)
