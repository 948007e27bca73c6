"""Spreadsheets as players keep them."""

import io
from contextlib import suppress
from itertools import zip_longest

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.formats.cells import Report
from bot.formats.files.grid import Tab
from bot.formats.files.parcels import read_parcel
from bot.formats.files.sheets import read_sheets
from bot.formats.files.tabs import read_tabs
from tests.support.files import FIXTURES, sample, table, workbook

ADA = {"Reflexes": 1, "Spirituality": 2, "Firearms": 3, "Man Skills": 2}
BOOKS = sorted(path.name for path in (FIXTURES / "samples" / "workbooks").iterdir())
HEAD = "Name|Reflexes|Spirituality|Firearms|Man Skills"
PARTY = f"{HEAD} / Ada|1|2|3|2"
STATS = "Reflexes|1 / Spirituality|2 / Firearms|3 / Man Skills|2"


def rows(drawn):
    return [[cell.strip() or None for cell in row.split("|")] for row in drawn.split("/")]


def book(**tabs):
    return workbook(**{title: rows(drawn) for title, drawn in tabs.items()})


def ratings(data):
    return {each.name: each.prisms | each.skills for each in read_sheets(data).characters}


@pytest.mark.parametrize("name", BOOKS)
def test_the_samples(name):
    read = read_sheets(sample(f"workbooks/{name}"))
    if name == "retinue-merged.xlsx":
        assert [(f.name, f.retinue) for f in read.fighters] == [("Ada", "Watch"), ("Bea", "Watch")]
        return
    (ada,) = (parcel.sheet for parcel in read.parcels)
    expected = {"crlf-in-cell.xlsx": {}, "note-beside-table.xlsx": {"Firearms": 3}}.get(name, ADA)
    assert (ada.name, ada.prisms | ada.skills, ada.attributes) == ("Ada", expected, {})
    assert (ada.xp, ada.languages) == (0, () if expected else ("English", "French"))


ASIDES = [
    "Name|Qty / Lantern|1 / Rope|2",
    "Name|Qty / Lantern|1",
    "Gear / Name|Slots|Worn / Lantern|1|yes / Rope|2|no",
    "Item|Value|Weight / Lantern|1|2 / Rope|2|3",
    "Loot|Gold / Ring|5 / Cup|3",
    "Name|Might|Skill / Colt|3|1 / Sabre|2|2",
    "Weapon|Damage|Range / Colt|3|20 / Sabre|2|1",
    "Name|Owes us / Bob|a favour / Sue|money",
    "Name|XP / Wolf|3 / Ghoul|5",
    "XP log / Date|Reason|XP / 3 May|The crypt|3 / 10 May|The ferry|4 / Total||7",
    "Session|XP / 1|3",
    "Adventure|Experience / The crypt|3 / The ferry|4",
    "Date|Character|XP / 3 May|Ada|3 / 10 May|Ada|4",
    "Date|Skill|Rank|XP / 3 May|Firearms|2|4 / 10 May|Archery|1|2",
    "Bought|XP / Firearms|6 / Archery|2",
    "Session|Reflexes|Firearms / 1|0|1 / 2|1|2",
    "Rank|XP / 1|2 / 2|4 / 3|6",
    "Rank|1|2|3 / XP|2|4|6",
    "Skill|XP cost / Firearms|8 / Archery|2",
    "Prices / Skill|First|Second / Firearms|2|4 / Archery|2|4",
    "Term|Meaning / Reflexes|Speed / XP|What you earn in play / Firearms|Guns",
    "Name|Meaning|Page / Reflexes|Speed|12 / Archery|Bows|14",
    "Skill|Used for / Firearms|Pistols and muskets / Archery|Bows",
    "Reflexes|Speed and a steady hand / Firearms|Pistols and muskets",
    "Skill|PRISM / Firearms|Reflexes / Archery|Reflexes",
    "Qty|Name / 1|Lantern / 2|Rope",
    "What|XP / Crypt|3",
    "Session log / 1|Crypt|3 / 2|Mill|4",
    "XP history / Crypt|3 / Mill|4",
    "XP costs / Firearms|4 / Archery|2",
    "Skill|From|To|XP / Firearms|2|3|6",
    "Name|Skill|Bonus / Colt|Firearms|1 / Bow|Archery|2",
    "Weapon|Firearms|Range / Colt|1|20 / Musket|2|50",
    "Word|Explanation / Reflexes|Speed / Firearms|Guns",
    "Term|Meaning / Name|Your name / XP|Experience / Reflexes|Speed",
    "Name|Firearms|Weight / Colt|1|2 / Musket|2|9",
    "Name|Firearms|Weight / Colt|1|2",
    "Skill|Rank|Cost / Archery|1|2 / Firearms|4|8",
    "Skill|Rank|XP cost / Archery|1|2 / Archery|2|4",
    "|7",
    "|ask the GM",
]
SHEETS = [
    PARTY,
    f"Name|Ada / {STATS}",
    "Name|Ada / Homeland|York / / Reflexes|Spirituality / 1|2"
    " / / Skill|Rank / Firearms|3 / Man Skills|2",
]


def beside(left, right):
    width = max(map(len, left)) + 1
    return [a + [None] * (width - len(a)) + b for a, b in zip_longest(left, right, fillvalue=[])]


@pytest.mark.parametrize("drawn", ASIDES)
def test_what_is_no_sheet_is_skipped_wherever_it_lies(drawn):
    aside = rows(drawn)
    for sheet in map(rows, SHEETS):
        for place, tabs in {
            "right": [beside(sheet, aside)],
            "left": [beside(aside, sheet)],
            "below": [[*sheet, [], *aside]],
            "above": [[*aside, [], *sheet]],
            "next tab": [sheet, aside],
            "first tab": [aside, sheet],
        }.items():
            if drawn.startswith("|") and place in ("left", "right"):
                continue  # level with a label, a lone cell may be its value
            width = max(len(row) for tab in tabs for row in tab)
            grids = [[[c or "" for c in r] + [""] * (width - len(r)) for r in t] for t in tabs]
            report = Report()
            entries = read_tabs([Tab(g, f"T{n}") for n, g in enumerate(grids)], report)
            case = place, sheet[:2]
            with report.at(place):
                read = [read_parcel(entry, report).sheet for entry in entries]
            assert not report.problems, case
            assert [(c.name, c.prisms | c.skills, c.xp) for c in read] == [("Ada", ADA, 0)], case
            assert "skipped" in "".join([*report.warnings, *report.tabs]), case


@pytest.mark.parametrize(
    "tabs",
    [
        {"A": f"Name|Ada / {STATS} / XP|5 / Date|Reason|XP / 3 May|Crypt|3 / 4 May|Mill|2"},
        {"A": f"Name|Ada / {STATS} / / Date|XP / 3 May|3 / 4 May|2 / XP|5"},
        {"A": f"Name|Ada / {STATS} / / Player|XP / Bob|5"},
        {"A": f"{HEAD}||XP|Hometown / Ada|1|2|3|2||5|York / Bea|1|1|1|1||2|Hull"},
        {"A": PARTY, "B": "Name|XP / Ada|5"},
        {"A": "Name|Ada / XP|5 / Skill|Rank|Name|Qty / Firearms|3|Rope|1 / Archery|1|Lamp|2"},
        {"A": "Ada|5 / Name|XP / / 1|2 / Reflexes|Firearms"},
    ],
)
def test_a_sheets_own_xp_is_kept(tabs):
    ada, *others = read_sheets(book(**tabs)).characters
    assert (ada.name, ada.xp) == ("Ada", 5) and {each.name for each in others} <= {"Bea"}


def test_a_sheets_only_ranks_are_read_though_they_have_costs_and_the_doubt_is_told():
    form = "Name|Ada / Reflexes|1 / Spirituality|2 / / Skill|Rank|Cost / Firearms|3|12"
    data = book(A=f"{form} / Man Skills|2|6")
    assert ratings(data) == {"Ada": ADA}
    assert "If it is a price list" in "".join(read_sheets(data).warnings)


def test_people_may_have_a_weight():
    tabs = {"A": f"Name|Ada / {STATS}", "B": "Name|Reflexes|Firearms|Weight / Bea|1|1|60"}
    assert ratings(book(**tabs)).keys() == {"Ada", "Bea"}


@pytest.mark.parametrize("name", ["Ada Price", "Count Orlov", "Page", "Day"])
def test_a_name_is_no_heading(name):
    assert ratings(book(A=f"Name|{name} / {STATS}", B="Name|Firearms / Bea|1"))[name] == ADA
    tabs = {"A": f"Name|{name} / XP|1", name: f"Player|{name} Smith / {STATS}"}
    assert ratings(book(**tabs)) == {name: ADA}


@pytest.mark.parametrize("cell", ["A1048576", "XFD1", "B90000", "ZZ5000"])
@pytest.mark.parametrize("drawn", SHEETS[:2])
def test_a_far_cell_is_skipped(drawn, cell):
    opened, saved = openpyxl.load_workbook(io.BytesIO(book(A=drawn))), io.BytesIO()
    opened["A"][cell] = 7
    opened.save(saved)
    assert ratings(saved.getvalue()) == {"Ada": ADA}
    assert "far from the rest" in read_sheets(saved.getvalue()).warnings[0]


@pytest.mark.parametrize(
    "drawn",
    [
        f"My sheet / / Name:|Ada||Player:|Bob / Hometown|York / PRISMs / {STATS} / * a footnote",
        f"Name|Player / Ada|Bob / / {STATS}",
        "Name|Ada / A motto / Reflexes|||1 / Spirituality|||2 / Firearms|||3 / Man Skills|||2",
        "|Name|Ada / 1|Reflexes|1 / 2|Spirituality|2 / 3|Archery / 4|Firearms|3 / 5|Man Skills|2",
        "Name|Ada / Reflexes|1 / Spirituality|2 / Skill|Trained|Base|Rank|XP / Firearms|TRUE|1|3|6"
        " / Man Skills|TRUE|2|2|4",
        f"Name: Ada| / {STATS}",
        f"{STATS} / / Character name|Ada",
        f"Name|Ada / {STATS} / Archery||ask the GM / / Name|Weight|Cost / Rope|2|5",
        "Name|Ada / / Reflexes|Spirituality|Firearms|Man Skills / 1|2|3|2",
        "Name|Ada / |Reflexes|Spirituality|Firearms|Man Skills / Total|1|2|4|3 / Rank|1|2|3|2",
        "Name|Reflexes|Spirituality / Ada|1|2 / / Firearms|Man Skills / 3|2",
        "Name|Ada|Reflexes|1|Spirituality|2 / Firearms (Reflexes)|3|Man Skills|2",
        "Name|Ada / Reflexes|1 / Spirituality|2 / Skill|PRISM|Total|Rank / Firearms|Reflexes|4|3"
        " / Archery|Reflexes|1| / Man Skills|Spirituality|4|2",
        "Name|Ada / PRISM|Value||Skill|Rank|Total / Reflexes|1||Firearms|3|4"
        " / Spirituality|2||Man Skills|2|2",
        "Name|Ada||Gear|Qty / Reflexes|1||Rope|2 / Spirituality|2||Lamp|1"
        " / Firearms|3 / Man Skills|2",
        "Name|Ada|Notes / Reflexes|1|quick / Spirituality|2 / Firearms|3|army / Man Skills|2",
        "Name|PRISMs||Skills| / |Reflexes|Spirituality|Firearms|Man Skills / Ada|1|2|3|2",
        "Name|Reflexes|Spirituality|Firearms||Man Skills| / |||Total|Rank|Rank|Total"
        " / Ada|1|2|4|3|2|2",
        f"{HEAD}|Weapon|Wounds|Armor|Shield|State / Ada|1|2|3|2|Colt|0|none|no|fine",
        f"#|{HEAD}|NPC / 1|Ada|1|2|3|2|FALSE / 2||0|0|0|0|FALSE / |* as of May|||||FALSE",
        f"{PARTY} / / Name|Weight|Cost / Rope|2|5",
        "|Reflexes|Spirituality|Firearms|Man Skills / Ada|1|2|3|2",
    ],
)
def test_other_layouts_as_a_workbook_and_as_csv(drawn):
    width = max(map(len, rows(drawn)))
    padded = [row + [None] * (width - len(row)) for row in rows(drawn)]
    moved = [[], [], *([None] * 11 + row for row in padded)]
    for data in (workbook(Sheet=padded), workbook(Sheet=moved), table(padded).encode()):
        assert ratings(data) == {"Ada": ADA}


@pytest.mark.parametrize(
    "tabs",
    [
        {"A": "Name|Ada / Firearms|3 / / Name|Bea / Firearms|1"},
        {"A": "Name|Ada||Name|Bea / Firearms|3||Firearms|1"},
        {"A": "Name|Ada|Bea|Notes / Firearms|3|1|army"},
        {"A": "Name|XP / Ada|1 / Bea|1", "B": "Name|Firearms / Bea|1 / Ada|3"},
        {"A": "Name|Ada / XP|1", "Ada's skills": "Firearms|3", "B": "Name|Bea / Firearms|1"},
        {"A": "Name|Firearms / Ada|3 / Bea|1", "Guns": "Name|Might|Skill / Colt|3|1"},
    ],
)
def test_two_characters(tabs):
    assert ratings(book(**tabs)) == {"Ada": {"Firearms": 3}, "Bea": {"Firearms": 1}}


def test_a_fighters_form_and_a_list():
    (pip,) = read_sheets(
        book(
            A="Name|Pip / Ancestry|Goblin / Shield|Shield"
            " / / M|CC / 5|4 / / Weapons / Sling / Dagger"
        )
    ).fighters
    assert (pip.base["M"], pip.base["CC"], pip.shield) == (5, 4, "Shield")
    assert [weapon.name for weapon in pip.weapons] == ["Sling", "Dagger"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (book(A="Name|Ada / Firearms|3|4"), "Is this “3” or “4”?"),
        (book(A="Name|Ada / Firearms|3 / 4"), "Is this “3” or “4”?"),
        (book(A="Name|Ada / / 1|Reflexes|3|Firearms"), "number before Reflexes"),
        (book(A="Name|Ada / / Rank|Skill / 3|Firearms"), "number before Firearms"),
        (book(A="Name| / Hometown|York / Firearms|3"), "has no name"),
        (book(A="Name|Ada / Skill|Total / Firearms|4"), "under Total"),
        (book(A="Name|Ada / Firearms|three"), "“three” is not a whole number"),
        (book(A="Name|Firearms / Ada|#REF!"), "“#REF!” is not a whole number"),
        (book(A="Name|XP / Ada|1 / Bea|1", Skills="Firearms|3"), "Whose is the tab “Skills”?"),
        (book(A="Name|Skills / Draft / |Firearms|Archery / Ada|3|1"), "“Draft” or “Ada”"),
        (book(A="Firearms||Ada|Name / 3||Albion|Homeland"), "has no name"),
        (book(A="Name|Weight / Rope|1"), "holds no character"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "without the password"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_it_asks_and_does_not_guess(data, message):
    with pytest.raises(UserError) as refusal:
        read_sheets(data)
    assert message in str(refusal.value)


async def test_the_preview_names_each_tab_and_offers_attributes(gm):
    data = book(
        Party=f"{HEAD}|Strength / Ada|1|2|3|2|2",
        NPCs="Name|Firearms / Guard|1",
        Plot="Name|Firearms / Villain|5",
        Inventory="Name|Weight / Rope|2",
    )
    opened, saved = openpyxl.load_workbook(io.BytesIO(data)), io.BytesIO()
    opened["Plot"].sheet_state = "hidden"
    opened.save(saved)
    read = read_sheets(saved.getvalue())
    assert [(each.name, each.npc) for each in read.characters] == [("Ada", False), ("Guard", True)]
    assert read.parcels[0].offered == {"Strength": 2}
    preview = await gm.bring(saved.getvalue())
    for line in (
        "“Party”: Ada",
        "NPCs: Guard",
        "“Plot”: hidden",
        "“Inventory”: no",
        "Could be attributes",
    ):
        assert line in preview.details
    offer = preview.action("Add as attributes")
    taken = await gm.press(preview, "Add as attributes")
    assert "Strength +2" in taken.details and "unknown" not in taken.details
    assert "already confirmed" in (await gm.send_action(offer)).error
    assert "Imported" in (await gm.press(taken, "Confirm")).text


WORDS = [
    "",
    "",
    "Name",
    "Ada",
    "Firearms",
    "XP",
    "M",
    "Ancestry",
    "Rank",
    "Total",
    "Stat",
    "1",
    "2",
]


@settings(max_examples=300)
@given(st.lists(st.lists(st.sampled_from([*WORDS, "Languages", "XP: 1"]), max_size=5), max_size=6))
def test_any_layout_gives_named_sheets_or_a_clear_error(grid):
    with suppress(UserError):
        assert all(parcel.sheet.name for parcel in read_sheets(table(grid).encode()).parcels)


def test_a_heading_in_a_table_marks_npcs_and_a_row_of_averages_is_nobody():
    text = b"Name,Firearms\nPlayers,\nAda,3\nNPCs,\nVillain,4\nAverage,3.5\n"
    assert [(c.name, c.npc) for c in read_sheets(text).characters] == [
        ("Ada", False),
        ("Villain", True),
    ]


def test_a_link_to_a_spreadsheet_is_answered_with_how_to_download_it():
    with pytest.raises(UserError, match="Download the spreadsheet"):
        read_sheets(b"https://example.com/spreadsheets/d/abc/edit#gid=0\n")
