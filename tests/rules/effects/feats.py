from bot.rules.noctvale.combat import Pool
from tests.rules.effects import proves
from tests.support.skirmish import ANN, BOB, Field, fighter


@proves("Line Breaker")
def line_breaker():
    field = Field(fighter(1, ANN, "Spear", feats=("Line Breaker",)), fighter(2, BOB))
    field.use(1, "Charge", 2)
    assert field.strike(1, 2).pool == Pool(5, 4)
