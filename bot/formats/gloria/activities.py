"""What players type when they do not know a skill's name. A word may lead to several skills."""

from bot.rules.gloria.skills import Skill

_WORDS = {
    Skill.ARMED_COMBAT: "melee, melee weapons, sword, axe, knife, club, staff, parry, disarm",
    Skill.UNARMED_COMBAT: "punch, kick, grapple, wrestle, brawl, throw, throw an opponent",
    Skill.INFANTRY_ATHLETICS: "athletics, jump, climb, balance, tumble, acrobatics",
    Skill.SWIMMING: "swim, dive, hold breath, water rescue",
    Skill.MAN_SKILLS: (
        "carpentry, build, building, mining, smith, smithing, forge, forging, farming, "
        "gardening, repair, repairs, firefighting, haul, hauling"
    ),
    Skill.FIREARMS: "pistol, musket, rifle, shotgun, cannon, gun, gun upkeep",
    Skill.ARCHERY: "bow, crossbow",
    Skill.THROWING_WEAPONS: "throw, thrown knife, thrown axe, javelin, grenade, sling",
    Skill.WHIPS_AND_NUNCHAKU: "whip, nunchaku, flexible weapons",
    Skill.CLOAK_AND_DAGGER: (
        "stealth, sneak, hide, disguise, infiltrate, break in, escape, ambush, trap, "
        "sense a trap, notice, spot, perception"
    ),
    Skill.MOUNTS: "ride, riding, horse, mounted combat",
    Skill.DRIVER: "driving, carriage, wagon, cart",
    Skill.SEAMANSHIP: "sail, sailing, row, navigate, navigate at sea, knots, rigging",
    Skill.AIR_MASTERY: "balloon, dirigible, glider, kite",
    Skill.GADGET_MANIPULATION: (
        "lock, lockpick, lockpicking, pick lock, pick a lock, disarm, trap, disarm trap, "
        "disarm a trap, clockwork, engine, puzzle, puzzles"
    ),
    Skill.SOCIAL_SKILLS: (
        "persuade, persuasion, lie, spot a lie, charm, sell, lead, interrogate, diplomacy"
    ),
    Skill.UNDERWORLD: "criminal, crime, criminal etiquette, black market, illicit deals",
    Skill.SPIRITUAL_PRACTICES: "religion, theology, occult, magic, magic lore, supernatural",
    Skill.HIGHER_EDUCATION: (
        "education, history, law, literature, language, languages, politics, mathematics, science"
    ),
    Skill.MEDICINE: "first aid, surgery, disease, remedies",
    Skill.SURVIVAL: (
        "track, tracking, hunt, fish, trap, trap game, camp, shelter, navigate, "
        "land navigation, nature"
    ),
    Skill.TECHNOLOGY: "design, analyse, machine, machines, repair, steam, engineering",
    Skill.EXPLOSIVES_AND_CHEMISTRY: "explosives, defuse, chemistry, alchemy, acids, draughts",
    Skill.INTEL_AND_INVESTIGATION: (
        "investigate, investigation, search, clues, code, codes, documents, deduction, "
        "notice, spot, perception"
    ),
}

ACTIVITIES = [(word, skill.value) for skill, words in _WORDS.items() for word in words.split(", ")]
