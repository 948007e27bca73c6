"""A card shows the bare code of an event that it cannot word. In a test, that is a failure."""

from contextlib import contextmanager
from unittest.mock import patch

from bot.cards.events import THROWS, WORDS, fill
from bot.rules.events import Event


def require_words(made):
    for template in THROWS.get(made.code) or [WORDS[made.code]]:
        fill(template, made)


@contextmanager
def every_event_worded():
    """Those that the bot makes, shown or not. One that is read from a file skips `__init__`."""
    made, init = [], Event.__init__

    def noting(self, *args, **kwargs):
        init(self, *args, **kwargs)
        made.append(self)

    with patch.object(Event, "__init__", noting):
        yield
    for each in made:
        require_words(each)
