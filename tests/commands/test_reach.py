"""`/play` is the only command that anyone must learn."""

from collections import Counter
from random import Random

import pytest

from bot.cards.actions import Verb
from bot.dispatch.screens import SCREENS, screen_id
from bot.dispatch.slash import BY_NAME
from tests.commands.reach import gloria, noctvale, shared
from tests.player.player import for_gms
from tests.player.referee import ErrorLog
from tests.player.session import explained
from tests.player.tour import STATES, do_each, reach
from tests.support.crawl import crawl, every_job
from tests.support.explorer import commands
from tests.support.table import open_table

ON_CARDS = gloria.ON_CARDS | noctvale.ON_CARDS | shared.ON_CARDS
TYPED_ONLY = {
    "play": "It is the door itself.",
}


async def test_every_command_is_a_job_or_is_done_on_a_card_that_a_job_opens(table):
    names = {each.qualified_name for each in commands(table)}
    run = {job.command for job in every_job().values()}
    missing = sorted(names - run - ON_CARDS.keys() - TYPED_ONLY.keys())
    assert not missing, f"give these a job on a screen: {missing}"
    assert not (run | ON_CARDS.keys() | TYPED_ONLY.keys()) - names, "no such command"
    assert not TYPED_ONLY.keys() & (run | ON_CARDS.keys()), "it needs no excuse"
    for name, (opener, verb) in ON_CARDS.items():
        assert opener in run | {"play"} and isinstance(verb, Verb), name


def test_no_two_jobs_share_an_id_and_every_link_leads_to_a_screen():
    for screen in SCREENS.values():
        ids = Counter(job.id for job in screen.jobs)
        assert not [job.label for job in screen.jobs if ids[job.id] > 1], screen.key
        assert not [key for key in links(screen) if screen_id(key) not in SCREENS], screen.key
    assert sum(screen.listed for screen in SCREENS.values()) <= 25


def test_a_job_fills_every_option_that_its_command_needs():
    for job in every_job().values():
        options = BY_NAME[job.command].parameters
        filled = {*job.asks, *job.given}
        assert {o.name for o in options if o.required} <= filled <= {o.name for o in options}, job
        assert len(job.asks) <= 5 and set(job.typed) <= set(job.asks), job


def on_the_way(jobs):
    """The screens that hold these jobs, and those that link to the unlisted among them."""
    keys = {key for key, _ in jobs}
    unlisted = {each.key for each in SCREENS.values() if each.key in keys and not each.listed}
    return keys | {each.key for each in SCREENS.values() if unlisted.intersection(links(each))}


def links(screen):
    return [each for row in screen.rows for each in row if isinstance(each, str)]


async def offers_at(game, offered, in_full):
    """The jobs that are offered here for the first time, each with whom it is offered to."""
    new = {}
    for who in (game.ann, game.bob, game.gm):
        only = (
            None
            if who is game.ann and in_full
            else on_the_way(every_job().keys() - offered - {*new})
        )
        found = await crawl(who.unwatched, forms=False, only=only)
        if who is not game.gm:
            assert not [job.command for job in found.jobs if for_gms(BY_NAME[job.command])]
        new = {key: (who, part) for key, part in found.offers.items() if key not in offered} | new
    offered.update(new)
    return new.values()


@pytest.mark.long
async def test_every_job_is_offered_to_the_right_people_and_breaks_no_guarantee(tmp_path):
    random, offered, worked = Random(1), set(), set()
    async with open_table(f"sqlite:///{tmp_path / 'nocturne.db'}") as table:
        for state in STATES:
            with ErrorLog() as errors:
                game = await reach(table, state)
                with explained(game, state):
                    offers = await offers_at(game, offered, in_full=state in STATES[:3])
                    await do_each(game, offers, random, errors)
            worked.update(*game.jobs_done.values())
    never = [f"{key[0]} > {job.label}" for key, job in every_job().items() if key not in offered]
    assert not never, f"link their screens, or add a state to tests/player/tour.py: {never}"
    assert len(worked) > len({job.command for job in every_job().values()}) / 2, "it is guessing"


async def test_a_gm_is_offered_no_managers_job_and_a_manager_no_gms(gm, marcus, cat):
    await gm("campaign gm", member=cat.member)
    for person, mine, theirs in ((cat, "GM:", "Manage Server:"), (gm, "Manage Server:", "GM:")):
        abouts = [
            BY_NAME[job.command].description for job in (await crawl(person, forms=False)).jobs
        ]
        assert any(each.startswith(mine) for each in abouts)
        assert not [each for each in abouts if each.startswith(theirs)]
