"""A character's inventory: adding, removing and handing over items."""

from collections import Counter
from dataclasses import replace

from bot.errors import UserError
from bot.formats.gloria.bearings import typed_bearing
from bot.formats.names import Names, fold, numbered
from bot.formats.text import read_name, read_note
from bot.models.change import Edit, Topic
from bot.models.gloria.character import Character
from bot.rules.events import Event, event
from bot.rules.gloria import inventory
from bot.rules.gloria.character import Item
from bot.rules.gloria.crafting import Quality
from bot.services import guard, sheets
from bot.services.gloria import characters
from bot.services.scope import Scope


def draft(
    name: str,
    quantity: int,
    note: str | None,
    quality: Quality,
    modifier: int | None,
    tests: str | None,
) -> Item:
    """An item as it was typed."""
    bearing = typed_bearing(modifier, tests)
    return Item(read_name(name), quality, (), quantity, read_note(note), bearing)


def add(scope: Scope, who: str | None, item: Item) -> tuple[Character, Item]:
    """Puts items on the sheet. They take a like stack's spelling, and its note if they lack one."""
    old = characters.acting(scope, who)
    for stack in old.items:
        alike = replace(item, name=stack.name, note=item.note or stack.note)
        if fold(item.name) == fold(stack.name) and inventory.piece(alike) == inventory.piece(stack):
            item = alike
            break
    new = inventory.stowed(old, item)
    scope.change(Topic.SHEET, event("item.gained", who=new, item=str(item)), new)
    return new, item


def remove(scope: Scope, who: str | None, typed: str, quantity: int) -> tuple[Character, Item]:
    """Takes some of a stack off the sheet. Returns the character, and what went."""
    old = characters.acting(scope, who, whole=True)
    gone = _some(old, typed, quantity)
    new = inventory.without(old, gone)
    scope.change(Topic.SHEET, event("item.lost", who=new, item=str(gone)), new)
    return new, gone


def give(
    scope: Scope, who: str | None, typed: str, to: str, quantity: int
) -> tuple[Character, Character, Item]:
    """Moves items to another character, as one change. Returns giver, receiver and gift."""
    giver = characters.acting(scope, who, whole=True)
    gift = _some(giver, typed, quantity)
    receiver = _receivers(scope).find(to, whole=True)
    if receiver.id == giver.id:
        raise UserError(f"{giver.name} already has it. Give it to another character.")
    if gift.bearing and not scope.is_gm:
        raise UserError(f"{gift.name} has a GM's modifier, so only a GM can hand it over.")
    loss = Edit(giver.id, giver, inventory.without(giver, gift))
    gain = Edit(receiver.id, receiver, inventory.stowed(receiver, gift))
    # Nothing is made, so only the loss is judged. The gain is no `follows`: an undo would pass
    # over a deleted receiver, and hand back an item that had since been passed on.
    standing = guard.require(scope, guard.demands(scope, [loss]))
    scope.apply(Topic.SHEET, told_gift(giver, str(gift), receiver), [loss, gain], undo_by=standing)
    return giver, receiver, gift


def told_gift(giver: Character | None, gift: str, receiver: Character | None) -> Event:
    """For the log, where None is the party. Players read what they got or gave, but of no NPC."""
    from_npc, to_npc = (bool(each and each.npc) for each in (giver, receiver))
    if from_npc == to_npc:
        return event("item.given", who=giver or "", item=gift, to=receiver or "")
    if from_npc:
        return event("item.received", who=receiver or "", item=gift)
    return event("item.handed-over", who=giver or "", item=gift)


def modify(
    scope: Scope, who: str | None, typed: str, modifier: int, tests: str | None
) -> tuple[Character, Item]:
    """A GM gives a stack a modifier in place of any it has; 0 takes it away."""
    scope.require_gm()
    old = characters.acting(scope, who)
    stack = names(old).find(typed)
    ruled = replace(stack, bearing=typed_bearing(modifier, tests))
    new = inventory.stowed(inventory.without(old, stack), ruled)
    scope.change(Topic.SHEET, event("item.modified", who=new, item=str(ruled)), new)
    return new, ruled


def names(character: Character) -> Names[Item]:
    """A sheet's stacks. Namesakes are told apart by what else is known of them."""
    stacks = {inventory.piece(item): item for item in character.items}
    uses = Counter(fold(item.name) for item in stacks)
    pairs = ((str(one) if uses[fold(one.name)] > 1 else one.name, s) for one, s in stacks.items())
    labelled = list(numbered(pairs))
    return Names("item on that sheet", labelled, ((item.name, label) for label, item in labelled))


def suggest(scope: Scope, typed: str, who: str | None) -> list[str]:
    """The items on the acting character's sheet."""
    return names(characters.acting(scope, who)).suggest(typed)


def suggest_receivers(scope: Scope, typed: str) -> list[str]:
    """The names that a gift can go to."""
    return _receivers(scope).suggest(typed)


def _receivers(scope: Scope) -> Names[Character]:
    """Everyone whom the caller may know of."""
    known = [each for each in scope.all(Character) if scope.is_gm or not each.npc]
    return sheets.names_of(known, "character")


def _some(character: Character, typed: str, quantity: int) -> Item:
    stack = names(character).find(typed, whole=True)
    if (held := inventory.held(character, stack)) < quantity:
        raise UserError(f"{character.name} has only {held} of {stack.name}, not {quantity}.")
    return replace(stack, quantity=quantity)
