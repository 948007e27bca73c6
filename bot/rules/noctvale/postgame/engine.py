"""Beginning a post-game, making its moves, and correcting the result that it follows."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.errors import Outdated, UserError
from bot.rules import limits
from bot.rules.dice import Dice
from bot.rules.events import Event, event
from bot.rules.noctvale import after, experience, league, market
from bot.rules.noctvale.battle.state import VICTIM
from bot.rules.noctvale.effects import SPENT, Tag, Until
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.health import State as Condition
from bot.rules.noctvale.postgame import rolls
from bot.rules.noctvale.postgame.choices import Choices, legal
from bot.rules.noctvale.postgame.consequences import amounts, cause, settled, sold
from bot.rules.noctvale.postgame.state import (
    SUMMONED,
    AddReward,
    Answer,
    Buy,
    GoToMarket,
    Job,
    Member,
    Move,
    Part,
    Pick,
    Played,
    PostGame,
    Proceed,
    Roll,
    SetAside,
    State,
    Task,
)
from bot.rules.noctvale.postgame.steps import Steps
from bot.rules.noctvale.result import Fate, Loot, Result
from bot.rules.noctvale.retinue import FOUGHT, LedgerEntry, Retinue


def begin(
    result: Result,
    side: int,
    retinue: Retinue,
    fighters: Iterable[Fighter],
    blank: PostGame | None = None,
) -> State:
    """One side's post-game. `fighters` are the retinue's, and `blank` is a record to fill in."""
    unused_id = 1 + max((each.cause_id for each in retinue.history), default=0)
    present = {each.id: each for each in fighters}
    left = {each.fighter_id: each.tags for each in result.fates}
    called: tuple[Member, ...] = ()
    if not result.rounds:  # a real table's summons were cast by command, and are on the sheets
        left = {key: tuple(filter(_is_summoning, each.tags)) for key, each in present.items()}
        standing = (f for f in present.values() if f.summoned and f.state is not Condition.OUT)
        called = tuple(
            Member(fighter_id=f.id, active=True, escaped=False, out=False, xp=0) for f in standing
        )
    snapshots = tuple(_snapshot(left, each) for each in present.values())
    taken = tuple(each.fighter_id for each in snapshots if each.tagged("captured"))
    postgame = replace(
        blank or PostGame(id=unused_id), side=side, snapshots=snapshots, taken_ids=taken
    )
    postgame = _following(result, replace(postgame, real_table=not result.rounds, summons=called))
    postgame = replace(postgame, tasks=tuple(Steps(postgame).tasks))
    return State(postgame, retinue, present)


def apply(state: State, move: Move, dice: Dice | None = None) -> Played:
    """Makes a move, and each next step that leaves no choice. An event with `faces` is a roll."""
    choices, thrown, by_the_bot = legal(state), [], move == Roll()
    if isinstance(move, Roll) and choices.task and choices.dice:
        answer, throw = rolls.rolled(state, choices.task, choices.dice, move, dice)
        move, thrown = Roll(answer.faces, answer.real), [throw]
        new, events = _answering(state, answer)
        if choices.task.job is Job.MARKET:
            new, events = _at_market(new)
    else:
        new, events = _moved(state, choices, move)
    new, more = _run_on(state, new)
    new, events = replace(new, moves=(*state.moves, move)), [*thrown, *events, *more]
    if by_the_bot and (task := legal(new).task) and task.dice:
        new, more = apply(new, Roll(), dice)
        return new, events + more
    return new, events


def replay(state: State, moves: Iterable[Move]) -> State:
    """Makes the moves again, with the faces that they hold."""
    for move in moves:
        state, _ = apply(state, move)
    return state


def correct(state: State, was: Result, result: Result) -> Played:
    """The post-game as the corrected result has it. It may have new rolls to make."""
    before = replace(state, postgame=_with_companions(state.postgame, was))
    new, events = _with_summons(before, _following(result, before.postgame), correcting=True)
    # A step that is taken for the player could not be put back by the reverse correction.
    new, more = _run_on(state, new) if state.postgame.answer(Job.ADVANCE) else (new, [])
    for each in new.fighters.values():
        old = state.fighters.get(each.id) or state.slain[each.id]
        events += [event("postgame.earned", who=each, xp=each.xp - old.xp)] * (each.xp != old.xp)
    if state.postgame.finished and not new.postgame.finished:
        more.append(event("postgame.reopened"))
    if state.postgame.answer(Job.ADVANCE) and _fought(state.postgame) != _fought(new.postgame):
        new = _in_the_history(new)
    if any(isinstance(each.text, str) for each in new.postgame.lines):
        for told in events:  # an older release's sentences stay, so these follow them
            new = new.noting(Part.REWARDS, event("postgame.corrected", changes=[told]))
    return new, events + more


def slain_foes(postgame: PostGame, theirs: PostGame) -> tuple[int, ...]:
    """Those Slain in the enemy's post-game whose bodies this one's summons rose from."""
    bodies = {body for each in postgame.snapshots for body in each.body_ids}
    return tuple(sorted(bodies and bodies & Steps(theirs).slain))


def learn(state: State, slain_foe_ids: tuple[int, ...]) -> Played:
    """The post-game, finished or not, once the enemy's has told it of these."""
    new, events = _with_summons(state, replace(state.postgame, slain_foe_ids=slain_foe_ids))
    return replace(new, postgame=replace(new.postgame, tasks=state.postgame.tasks)), events


def _with_summons(state: State, postgame: PostGame, *, correcting: bool = False) -> Played:
    """Settles it with those that were dismissed called back, for as long as they are needed."""
    names = {each.name.casefold() for each in state.fighters.values()}
    ids = (each.fighter_id for each in postgame.summons if not each.out)
    gone = (state.slain[each] for each in ids if each in state.slain and each not in state.fighters)
    back = {f.id: f for f in gone if f.summoned and f.name.casefold() not in names}
    new, events = settled(state.having(*back.values()), postgame, correcting=correcting)
    idle = back if new.postgame.finished else {}
    kept = {k: f for k, f in new.fighters.items() if not (k in idle and f.summoned)}
    return replace(new, fighters=kept), events


def _is_summoning(tag: Tag) -> bool:
    """Whether it marks a summons, or a fighter that gave way to one."""
    return bool(tag.by) and tag.label in (SUMMONED, VICTIM, SPENT)


def _snapshot(left: Mapping[int, tuple[Tag, ...]], fighter: Fighter) -> after.Snapshot:
    """`left` has the tags that the battle left on each fighter."""
    bodies = (
        key
        for key, tags in left.items()
        if any(tag.by == fighter.id and tag.label in (VICTIM, SPENT) for tag in tags)
    )
    own = (t for t in left.get(fighter.id, ()) if t.until is Until.AFTER or t.label == SUMMONED)
    return replace(after.snapshot(fighter), tags=tuple(own), body_ids=tuple(bodies))


def _following(result: Result, postgame: PostGame) -> PostGame:
    """With the facts of this result."""
    leaders = {*postgame.leader_ids, *(each.fighter_id for each in result.fates if each.leader)}

    def member(fate: Fate) -> Member:
        felled, here = result.felled_by(fate), not fate.escaped
        out = here and fate.state is Condition.OUT
        xp = league.battle_xp(
            went_out=out or fate.went_out,
            enemies=len(felled - leaders),
            leaders=len(felled & leaders),
        )
        return Member(
            fighter_id=fate.fighter_id,
            active=here and fate.state is Condition.ACTIVE,
            escaped=fate.escaped,
            out=out,
            xp=0 if fate.companion else xp,
            companion=fate.companion,
        )

    called = (each for each in result.fates if postgame.of(each.fighter_id).tagged(SUMMONED))
    place = result.location or league.scenario(result.scenario).location
    return replace(
        postgame,
        winner=result.winner,
        scenario=result.scenario,
        location=next((n for n in league.LOCATIONS if n.casefold() == place.casefold()), place),
        loot=result.loot[postgame.side],
        horn_id=result.horn_id,
        members=tuple(
            member(each)
            for each in result.fates
            if each.side == postgame.side and not each.summoned
        ),
        summons=postgame.summons if postgame.real_table else tuple(map(member, called)),
    )


def _with_companions(postgame: PostGame, result: Result) -> PostGame:
    """An older release kept nothing of a companion once it had rolled."""
    known = {each.fighter_id for each in postgame.members}
    members = _following(result, postgame).members
    rolled = [m for m in members if m.companion and m.out and m.fighter_id not in known]
    answers = (Answer(Task(Job.COMPANION, each.fighter_id)) for each in rolled)
    return replace(
        postgame, members=(*postgame.members, *rolled), answers=(*postgame.answers, *answers)
    )


def _moved(state: State, choices: Choices, move: Move) -> Played:
    task, postgame = choices.task, state.postgame
    if isinstance(move, GoToMarket) and postgame.may_go_to_market:
        return settled(state, replace(postgame, to_market=True))
    if task is None:
        raise Outdated("That post-game is finished.", postgame)
    match move:
        case Proceed() if choices.proceed:
            return _proceeding(state, task)
        case Pick(int(relics)) if relics in choices.picks and task.job is Job.SALE:
            return _selling(state, task, relics)
        case Pick(int(fighter_id)) if fighter_id in choices.picks:
            return _answering(state, Answer(task, fighter_id=fighter_id))
        case Pick(choice) if choice in choices.picks:
            return _answering(state, Answer(task, choice=str(choice)))
        case SetAside(ids) if choices.aside and ids <= {*choices.aside}:
            if task.job is Job.SURVIVAL:
                return settled(state, replace(postgame, escort_ids=tuple(sorted(ids))))
            taken = {*postgame.taken_ids} - {*choices.aside} | ids
            return settled(state, replace(postgame, taken_ids=tuple(sorted(taken))))
        case Buy(who, wanted, choice) if wanted in choices.advances.get(who, ()):
            new, told = experience.advanced(state.fighters[who], state.roster, wanted, choice)
            return state.having(new).noting(Part.ADVANCES, told), [told]
        case AddReward() if not postgame.freed_id:
            return _rewarded(state, move)
    raise Outdated("That is no longer one of the choices.", postgame)


def _answering(state: State, answer: Answer) -> Played:
    return settled(state, replace(state.postgame, answers=(*state.postgame.answers, answer)))


def _run_on(before: State, state: State) -> Played:
    """Takes every step that leaves the player no choice."""
    events = []
    if before.postgame.answer(Job.ADVANCE):
        (crowns, relics), old, new = state.postgame.purse, before.retinue, state.retinue
        moved = crowns + new.crowns - old.crowns, relics + new.relics - old.relics
        crowns, relics = (max(-limits.CROWNS, min(each, limits.CROWNS)) for each in moved)
        state = replace(state, postgame=replace(state.postgame, purse=(crowns, relics)))
    while task := (choices := legal(state)).task:
        if task.job is Job.SURVIVOR and len(choices.picks) == 1:
            state, more = _moved(state, choices, Pick(choices.picks[0]))
        elif task.job in (Job.ECONOMY, Job.EXPERIENCE, Job.ADVANCE) and not choices.advances:
            state, more = _proceeding(state, task)
        else:
            break
        events += more
    return state, events


def _proceeding(state: State, task: Task) -> Played:
    if task.job is Job.ADVANCE:
        return _finishing(state)
    if task.job is Job.MARKET:
        return settled(state, replace(state.postgame, to_market=False))
    state, events = _answering(state, Answer(task))
    if task.job is Job.EXPERIENCE and events:
        return state, [event("postgame.experience", earned=events)]
    if task.job is not Job.ECONOMY:
        return state, events
    escorts = [each for each in state.veterans if each.id in state.postgame.escort_ids]
    fighters = (
        replace(each, may_see_surgeon=True, may_escort=each in escorts)
        for each in state.roster
        if not each.handler
    )
    state = replace(
        state.having(*fighters), retinue=replace(state.retinue, may_sell=True, market=None)
    )
    if escorts:
        state = state.noting(Part.ECONOMY, event("postgame.escorts", who=escorts))
    return state, [*events, event("postgame.economy", retinue=state.retinue)]


def _at_market(state: State) -> Played:
    """Once its dice are all rolled. They follow from no fact of the battle, so they stand."""
    if any(each.job is Job.MARKET for each in state.postgame.tasks):
        return state, []
    first, *more = (each for each in state.postgame.answers if each.task.job is Job.MARKET)
    retinue, offered = market.visited(state.retinue, first.total, sum(a.total for a in more))
    told = event("postgame.paid", cause=cause(first), amounts=offered)
    return replace(state, retinue=retinue).noting(Part.ECONOMY, told), [told]


def _selling(state: State, task: Task, relics: int) -> Played:
    retinue = state.retinue.selling(relics)
    told = sold(retinue.history[-1])
    state, _ = _answering(replace(state, retinue=retinue), Answer(task))
    banked = event("postgame.banked", retinue=retinue, **told.values)
    return state.noting(Part.ECONOMY, told, task), [banked]


def _rewarded(state: State, move: AddReward) -> Played:
    earners, gain = [each for each in state.veterans if each.id in move.earner_ids], move.gain
    if bool(move.xp) != bool(earners):
        raise UserError("For a reward of XP, give both the amount and who earns it.")
    if gain == Loot() and not move.xp:
        raise UserError("Give the reward's Crowns, Relics or XP.")
    for each in earners:
        if rows := state.postgame.unpaid(each.id):
            raise UserError(f"{each.name} earns no XP ({rows[0]}).")
    why, events = event("postgame.added", reason=move.reason), []
    if gain != Loot():
        retinue = state.retinue.gaining(why, gain.crowns, gain.relics, gain.items)
        told = event("postgame.paid", cause=why, amounts=amounts(gain))
        state = replace(state, retinue=retinue).noting(Part.REWARDS, told)
        events.append(event("postgame.banked", retinue=retinue, **told.values))
    for each in earners:
        events.append(event("postgame.awarded", cause=why, who=each, xp=move.xp))
        state = state.having(each.earning(move.xp)).noting(Part.REWARDS, events[-1])
    return state, events


def _finishing(state: State) -> Played:
    postgame, retinue, events = state.postgame, state.retinue, []
    waiting = {task.fighter_id for task in postgame.tasks if task.fighter_id}
    unrolled = waiting - {each.fighter_id for each in retinue.dead}
    if unrolled and not postgame.unrolled_ids:
        postgame = postgame.noting(Part.CASUALTIES, event("postgame.left-out"))
    postgame = replace(postgame, tasks=(), unrolled_ids=tuple(sorted(unrolled)))
    if not (postgame.freed_id or postgame.answer(Job.ADVANCE)):
        answers = *postgame.answers, Answer(Task(Job.ADVANCE))
        postgame = replace(postgame, answers=answers, purse=(retinue.crowns, retinue.relics))
        state, events = _in_the_history(state), [event("postgame.finished", retinue=retinue)]
    return replace(state, postgame=postgame), events


def _fought(postgame: PostGame) -> Event:
    drew = postgame.winner is None
    return event(FOUGHT, won=postgame.won, drew=drew, scenario=postgame.scenario)


def _in_the_history(state: State) -> State:
    """With the battle in the retinue's history, once."""
    postgame, entries = state.postgame, list(state.retinue.history)
    its = [at for at, each in enumerate(entries) if each.cause_id == postgame.id and each.is_battle]
    at = its[0] if its else len(entries)
    opponent = postgame.opponent_id, postgame.opponent
    entries[at : at + 1] = [LedgerEntry(_fought(postgame), 0, 0, postgame.id, 0, *opponent)]
    return replace(state, retinue=state.retinue.with_ledger(entries))
