"""Bytes to text, in the encodings that editors and spreadsheets save."""

import codecs
import re

from bot.errors import UserError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_UTF8_LETTER = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x90-\xa6]")

NOT_TEXT = "That file is not one that Nocturne reads. Save it as CSV, .xlsx, JSON or plain text."


def decode(data: bytes) -> str:
    """The text, with `\\n` between its lines."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _guess(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UserError(f"Line {line} is not valid text. Save the file again as UTF-8.") from None
    text = text.rstrip("\x00\x1a").lstrip("\ufeff")
    if _BINARY.search(text):
        raise UserError(NOT_TEXT)
    # Text copied from a chat keeps its code fences. Their lines stay, so that line numbers do.
    return _FENCE.sub("", re.sub(r"\r\r\n|\r\n?", "\n", text))


def _guess(data: bytes) -> str:
    start = data[:400]
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return encoding
    try:
        data.decode()
    except UnicodeDecodeError:
        # Damaged UTF-8 would also read as Windows-1252, and spoil every accented name.
        return "utf-8" if _UTF8_LETTER.search(data) else "cp1252"
    return "utf-8"
