"""Playing a battle as two people with phones would: from the foot of the channel."""

from importlib.resources import files

from simcord.results import ResponseMessage

from tests.support.table import Seen


def demo_retinue(name):
    return files("bot").joinpath(f"demo_retinues/{name}.txt").read_bytes()


def screen(person, count=1):
    """The last public messages in a person's channel."""
    env = person.table.env
    messages = env.backend.messages[person.channel.id].values()
    public = [each for each in messages if not each.is_ephemeral]
    return [Seen(ResponseMessage(env, each)) for each in public[-count:]]


def foot(person):
    """The card with the next move, which at most a ping may follow."""
    cards = [each for each in screen(person, 2) if each.components or "Battle over" in each.text]
    return cards[-1]


def offers(card, prompt):
    """The labels in a menu; none if the card lacks it."""
    menus = (part for part in card.components if prompt in part.get("placeholder", ""))
    return [each["label"] for menu in menus for each in menu["options"]]


async def tap(ann, bob, choose):
    """Makes the next move, picking from menus with `choose`. Returns whether it was Activate."""
    card = foot(ann)
    player = ann if ann.mention in card.headline else bob
    foes = [each for each in offers(card, "Target") if "(friend)" not in each]
    if ready := offers(card, "Activate"):
        await player.pick(card, "Activate", choose(ready))
    elif foes:
        await player.pick(card, "Target", choose(foes))
    else:
        await player.press(card, card.buttons[0])
    return bool(ready)


async def go_automatic(*players):
    for player in players:
        await player.press(foot(player), "Auto-defence on/off")
