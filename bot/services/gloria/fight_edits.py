"""What a GM does to someone in a fight. All but a roll can be undone."""

from dataclasses import dataclass, replace

from bot.errors import Outdated, Stale, UserError
from bot.formats.differences import differences
from bot.formats.gloria.stats import make_modifier
from bot.formats.names import Names, numbered, plain_names
from bot.formats.text import at_most, in_range, read_name
from bot.models.change import Topic
from bot.models.gloria.fight import CONDITIONS, HARM, ORDER, ROUNDS, Combatant, Condition, Fight
from bot.models.gloria.fight_view import Done, FightView
from bot.models.gloria.test import Rolled
from bot.rules.events import Event, event
from bot.rules.gloria.order import last_round, settled
from bot.services.gloria import fight_roster, fights, rolling
from bot.services.gloria.fight_views import name_of, view
from bot.services.scope import Scope


@dataclass(frozen=True, slots=True)
class Picked:
    """Someone behind a button, as of which change to them."""

    id: int
    step: int


Who = str | Picked


def look(scope: Scope, entry_id: int) -> FightView:
    """The whole fight that someone is in, for a GM. Nothing changes."""
    scope.require_gm()
    return fights.peek(scope, _by_id(scope, entry_id).fight_id)


def picked(scope: Scope, one: Combatant) -> tuple[FightView, int]:
    """As `look`, with whom to show the tools for."""
    return look(scope, one.id), one.id


def harm(scope: Scope, who: Who, amount: int) -> Done:
    """Add to the count, or with a negative amount take from it, down to 0."""
    fight, one = _find(scope, who)
    total = in_range(max(0, one.harm + amount), 0, HARM, "Harm")
    if total == one.harm:
        raise UserError(f"That leaves {one.name}'s harm at {total}.")
    new = replace(one, harm=total)
    return _save(scope, fight, new, *differences(one, new))


def amend(scope: Scope, who: Who, name: str, order: int, total: int) -> Done:
    """Set the place and the harm, and a foe's name. Whoever is moved gives up a turn in hand."""
    fight, one = _find(scope, who)
    new = replace(
        one,
        name=read_name(name) if one.foe else one.name,
        order=in_range(order, -ORDER, ORDER, "A place in the order"),
        harm=in_range(total, 0, HARM, "Harm"),
    )
    if new == one:
        raise UserError(f"That changes nothing about {one.name}.")
    return _save(scope, fight, new, *differences(one, new))


def afflict(scope: Scope, who: Who, name: str, modifier: int, rounds: int | None) -> Done:
    """Lay on a condition, in place of any with that name."""
    fight, one = _find(scope, who)
    made = make_modifier(name, modifier)
    name = plain_names("condition", one.conditions).exact(made.name) or made.name
    last = None
    if rounds is not None:
        last = last_round(fight.turn, one.place, in_range(rounds, 1, ROUNDS, "Rounds"))
    kept = one.conditions if len(one.conditions) < CONDITIONS else one.in_force(fight.turn)
    conditions = kept | {name: Condition(made.amount, last)}
    at_most(len(conditions), CONDITIONS, f"conditions on {one.name}")
    laid = event("fight.condition", name=name, amount=made.amount, rounds=rounds or 0)
    return _save(scope, fight, replace(one, conditions=conditions), laid)


def relieve(scope: Scope, who: Who, name: str) -> Done:
    """Take off a condition before it runs out."""
    fight, one = _find(scope, who)
    name = plain_names(f"condition on {one.name}", one.in_force(fight.turn)).find(name, whole=True)
    left = {key: each for key, each in one.conditions.items() if key != name}
    return _save(scope, fight, replace(one, conditions=left), event("fight.relieved", name=name))


def hide_or_reveal(scope: Scope, who: Who) -> Done:
    """A hidden foe is off the table's card, and takes no turn there."""
    fight, one = _find(scope, who)
    if not one.foe:
        raise UserError("Only a foe can be hidden.")
    if not one.hidden:
        return _save(scope, fight, replace(one, hidden=True), event("fight.hidden"))
    (name,) = fight_roster.free_names(fight.everyone(scope), one.name, 1, hidden=False)
    return _save(scope, fight, replace(one, name=name, hidden=False), event("fight.revealed"))


def remove(scope: Scope, who: Who) -> Done:
    """Take someone out. If it was their turn, it passes on."""
    fight, one = _find(scope, who, whole=True)
    summary = event("fight.removed", who=one)
    passed = [] if one.hidden else _turn_passed(scope, fight, one, stays=False)
    scope.change(Topic.SCENE, summary, delete=[scope.put(one)], follows=passed)
    fight = fight if one.hidden else fights.keep(scope, scope.need(Fight, fight.id))
    return Done(summary, one.foe, view(scope, fight, full=True))


def roll(scope: Scope, who: Who, test: str) -> tuple[Rolled, Done]:
    """A test from someone's sheet, under their own conditions even if others share it."""
    fight, one = _find(scope, who)
    if not one.character_id:
        raise UserError(f"{one.name} has no sheet. Roll for it with /dice.")
    if fight.channel_id != scope.actor.channel_id:
        raise UserError("Roll that in the fight's own channel, where its conditions hold.")
    # Not through `put`, whose redrawing of the table's card could tell of a hidden foe.
    scope.unit.put(scope.campaign_id, replace(fight, rolling_id=one.id))
    scope.unit.put(scope.campaign_id, replace(one, step=one.step + 1))
    rolled = rolling.roll_from_sheet(scope, one.character_id, test)
    return rolled, Done("", True, view(scope, fight, full=True), one.id)


def suggest(scope: Scope, typed: str) -> list[str]:
    """Everyone in the fight here, for GMs only."""
    scope.require_gm()
    return _names(scope, fights.find(scope, None)).suggest(typed)


def suggest_conditions(scope: Scope, typed: str) -> list[str]:
    """The conditions used in the fight here, for GMs only."""
    scope.require_gm()
    used = (name for each in fights.find(scope, None).everyone(scope) for name in each.conditions)
    return plain_names("condition", used).suggest(typed)


def _names(scope: Scope, fight: Fight) -> Names[Combatant]:
    oldest_first = sorted(fight.everyone(scope), key=lambda each: each.id)
    return Names("one in the fight", numbered((name_of(scope, c), c) for c in oldest_first))


def _by_id(scope: Scope, entry_id: int) -> Combatant:
    one = scope.get(Combatant, entry_id)
    if one is None:
        raise Stale("They have left the fight, or it is over.")
    return one


def _find(scope: Scope, who: Who, *, whole: bool = False) -> tuple[Fight, Combatant]:
    scope.require_gm()
    if isinstance(who, str):
        fight = fights.find(scope, None)
        one = _names(scope, fight).find(who, whole=whole)
    else:
        one = _by_id(scope, who.id)
        fight = fights.find(scope, one.fight_id)
        if one.step != who.step:
            raise Outdated(f"{one.name} has changed since that card.", one)
    return fight, replace(one, name=name_of(scope, one))


def _save(scope: Scope, fight: Fight, one: Combatant, *what: Event) -> Done:
    summary = event("record.changed", who=one, changes=what)
    unseen = one.hidden and _by_id(scope, one.id).hidden
    passed = [] if unseen else _turn_passed(scope, fight, one, stays=not one.hidden)
    scope.change(Topic.SCENE, summary, replace(one, step=one.step + 1), follows=passed)
    fight = fight if unseen else fights.keep(scope, scope.need(Fight, fight.id))
    return Done(summary, one.foe, view(scope, fight, full=True), one.id)


def _turn_passed(scope: Scope, fight: Fight, one: Combatant, *, stays: bool) -> list[Fight]:
    """The fight, if this edit moves its turn on, so that an undo gives the turn back."""
    places = [each.place for each in fight.seen(scope) if each.id != one.id] + [one.place] * stays
    turn = fight.turn and settled(fight.turn, sorted(places, key=lambda place: place.rank))
    moved = replace(fight, turn=turn, step=fight.step + 1)
    return [moved] * (turn != scope.need(Fight, fight.id).turn)
