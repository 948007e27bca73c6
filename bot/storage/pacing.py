"""Long loops that leave room for other people's rolls."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")

_STRIDE = 100


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """Yield each item, and let the event loop run between strides."""
    for count, item in enumerate(items, start=1):
        yield item
        if count % _STRIDE == 0:
            await asyncio.sleep(0)
