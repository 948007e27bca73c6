"""Telling Discord's failures from our own, and saying what happened in one line."""

import aiohttp
import discord

_OUR_FAULT = (50035, 50006, 40005)
"""The codes for a message that is malformed, empty or too large."""
_AUTOMOD = (200000, 200001, 240000)
_DELETED = (10003, 10008)
_OLD_EDITS_CAPPED = 30046


class TooManyRequests(ConnectionError):
    """A 429 from the proxy in front of Discord, which does not say how long to wait."""


def is_outage(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.code not in _OUR_FAULT
    return isinstance(error, OSError | aiohttp.ClientError)


def is_refusal(error: Exception) -> bool:
    """Discord did not do it, for whatever reason."""
    return is_outage(error) or isinstance(error, discord.HTTPException)


def is_blocked(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.code in _AUTOMOD


def is_deleted(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.code in _DELETED


def is_rationed(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and (
        error.code == _OLD_EDITS_CAPPED or error.status == 429
    )


def describe(error: Exception) -> str:
    """A network error's own text can hold the interaction's token, and a proxy's is a web page."""
    if isinstance(error, discord.HTTPException):
        return " ".join(str(error).split()) if error.code else f"HTTP {error.status}"
    return "HTTP 429" if isinstance(error, TooManyRequests) else type(error).__name__
