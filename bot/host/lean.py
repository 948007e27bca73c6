"""Saves memory, in our own program alone: one that embeds the bot makes its own choices."""

import ctypes
import platform
import sys
from types import ModuleType

_SESSIONS = ("sqlalchemy.ext.asyncio.session", "sqlalchemy.ext.asyncio.scoping")
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8  # from malloc.h


class _Blank(ModuleType):
    def __getattr__(self, name: str) -> None:
        if name.startswith("__"):
            raise AttributeError(name)


def skip_orm() -> None:
    """Leave SQLAlchemy's async sessions blank. We use none, and they load 6 MB of ORM."""
    for name in _SESSIONS:
        sys.modules.setdefault(name, _Blank(name))


def share_one_heap() -> None:
    """glibc would give each thread a heap, and keep in each the room of its largest picture."""
    if platform.libc_ver()[0] == "glibc":
        configure = ctypes.CDLL(None).mallopt
        configure(_ARENA_MAX, 1)
        configure(_MMAP_THRESHOLD, 2**20)
        configure(_TRIM_THRESHOLD, 2**21)
