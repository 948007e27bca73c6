"""Fights as each audience may see them. Every secret of a fight is withheld here."""

from itertools import groupby

from bot.models.gloria.character import Character
from bot.models.gloria.fight import Combatant, Fight
from bot.models.gloria.fight_view import Borne, Entry, FightView
from bot.rules.gloria.order import Turn, comes_between, may_delay, preceding, settled
from bot.services.scope import Scope


def view(scope: Scope, fight: Fight, *, full: bool = False) -> FightView:
    """`full` is for a GM's eyes. Anyone else gets no number of a foe's, and no hidden foe."""
    standing = fight.standing(scope)
    now = fight.turn and settled(fight.turn, standing)
    number = now.round if now else 0
    last = now and preceding(now, standing)
    listed = fight.everyone(scope) if full else fight.seen(scope)
    listed.sort(key=lambda each: each.during(number).rank)
    turns = (together for _, together in groupby(listed, lambda each: each.during(number)))
    target = target_of(scope, fight) if any(each.target_id for each in standing) else None
    return FightView(
        id=fight.id,
        name=fight.name,
        test=fight.test,
        round=number,
        step=fight.step,
        turns=tuple(tuple(_entry(scope, each, now, last, full) for each in turn) for turn in turns),
        lapsed=_lapsed(scope, standing, now, last),
        card=fight.card,
        reroll=fight.reroll,
        may_delay=bool(now and may_delay(now, standing)),
        target_id=target.id if target else 0,
    )


def target_of(scope: Scope, fight: Fight) -> Combatant | None:
    """The foe picked by the character whose turn it is, while it stands in sight."""
    picked = {each.target_id for each in fight.acting(scope) if each.target_id}
    return next((c for c in fight.targets(scope) if c.id in picked), None) if picked else None


def name_of(scope: Scope, one: Combatant) -> str:
    """A character goes by the name that its sheet has now."""
    sheet = None if one.foe else scope.get(Character, one.character_id)
    return (sheet or one).name


def _entry(scope: Scope, one: Combatant, now: Turn | None, last: Turn | None, full: bool) -> Entry:
    round = now.round if now else 0
    place, defeated, delayed = one.during(round), one.defeated, one.delayed(round)
    known = full or not one.foe

    def number(value: int | None) -> int | None:
        return value if known else None

    return Entry(
        id=one.id,
        name=name_of(scope, one),
        foe=one.foe,
        hidden=one.hidden,
        acting=bool(now and now.place == place and not (one.hidden or defeated)),
        defeated=defeated,
        delayed=delayed,
        moves=known and place != one.place and not delayed,
        due=bool(now and one.hidden and not defeated and comes_between(one, last, now)),
        order=number(one.order),
        harm=number(one.harm),
        tn=number(one.tn),
        limit=number(one.limit),
        conditions=tuple(
            Borne(name, number(each.modifier), number(one.rounds_left(each, now)))
            for name, each in one.in_force(now).items()
        ),
        has_sheet=bool(number(one.character_id)),
        step=number(one.step),
    )


def _lapsed(
    scope: Scope, seen: list[Combatant], now: Turn | None, last: Turn | None
) -> tuple[tuple[str, str], ...]:
    return tuple(
        (name_of(scope, each), name)
        for each in seen
        if last and each.conditions
        for name in each.in_force(last)
        if name not in each.in_force(now)
    )
