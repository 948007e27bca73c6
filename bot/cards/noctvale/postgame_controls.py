"""A post-game's buttons, menus and forms. It shares its verbs with a captive's card.

Each id holds the record, its step, a `Use`, and for a post-game the task's job and fighter.
"""

from collections.abc import Collection, Iterable
from enum import IntEnum

from bot.cards.actions import PRIMARY, Option, Row, Verb, button, encode, menu, option
from bot.cards.card import Form, Input
from bot.cards.events import told
from bot.cards.text import plural, signed
from bot.models import limits
from bot.models.noctvale.postgame import PostGameView
from bot.rules.noctvale import experience, league
from bot.rules.noctvale.advances import VAMPIRE_PAYS, Advancement, Training, title
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.postgame.consequences import amounts, cause
from bot.rules.noctvale.postgame.state import Answer, Job, PostGame
from bot.rules.noctvale.postgame.steps import Steps
from bot.rules.noctvale.result import Loot


class Use(IntEnum):
    TASK = 0
    REWARD = 1
    ADVANCE = 2
    ACCEPT = 3
    OFFER = 4
    MARKET = 5
    DECLINE = 6


# Posted buttons hold places in these, so each only ever grows at its end.
JOBS = tuple(
    Job(code)
    for codes in (
        "reward horn attribute casualty capture homecoming companion doom",
        "location survival survivor trap economy sale experience advance",
        "tally claim binding second-roll keep market",
    )
    for code in codes.split()
)
ADVANCEMENTS: tuple[Advancement, ...] = (
    *map(Attribute, ("M", "CC", "RC", "Mt", "Sk", "Df", "Wi", "Sa", "W")),
    *map(Training, ("Feat", "Outside feat", "Caster")),
)
_BUTTONS = {
    Job.REWARD: "Collect",
    Job.HORN: "Nobody",
    Job.TALLY: "None",
    Job.CLAIM: "No",
    Job.BINDING: "Let it go",
    Job.CAPTURE: "Confirm captive",
    Job.SECOND_ROLL: "Keep it",
    Job.MARKET: "Stay away",
    Job.ECONOMY: "Continue",
    Job.SALE: "Keep them",
    Job.EXPERIENCE: "Continue",
    Job.ADVANCE: "Finish",
}
_NEAR_THE_MARKET = Job.SURVIVAL, Job.SALE, Job.ADVANCE
_MOST_OPTIONS = 25


def postgame_rows(seen: PostGameView, student_id: int) -> list[Row]:
    choices = seen.choices
    if choices.task is None:
        return []
    task, row = _numbers(seen, Use.TASK), []
    if choices.dice:
        row.append(button("Roll", Verb.POSTGAME_PRESS, *task, style=PRIMARY))
        row.append(button("Real dice…", Verb.POSTGAME_OPEN_FORM, *task))
    if choices.proceed:
        label = _BUTTONS[choices.task.job]
        if choices.dice:
            row.append(button(label, Verb.POSTGAME_PRESS, *_numbers(seen, Use.DECLINE)))
        else:
            row.append(button(label, Verb.POSTGAME_PRESS, *task, style=PRIMARY))
    if seen.postgame.result_id:
        row.append(button("Add reward…", Verb.POSTGAME_OPEN_FORM, *_numbers(seen, Use.REWARD)))
    if seen.postgame.may_go_to_market and choices.task.job in _NEAR_THE_MARKET:
        row.append(button("Shadow Market…", Verb.POSTGAME_PRESS, *_numbers(seen, Use.MARKET)))
    menus = _advances(seen, student_id) if choices.advances else [_menu(seen)]
    return [each for each in (*menus, row) if each]


def found(postgame: PostGame, pool: Answer) -> str:
    """A Survival roll that does not stand yet, and what it would bring."""
    row = league.survival(max(2, pool.total), postgame.column)
    return f"{told(cause(pool))}: {told(amounts(Loot.of(row))) or row.name or 'nothing'}"


def dice_form(seen: PostGameView) -> Form:
    dice, task = seen.choices.dice, seen.choices.task
    label = "The die's face" if dice == 1 else f"The faces of all {dice} dice"
    trap = task and task.job is Job.TRAP
    hint = "Red first, then blue, after any Parry" if trap else " ".join("352641"[:dice])
    faces = Input("faces", label, hint=hint, limit=200, required=True)
    return Form("Real dice", encode(Verb.POSTGAME_SAVE_FORM, *_numbers(seen, Use.TASK)), [faces])


def reward_form(seen: PostGameView) -> Form:
    inputs = [
        Input("reason", "What for", limit=limits.NAME),
        *(Input(label.lower(), label, limit=7) for label in ("Crowns", "Relics")),
    ]
    if earners := _fighters(seen.state.veterans[:_MOST_OPTIONS]):
        inputs.append(Input("xp", "XP", limit=7))
        inputs.append(Input("fighters", "Who earns the XP", limit=len(earners), choices=earners))
    action = encode(Verb.POSTGAME_SAVE_FORM, *_numbers(seen, Use.REWARD))
    return Form("Add a reward", action, inputs)


def advance_form(seen: PostGameView, fighter_id: int, wanted: Advancement) -> Form | None:
    """For an advance that needs one more choice. Its id holds that in place of the job."""
    offered = wanted in seen.choices.advances.get(fighter_id, ())
    answers = experience.options(seen.state.fighters[fighter_id], wanted) if offered else None
    if answers is None:
        return None
    label = "Which spell" if wanted is Training.CASTER else "Which feat"
    if isinstance(wanted, Attribute):
        label, answers = "Which attribute falls by 1", [Attribute(a).full_name for a in answers]
    options = [option(each, each) for each in answers[:_MOST_OPTIONS]]
    answer = Input(
        "answer", label, limit=1 if answers else limits.NAME, required=True, choices=options
    )
    numbers = *_numbers(seen, Use.ADVANCE)[:3], ADVANCEMENTS.index(wanted), fighter_id
    return Form(f"Buy {title(wanted)}", encode(Verb.POSTGAME_SAVE_FORM, *numbers), [answer])


def _numbers(seen: PostGameView, use: Use) -> tuple[int, ...]:
    postgame, task = seen.postgame, seen.choices.task
    assert task
    return postgame.id, postgame.step, use.value, JOBS.index(task.job), task.fighter_id


def _fighters(fighters: Iterable[Fighter], picked: Collection[int] = ()) -> list[Option]:
    return [option(f.name, f.id, f"{f.xp} XP", picked=f.id in picked) for f in fighters]


def _menu(seen: PostGameView) -> Row:
    postgame, choices, task, fighters = (
        seen.postgame,
        seen.choices,
        seen.choices.task,
        seen.state.fighters,
    )
    assert task
    verb, numbers = Verb.POSTGAME_PICK, _numbers(seen, Use.TASK)
    if choices.aside:
        prompt, picked = "Taken captive, if any", postgame.taken_ids
        if task.job is Job.SURVIVAL:
            prompt, picked = "Escorts to the surgeon", postgame.escort_ids
        options = _fighters((fighters[each] for each in choices.aside), picked)
        return menu(prompt, options, verb, *numbers, least=0, most=len(options))
    match task.job:
        case Job.ATTRIBUTE:
            prompt, base = f"Attribute ({signed(task.row.amount)})", fighters[task.fighter_id].base
            options = [option(a.full_name, a, f"Now {base[a]}") for a in task.row.choices]
        case Job.TALLY:
            prompt, options = "How many", [option(str(each), each) for each in choices.picks]
        case Job.CLAIM:
            prompt, options = "If so", [option("Claimed, and Slain", n) for n in choices.picks]
        case Job.KEEP:
            prompt, pools = "Keep", zip(choices.picks, Steps(postgame).pools, strict=False)
            options = [option(f"The {n} roll", n, found(postgame, pool)) for n, pool in pools]
        case Job.LOCATION:
            prompt = "Location"
            options = [
                option("Elsewhere" if n == league.GENERIC else str(n), n) for n in choices.picks
            ]
        case Job.SALE:
            prompt, counts = "Sell", map(int, choices.picks)
            options = [
                option(f"{plural(n, 'Relic')} for {league.sale(n)} Crowns", n) for n in counts
            ]
        case _:
            prompt, options = "Fighter", _fighters(fighters[int(each)] for each in choices.picks)
    return menu(prompt, options, verb, *numbers)


def _advances(seen: PostGameView, student_id: int) -> list[Row]:
    able, rows = [seen.state.fighters[each] for each in seen.choices.advances], []
    if len(able) > 1:
        options = _fighters(able, [student_id])
        rows.append(menu("Fighter", options, Verb.POSTGAME_PICK, *_numbers(seen, Use.TASK)))
    for fighter in (each for each in able if each.id == student_id or len(able) == 1):
        prices = seen.choices.advances[fighter.id].items()
        note = f"With {VAMPIRE_PAYS} more for a Vampire" * fighter.has("Vampire")
        options = [option(f"{title(each)} · {xp} XP", each.value, note) for each, xp in prices]
        numbers = *_numbers(seen, Use.ADVANCE)[:4], fighter.id
        rows.append(menu(f"Advance {fighter.name}", options, Verb.POSTGAME_PICK, *numbers))
    return rows
