"""The words on Noctvale's cards, for `/rules`."""

from bot.rules.noctvale.gear import EDITION, Domain
from bot.rules.noctvale.health import State

# Words, with commas between them, and their meaning or the title of the page that gives it.
TERMS = {
    ", ".join(State): "Wounds and recovery",
    ", ".join(Domain): "Magic and casting",
    "Attribute, Check, Pass, Fail, Reroll": "Attributes and checks",
    "Modifier, Cap, Weakened, Enfeebled, Withered": "Modifiers and Affliction",
    "Hit, Critical, Strike Pool, Advantage, Primer, Misfire, Firearm": "Attacks and criticals",
    "Defend, Block, Tie, Spare, Dodge, Shove": "Defence and blocking",
    "W, Recover, Help": "Wounds and recovery",
    "Spell, Domain, Difficulty, Mishap, Fizzle": "Magic and casting",
    "Initiative, Round, Turn, Activation, Battle": "Rounds and activations",
    "Pass, Pass token, Free attack": "Rounds and activations",
    "Rout, Morale, Broken, Escaped, Fearless, Leader, Concede, Draw": "Routing and victory",
    "Edition": f"Nocturne plays the rulebook of {EDITION}.",
    "Update gear": "A fighter keeps its profiles, until this button takes the catalogue's.",
    "Nobody": "The answer when no fighter is in the Forest, or none carried the Horn away.",
    "Overwatch": "Earlier editions gave Overwatch tokens. This one gives Pass tokens instead.",
    "Movement, M": "How many inches a fighter moves. Distances stay on your table.",
    "Close Combat, CC, Melee": "Each die of a melee attack is a Close Combat check.",
    "Ranged Combat, RC, Ranged": "Each die of a ranged attack is a Ranged Combat check.",
    "Might, Mt, Red dice": "Might gives the red dice, in attack and in defence.",
    "Skill, Sk, Blue dice": "Skill gives the blue dice, in attack and in defence.",
    "Defense, Df": "Each defence die, red or blue, is a Defense check.",
    "Will, Wi": "It casts Light, Arcane and Nature spells, and is checked when a side routs.",
    "Sanity, Sa": "It casts Infernal, Necromancy and Blood spells, and is checked against fear.",
    "Ancestry, Steady, Keen, Stout, Stunty": (
        "A fighter's starting attributes. Steady suits humans and half-elves, Keen elves, Stout "
        "dwarves and orcs, and Stunty halflings, goblins and gnomes."
    ),
    "Retinue": "The fighters that one player leads.",
    "Close cover": "Cover that the target is close behind. It adds two blue dice to the defence.",
    "Aim": "An Aimed shot's 6s are critical. If they already were, so are its 5s.",
    "Offhand, One hand": "A second one-handed melee weapon adds its dice, and nothing else.",
    "Sword, Axe, Spear, Hammer": (
        "In melee, 6s are critical for a sword against an axe, an axe against a spear, and a "
        "spear against a sword. A hammer neither gives nor gains this."
    ),
    "Impact": "A target that would be Downed is Stunned.",
    "Parry": "When defending in melee, reroll one failed blue die.",
    "Protection": "A fighter's armor, which adds defence dice, and its shield, which betters some.",
    "Piercing": "The target's armor and shield do not count.",
    "Cleave": "Taking a fighter to 0 Wounds earns a free melee attack on another.",
    "Volley": "The weapon can shoot at a target out of sight, which then has two more blue dice.",
    "Sunder": "The target's shield and Parry do not count.",
    "Blast, Spread": "Everyone under the template defends against one roll of the Strike Pool.",
    "Single Shot": "The weapon can be used once in a battle.",
    "Spell focus": "An attack spell's +Skill adds to Will or Sanity, as fixed for that staff.",
    "Hurl": (
        "Each rolls a d6 plus Might or Skill, as the attacker picks, and the higher wins. A tie "
        "goes to the defender, unless it is Downed. A Stunned defender loses with no roll."
    ),
    "Companions, Companion, Handler": "A companion comes with its handler.",
    "Smoke": "The weapon leaves a cloud that blocks sight. Mark it on your table.",
}
