"""The screens of `/play` about the active fighter: its sheet, and its rolls on a real table."""

from collections.abc import Callable
from functools import partial

from bot.cards.actions import DANGER, PRIMARY, SECONDARY
from bot.cards.noctvale import play as cards
from bot.dispatch.jobs import Job, When
from bot.dispatch.screens import Screen, showing
from bot.models.game import Game
from bot.models.noctvale.fighter import Fighter
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.health import State
from bot.services import sheets
from bot.services.noctvale import outlook
from bot.services.noctvale.roster import fighters, gear
from bot.services.scope import Scope


def _if(holds: Callable[[Fighter], object]) -> When:
    return lambda scope: (fighter := outlook.fighter(scope)) and holds(fighter)


def _while(state: State) -> When:
    return lambda scope: (
        (fighter := outlook.roller(scope)) and fighter.state is state and outlook.may_act(scope)
    )


def _commands_any(scope: Scope) -> bool:
    return bool(sheets.controlled(scope, Fighter))


def _unlocked(scope: Scope) -> bool:
    return scope.is_gm or not scope.campaign.locked


def _active(scope: Scope) -> Fighter:
    return fighters.acting(scope, None)


def _equip(label: str, sort: str, asked: str, style: int = SECONDARY) -> Job:
    """The whole catalogue is too long for a menu."""
    return Job(
        label,
        "fighter equip",
        {"item": asked, "price": "Price in Crowns"},
        needs=["item"],
        among={"item": partial(gear.available, sort=sort)},
        sort=sort,
        style=style,
    )


PICK = Job(
    "Pick a fighter",
    "fighter use",
    {"fighter": "Fighter"},
    when=lambda scope: sheets.controlled(scope, Fighter)[1:] or not outlook.fighter(scope),
    menu=True,
    quiet=True,
)
CHECK = Job("Roll a check", "check", {"attribute": "Attribute"}, when=outlook.fighter, menu=True)

_own = partial(Job, when=outlook.fighter)
_standing = partial(Job, when=_while(State.ACTIVE))
_aimed = partial(_standing, several=["target"])
_page = partial(Screen, game=Game.NOCTVALE, when=outlook.fighter, listed=False)
_DICE = {"might": "Might dice", "skill": "Skill dice"}
_HITS = {"might_hits": "Red hits", "skill_hits": "Blue hits", "criticals": "Criticals"}
_SHOT = {"weapon": "Weapon", "target": "Target", "cover": "In cover", "hit": "Modifier to hit"}
_WEAPONS = {"weapon": outlook.weapons}

Screen(
    "noctvale-rolls",
    "Rolls",
    "Attack, cast, defend and check, for a battle on a real table.",
    [
        [
            _aimed(
                "Attack…",
                "attack",
                _SHOT | {"facts": "What else is true"},
                among=_WEAPONS,
                style=PRIMARY,
            ),
            _aimed("Cast…", "cast", {"spell": "Spell", "target": "Target", "modifier": "Modifier"}),
            Job("Recover", "fighter recover", when=_while(State.DOWNED), style=PRIMARY),
            _own("Defend…", "defend", _HITS | {"ranged": "Ranged", "keywords": "Keywords"}),
            _own("Check…", "check", {"attribute": "Attribute", "modifier": "Modifier"}),
        ],
        [
            _aimed("Act…", "act", {"action": "Action", "target": "On whom", "height": "Height"}),
            _standing("Brace", "fighter brace"),
            _standing("Hurl…", "fighter hurl", {"target": "Whom", "skill": "With Skill"}),
            Job(
                "Help up…",
                "fighter help",
                {"fighter": "Whom"},
                needs=["fighter"],
                among={"fighter": outlook.fallen},
            ),
        ],
        [
            _own("Attack odds…", "odds attack", _SHOT, among=_WEAPONS),
            _own("Check odds…", "odds check", {"attribute": "Attribute", "modifier": "Modifier"}),
            "noctvale-wounds",
        ],
        [PICK],
    ],
    top=showing(outlook.roller, cards.rolls_card),
    game=Game.NOCTVALE,
    when=_commands_any,
)

Screen(
    "noctvale-fighter",
    "Fighter",
    "A fighter's sheet, gear, career and Wounds.",
    [
        [PICK],
        [
            _own("Sheet", "fighter show", style=PRIMARY),
            "noctvale-gear",
            "noctvale-career",
            "noctvale-wounds",
        ],
        [
            _own(
                "Rename or move…",
                "fighter rename",
                {"name": "New name", "retinue": "New retinue"},
                typed=["retinue"],
            ),
            _own(
                "Details…",
                "fighter details",
                {"role": "Class", "keywords": "Keywords", "feats": "Feats", "cost": "Cost"},
            ),
            Job(
                "Delete…",
                "fighter delete",
                {"fighter": "Fighter"},
                among={"fighter": outlook.reserves},
                style=DANGER,
            ),
        ],
    ],
    top=showing(outlook.fighter, cards.fighter_card),
    game=Game.NOCTVALE,
    when=_commands_any,
)

_page(
    "noctvale-gear",
    "Gear",
    "Weapons, armor and spells.",
    [
        [
            _equip("Melee…", "melee", "Melee weapon", PRIMARY),
            _equip("Ranged…", "ranged", "Ranged weapon"),
            _equip("Armor…", "armor", "Armor or shield"),
            _equip("Spell…", "spell", "Spell"),
            _equip("Equipment…", "equipment", "Equipment"),
        ],
        [
            Job("Take away…", "fighter unequip", {"item": "Item", "stash": "Keep in the stash"}),
            Job("Magic…", "fighter equip", {"domain": "Domain", "focus": "Staff's focus"}),
        ],
        [
            Job(
                "Invent a weapon…",
                "fighter weapon",
                {"name": "Name"} | _DICE | {"kind": "Kind", "keywords": "Keywords"},
            ),
            Job(
                "Invent a spell…",
                "fighter spell",
                {"name": "Name", "domain": "Domain", "difficulty": "Difficulty"} | _DICE,
            ),
            "noctvale-fighter",
        ],
        [PICK],
    ],
    top=showing(_active, cards.gear_card),
)

_page(
    "noctvale-career",
    "Career",
    "XP, advances and injuries.",
    [
        [
            Job(
                "Advance…",
                "fighter advance",
                {"advancement": "Advance", "name": "Feat or spell", "reduce": "Attribute to lower"},
                among={"advancement": outlook.advancements},
                typed=["name"],
                style=PRIMARY,
            ),
            Job("Give XP…", "fighter xp", {"amount": "XP", "reason": "Reason"}, when=_unlocked),
            Job(
                "Set an attribute…",
                "fighter set",
                {"attribute": "Attribute", "value": "Value"},
                when=_unlocked,
            ),
        ],
        [
            Job(
                "Barber Surgeon…",
                "fighter surgeon",
                {"injury": "Injury to treat; it can kill", "escort": "Escort"},
                when=outlook.may_see_surgeon,
                style=DANGER,
            ),
            "noctvale-fighter",
        ],
        [PICK],
    ],
    top=showing(_active, cards.career_card),
)

_page(
    "noctvale-wounds",
    "Wounds",
    "Wounds, conditions and modifiers.",
    [
        [
            Job(
                "Wound…",
                "fighter wound",
                {"amount": "Wounds"},
                when=_if(lambda it: it.state is not State.OUT),
                style=PRIMARY,
            ),
            Job(
                "Heal…",
                "fighter heal",
                {"amount": "Wounds"},
                when=_if(lambda it: it.health.wounds < it.value(Attribute.WOUNDS)),
            ),
            Job("Condition…", "fighter condition", {"name": "Condition", "remove": "Take it off"}),
            Job("Affliction…", "fighter afflict", {"tokens": "Tokens"}),
        ],
        [
            Job(
                "Add a modifier…",
                "fighter modify",
                {
                    "attribute": "Attribute",
                    "amount": "Amount",
                    "source": "Source",
                    "lasts": "Lasts",
                },
            ),
            Job("Remove a modifier…", "fighter unmodify", {"source": "Modifier"}),
        ],
        [PICK],
        ["noctvale-fighter", "noctvale-rolls"],
    ],
    top=showing(_active, cards.wounds_card),
)
