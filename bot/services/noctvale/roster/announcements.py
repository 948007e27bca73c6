"""What the table is told of a change to a league's fighters, or to a treasury."""

from bot.formats.differences import differences
from bot.models.change import Account
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.retinue import Retinue
from bot.rules.events import event
from bot.rules.noctvale.audit import altered
from bot.services.noctvale.roster import treasuries
from bot.services.scope import Scope


def so_far(scope: Scope) -> list[Account]:
    """Judged from the records that this use case has changed, whichever it was."""
    told = []
    for record_id, old in scope.work.before.items():
        new = scope.work.touched.get(record_id)
        if isinstance(new, Retinue):
            was = old or Retinue(id=new.id, owner_id=new.owner_id, name=new.name)
            parts = differences(was, new)
            told.append(Account(new.name, None, parts))
        versions = [each for each in (old, new) if isinstance(each, Fighter)]
        if not any(treasuries.in_league(scope, each) for each in versions):
            continue
        first, last = versions[0], versions[-1]
        if not (old and new):
            what = event("record.joins" if new else "record.leaves", group=last.retinue)
            told.append(Account(last.name, None, [what]))
        elif altered(first, last) or first.retinue != last.retinue:
            told.append(Account(last.name, None, differences(first, last)))
    return told
