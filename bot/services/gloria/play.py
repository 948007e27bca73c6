"""What the screens of `/play` show, and the conditions on which they offer a job."""

from bot.models.gloria.call import Call
from bot.models.gloria.character import Character, SheetView
from bot.models.gloria.fight import Fight, fight_in
from bot.models.gloria.play import Seat, Table
from bot.models.record import NOBODY
from bot.services import sheets
from bot.services.gloria import characters, macros, scenes
from bot.services.scope import Scope

_CALLS_SEARCHED = 20


def played(scope: Scope) -> Character | None:
    """The caller's active character, which for a GM may be anyone's."""
    return sheets.chosen(scope, Character, scope.user_id)


async def seat(scope: Scope) -> Seat | None:
    """None until the caller has picked among their characters."""
    if (character := played(scope)) is None:
        return None
    saved = (each.macro for each in macros.mine(scope))
    usable = [each for each in saved if each.character_id in (NOBODY, character.id)]
    sheet, tn = SheetView(character, scope.campaign), scenes.facing(scope, character)
    for made in reversed(await scope.latest(Call, _CALLS_SEARCHED)):
        here = made.card and made.card[0] == scope.actor.channel_id
        if here and not made.closed and scope.user_id in made.awaited(scope):
            return Seat(sheet, tn, usable, made.id, made.tests_of(scope, scope.user_id))
    return Seat(sheet, tn, usable, NOBODY, ())


def table(scope: Scope) -> Table:
    """For GMs only."""
    scope.require_gm()
    return Table(scenes.show(scope), characters.party(scope))


def own(scope: Scope) -> list[Character]:
    """The caller's characters."""
    return sheets.owned(scope, Character)


def controlled(scope: Scope) -> list[Character]:
    """Those whom the caller could play."""
    return sheets.controlled(scope, Character)


def can_switch(scope: Scope) -> bool:
    """Whether there is anyone else to play."""
    return len(controlled(scope)) > bool(played(scope))


def can_edit(scope: Scope) -> bool:
    """Whether the caller may change their active character's ratings, Trauma and gear."""
    return bool(played(scope)) and (scope.is_gm or not scope.campaign.locked)


def can_rule(scope: Scope) -> bool:
    """Whether the caller is a GM with a character to act on."""
    return scope.is_gm and bool(played(scope))


def has_xp(scope: Scope) -> bool:
    """Whether the active character has any to spend."""
    return bool((character := played(scope)) and character.xp > 0)


def fight(scope: Scope) -> Fight | None:
    """The fight in this channel."""
    return fight_in(scope, scope.actor.channel_id)
