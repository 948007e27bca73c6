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
    "Cover, Close cover": (
        "Against a ranged attack or a spell, cover adds one blue die to the defence, or two for a "
        "target close behind it."
    ),
    "Brace": "A braced fighter defends with one more red die, until it next activates.",
    "Aim": "Costs an action. The shot gains a die, and its 6s are critical. If they already "
    "were, so are 5s.",
    "Gang Up": "A melee attack gains one die, of either colour.",
    "Offhand, One hand": "A second one-handed melee weapon adds its dice, and nothing else.",
    "Sword, Axe, Spear, Hammer": (
        "In melee, 6s are critical for a sword against an axe, an axe against a spear, and a "
        "spear against a sword. A hammer neither gives nor gains this."
    ),
    "Impact": "A target that would be Downed is Stunned.",
    "Parry": "When defending in melee, reroll one failed blue die.",
    "Piercing": "The target's armor and shield do not count.",
    "Thrown": "The weapon can also attack at range, with Ranged Combat.",
    "Cleave": "Taking a fighter to 0 Wounds earns a free melee attack on another.",
    "Volley": "The weapon can shoot at a target out of sight, which then has two more blue dice.",
    "Sunder": "The target's shield and Parry do not count.",
    "Blast, Spread": "Everyone under the template defends against one roll of the Strike Pool.",
    "Single Shot": "The weapon can be used once in a battle.",
    "Spell focus": "An attack spell's +Skill adds to Will or Sanity, as fixed for that staff.",
    "Mercy Kill": (
        "A Stunned enemy is Out of Action with no roll. A Downed one takes a melee attack, and any "
        "unblocked hit puts it Out of Action."
    ),
    "Hurl": (
        "Each rolls a d6 plus Might or Skill, as the attacker picks, and the higher wins. A tie "
        "goes to the defender, unless it is Downed. A Stunned defender loses with no roll."
    ),
    "Bleeding": "1 Wound at once. At each activation a Will check ends it, or it costs another.",
    "Blinded": "The fighter makes no melee or ranged attack until its next activation is over.",
    "Hidden": "A label that ends when the fighter attacks or casts.",
    "Caster": "A fighter that knows spells of its domain.",
    "Companion, Handler": "A companion comes with its handler. It can attack, and be attacked.",
    "Heavy, Reach, Smoke": (
        "Nocturne shows this keyword and changes no dice for it. Apply it on your table."
    ),
}
