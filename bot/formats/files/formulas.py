"""Keeping text from running as a formula when a spreadsheet opens it."""

_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def disarm(text: str) -> str:
    """Text that already begins with apostrophes gets one more, so that `restore` is exact."""
    return f"'{text}" if text.lstrip("'").startswith(_STARTS) else text


def restore(text: str) -> str:
    return text[1:] if text[:1] == "'" and text.lstrip("'").startswith(_STARTS) else text
