"""Who may change which part of a character, judged from the sheet before and after."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from bot.models.traits import Demand, HouseRules, Standing
from bot.rules.gloria.character import Character, Item, Stat, changed, is_purchase
from bot.rules.gloria.crafting import Quality
from bot.rules.gloria.skills import Skill, allowed_range

LOCKED = "Sheets are locked here, so only a GM can change ratings or Trauma. /xp spend still works."
_LOCKED_GEAR = "Sheets are locked here, so only a GM can add an item."
_CRAFTED = (
    "Only a GM or crafting can give a blueprint, or an item with a property or a quality above "
    "functional."
)


def to_create(new: Character, campaign: HouseRules) -> Iterator[Demand]:
    """Where sheets are open, a new one may arrive with a past: its XP, Trauma and items."""
    ratings = changed(replace(new, prisms={}, skills={}, attributes={}), new)
    if campaign.locked and (ratings or new.xp or new.trauma or new.items or new.blueprints):
        yield Demand(Standing.GM, LOCKED, regainable=True)
    yield from _out_of_range(ratings)
    for demand in _bearings(replace(new, trauma=(), items=()), new):
        yield replace(demand, regainable=True)


def to_edit(old: Character, new: Character, campaign: HouseRules) -> Iterator[Demand]:
    ratings = changed(old, new)
    bought = is_purchase(old, new, campaign.xp_prices)
    advanced = not bought and (ratings or old.xp != new.xp)
    if campaign.locked and (advanced or old.trauma != new.trauma):
        yield Demand(Standing.GM, LOCKED)
    yield from _out_of_range(ratings)
    if old.xp != new.xp and not bought:
        yield _a_gms_gift("Only a GM can give or take XP.")
    if any(trauma.permanent for trauma in Counter(old.trauma) - Counter(new.trauma)):
        yield _a_gms_gift("That Trauma is permanent, so only a GM can take it off the sheet.")
    yield from _bearings(old, new)
    yield from _gear(old, new, campaign)


def _gear(old: Character, new: Character, campaign: HouseRules) -> Iterator[Demand]:
    gained = _pieces(new) - _pieces(old)
    if gained and campaign.locked:
        yield _a_gms_gift(_LOCKED_GEAR)
    crafted = any(item.quality is not Quality.FUNCTIONAL or item.properties for item in gained)
    if crafted or set(new.blueprints) - set(old.blueprints):
        yield _a_gms_gift(_CRAFTED)
    if any(item.bearing for item in gained):
        yield _a_gms_gift("Only a GM can give an item that has a modifier.")


def _pieces(sheet: Character) -> Counter[Item]:
    pieces: Counter[Item] = Counter()
    for item in sheet.items:
        pieces[_essence(item)] += item.quantity
    return pieces


def _essence(item: Item) -> Item:
    """An item less its count and its note, which give it no worth."""
    return replace(item, quantity=1, note="")


def _bearings(old: Character, new: Character) -> Iterator[Demand]:
    """A stack bears its modifier once, so stacks are counted here and not pieces."""

    def borne(sheet: Character) -> Counter[object]:
        items = [_essence(item) for item in sheet.items if item.bearing]
        return Counter([*items, *(trauma for trauma in sheet.trauma if trauma.bearing)])

    was, now = borne(old), borne(new)
    if now - was:
        yield Demand(Standing.GM, "Only a GM can give Trauma or an item a modifier, or change one.")
    if was - now:
        yield Demand(Standing.GM, "That has a GM's modifier, so only a GM can take it off a sheet.")


def _out_of_range(ratings: dict[Stat, int | None]) -> Iterator[Demand]:
    """Only what changed is judged, so a high rating that a GM gave can stay."""
    for stat, value in ratings.items():
        for gm in (False, True):
            low, high = allowed_range(skill=isinstance(stat, Skill), gm=gm)
            if value is None or low <= value <= high:
                break
            problem = f"{stat} must be from {low} to +{high}, not {value:+}."
            if gm:
                yield Demand(Standing.NOBODY, problem)
            else:
                further = "A GM can go further, for beings that are not ordinary."
                yield _a_gms_gift(f"{problem} {further}")


def _a_gms_gift(reason: str) -> Demand:
    return Demand(Standing.GM, reason, regainable=True)
