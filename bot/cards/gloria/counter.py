"""Counters: their − and + buttons, their list, and the announcement of a change."""

from collections.abc import Mapping

from bot.cards.actions import Row, Verb, button, menu, option, page_buttons
from bot.cards.card import Card, Section, paged_embed
from bot.cards.events import told
from bot.cards.text import clip, dotted, escape, lines, short
from bot.models.gloria.counter import PARTY, Counted, Counters, key_of
from bot.rules.gloria.character import Count

_SIDE_BY_SIDE = 2


def counter_lines(counters: Mapping[str, Count]) -> list[str]:
    return [f"{escape(name)} **{count}**" for name, count in counters.items()]


def counter_rows(
    counters: Mapping[str, Count], holder_id: int, page: int, picked: int, turns: Row
) -> list[Row]:
    """Two rows, with the page's `turns`. Past two counters, a menu picks whose − and + show."""

    def steps(name: str) -> Row:
        numbers = holder_id, page, key_of(name), counters[name].value
        return [
            button(f"{sign} {clip(name, 24)}", Verb.STEP_COUNTER, *numbers, up)
            for up, sign in enumerate("−+")
        ]

    if len(counters) <= _SIDE_BY_SIDE:
        return [[each for name in counters for each in steps(name)], turns]
    shown = next((name for name in counters if key_of(name) == picked), next(iter(counters)))
    options = (
        option(f"{name} {count}", key_of(name), picked=name == shown)
        for name, count in counters.items()
    )
    return [
        menu("Pick a counter…", options, Verb.PICK_COUNTER, holder_id, page),
        steps(shown) + turns,
    ]


def counters_card(counters: Counters, page: int = 0, picked: int = 0, news: str = "") -> Card:
    sections: list[Section] = [("Shared by the party", counter_lines(counters.shared))]
    sections += [(escape(name), counter_lines(c.counters)) for name, c in counters.characters]
    pages = paged_embed("", sections, page)
    turns = page_buttons(pages, Verb.PICK_COUNTER, PARTY)
    refills = (option(name, key_of(name)) for name in counters.refillable)
    rows = [
        *counter_rows(counters.shared, PARTY, pages.number, picked, turns),
        menu("Refill for everybody…", refills, Verb.REFILL_COUNTER),
    ]
    shared = ", ".join(f"{short(name)} {count}" for name, count in counters.shared.items())
    text = (
        f"The party shares: {shared}"
        if shared
        else ("The party shares no counter. Start one with `/counter set party:True`.")
    )
    return Card(dotted(text, news), pages.items[0], rows, private=True)


def counted_card(counted: Counted, by: str) -> Card:
    """A shared counter is anyone's to change, so its card says who did."""
    holder = counted.holder
    change = f"{escape(counted.name)} {told(counted.move)}"
    text = dotted(_whose(counted), change, "" if holder else f"by {escape(by)}")
    return Card(text, private=bool(holder and holder.secret))


def _whose(counted: Counted) -> str:
    return escape(counted.holder.name) if counted.holder else "The party"


def refilled_card(filled: list[Counted]) -> Card:
    moves = (f"{_whose(each)}: {told(each.move)}" for each in filled)
    return Card(lines(f"{escape(filled[0].name)} is refilled for everybody.", *moves))
