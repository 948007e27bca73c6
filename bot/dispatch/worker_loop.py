"""The inside of the worker process: take a call, answer it, and end when the pipe closes."""

import gc
import math
import os
import pickle
import signal
import sys
import time
import traceback
from contextlib import suppress
from enum import Enum, auto

from bot.errors import UserError
from bot.models import limits


class Ending(Enum):
    DONE = auto()
    REFUSED = auto()
    OUT_OF_MEMORY = auto()
    CRASHED = auto()


def _cap(seconds: float) -> None:
    """The time is the processor's, so that a busy host does not refuse a sound file."""
    if sys.platform == "win32":
        return
    import resource

    caps = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_CPU: math.ceil(time.process_time() + seconds),
        resource.RLIMIT_AS: limits.WORKER_MEGABYTES * 2**20,
    }
    for what, cap in caps.items():
        with suppress(ValueError, OSError):  # macOS has no cap on memory
            resource.setrlimit(what, (cap, resource.getrlimit(what)[1]))


def _answer() -> tuple[Ending, object]:
    try:
        seconds, function, arguments = pickle.load(sys.stdin.buffer)
        _cap(seconds)
        return Ending.DONE, function(*arguments)
    except UserError as error:
        return Ending.REFUSED, str(error)
    except MemoryError:
        return Ending.OUT_OF_MEMORY, None
    except Exception:
        return Ending.CRASHED, traceback.format_exc()


def serve() -> None:
    gc.set_threshold(10_000)  # a large file is many objects, and few of them are garbage
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle
    if sys.platform != "win32":
        os.nice(5)
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        pickle.dump(_answer(), answers)
        answers.flush()
