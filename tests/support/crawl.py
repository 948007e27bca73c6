"""Walks `/play` as a person can: by its links and its Go to menu."""

from dataclasses import dataclass, field

from bot.cards.actions import Verb, decode, encode
from bot.dispatch.screens import SCREENS
from tests.support.limits import breaches

JOB_VERBS = (Verb.START_JOB, Verb.PICK_FOR_JOB, Verb.SEND_JOB)


def every_job():
    return {(each.key, job.id): job for each in SCREENS.values() for job in each.jobs}


def job_of(custom_id):
    """The job that a button, menu or form belongs to, if any."""
    if custom_id.partition(":")[0] not in JOB_VERBS:
        return None
    screen_id, job_id, *_ = decode(custom_id)[1]
    return SCREENS[screen_id].job(job_id)


def is_screen(card):
    return any(part["custom_id"] == Verb.PICK_SCREEN for part in card.components)


@dataclass
class Crawl:
    shown: dict = field(default_factory=dict)
    """All that each screen and form showed, by the screen's key and the job's label."""
    offers: dict = field(default_factory=dict)
    """The control of each job that was offered, by the screen's key and the job's id."""

    @property
    def jobs(self):
        return [job_of(part["custom_id"]) for part in self.offers.values()]


async def crawl(person, *, forms=True, only=None):
    """Changes nothing. It opens every form too. `only` holds the keys of the screens to go to."""
    found, ahead = Crawl(), []

    def read(name, card):
        assert card.private and not card.text.startswith("⚠️"), f"{name}: {card.text}"
        found.shown[name] = f"{card.everything} {card.components}"
        for part in card.components:
            verb, numbers = decode(part["custom_id"])
            if verb in JOB_VERBS:
                found.offers[SCREENS[numbers[0]].key, numbers[1]] = part
            elif verb in (Verb.PICK_SCREEN, Verb.PLAY_SCREEN):
                links = [int(each["value"]) for each in part.get("options", ())] or numbers[:1]
                ahead.extend(each for each in links if each not in ahead)

    read("/play", await person("play"))
    for screen_id in ahead:  # it grows on the way
        if only is None or SCREENS[screen_id].key in only:
            card = await person.send_action(encode(Verb.PLAY_SCREEN, screen_id))
            read(SCREENS[screen_id].key, card)
    for offer, part in found.offers.items():
        job = job_of(part["custom_id"])
        if forms and job.asks and "options" not in part:
            name = f"{offer[0]} > {job.label}"
            answer = await person.send_action(part["custom_id"])
            form = answer.result.modal
            assert form, f"{name}: {answer.text}"
            assert not breaches(form), name
            found.shown[name] = str(form)
    return found
