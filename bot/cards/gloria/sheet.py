"""A character sheet, and the list of sheets."""

from bot.cards.actions import Row, Verb, button, menu, option, page_buttons
from bot.cards.card import Card, Section, embed, paged_embed
from bot.cards.gloria.counter import counter_lines, counter_rows
from bot.cards.text import dotted, escape, mention, quoted, signed, table
from bot.models.gloria.character import Character, Part, Roster, SheetView
from bot.rules.gloria.character import Bearing, Item, Stat, Trauma
from bot.rules.gloria.skills import PRISM_OF, Prism, Skill


def trauma_line(trauma: Trauma) -> str:
    lasting = ", permanent" if trauma.permanent else ""
    return dotted(f"{escape(trauma.description)} ({trauma.kind}{lasting})", _effect(trauma.bearing))


def item_line(item: Item) -> str:
    name = escape(item.name) + (f" ×{item.quantity}" if item.quantity > 1 else "")
    properties = escape(", ".join(item.properties))
    return dotted(name, item.quality, properties, _effect(item.bearing), quoted(item.note))


def sheet_card(view: SheetView, page: int = 0, news: str = "", counter: int = 0) -> Card:
    """`counter` is the key of the one whose − and + show, where there are many."""
    character = view.character
    about = dotted(_holder(character), f"{character.xp} XP")
    pages = paged_embed(about, _sections(view), page)
    edits = [button(part, Verb.EDIT_SHEET, character.id, index) for index, part in enumerate(Part)]
    turns = page_buttons(pages, Verb.SHEET_PAGE, character.id)
    if not pages.number:  # where no Previous takes up their room
        turns.append(button("Build by menus", Verb.BUILD_SHEET, character.id))
        turns += [button("Show the table", Verb.SHOW_SHEET, character.id)] * (not character.secret)
    trained_first = sorted(Skill, key=lambda skill: skill not in character.skills)
    rows = [
        _roll_menu("Roll a skill…", view, list(trained_first), 0),
        _roll_menu("Roll a PRISM or attribute…", view, [*Prism, *character.attributes], 1),
        [*edits, button("Bio", Verb.OPEN_BIO, character.id)],
        *counter_rows(character.counters, character.id, pages.number, counter, turns),
    ]
    text = dotted(f"**{escape(character.name)}**", "retired" * character.retired, news)
    return Card(
        text, pages.items[0], rows, private=True, portrait=(character.id, character.portrait)
    )


def table_card(view: SheetView) -> Card:
    """The sheet for everyone to read, with no controls."""
    character = view.character
    player = mention(character.owner_id) if character.owner_id else ""
    text = dotted(f"**{escape(character.name)}**", "retired" * character.retired, player)
    about = dotted(_holder(character), f"{character.xp} XP")
    return Card(text, embed(about, _sections(view)), portrait=(character.id, character.portrait))


def roster_card(roster: Roster) -> Card:
    if not roster.page.items:
        create = button("Create a character", Verb.NEW_CHARACTER, 0)
        build = button("Build by menus", Verb.NAME_CHARACTER, 0)
        return Card("There is no sheet of yours here yet.", rows=[[create, build]], private=True)
    sections = [
        (
            dotted(escape(label), "active" if character.id == roster.active_id else ""),
            _glance(character),
        )
        for label, character in roster.page.items
    ]
    free = [character for _, character in roster.page.items if character.unclaimed]
    claims = [button(f"Claim {character.name}", Verb.CLAIM, character.id) for character in free]
    rows = [claims[:5], claims[5:], page_buttons(roster.page, Verb.ROSTER_PAGE)]
    names = (
        escape(label)
        + " (retired)" * each.retired
        + ("" if each.owner_id in (0, roster.reader_id) else f" {mention(each.owner_id)}")
        for label, each in roster.page.items
    )
    text = f"Characters: {', '.join(names)}"
    return Card(text, embed(_party(roster), sections), rows, private=True)


def owner_card(character: Character, aside: Character | None = None) -> Card:
    """`aside` is the new owner's own character of that name, renamed to make way."""
    renamed = f" Their other {escape(character.name)} is now {escape(aside.name)}." if aside else ""
    return Card(f"{escape(character.name)} now belongs to {mention(character.owner_id)}.{renamed}")


def retired_card(character: Character) -> Card:
    news = "is back in play"
    if character.retired:
        news = "retires. The sheet is kept, and left out of the party's awards and calls"
    return Card(f"{escape(character.name)} {news}.", private=character.secret)


def _sections(view: SheetView) -> list[Section]:
    character = view.character
    return [
        ("PRISMs", _prisms(view)),
        _skills(view),
        ("Counters", counter_lines(character.counters)),
        ("Attributes", _attributes(character)),
        ("Languages", map(escape, character.languages)),
        ("Trauma", map(trauma_line, character.trauma)),
        ("Items", map(item_line, character.items)),
        ("Blueprints", map(escape, character.blueprints)),
        ("Backstory", map(escape, character.backstory.splitlines())),
        ("Notes", map(escape, character.notes.splitlines())),
    ]


def _effect(bearing: Bearing | None) -> str:
    if bearing is None:
        return ""
    return f"TN {signed(bearing.amount)} on {', '.join(bearing.tests) or 'every test'}"


def _holder(character: Character) -> str:
    if character.npc:
        return "NPC, seen only by GMs"
    return "Unclaimed" if character.unclaimed else ""


def _party(roster: Roster) -> str:
    rows = (
        (label, *(signed(each.prism(prism, roster.campaign)) for prism in Prism), each.xp)
        for label, each in roster.page.items
    )
    return table([("", *(prism[0] for prism in Prism), "XP"), *rows])


def _glance(character: Character) -> list[str]:
    trauma = f"{len(character.trauma)} Trauma" if character.trauma else ""
    best = sorted(character.skills.items(), key=lambda pair: -pair[1])[:6]
    more = len(character.skills) - len(best)
    return [
        dotted("Retired" * character.retired, _holder(character), trauma),
        ", ".join(f"{skill} {signed(rank)}" for skill, rank in best)
        + ("" if best else "All untrained")
        + (f" and {more} more" if more else ""),
    ]


def _prisms(view: SheetView) -> list[str]:
    """The table, and under it what any of them are made from."""
    character, campaign = view.character, view.campaign
    sources = (
        f"{prism}: typed"
        if character.averaged(prism, campaign) is None
        else f"{prism}: average of {escape(', '.join(behind))}"
        for prism in Prism
        if (behind := campaign.prism_attributes.get(prism))
    )
    return [table((prism, signed(character.prism(prism, campaign))) for prism in Prism), *sources]


def _attributes(character: Character) -> list[str]:
    """A table, unless that would cut a name short."""
    rows = [(name, signed(value)) for name, value in character.attributes.items()]
    aligned = table(rows)
    if all(name in aligned for name, _ in rows):
        return [aligned]
    return [f"{escape(name)} {value}" for name, value in rows]


def _skills(view: SheetView) -> Section:
    if not view.character.skills:
        return "Skills", ["All untrained"]
    rows = (
        (skill, signed(rank), signed(view.character.bonus(skill, view.campaign)))
        for skill, rank in view.character.skills.items()
    )
    return "Skills · rank, and bonus to the d12", [table(rows)]


def _roll_menu(prompt: str, view: SheetView, stats: list[Stat], row: int) -> Row:
    options = (
        option(
            f"{stat} {signed(view.character.bonus(stat, view.campaign))}",
            str(stat),
            PRISM_OF[stat] if isinstance(stat, Skill) else "",
        )
        for stat in stats
    )
    return menu(prompt, options, Verb.ROLL_FROM_SHEET, view.character.id, row)
