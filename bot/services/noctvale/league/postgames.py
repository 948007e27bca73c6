"""A post-game's loading, permission and storing. Its owner or a GM plays it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from bot.errors import NotAllowed, NotFound, Outdated, UserError
from bot.formats.names import Names, numbered
from bot.formats.text import in_range, read_int, read_name
from bot.models import limits
from bot.models.change import Topic
from bot.models.noctvale.captive import Captivity
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.league import league_of
from bot.models.noctvale.postgame import PostGame, PostGameView, of_result, unfinished
from bot.models.noctvale.result import Result
from bot.models.noctvale.retinue import Retinue
from bot.models.record import Record
from bot.models.waiting import Wait
from bot.rules.events import Event, event
from bot.rules.noctvale import postgame as rules
from bot.rules.noctvale.advances import Advancement
from bot.rules.noctvale.postgame.state import (
    AddReward,
    Buy,
    GoToMarket,
    Job,
    Move,
    Pick,
    Proceed,
    Roll,
    SetAside,
)
from bot.rules.noctvale.result import Loot
from bot.services import sheets
from bot.services.noctvale import throws
from bot.services.noctvale.battle import field
from bot.services.noctvale.roster import careers, summoned, treasuries
from bot.services.scope import Scope


class Control(NamedTuple):
    """What a button, menu or form was drawn for."""

    postgame_id: int
    step: int
    job: Job
    fighter_id: int


def view(scope: Scope, postgame: PostGame) -> PostGameView:
    """Anyone may look."""
    retinue = scope.need(Retinue, postgame.retinue_id)
    roster = {each.id: each for each in treasuries.fighters_of(scope, retinue)}
    called = (scope.get(Fighter, each.fighter_id) for each in postgame.summons)
    roster |= {each.id: each for each in called if each}
    ids = (postgame.freed_id, *(each.fighter_id for each in postgame.members))
    moved = {f.id: f for each in ids if each not in roster and (f := scope.get(Fighter, each))}
    state = rules.State(postgame, retinue, {**roster, **moved}, frozenset(moved))
    return PostGameView(postgame, state, rules.legal(state))


def resume(scope: Scope, typed: str | None) -> PostGameView:
    """The caller's oldest unfinished post-game; or a named retinue's, finished or not."""
    if typed:
        retinue = _retinues(scope).find(typed)
        its = [each for each in scope.all(PostGame) if each.retinue_id == retinue.id]
        return view(scope, unfinished(scope, retinue.id) or max(its, key=lambda each: each.id))
    mine = [p for p in scope.all(PostGame) if p.owner_id == scope.user_id and not p.finished]
    if not mine:
        raise NotFound(
            "You have no post-game to finish. One follows each league battle. "
            "Name a retinue to read its last report."
        )
    return view(scope, min(mine, key=lambda each: each.id))


def suggest(scope: Scope, typed: str) -> list[str]:
    """The retinues that have had a post-game, the caller's own first."""
    return _retinues(scope).suggest(typed)


def pressed(scope: Scope, control: Control) -> PostGameView:
    """The post-game, if the caller may play it and it still asks what they saw."""
    postgame = _own(scope, scope.need(PostGame, control.postgame_id))
    seen = view(scope, postgame)
    if (task := seen.choices.task) is None:
        raise Outdated("That post-game is finished.", postgame)
    if control[1:] != (postgame.step, task.job, task.fighter_id):
        raise Outdated("That post-game has moved on.", postgame)
    return seen


async def go(scope: Scope, control: Control, typed: str | None = None) -> PostGameView:
    """The main button, or with `typed` the faces of real dice."""
    seen = pressed(scope, control)
    # Before the dice, or a refusal would buy a second roll. Binding can slay caster or victims.
    at_risk = seen.state.fighters if control.job is Job.BINDING else [control.fighter_id]
    for each in filter(None, at_risk) if seen.choices.dice else ():
        field.require_out_of_battle(scope, scope.need(Fighter, each))
    move: Move = Roll() if seen.choices.dice else Proceed()
    if typed is not None:
        move = Roll(tuple(map("0123456".find, re.sub(r"[\s,+]", "", typed))), real=True)
    seen = _play(scope, seen, move)
    await _tell_the_enemy(scope, seen.postgame)
    return seen


def decline(scope: Scope, control: Control) -> PostGameView:
    """Passes over a roll that may be left."""
    return _play(scope, pressed(scope, control), Proceed())


def add_market(scope: Scope, control: Control) -> PostGameView:
    """Adds the Shadow Market to the steps."""
    return _play(scope, pressed(scope, control), GoToMarket())


def resume_at_market(scope: Scope, typed: str | None) -> PostGameView:
    """Adds it to a retinue's last post-game, which may be finished."""
    named = _retinues(scope).find(typed).id if typed else None
    fought = (p for p in scope.all(PostGame) if p.result_id and league_of(scope, p.retinue_id))
    its = [p for p in fought if (p.retinue_id == named if named else p.owner_id == scope.user_id)]
    if not its:
        raise NotFound("The Shadow Market opens after a battle in the running league.")
    postgame = _own(scope, max(its, key=lambda each: each.id))
    if postgame.to_market and postgame.finished:
        raise UserError(f"{postgame.name} has made its one Shadow Market roll for this battle.")
    seen = view(scope, postgame)
    return seen if postgame.to_market else _play(scope, seen, GoToMarket())


def pick(scope: Scope, control: Control, picked: Sequence[str]) -> PostGameView:
    """The task's menu."""
    seen = pressed(scope, control)
    if aside := seen.choices.aside:
        return _play(scope, seen, SetAside(frozenset(n for n in aside if str(n) in picked)))
    meant = (each for each in seen.choices.picks if [str(each)] == list(picked))
    return _play(scope, seen, Pick(next(meant, "")))


def buy(
    scope: Scope, control: Control, fighter_id: int, wanted: Advancement, typed: str = ""
) -> PostGameView:
    """`typed` is the feat, the spell or the attribute to lower."""
    seen, choice = pressed(scope, control), ""
    if fighter_id in seen.choices.advances:
        fighter = scope.need(Fighter, fighter_id)
        field.require_out_of_battle(scope, fighter)
        choice = careers.read_choice(fighter, wanted, typed)
    return _play(scope, seen, Buy(fighter_id, wanted, choice))


def add_reward(scope: Scope, control: Control, form: Mapping[str, str]) -> PostGameView:
    """A reward that the players agreed, beyond the book's."""
    seen = pressed(scope, control)
    crowns, relics, xp = (
        in_range(read_int(form.get(key.lower()) or "0"), 0, limits.CROWNS, key)
        for key in ("Crowns", "Relics", "XP")
    )
    earners = frozenset(
        n for n in seen.state.fighters if str(n) in form.get("fighters", "").split(",")
    )
    reason = read_name(form["reason"]) if form.get("reason") else ""
    return _play(scope, seen, AddReward(Loot(crowns, relics), xp, earners, reason))


async def correct(scope: Scope, postgame: PostGame, was: Result, result: Result) -> list[Event]:
    """Stores the post-game as the corrected result has it. Returns what that changed."""
    state = await _with_the_departed(scope, scope.need(PostGame, postgame.id))
    new, events = rules.correct(state, was, result)
    for each in state.fighters.values():
        if each != new.fighters.get(each.id):
            field.require_out_of_battle(scope, cast("Fighter", each))
    told = event("postgame.corrected", changes=events)
    stored = _store(scope, state, new, event("postgame.of", retinue=state.retinue, what=told))
    if postgame.finished:  # the report that was posted stays as it was
        scope.put(replace(stored, card=None))
    await _tell_the_enemy(scope, stored)
    if events:
        scope.work.alerts.append(
            Wait(postgame.owner_id, event("postgame.of", retinue=state.retinue, what=told))
        )
    return [event("postgame.of", retinue=state.retinue, what=each) for each in events]


def _own(scope: Scope, postgame: PostGame) -> PostGame:
    if postgame.owner_id != scope.user_id and not scope.is_gm:
        raise NotAllowed("That post-game is not yours. Only its owner or a GM can play it.")
    return postgame


async def _with_the_departed(scope: Scope, postgame: PostGame) -> rules.State:
    held = {c.fighter_id for c in scope.all(Captivity) if c.cause_id == postgame.id}
    gone = (each.sheet for each in await sheets.departed(scope))
    state = view(scope, postgame).state
    return replace(
        state,
        freed=frozenset(state.fighters) - held,
        slain={each.id: each for each in gone if isinstance(each, Fighter)},
    )


async def _tell_the_enemy(scope: Scope, postgame: PostGame) -> None:
    """Its Skeleton may have risen from one of these Slain."""
    for theirs in of_result(scope, postgame.result_id) if postgame.result_id else ():
        slain = rules.slain_foes(theirs, postgame)
        if theirs.id != postgame.id and slain != theirs.slain_foe_ids:
            state = await _with_the_departed(scope, theirs)
            new, events = rules.learn(state, slain)
            told = event("postgame.steps", steps=events)
            _store(scope, state, new, event("postgame.of", retinue=state.retinue, what=told))


def _play(scope: Scope, seen: PostGameView, move: Move) -> PostGameView:
    state, events = rules.apply(seen.state, move, scope.dice)
    for each in events:
        if "faces" in each.values:
            throws.log(scope, each)
    told = event("postgame.steps", steps=[each for each in events if "faces" not in each.values])
    return view(scope, _store(scope, seen.state, state, told))


def _store(scope: Scope, old: rules.State, new: rules.State, summary: Event) -> PostGame:
    """The rules copy the records that they are given, so these are records still."""
    postgame = cast("PostGame", new.postgame)
    put = cast("list[Record]", [new.retinue, *new.fighters.values()])
    gone = cast("list[Record]", [f for key, f in old.fighters.items() if key not in new.fighters])
    for lost in gone:  # or its battle would go with it
        field.require_out_of_battle(scope, cast("Fighter", lost))
    for each in (new.slain[f.id] for f in gone if f.id in new.slain):
        scope.put(cast("Record", each))  # as it died, since a correction revives it from the log
    gone += scope.dependants({each.id for each in gone})
    earned = False
    for each in (each for each in new.fighters.values() if each.id in old.fighters):
        was = old.fighters[each.id]
        earned |= each.xp != was.xp
        if each.captor != was.captor:
            gone += [held for held in scope.all(Captivity) if held.fighter_id == each.id]
        if each.captor and not was.captor:
            put.append(
                Captivity(
                    id=scope.new_id(),
                    owner_id=each.owner_id,
                    fighter_id=each.id,
                    holder_id=postgame.opponent_retinue_id,
                    cause_id=postgame.id,
                )
            )
    scope.record(Topic.XP if earned else Topic.FIGHTER, summary, *put, delete=gone)
    stored = scope.put(replace(postgame, name=new.retinue.name, step=postgame.step + 1))
    summoned.dismiss(scope, cast("Retinue", new.retinue))
    return stored


def _retinues(scope: Scope) -> Names[Retinue]:
    ids = {each.retinue_id for each in scope.all(PostGame)}
    found = [each for each in scope.all(Retinue) if each.id in ids]
    found.sort(key=lambda each: (each.owner_id != scope.user_id, each.id))
    return Names("retinue with a post-game", numbered((each.name, each) for each in found))
