"""Between the records and the engine: loading a game, and storing what a move made of it."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from typing import Any

from bot.errors import UserError
from bot.formats.names import fold
from bot.models import limits
from bot.models.change import Topic
from bot.models.noctvale.attack import Attack, Done
from bot.models.noctvale.battle import MOVES_KEPT, AutomaticDefence, Battle, PastMove, battle_of
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.result import Party, Result
from bot.models.record import NOBODY, Record
from bot.rules.events import Event
from bot.rules.noctvale import attack as rules
from bot.rules.noctvale.battle import choices, endings, history, moves
from bot.rules.noctvale.battle.state import Game
from bot.rules.noctvale.effects import PLAIN
from bot.rules.noctvale.result import Ending
from bot.services import sheets
from bot.services.noctvale import throws
from bot.services.noctvale.battle import latest
from bot.services.noctvale.league import matches
from bot.services.noctvale.roster import summoned
from bot.services.scope import Scope
from bot.storage.ids import id_at

_NEWS = {
    *("roll.off", "roll.morale", "roll.bleeding"),
    *("battle.modifier-ended", "battle.joined", "battle.activation-ended"),
}
"""What the battle's card tells, as no other card does."""
_MOST_NEWS = 20
_LOGGED = {
    *("attack.wounded", "attack.applied", "attack.reopened", "action.braced"),
    *("roll.recover", "roll.help", "roll.morale", "roll.bleeding"),
    *("battle.began", "battle.joined", "battle.round-ended", "battle.ended"),
    *("effect.health", "effect.token", "effect.condition", "effect.laid", "effect.spent"),
}
"""What the change log tells."""
Own = tuple[Event, int]
"""A person's own change: what the log says of it, and the fighter that it is judged by."""


def of(scope: Scope, battle: Battle | None, *, everyone: bool = False) -> Game:
    """A battle's game, without its attacks. With no battle it holds every fighter."""
    ids = battle.fighter_ids if battle and not everyone else ()
    found = filter(None, (scope.get(Fighter, each) for each in ids)) if ids else scope.all(Fighter)
    if battle and (battle.open_attacks or battle.earned):
        oldest = id_at(scope.now - limits.BUTTON_LIFE)  # an expired attack holds nothing up
        battle = battle.without({each for each in battle.attack_ids if each < oldest})
    automatic = frozenset(each.owner_id for each in scope.all(AutomaticDefence))
    game = Game({each.id: each for each in found}, battle, {}, automatic)
    for each in game.among(battle.shows) if battle and not battle.with_effects else ():
        game.fighters[each.id] = each if PLAIN in each.tags else replace(each, tags=(PLAIN,))
    return game


def around(scope: Scope, fighter: Fighter) -> Game:
    """The game that a fighter is in, without its attacks."""
    return of(scope, battle_of(scope, fighter.id))


async def load(
    scope: Scope, battle: Battle | None, attack_ids: Iterable[int] = (), *, everyone: bool = False
) -> Game:
    """With these attacks and those that it waits for, and all that share their dice."""
    game = of(scope, battle, everyone=everyone)
    awaited = game.battle.attack_ids if game.battle else ()
    wanted = [*attack_ids, *awaited]
    while wanted:
        key = wanted.pop()
        if key not in game.attacks and (made := await scope.fetch(Attack, key)):
            game.attacks[key] = made
            wanted += made.group
    game.attacks = dict(sorted(game.attacks.items()))
    if game.battle and (erased := {*awaited} - game.attacks.keys()):
        game.battle = game.battle.without(erased)
    for attack in game.attacks.values():
        parties = (scope.get(Fighter, each) for each in (attack.attacker_id, attack.target_id))
        game.fighters = {each.id: each for each in parties if each} | game.fighters
    return game


def battle_around(scope: Scope, fighter_ids: Iterable[int]) -> Battle | None:
    """The battle that any of these is in."""
    found = {b.id: b for each in fighter_ids if (b := battle_of(scope, each))}
    if len(found) > 1:
        raise UserError("Those fighters are in different battles.")
    return next(iter(found.values()), None)


async def act(scope: Scope, move: moves.Actions | moves.Suffer | moves.Check) -> Done:
    """Plays a typed move, in whichever battle it touches."""
    targets = move.target_ids if isinstance(move, moves.Action) else ()
    own = battle_of(scope, move.fighter_id)
    battle = own or battle_around(scope, targets)
    return play(scope, await load(scope, battle, everyone=not own), move)


def play(
    scope: Scope, game: Game, move: moves.Move, edit: Own | None = None, *, final: bool = False
) -> Done:
    """Makes a move as the caller. With `edit` it is their own change, to undo unless `final`."""
    if game.battle and move == moves.BEGIN:
        summoned.clear_for_battle(scope, game.battle.player_ids)
    game = replace(game, next_id=scope.new_id())
    played = history.play(game, move, scope.dice, scope.user_id)
    now = played.game.battle
    # In a battle these move play on, which no undo takes back. Reopen and Take back do.
    if not edit and (now is None or now.over) and (edit := _own(game, move, played)):
        final = any(step.faces for step in played.steps)  # or an undo would buy a second roll
    done = store(scope, game, played, edit=edit, final=final)
    fresh = sorted((a for a in done.attacks if a.id >= game.next_id), key=lambda a: a.id)
    if isinstance(move, moves.Answer) and not isinstance(move, moves.Again | moves.Cleave):
        was = game.attacks[move.attack_id]
        unrolled = was.stage in (rules.Stage.SPLITTING, rules.Stage.CASTING)
        group = was.group if unrolled and not isinstance(move, moves.Drop) else ()
        fresh[:0] = (scope.need(Attack, each) for each in group or (move.attack_id,))
    rolled = (a for a in fresh if a.leads or a.dice or (a.gate and a.gate.faces and a.works))
    return replace(done, attacks=list(rolled) or fresh[:1])


def _own(game: Game, move: moves.Move, played: history.Played) -> Own | None:
    """The change that a move is, if a player makes it to a fighter of their own."""
    if isinstance(move, moves.Apply | moves.Invoke):
        made = played.game.attacks[move.attack_id]
        whose = made.target_id
        if made.is_open or moves.maker(move, made) != whose:
            return None
    elif isinstance(move, moves.Brace | moves.Use) and played.game.fighters != game.fighters:
        whose = move.fighter_id
    else:
        return None
    told = (e for e in played.events if e.code in (*_LOGGED, "effect.used") and "who" in e.values)
    return next(((each, whose) for each in told), None)


def store(
    scope: Scope,
    old: Game,
    played: history.Played,
    *,
    edit: Own | None = None,
    final: bool = False,
    kept: Sequence[history.Step] | None = None,
) -> Done:
    """If the past was changed, `kept` are the moves that stand before those `played`."""
    game, events = played.game, played.events
    scope.unit.keep_ids_above(game.next_id)
    summoned.store(scope, old, game)
    for rolled in (each for each in events if "faces" in each.values):
        throws.log(scope, rolled)
    fighters: dict[int, Any] = {
        key: each
        for key, each in game.fighters.items()
        if each is not old.fighters.get(key) and each != scope.get(Fighter, key)
    }
    attacks = [
        replace(record, step=record.step + 1)
        for key, each in game.attacks.items()
        if each is not old.attacks.get(key)
        and (record := attack_record(scope, each)) != scope.get(Attack, key)
    ]
    battle, pasts, ending = _battle(scope, played, kept) if game.battle else ([], [], [])
    if edit:
        summary, edit_id = edit
        fighter = fighters.pop(edit_id, None) or scope.need(Fighter, edit_id)
        follows = [*fighters.values(), *attacks, *battle, *pasts, *ending]
        scope.change(Topic.FIGHTER, summary, fighter, follows=follows, final=final)
        return Done(events, attacks)
    for each in (each for each in events if each.code in _LOGGED):
        ids = [each["who"].id] if "who" in each.values else list(fighters)
        ended = [*battle, *ending] if each.code == "battle.ended" else []
        scope.record(Topic.FIGHTER, each, *(fighters.pop(k) for k in ids if k in fighters), *ended)
    for rest in (*fighters.values(), *attacks, *battle, *pasts, *ending):
        scope.put(rest)
    return Done(events, [scope.need(Attack, each.id) for each in attacks])


def attack_record(scope: Scope, made: rules.Attack) -> Attack:
    """The engine's attack, with its card and its names."""
    old = scope.get(Attack, made.id)
    new = replace(old or Attack(), **_fields(rules.Attack, made))
    if old and old.target_id == new.target_id:
        return new
    attacker, target = (scope.get(Fighter, each) for each in (new.attacker_id, new.target_id))
    return replace(
        new, attacker=label(scope, attacker, target), target=label(scope, target, attacker)
    )


def label(scope: Scope, fighter: Fighter | None, other: Fighter | None) -> str:
    """A fighter's name, and what tells it from a namesake in its battle or facing it."""
    if fighter is None:
        return ""
    battle, name = battle_of(scope, fighter.id), fold(fighter.name)
    near = {fighter.id, other.id if other else 0, *(battle.fighter_ids if battle else ())}
    alike = [f for each in near if (f := scope.get(Fighter, each)) and fold(f.name) == name]
    return next(name for name, each in sheets.labelled(alike).items() if each.id == fighter.id)


def result_of(game: Game, result_id: int) -> Result:
    assert game.battle
    facts = endings.result(game)
    known = _fields(type(facts), facts)
    known.update(id=result_id, battle_id=game.battle.id, parties=parties(game))
    return Result(**known)


def parties(game: Game) -> tuple[Party, Party]:
    """Each side with its player's name, which only their fighters know."""
    assert game.battle
    named: Iterable[Any] = game.fighters.values()
    names = {each.owner_id: each.owner_name for each in named if each.owner_name}
    first, second = (
        Party(s.user_id, s.retinue, names.get(s.user_id, "")) for s in game.battle.sides
    )
    return first, second


def _battle(
    scope: Scope, played: history.Played, kept: Sequence[history.Step] | None
) -> tuple[list[Battle], list[PastMove], list[Record]]:
    """The battle, its new moves, and all that follows if it has just ended."""
    battle, steps = played.game.battle, played.steps
    assert isinstance(battle, Battle)
    earlier = battle.move_ids if kept is None else tuple(each.id for each in kept)
    last = history.last_move([*(kept or ()), *steps])
    edited = len(steps) == 1 and isinstance(steps[0].move, moves.Edit) and not battle.over
    # An edit outdates no card, so that it can still be undone after the next move.
    moved = not edited and (kept is not None or battle != scope.get(Battle, battle.id))
    battle = replace(
        battle,
        step=battle.step + moved,
        news=battle.news if edited else _news(played),
        last=latest.result(played, battle.last if kept is None else None),
        repeat=latest.repeat(played, battle.repeat if kept is None else None),
        move_ids=(*earlier, *(each.id for each in steps))[-MOVES_KEPT:],
        last_mover_id=last[0].by if last else NOBODY,
    )
    pasts = [PastMove(**_fields(history.Step, each)) for each in steps]
    if not battle.over or battle.result:
        return [battle], pasts, []
    result, follows = result_of(played.game, scope.new_id()), []
    first, second = (matches.member(scope, each) for each in battle.player_ids)
    if battle.league_id and first and second and result.ending is not Ending.STOPPED:
        result = replace(result, league_id=battle.league_id)
        benched = battle.sides[0].benched_ids + battle.sides[1].benched_ids
        follows = matches.recorded(
            scope, result, (first, second), benched, with_effects=battle.with_effects
        )
    return [replace(battle, result=result)], pasts, [result, *follows]


def _news(played: history.Played) -> tuple[Event, ...]:
    noted = [e for made in played.game.attacks.values() for e in made.notes + made.outcome]
    fresh = (e for e in played.events if e.code in _NEWS or (choices.is_note(e) and e not in noted))
    return tuple(fresh)[-_MOST_NEWS:]


def _fields(kind: type, value: object) -> dict[str, Any]:
    return {each.name: getattr(value, each.name) for each in fields(kind)}
