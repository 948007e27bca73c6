"""The evening in one card."""

from bot.cards.card import Card, Section, embed
from bot.cards.events import told
from bot.cards.gloria.roll import result
from bot.cards.text import dotted, first_line, lines, plural, short
from bot.models.gloria.recap import Recap
from bot.models.gloria.test import TestView
from bot.rules.events import Event

_ROLLS = 4
_EVENTS = 6
_ZONE_HINT = "-# That time was read as UTC. For your own, try `8pm UTC-5` or `tonight`."


def recap_card(recap: Recap | None) -> Card:
    if recap is None:
        return Card("Nothing to recap: the table saw no play in that time.", private=True)
    counts = {
        "roll": recap.rolls,
        "great roll": len(recap.great),
        "Epic Fail": len(recap.epic_fails),
    }
    text = lines(
        f"**Recap since <t:{recap.start.timestamp():.0f}:f>**",
        dotted(
            *(plural(count, noun) for noun, count in counts.items() if count),
            *(subject for subject, events in recap.events.items() if events),
        ),
        "That is as far back as one recap reads." if recap.cut_short else "",
        _ZONE_HINT if recap.assumed_utc else "",
    )
    sections = [
        _rolls("Great rolls", recap.great),
        _rolls("Epic Fails", recap.epic_fails),
        *(_events(*subject) for subject in recap.events.items()),
    ]
    return Card(text, embed(sections=sections))


def _rolls(heading: str, tests: list[TestView]) -> Section:
    more = len(tests) - _ROLLS
    return heading, [*map(_roll, tests[:_ROLLS]), f"…and {more} more" if more > 0 else ""]


def _roll(test: TestView) -> str:
    note = f"“{short(told(test.note), 50)}”" if test.note else ""
    return dotted(f"**{short(test.name)}**", f"{short(test.label)}: {result(test)}", note)


def _events(heading: str, events: list[Event | str]) -> Section:
    earlier = len(events) - _EVENTS
    latest = (short(first_line(told(each)), 140) for each in events[-_EVENTS:])
    return heading, [f"{earlier} earlier, and then:" if earlier > 0 else "", *latest]
