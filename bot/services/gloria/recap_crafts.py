"""What the change log tells of crafting, judged from the records before and after."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from bot.models.change import Change
from bot.models.gloria.character import Character
from bot.models.gloria.project import Project, Stage
from bot.models.record import Record
from bot.rules.events import event
from bot.rules.gloria.crafting import Quality
from bot.services.scope import Scope


def work(scope: Scope, changes: list[Change]) -> Iterator[Change]:
    """Work that began, ended or was given up. A proposal begins only when a GM approves it."""
    for change in changes:
        code = "" if isinstance(change.summary, str) else change.summary.code
        for edit in change.edits:
            if not isinstance(project := edit.record, Project) or not _approved(project):
                continue
            if code in ("craft.began", "craft.finished", "craft.abandoned"):
                yield change
            elif edit.before and not _approved(edit.before):
                who = scope.get(Character, project.character_id)
                if who and not who.secret:
                    yield replace(change, summary=event("craft.began", who=who, item=project.item))


def masterworks(changes: list[Change]) -> Iterator[Change]:
    """Each that came onto a sheet. An upgrade brings none."""
    for change in changes:
        for edit in change.edits:
            if isinstance(edit.before, Character) and isinstance(who := edit.after, Character):
                for name in _masterworks(who) - _masterworks(edit.before):
                    yield replace(change, summary=event("craft.masterwork", who=who, item=name))


def _approved(project: Record) -> bool:
    return isinstance(project, Project) and project.stage is not Stage.PROPOSED


def _masterworks(character: Character) -> Counter[str]:
    best = (item for item in character.items if item.quality is Quality.MASTERWORK)
    return Counter(item.name for item in best for _ in range(item.quantity))
