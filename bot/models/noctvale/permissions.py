"""Who may change which part of a fighter or a retinue, judged from it before and after."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from bot.models.noctvale.battle import Battle, PastMove, battle_of
from bot.models.noctvale.league import league_of, running
from bot.models.noctvale.postgame import PostGame
from bot.models.traits import Demand, Records, Standing, World, owner_or_gm
from bot.rules.noctvale import audit, creatures, purchases, ties
from bot.rules.noctvale.attributes import CAMPAIGN_CEILING, may_become, starting_attributes
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.retinue import Retinue

LOCKED = "Sheets are locked here, so only a GM can change a fighter's attributes."
LOCKED_XP = "Sheets are locked here, so only a GM can give a fighter XP or advances."
LOCKED_LEAGUE = (
    "Sheets are locked here, so in a league only a GM can change {0}. "
    "Buying at a price, selling Relics and spending XP still work."
)


def who_may_change(old: Fighter | None, new: Fighter | None, world: World) -> Iterator[Demand]:
    yield from owner_or_gm(_stored(old), _stored(new), world)
    if old:
        yield from against_an_opponent(old, world)
    if old and battle_of(world, old.id) and (new is None or _place(new) != _place(old)):
        yield in_battle(old)
    yield from _in_a_league(old, new, world)
    if new is None:
        return
    if old:
        yield from _on_the_field(old, new, world)
        yield from _naming_weapons(old, new, world)
    if world.campaign.locked and not (old and audit.is_advance(old, new)):
        printed = not old and creatures.is_as_printed(new, world.all(type(_stored(new))))
        if new.base != (old.base if old else starting_attributes(new.ancestry)) and not printed:
            yield Demand(Standing.GM, LOCKED, regainable=old is None)
        if new.xp > (old.xp if old else 0) or new.advances != (old.advances if old else ()):
            yield Demand(Standing.GM, LOCKED_XP, regainable=old is None)
    for attribute, was in old.base.items() if old else ():
        if not may_become(was, new.base[attribute], campaign_play=world.campaign.campaign_play):
            reason = (
                f"In campaign play no attribute grows past {CAMPAIGN_CEILING}, and {new.name}'s "
                f"{attribute.full_name} is {was}. A GM can turn that off with /campaign settings."
            )
            yield Demand(Standing.NOBODY, reason, regainable=True)


def who_may_change_retinue(
    old: Retinue | None, new: Retinue | None, world: World
) -> Iterator[Demand]:
    yield from owner_or_gm(_stored(old), _stored(new), world)
    if old is None:
        return
    if new and new.name != old.name and _is_fighting(old, world):
        yield in_battle(old)
    playing = league_of(world, old.id) is not None
    if playing and new is None:
        reason = f"{old.name} is in the running league. Use /league leave before you delete it."
        yield Demand(Standing.NOBODY, reason)
    if new is None or not _has_entered(old, world):
        return
    if new.dead != old.dead:
        yield Demand(
            Standing.GM, f"In a league only a GM can change {old.name}'s roll of the dead."
        )
    if not audit.is_accounted(old, new):
        reason = (
            f"In a league only a GM can put {old.name}'s treasury and history back from a file."
        )
        yield Demand(Standing.GM, reason, regainable=True)
    moved = (old.crowns, old.relics, old.stash) != (new.crowns, new.relics, new.stash)
    sale = audit.is_sale(old, new) and (not playing or old.may_sell > new.may_sell)
    if moved and world.campaign.locked and not (sale or _is_fair(old, world)):
        yield Demand(Standing.GM, LOCKED_LEAGUE.format("a treasury or a stash"))


def _stored(value: Fighter | Retinue | None) -> Any:  # noqa: ANN401
    """Each is a record too, of a kind that imports this module."""
    return value


def _exists(fighter: Fighter, world: Records) -> bool:
    return world.get(type(_stored(fighter)), fighter.id) is not None


def _place(fighter: Fighter) -> tuple[str, bool]:
    """What a battle was mustered by: its retinue, and whether it is a companion."""
    return fighter.retinue, bool(fighter.handler)


def _on_the_field(old: Fighter, new: Fighter, world: World) -> Iterator[Demand]:
    """A file or an undo must not go behind a battle's moves, which could then not be replayed."""
    battle = battle_of(world, old.id)
    if battle is None or old == new:
        return
    moves = world.changed(PastMove)
    if battle.in_doubt and not any(each.battle and each.battle.in_doubt for each in moves):
        yield Demand(
            Standing.NOBODY, f"An attack in {old.name}'s battle is reopened. Settle it first."
        )
    armed = battle.league_id and purchases.gear_of(old) != purchases.gear_of(new)
    if (armed or old.health != new.health) and battle.with_effects and not moves:
        yield in_battle(old)


def _naming_weapons(old: Fighter, new: Fighter, world: World) -> Iterator[Demand]:
    if ties.undone(old, new) and battle_of(world, old.id):
        reason = f"{old.name} is in a battle, so a weapon that it has named stays named."
        yield Demand(Standing.NOBODY, reason, regainable=True)
    place = new.owner_id, new.retinue
    everyone = world.all(type(_stored(new)))
    fellows = (f for f in everyone if (f.owner_id, f.retinue) == place and f.id != new.id)
    if row := ties.one_too_many(old, new, fellows):
        most = f"{row.data['bearers']} {row.data['tied_as']}s"
        yield Demand(Standing.NOBODY, f"{new.retinue} has its {most}. Take one off first.")


def _in_a_league(old: Fighter | None, new: Fighter | None, world: World) -> Iterator[Demand]:
    # A sheet that a file brings back is judged against what was deleted, but arrives as a recruit.
    was = _league_retinue(old, world) if old and _exists(old, world) else None
    now = _league_retinue(new, world)
    if old and new and (was or now) and _recovers(old, new, leaves=now is None):
        reason = (
            f"In a league only a GM can clear {old.name}'s injuries, missed battles or captivity."
        )
        yield Demand(Standing.GM, reason)
    if old and new and (was or now) and (tag := audit.shed(old, new)):
        reason = f"In a league only a GM can take {tag} off {old.name}."
        yield Demand(Standing.GM, reason)
    if new and now and was is not now and now.mourns(new.name):
        reason = (
            f"{new.name} is on the roll of the dead, and only a GM can bring back the Slain, "
            "with /retinue treasury. "
            "Leave them out, or give the recruit another name."
        )
        yield Demand(Standing.GM, reason)
    if new and now and _comes_back_unrolled(new, world):
        reason = (
            f"{new.name} was deleted with a roll still to make, and that post-game is finished. "
            "Only a GM can bring them back."
        )
        yield Demand(Standing.GM, reason)
    was, now = (each if each and league_of(world, each.id) else None for each in (was, now))
    if not (world.campaign.locked and (was or now)):
        return
    if old and new and now and was is now:
        parts = audit.altered(old, new)
        bought = parts <= audit.BOUGHT and _is_fair(now, world)
        allowed = not parts or bought or audit.is_advance(old, new)
    else:
        allowed = bool(now and not was and _is_fair(now, world))
    if not allowed:
        yield Demand(Standing.GM, LOCKED_LEAGUE.format("a retinue's fighters"))


def _league_retinue(fighter: Fighter | None, world: World) -> Retinue | None:
    retinue = world.group_of(_stored(fighter)) if fighter else None
    return retinue if isinstance(retinue, Retinue) and _has_entered(retinue, world) else None


def _has_entered(retinue: Retinue, world: Records) -> bool:
    """Even if it has left the running league, since it could rejoin with its losses mended."""
    league = running(world)
    return bool(league and league.entry(retinue.id))


def _recovers(old: Fighter, new: Fighter, *, leaves: bool) -> bool:
    """Leaving counts too, as a fighter could be mended elsewhere and moved back."""
    if leaves:
        return bool(old.injuries or old.sits_out or old.fit().tags)
    freed = bool(old.captor and not new.captor)
    return freed or new.misses < old.misses or bool(Counter(old.injuries) - Counter(new.injuries))


def _comes_back_unrolled(fighter: Fighter, world: Records) -> bool:
    gone = not _exists(fighter, world)
    return gone and any(fighter.id in each.unrolled_ids for each in world.all(PostGame))


def _is_fair(retinue: Retinue, world: World) -> bool:
    after, fighters = world.edited(_stored(retinue))
    return after is not None and audit.is_purchase(retinue, after, fighters)


def _is_fighting(retinue: Retinue, world: Records) -> bool:
    sides = (side for battle in world.all(Battle) if battle.live for side in battle.sides)
    return any((s.user_id, s.retinue) == (retinue.owner_id, retinue.name) for s in sides)


def against_an_opponent(fighter: Fighter, world: Records) -> Iterator[Demand]:
    battle = battle_of(world, fighter.id) if fighter.owner_id != world.user_id else None
    if battle and world.user_id in battle.player_ids:
        reason = f"{fighter.name} is your opponent's. In your own battle you are a player."
        yield Demand(Standing.NOBODY, reason)


def in_battle(who: Fighter | Retinue) -> Demand:
    reason = f"{who.name} is in a battle. Finish it, or use /battle end, first."
    return Demand(Standing.NOBODY, reason)
