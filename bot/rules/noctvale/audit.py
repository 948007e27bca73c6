"""Whether a change was paid for, in Crowns, Relics or XP, judged from before and after it."""

from collections import Counter
from collections.abc import Sequence

from bot.rules.noctvale import advances, league, purchases, rows, ties
from bot.rules.noctvale.advances import Training
from bot.rules.noctvale.career import shifts
from bot.rules.noctvale.effects import SPENT, Tag, Until
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.retinue import Retinue

BOUGHT = {*purchases.GEAR, "cost"}
_MARKS = {"injuries", "misses", "captor", "may_see_surgeon", "may_escort"}
_PROFILE = {"ancestry", "base", "domain", "spells", "role", "keywords", "feats", "xp", "advances"}


def altered(old: Fighter, new: Fighter) -> set[str]:
    """The parts that differ, of those that last from one battle to the next."""
    parts = {n for n in BOUGHT | _MARKS | _PROFILE if getattr(old, n) != getattr(new, n)}
    was, now = rows.creature(old.breed), rows.creature(new.breed)
    if was or now:  # a creature is the same whether its class or its name says so
        parts = parts - {"role"} if was is now else parts | {"role"}
    parts |= {"summoned"} if old.summoned != new.summoned else set()
    # A handler's new name changes nothing for its companion.
    parts |= {"handler"} if bool(old.handler) != bool(new.handler) else set()
    parts |= {"tags"} if old.fit().tags != new.fit().tags else set()
    parts |= {"ties"} if any(map(ties.is_for_good, ties.undone(old, new))) else set()
    return parts | ({"effects"} if old.fit().effects != new.fit().effects else set())


def shed(old: Fighter, new: Fighter) -> Tag | None:
    """A tag that outlasts its battle, and that is gone or less. Spent gear may leave with its."""
    lost = purchases.gear_of(old) - purchases.gear_of(new)
    for tag in (each for each in old.tags if each.until in (Until.AFTER, Until.ALWAYS)):
        like = (tag.name, tag.label, tag.until)
        kept = sum(each.count for each in new.tags if (each.name, each.label, each.until) == like)
        if kept + lost[tag.name] * (tag.label == SPENT) < tag.count:
            return tag
    return None


def is_advance(old: Fighter, new: Fighter) -> bool:
    """One new advance, its price taken in XP, and nothing changed but what it buys."""
    if not new.advances or new.advances[:-1] != old.advances:
        return False
    bought = new.advances[-1]
    price = advances.price(bought.advancement, vampire=old.has("Vampire"))
    moved = shifts([bought])
    if bought.advancement is Training.CASTER:
        parts = {"keywords", "spells"}
        fair = len(new.spells) <= len(old.spells) + 1 and new.keywords[:-1] == old.keywords
    elif isinstance(bought.advancement, Training):
        parts, fair = {"feats"}, new.feats[:-1] == old.feats
    else:
        parts, fair = {"base"}, new.base == {a: v + moved[a] for a, v in old.base.items()}
    paid = old.xp - new.xp == bought.price == price
    return fair and paid and altered(old, new) <= {"xp", "advances", *parts}


def is_sale(old: Retinue, new: Retinue) -> bool:
    """Relics were sold together, at the table's price."""
    relics = old.relics - new.relics
    allowed = 0 < relics <= league.MOST_SOLD
    return allowed and new.crowns - old.crowns == league.sale(relics) and new.stash == old.stash


def is_accounted(old: Retinue, new: Retinue) -> bool:
    """Its past is as it was, and a new line of history explains any change to its treasury."""
    change = new.crowns - old.crowns, new.relics - old.relics
    if new.may_sell > old.may_sell:
        return False
    if new.history == old.history:
        return change == (0, 0) and new.market == old.market
    if not new.history:
        return False
    line = new.history[-1]
    return new.history == old.noting(line).history and change == (line.crowns, line.relics)


def is_purchase(
    old: Retinue, new: Retinue, fighters: Sequence[tuple[Fighter | None, Fighter | None]]
) -> bool:
    """Recruits or gear were bought, or gear only moved: to or from the stash, or hand to hand."""
    had = purchases.gear_of(*(before for before, _ in fighters))
    has = purchases.gear_of(*(after for _, after in fighters))
    stashed = Counter(new.stash) - Counter(old.stash)
    if old.relics != new.relics or new.crowns > old.crowns or stashed - (had - has):
        return False
    if new.crowns < old.crowns:
        return any(before != after for before, after in fighters)
    if not all(before and after for before, after in fighters):
        return False
    moved = any(purchases.gear_of(was) != purchases.gear_of(now) for was, now in fighters)
    held = (*old.stash, *(had - has).elements())
    left, lacking = purchases.from_stash(held, (has - had).elements())
    return moved and not lacking and Counter(left) == Counter(new.stash)
