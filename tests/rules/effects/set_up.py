from tests.rules.effects import proves
from tests.support.bouts import ann, bob, loose, refusal


@proves("Line of sight")
def line_of_sight():
    field, unseen = loose(ann(1, "Longbow"), bob(2)), ("no line of sight",)
    assert "Line of sight" in refusal(field.strike, 1, 2, facts=unseen)
    assert len(field.defend(field.strike(1, 2, facts=unseen, volley=True)).defence.blue) == 5


@proves("Cover")
def cover():
    field = loose(ann(1, "Sling"), bob(2))
    orders = ({}, {"cover": True}, {"close_cover": True})
    assert [field.guard(1, 2, **each) for each in orders] == [(3, 3), (3, 4), (3, 5)]
