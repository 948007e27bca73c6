"""A game at one moment, to play on from many times. Going back is far quicker than replaying."""

import sqlite3
from contextlib import closing
from copy import copy, deepcopy

from tests.support.haste import copy_payload

_SHOWN = ("controls", "cards", "fresh", "files", "worked", "journal")
_USED = ("accepted", "turned_away", "jobs_done")


class SavedGame:
    """Holds the SQLite database, Discord's channels and messages, and what the people know."""

    def __init__(self, game):
        self.game = game
        self._backend = backend = game.table.env.backend
        self._file = game.table.bot.runner.store.database.file
        self._database = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(self._file)) as live:
            live.backup(self._database)
        self._messages = {key: dict(held) for key, held in backend.messages.items()}
        messages = (each for held in backend.messages.values() for each in held.values())
        things = (*backend.channels.values(), *messages)
        self._states = [(each, copy_payload(vars(each))) for each in things]
        self._shown = {name: copy(getattr(game, name)) for name in _SHOWN}
        self._used = {name: deepcopy(getattr(game, name)) for name in _USED}

    def close(self):
        self._database.close()

    async def load(self):
        """Put the game back as it was, with a new bot and nothing heard yet."""
        game = self.game
        await game.table.bot.runner.close()
        with closing(sqlite3.connect(self._file)) as live:
            self._database.backup(live)
        for key in self._backend.messages:
            self._backend.messages[key] = dict(self._messages.get(key, {}))
        for each, state in self._states:  # in place, since cards point at them
            vars(each).update(copy_payload(state))
        vars(game).update({name: copy(each) for name, each in self._shown.items()})
        vars(game).update(deepcopy(self._used), heard=[])
        await game.table.restart()
