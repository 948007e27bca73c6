"""Laying a tag on a fighter, and lifting it."""

from dataclasses import replace

from bot.rules.events import event
from bot.rules.noctvale.battle.state import Play
from bot.rules.noctvale.effects import MOST_COUNTED, MOST_TAGS, SPENT, USED, Tag, Until
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.rows import ROWS, Group

AFFLICTED = Tag("Affliction tokens", "afflicted", Until.ROUND)
"""An attack has given it this round's token."""


def word(tag: Tag) -> str:
    """What a card calls it. The bot's own bookkeeping has no word."""
    return ROWS[tag.name].words.get(tag.label, "") if tag.name in ROWS else ""


def removable(fighter: Fighter) -> list[Tag]:
    """Those that its player sees, and can take off by hand. A summons stays one."""
    known = (tag for tag in fighter.tags if tag.name in ROWS and tag.label != "summoned")
    return [tag for tag in known if word(tag) or tag.label in (SPENT, USED, AFFLICTED.label)]


def lay(play: Play, fighter_id: int, tag: Tag) -> None:
    fighter = play.fighters[fighter_id]
    rest = (each for each in fighter.tags if not _renews(tag, each))
    play.put(replace(fighter, tags=(*rest, tag)[-MOST_TAGS:]))
    if word(tag):
        now = play.battle.activation if play.battle else None
        own = tag.until is Until.ACTIVATION and now and now.fighter_id == fighter_id
        begun = bool(own or (now and tag.until is Until.TURN))
        lasting = {"until": tag.until, "left": tag.left, "count": tag.count, "begun": begun}
        play.tell(event("effect.laid", name=tag.name, label=tag.label, who=fighter, **lasting))


def _renews(new: Tag, old: Tag) -> bool:
    """One from the same fighter, or a spell that lasts until its caster next activates."""
    if (new.name, new.label) != (old.name, old.label):
        return False
    return new.by == old.by or (new.until is Until.NEXT and ROWS[new.name].group is Group.SPELLS)


def count(play: Play, fighter_id: int, tag: Tag) -> None:
    """One more of a tag that adds up, whoever laid the others."""
    old = play.fighters[fighter_id].tagged(tag.label, tag.name)
    lay(play, fighter_id, replace(tag, by=0, count=min(MOST_COUNTED, old.count + 1 if old else 1)))


def lift(play: Play, fighter_id: int, tag: Tag, instead: Tag | None = None) -> None:
    fighter = play.fighters[fighter_id]
    kept = (instead if each == tag else each for each in fighter.tags)
    play.put(replace(fighter, tags=tuple(filter(None, kept))))
    if word(tag) and not instead and tag in fighter.tags:
        play.tell(event("effect.lifted", name=tag.name, label=tag.label, who=fighter))
