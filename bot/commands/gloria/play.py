"""Gloria Nocturna's screens of `/play` for whoever plays a character."""

from collections.abc import Callable, Iterable

from bot.cards.actions import DANGER, PRIMARY
from bot.cards.gloria.counter import counter_lines
from bot.cards.gloria.play import home_card, part_card
from bot.cards.gloria.sheet import item_line, trauma_line
from bot.cards.text import escape
from bot.dispatch.jobs import Job, for_gms
from bot.dispatch.screens import Screen, Top, showing
from bot.models.game import Game
from bot.models.gloria.character import Character
from bot.rules.gloria.skills import Prism, Skill
from bot.services.gloria import counters, macros, play, projects
from bot.services.gloria.play import can_edit, can_rule, played

SKILLS = {"test": lambda _: [*map(str, sorted(Skill))]}
"""All the tests together are too many for a menu."""
PLAY_AS = Job(
    "Play as…", "sheet use", {"character": "Character"}, when=play.can_switch, menu=True, quiet=True
)
FIGHT = Job("⚔️ Fight", "fight show", when=play.fight)

_TEST = {"test": "Test", "modifiers": "Modifiers", "bonus": "Bonus", "tn": "TN"}
_HOW_MANY = {"name": "Item", "quantity": "How many"}


def _part(title: str, held: Callable[[Character], Iterable[str]], empty: str = "") -> Top:
    return showing(played, lambda who: part_card(title, who, held(who) if who else (), empty))


HOME = Screen(
    "gloria",
    "Your character",
    "Roll, and see the TN.",
    [
        [
            Job(
                "Roll with options…",
                "roll",
                _TEST | {"visibility": "Who sees it"},
                among=SKILLS,
                when=played,
            ),
            Job("Sheet", "sheet show", when=played),
            FIGHT,
            Job("Play as…", "sheet use", PLAY_AS.asks, when=play.can_switch, quiet=True),
        ],
        ["gloria-items", "gloria-counters", "gloria-xp", "gloria-gm"],
    ],
    top=showing(play.seat, home_card),
    game=Game.GLORIA,
    when=play.controlled,
)

Screen(
    "gloria-rolls",
    "More rolls",
    "PRISMs, languages, macros and odds.",
    [
        [
            Job(
                "Roll a PRISM…",
                "roll",
                {"test": "PRISM"},
                given={"bonus": 0},
                among={"test": lambda _: [*map(str, Prism)]},
                when=played,
                menu=True,
            )
        ],
        [
            Job(
                "Any test…",
                "roll",
                _TEST | {"target": "Target"},
                typed=["test"],
                when=played,
                style=PRIMARY,
            ),
            Job(
                "Language…",
                "language",
                {"language": "Language", "level": "Level", "tn": "TN"},
                typed=["language"],
                when=played,
            ),
            Job("Odds…", "odds test", _TEST, among=SKILLS, when=played),
            Job("The TN", "tn show"),
        ],
        [
            Job("Macros", "macro list", when=macros.mine),
            Job(
                "Save a macro…",
                "macro save",
                {
                    "name": "Name",
                    "roll": "Test or dice",
                    "modifiers": "Modifiers",
                    "bonus": "Bonus",
                },
                typed=["roll"],
            ),
            Job("Delete a macro…", "macro delete", {"name": "Macro"}),
        ],
    ],
    game=Game.GLORIA,
    when=lambda scope: scope.is_gm or play.own(scope),
)

Screen(
    "gloria-items",
    "Items",
    "What a character carries.",
    [
        [
            Job("Add…", "item add", _HOW_MANY | {"note": "Note"}, when=can_edit, style=PRIMARY),
            Job("Give…", "item give", {"name": "Item", "to": "To", "quantity": "How many"}),
            Job("Remove…", "item remove", _HOW_MANY),
            Job(
                "Modifier…",
                "item modify",
                {"name": "Item", "modifier": "Modifier", "tests": "Tests"},
                when=for_gms,
            ),
            "gloria-craft",
        ],
        [PLAY_AS],
    ],
    top=_part("Items", lambda each: map(item_line, each.items), "Nothing yet."),
    game=Game.GLORIA,
    when=play.controlled,
)

_COUNT = {"name": "Counter", "value": "Value", "max": "Maximum"}

Screen(
    "gloria-counters",
    "Counters",
    "Action Points, Gloom, shot, coin.",
    [
        [
            Job(
                "Add or spend…",
                "counter add",
                {"name": "Counter", "amount": "Amount", "party": "The party's"},
                style=PRIMARY,
            ),
            Job(
                "Give…",
                "counter give",
                {"name": "Counter", "amount": "Amount", "to": "To"},
                when=played,
            ),
            Job("All counters", "counter list"),
            Job(
                "Refill…",
                "counter refill",
                {"name": "Counter"},
                when=lambda scope: counters.overview(scope).refillable,
            ),
        ],
        [
            Job("New…", "counter set", _COUNT, typed=["name"], when=played),
            Job("New for the party…", "counter set", _COUNT, given={"party": True}, typed=["name"]),
            Job(
                "Hidden clock…",
                "counter set",
                _COUNT,
                given={"hidden": True},
                typed=["name"],
                when=for_gms,
            ),
            Job(
                "Remove…", "counter remove", {"name": "Counter"}, among={"name": counters.removable}
            ),
        ],
        [PLAY_AS],
    ],
    top=_part("Counters", lambda each: counter_lines(each.counters), "None on this sheet."),
    game=Game.GLORIA,
    when=lambda scope: scope.is_gm or play.own(scope),
)

Screen(
    "gloria-xp",
    "XP and Trauma",
    "Raise a skill, and record or heal lasting harm.",
    [
        [
            Job(
                "Spend XP…",
                "xp spend",
                {"skill": "Skill", "cost": "Cost"},
                when=play.has_xp,
                style=PRIMARY,
            ),
            Job("XP log", "xp log"),
        ],
        [
            Job(
                "Add Trauma…",
                "trauma add",
                {"kind": "Kind", "description": "Trauma", "permanent": "Permanent"},
                when=can_edit,
            ),
            Job("Heal…", "trauma heal", {"trauma": "Trauma"}, when=can_edit),
            Job(
                "Modifier…",
                "trauma modify",
                {"trauma": "Trauma", "modifier": "Modifier", "tests": "Tests"},
                when=can_rule,
            ),
        ],
        [PLAY_AS],
    ],
    top=_part("XP and Trauma", lambda each: [f"**{each.xp}** XP", *map(trauma_line, each.trauma)]),
    game=Game.GLORIA,
    when=play.controlled,
)

_PLAN = {"skill": "Skill", "complexity": "Complexity", "resources": "Resources"}
_PROJECT = {"project": "Project"}

Screen(
    "gloria-craft",
    "Crafting",
    "Make, upgrade or study an item.",
    [
        [
            Job(
                "Make…",
                "craft start",
                {"item": "Item"} | _PLAN,
                typed=["item"],
                when=played,
                style=PRIMARY,
            ),
            Job(
                "Upgrade…",
                "craft upgrade",
                {
                    "item": "Item",
                    "property": "New property",
                    "replaces": "In place of",
                    "skill": "Skill",
                },
            ),
            Job(
                "Study…",
                "craft study",
                {"item": "Item", "goal": "Goal"},
                typed=["item"],
                when=played,
            ),
        ],
        [
            Job("Projects", "craft list", when=lambda scope: projects.suggest(scope, "")),
            Job("Roll…", "craft roll", _PROJECT, needs=["project"]),
            Job(
                "Change terms…",
                "craft modify",
                _PROJECT
                | {
                    "tn": "TN",
                    "successes": "Successes",
                    "reason": "Modifier",
                    "amount": "Its amount",
                },
                needs=["project"],
                when=for_gms,
            ),
            Job("Abandon…", "craft abandon", _PROJECT, needs=["project"]),
            Job("Discard an item…", "craft discard", {"item": "Item"}),
        ],
        [PLAY_AS],
    ],
    top=_part(
        "Crafting",
        lambda each: (f"Blueprint: {escape(name)}" for name in each.blueprints),
        "Propose a project, and a GM approves it.",
    ),
    game=Game.GLORIA,
    when=play.controlled,
)

_WHO = {"character": "Character"}

Screen(
    "gloria-sheets",
    "Characters",
    "Make, edit, hand over or retire a character.",
    [
        [
            Job("Sheet", "sheet show", when=played, style=PRIMARY),
            Job("All sheets", "sheet list"),
            Job("New character…", "sheet create", {"name": "Name"}),
        ],
        [
            Job("Portrait…", "sheet portrait", {"picture": "Picture"}, when=played),
            Job("Bio…", "sheet bio", when=played),
            Job("Rename…", "sheet rename", {"name": "New name"}, when=played),
        ],
        [
            Job("Hand over…", "sheet give", {"player": "Player"}, when=played),
            Job("Retire…", "sheet retire", _WHO | {"undo": "Bring them back instead"}),
            Job("Delete…", "sheet delete", _WHO, style=DANGER),
        ],
        [PLAY_AS],
    ],
    top=_part("Characters", lambda _: (), "Ratings and languages are edited on the sheet."),
    game=Game.GLORIA,
    when=play.controlled,
)
