"""The words for an event. They are plain text, which the card that shows them escapes.

A template is a format string. It can also count (`{n:Crown}` is `3 Crowns`, and `{n:+Crown}` has
the sign), and it joins a list with commas. Where that will not do, it is a function that takes the
values, already worded unless they are numbers.
"""

from collections.abc import Callable
from contextlib import suppress
from string import Formatter
from typing import Any

from bot.cards import words
from bot.cards.gloria import words as gloria
from bot.cards.noctvale.words import battle, effects, league, roster
from bot.cards.text import plural
from bot.rules.events import Event, Named

Template = str | Callable[..., str]

WORDS: dict[str, Template] = words.WORDS | gloria.WORDS | roster.WORDS | battle.WORDS | league.WORDS
WORDS |= effects.WORDS
THROWS: dict[str, tuple[Template, Template, Template]] = (
    battle.THROWS | effects.THROWS | league.THROWS
)
"""For the roll log: what was rolled, how, and what came of it."""


def told(what: Event | str) -> str:
    """A sentence that an older release stored is shown as it is."""
    return what if isinstance(what, str) else _filled(WORDS.get(what.code, what.code), what)


def throw_told(what: Event) -> list[str]:
    return [_filled(each, what) for each in THROWS.get(what.code, (what.code, "", ""))]


def fill(template: Template, what: Event) -> str:
    """Raises if the values do not fit. The tests try it on every event that the bot makes."""
    values = {key: _worded(value) for key, value in what.values.items()}
    if isinstance(template, str):
        return _COUNTING.format(template, **values)
    return str(template(**values))


def _filled(template: Template, what: Event) -> str:
    if what.code in WORDS or what.code in THROWS:
        # A file can hold any code, with any values.
        with suppress(ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            return fill(template, what)
    return what.code


def _worded(value: object) -> object:
    if isinstance(value, tuple):
        return [_worded(each) for each in value]
    if isinstance(value, Named):
        return value.name or "someone"
    return told(value) if isinstance(value, Event) else value


class _Counting(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:  # noqa: ANN401
        if isinstance(value, list):
            return ", ".join(map(str, value))
        if (noun := format_spec.removeprefix("+"))[1:].isalpha():
            sign = "-" if value < 0 else "+" * (noun != format_spec)
            return sign + plural(abs(value), noun)
        return format(value, format_spec)


_COUNTING = _Counting()
