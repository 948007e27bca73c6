"""What a battle is about, and where it is fought."""

from bot.formats.names import Names, plain_names
from bot.formats.text import read_name
from bot.rules.noctvale import league
from bot.services.noctvale import throws
from bot.services.scope import Scope

_SHORT = [(each.short, name) for name, each in league.SCENARIOS.items() if each.short]
SCENARIO_NAMES = Names(
    "scenario",
    ((name, name) for name in league.SCENARIOS),
    [*_SHORT, *((f"The {short}", name) for short, name in _SHORT)],
)
LOCATION_NAMES = plain_names("location", league.LOCATIONS)


def setting(scope: Scope, scenario: str | None, location: str | None) -> tuple[str, str]:
    """Both as the book spells them. One of its scenarios names or rolls a location left out."""
    name, place = spelled(scenario, location)
    place, rolls = league.setting(name, place, scope.dice)
    for each in rolls:
        throws.log(scope, each)
    return name, place


def spelled(scenario: str | None, location: str | None) -> tuple[str, str]:
    """Each as the book spells it, or empty if it was left out."""
    return _read(SCENARIO_NAMES, scenario), _read(LOCATION_NAMES, location)


def _read(names: Names[str], typed: str | None) -> str:
    """Anything that is not plainly one of the book's is a name of the players' own."""
    if not typed:
        return ""
    meant = names.matches(typed)
    return meant[0] if len(meant) == 1 else read_name(typed)
