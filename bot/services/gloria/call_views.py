"""Calls as each audience may see them."""

from dataclasses import replace

from bot.models.gloria.call import Call, CallView, Mode, Tally
from bot.models.gloria.test import Test, TestView
from bot.models.roll import Roll
from bot.models.visibility import Visibility
from bot.rules.gloria.test import Verdict
from bot.services.gloria import views
from bot.services.scope import Scope


def posted(scope: Scope, made: Call) -> CallView | None:
    """A call as its public card shows it. A secret one has none until it is revealed."""
    unposted = made.terms.mode is Mode.SECRET and not made.revealed
    return None if unposted else view(scope, made, full=False)


def view(scope: Scope, made: Call, *, full: bool) -> CallView:
    """`full` is for a GM's eyes. Revealing shows the call's own secrets, and no others."""
    terms, target = made.terms, made.target
    results = tuple((roll.name, _result(made, roll, full=full)) for roll in made.results)
    opposing = made.opposing[0] if made.opposing else None
    rival = (opposing or made.rival(scope)) if terms.contest else None
    hidden = bool(target and target.hidden)
    secrets = hidden or terms.mode is not Mode.OPEN or any(v and v.tn_hidden for _, v in results)
    tn_hidden = hidden and not (full or made.revealed)
    return CallView(
        id=made.id,
        tests=terms.tests,
        mode=terms.mode,
        reason=terms.reason,
        target=None if tn_hidden else target,
        tn_hidden=tn_hidden,
        opposed=bool(terms.opponent_id),
        waiting=tuple(made.awaited(scope)),
        results=results,
        closed=made.closed,
        has_secrets=secrets and not made.revealed,
        opponent=views.view(opposing, full=True) if full and opposing and not rival else None,
        rival=(rival.name, terms.opponent_test) if rival else None,
        rival_due=made.rival(scope) is not None,
        rival_roll=_result(made, opposing, full=full) if rival and opposing else None,
        tally=_tally([seen for _, seen in results]),
        changed=made.changed,
    )


def _tally(results: list[TestView | None]) -> Tally:
    verdicts = [each.verdict if each else None for each in results]
    passed = sum(each in (Verdict.SUCCESS, Verdict.AUTOMATIC) for each in verdicts)
    return Tally(len(verdicts), None if None in verdicts else passed)


def _result(made: Call, roll: Roll, *, full: bool) -> TestView | None:
    if not (full or made.revealed or roll.visibility is Visibility.PUBLIC):
        return None
    assert isinstance(roll.detail, Test)
    personal = bool(roll.detail.target and roll.detail.target.personal)
    seen = views.view(roll, full=full or made.revealed, keep_tn=personal and not full)
    return replace(seen, healed=True) if roll.id in made.healed else seen
