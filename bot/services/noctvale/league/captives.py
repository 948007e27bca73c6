"""Captives: one player offers terms, and the other accepts them."""

from dataclasses import replace

from bot.errors import NotAllowed, NotFound, Outdated, Stale
from bot.formats.text import in_range
from bot.models import limits
from bot.models.change import Topic
from bot.models.noctvale.captive import CaptiveView, Captivity
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.postgame import PostGame, PostGameView
from bot.models.noctvale.retinue import Retinue
from bot.rules.events import Event, event
from bot.rules.noctvale import after
from bot.rules.noctvale.captives import Terms, ransomed, require_ransom
from bot.rules.noctvale.postgame.state import Job, Part, Task
from bot.services import sheets
from bot.services.noctvale.league import postgames
from bot.services.noctvale.roster import treasuries
from bot.services.scope import Scope


def view(scope: Scope, held: Captivity) -> CaptiveView:
    """Anyone may look."""
    holder = scope.get(Retinue, held.holder_id)
    swaps = {
        other.id: scope.need(Fighter, other.fighter_id)
        for other in scope.all(Captivity)
        if holder and other.owner_id == holder.owner_id and _captor(scope, other) == held.owner_id
    }
    return CaptiveView(held, scope.need(Fighter, held.fighter_id), holder, swaps)


def of_fighter(scope: Scope, fighter_id: int) -> CaptiveView | None:
    """A fighter's captivity, if it has one."""
    its = (each for each in scope.all(Captivity) if each.fighter_id == fighter_id)
    return next((view(scope, each) for each in its), None)


def show(scope: Scope, typed: str | None, ransom: int | None) -> CaptiveView:
    """The captive named, or else the caller's oldest. With a ransom, offers that."""
    held = _captives(scope)
    mine = [f for f in held if scope.user_id in _players(scope, f)]
    if not (held if typed else mine):
        raise NotFound("You hold no captive, and have lost none. They are marked in /postgame.")
    fighter = sheets.names_of(held, "captive").find(typed) if typed else mine[0]
    if ransom is not None and not typed and len(mine) > 1:
        raise NotFound("For which captive? Name the fighter.")
    # A sheet from a file can be a captive of nobody here.
    seen = of_fighter(scope, fighter.id) or view(
        scope,
        scope.put(Captivity(id=scope.new_id(), owner_id=fighter.owner_id, fighter_id=fighter.id)),
    )
    if ransom is None:
        return seen
    return offer(scope, seen.captivity.id, seen.captivity.offer_id, crowns=ransom)


def suggest(scope: Scope, typed: str) -> list[str]:
    """Everybody's captives."""
    return sheets.names_of(_captives(scope), "captive").suggest(typed)


def suggest_own(scope: Scope) -> list[str]:
    """The captives that the caller holds or has lost."""
    held = sheets.labelled(_captives(scope))
    return [name for name, each in held.items() if scope.user_id in _players(scope, each)]


def at(scope: Scope, captivity_id: int, offer_id: int) -> CaptiveView:
    """The captivity, if the caller has a say in it and its terms are those that they saw."""
    held = scope.get(Captivity, captivity_id)
    if held is None or not scope.need(Fighter, held.fighter_id).captor:
        raise Stale("That fighter is no longer a captive here.")
    if scope.user_id not in (held.owner_id, _captor(scope, held)) and not scope.is_gm:
        raise NotAllowed("Only the two players, or a GM, can settle a captive's terms.")
    if held.offer_id != offer_id:
        raise Outdated("The terms have changed.", held)
    return view(scope, held)


def offer(
    scope: Scope, captivity_id: int, offer_id: int, crowns: int = 0, exchange_id: int = 0
) -> CaptiveView:
    """New terms take the place of the last. A GM who is neither player speaks for the captor."""
    seen = at(scope, captivity_id, offer_id)
    if seen.holder is None:
        raise Outdated("Nobody holds that captive now, so it can simply go free.", seen.captivity)
    added = after.ransom_added(seen.fighter) if crowns > 0 else 0
    terms = Terms(
        by_captor=scope.user_id != seen.captivity.owner_id,
        crowns=in_range(crowns, 0, limits.CROWNS - added, "A ransom") + added,
        exchange_id=exchange_id,
    )
    _require_possible(scope, seen, terms, paying=not terms.by_captor)
    return view(scope, scope.put(replace(seen.captivity, terms=terms, offer_id=scope.new_id())))


def accept(
    scope: Scope, captivity_id: int, offer_id: int
) -> list[tuple[CaptiveView, PostGameView]]:
    """Carries out the terms. Returns each captivity that ends, and the roll that then waits."""
    seen = at(scope, captivity_id, offer_id)
    held, holder, terms = seen.captivity, seen.holder, seen.captivity.terms
    if holder is None:
        return [_free(scope, seen, event("captive.went-free", who=seen.fighter))]
    if terms is None:
        raise Outdated("No terms have been offered.", held)
    if scope.user_id == (holder.owner_id if terms.by_captor else held.owner_id):
        raise NotAllowed("Both players must agree, so the other one accepts your terms.")
    _require_possible(scope, seen, terms, paying=True)
    freed = [seen]
    if terms.exchange_id:
        freed.append(view(scope, scope.need(Captivity, terms.exchange_id)))
    elif terms.crowns:
        payer, holder = ransomed(seen.fighter, _home(scope, seen.fighter), holder, terms.crowns)
        paid = event("captive.ransom", payer=payer, holder=holder, crowns=terms.crowns)
        scope.record(Topic.FIGHTER, paid, payer, holder)
    return [_free(scope, each, terms.freeing(each.fighter)) for each in freed]


def _require_possible(scope: Scope, seen: CaptiveView, terms: Terms, *, paying: bool) -> None:
    if terms.exchange_id and terms.exchange_id not in seen.swaps:
        raise Outdated("That exchange is no longer possible. Offer new terms.", seen.captivity)
    if paying:
        require_ransom(_home(scope, seen.fighter), terms.crowns)


def _free(scope: Scope, seen: CaptiveView, how: Event) -> tuple[CaptiveView, PostGameView]:
    """It still sits out until it has rolled."""
    home = _home(scope, seen.fighter)
    homecoming = PostGame(
        id=scope.new_id(),
        owner_id=home.owner_id,
        retinue_id=home.id,
        name=home.name,
        freed_id=seen.fighter.id,
        snapshots=(after.snapshot(seen.fighter),),
        tasks=(Task(Job.HOMECOMING, seen.fighter.id),),
    ).noting(Part.CAPTIVES, how)
    scope.record(Topic.FIGHTER, how, home, homecoming, delete=[seen.captivity])
    return seen, postgames.view(scope, homecoming)


def _captives(scope: Scope) -> list[Fighter]:
    """Less those who are free but for their roll."""
    tasks = (task for each in scope.all(PostGame) for task in each.tasks)
    freed = {task.fighter_id for task in tasks if task.job is Job.HOMECOMING}
    held = (each for each in scope.all(Fighter) if each.captor and each.id not in freed)
    return sorted(held, key=lambda each: each.id)


def _home(scope: Scope, fighter: Fighter) -> Retinue:
    return treasuries.of(scope, fighter.owner_id, fighter.retinue)


def _captor(scope: Scope, held: Captivity) -> int | None:
    holder = scope.get(Retinue, held.holder_id)
    return holder.owner_id if holder else None


def _players(scope: Scope, fighter: Fighter) -> tuple[int | None, ...]:
    seen = of_fighter(scope, fighter.id)
    return fighter.owner_id, _captor(scope, seen.captivity) if seen else None
