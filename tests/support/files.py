"""Sample files, and hostile ones."""

import csv
import io
import struct
import zipfile
import zlib
from pathlib import Path

import openpyxl
from PIL import Image

FIXTURES = Path(__file__).parents[1] / "fixtures"


def sample(name):
    return (FIXTURES / "samples" / name).read_bytes()


def party_rows():
    return list(csv.reader(io.StringIO(sample("party.csv").decode())))


def table(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def many_characters(count):
    header, *rows = party_rows()
    return table([header, *([f"Hero {n}", *rows[n % 3][1:]] for n in range(count))]).encode()


def workbook_bomb(*, honest):
    """Under 2 MB, and 1.9 GB unpacked. A dishonest one states a small size, with a CRC to match."""
    megabyte, count = b" " * 2**20, 1900
    packer = zlib.compressobj(9, wbits=-15)
    block = packer.compress(megabyte) + packer.flush(zlib.Z_FULL_FLUSH)
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("[Content_Types].xml", block * count + packer.flush())
    data = bytearray(saved.getvalue())
    size = count * 2**20 if honest else 100
    for method_at in (8, data.rindex(b"PK\x01\x02") + 10):  # the local and the central header
        struct.pack_into("<H", data, method_at, zipfile.ZIP_DEFLATED)
        struct.pack_into("<I", data, method_at + 6, zlib.crc32(megabyte[:100]))
        struct.pack_into("<I", data, method_at + 14, size)
    return bytes(data)


def one_shared_string():
    """A small workbook whose 50,000 cells all hold the same 32,767 characters."""
    row = b"<row>" + b'<c t="s"><v>0</v></c>' * 50 + b"</row>"
    parts = {
        "xl/sharedStrings.xml": b"<sst><si><t>" + b"a" * 32767 + b"</t></si></sst>",
        "xl/worksheets/sheet1.xml": b"<worksheet><sheetData>%s</sheetData></worksheet>"
        % (row * 1000),
    }
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(Party=[["Name"]]))) as plain,
        zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for name, content in ({n: plain.read(n) for n in plain.namelist()} | parts).items():
            archive.writestr(name, content)
    return saved.getvalue()


def hostile():
    """By name: the file, and a word of the refusal that it must get."""
    return {
        "oversized upload": (b"Name\n" + b"a\n" * 2**20, "over the limit of 2 MB"),
        "workbook of 1.9 GB": (workbook_bomb(honest=True), "unpacks to over"),
        "workbook that hides its size": (workbook_bomb(honest=False), "not a readable"),
        "deeply nested JSON": (b"[" * 10**6 + b"]" * 10**6, "nested too deeply"),
        "a wide header over short rows": (b"Name" + b",x" * 10**5 + b"\nA" * 10**5, "cells"),
        "a million empty cells": (b"Name" + b"," * 10**6, "cells"),
        "a name of 900,000 accents": (("Name: a" + "\u0301\u0316" * 450_000).encode(), "too long"),
        "the same in JSON": (
            ('{"name": "a' + "\u0301\u0316" * 450_000 + '"}').encode(),
            "too long",
        ),
        "200,000 unknown labels": (
            b"Name: a\n" + b"".join(b"x%d:1\n" % n for n in range(200_000)),
            "labels",
        ),
        "one string in 50,000 cells": (one_shared_string(), "too much text"),
        "cells in the far corner": (
            workbook(Party=[["Name"], *[[]] * 9999, *[{"XFD": 1}] * 30]),
            "cells",
        ),
    }


def picture(colour="red"):
    Image.new("RGB", (600, 400), colour).save(file := io.BytesIO(), "PNG")
    return f"{colour}.png", file.getvalue()
