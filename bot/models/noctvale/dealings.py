"""Which changes to a retinue are fairly paid for, in Crowns, Relics or XP."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.rules.noctvale import advances, league
from bot.rules.noctvale.advances import Training
from bot.rules.noctvale.career import shifts
from bot.rules.noctvale.edition import BOOK

if TYPE_CHECKING:
    from bot.models.noctvale.fighter import Fighter
    from bot.models.noctvale.retinue import Retinue

GEAR = {"weapons", "armor", "shield", "equipment", "cost"}
MARKS = {"injuries", "misses", "captor", "may_see_surgeon", "may_escort"}
_PROFILE = {"ancestry", "base", "domain", "spells", "role", "keywords", "feats", "xp", "advances"}
_CATALOGUE = {**BOOK["weapons"], **BOOK["armor"], **BOOK["shields"]}


def listed_price(*names: str) -> int:
    """What the catalogue asks for these. Anything that it lacks counts as 0."""
    return sum(_CATALOGUE.get(name, {}).get("cost", 0) for name in names)


def stands_for(stashed: str, name: str) -> bool:
    """Whether a thing in the stash can be taken as this. A found weapon is named when taken."""
    one_handed = BOOK["weapons"].get(name, {}).get("hands") == 1
    found = one_handed and stashed.casefold().endswith("one-handed weapon")
    return found or stashed.casefold() == name.casefold()


def gear_of(fighter: "Fighter | None") -> list[str]:
    if fighter is None:
        return []
    worn = (str(each) for each in (fighter.armor, fighter.shield) if each)
    return [*(weapon.name for weapon in fighter.weapons), *worn, *fighter.equipment]


def altered(old: "Fighter", new: "Fighter") -> set[str]:
    """The parts that differ, of those that last from one battle to the next."""
    parts = {n for n in GEAR | MARKS | _PROFILE if getattr(old, n) != getattr(new, n)}
    # A handler's new name changes nothing for its companion.
    parts |= {"handler"} if bool(old.handler) != bool(new.handler) else set()
    return parts | ({"effects"} if old.fit().effects != new.fit().effects else set())


def is_advance(old: "Fighter", new: "Fighter") -> bool:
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


def is_sale(old: "Retinue", new: "Retinue") -> bool:
    """Relics were sold together, at the table's price."""
    relics = old.relics - new.relics
    allowed = 0 < relics <= league.MOST_SOLD
    return allowed and new.crowns - old.crowns == league.sale(relics) and new.stash == old.stash


def is_accounted(old: "Retinue", new: "Retinue") -> bool:
    """Its past is as it was, and a new line of history explains any change to its treasury."""
    change = new.crowns - old.crowns, new.relics - old.relics
    if new.may_sell > old.may_sell:
        return False
    if new.history == old.history:
        return change == (0, 0)
    if not new.history:
        return False
    line = new.history[-1]
    return new.history == old.noting(line).history and change == (line.crowns, line.relics)


@dataclass(frozen=True, slots=True)
class Deal:
    """One change to a retinue and its fighters, each before and after."""

    old: "Retinue"
    new: "Retinue"
    fighters: list[tuple["Fighter | None", "Fighter | None"]]

    @property
    def is_fair(self) -> bool:
        """Recruits or gear were bought, or gear only moved to or from the stash."""
        old, new = self.old, self.new
        had = _goods(before for before, _ in self.fighters)
        has = _goods(after for _, after in self.fighters)
        stashed, taken = (Counter(a.stash) - Counter(b.stash) for a, b in ((new, old), (old, new)))
        if old.relics != new.relics or new.crowns > old.crowns or stashed - (had - has):
            return False
        if new.crowns < old.crowns:
            return any(before != after for before, after in self.fighters)
        gained = list((has - had).elements())
        from_stash = all(any(stands_for(each, name) for each in taken) for name in gained)
        same_fighters = all(before and after for before, after in self.fighters)
        balanced = len(gained) == taken.total() and stashed == had - has
        return bool(stashed or taken) and from_stash and balanced and same_fighters


def _goods(fighters: Iterable["Fighter | None"]) -> Counter[str]:
    return Counter(name for fighter in fighters for name in gear_of(fighter))
