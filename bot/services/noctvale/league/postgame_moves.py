"""What a player does on a post-game's card. Each move is made once, by its owner or a GM."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.errors import NotAllowed, Outdated, UserError
from bot.formats.text import in_range, read_int, read_name
from bot.models import limits
from bot.models.change import Topic
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.postgame import TABLES, Job, Part, PostGame, Prompt, Task
from bot.rules.noctvale import league
from bot.rules.noctvale.advances import Advancement, Training
from bot.rules.noctvale.result import Loot
from bot.services.noctvale.battle import field
from bot.services.noctvale.league import captives
from bot.services.noctvale.league import postgame_rolls as rolls
from bot.services.noctvale.league import postgame_spoils as spoils
from bot.services.noctvale.league.postgame_prompts import is_empty, members, prompt
from bot.services.noctvale.roster import careers
from bot.services.scope import Scope

T = TypeVar("T")
Place = tuple[int, int, Job, int]
"""What a control was drawn for: the post-game, its step, and the task's job and fighter."""

_MOVED_ON = "That post-game has moved on."


def asked_at(scope: Scope, place: Place) -> Prompt:
    """What the card asks, if the caller may answer and it still asks what they saw."""
    postgame = scope.need(PostGame, place[0])
    if postgame.owner_id != scope.user_id and not scope.is_gm:
        raise NotAllowed("That post-game is not yours. Only its owner or a GM can play it.")
    asked = prompt(scope, postgame)
    if asked.task is None:
        raise Outdated("That post-game is finished.", postgame)
    if place[1:] != (postgame.step, asked.task.job, asked.task.fighter_id):
        raise Outdated(_MOVED_ON, postgame)
    return asked


def go(scope: Scope, place: Place, typed: str | None = None) -> Prompt:
    """The main button: it rolls, or takes the step, or passes over a choice that may be left."""
    asked = asked_at(scope, place)
    if asked.dice:
        dice = rolls.faces_for(scope, asked.dice, typed)
        return _run_on(scope, rolls.resolve(scope, asked, dice))
    if typed is not None or place[2] in (Job.ATTRIBUTE, Job.SURVIVOR, Job.LOCATION):
        raise Outdated(_MOVED_ON, asked.postgame)
    return _run_on(scope, _take(scope, asked))


def pick(scope: Scope, place: Place, picked: Sequence[str]) -> Prompt:
    """The task's menu."""
    asked = asked_at(scope, place)
    task, postgame = asked.task, asked.postgame
    assert task
    rest, fighters = postgame.without(task), {str(each.id): each for each in asked.candidates}
    ids = {each.id for key, each in fighters.items() if key in picked}
    match task.job:
        case Job.HORN:
            postgame = spoils.horn(scope, rest, _one(asked, fighters, picked))
        case Job.ATTRIBUTE if task.table:
            choices = {each.value: each for each in TABLES[task.table][task.total].choices}
            postgame = rolls.choose_attribute(scope, asked, _one(asked, choices, picked))
        case Job.CASUALTY | Job.CAPTURE if fighters:
            postgame = _marking_captives(postgame, ids)
        case Job.LOCATION:
            places = {each: each for each in league.SURVIVAL}
            postgame = replace(postgame, location=_one(asked, places, picked))
        case Job.SURVIVAL:
            postgame = replace(postgame, escort_ids=tuple(sorted(ids)))
        case Job.SURVIVOR:
            postgame = rolls.choose_survivor(scope, rest, _one(asked, fighters, picked))
        case Job.SALE:
            counts = {str(n + 1): n + 1 for n in range(league.MOST_SOLD)}
            postgame = spoils.sell(scope, rest, _one(asked, counts, picked))
        case Job.ADVANCE:
            postgame = replace(postgame, student_id=_one(asked, fighters, picked).id)
        case _:
            raise Outdated(_MOVED_ON, postgame)
    return _run_on(scope, postgame)


def question(
    scope: Scope, place: Place, fighter_id: int, picked: Sequence[str]
) -> tuple[Prompt, Advancement, list[str] | None]:
    """The advance picked, and the answers to the one more thing that it needs.

    Those are None if it needs nothing, and empty if the answer is typed.
    """
    asked, fighter = _student(scope, place, fighter_id)
    wanted = _one(asked, {each.value: each for each, _ in asked.advances}, picked)
    if wanted is Training.CASTER:
        return asked, wanted, list(careers.spells_for(fighter))
    if careers.lowers_another(fighter, wanted):
        return asked, wanted, [each.full_name for each in fighter.base if each is not wanted]
    return asked, wanted, [] if isinstance(wanted, Training) else None


def advance(scope: Scope, place: Place, fighter_id: int, wanted: str, answer: str = "") -> Prompt:
    """Buys an advance. `answer` is the feat, the spell or the attribute to lower."""
    asked, fighter = _student(scope, place, fighter_id)
    new = careers.advanced(scope, fighter, wanted, answer, answer)
    text = f"{new.name} spent {new.advances[-1].price} XP on {new.advances[-1]}"
    scope.record(Topic.XP, text, new)
    return _run_on(scope, asked.postgame.noting(Part.ADVANCES, text))


def rewardable(scope: Scope, place: Place) -> tuple[Prompt, list[Fighter]]:
    """The fighters whom a reward's XP can go to."""
    asked = asked_at(scope, place)
    return asked, members(scope, asked.postgame, lambda _: True)


def add_reward(scope: Scope, place: Place, form: Mapping[str, str]) -> Prompt:
    """A reward that the players agreed, beyond the book's."""
    asked, fighters = rewardable(scope, place)
    crowns, relics, xp = (
        in_range(read_int(form.get(key.lower()) or "0"), 0, limits.CROWNS, key)
        for key in ("Crowns", "Relics", "XP")
    )
    earners = [each for each in fighters if str(each.id) in form.get("fighters", "").split(",")]
    if bool(xp) != bool(earners):
        raise UserError("For a reward of XP, give both the amount and who earns it.")
    if not (crowns or relics or xp):
        raise UserError("Give the reward's Crowns, Relics or XP.")
    cause = f"Added reward ({read_name(form['reason'])})" if form.get("reason") else "Added reward"
    postgame = spoils.pay(scope, asked.postgame, Part.REWARDS, cause, Loot(crowns, relics))
    for fighter in earners:
        postgame = spoils.award(scope, postgame, fighter, xp, cause)
    return _run_on(scope, postgame)


def _student(scope: Scope, place: Place, fighter_id: int) -> tuple[Prompt, Fighter]:
    asked = asked_at(scope, place)
    if not (asked.fighter and asked.fighter.id == fighter_id):
        raise Outdated(_MOVED_ON, asked.postgame)
    field.require_out_of_battle(scope, asked.fighter)
    return asked, asked.fighter


def _one(asked: Prompt, offered: Mapping[str, T], picked: Sequence[str]) -> T:
    if len(picked) != 1 or picked[0] not in offered:
        raise Outdated("That is no longer one of the choices.", asked.postgame)
    return offered[picked[0]]


def _marking_captives(postgame: PostGame, taken: Collection[int]) -> PostGame:
    """Only a mark, which the player can take off until they confirm it."""
    old = [task for task in postgame.tasks if task.job in (Job.CASUALTY, Job.CAPTURE)]
    new = (replace(t, job=Job.CAPTURE if t.fighter_id in taken else Job.CASUALTY) for t in old)
    return postgame.without(*old).queueing(*new)


def _take(scope: Scope, asked: Prompt) -> PostGame:
    """A step with no dice."""
    assert asked.task
    postgame = asked.postgame.without(asked.task)
    match asked.task.job:
        case Job.REWARD:
            return spoils.collect(scope, postgame, "")
        case Job.CAPTURE if asked.fighter:
            captives.take(scope, asked.fighter, postgame.opponent_retinue_id)
            return postgame.noting(Part.CAPTIVES, f"{asked.fighter.name} was taken")
        case Job.ECONOMY:
            return spoils.open_market(scope, postgame)
        case Job.EXPERIENCE:
            return spoils.experience(scope, postgame)
        case Job.ADVANCE:
            return spoils.close(scope, postgame)
    return postgame


def _run_on(scope: Scope, postgame: PostGame) -> Prompt:
    """Takes every step that leaves the player no choice, and stores the post-game."""
    while (asked := prompt(scope, postgame)).task:
        task = asked.task
        if task.job is Job.SURVIVOR and len(asked.candidates) == 1:
            postgame = rolls.choose_survivor(scope, postgame.without(task), asked.candidates[0])
        elif task.job in (Job.ECONOMY, Job.EXPERIENCE) or is_empty(asked):
            postgame = _take(scope, asked)
        else:
            break
    if postgame.survival:
        postgame = postgame.without(Task(Job.REWARD), Task(Job.LOCATION))
    stored = scope.put(replace(postgame, name=asked.retinue.name, step=postgame.step + 1))
    return replace(asked, postgame=stored)
