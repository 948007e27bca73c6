"""The attack card, which grows from the first roll to the Wounds applied."""

from bot.cards.card import Card, Colour, Section, embed
from bot.cards.events import told
from bot.cards.noctvale.attack_buttons import attack_rows
from bot.cards.noctvale.tray import Tray
from bot.cards.noctvale.words.battle import health_words
from bot.cards.text import Sign, clip_lines, dotted, escape, plural, quoted, signed, verdict
from bot.models.noctvale.attack import Attack
from bot.rules.events import Event
from bot.rules.noctvale.attack import COVERS, Remarks, Stage
from bot.rules.noctvale.attributes import SIDES, Attribute, Die, passing_faces
from bot.rules.noctvale.battle import stages
from bot.rules.noctvale.combat import (
    NO_CRITICALS,
    POOL_CAP,
    Blocking,
    Clash,
    Gate,
    Handful,
    Hits,
    Passage,
    Pool,
    is_critical,
)
from bot.rules.noctvale.gear import Keyword
from bot.rules.noctvale.health import State
from bot.rules.noctvale.rows import ROWS

RED, BLUE = "🔴 Might", "🔵 Skill"

_TEXT_LIMIT = 1600
"""It leaves room for a ping."""
_TELLING = (Keyword.IMPACT, Keyword.BLAST, Keyword.SPREAD, Keyword.SINGLE_SHOT)
"""The keywords that bear on the result and get no line of their own."""
_PRIMER = {
    Passage.WORKS: "fires",
    Passage.FALLS_SHORT: "does not fire",
    Passage.DOUBLE_ONES: "Misfire",
}
_CASTING = {Passage.WORKS: "works", Passage.FALLS_SHORT: "fizzles", Passage.DOUBLE_ONES: "Mishap"}
_PASSAGES = {
    Passage.WORKS: Sign.GOOD,
    Passage.FALLS_SHORT: Sign.BAD,
    Passage.DOUBLE_ONES: Sign.GRIM,
}


def pool_words(pool: Pool) -> str:
    return f"{pool.red} red + {pool.blue} blue"


def parties(attack: Attack) -> str:
    return " → ".join(escape(name) for name in (attack.attacker, attack.target) if name)


def to_hit_words(attack: Attack) -> str:
    lowest = SIDES + 1 - passing_faces(attack.to_hit)
    critical = max(lowest, attack.lowest_critical)
    return dotted(
        f"{attack.hits_with or ('RC' if attack.ranged else 'CC')} {attack.to_hit}",
        f"hits on {_from(lowest)}",
        f"★ on {_from(critical)}" if critical < NO_CRITICALS else "",
    )


def remarks_of(remarks: Remarks) -> list[str]:
    return [escape(told(each)) for each in remarks]


def weapon_words(attack: Attack) -> str:
    return escape(attack.weapon) + ", thrown" * attack.order.thrown


def attack_card(attack: Attack) -> Card:
    sections: list[Section] = []
    remarks = remarks_of(attack.attack_remarks)
    if attack.gate and attack.gate.faces and attack.leads:
        sections.append(("Casting" if attack.is_spell else "Primer", [_gate_line(attack.gate)]))
    if attack.dice and attack.pool:
        dice = _handful(attack.dice, "hit", "missed", attack.lowest_critical)
        sections.append(
            (f"Attack: {pool_words(attack.pool)}", [to_hit_words(attack), *dice, *remarks])
        )
    else:
        sections.append(("Notes", remarks))
    told_of = attack.notes + attack.outcome
    details = tuple(filter(_is_detail, told_of))
    if attack.defence and attack.blocking:
        defence = attack.defence
        pool = pool_words(Pool(len(defence.red), len(defence.blue)))
        lines = [_defense_words(defence), *_handful(defence, "blocked", "failed")]
        lines += remarks_of(attack.defence_remarks)
        lines += [*_blocking(attack.blocking), *remarks_of(attack.damage_remarks)]
        sections.append((f"Defence: {pool}", lines))
    sections.append(("Effects", remarks_of(details)))
    sections.append(("May be used", _offered(attack)))
    words = ", ".join(word for word in attack.keywords if word in _TELLING)
    facts = ", ".join(each for each in attack.facts if each not in COVERS)
    about = dotted(quoted(attack.note), words, escape(facts), "target in cover" * attack.cover)
    row, reminded = stages.spell_of(attack), [e.values.get("name") for e in details]
    if row and attack.works and not attack.hits and row.name not in reminded:
        about = f"{about}\n{row.says}".strip()
    working = embed(about, sections, Colour.of(_sign(attack)))
    verdicts = remarks_of(tuple(each for each in told_of if not _is_detail(each)))
    text = clip_lines("\n".join([_headline(attack), *verdicts]), _TEXT_LIMIT)
    tray = None
    if attack.dice and attack.dice.all and not attack.dropped:
        tray = Tray(attack.dice, attack.lowest_critical, attack.defence, attack.blocking)
    return Card(text, working, attack_rows(attack), of=(Attack, attack.id), illustration=tray)


def _is_detail(note: Event) -> bool:
    """Whether it is only part of the working, or a reminder."""
    reminds = note.code == "effect.says" and not note.values.get("word")
    plain = note.code == "effect.sets" and note.values.get("what") in ("centre", "best", "lowest")
    return reminds or plain or note.code in ("effect.adds", "roll.dropped", "roll.replaced")


def _offered(attack: Attack) -> list[str]:
    names = dict.fromkeys(ask.key.partition(":")[0] for ask in attack.asks)
    return [f"**{name}:** {ROWS[name].says}" for name in names if name in ROWS]


def _headline(attack: Attack) -> str:
    weapon = "Mercy Kill" if attack.order.mercy else weapon_words(attack) or "Defence"
    weapon += " (free)" if attack.order.free else ""
    if attack.stage is Stage.SPLITTING and attack.pool:
        story = [f"{pool_words(attack.pool)} is over {POOL_CAP} dice. Choose which to roll."]
    else:
        story = [
            *_gate_words(attack),
            _hit_words(attack.hits) if attack.hits else "",
            "goes astray" if attack.stage is Stage.ASTRAY and attack.works else "",
            _result(attack),
        ]
    *before, last = [each for each in story if each] or [""]
    if last and (sign := _sign(attack)):
        last = verdict(sign, last)
    return dotted(parties(attack), f"{weapon}: {dotted(*before, last)}")


def _sign(attack: Attack) -> Sign | None:
    """How it has gone for its attacker so far, or for its target if there is no attacker."""
    gate, hits, after = attack.gate, attack.hits, attack.after
    if attack.dropped or attack.stage in (Stage.SPLITTING, Stage.CASTING):
        return None
    if after and after.state is State.OUT:
        return Sign.GRIM
    if hits:
        lands = attack.wounds_dealt if attack.blocking else hits.total
        if not attack.attacker_id or attack.attacker_id == attack.target_id:
            return Sign.BAD if lands else Sign.GOOD
        return Sign.BAD if not lands else Sign.BURST if hits.criticals else Sign.GOOD
    if gate and gate.faces and not _result(attack):
        return _PASSAGES[gate.passage]
    return None


def _gate_words(attack: Attack) -> list[str]:
    gate = attack.gate
    if gate is None or not gate.faces:
        return []
    said = (_CASTING if attack.is_spell else _PRIMER)[gate.passage]
    if attack.stage is Stage.CASTING:
        said += " unless a die is rolled again"
    elif attack.centred:
        said += " and goes off on its caster"
    elif attack.strays and not attack.works:
        misfire = attack.backfired
        said = said if attack.is_spell or misfire else "misses"
        said += f" and goes off {'on its thrower' if misfire else 'elsewhere'}"
    roll = f"{gate.total} vs {gate.needed}"
    return [f"{roll}, {said}"] if attack.hits or _result(attack) else [roll, said]


def _hit_words(hits: Hits) -> str:
    criticals = f" + {plural(hits.criticals, 'critical')}" if hits.criticals else ""
    return plural(hits.red + hits.blue, "hit") + criticals


def _result(attack: Attack) -> str:
    if attack.dropped or not (attack.before and attack.after):
        return escape(attack.dropped)
    pending = "" if attack.stage is Stage.OVER else " to apply"
    change = health_words(*(each.wounds or each.state for each in (attack.before, attack.after)))
    if attack.scripted and not (attack.blocking or attack.heals):
        tested = stages.resisted_with(attack)
        return pending and (
            f"{Attribute(tested).full_name} check to resist" if tested else "to apply"
        )
    if not attack.blocking:
        return f"{'Healing' if attack.heals else 'no roll'}{pending}: {change}"
    wounds = attack.wounds_dealt
    result = f"{plural(wounds, 'Wound')}{pending}: {change}" if wounds else "no Wound"
    return dotted(result, "reopened" if attack.reopened else "")


def _gate_line(gate: Gate) -> str:
    faces = " + ".join(f"**{face}**" for face in gate.faces)
    return f"🎲 {faces}, {signed(gate.bonus)} = **{gate.total}**, needing {gate.needed}"


def _from(face: int) -> str:
    return f"{face}+" if face < SIDES else str(face)


def _defense_words(defence: Handful) -> str:
    """The usual Df, and the dice that a shield sets apart from it."""
    values = [die.bonus for die in defence.all]
    usual = max(reversed(values), key=values.count, default=None)
    apart = [
        f"Df {value} on {sum(die.bonus == value for die in dice)} {colour}"
        for colour, dice in (("red", defence.red), ("blue", defence.blue))
        for value in dict.fromkeys(die.bonus for die in dice)
        if value != usual
    ]
    if usual is None:
        return ""
    return dotted(f"Df {usual}", f"blocks on {_from(SIDES + 1 - passing_faces(usual))}", *apart)


def _handful(handful: Handful, passed: str, failed: str, lowest: int = NO_CRITICALS) -> list[str]:
    """Each colour's dice in two heaps: `**5 6★** hit · 2 (5→1) missed`."""

    def face(die: Die) -> str:
        if die.turned:
            return f"({die.face}→hit)"
        shown = f"{die.face}{'★' * is_critical(die, lowest)}"
        return f"({die.first}→{shown})" if die.first else shown

    def heaps(dice: tuple[Die, ...]) -> str:
        good, bad = (" ".join(face(d) for d in dice if d.passed is each) for each in (True, False))
        return dotted(good and f"**{good}** {passed}", bad and f"{bad} {failed}")

    colours = ((RED, handful.red), (BLUE, handful.blue))
    return [f"{colour}: {heaps(dice)}" for colour, dice in colours if dice]


def _blocking(blocking: Blocking) -> list[str]:
    def clash(colour: str, each: Clash) -> str:
        if each.through:
            tie = "a tie, " if each.hits == each.successes else ""
            result = f"{tie}{each.through} through"
        else:
            result = f"{each.spare} spare"
        counts = f"{plural(each.hits, 'hit')}, {plural(each.successes, 'block')}"
        return f"{colour}: {counts}: {result}" if each.hits or each.successes else ""

    dodged, shoved, criticals = blocking.dodged, blocking.shoved, blocking.criticals
    return [
        clash("Red", blocking.red),
        clash("Blue", blocking.blue),
        f"Dodge stops {plural(dodged, 'red hit')}; may step 2″ away" if dodged else "",
        f"Shove stops {plural(shoved, 'blue hit')}; may push 2″" if shoved else "",
        f"★ {plural(criticals, 'critical')} cannot be blocked" if criticals else "",
    ]
