"""A campaign's GMs and settings."""

from dataclasses import replace

from bot.errors import UserError
from bot.formats.text import at_most
from bot.models import limits
from bot.models.campaign import Binding, Campaign, CampaignView
from bot.models.change import Topic, UndoBy
from bot.services.scope import Scope


def show(scope: Scope) -> CampaignView:
    places = tuple(binding.place_id for binding in scope.all(Binding))
    return CampaignView(scope.campaign_id, scope.campaign, places, scope.is_gm)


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
