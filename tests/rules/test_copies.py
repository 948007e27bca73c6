import dataclasses

import pytest

from bot.rules.noctvale.attack import Attack, Order
from bot.rules.noctvale.copies import replace
from tests.support.skirmish import ANN, fighter


@pytest.mark.parametrize("old", [Attack(id=3, note="Old"), Order(aim=True, note="Old")])
def test_a_copy_is_the_same_as_the_standard_one(old):
    assert replace(old, note="New") == dataclasses.replace(old, note="New")
    assert old.note == "Old"
    with pytest.raises(TypeError):
        replace(old, nose="New")


def test_a_copy_works_out_its_cached_properties_afresh():
    old = fighter(1, ANN)
    assert not old.has("Fearless")
    assert replace(old, keywords=("Fearless",)).has("Fearless")
