"""Moves with their dice: playing them, playing them again, and changing one of them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated, TypeVar

from bot.errors import UserError
from bot.rules.dice import Dice, Replayed, Watched
from bot.rules.events import Event
from bot.rules.fields import NOBODY, Bound, Id
from bot.rules.noctvale.attack import Attack
from bot.rules.noctvale.battle import engine, moves
from bot.rules.noctvale.battle.moves import Apply, Drop, Edit, Move, Reopen
from bot.rules.noctvale.battle.state import Battle, Game
from bot.rules.noctvale.battle.wounds import differences, edited
from bot.rules.noctvale.fighter import Fighter

T = TypeVar("T", Battle, Attack)
_UNTRACEABLE = "Something was changed or undone since, so the moves cannot be played again."


@dataclass(frozen=True, kw_only=True)
class Step:
    """One move, the faces that it rolled, and enough to put the game back before it."""

    id: Id
    move: Move
    faces: tuple[Annotated[int, Bound(ge=1, le=6)], ...] = ()
    by: Id = NOBODY
    """The player who made it. A forced move has none."""
    second_thought: bool = False
    battle: Battle | None = None
    attacks: tuple[Attack, ...] = ()
    """These two are as the move found them."""
    attack_ids: tuple[Id, ...] = ()
    """Those that it changed or made."""
    edits: tuple[Edit, ...] = ()
    summoned: tuple[Id, ...] = ()


@dataclass(slots=True)
class Played:
    game: Game
    events: list[Event] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)

    def make(self, move: Move, dice: Dice, by: int = NOBODY) -> None:
        old, watched = self.game, Watched(dice)
        new, events = engine.apply(replace(old, next_id=old.next_id + 1), move, watched)
        attack_ids = tuple(key for key, a in new.attacks.items() if a is not old.attacks.get(key))
        pairs = ((fighter, new.fighters[key]) for key, fighter in old.fighters.items())
        step = Step(
            id=old.next_id,
            move=move,
            faces=tuple(watched.faces),
            by=by,
            second_thought=engine.is_second_thought(old, move),
            battle=old.battle,
            attacks=tuple(old.attacks[key] for key in attack_ids if key in old.attacks),
            attack_ids=attack_ids,
            edits=tuple(Edit(was, now) for was, now in pairs if was is not now),
            summoned=tuple(key for key in new.fighters if key not in old.fighters),
        )
        self.game, self.events, self.steps = new, self.events + events, [*self.steps, step]

    def repeat(self, step: Step, spare: Dice | None = None) -> None:
        """The move with the very same dice: no more, and no fewer.

        A corrected result is the exception, as what follows from it may roll more or less. Faces
        that it no longer needs are kept, for if it is changed back, and `spare` gives any more.
        """
        dice, self.game = Replayed(step.faces, spare), replace(self.game, next_id=step.id)
        self.make(step.move, dice, step.by)
        if not (isinstance(step.move, Drop) or getattr(step.move, "ruling", None)):
            dice.require_used()
        elif dice.left:
            self.steps[-1] = replace(self.steps[-1], faces=step.faces)


def play(game: Game, move: Move, dice: Dice, by: int = NOBODY) -> Played:
    """The move, with whatever it implies beforehand, and all that is then forced."""
    played = Played(game)
    while first := engine.implied(played.game, move):
        played.make(first, dice, by)
    played.make(move, dice, by)
    while then := engine.forced(played.game):
        played.make(then, dice)
    return played


def replay(game: Game, steps: Sequence[Step]) -> Game:
    played = Played(game)
    for step in steps:
        played.repeat(step)
    return played.game


def rewound(game: Game, steps: Sequence[Step]) -> Game:
    """The game before these, its latest steps. Refuses unless they lead from there to here."""
    fighters, attacks, battle = dict(game.fighters), dict(game.attacks), game.battle
    with suppress(UserError, KeyError):
        for step in reversed(steps):
            for edit in step.edits:
                fighters[edit.old.id] = edited(fighters[edit.old.id], Edit(edit.new, edit.old))
            fighters = {key: f for key, f in fighters.items() if key not in step.summoned}
            found = {a.id: _as(Attack, attacks[a.id], a) for a in step.attacks}
            attacks = {key: a for key, a in attacks.items() if key < step.id} | found
            battle = battle and step.battle and _as(Battle, battle, step.battle)
        start = replace(game, fighters=fighters, attacks=attacks, battle=battle)
        end = replay(start, steps)
        # Whoever stores a summoned fighter may have had to give it another number.
        pairs = [
            (Fighter, replace(end.fighters[key], name=each.name), each)
            for key, each in game.fighters.items()
        ]
        if not any(differences(*each) for each in [*pairs, (Battle, end.battle, game.battle)]):
            return start
    raise UserError(_UNTRACEABLE)


def since_applied(steps: Sequence[Step], attack_id: int) -> Sequence[Step]:
    """From the step that applied an attack to the last. It is empty if there is none."""
    its = (
        n
        for n, s in enumerate(steps)
        if isinstance(s.move, Apply) and s.move.attack_id == attack_id
    )
    return steps[max(its, default=len(steps)) :]


def correct(
    game: Game, steps: Sequence[Step], closing: Apply | Drop | None, dice: Dice | None = None
) -> Played:
    """Settles a reopened attack, as if that had been its first result. None keeps the first.

    `steps` begin with the one that applied it, and the result's steps take their place.
    """
    first, applied = steps[0], steps[0].move
    assert isinstance(applied, Apply)
    settled = game.attacks[applied.attack_id]
    if isinstance(closing, Drop):
        first = replace(first, move=Drop(settled.id), by=NOBODY)  # not its applier's to take back
    elif closing:
        first = replace(first, move=Apply(settled.id, settled, facts=applied.facts))
    played = Played(rewound(game, steps))
    for step in (first, *(each for each in steps[1:] if not each.second_thought)):
        if step.move == moves.DECLINE and not still_earned(played.game, step):
            continue  # the choice is no longer earned
        try:
            played.repeat(step, dice if step is first else None)
        except UserError as error:
            raise UserError(
                f"That would change later play: {_title(game, step)} could not have gone as it "
                f"did. {error} Keep the first result, or take the later moves back first."
            ) from None
    played.game = replace(played.game, next_id=game.next_id)
    others = (a for a in game.attacks.values() if a.is_reopened and a.id != settled.id)
    for other in sorted(others, key=lambda each: -each.id):
        played.make(Reopen(other.id, other), Replayed(()))
    return played


def last_move(steps: Sequence[Step]) -> Sequence[Step]:
    """The steps that Take back would undo: a player's last move, if it led to no roll."""
    start = max((n for n, step in enumerate(steps) if step.by), default=len(steps))
    for step in steps[start:]:
        ruling = isinstance(step.move, Apply) and step.move.ruling
        by_hand = isinstance(step.move, Edit | moves.Join | moves.End) or step.move == moves.BEGIN
        if step.faces or step.second_thought or ruling or by_hand:
            return ()
    return steps[start:]


def still_earned(game: Game, step: Step) -> bool:
    """Whether the choice that a step declined is the one that waits."""
    waiting = game.battle.earned[:1] if game.battle else ()
    declined = step.battle.earned[:1] if step.battle else ()
    return bool(waiting) and [e.fighter_id for e in waiting] == [e.fighter_id for e in declined]


def _as(kind: type[T], now: T, then: T) -> T:
    return replace(now, **differences(kind, now, then))


def _title(game: Game, step: Step) -> str:
    move, fighter_id = step.move, getattr(step.move, "fighter_id", NOBODY)
    if isinstance(move, moves.Answer):
        fighter_id = moves.maker(move, game.attacks[move.attack_id])
    fighter = game.fighters.get(fighter_id)
    return f"{fighter.name}'s {move.kind}" if fighter else f"the {move.kind}"
