"""The post-game's card, which ends as the battle report."""

import re
from collections import defaultdict

from bot.cards.card import Card, Colour, embed
from bot.cards.events import told
from bot.cards.noctvale.postgame_controls import found, postgame_rows
from bot.cards.text import dotted, escape, lines, plural
from bot.models.noctvale.postgame import PostGame, PostGameView
from bot.rules.events import Event, Named
from bot.rules.fields import NOBODY
from bot.rules.noctvale import league
from bot.rules.noctvale.postgame.choices import binder
from bot.rules.noctvale.postgame.state import Job, Part, Task
from bot.rules.noctvale.postgame.steps import Steps
from bot.rules.noctvale.rows import On

_ASKS = {
    Job.REWARD: "**Rewards:** take what was won and looted.",
    Job.HORN: "**Rewards:** who escaped with the horn?",
    Job.TALLY: "**{row}:** how many times did {name} use this in the battle?",
    Job.CLAIM: "**Damned:** did a Daemon take {name}'s place as the battle began?",
    Job.BINDING: "**Binding:** {caster} may check Sanity to keep {name}. A pass means that its "
    "victims are Slain, and a 1 that {caster} is.",
    Job.SECOND_ROLL: "**{row}:** keep this, or roll all {dice} dice again and keep either.",
    Job.KEEP: "**{row}:** which roll stands?",
    Job.MARKET: "**Shadow Market:** roll 2 dice for poisons, Bombs and crystals. A 2 costs Crowns.",
    Job.ATTRIBUTE: "**Choose** which of {name}'s attributes changes.",
    Job.CASUALTY: "**Casualties:** roll for {name}.",
    Job.CAPTURE: "**Captives:** {name} makes no casualty roll, and sits out until freed.",
    Job.HOMECOMING: "**Captives:** roll for what it did to {name}.",
    Job.COMPANION: "**Companions:** roll for {name}.",
    Job.DOOM: "**Doom:** roll for {name}.",
    Job.LOCATION: "**Survival:** where was the battle fought?",
    Job.SURVIVAL: "**Survival:** roll {dice} dice and keep the best two ({column}).",
    Job.SURVIVOR: "**Survival:** which fighter {fate}?",
    Job.TRAP: "**Survival:** {name} defends against the trap with {dice} dice.",
    Job.ECONOMY: "**Economy** is next.",
    Job.SALE: "**Economy:** sell Relics? There is one sale after each battle.",
    Job.EXPERIENCE: "**Experience** is next.",
    Job.ADVANCE: "**Advancement:** spend XP, or keep it and finish.",
}
_ESCORTS = "A Doom injury can go to the surgeon only with an escort, who does not scavenge."
_MINUS = re.compile(r"(?<= )-(?=\d)")


def postgame_card(seen: PostGameView, student_id: int = NOBODY) -> Card:
    """`student_id` is the fighter whose advances the menu lists."""
    postgame, choices, task = seen.postgame, seen.choices, seen.choices.task
    reported = {part: _reported(postgame, part) for part in Part}
    # Until the report, the latest line is in the text, and so not in the embed.
    latest = postgame.lines and (task or not postgame.result_id)
    last = reported[postgame.lines[-1].part].pop() if latest else ""
    sections = [(part.title(), said) for part, said in reported.items()]
    if task is None and not postgame.result_id:
        return Card(
            lines(f"**Back from captivity** · {escape(postgame.name)}", last), embed("", sections)
        )
    if task is None:
        text = f"**Battle report** · {_outcome(postgame, postgame.name)}"
        colour = Colour.WONDER if postgame.won else Colour.PLAIN
        return Card(text, embed(_about(postgame, *postgame.purse), sections, colour))
    retinue, ask = seen.state.retinue, _ask(seen, task)
    heading = _outcome(postgame, retinue.name) if postgame.result_id else escape(retinue.name)
    hint = _ESCORTS if task.job is Job.SURVIVAL and choices.aside else ""
    return Card(
        lines(f"**Post-game** · {heading}", last, ask, hint),
        embed(_about(postgame, retinue.crowns, retinue.relics), sections),
        postgame_rows(seen, student_id),
        of=(PostGame, postgame.id),
    )


def _ask(seen: PostGameView, task: Task) -> str:
    postgame, dice, steps = seen.postgame, seen.choices.dice, Steps(seen.postgame)
    fighter, row = seen.state.fighters.get(task.fighter_id), "".join(task.because[-1:])
    name = escape(fighter.name) if fighter else ""
    caster = binder(seen.state, task.fighter_id) if task.job is Job.BINDING else None
    if task.job is Job.BINDING and not caster:
        return f"**Binding:** no Caster is left to keep {name}."
    if task.job is Job.MARKET and task.dice:
        return "**Shadow Market:** roll 1 more die, for how many Crowns."
    if task.dice:
        return f"**{row}:** roll {f'both dice again for {name}' if name else 'every 1 again'}."
    ask = _ASKS[task.job].format(
        name=name,
        dice=dice,
        column=postgame.column,
        fate=_fate(steps.find),
        row=escape(row),
        caster=escape(caster.name) if caster else "",
    )
    if task.job in (Job.SECOND_ROLL, Job.KEEP):
        return lines(*(found(postgame, each) for each in steps.pools), ask)
    if task.job is Job.CASUALTY and dice > 1:
        rows = postgame.of(task.fighter_id).sets(On.CASUALTY, "highest")
        return f"{ask} The higher of {dice} dice counts ({', '.join(rows)})."
    return f"{ask} It is at −{task.times} ({row})." if task.job is Job.DOOM and task.times else ask


def _reported(postgame: PostGame, part: Part) -> list[str]:
    """The battle's own XP has one line for each amount."""
    shown, earners = [], defaultdict(list)
    for text in (each.text for each in postgame.lines if each.part is part):
        match text:
            case Event("postgame.earned", {"xp": int(xp), "who": Named(name=name)}):
                earners[xp].append(escape(name))
            case _:
                shown.append(_shown(text))
    return shown + [f"{xp:+} XP: {', '.join(earners[xp])}" for xp in sorted(earners, reverse=True)]


def _shown(text: Event | str) -> str:
    return _MINUS.sub("−", escape(told(text)))


def _outcome(postgame: PostGame, name: str) -> str:
    verb = "drew with" if postgame.winner is None else "beat" if postgame.won else "lost to"
    return f"{escape(name)} {verb} {escape(postgame.opponent) or 'someone'}"


def _about(postgame: PostGame, crowns: int, relics: int) -> str:
    place = "" if postgame.place == league.GENERIC else postgame.place
    held = (crowns, "Crown"), (relics, "Relic")
    treasury = "Treasury: " + ", ".join("owes " * (n < 0) + plural(abs(n), of) for n, of in held)
    return lines(dotted(escape(postgame.scenario), escape(place)), treasury)


def _fate(find: league.Outcome) -> str:
    fates = {
        "misses the next battle": find.misses,
        "rolls Doom": find.doom,
        "meets a trap": find.trap,
        f"gains {find.xp} XP": find.xp,
        f"has less {', '.join(each.full_name for each in find.attributes)}": find.attributes,
    }
    return next((fate for fate, befalls in fates.items() if befalls), "")
