"""A campaign's GMs and settings."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from bot.errors import UserError
from bot.formats.differences import differences
from bot.formats.gloria.stats import PRISMS, read_attribute_name
from bot.formats.lists import read_names, read_numbers
from bot.formats.names import Names, fold, plain_names
from bot.formats.text import at_most, in_range, quote, read_name
from bot.models import limits
from bot.models.campaign import SETTINGS_ID, Binding, Campaign, CampaignView
from bot.models.change import Topic
from bot.models.game import Game
from bot.models.gloria.character import Character
from bot.models.kinds import KINDS
from bot.models.record import Person
from bot.rules.events import event
from bot.services.scope import Scope
from bot.storage.ids import id_at

Channel = tuple[int, str]
Role = tuple[int, str]
"""Each is an id and its name."""

_SETTLED = timedelta(days=7)


def show(scope: Scope) -> CampaignView:
    """The campaign here, with the places bound to it. Anyone may look."""
    places = tuple(binding.place_id for binding in scope.all(Binding))
    actor = scope.actor
    return CampaignView(
        scope.campaign_id, scope.campaign, places, scope.is_gm, actor.commands_only, actor.hosted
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


def name_gms(scope: Scope, roles: list[Role], members: list[Person], remove: bool) -> Campaign:
    """Add roles and members to the GMs, or take them off."""
    scope.require_manager()
    if not roles and not members:
        raise UserError("Name a role or a member.")

    def edited(ids: tuple[int, ...], named: list[int]) -> tuple[int, ...]:
        if remove and not set(named) <= set(ids):
            raise UserError("That role or member was not named as a GM. See /campaign show.")
        if remove:
            return tuple(each for each in ids if each not in named)
        return tuple(dict.fromkeys(filter(None, (*ids, *named))))

    old = scope.campaign
    new = replace(
        old,
        gm_roles=edited(old.gm_roles, [role_id for role_id, _ in roles]),
        gm_users=edited(old.gm_users, [member.user_id for member in members]),
    )
    at_most(len(new.gm_roles) + len(new.gm_users), limits.GMS, "GM roles and members")
    whom = [*(event("campaign.role", name=name) for _, name in roles), *members]
    summary = event("campaign.gms-removed" if remove else "campaign.gms-named", whom=whom)
    scope.change(Topic.CAMPAIGN, summary, new)
    return new


def configure(scope: Scope, /, xp_prices: str | None = None, **settings: Any) -> CampaignView:  # noqa: ANN401
    """Change the settings that are not None."""
    scope.require_gm()
    settings["xp_prices"] = None if xp_prices is None else _read_prices(xp_prices)
    if settings.get("game") and not scope.actor.hosted.meets(settings["game"]):
        raise UserError("This bot's host does not offer that game. Their GAMES setting decides.")
    if given := {name: value for name, value in settings.items() if value is not None}:
        old, new = scope.campaign, replace(scope.campaign, **given)
        scope.change(Topic.CAMPAIGN, event("campaign.settings", changes=differences(old, new)), new)
    return show(scope)


def is_new(scope: Scope) -> bool:
    """Whether nobody has set this campaign up, changed a setting, or played in it for long."""
    lately = id_at(scope.now - _SETTLED)
    played = (record for kind in KINDS if kind.resident for record in scope.all(kind))
    untouched = scope.campaign == Campaign(name=scope.campaign.name)
    return untouched and not any(SETTINGS_ID < record.id < lately for record in played)


def set_up(
    scope: Scope, game: Game | None, locked: bool | None, roles: list[Role], members: list[Person]
) -> CampaignView:
    """Managers only. The GMs come last, since naming them may leave the caller a player."""
    scope.require_manager()
    done = replace(scope.campaign, set_up=True)
    scope.change(Topic.CAMPAIGN, event("campaign.set-up"), done, final=True)
    if game or locked is not None:
        configure(scope, game=game, locked=locked)
    if roles or members:
        name_gms(scope, roles, members, remove=False)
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
