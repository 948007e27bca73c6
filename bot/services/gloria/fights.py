"""Starting and ending a fight, and taking turns in it."""

from dataclasses import replace

from bot.errors import NotAllowed, NotFound, Outdated, Stale, UserError
from bot.formats.gloria.stats import stat_names
from bot.formats.text import read_name
from bot.models.change import Topic
from bot.models.gloria.character import Character
from bot.models.gloria.fight import Fight, fight_in
from bot.models.gloria.fight_view import FightView, Press
from bot.models.gloria.test import Rolled
from bot.rules.events import event
from bot.rules.gloria.order import Turn, following, preceding
from bot.rules.gloria.skills import Prism
from bot.services import sheets
from bot.services.gloria import characters, rolling
from bot.services.gloria.fight_views import view
from bot.services.scope import Scope

_UNNAMED = "The fight"


def start(scope: Scope, name: str | None, test: str | None) -> FightView:
    """GMs only. Opens a fight in this channel or thread, for people to join."""
    scope.require_gm()
    attributes = (each for sheet in characters.party(scope) for each in sheet.attributes)
    fight = Fight(
        id=scope.new_id(),
        channel_id=scope.actor.channel_id,
        gm_id=scope.user_id,
        name=read_name(name or _UNNAMED),
        test=str(stat_names(*attributes).find(test) if test else Prism.REFLEXES),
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


def next_turn(scope: Scope, press: Press | None) -> tuple[FightView, list[str]]:
    """A GM begins the fight or passes the turn on. Returns the hidden foes passed over, too."""
    scope.require_gm()
    fight = _pressed(scope, press) if press else find(scope, None)
    moved = _advance(scope, fight)
    assert moved.turn
    passed = [
        each.name
        for each in fight.everyone(scope)
        for turn in (Turn(moved.turn.round - back, each.place) for back in (0, 1))
        if each.hidden and turn.round and not moved.turn < turn
        if fight.turn is None or fight.turn < turn
    ]
    return view(scope, moved), passed


def end_turn(scope: Scope, press: Press) -> FightView:
    """The player whose turn it is, or a GM, passes it on."""
    fight = _pressed(scope, press)
    _whose_turn(scope, fight)
    return view(scope, _advance(scope, fight))


def back(scope: Scope, press: Press) -> FightView:
    """A GM goes back one turn. Conditions that ran out with it are in force again."""
    scope.require_gm()
    fight = _pressed(scope, press)
    turn = fight.turn and preceding(fight.turn, (each.place for each in fight.seen(scope)))
    return view(scope, _go_to(scope, fight, turn))


def roll(scope: Scope, press: Press, test: str) -> tuple[Rolled, FightView]:
    """A test for the character whose turn it is."""
    fight = _pressed(scope, press)
    rolled = rolling.roll_from_sheet(scope, _whose_turn(scope, fight).id, test)
    return rolled, view(scope, _go_to(scope, fight, fight.turn))


def find(scope: Scope, fight_id: int | None) -> Fight:
    """The fight behind a button, or with no id the one here."""
    if fight_id is None:
        fight = fight_in(scope, scope.actor.channel_id)
        if fight is None:
            raise NotFound("No fight is on here. A GM begins one with /fight start.")
    elif (fight := scope.get(Fight, fight_id)) is None:
        raise Stale("That fight is over, or belongs to another campaign.")
    return replace(fight, turn=fight.now(scope))


def keep(scope: Scope, fight: Fight) -> Fight:
    """Store the fight once its order has changed, so that its card follows those in it."""
    now, seen = fight.now(scope), fight.seen(scope)
    ids = (each for one in seen for each in (one.id, one.character_id * (not one.foe)) if each)
    step = fight.step + (now != fight.turn)
    # The last to leave stay listed, as an undo may bring them back.
    shown = tuple(dict.fromkeys((*ids, *fight.shown_ids)))[:100]
    return scope.put(replace(fight, turn=now, step=step, shown_ids=shown))


def _pressed(scope: Scope, press: Press) -> Fight:
    fight = find(scope, press.fight_id)
    if (press.step, press.seat) != (fight.step, fight.turn.place.seat if fight.turn else 0):
        raise Outdated("The fight has moved on since that card.", fight)
    return fight


def _whose_turn(scope: Scope, fight: Fight) -> Character:
    acting = [each for each in fight.acting(scope) if not each.foe]
    if not acting:
        raise Outdated("It is no character's turn.", fight)
    sheet = scope.need(Character, acting[0].character_id)
    if not sheets.controls(scope, sheet):
        raise NotAllowed(f"It is {acting[0].name}'s turn. Out of turn, roll with /roll.")
    return sheet


def _advance(scope: Scope, fight: Fight) -> Fight:
    places = [each.place for each in fight.seen(scope)]
    if not places:
        raise UserError("Nobody is there to take a turn. Players press Join, and a GM adds foes.")
    turn = following(fight.turn, places) if fight.turn else Turn(1, places[0])
    return _go_to(scope, fight, turn)


def _go_to(scope: Scope, fight: Fight, turn: Turn | None) -> Fight:
    return keep(scope, replace(fight, turn=turn, step=fight.step + 1))
