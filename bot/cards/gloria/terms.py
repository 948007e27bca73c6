"""The words on Gloria Nocturna's cards, for `/rules`."""

from bot.rules.gloria.skills import PRISM_OF, SKILLS_UNDER, Skill
from bot.rules.gloria.target import Realism, Weight

COVERS = {
    Skill.ARMED_COMBAT: "fighting, parrying and disarming with a blade, axe, club or staff",
    Skill.UNARMED_COMBAT: "fists, feet, holds and throws",
    Skill.INFANTRY_ATHLETICS: "jumps, climbs, tumbles and keeping your footing",
    Skill.SWIMMING: "moving in and under water, holding your breath, and saving the drowning",
    Skill.MAN_SKILLS: (
        "work of the hands: wood, stone, mine, forge, field, repairs, loads and fires"
    ),
    Skill.FIREARMS: "shooting and looking after any gun, from a pistol to a cannon",
    Skill.ARCHERY: "shooting a bow or a crossbow",
    Skill.THROWING_WEAPONS: "whatever is hurled or slung: knives, axes, javelins, grenades",
    Skill.WHIPS_AND_NUNCHAKU: "any weapon that bends or swings on a chain",
    Skill.CLOAK_AND_DAGGER: "going unseen or disguised, getting in and out, and sensing an ambush",
    Skill.MOUNTS: "riding, and fighting from the saddle",
    Skill.DRIVER: "handling a carriage, wagon or cart",
    Skill.SEAMANSHIP: "sails, oars, ropes, and finding your way at sea",
    Skill.AIR_MASTERY: "flying a balloon, dirigible, glider or kite",
    Skill.GADGET_MANIPULATION: "locks, traps, puzzles, and working clockwork or an engine",
    Skill.SOCIAL_SKILLS: (
        "winning people over, leading, bargaining, questioning, and lies either way"
    ),
    Skill.UNDERWORLD: "who is who among criminals, their manners, and their markets",
    Skill.SPIRITUAL_PRACTICES: "faith and prayer, and what is known of magic and the occult",
    Skill.HIGHER_EDUCATION: "book learning, from history, law and languages to the sciences",
    Skill.MEDICINE: "treating wounds and sickness, from first aid to surgery",
    Skill.SURVIVAL: "living off the land: tracks, game, fish, shelter and finding the way",
    Skill.TECHNOLOGY: "designing, understanding and mending machines",
    Skill.EXPLOSIVES_AND_CHEMISTRY: "making and defusing charges, and mixing acids and draughts",
    Skill.INTEL_AND_INVESTIGATION: "searching, reading clues, codes and papers, and deduction",
}

# Words, with commas between them, and their meaning or the title of the page that gives it.
TERMS = {
    **{
        skill.value: f"A skill under **{prism}**. It covers {COVERS[skill]}.\n"
        f"Roll a d12, and add {prism} and your rating."
        for skill, prism in PRISM_OF.items()
    },
    **{
        prism.value: f"One of the five PRISMs. Add it to any test of {', '.join(skills)}, "
        "or roll it alone for a task that anyone could try."
        for prism, skills in SKILLS_UNDER.items()
    },
    ", ".join(Realism): "Target Numbers",
    ", ".join(Weight): "Epic Fail",
    "TN, Base TN, Realism, Advantage, Disadvantage, Modifier, Extreme": "Target Numbers",
    "Success, Failure, Untrained, Total": "Tests",
    "Skill, PRISM, Rating, Rank, Averaged": "Skills and PRISMs",
    "Exploding dice, Wonder": "Twelves and Divine Intervention",
    "Experience Points, Physical, Mental, Permanent": "XP and Trauma",
    "Initiative, Order, Round, Turn, Harm, Condition, Foe, Delay, Defeated": "Fights",
    "Assist, Helpers": "Crafting",
    "Project, Proposal, Upgrade, Property, Blueprint, Reverse engineering": "Crafting",
    "Study, Purpose, Features, Resources, Common, Rare, Exotic": "Crafting",
    "Phrases, Conversation, Technical, Dialect": "Languages",
    "Attribute": (
        "A trait that your table names, such as Strength, usually from −3 to +4. The PRISMs are "
        "averages of attributes."
    ),
    "Margin": "How far the total is above or below the TN.",
    "Chance": "How likely the test was to succeed, before the die was rolled.",
    "Bonus": "An amount added to the total. A modifier moves the TN instead.",
    "Attempt": "**Roll again** makes a new roll and numbers it, so that the table can tell.",
    "Call": "A GM's request for a test. Each character rolls once, from its card.",
    "Hidden, Hidden TN": (
        "Players learn whether they met a hidden TN, and never its value. "
        "A hidden foe is left off the table's card, and a hidden counter is a GM's clock. "
        "A GM hides or reveals the TN under **TN controls** in `/play`."
    ),
    "Public, Open, Private, Blind, Secret": (
        "Everyone sees a public roll or an open call. A private roll is for the roller and the "
        "GMs, and a blind one for the GMs alone. A secret call posts nothing."
    ),
    "NPC": "A character that the GMs play. Players never see its sheet.",
    "Retired": "The character keeps its sheet, and is left out of the party's calls and awards.",
    "Action Star Dice": (
        "They may not be used on an untrained skill. The Skills chapter says no more of them, so "
        "keep count with `/counter set` and apply your book's rule."
    ),
    "Counter, Clock, Action Points, Gloom": (
        "A number that your table names and changes, with `/counter set` and `/counter add`. "
        "Nocturne attaches no rule to it. A clock is one that only GMs can see."
    ),
    "Item, Inventory": (
        "What a character carries or has crafted. An item moves TNs only if a GM gives it a "
        "modifier."
    ),
    "Masterwork, Quality, Functional, Superior": (
        "How well a crafted item came out. *Our ruling:* a mean margin of 0 or 1 is functional, 2 "
        "superior, and 3 or more a Masterwork, which is +1 TN to upgrade."
    ),
    "Complexity, Simple, Moderate, Hard, Very hard, Legendary": (
        "How long a project takes, never its TN: simple is a scene, moderate a day, hard several "
        "days, very hard weeks, and legendary a story arc. *Our ruling:* they need 1, 1, 2, 3 and "
        "3 successes."
    ),
    "Mishap, Cost, Time, Materials, Escalation": (
        "A failed crafting roll costs time or materials, or brings a mishap such as an injury, as "
        "the GM picks. *Our ruling:* on an Epic Fail or a miss by 3, the GM may escalate."
    ),
}
