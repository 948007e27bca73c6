"""A retinue: one owner's fighters who share its name, and its record."""

from collections import Counter, defaultdict
from dataclasses import replace

from bot.errors import NotAllowed, NotFound, Stale, UserError
from bot.formats.names import Names, either, fold, numbered
from bot.formats.text import quote, read_name
from bot.models.change import Topic
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.league import league_of
from bot.models.noctvale.postgame import unfinished
from bot.models.noctvale.retinue import Retinue
from bot.models.noctvale.roster import Roster
from bot.models.record import NOBODY
from bot.rules.events import Named, event
from bot.rules.noctvale.effects import Until
from bot.services import groups, sheets
from bot.services.noctvale.battle import field
from bot.services.noctvale.roster import summoned
from bot.services.scope import Scope

_LASTING = (Until.AFTER, Until.ALWAYS)


def grouped(fighters: list[Fighter]) -> list[list[Fighter]]:
    """One list for each owner and retinue name, oldest fighter first. None holds a summons."""
    found: dict[tuple[int, str], list[Fighter]] = defaultdict(list)
    for fighter in sorted(fighters, key=lambda each: each.id):
        if not fighter.summoned:
            found[fighter.owner_id, fold(fighter.retinue)].append(fighter)
    return list(found.values())


def of_player(scope: Scope, user_id: int) -> list[list[Fighter]]:
    """That player's retinues, each as its list of fighters."""
    return grouped([fighter for fighter in scope.all(Fighter) if fighter.owner_id == user_id])


def names(rosters: list[Roster], what: str = "retinue", viewer_id: int = NOBODY) -> Names[Roster]:
    """A look-up of retinues. Namesakes carry their owner's name, except for the viewer's own."""
    plain = [each.retinue.name for each in rosters]
    shared = Counter(map(fold, plain))
    owners = (sheets.owner_of(r.fighters[0]) if r.fighters else "no fighters" for r in rosters)
    owned = [f"{name} ({owner[:24]})" for name, owner in zip(plain, owners, strict=True)]
    shown = (
        name if each.retinue.owner_id == viewer_id or shared[fold(name)] == 1 else long
        for each, name, long in zip(rosters, plain, owned, strict=True)
    )
    things = dict(numbered(zip(shown, rosters, strict=True)))
    aliases = [*zip(plain, things, strict=True), *zip(owned, things, strict=True)]
    return Names(what, things.items(), [*aliases, *numbered(zip(plain, things, strict=True))])


def rosters(scope: Scope) -> list[Roster]:
    """Every retinue, even one with no fighter left or with no record yet."""
    stored = {groups.key(each): each for each in scope.all(Retinue)}
    found = []
    for fighters in grouped(scope.all(Fighter)):
        first = fighters[0]
        blank = Retinue(id=NOBODY, owner_id=first.owner_id, name=first.retinue)
        found.append((stored.pop(groups.key(first), blank), fighters))
    found += [(each, []) for each in stored.values()]
    me, gm = scope.user_id, scope.is_gm
    return [
        Roster(r, fighters, bool(league_of(scope, r.id)), gm or r.owner_id == me, gm)
        for r, fighters in found
    ]


def own_roster(scope: Scope, user_id: int, typed: str | None) -> Roster:
    """A player's retinue by name, else that of their active fighter, else their only one."""
    every = rosters(scope)
    theirs = [each for each in every if each.retinue.owner_id == user_id]
    if not theirs:
        raise sheets.no_sheet(scope, Fighter)
    if typed:
        whole = any(fold(each.retinue.name) == fold(typed) for each in every)
        return names(theirs, "retinue of yours").find(typed, whole=whole)
    active = sheets.chosen(scope, Fighter, user_id, own=True)
    theirs = [each for each in theirs if each.fighters or each.in_league] or theirs
    if len(theirs) > 1 and active is None:
        raise NotFound(f"Which retinue: {either(names(theirs).suggest('')[:8])}? Name one.")
    return next((each for each in theirs if active in each.fighters), theirs[0])


def own(scope: Scope, user_id: int, typed: str | None) -> list[Fighter]:
    """The fighters of `own_roster`. Refuses a retinue that has none."""
    found = own_roster(scope, user_id, typed)
    if not found.fighters:
        raise UserError(f"{found.retinue.name} has no fighters. Recruit from /play.")
    return found.fighters


def show(scope: Scope, typed: str | None, *, whole: bool = False) -> Roster:
    """Anyone may read any retinue. The caller's own come first, so among namesakes theirs wins."""
    if typed:
        return everyones(scope).find(typed, whole=whole)
    return own_roster(scope, scope.user_id, None)


def by_handle(scope: Scope, handle: int) -> Roster:
    """The retinue behind a button, which holds the id of its record or of one of its fighters."""
    for each in rosters(scope):
        if handle and handle in (each.retinue.id, *(fighter.id for fighter in each.fighters)):
            return each
    raise Stale("That retinue is gone, or belongs to another campaign.")


def reset(scope: Scope, typed: str | None) -> Roster:
    """Full Wounds, and no summons, state, condition, Affliction or modifier that passes."""
    old = _idle(scope, typed, whole=True)
    rested = [fighter.fit() for fighter in old.fighters]
    if old.in_league and unfinished(scope, old.retinue.id):  # it has yet to settle these
        kept = (tuple(t for t in f.tags if t.until in _LASTING) for f in old.fighters)
        rested = [replace(each, tags=tags) for each, tags in zip(rested, kept, strict=True)]
    summary = event("retinue.reset", retinue=_named(old))
    scope.change(Topic.FIGHTER, summary, *rested, delete=summoned.spare(scope, old.retinue))
    return replace(old, fighters=rested)


def rename(scope: Scope, typed: str | None, name: str) -> Roster:
    """Refuses a retinue that is in a battle, and a name that its owner already uses."""
    old = _idle(scope, typed)
    retinue = replace(old.retinue, name=read_name(name))
    others = (each.retinue for each in rosters(scope) if each.handle != old.handle)
    if groups.key(retinue) in map(groups.key, others):
        raise UserError(f"There is already a retinue called {quote(name)}.")
    retinue = replace(retinue, id=retinue.id or scope.new_id())
    fighters = [fighter.regrouped(retinue.name) for fighter in old.fighters]
    # The fighters only follow their record, and so leave no league.
    summary = event("retinue.renamed", was=Named(retinue.id, old.retinue.name), to=retinue)
    along = [each.regrouped(retinue.name) for each in summoned.of(scope, old.retinue)]
    scope.change(Topic.FIGHTER, summary, retinue, follows=fighters + along)
    return replace(old, retinue=retinue, fighters=fighters)


def delete(scope: Scope, typed: str) -> tuple[Roster, bool]:
    """Deletes its record and every fighter as one change. Refuses it in a battle or a league.

    Returns it, and whether an unfinished post-game went with it.
    """
    gone = _idle(scope, typed, whole=True)
    owed = bool(gone.retinue.id and unfinished(scope, gone.retinue.id))
    records = [*[gone.retinue] * bool(gone.retinue.id), *gone.fighters]
    records += summoned.of(scope, gone.retinue)
    scope.change(Topic.FIGHTER, event("retinue.deleted", retinue=_named(gone)), delete=records)
    return gone, owed


def suggest(scope: Scope, typed: str) -> list[str]:
    """Every player's retinues."""
    return everyones(scope).suggest(typed)


def suggest_own(scope: Scope, typed: str) -> list[str]:
    """Only the caller's retinues, even for a GM."""
    return names([r for r in rosters(scope) if r.retinue.owner_id == scope.user_id]).suggest(typed)


def everyones(scope: Scope) -> Names[Roster]:
    """A look-up of every retinue, the caller's own first."""
    own_first = sorted(rosters(scope), key=lambda each: each.retinue.owner_id != scope.user_id)
    return names(own_first, viewer_id=scope.user_id)


def _named(roster: Roster) -> Named:
    return Named(roster.handle, roster.retinue.name)


def commanded(scope: Scope, found: Roster) -> Roster:
    """Refuses all but its owner, and a GM who is not fighting it."""
    if found.retinue.owner_id != scope.user_id and not scope.is_gm:
        raise NotAllowed(f"{found.retinue.name} is not yours. Only its owner or a GM can do that.")
    for fighter in found.fighters:
        field.require_command(scope, fighter)
    return found


def _idle(scope: Scope, typed: str | None, *, whole: bool = False) -> Roster:
    """A retinue that the caller commands, and that is not in a battle."""
    found = commanded(scope, show(scope, typed, whole=whole))
    for fighter in found.fighters:
        field.require_out_of_battle(scope, fighter)
    return found
