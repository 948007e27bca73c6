"""Reading the roll log."""

from collections import Counter
from dataclasses import replace

from bot.errors import NotFound, UserError
from bot.formats.names import fold
from bot.formats.references import read_reference
from bot.models.gloria.character import Character
from bot.models.gloria.test import Test
from bot.models.kinds import KINDS
from bot.models.log import Filter, RollView
from bot.models.noctvale.fighter import Fighter
from bot.models.page import PAGE_SIZE, Page
from bot.models.record import Sheet
from bot.models.roll import Roll
from bot.models.visibility import Visibility
from bot.rules.fairness import TESTED_SIDES
from bot.services import sheets, waiting
from bot.services.gloria import kept_secrets, recap, views
from bot.services.scope import Scope

_SEARCHED = 200
STATS_ROLLS = 5000


def view(roll: Roll, *, full: bool) -> RollView:
    """A logged roll for showing. Unless `full`, a test loses what it hides from players."""
    detail = views.view(roll, full=full) if isinstance(roll.detail, Test) else roll.detail
    return RollView(
        roll.id, roll.at, roll.by, roll.name, roll.label, roll.note, roll.visibility, detail
    )


async def read_filter(
    scope: Scope, user_id: int, character: str | None, fighter: str | None
) -> Filter:
    """Among namesakes, a sheet that is still there wins, and then the caller's own."""
    typed = character or fighter
    if not typed:
        return Filter(user_id)
    kind: type[Sheet] = Character if character else Fighter
    names = sheets.names_of(await sheets.in_the_logs(scope, kind), KINDS[kind])
    found = names.matches(typed)
    for likelier in (lambda s: scope.find(s.id), lambda s: s.owner_id == scope.user_id):
        found = list(filter(likelier, found)) or found
    exact = len(found) == 1 and fold(found[0].name) == fold(typed)
    return Filter(user_id, (found[0] if exact else names.find(typed)).id)


async def suggest_characters(scope: Scope, typed: str) -> list[str]:
    """What `read_filter` takes as a character."""
    return await sheets.suggest_logged(scope, Character, typed)


async def suggest_fighters(scope: Scope, typed: str) -> list[str]:
    """What `read_filter` takes as a fighter."""
    return await sheets.suggest_logged(scope, Fighter, typed)


async def page(scope: Scope, whose: Filter, number: int) -> Page[RollView]:
    """One page of the rolls that the caller may see. Only a GM's shows what is hidden."""
    found = await _visible(scope, whose, PAGE_SIZE + 1, number * PAGE_SIZE)
    await waiting.note_read(scope, found[:PAGE_SIZE])
    return Page.starting([view(roll, full=scope.is_gm) for roll in found], number)


async def face_counts(scope: Scope, whose: Filter) -> dict[int, list[int]]:
    """How often each face came, over the latest rolls whose dice the caller may see."""
    gm = scope.is_gm
    found = await _visible(scope, whose, STATS_ROLLS)
    seen = Counter(die for roll in found if gm or not roll.npc for die in roll.detail.thrown)
    counts = {sides: [seen[sides, face + 1] for face in range(sides)] for sides in TESTED_SIDES}
    return {sides: faces for sides, faces in counts.items() if any(faces)}


async def reveal(scope: Scope, typed: str | None) -> RollView:
    """A roll for a GM to share; with no name, the latest secret one. No other secret goes with it.

    A hidden TN that is still in play stays hidden, unless it is all that the named roll hides.
    """
    scope.require_gm()
    kept = await kept_secrets.gather(scope)
    if typed:
        roll = await scope.history.roll(read_reference(typed, "roll"))
    else:
        recent = await scope.history.rolls(limit=_SEARCHED)
        roll = next((r for r in recent if _may_be_told(r, kept)), None)
    if roll is None:
        raise NotFound(
            "There is no such roll to reveal. /log rolls lists them, and /tn reveal shows a TN."
        )
    if _secret(roll) and kept.is_a_tn(roll):
        raise UserError(
            "That roll would give away an open call's TN. Reveal or close the call first."
        )
    await waiting.note_read(scope, [roll])
    roll = replace(roll, name=kept.name_on(roll))
    shown = view(roll, full=True)
    if isinstance(roll.detail, Test):
        test = views.view(roll, full=True, keep_tn=_secret(roll) and kept.hide_tn_of(roll))
        if roll.detail.set_aside and roll.detail.set_aside.hidden:
            test = replace(test, departs=False, gm_tn=None)
        shown = replace(shown, detail=test)
    await recap.note_revealed(scope, shown)
    return shown


async def revealable(scope: Scope) -> list[Roll]:
    """Recent rolls, those with a secret first, for GMs only."""
    scope.require_gm()
    recent = await scope.history.rolls(limit=_SEARCHED)
    return sorted(recent, key=lambda roll: (not _secret(roll), not _tn_hidden(roll)))


def _secret(roll: Roll) -> bool:
    return roll.visibility is not Visibility.PUBLIC or roll.npc


def _tn_hidden(roll: Roll) -> bool:
    target = roll.detail.target if isinstance(roll.detail, Test) else None
    return bool(target and target.hidden)


def _may_be_told(roll: Roll, kept: kept_secrets.KeptSecrets) -> bool:
    """Whether it has a secret that a GM who names no roll can have meant."""
    if kept.is_a_tn(roll) or kept.is_unseen(roll):
        return False
    return _secret(roll) or (_tn_hidden(roll) and not kept.hide_tn_of(roll))


async def _visible(scope: Scope, whose: Filter, limit: int, offset: int = 0) -> list[Roll]:
    return await scope.history.rolls(
        seen_by=0 if scope.is_gm else scope.user_id,
        user_id=whose.user_id,
        sheet_id=whose.sheet_id,
        limit=limit,
        offset=offset,
    )
