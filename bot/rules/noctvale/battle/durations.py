"""How long a tag lasts, and its running out."""

from collections.abc import Iterable
from dataclasses import replace

from bot.rules.events import event
from bot.rules.noctvale.attributes import SIDES
from bot.rules.noctvale.battle import moments, tags, triggers
from bot.rules.noctvale.battle.moments import Moment
from bot.rules.noctvale.battle.state import Play
from bot.rules.noctvale.effects import Tag, Until
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.rows import On


def roll(play: Play, name: str, who: Fighter, die: str) -> int:
    """A `d6`, `2d6`, or a `d3`, which is half a d6."""
    faces = [play.dice.roll(SIDES) for _ in range(int(die.partition("d")[0] or 1))]
    total = (sum(faces) + 1) // 2 if die == "d3" else sum(faces)
    play.tell(event("roll.effect", name=name, who=who, die=die, faces=faces, total=total))
    return total


def timed(play: Play, tag: Tag, bearer: Fighter, span: str) -> Tag:
    """The tag, lasting as a row says: `battle`, `next activation`, `d3 rounds` and so on."""
    count, _, unit = span.rpartition(" ")
    until, battle = Until(unit.removesuffix("s") if count else unit), play.battle_of(bearer.id)
    now = battle.activation if battle else None
    left = roll(play, tag.name, bearer, count) if count.startswith("d") else 1
    # These are not ended by the round, or the activation, that is under way.
    left += until is Until.NEXT or (until is Until.TURN and bool(now and count))
    left += count == "next" and bool(now and now.fighter_id == bearer.id)
    return replace(tag, until=until, left=left)


def tick(play: Play, fighter_ids: Iterable[int], *spans: Until) -> None:
    for fighter in play.among(tuple(fighter_ids)):
        for tag in (each for each in fighter.tags if each.until in spans):
            if tag.left > 1:
                tags.lift(play, fighter.id, tag, replace(tag, left=tag.left - 1))
            else:
                _expire(play, fighter.id, tag)


def activating(play: Play, fighter: Fighter) -> None:
    """Ends whatever lasted until this fighter's next activation."""
    for bearer in play.among(play.live.fighter_ids):
        for tag in bearer.tags:
            if tag.until is Until.NEXT and tag.by == fighter.id:
                _expire(play, bearer.id, tag)


def _expire(play: Play, fighter_id: int, tag: Tag) -> None:
    moment = Moment(On.EXPIRES, fighter_id)
    rules = [rule for rule, _ in moments.holding(play, moment) if rule.label == tag.label]
    tags.lift(play, fighter_id, tag)
    for rule in rules:
        triggers.run(play, moment, rule, fighter_id)
