"""Bytes to text, in the encodings that editors and spreadsheets save."""

import re

from bot.errors import UserError
from bot.formats.cells import Report

_UNICODE = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be"]
_ENCODINGS = ["utf_8", "cp1252", "cp1250", "cp1251", *_UNICODE[1:]]
"""A few names are little to go on, so the choice is narrow, and a tie goes to the earlier."""
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)

NOT_TEXT = "That file is not one that Nocturne reads. Save it as CSV, .xlsx, JSON or plain text."


def decode(data: bytes, report: Report | None = None) -> str:
    """The text, with `\\n` between its lines."""
    from charset_normalizer import from_bytes  # loaded on first use, to keep an idle bot small

    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False)
    ranked = {name: match for match in found for name in match.could_be_from_charset}

    def doubt(name: str) -> float:
        # Not its likeness to a language, which our English labels decide by chance.
        return 0 if name == "utf_8" else ranked[name].chaos

    encoding = min(filter(ranked.__contains__, _ENCODINGS), key=doubt, default="")
    if not encoding or _BINARY.search(text := data.decode(encoding).rstrip("\x00\x1a")):
        raise UserError(NOT_TEXT)
    if report and encoding not in _UNICODE:
        name = encoding.replace("cp", "Windows-")
        report.warn("The file", f"It was read as {name}. If names look wrong, save it as UTF-8.")
    # Text copied from a chat keeps its code fences. Their lines stay, so that line numbers do.
    return _FENCE.sub("", re.sub(r"\r\r\n|\r\n?", "\n", text.lstrip("\ufeff")))
