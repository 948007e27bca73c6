"""Shortcuts through work that every test repeats. None changes what the bot sends or is sent."""

import asyncio
import copy
import gc
from types import SimpleNamespace

import simcord.backend.serializers
import simcord.components
import simcord.gateway
import simcord.http.router
import simcord.results
from discord import app_commands
from simcord._settlement import _active_callbacks
from sqlalchemy import Engine
from sqlalchemy.util import LRUCache

_PLAIN = {str, int, bool, float, type(None)}


def copy_payload(value):
    """As `deepcopy`, and five times as fast on JSON, which SimCord copies at every step."""
    if type(value) is dict:
        return {k: v if type(v) in _PLAIN else copy_payload(v) for k, v in value.items()}
    if type(value) is list:
        return [each if type(each) in _PLAIN else copy_payload(each) for each in value]
    return copy.deepcopy(value)


class _Statements(LRUCache):
    """Compiled SQL by the kind of dialect, where SQLAlchemy goes by each engine's own."""

    def get(self, key, default=None):
        return super().get((type(key[0]), *key[1:]), default)

    def __setitem__(self, key, value):
        super().__setitem__((type(key[0]), *key[1:]), value)


def _share_statements():
    """Each test has engines of its own, which would compile every statement again."""
    shared, connect = _Statements(1000), Engine.connect

    def sharing(self):
        if self.name == "sqlite":
            self._compiled_cache = shared
        return connect(self)

    Engine.connect = sharing


def settle_sooner(env):
    """SimCord polls to see if the bot has finished. For an interaction, wait on its task."""
    settle = env._settle_internal

    def busy():
        """The bot's tasks, but for housekeeping, which sleeps until a test lets time pass."""
        tasks = (task for task in env._work.tasks if not task.done())
        return [task for task in tasks if not task.get_name().startswith("discord-ext-tasks")]

    async def sooner(**how):
        if how.get("dispatch") == "INTERACTION_CREATE" and (tasks := busy()):
            await asyncio.wait(tasks, timeout=0.5)
            due = [each for each in _active_callbacks(env._settlement_state()) if each.when is None]
            if not (busy() or due or env._work.executors):
                return
        await settle(**{"idle": 0.001} | how)

    env._settle_internal = sooner


def _once(to_dict):
    made = {}

    def once(self, tree):
        """Each bot has copies of the commands, which share their parameters."""
        key = (self.qualified_name, id(self._params))
        if key not in made:
            made[key] = (to_dict(self, tree), self._params)  # held, so that the id is not reused
        return made[key][0]

    return once


def install():
    for module in (simcord.backend.serializers, simcord.components, simcord.results):
        module.deepcopy = copy_payload
    for module in (simcord.gateway, simcord.http.router):
        module.copy = SimpleNamespace(deepcopy=copy_payload)
    # An edit replaces a message's components, and no test alters them, so they need no copy.
    simcord.results.ResponseMessage.components = property(lambda self: self._message.components)
    _share_statements()
    # Every test's bot syncs the same commands.
    app_commands.Command.to_dict = _once(app_commands.Command.to_dict)
    # Sweeping the libraries' long-lived objects as often as Python would takes a fifth of the time.
    gc.freeze()
    gc.set_threshold(50_000)
