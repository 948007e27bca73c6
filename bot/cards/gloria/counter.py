"""Counters: their − and + buttons, their list, and the announcement of a change."""

from collections.abc import Mapping
from itertools import groupby

from bot.cards.actions import Row, Verb, button, menu, option, page_buttons
from bot.cards.card import Card, Section, embed, paged_embed
from bot.cards.events import told
from bot.cards.text import clip, dotted, escape, lines, short
from bot.formats.names import fold
from bot.models.gloria.counter import EVERY_COUNTER, Counted, Counters, Holder, Shared, key_of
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
    what = "clock" if holder_id == Shared.GMS else "counter"
    shown = next((name for name in counters if key_of(name) == picked), next(iter(counters)))
    options = (
        option(f"{name} {count}", key_of(name), picked=name == shown)
        for name, count in counters.items()
    )
    return [
        menu(f"Pick a {what}…", options, Verb.PICK_COUNTER, holder_id, page),
        steps(shown) + turns,
    ]


def counters_card(counters: Counters, page: int = 0, picked: int = 0, news: str = "") -> Card:
    sections: list[Section] = [
        ("Hidden clocks", counter_lines(counters.clocks)),
        ("Shared by the party", counter_lines(counters.shared)),
    ]
    sections += [(escape(name), counter_lines(c.counters)) for name, c in counters.characters]
    pages = paged_embed("", sections, page)
    turns = page_buttons(pages, Verb.PICK_COUNTER, Shared.PARTY)
    refills = [option(name, key_of(name)) for name in counters.refillable]
    refills[:0] = [option("Every counter", EVERY_COUNTER)] * (len(refills) > 1)
    rows = [
        *counter_rows(counters.clocks, Shared.GMS, pages.number, picked, []),
        *counter_rows(counters.shared, Shared.PARTY, pages.number, picked, turns),
        menu("Refill for everybody…", refills, Verb.REFILL_COUNTER),
    ]
    shared = ", ".join(f"{short(name)} {count}" for name, count in counters.shared.items())
    text = (
        f"The party shares: {shared}"
        if shared
        else ("The party shares no counter. Start one with `/counter set party:True`.")
    )
    clocks = ", ".join(f"{short(name)} {count}" for name, count in counters.clocks.items())
    text = lines(clocks and f"Hidden clocks: {clocks}", text)
    return Card(dotted(text, news), pages.items[0], rows, private=True)


def counted_card(counted: Counted, by: str) -> Card:
    """A shared counter is anyone's to change, so its card says who did."""
    signed = f"by {escape(by)}" if counted.holder is Shared.PARTY else ""
    return Card(dotted(_line(counted), signed), private=counted.secret)


def given_card(loss: Counted, gain: Counted, by: str) -> Card:
    """An NPC's side of a gift is for the GM, in the private answer."""
    sides = [
        dotted(_line(each), f"by {escape(by)}" * (each.holder is Shared.PARTY))
        for each in (loss, gain)
    ]
    if not (loss.secret or gain.secret):
        return Card(lines(*sides))
    seen = [line for line, each in zip(sides, (loss, gain), strict=True) if not each.secret]
    return Card(lines(*sides), private=True).then(*map(Card, seen))


def refilled_card(filled: list[Counted]) -> Card:
    if len({fold(each.name) for each in filled}) > 1:
        holders = groupby(filled, lambda each: each.holder)
        sections = [(_whose(holder), list(map(_change, its))) for holder, its in holders]
        return Card("Every counter is refilled for everybody.", embed(sections=sections))
    moves = (f"{_whose(each.holder)}: {told(each.move)}" for each in filled)
    return Card(lines(f"{escape(filled[0].name)} is refilled for everybody.", *moves))


def _line(counted: Counted) -> str:
    return dotted(_whose(counted.holder), _change(counted))


def _change(counted: Counted) -> str:
    return f"{escape(counted.name)} {told(counted.move)}"


def _whose(holder: Holder) -> str:
    if isinstance(holder, Shared):
        return "The party" if holder is Shared.PARTY else "Hidden clock"
    return escape(holder.name)
