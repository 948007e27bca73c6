"""A campaign's GMs and settings."""

from bot.cards.actions import PRIMARY, Verb, button, encode, option
from bot.cards.card import Card, Form, Input, Picker, embed
from bot.cards.text import escape, lines, plural
from bot.models.campaign import DEFAULT_CAMPAIGN, Campaign, CampaignView
from bot.models.game import Game
from bot.models.limits import RETENTION_DAYS

_NO_BOT = (
    "⚠️ This server has Nocturne's commands but not its bot, so its data is erased after "
    f"{RETENTION_DAYS} days without use. Invite the bot to keep it through a break."
)

GAMES = {Game.GLORIA: "Gloria Nocturna", Game.NOCTVALE: "Noctvale", Game.BOTH: "Both games"}
_PICKED_AT_ONCE = 10


def gms(campaign: Campaign) -> str:
    named = [f"<@&{role}>" for role in campaign.gm_roles]
    named += [f"<@{user}>" for user in campaign.gm_users if user]
    nobody = "nobody, since the last one erased their data. `/campaign gm` names another"
    return ", ".join(named) or (nobody if campaign.names_gms else "anyone with Manage Server")


def gms_card(campaign: Campaign) -> Card:
    return Card(f"GMs of {escape(campaign.name)}: {gms(campaign)}")


def bound_card(view: CampaignView) -> Card:
    name = escape(view.campaign.name)
    if not view.places:
        return Card(f"{name} is ready. Give it a channel or a category with `/campaign bind`.")
    return Card(f"<#{view.places[-1]}> now plays {name}. Its GMs: {gms(view.campaign)}")


def campaign_card(view: CampaignView, *, announce: bool = False) -> Card:
    campaign = view.campaign
    places = [f"<#{place}>" for place in view.places]
    if view.id == DEFAULT_CAMPAIGN:
        places.append("Every channel that is not bound to another campaign")
    prices = ", ".join(map(str, campaign.xp_prices)) or "none set; the player states the price"
    remind = f"once, after {plural(campaign.remind, 'hour')}" if campaign.remind else "off"
    gloria, noctvale = view.game.meets(Game.GLORIA), view.game.meets(Game.NOCTVALE)
    settings = [
        f"Game: {GAMES[view.game]}" + " (the host's choice)" * (view.hosted is not Game.BOTH),
        f"XP prices by rank: {prices}" * gloria,
        f"PRISM rounding: {campaign.rounding}" * gloria,
        f"Sheets: {'locked' if campaign.locked else 'open'}",
        f"Noctvale campaign play: {'on' if campaign.campaign_play else 'off'}" * noctvale,
        f"Reminders: {remind}",
    ]
    averages = [
        f"{prism}: {escape(', '.join(names))}" for prism, names in campaign.prism_attributes.items()
    ] * gloria
    sections = [("Settings", settings), ("PRISMs from attributes", averages), ("Played in", places)]
    role = "" if announce else f"\nYou are {'a GM' if view.caller_is_gm else 'a player'} here."
    text = f"Campaign: {escape(campaign.name)}\nGMs: {gms(campaign)}{role}"
    return Card(
        lines(text, _NO_BOT * view.commands_only), embed(sections=sections), private=not announce
    )


def set_up_card(view: CampaignView) -> Card:
    text = f"**Set up Nocturne**\nOne short form, and your table can play. For now:\n{_set(view)}"
    start = button("Set up…", Verb.OPEN_SET_UP, style=PRIMARY)
    return Card(text, rows=[[start, button("Skip", Verb.SKIP_SET_UP)]], private=True)


def set_up_form(view: CampaignView) -> Form:
    """The game and the lock are for GMs, which a manager is until others are named."""
    locked = view.campaign.locked
    games = [option(name, game, picked=game is view.game) for game, name in GAMES.items()]
    locks = [
        option("Open", "open", "Players edit their own sheets", picked=not locked),
        option("Locked", "locked", "Ratings change only by XP, or with a GM", picked=locked),
    ]
    game = Input("game", "Which game do you play?", choices=games, limit=1, required=True)
    lock = Input("sheets", "Are sheets locked?", choices=locks, limit=1, required=True)
    about = "Name yourself too if you run games. With nobody named, managers are the GMs."
    if view.campaign.names_gms:
        about = "They join the GMs who are named already."
    inputs = [
        *[game] * (view.caller_is_gm and view.hosted is Game.BOTH),
        Input("members", "GMs", picker=Picker.MEMBER, limit=_PICKED_AT_ONCE, about=about),
        Input("roles", "GM roles", picker=Picker.ROLE, limit=_PICKED_AT_ONCE),
        *[lock] * view.caller_is_gm,
    ]
    return Form("Set up Nocturne", encode(Verb.SAVE_SET_UP), inputs)


def ready_card(view: CampaignView) -> Card:
    return Card(f"**Nocturne is ready.** Everyone starts with `/play`.\n{_set(view)}")


def _set(view: CampaignView) -> str:
    sheets = "locked" if view.campaign.locked else "open"
    return lines(f"Game: {GAMES[view.game]}", f"GMs: {gms(view.campaign)}", f"Sheets: {sheets}")
