"""What a GM does to someone in a fight. All but a roll can be undone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.errors import Outdated, Stale, UserError
from bot.formats.differences import differences
from bot.formats.gloria.stats import make_modifier
from bot.formats.lists import find_all
from bot.formats.names import Names, fold, numbered, plain_names
from bot.formats.text import at_most, in_range, read_name
from bot.models.change import Topic
from bot.models.gloria.fight import CONDITIONS, HARM, ROUNDS, Combatant, Condition, Fight
from bot.models.gloria.fight_view import Done, FightView
from bot.models.gloria.test import Pressed, Rolled, Test
from bot.models.record import NOBODY, Record
from bot.rules.events import Event, event
from bot.rules.gloria.order import last_round
from bot.services.gloria import fight_roster, fights, rolling
from bot.services.gloria.fight_views import name_of, view
from bot.services.scope import Scope


@dataclass(frozen=True, slots=True)
class Picked:
    """Someone behind a button, as of which change to them."""

    id: int
    step: int


Who = str | Picked
_Edit = tuple[Combatant, list[Event]]
"""Someone as they are to be, and what has changed."""


def look(scope: Scope, entry_id: int) -> FightView:
    """The whole fight that someone is in, for a GM. Nothing changes."""
    scope.require_gm()
    return fights.peek(scope, _by_id(scope, entry_id).fight_id)


def picked(scope: Scope, one: Combatant) -> tuple[FightView, int]:
    """As `look`, with whom to show the tools for."""
    return look(scope, one.id), one.id


def harm(scope: Scope, who: Who, amount: int) -> Done:
    """Add to the count of each, or with a negative amount take from it, down to 0."""
    fight, found = _find_all(scope, who)
    edits = [edit for one in found if (edit := _harmed(one, amount))[1]]
    if not edits:
        raise UserError(f"That leaves {found[0].name}'s harm at {found[0].harm}.")
    return _save(scope, fight, *edits)


async def harm_from_roll(scope: Scope, roll_id: int) -> Done:
    """One harm to the foe that a test was aimed at, once."""
    scope.require_gm()
    _, test, pressed = await rolling.behind_button(scope, roll_id)
    one = _by_id(scope, test.foe.id if test.foe else NOBODY)
    if test.outcome.failed:
        raise Outdated("That test failed. Any harm can be added here.", one)
    if pressed.harm:
        raise Outdated("That roll's harm is already counted. Add any more here.", one)
    used = replace(scope.put(pressed), harm=True)  # so that an undo frees the button
    return _save(scope, fights.find(scope, one.fight_id), _harmed(one, 1), follows=[used])


async def harm_rejudged(scope: Scope, roll_id: int, old: Test, new: Test) -> None:
    """The harm counted from a test goes if it is judged a failure, and comes back if it is not."""
    one = scope.get(Combatant, new.foe.id) if new.foe else None
    if one is None or old.outcome.failed == new.outcome.failed:
        return
    if (pressed := await scope.fetch(Pressed, roll_id)) and pressed.harm:
        edit = _harmed(one, -1 if new.outcome.failed else 1)
        _save(scope, fights.find(scope, one.fight_id), edit, final=True)


def amend(
    scope: Scope, who: Who, name: str, order: int, total: int, tn: int | None, limit: int | None
) -> Done:
    """Set the place and the harm, and a foe's name, TN and limit."""
    fight, one = _find(scope, who)
    fight_roster.check_numbers(total, order, tn, limit)
    new = replace(one.moved(order, fight.turn), harm=total)
    new = replace(new, name=read_name(name), tn=tn, limit=limit) if one.foe else new
    if new == one:
        raise UserError(f"That changes nothing about {one.name}.")
    return _save(scope, fight, _edit(one, new))


def afflict(scope: Scope, who: Who, name: str, modifier: int, rounds: int | None) -> Done:
    """Lay a condition on each, in place of any with that name."""
    fight, found = _find_all(scope, who)
    made = make_modifier(name, modifier)
    if rounds is not None:
        in_range(rounds, 1, ROUNDS, "Rounds")

    def laid(one: Combatant) -> _Edit:
        name = plain_names("condition", one.conditions).exact(made.name) or made.name
        last = last_round(fight.turn, one, rounds) if rounds else None
        kept = one.conditions if len(one.conditions) < CONDITIONS else one.in_force(fight.turn)
        conditions = kept | {name: Condition(made.amount, last, rounds)}
        at_most(len(conditions), CONDITIONS, f"conditions on {one.name}")
        told = event("fight.condition", name=name, amount=made.amount, rounds=rounds or 0)
        return replace(one, conditions=conditions), [told]

    return _save(scope, fight, *map(laid, found))


def relieve(scope: Scope, who: Who, name: str) -> Done:
    """Take a condition off those who have it, before it runs out."""
    fight, found = _find_all(scope, who)
    borne = [(one, key) for one in found for key in one.in_force(fight.turn)]
    whom = found[0].name if len(found) == 1 else "any of them"
    name = plain_names(f"condition on {whom}", (key for _, key in borne)).find(name, whole=True)

    def without(one: Combatant, name: str) -> _Edit:
        left = {key: each for key, each in one.conditions.items() if key != name}
        return replace(one, conditions=left), [event("fight.relieved", name=name)]

    return _save(scope, fight, *(without(*each) for each in borne if fold(each[1]) == fold(name)))


def hide_or_reveal(scope: Scope, who: Who) -> Done:
    """A hidden foe is off the table's card, and takes no turn there."""
    fight, one = _find(scope, who)
    if not one.foe:
        raise UserError("Only a foe can be hidden.")
    if not one.hidden:
        return _save(scope, fight, (replace(one, hidden=True), [event("fight.hidden")]))
    (name,) = fight_roster.free_names(fight.everyone(scope), one.name, 1, hidden=False)
    return _save(scope, fight, (replace(one, name=name, hidden=False), [event("fight.revealed")]))


def remove(scope: Scope, who: Who) -> Done:
    """Take someone out. If it was their turn, it passes on."""
    fight, one = _find(scope, who, whole=True)
    summary = event("fight.removed", who=one)
    passed = [] if one.hidden else fights.turn_passed(scope, fight, [replace(one, hidden=True)])
    scope.change(Topic.SCENE, summary, delete=[scope.put(one)], follows=passed, secret=one.foe)
    fight = fight if one.hidden else fights.keep(scope, scope.need(Fight, fight.id), fight.turn)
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


def suggest_several(scope: Scope, typed: str) -> list[str]:
    """As `suggest`, for the last name of a list."""
    before, comma, last = typed.rpartition(",")
    listed = {fold(each) for each in before.split(",")}
    names = (each for each in suggest(scope, last.strip()) if fold(each) not in listed)
    lists = (f"{before}{comma} {name}".strip() for name in names)
    return [each for each in lists if len(each) <= 100]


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


def _find_all(scope: Scope, who: Who) -> tuple[Fight, list[Combatant]]:
    if isinstance(who, Picked):
        fight, one = _find(scope, who)
        return fight, [one]
    scope.require_gm()
    fight = fights.find(scope, None)
    found = {c.id: replace(c, name=name_of(scope, c)) for c in find_all(who, _names(scope, fight))}
    if not found:
        raise UserError("Name someone in the fight, or several with commas between.")
    return fight, list(found.values())


def _harmed(one: Combatant, amount: int) -> _Edit:
    return _edit(one, replace(one, harm=in_range(max(0, one.harm + amount), 0, HARM, "Harm")))


def _edit(old: Combatant, new: Combatant) -> _Edit:
    fell = new.defeated and not old.defeated
    return new, differences(old, new) + [event("fight.defeated")] * fell


def _save(
    scope: Scope, fight: Fight, *edits: _Edit, follows: Sequence[Record] = (), final: bool = False
) -> Done:
    """As one change, which is a secret if any foe is in it."""
    told = [event("record.changed", who=one, changes=what) for one, what in edits]
    summary = told[0] if len(told) == 1 else event("fight.several", each=told)
    changed = [replace(one, step=one.step + 1) for one, _ in edits]
    secret = any(one.foe for one in changed)
    unseen = all(one.hidden and _by_id(scope, one.id).hidden for one in changed)
    passed = [] if unseen else fights.turn_passed(scope, fight, changed)
    scope.change(
        Topic.SCENE, summary, *changed, follows=[*passed, *follows], secret=secret, final=final
    )
    fight = fight if unseen else fights.keep(scope, scope.need(Fight, fight.id), fight.turn)
    return Done(summary, secret, view(scope, fight, full=True), changed[0].id)
