"""Gloria Nocturna's screens of `/play` for a GM."""

from bot.cards.actions import DANGER, PRIMARY
from bot.cards.gloria.play import party_card, table_card
from bot.commands.gloria.play import FIGHT, PLAY_AS, SKILLS
from bot.dispatch.jobs import Job, for_gms
from bot.dispatch.screens import Screen, nothing, showing
from bot.models.game import Game
from bot.services.gloria import characters, play, preparation, scenes

_WHO = {"character": "Character"}
_FOR_ONE = {"character": "For one character only"}


HOME = Screen(
    "gloria-gm",
    "Run the game",
    "The TN, calls, scenes, fights and the party.",
    [
        [
            Job(
                "Set the TN…",
                "tn set",
                {"value": "TN", "modifiers": "Modifiers", "reason": "What for", "hidden": "Hidden"},
                style=PRIMARY,
            ),
            Job("TN controls", "tn show"),
            Job(
                "Judge a roll…",
                "tn judge",
                {"roll": "Roll", "value": "TN", "modifiers": "Modifiers"},
            ),
        ],
        [
            Job(
                "Call for a skill…",
                "call",
                {"test": "Skill"},
                among=SKILLS,
                when=characters.party,
                menu=True,
            )
        ],
        [
            FIGHT,
            Job("Start a fight", "fight start", when=lambda scope: not play.fight(scope)),
            Job(
                "Award XP…",
                "xp award",
                {"amount": "XP", "reason": "What for"} | _FOR_ONE,
                when=characters.party,
            ),
            Job("Recap", "recap"),
        ],
        ["gloria-scenes", "gloria-party", "gloria-tn", "gloria-fight"],
    ],
    top=showing(play.table, table_card),
    game=Game.GLORIA,
    when=for_gms,
    acts_on=nothing,
)

Screen(
    "gloria-scenes",
    "Scenes",
    "Prepared scenes, and saved modifiers.",
    [
        [Job("Start a scene here…", "scene start", {"name": "Scene"}, menu=True)],
        [
            Job(
                "Prepare a scene…",
                "scene save",
                {"name": "Name", "text": "Words to read out"},
                typed=["name"],
                style=PRIMARY,
            ),
            Job("All scenes", "scene list", when=lambda scope: preparation.suggest(scope, "")),
            Job("Delete a scene…", "scene delete", {"name": "Scene"}),
        ],
        [
            Job("Save a modifier…", "modifier save", {"name": "Name", "amount": "Amount"}),
            Job("All modifiers", "modifier list"),
            Job("Delete a modifier…", "modifier delete", {"name": "Modifier"}),
        ],
        ["gloria-gm"],
    ],
    game=Game.GLORIA,
    when=for_gms,
    acts_on=nothing,
)

Screen(
    "gloria-party",
    "Party and NPCs",
    "Anyone's sheet, and new NPCs.",
    [
        [Job("Open a sheet…", "sheet show", _WHO, menu=True)],
        [PLAY_AS],
        [
            Job(
                "New NPC…",
                "sheet create",
                {"name": "Name", "stats": "PRISMs and skills", "count": "How many"},
                given={"npc": True},
                style=PRIMARY,
            ),
            Job("All sheets", "sheet list", when=play.controlled),
            Job("Approvals", "pending"),
        ],
        ["gloria", "gloria-items", "gloria-counters", "gloria-xp", "gloria-gm"],
    ],
    top=showing(play.played, party_card),
    game=Game.GLORIA,
    when=for_gms,
    acts_on=nothing,
    listed=False,
)

_CALL = {
    "test": "Test",
    "tn": "TN",
    "mode": "What is hidden",
    "players": "Who rolls",
    "reason": "What for",
}

Screen(
    "gloria-tn",
    "Calls and TNs",
    "A call with options, a contest, and the TN of one character.",
    [
        [
            Job("Call…", "call", _CALL, typed=["test"], when=characters.party, style=PRIMARY),
            Job(
                "Contest…",
                "call",
                {
                    "against": "Against",
                    "test": "Test",
                    "against_test": "Their test",
                    "players": "Who rolls",
                },
                needs=["against"],
                typed=["test", "against_test"],
                when=characters.party,
            ),
        ],
        [
            Job(
                "One character's TN…",
                "tn set",
                _WHO | {"value": "TN", "hidden": "Hidden", "once": "Next roll only"},
                needs=["character"],
            ),
            Job(
                "Add a modifier…",
                "tn modify",
                {"reason": "Name", "amount": "Amount", "hidden": "Hidden"} | _FOR_ONE,
                typed=["reason"],
            ),
            Job("Remove a modifier…", "tn remove", {"reason": "Modifier"}),
            Job("Clear every TN", "tn clear", when=scenes.show, style=DANGER),
        ],
        ["gloria-gm"],
    ],
    game=Game.GLORIA,
    when=for_gms,
    acts_on=nothing,
    listed=False,
)

Screen(
    "gloria-fight",
    "Foes and harm",
    "The fight here. Its own card has more, under GM tools.",
    [
        [
            Job("Next turn", "fight next", style=PRIMARY),
            Job(
                "Add foes…",
                "fight add",
                {
                    "foe": "Foe",
                    "count": "How many",
                    "tn": "TN to hit",
                    "limit": "Harm that defeats",
                    "hidden": "Hidden",
                },
                typed=["foe"],
            ),
            Job("Add a character…", "fight join", _WHO | {"order": "Order"}, needs=["character"]),
        ],
        [
            Job("Harm…", "fight harm", {"who": "Who", "amount": "Harm"}),
            Job(
                "Condition…",
                "fight condition",
                {"who": "Who", "name": "Condition", "modifier": "Modifier", "rounds": "Rounds"},
                typed=["name"],
            ),
            Job("Remove…", "fight remove", {"who": "Who"}),
        ],
        [Job("End the fight", "fight end", style=DANGER), "gloria-gm"],
    ],
    game=Game.GLORIA,
    when=lambda scope: scope.is_gm and play.fight(scope),
    acts_on=play.fight,
    listed=False,
)
