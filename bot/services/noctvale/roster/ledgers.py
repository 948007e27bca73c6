"""What people enter in a ledger themselves: Crowns, sales, and the return of the Slain."""

from dataclasses import replace

from bot.errors import NotFound, Stale, UserError
from bot.formats.text import in_range, read_int, read_note
from bot.models import limits
from bot.models.change import Topic
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.retinue import Retinue
from bot.models.noctvale.roster import Roster, key
from bot.rules.events import event
from bot.rules.noctvale import purchases
from bot.services import sheets
from bot.services.noctvale.roster import retinues, treasuries
from bot.services.scope import Scope


def adjust(scope: Scope, typed: str | None, crowns: int, relics: int, reason: str | None) -> Roster:
    """Adds to a treasury by hand, or takes away no more than it holds."""
    old = retinues.commanded(scope, retinues.show(scope, typed, whole=True))
    what = event("treasury.by-hand", reason=read_note(reason))
    return _save(scope, old, old.retinue.adjusted(what, crowns, relics))


def sell(scope: Scope, typed: str | None, relics: int) -> Roster:
    """Sells Relics together: in a league, once after each battle."""
    old = retinues.commanded(scope, retinues.show(scope, typed, whole=True))
    if old.in_league and not old.retinue.may_sell:
        raise UserError(
            "In a league a retinue makes one sale after each battle, once it has rolled Survival. "
            f"{old.retinue.name} has none to make now."
        )
    return _save(scope, old, old.retinue.selling(relics))


def stashed(scope: Scope, handle: int, picked: int) -> tuple[Roster, str]:
    """What the caller picked from a stash that is theirs to sell."""
    roster = retinues.commanded(scope, retinues.by_handle(scope, handle))
    for item in (each for each in roster.retinue.stash if key(each) == picked):
        return roster, item
    raise Stale("That is no longer in the stash. /retinue treasury shows what is.")


def sell_stashed(scope: Scope, handle: int, picked: int, price: str) -> Roster:
    """Sells one thing, or for 0 discards it."""
    old, item = stashed(scope, handle, picked)
    crowns = in_range(read_int(price), 0, limits.CROWNS, "A price")
    return _save(scope, old, purchases.selling(old.retinue, item, crowns))


async def bring_back(scope: Scope, handle: int, picked: int) -> Roster:
    """A GM restores one of the Slain, and its companions, from the change log."""
    scope.require_gm()
    old = retinues.commanded(scope, retinues.by_handle(scope, handle))
    retinue = old.retinue
    fallen = next((each for each in retinue.dead if key(each) == picked), None)
    if fallen is None:
        raise Stale("That fighter is no longer on the roll of the dead.")
    deleted = (each.sheet for each in await sheets.departed(scope))
    gone = [f for f in deleted if isinstance(f, Fighter) and f.owner_id == retinue.owner_id]
    gone.sort(key=lambda each: each.retinue != retinue.name)  # it may have been renamed since
    living = {each.name: each for each in old.fighters}
    fighter = next(filter(fallen.was, gone), None)
    if fighter is None and fallen.name in living:  # a file has brought it back already
        return _save(
            scope, old, retinue.reviving([replace(living[fallen.name], id=fallen.fighter_id)])
        )
    if fighter is None:
        raise NotFound(
            f"{fallen.name}'s sheet is no longer in the change log. Its player can /import a file "
            f"that holds {fallen.name}, for a GM to approve; then pick the name here again. "
            "A league charges for that as for a recruit, which /retinue treasury can give back."
        )
    if fighter.handler not in living and retinue.mourns(fighter.handler):
        raise UserError(
            f"{fighter.name} follows {fighter.handler}. Pick that name, and both return."
        )
    lost = {
        f.name: f
        for f in reversed(gone)
        if f.follows(fighter) and any(d.was(f) for d in retinue.dead)
    }
    back = [each.regrouped(retinue.name) for each in (fighter, *lost.values())]
    return _save(scope, old, retinue.reviving(back), *back)


def _save(scope: Scope, old: Roster, new: Retinue, *fighters: Fighter) -> Roster:
    new = replace(new, id=new.id or scope.new_id())
    scope.change(Topic.FIGHTER, treasuries.latest(new), new, *fighters)
    return replace(old, retinue=new)
