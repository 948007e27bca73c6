"""Firing the rules that hold in a moment.

The operations that only add to a moment's sums and flags are here, so that a Strike Pool or the
odds can be worked out with no dice. Those that change the game are in `operations.py`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.errors import UserError
from bot.rules.events import Event, event
from bot.rules.noctvale import rows
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle import moments, tags
from bot.rules.noctvale.battle.moments import Moment
from bot.rules.noctvale.battle.state import Game, Play
from bot.rules.noctvale.effects import USED, Tag, Until
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.rows import ROWS, Group, On, Op, Ops, Rule

SUMS = ("red", "blue", "aim", "hit", "roll", "value", "wounds")
_HITS_WITH = {"melee": Attribute.CLOSE_COMBAT, "shot": Attribute.RANGED_COMBAT}
_LIMITS = {"activation": Until.TURN, "round": Until.ROUND, "battle": Until.BATTLE}


@dataclass(frozen=True, slots=True)
class Act:
    """One operation of a rule, on the fighter with this id."""

    play: Play
    moment: Moment
    rule: Rule
    me: int
    id: int
    args: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.rule.name

    @property
    def fighter(self) -> Fighter:
        return self.play.fighters[self.id]

    def then(self, branch: str) -> None:
        _run(self.play, self.moment, self.rule, self.me, self.rule.branches.get(branch, ()))


OPERATIONS: dict[str, Callable[[Act], None]] = {}


def operation(function: Callable[[Act], None]) -> Callable[[Act], None]:
    """Makes its name a verb that rows can use."""
    OPERATIONS[function.__name__.rstrip("_")] = function
    return function


def fire(play: Play, moment: Moment, *, tell: bool = False) -> Moment:
    """With `tell`, what changed its sums and flags is among the move's events too."""
    for rule, me in moments.holding(play, moment):
        if _is_taken(moment, rule):
            said = len(moment.told)
            run(play, moment, rule, me)
            play.events += moment.told[said:] * tell
    return moment


def foresee(game: Game, moment: Moment) -> Moment:
    """The sums and flags that take no dice. Nothing changes."""
    choices(game, moment)
    return moment


def choices(game: Game, moment: Moment) -> list[tuple[Rule, int]]:
    """As `foresee`, and returns the rules that wait for a player's word."""
    waiting = []
    for rule, me in moments.holding(game, moment):
        if not _is_taken(moment, rule):
            waiting.append((rule, me))
            continue
        for op in rule.ops:
            _adjust(game, moment, rule, me, op)
    return waiting


def run(play: Play, moment: Moment, rule: Rule, me: int) -> None:
    user = moments.user(moment, rule, me)
    if rule.limit == "battle" or (rule.limit and play.battle_of(user)):  # no rounds outside one
        tags.lay(play, user, Tag(rule.name, USED, _LIMITS[rule.limit]))
    _run(play, moment, rule, me, rule.ops)


def barred(game: Game, moment: Moment) -> str:
    """Why an action cannot be taken, if it cannot."""
    for rule, me in moments.candidates(game, moment, _bars):
        if moments.holds(game, moment, rule, me):
            row, name = ROWS[rule.name], game.fighters[moment.it].name
            return f"{name} cannot do that. {row.name}: {row.words.get('bar', row.says)}"
    return ""


def declare(play: Play, moment: Moment) -> Moment:
    """An action. It is refused if a rule bars it, and ends what lasted until it."""
    if fault := barred(play, moment):
        raise UserError(fault)
    near = play.battle_of(moment.it)
    for rule, me in moments.holding(play, moment, suppose=True):
        if rule.bars and not rule.quiet and (near or me in (moment.it, moment.other)):
            play.tell(reminder(rule.name, play.fighters[me]))
    for tag in play.fighters[moment.it].tags:
        if tag.until is Until.ACTION:
            tags.lift(play, moment.it, tag)
    return fire(play, moment, tell=True)


def reminder(name: str, who: Fighter, word: str = "") -> Event:
    return event("effect.says", name=name, who=who, word=word)


def _bars(rule: Rule) -> bool:
    return rule.bars


def _is_taken(moment: Moment, rule: Rule) -> bool:
    """A choice waits for its player, unless there is no attack on whose card to ask."""
    if not (rule.choice and moment.made):
        return True
    return rule.on is On.DAMAGE and rule.key in moment.made.invoked


def _run(play: Play, moment: Moment, rule: Rule, me: int, ops: Ops) -> None:
    others = moment.targets if rule.on is On.USE and moment.targets else (moment.other,)
    for op in ops:
        if _adjust(play, moment, rule, me, op):
            continue
        for each in {"me": (me,), "it": (moment.it,), "other": others}[op.subject]:
            if each not in play.fighters:
                continue
            if ward := _immunity(play.fighters[each], rule, op):
                play.tell(event("effect.sets", name=ward.name, what="void"))
            else:
                OPERATIONS[op.verb](Act(play, moment, rule, me, each, op.args))


def _immunity(fighter: Fighter, rule: Rule, op: Op) -> Tag | None:
    """A spell's Mishap or zone reaches a fighter with no attack, and so is stopped here."""
    reaches = rule.on in (On.MISHAP, On.USE) and op.subject != "me"
    return fighter.tagged("immune") if reaches and ROWS[rule.name].group is Group.SPELLS else None


def _adjust(game: Game, moment: Moment, rule: Rule, me: int, op: Op) -> bool:
    """Whether the operation is one that only adds to the moment."""
    if op.verb == "set":
        moment.flags[op.args[0]] = me
        moment.told.append(event("effect.sets", name=rule.name, what=op.args[0]))
    elif op.verb == "double":
        _adjust(
            game, moment, rule, me, replace(op, verb="wounds", args=(str(moment.sums["wounds"]),))
        )
    elif op.verb not in SUMS:
        return False
    elif op.verb == "wounds" or not _counted(game, moment, rule.name, op.verb):
        moment.sums[op.verb] += int(op.args[0])
        moment.told.append(
            event("effect.adds", name=rule.name, what=op.verb, amount=int(op.args[0]))
        )
    return True


def _counted(game: Game, moment: Moment, name: str, verb: str) -> bool:
    """Whether a player has already entered it by hand."""
    fighter, reason = game.fighters.get(moment.it), moment.by_hand  # a helper need not be named
    if not (fighter and (reason or fighter.effects)):
        return False
    spelled = r"\W*".join(rows.key(name))
    checked = next((each for each in Attribute if each in moment.words), None)
    if verb == "hit":
        checked = next((_HITS_WITH[each] for each in _HITS_WITH if each in moment.words), None)
    return bool(re.search(rf"\b{spelled}\b", reason, re.I)) or fighter.entered(name, checked)
