from dataclasses import replace

import pytest

from bot.formats.files.sheets import read_sheets, write_files
from bot.models.transfer import FileFormat, Parcel, Sheets
from bot.rules.noctvale.effects import Condition
from tests.support.files import sample

CURRENT = sample("retinue-current.txt").decode()
FEATS = ("To Me, Brothers!", "Iron Discipline")
RARE = (
    CURRENT.replace("325c", "Wolf Beast-mark\n1,325c")
    .replace("W 3\nWeapons:", "W 3\n  The mark's rule.\nWeapons:", 1)
    .replace(
        "Sword | 1 | — | +1 | +1 | Parry",
        "Staff | 2 | — | +1 | +1 | Reach, Spell focus\n"
        '  Dart | 1 | 8" | — | +2 | Blast(3"), Barbed',
    )
    .replace("Hit RC · Mt 5 · Sk +2", "Hit CC · Mt 6 · Sk +2 · Add printed +Sk to Sa instead of Sk")
    .replace("Cast Wi\n", "Cast Wi · Hit - · Mt - · Sk -\n")
    .replace("Armor, Shield", "Armor, Buckler, Shield, Summoning Crystal ×2")
    .replace("Mt 3 · Sk 3 · Df u", "Mt 0 · Sk 6 · Df u")
    .replace('Tether 3" ·', 'Tether 3" · Swarm, Tamed ·')
    .replace("Dual wielding", "Dual wielding\nCaster\nScars: Limp")
)


def test_todays_layout_is_read_whole():
    ysolde, pip, hound, odo = fighters = read_sheets(CURRENT.encode()).fighters
    assert (ysolde.role, ysolde.cost, ysolde.feats) == ("Lord", 325, FEATS)
    assert ysolde.keywords == ("Knights", "Crusaders", "Leader", "Caster")
    assert (ysolde.armor, ysolde.shield, ysolde.domain) == ("Medium Armor", "Shield", "Light")
    assert list(map(str, ysolde.spells)) == [
        "Radiant Strike (Light, 11, 5 / +2)",
        "Heal (Light, 10)",
    ]
    assert (pip.weapons[0].kind, hound.handler, hound.keywords) == ("ranged", "Pip", ('Tether 3"',))
    assert hound.base["Df"] == 3
    assert [weapon.name for weapon in odo.weapons] == ["Dagger"] * 2 and odo.has("Dual wielding")
    assert read_sheets(CURRENT.replace("\n  ", "\n").encode()).fighters == fighters


def test_what_the_builder_seldom_prints():
    read = read_sheets(RARE.encode())
    ysolde, _, hound, odo = read.fighters
    (staff, dart), (strike, heal) = ysolde.weapons, ysolde.spells
    assert (ysolde.cost, staff.focus, dart.kind, dart.keywords) == (
        1325,
        "Sa",
        "ranged",
        ("Blast",),
    )
    assert (strike.hits_with, strike.profile[0].amount, heal.profile) == ("CC", 6, None)
    assert ysolde.equipment == ("Shield", "Summoning Crystal", "Summoning Crystal")
    assert ysolde.has("Wolf Beast-mark") and hound.has("Swarm") and odo.has("Caster")
    assert hound.base["Mt"] == 1
    for name in ("Barbed", "Dart", "“Shield”", "Scars: Limp", "Budget"):
        assert name in "".join(read.warnings)


@pytest.mark.parametrize("form", [FileFormat.JSON, FileFormat.CSV])
def test_every_field_comes_back_from_an_export(form):
    first, *rest = read_sheets(RARE.encode()).fighters
    first = replace(first, conditions=tuple(Condition), spent=("Bomb, large",), owed=2)
    first = replace(first, spells=(replace(first.spells[0], several=True), first.spells[1]))
    ((_, data),) = write_files(Sheets(tuple(map(Parcel, (first, *rest)))), None, form)
    back = read_sheets(data)
    assert back.fighters == (first, *rest) and not back.warnings
