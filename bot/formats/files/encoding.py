"""Bytes to text, in the encodings that editors and spreadsheets save."""

import re

from bot.errors import UserError
from bot.formats.cells import Report

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WINDOWS = {"Windows-1252": 1.35, "Windows-1250": 1, "Windows-1251": 1}
"""A few names are little to go on, so the choice is narrow, and leans to the commonest."""
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)

NOT_TEXT = "That file is not one that Nocturne reads. Save it as CSV, .xlsx, JSON or plain text."


def decode(data: bytes, report: Report | None = None) -> str:
    """The text, with `\\n` between its lines. With no report to warn in, it must be Unicode."""
    from chardet import detect_all  # loaded on first use, to keep an idle bot small

    among = (*_UNICODE, *_WINDOWS)
    guesses = detect_all(data, True, max_bytes=len(data) + 1, include_encodings=among)
    best = max(
        guesses, key=lambda each: each["confidence"] * _WINDOWS.get(each["encoding"] or "", 1)
    )
    found = best["encoding"]
    if not found or _BINARY.search(text := data.decode(found, "replace").rstrip("\x00\x1a")):
        raise UserError(NOT_TEXT)
    damaged = "\ufffd" in text and "\ufffd" not in data.decode(found, "ignore")
    if found in _WINDOWS or damaged:
        if report is None:
            raise UserError("That file is damaged, or is no longer UTF-8. Export it again.")
        report.warn("The file", f"It was read as {found}. If names look wrong, save it as UTF-8.")
    # Text copied from a chat keeps its code fences. Their lines stay, so that line numbers do.
    return _FENCE.sub("", re.sub(r"\r\r\n|\r\n?", "\n", text.lstrip("\ufeff")))
