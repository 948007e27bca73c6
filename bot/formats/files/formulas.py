"""Keeping text from running as a formula when a spreadsheet opens it."""

import re

# A spreadsheet that expects another separator ignores our quotes, and begins a cell at each.
_CELL = r"(^|[;\t\n])"
_FORMULA = r"""(?=['" ]*+[-=+@＝＋－＠])"""


def disarm(text: str) -> str:
    """Text that already begins with apostrophes gets one more, so that `restore` is exact."""
    return re.sub(_CELL + _FORMULA, r"\1'", text)


def restore(text: str) -> str:
    return re.sub(f"{_CELL}'{_FORMULA}", r"\1", text) if "'" in text else text
