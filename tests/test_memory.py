"""What keeps the process small. Its size is measured in tests/bench."""

import subprocess
import sys

from bot.cards.card import Card
from bot.dispatch.editor import Editor


def test_the_messages_of_the_last_20_000_rolls_are_known():
    editor = Editor()
    for roll in range(20_001):
        editor.note_roll((7, roll), (7, roll + 1))  # each message looks like the next roll
    editor.note_roll((7, 500), (8, 9))

    def message(roll):
        return editor.placed(Card("", roll=(7, roll), amends=True)).at

    assert [message(roll) for roll in (1, 2, 500, 20_000)] == [None, (7, 3), (8, 9), (7, 20_001)]
    assert message(20_001) is None


def test_the_program_loads_no_orm():
    script = (
        "import sys; from bot.host import lean; lean.skip_orm(); import bot.storage.database;"
        "assert 'sqlalchemy.orm' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
