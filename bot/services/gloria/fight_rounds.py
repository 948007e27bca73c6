"""What a change of turn brings: a new order, and word of hidden foes."""

from dataclasses import replace

from bot.formats.gloria.stats import stat_names
from bot.models.change import Topic
from bot.models.gloria.character import Character
from bot.models.gloria.fight import ORDER, Combatant, Fight
from bot.rules.events import event
from bot.rules.gloria.order import Held, comes_between, following, turn_of
from bot.rules.gloria.test import roll_test
from bot.services.gloria import rolling
from bot.services.gloria.fight_views import name_of
from bot.services.scope import Scope


def rerolled(scope: Scope, fight: Fight) -> Fight:
    """A fight whose round has just begun, with the new order that it may be owed."""
    if not (fight.reroll and fight.turn and fight.turn.round > fight.rolled_for):
        return fight
    number = fight.turn.round
    totals: dict[object, int] = {}
    party = []
    for one in (each for each in fight.everyone(scope) if not each.defeated):
        handful = (one.order, one.character_id, one.name.rstrip("0123456789 "), one.foe)
        if handful not in totals:
            totals[handful] = _total(scope, fight, one)
        held = Held(number - 1, one.during(number - 1).total)
        new = replace(one, order=totals[handful], held=held, step=one.step + 1)
        if one.foe:
            scope.put(new)
        else:
            party.append(new)
    places = [
        event("fight.place", who=scope.need(Character, c.character_id), order=c.order)
        for c in party
    ]
    scope.record(Topic.SCENE, event("fight.rerolled", round=number, places=places), *party)
    first = min(turn_of(each, number) for each in fight.standing(scope))
    return replace(fight, turn=first, rolled_for=number)


def due(scope: Scope, fight: Fight) -> tuple[str, ...]:
    """The hidden foes whose place has gone by since a GM was last told."""
    now = fight.turn
    return tuple(
        c.name for c in _lurking(scope, fight) if now and comes_between(c, fight.warned, now)
    )


def coming(scope: Scope, fight: Fight) -> tuple[tuple[str, str], ...]:
    """The hidden foes that players will pass by themselves, each with whom it follows.

    A GM is told beforehand, since a ping at the time would tell the table too.
    """
    if not (lurking := _lurking(scope, fight)):
        return ()
    found, turn, standing = [], fight.turn, fight.standing(scope)
    for _ in standing:
        if not (turn and turn.place.seat):
            break
        after = following(turn, standing)
        if fight.reroll and after.round > fight.rolled_for:  # nobody knows that order yet
            after = replace(after, place=replace(after.place, total=ORDER + 1, seat=0))
        name = name_of(scope, fight.acting(scope, turn)[0])
        found += [(c.name, name) for c in lurking if comes_between(c, turn, after)]
        turn = after
    return tuple(found)


def _lurking(scope: Scope, fight: Fight) -> list[Combatant]:
    return [each for each in fight.everyone(scope) if each.hidden and not each.defeated]


def _total(scope: Scope, fight: Fight, one: Combatant) -> int:
    """It is not in the roll log, where it would be put down to whoever ended the round."""
    bonus = 0
    if sheet := scope.get(Character, one.character_id):
        stat = stat_names(*sheet.attributes).exact(fight.test)
        if stat is None:
            return one.order
        bonus = sum(part.amount for part in rolling.parts_of(scope, sheet, stat, 0))
    return min(roll_test(scope.dice, bonus, None).total, ORDER)
