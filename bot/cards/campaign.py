"""A campaign's GMs and settings."""

from bot.cards.card import Card, embed
from bot.cards.text import escape, lines, plural
from bot.models.campaign import DEFAULT_CAMPAIGN, Campaign, CampaignView
from bot.models.limits import RETENTION_DAYS

_NO_BOT = (
    "⚠️ This server has Nocturne's commands but not its bot, so its data is erased after "
    f"{RETENTION_DAYS} days without use. Invite the bot to keep it through a break."
)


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
    settings = [
        f"XP prices by rank: {prices}",
        f"PRISM rounding: {campaign.rounding}",
        f"Sheets: {'locked' if campaign.locked else 'open'}",
        f"Noctvale campaign play: {'on' if campaign.campaign_play else 'off'}",
        f"Reminders: {remind}",
    ]
    averages = [
        f"{prism}: {escape(', '.join(names))}" for prism, names in campaign.prism_attributes.items()
    ]
    sections = [("Settings", settings), ("PRISMs from attributes", averages), ("Played in", places)]
    role = "" if announce else f"\nYou are {'a GM' if view.caller_is_gm else 'a player'} here."
    text = f"Campaign: {escape(campaign.name)}\nGMs: {gms(campaign)}{role}"
    return Card(
        lines(text, _NO_BOT * view.commands_only), embed(sections=sections), private=not announce
    )
