"""A campaign's GMs and settings."""

from dataclasses import replace

from bot.errors import UserError
from bot.formats.gloria.stats import PRISMS, read_attribute_name
from bot.formats.names import Names, fold
from bot.formats.text import at_most, in_range, quote, read_int, read_name, split_list
from bot.models import limits
from bot.models.campaign import Binding, Campaign, CampaignView
from bot.models.change import Topic, UndoBy
from bot.rules.gloria.skills import Rounding
from bot.services.scope import Scope


def show(scope: Scope) -> CampaignView:
    places = tuple(binding.place_id for binding in scope.all(Binding))
    return CampaignView(scope.campaign_id, scope.campaign, places, scope.is_gm)


def create(scope: Scope, name: str, place_id: int | None) -> CampaignView:
    scope.require_manager()
    name = read_name(name)
    if _names(scope).exact(name):
        raise UserError(f"There is already a campaign called {quote(name)}.")
    at_most(len(scope.everywhere()) + 1, limits.CAMPAIGNS_PER_SERVER, "campaigns on a server")
    there = scope.within(scope.new_id())
    there.change(Topic.CAMPAIGN, f"Created {name}", Campaign(name=name), undo_by=UndoBy.NOBODY)
    return _bind(there, place_id) if place_id else show(there)


def bind(scope: Scope, typed: str, place_id: int) -> CampaignView:
    """Give a channel or a category to a campaign. No sheet moves with it."""
    scope.require_manager()
    return _bind(_names(scope).find(typed), place_id)


def suggest(scope: Scope, typed: str) -> list[str]:
    scope.require_manager()
    return _names(scope).suggest(typed)


def name_gms(scope: Scope, role_id: int | None, user_id: int | None, remove: bool) -> Campaign:
    scope.require_manager()
    if not role_id and not user_id:
        raise UserError("Name a role or a member.")

    def edited(ids: tuple[int, ...], named: int | None) -> tuple[int, ...]:
        if named and remove and named not in ids:
            raise UserError("That role or member was not named as a GM. See /campaign show.")
        if remove:
            return tuple(each for each in ids if each != named)
        return (*ids, named) if named and named not in ids else ids

    old = scope.campaign
    new = replace(
        old, gm_roles=edited(old.gm_roles, role_id), gm_users=edited(old.gm_users, user_id)
    )
    at_most(len(new.gm_roles) + len(new.gm_users), limits.GMS, "GM roles and members")
    summary = "Removed a GM" if remove else "Named a GM"
    scope.change(Topic.CAMPAIGN, summary, new, undo_by=UndoBy.MANAGER)
    return new


def configure(
    scope: Scope,
    xp_prices: str | None,
    rounding: Rounding | None,
    locked: bool | None,
    campaign_play: bool | None,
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
    )
    if new != old:
        scope.change(Topic.CAMPAIGN, "Changed the campaign's settings", new, undo_by=UndoBy.GM)
    return show(scope)


def define_prism(scope: Scope, typed: str, attributes: str | None) -> CampaignView:
    """Say which attributes a PRISM averages. With none, it is typed on each sheet again."""
    scope.require_gm()
    prism = PRISMS.find(typed)
    names = {fold(name): read_attribute_name(name) for name in split_list(attributes or "")}
    at_most(len(names), limits.ATTRIBUTES_PER_PRISM, "attributes behind a PRISM")
    defined = scope.campaign.prism_attributes | {prism: tuple(names.values())}
    new = replace(scope.campaign, prism_attributes={p: n for p, n in defined.items() if n})
    summary = f"{prism} is {'the average of ' + ', '.join(names.values()) if names else 'typed'}"
    scope.change(Topic.CAMPAIGN, summary, new, undo_by=UndoBy.GM)
    return show(scope)


def _names(scope: Scope) -> Names[Scope]:
    return Names("campaign", ((each.campaign.name, each) for each in scope.everywhere()))


def _bind(there: Scope, place_id: int) -> CampaignView:
    for each in there.everywhere():
        for binding in each.all(Binding):
            if binding.place_id == place_id:
                each.delete(binding)
    at_most(
        len(there.all(Binding)) + 1, limits.BINDINGS, "channels for a campaign; bind a category"
    )
    there.put(Binding(id=there.new_id(), place_id=place_id))
    return show(there)


def _read_prices(text: str) -> tuple[int, ...]:
    if fold(text) in ("none", "off", "0", "-"):
        return ()
    prices = [read_int(word) for item in split_list(text) for word in item.split()]
    at_most(len(prices), 10, "prices, one for each rank")
    return tuple(in_range(price, 1, limits.XP, "A price") for price in prices)
