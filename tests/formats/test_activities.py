import pytest

from bot.errors import NotFound
from bot.formats.gloria.stats import SKILLS, stat_names

FORMS = {
    "Medicine": "heal, healing, healer, remedy, surgeries",
    "Spiritual Practices": "pray, praying, prayer, prayers, prayed, the supernatural",
    "Armed Combat": "swords, axes, parries, parried, parrying, clubbing",
    "Swimming": "swimmer, diving, holding breath",
    "Man Skills": "blacksmithing, mine, miner, forging, farm, gardener, building, firefighter",
    "Throwing Weapons": "slings, slinging",
    "Cloak & Dagger": "sneaky, stealthy, infiltration, breaking in, sensing traps, hiding",
    "Mounts": "riding, rider, horses",
    "Gadget Manipulation": "picking locks, lockpicking, lock-picking, engines, disarming traps",
    "Social Skills": "lies, lying, bribing, selling, leader, interrogation, persuading",
    "Infantry Athletics": "dodge, dodging",
    "Survival": "fishing, tracker, hunting, camping",
    "Technology": "engineer, repairing machines",
}


def test_any_form_of_an_activity_finds_its_skill():
    for skill, words in FORMS.items():
        assert {word: SKILLS.find(word) for word in words.split(", ")} == dict.fromkeys(
            words.split(", "), skill
        )


@pytest.mark.parametrize(
    ("typed", "prism"), [("Strength", "Physical Performance"), ("Dexterity", "Reflexes")]
)
def test_another_games_attribute_is_offered_a_prism_and_never_rolled_as_one(typed, prism):
    with pytest.raises(NotFound, match=f"no attribute named .{typed}.. The nearest is {prism}"):
        stat_names().find(typed)
    assert stat_names().suggest(typed) == [prism]
    assert stat_names(typed).find(typed.lower()) == typed
    assert SKILLS.suggest(typed) == []


def test_a_word_for_several_stats_offers_each():
    assert stat_names().suggest("shoot") == ["Firearms", "Archery"]
    assert stat_names().suggest("dodge") == ["Infantry Athletics", "Reflexes"]
    assert stat_names().find("intimidate") == "Social Skills"


def test_only_a_slip_gets_a_suggestion():
    for far in ("luck", "health", "insight", "cooking", "sanity", "dance"):
        assert stat_names().suggest(far) == [], far
    assert stat_names().suggest("medecin") == ["Medicine"]
    assert stat_names().suggest("stelath") == ["Cloak & Dagger"]
