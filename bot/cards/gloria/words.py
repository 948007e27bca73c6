"""Templates for Gloria Nocturna's events."""

from collections.abc import Callable
from typing import Any

from bot.cards.text import plural


def _span(names: list[str]) -> str:
    """Such as `Rat 1 to Rat 4`."""
    return " to ".join(names[:1] + names[1:][-1:])


def _tn(verb: str) -> Callable[..., str]:
    return lambda who, tn: f"{verb} the TN for {who or 'everyone'}: {'none' if tn == '' else tn}"


def _counter_moved(was: str, now: str) -> str:
    if not now:
        return f"removed (it was {was})"
    return f"{was} → {now}" if was and was != now else now


def _fight_ended(name: str, rounds: int, party: list[str], foes: list[str]) -> str:
    when = f"in round {rounds}" if rounds else "before its first round"
    sides = " against ".join(", ".join(side) for side in (party, foes) if side)
    return f"{name} ended {when}" + (sides and f": {sides}")


def _foes_added(who: list[str], order: int, hidden: bool, sheet: bool) -> str:
    about = "with the NPC's sheet" if sheet else "with no sheet"
    return f"Added {_span(who)} to the fight at {order}, {'hidden, ' if hidden else ''}{about}"


def _condition(name: str, amount: int, rounds: int) -> str:
    lasting = f", for {plural(rounds, 'round')}" if rounds else ""
    return name + (f", TN {amount:+}" if amount else "") + lasting


WORDS: dict[str, Any] = {
    "call.all-rolled": lambda tests, rolled, passed: (
        f"All have rolled {' or '.join(tests)}"
        + ("" if passed == "" else f": {passed} of {rolled} succeeded")
    ),
    "call.rivals-roll": "{who}'s roll",
    "sheet.created": lambda who: f"Created {_span(who)}",
    "sheet.rated": lambda who, changes: f"{_span(who)}: {', '.join(changes)}",
    "sheet.renamed": "Renamed {was} to {now}",
    "sheet.given": "Gave {who} to {to}",
    "sheet.claimed": "Claimed {who}",
    "sheet.deleted": "Deleted {who}",
    "sheet.bio": "{who}: edited {parts}",
    "sheet.retired": "{who} retired",
    "sheet.returned": "{who} came back",
    "xp.awarded": lambda amount, who, why: (
        f"{amount:+} XP to {_span(who) or 'the party'}" + (why and f": {why}")
    ),
    "xp.spent": "{who} spent {xp} XP on {skill} +{rank}",
    "trauma.suffered": "{who} suffered Trauma: {trauma}",
    "trauma.healed": "{who} was healed of Trauma: {trauma}",
    "trauma.three-twelves": "Three 12s healed {healed} of {who}'s Trauma",
    "trauma.returned": "{who}'s Trauma came back, as the roll that healed it was judged again",
    "trauma.modified": "Set the modifier of {who}'s Trauma: {trauma}",
    "item.gained": "{who} gained {item}",
    "item.lost": "{who} parted with {item}",
    "item.given": lambda who, item, to: f"{who or 'The party'} gave {item} to {to or 'the party'}",
    "item.received": lambda who, item: f"{who or 'The party'} received {item}",
    "item.handed-over": lambda who, item: f"{who or 'The party'} handed over {item}",
    "item.modified": "Set the modifier of {who}'s {item}",
    "counter.changed": lambda who, name, move: f"{who or 'The party'}: {name} {move}",
    "counter.moved": _counter_moved,
    "counter.refilled": lambda name: f"Refilled {name or 'every counter'} for everybody",
    "counter.revealed": "Showed the party the clock {name}, at {count}",
    "clock.changed": "Hidden clock: {name} {move}",
    "macro.saved": "Saved the macro {name}",
    "macro.deleted": "Deleted the macro {name}",
    "scene.saved": "Saved the scene {name}",
    "scene.started": "Started the scene {name}",
    "scene.deleted": "Deleted the saved scene {name}",
    "modifier.saved": "Saved the modifier {name} {amount:+}",
    "modifier.deleted": "Deleted the saved modifier {name}",
    "tn.set": _tn("Set"),
    "tn.modified": _tn("Modified"),
    "tn.hidden": _tn("Hid"),
    "tn.revealed": _tn("Revealed"),
    "tn.veiled": lambda who: f"Hid the next TN for {who or 'everyone'}",
    "tn.unveiled": lambda who: f"Left the next TN for {who or 'everyone'} open",
    "tn.cleared": lambda who: f"Cleared the TN for {who or 'everyone'}",
    "tn.language": "A language has its own TN, so the GM's TN here does not apply",
    "tn.unknown-dialect": "Not on the sheet, so it counts as an unknown dialect",
    "roll.for-order": "for the fight's order",
    "roll.to-oppose": "to oppose a call",
    "craft.began": "{who} began work on {item}",
    "craft.terms": "Set the terms of {item}: TN {tn}",
    "craft.opened": "Opened a roll for {item}",
    "craft.paid": lambda item, cost, mishap: f"A failure on {item} cost: {mishap or cost}",
    "craft.finished": "{who} finished work on {item}",
    "craft.appraised": "{who}'s {item} proved {quality}",
    "craft.offered": "{who} offered to help with {item}",
    "craft.accepted": "Accepted {who}'s help with {item}",
    "craft.declined": "Declined {who}'s help with {item}",
    "craft.rejudged": "The roll that finished {who}'s {item} was judged again",
    "craft.masterwork": "{who} made a Masterwork: {item}",
    "craft.abandoned": "{who} abandoned {item}",
    "fight.began": "{name} began",
    "fight.ended": _fight_ended,
    "fight.joined": lambda who, order, typed: (
        f"{who} took a place in the fight at {order}{', as typed' if typed else ''}"
    ),
    "fight.added": _foes_added,
    "fight.removed": "Removed {who} from the fight",
    "fight.condition": _condition,
    "fight.relieved": "no longer {name}",
    "fight.defeated": "defeated",
    "fight.several": lambda each: "; ".join(each),
    "fight.rerolled": "A new order for round {round}: {places}",
    "fight.place": "{who} {order}",
    "fight.hidden": "hidden",
    "fight.revealed": "revealed",
}
