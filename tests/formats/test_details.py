from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.formats.files.sheets import read_sheets, write_files
from bot.formats.gloria.bio import read_story
from bot.formats.text import clean
from bot.models.gloria.character import Character
from bot.models.transfer import FileFormat, Parcel, Sheets
from bot.rules.gloria.character import Bearing, Count, Item, Trauma, TraumaKind
from bot.rules.gloria.skills import Prism, Skill

BITS = [
    *"|\",;'=-: \n\n3é",
    "note:",
    "property: ",
    "Name",
    "Firearms",
    "XP",
    "tests: x",
    "# ",
    "Total",
]
texts = st.lists(st.sampled_from(BITS), max_size=6).map("".join)
names = texts.map(clean).filter(bool)
tests = st.lists(st.sampled_from([*Skill, *Prism]), unique=True).map(tuple)
bearings = st.none() | st.builds(Bearing, st.integers(-20, 20), tests)
items = st.builds(
    Item,
    name=names,
    properties=st.lists(names, max_size=2).map(tuple),
    quantity=st.integers(1, 9),
    note=texts.map(clean),
    bearing=bearings,
)
stories = texts.map(lambda text: read_story(text, "notes"))
characters = st.builds(
    Character,
    id=st.just(0),
    name=st.just("Ada"),
    items=st.lists(items, max_size=2).map(tuple),
    trauma=st.tuples(
        st.builds(Trauma, st.sampled_from(TraumaKind), names, st.booleans(), bearings)
    ),
    counters=st.dictionaries(names, st.sampled_from([Count(0), Count(2, 6)]), max_size=1),
    backstory=stories,
    notes=stories,
    portrait=st.sampled_from(["", "https://example.com/a,b.png"]),
    retired=st.booleans(),
)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(characters)
@example(Character(id=0, name="Ada", notes="Firearms: 3\n" * 99 + "Name: Bea"))
def test_every_detail_of_a_sheet_comes_back(character):
    for form in (FileFormat.JSON, FileFormat.CSV):
        ((_, data),) = write_files(Sheets((Parcel(character),)), None, form)
        assert [each.sheet for each in read_sheets(data).parcels] == [character]


def test_a_bio_that_will_not_do_is_skipped_with_a_warning():
    read = read_sheets(f"Name,Archery,Portrait,Notes\nAda,1,see folder,{'x' * 2001}".encode())
    assert read.parcels[0].sheet.skills and len(read.warnings) == 2
