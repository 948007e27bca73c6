"""What players type when they do not know a skill's name. A word may lead to several skills."""

from bot.formats.aliases import AnyForm, Lookalike
from bot.rules.gloria.skills import Prism, Skill

# Regular endings need no entry: `pray` also gives prays, prayed, praying and prayer.
_WORDS = {
    Skill.ARMED_COMBAT: (
        "melee, melee weapons, sword, axe, knife, knives, club, staff, parry, disarm"
    ),
    Skill.UNARMED_COMBAT: "punch, kick, grapple, wrestle, brawl, throw, throw an opponent",
    Skill.INFANTRY_ATHLETICS: "athletics, jump, climb, balance, tumble, acrobatics, acrobat, dodge",
    Skill.SWIMMING: "swim, dive, hold breath, water rescue",
    Skill.MAN_SKILLS: (
        "carpentry, carpenter, build, mining, smith, blacksmith, forge, farming, gardening, "
        "repair, firefighting, haul"
    ),
    Skill.FIREARMS: "pistol, musket, rifle, shotgun, cannon, gun, gun upkeep, shoot",
    Skill.ARCHERY: "bow, crossbow, shoot",
    Skill.THROWING_WEAPONS: "throw, thrown knife, thrown axe, javelin, grenade, sling",
    Skill.WHIPS_AND_NUNCHAKU: "whip, nunchaku, flexible weapons",
    Skill.CLOAK_AND_DAGGER: (
        "stealth, sneak, hide, disguise, infiltrate, break in, escape, ambush, trap, "
        "sense a trap, sense an ambush, notice, spot, perception, perceive"
    ),
    Skill.MOUNTS: "ride, horse, mounted combat",
    Skill.DRIVER: "driving, carriage, wagon, cart",
    Skill.SEAMANSHIP: "sail, sailor, row, navigate, navigator, navigate at sea, knots, rigging",
    Skill.AIR_MASTERY: "balloon, dirigible, glider, kite",
    Skill.GADGET_MANIPULATION: (
        "lock, lockpick, lock pick, pick lock, pick a lock, disarm, trap, disarm trap, "
        "disarm a trap, clockwork, work clockwork, engine, work an engine, puzzle"
    ),
    Skill.SOCIAL_SKILLS: (
        "persuade, persuasion, persuasive, lie, lied, lying, liar, spot a lie, lie detection, "
        "detect lies, bribe, bribery, charm, sell, lead, leadership, interrogate, diplomacy, "
        "diplomat, diplomatic, intimidate"
    ),
    Skill.UNDERWORLD: (
        "criminal, crime, criminal etiquette, criminal rank, black market, illicit deals"
    ),
    Skill.SPIRITUAL_PRACTICES: (
        "religion, religious, pray, theology, theological, occult, occultism, magic, magical, "
        "magic lore, supernatural"
    ),
    Skill.HIGHER_EDUCATION: (
        "education, history, historical, law, philosophy, philosophical, literature, language, "
        "politics, political, mathematics, math, science, scientific"
    ),
    Skill.MEDICINE: "first aid, heal, medical, surgery, surgeon, surgical, disease, remedies",
    Skill.SURVIVAL: (
        "survive, track, hunt, fish, trap, trap game, camp, shelter, navigate, navigator, "
        "land navigation, nature"
    ),
    Skill.TECHNOLOGY: (
        "design, analyse, analyze, analysis, machine, machinery, design machines, "
        "analyse machines, repair machines, repair, steam, engineering, engineer"
    ),
    Skill.EXPLOSIVES_AND_CHEMISTRY: (
        "explosives, make explosives, defuse, defuse explosives, chemistry, chemist, chemical, "
        "alchemy, alchemist, acids, draughts"
    ),
    Skill.INTEL_AND_INVESTIGATION: (
        "investigate, investigation, investigator, search, clues, code, decode, documents, "
        "deduction, deduce, notice, spot, perception, perceive"
    ),
}
_OTHER_GAMES = {
    Prism.PHYSICAL: "strength, str, constitution, con, endurance, stamina, toughness, might",
    Prism.REFLEXES: "dexterity, dex, agility, agi, speed, finesse",
    Prism.INFLUENCE: "charisma, cha, presence, appearance",
    Prism.SPIRITUALITY: "wisdom, wis, willpower, will, faith",
    Prism.MENTAL: "intelligence, intellect, wits, knowledge",
}

ACTIVITIES: list[tuple[str, str]] = [
    *(AnyForm(word, skill.value) for skill, words in _WORDS.items() for word in words.split(", ")),
    AnyForm("dodge", Prism.REFLEXES.value),
    *(
        Lookalike(word, prism.value)
        for prism, words in _OTHER_GAMES.items()
        for word in words.split(", ")
    ),
]
