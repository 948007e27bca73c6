import csv
import io
import json
import re
import tracemalloc
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.formats.files.archive import read_archive, unpack
from bot.formats.files.sheets import read_sheets, write_files, write_json
from bot.formats.text import clean
from bot.models.gloria.character import Character
from bot.models.transfer import FileFormat, Parcel, Sheets
from bot.rules.gloria.character import Item, Trauma, TraumaKind
from bot.rules.gloria.crafting import Quality
from bot.storage.rows import record_body
from tests.support.files import (
    FIXTURES,
    hostile,
    many_characters,
    party_rows,
    sample,
    table,
    workbook,
)
from tests.support.processes import nocturne

HEADER, *ROWS = party_rows()
PARTY = read_sheets(sample("party.csv"))
CLEAN = table([HEADER, *ROWS])
DOWN = list(zip(HEADER, *ROWS, strict=True))


def read(content):
    return read_sheets(content if isinstance(content, bytes) else content.encode())


def spelled(spell):
    return [
        HEADER,
        *([spell(int(v)) if v.lstrip("-").isdigit() else v for v in row] for row in ROWS),
    ]


def test_the_party_sample():
    marcus, karolyn, june = PARTY.characters
    assert list(marcus.prisms.values()) == [2, 1, 1, -1]
    assert marcus.skills == {"Man Skills": 2, "Firearms": 2, "Cloak & Dagger": 1}
    assert (karolyn.languages, karolyn.xp) == (("English", "Spanish"), 12)
    assert june.prisms["Influence & Allure"] == -1 and PARTY.warnings == ()


def test_the_text_sample():
    (marcus,) = read(sample("marcus.txt")).characters
    assert marcus.prisms == {"Physical Performance": 2, "Reflexes": 1, "Mental Performance": -1}
    assert (marcus.skills, marcus.languages) == (PARTY.characters[0].skills, ("English",))


FORMS = {
    "semicolons": table([HEADER, *ROWS], ";"),
    "tabs": table([HEADER, *ROWS], "\t"),
    "sep line": "sep=;\r\n" + table([HEADER, *ROWS], ";"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "Windows-1252": CLEAN.replace("-1", "–1").encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "title": f"[Draft] Our party, 2027: season two\n\n{CLEAN}",
    "code fence": f"```csv\n{CLEAN}```\n",
    "empty rows and margins": table(
        [[], *(["", *row, ""] for row in (HEADER, [""], *ROWS)), [""] * 9]
    ),
    "empty cells": table(spelled(lambda n: n or "")),
    "letter case": table([[label.upper().replace("&", "and") for label in HEADER], *ROWS]),
    "snake case": table([[label.lower().replace(" ", "_") for label in HEADER], *ROWS]),
    "signs": table(spelled(lambda n: f"{n:+}".replace("-", "−"))),
    "decimals": table(spelled(lambda n: f"{n:.1f}")),
    "decimal commas": table(spelled(lambda n: f"{n},00"), ";"),
    "exponents": table(spelled(lambda n: f"{n:.2E}")),
    "padding": CLEAN.replace(",", " , ").replace("English , Spanish", "English, Spanish"),
    "totals": CLEAN + "Total,3,3,1,2,1,5,4,3,2,,17\n",
    "a stat to a row": table(DOWN),
    "names in the heading": table([["Party"], ["Stat", *DOWN[0][1:]], *DOWN[1:]]),
    "name, stat, value": table(
        [["Name", "Stat", "Value"]]
        + [[row[0], *pair] for row in ROWS for pair in zip(HEADER[1:], row[1:], strict=True)]
    ),
    "text": "\n\n".join("\n".join(map(": ".join, zip(HEADER, r, strict=True))) for r in ROWS),
    "flat JSON": json.dumps([dict(zip(HEADER, row, strict=True)) for row in spelled(int)[1:]]),
    "our JSON, with numbers as text": write_json(PARTY).replace(b": 1,", b': "1",'),
    "our JSON": write_json(PARTY),
    "workbook": workbook(Notes=[["Read me"]], Party=[["Our party"], [], *spelled(float)]),
    "workbook, a stat to a row": workbook(Party=DOWN),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_the_party_reads_the_same(form):
    assert write_json(read(FORMS[form])) == write_json(PARTY)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Name,Firearms\nA,2\nB,11", "Row 3, column B (Firearms): The value must be from 0 to 10"),
        ("Name,Reflexes\nA,1.5", "Row 2, column B (Reflexes): “1.5” is not a whole number"),
        ("Name;XP\nA;1.000", "Row 2, column B (XP): “1.000” is not a whole number"),
        ("Name,Firearms,firearms\nA,1,2", "Row 2, column C (firearms): This is given twice"),
        ("Name,Languages,XP\nA,Latin,Greek,3", "Row 2: It has 4 cells, but the header has 3"),
        ("Name,XP\nAda,1\nadá,2", "Row 3: “adá” is in the file twice"),
        ("Name,XP\n,1", "Row 2: This character has no name"),
        ('Name,XP\n"A,1\nB,2', "Row 2: A quoted value is not closed"),
        (f"Name\n{'a' * 65}", "Row 2, column A (Name): A name has at most 64 characters"),
        ("Name: A\nFirearms 2", "Line 2: “Firearms 2” needs a colon"),
        ('{"name": "A", "skills": {"Firearms": -1}}', "(Firearms): The value must be from 0"),
        ('{"name": "A", "xp": 1, "xp": 2}', "gives “xp” twice"),
        ('{"name": "A", "xp": NaN}', "“nan” is not a whole number"),
        ('// mine\n{"name": "A"}', "Line 1, column 1: This is not valid JSON"),
        ('{"name": "A",}', "Line 1, column"),
        ('{"format": "nocturne.sheets", "version": 99}', "ask the bot's host to upgrade"),
        ("Name,Ancestry,Weapons\nA,Elf,Swrod", "column C (Weapons): No weapon matches “Swrod”"),
        ("Name,M,CC\nA,6,3", "Row 2: This fighter has no ancestry"),
        (workbook(Party=[["Name", "XP"], ["A", "=1+1"]]), "Cell B2 holds a formula"),
        ("just some words", "No header was found"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not one that Nocturne reads"),
    ],
)
def test_what_is_wrong_is_refused_with_its_place(content, message):
    with pytest.raises(UserError) as refusal:
        read(content)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    "content",
    [
        "Name,Stealth\nA,2",
        "Name,Stealth\nA",
        "Name,A\nStealth,2\nXP,1",
        "Name: A\nStealth: 2",
        '{"name": "A", "skills": {"Stealth": 2}}',
    ],
)
def test_an_unknown_column_is_reported(content):
    (warning,) = read(content).warnings
    assert "“Stealth” is unknown" in warning


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_accents_are_kept_and_an_encoding_that_is_not_unicode_is_named(encoding):
    for name in ("Zoë", "Søren", "Muñoz", "Hélène", "João", "Niccolò", "Þór", "O’Neil"):
        for text in (f"Name,Firearms\n{name},3\n", CLEAN.replace(ROWS[0][0], name)):
            sheets = read(text.encode(encoding))
            assert sheets.characters[0].name == name
            assert ("Windows-1252" in "".join(sheets.warnings)) == (encoding == "cp1252")


def test_one_polish_name_is_enough():
    assert read("Name,Reflexes\r\nŁukasz,1\r\n".encode("cp1250")).characters[0].name == "Łukasz"


def test_damaged_utf_8_is_not_passed_off_as_sound():
    assert "save it as UTF-8" in read("Name,XP\nZoë,1\nRené".encode()[:-1]).warnings[0]


async def test_the_preview_of_a_polish_table_names_its_encoding(gm):
    text = (
        "Name,Reflexes,Firearms,Languages,Notes\n"
        "Łukasz,1,2,Polski,Był żołnierzem i służył w Łodzi\n"
        "Małgorzata,1,1,Polski,Córka młynarza\nPaweł,0,1,Polski,Zna każdą ścieżkę\n"
    )
    shown = (await gm.bring(text.encode("cp1250"))).everything
    assert "Łukasz" in shown and "1250. If names look wrong, save it as UTF" in shown


def test_the_builders_text():
    read_in = read(sample("retinue.txt"))
    ysolde, pip, hound = read_in.fighters
    assert (ysolde.name, ysolde.retinue, ysolde.domain) == (
        "Dame Ysolde",
        "The Ashen Watch",
        "Light",
    )
    assert list(ysolde.base.values()) == [5, 4, 3, 4, 3, 4, 4, 3, 3]
    assert (ysolde.armor, ysolde.shield) == ("Medium Armor", "Shield")
    assert [(spell.name, spell.difficulty) for spell in ysolde.spells] == [("Radiant Strike", 11)]
    assert list(pip.base.values()) == [6, 3, 3, 2, 4, 3, 3, 3, 2]  # not the hound's
    assert [weapon.name for weapon in pip.weapons] == ["Dagger", "Dagger", "Crossbow"]
    assert (hound.name, hound.handler, hound.base["RC"]) == ("Hound", "Pip", 1)


def test_every_form_of_the_retinue_reads_the_same():
    text = sample("retinue.txt").decode()
    expected = read(text)
    older = text.replace(" · Df 4", "").replace("330c", "Marked by the wolf\n330c")
    curly = text.replace('"', "”").replace("\n", "\r\n").encode("cp1252")
    ((_, as_csv),) = write_files(expected, None, FileFormat.CSV)
    for form in (older, curly, text.replace("  ", "\t"), as_csv, write_json(expected)):
        assert read(form).fighters == expected.fighters


def test_the_builders_numbers_win_and_a_dash_is_1():
    text = sample("retinue.txt").decode().replace("RC 3 · Mt 4", "RC — · Mt 8")
    text = text.replace("Sword | 1 | +1 | +1", "Sword | 1 | +2 | 3\n  Scourge | 1 | +2 | —")
    read_in = read(text)
    ysolde = read_in.fighters[0]
    sword, scourge = ysolde.weapons
    assert (ysolde.base["RC"], ysolde.base["Mt"]) == (1, 8)
    assert (sword.might.amount, sword.skill.fixed, sword.kind) == (2, True, "sword")
    assert scourge.keywords == ("Parry", "One hand")
    assert any("Scourge" in warning for warning in read_in.warnings)


def test_a_table_of_fighters_as_a_person_would_type_it():
    (pip,) = read(
        'Name;Ancestry;Movement;Weapons;Armour\nPip;goblin;5”;"Sling, Dagger x2";light'
    ).fighters
    assert (pip.ancestry, pip.base["M"], pip.base["Sk"], pip.armor) == (
        "Stunty",
        5,
        4,
        "Light Armor",
    )
    assert [weapon.name for weapon in pip.weapons] == ["Sling", "Dagger", "Dagger"]


AWKWARD = (
    st.text(st.sampled_from("=+-@'\"|,;: aé字`"), min_size=1, max_size=8).map(clean).filter(bool)
)


@example("Ada", "limp", "x;=1+1;y", 'a;"=1')
@given(AWKWARD, AWKWARD, AWKWARD, AWKWARD)
def test_text_comes_back_unchanged_and_never_as_a_formula(name, scar, item, feature):
    sheet = Character(
        id=0,
        name=name,
        attributes={"=Luck": -1},
        languages=("@Latin", "Greek"),
        trauma=(Trauma(TraumaKind.MENTAL, scar, permanent=True),),
        items=(Item(item, Quality.SUPERIOR, (feature, "Keen")),),
        blueprints=(item,),
    )
    ((_, as_csv),) = write_files(Sheets((Parcel(sheet),)), None, FileFormat.CSV)
    assert (
        read(as_csv).characters == read(write_json(Sheets((Parcel(sheet),)))).characters == (sheet,)
    )
    cells = [cell for row in csv.reader(io.StringIO(as_csv.decode("utf-8-sig"))) for cell in row]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == ["-1"]
    cells = re.split("[;\t\n]", as_csv.decode())
    assert not [cell for cell in cells if cell.lstrip('" ').startswith(tuple("=+-@"))]


@st.composite
def damaged(draw, *originals):
    data = bytearray(draw(st.sampled_from(originals)))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        noise = st.binary(max_size=6) | st.sampled_from(
            b'" , \n | : [ { ] } null 9e999 ---'.split(b" ")
        )
        data[start : start + draw(st.integers(0, 30))] = draw(noise)
    return bytes(data)


SHEET_FILES = [each if isinstance(each, bytes) else each.encode() for each in FORMS.values()]
RETINUE = read(sample("retinue.txt"))
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(
                [
                    "name",
                    "ancestry",
                    "weapons",
                    "trauma",
                    "items",
                    "skills",
                    "fighters",
                    "xp",
                    "M",
                    "kind",
                ]
            ),
            inner,
        )
    ),
)


@settings(max_examples=600)
@given(
    st.binary()
    | damaged(*SHEET_FILES)
    | damaged(
        sample("retinue.txt"), write_json(RETINUE), write_files(RETINUE, None, FileFormat.CSV)[0][1]
    )
    | JSON.map(json.dumps)
)
def test_any_bytes_give_storable_sheets_or_a_clear_error(content):
    try:
        sheets = read(content)
    except UserError as error:
        assert 10 < len(str(error).encode()) < 8000
        return
    assert all(record_body(sheet) for sheet in (*sheets.characters, *sheets.fighters))


@settings(max_examples=200)
@given(
    st.binary()
    | st.binary().map(b"\x1f\x8b".__add__)
    | damaged((FIXTURES / "v1" / "campaign.json").read_bytes())
)
def test_any_bytes_give_a_storable_campaign_or_a_clear_error(content):
    with suppress(UserError):
        assert all(map(record_body, read_archive(unpack(content)).records))


def peak_memory(action):
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_hostile_files_are_refused_in_little_memory():
    for name, (content, cause) in hostile().items():

        def refuse(content=content, cause=cause):
            with pytest.raises(UserError, match=cause):
                read(content)

        assert peak_memory(refuse) < 30 * 2**20, name


def test_memory_grows_in_proportion():
    small, large = (peak_memory(lambda n=n: read(many_characters(n))) for n in (100, 1000))
    assert large < 12 * small


def test_check_prints_json_and_keeps_warnings_apart(tmp_path):
    (tmp_path / "party.csv").write_text(FORMS["title"], encoding="utf-8")
    checked = nocturne("check", "party.csv", cwd=tmp_path)
    assert checked.stdout == write_json(PARTY).decode()
    assert checked.stderr.startswith("Warning: Row 1, column A")
    missing = nocturne("check", "nothing.csv", cwd=tmp_path)
    assert (missing.returncode, missing.stdout) == (1, "") and "No such file" in missing.stderr
