"""A campaign's GMs and settings."""

from dataclasses import replace

from bot.errors import UserError
from bot.formats.differences import differences
from bot.formats.gloria.stats import PRISMS, read_attribute_name
from bot.formats.lists import read_names, read_numbers
from bot.formats.names import Names, fold, plain_names
from bot.formats.text import at_most, in_range, quote, read_name
from bot.models import limits
from bot.models.campaign import Binding, Campaign, CampaignView
from bot.models.change import Topic
from bot.models.gloria.character import Character
from bot.models.record import Person
from bot.rules.events import event
from bot.rules.gloria.skills import Rounding
from bot.services.scope import Scope

Channel = tuple[int, str]
Role = tuple[int, str]
"""Each is an id and its name."""


def show(scope: Scope) -> CampaignView:
    """The campaign here, with the places bound to it. Anyone may look."""
    places = tuple(binding.place_id for binding in scope.all(Binding))
    return CampaignView(
        scope.campaign_id, scope.campaign, places, scope.is_gm, scope.actor.commands_only
    )


def create(scope: Scope, name: str, place: Channel | None) -> CampaignView:
    """Managers only. Refuses a name in use, binds `place` if given, and cannot be undone."""
    scope.require_manager()
    name = read_name(name)
    if _names(scope).exact(name):
        raise UserError(f"There is already a campaign called {quote(name)}.")
    at_most(len(scope.everywhere()) + 1, limits.CAMPAIGNS_PER_SERVER, "campaigns on a server")
    there = scope.within(scope.new_id())
    summary = event("campaign.created", name=name)
    there.change(Topic.CAMPAIGN, summary, Campaign(name=name), final=True)
    return _bind(there, place) if place else show(there)


def bind(scope: Scope, typed: str, place: Channel) -> CampaignView:
    """Give a channel or a category to a campaign. No sheet moves with it."""
    scope.require_manager()
    return _bind(_names(scope).find(typed), place)


def suggest(scope: Scope, typed: str) -> list[str]:
    """The names of the server's campaigns, for managers only."""
    scope.require_manager()
    return _names(scope).suggest(typed)


def name_gms(scope: Scope, role: Role | None, member: Person | None, remove: bool) -> Campaign:
    """Add a role or a member to the GMs, or take them off."""
    scope.require_manager()
    if not role and not member:
        raise UserError("Name a role or a member.")

    def edited(ids: tuple[int, ...], named: int | None) -> tuple[int, ...]:
        if named and remove and named not in ids:
            raise UserError("That role or member was not named as a GM. See /campaign show.")
        if remove:
            return tuple(each for each in ids if each != named)
        return tuple(dict.fromkeys(filter(None, (*ids, named))))

    old = scope.campaign
    new = replace(
        old,
        gm_roles=edited(old.gm_roles, role[0] if role else None),
        gm_users=edited(old.gm_users, member.user_id if member else None),
    )
    at_most(len(new.gm_roles) + len(new.gm_users), limits.GMS, "GM roles and members")
    whom = [each for each in (role and event("campaign.role", name=role[1]), member) if each]
    summary = event("campaign.gms-removed" if remove else "campaign.gms-named", whom=whom)
    scope.change(Topic.CAMPAIGN, summary, new)
    return new


def configure(
    scope: Scope,
    xp_prices: str | None,
    rounding: Rounding | None,
    locked: bool | None,
    campaign_play: bool | None,
    remind: int | None,
) -> CampaignView:
    """Change the settings that are given."""
    scope.require_gm()
    old = scope.campaign
    new = replace(
        old,
        xp_prices=old.xp_prices if xp_prices is None else _read_prices(xp_prices),
        rounding=rounding or old.rounding,
        locked=old.locked if locked is None else locked,
        campaign_play=old.campaign_play if campaign_play is None else campaign_play,
        remind=old.remind if remind is None else remind,
    )
    if any(each is not None for each in (xp_prices, rounding, locked, campaign_play, remind)):
        scope.change(Topic.CAMPAIGN, event("campaign.settings", changes=differences(old, new)), new)
    return show(scope)


def define_prism(scope: Scope, typed: str, attributes: str | None) -> CampaignView:
    """Say which attributes a PRISM averages. With none, it is typed on each sheet again."""
    scope.require_gm()
    prism = PRISMS.find(typed)
    in_use = [name for character in scope.all(Character) for name in character.attributes]
    in_use += [name for names in scope.campaign.prism_attributes.values() for name in names]
    listed = read_names(attributes or "", plain_names("attribute", in_use))
    names = {fold(name): read_attribute_name(name) for name in listed}
    at_most(len(names), limits.ATTRIBUTES_PER_PRISM, "attributes behind a PRISM")
    defined = scope.campaign.prism_attributes | {prism: tuple(names.values())}
    new = replace(scope.campaign, prism_attributes={p: n for p, n in defined.items() if n})
    summary = event("campaign.prism", prism=prism, attributes=[*names.values()])
    scope.change(Topic.CAMPAIGN, summary, new)
    return show(scope)


def _names(scope: Scope) -> Names[Scope]:
    return Names("campaign", ((each.campaign.name, each) for each in scope.everywhere()))


def _bind(there: Scope, place: Channel) -> CampaignView:
    place_id, name = place
    summary = event("campaign.bound", channel=name, campaign=there.campaign.name)
    for each in there.everywhere():
        for binding in each.all(Binding):
            if binding.place_id == place_id:
                each.change(Topic.CAMPAIGN, summary, delete=[binding], final=True)
    there.change(Topic.CAMPAIGN, summary, Binding(id=there.new_id(), place_id=place_id), final=True)
    return show(there)


def _read_prices(text: str) -> tuple[int, ...]:
    if fold(text) in ("none", "off", "0", "-"):
        return ()
    prices = read_numbers(text)
    at_most(len(prices), 10, "prices, one for each rank")
    return tuple(in_range(price, 1, limits.XP, "A price") for price in prices)
