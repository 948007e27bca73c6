"""A real Chromium, for the demo, the pictures in the docs, and play from a phone."""

import os
import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("TEST_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
PHONE = {"width": 390, "height": 844}

_OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


_READY = """viewer => {
    const now = window.simcordPreview;
    return now?.ready && !now.awaitingRevision && (!viewer || now.viewerId === viewer);
}"""
# The preview drops a submission while it checks a picked member, which it may begin at any time.
# So Submit is pressed until it is taken, and a later check's receipt is passed over.
_SUBMIT = f"""() => {{
    if (!({_READY})()) return false;
    const buttons = [...document.querySelectorAll(".modal-dialog button")];
    buttons.find(each => each.innerText === "Submit").click();
    return simcordPreview.pendingAction?.kind === "modal_submit";
}}"""
_ANSWERED = """before => simcordPreview.activity.findLast(
    each => !before.includes(each.requestId) && (each.dispatched || each.rejected)
)"""


@asynccontextmanager
async def open_page(url, **options):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        try:
            page = await browser.new_page(**options)
            await page.goto(url)
            yield page
        finally:
            await browser.close()


@asynccontextmanager
async def phones(table, *people):
    """A `Phone` for each person, in the first one's channel: `async with phones(…) as (gm, ann)`.

    A page is slow to load, so they pass one round. A form must be sent before the next one acts.
    """
    viewers = [each.member for each in people]
    async with (
        table.env.preview(people[0].channel, viewers=viewers, layout="channel") as preview,
        open_page(preview.url, viewport=PHONE, reduced_motion="reduce") as page,
    ):
        page.set_default_timeout(60_000)
        yield [Phone(page, table, each) for each in people]


class Phone:
    """One person's screen. `taps` counts each button, each box typed in, and two for a menu."""

    def __init__(self, page, table, person):
        self.page = page
        self.taps = 0
        self._table = table
        self._viewer = str(person.id)
        self._cards = page.locator(".channel-message")
        self._form = page.locator(".modal-dialog")

    async def play(self):
        """Type /play and send it, which is not counted among the taps."""
        await self._take_the_page()
        await self.page.locator("#channel-composer-input").fill("/play")
        await self.page.get_by_role("option", name="Start here").click()
        await self._ready()
        async with self._turn():
            await self.page.locator("#send-message").click()

    async def tap(self, label, *dice):
        """The button whose label starts so, on the newest card that has one."""
        await self._take_the_page()
        async with self._turn(dice):
            await self._tap(await self._find(self._cards.locator("button:visible"), label))

    async def pick(self, prompt, *labels, dice=()):
        """From the menu whose prompt holds these words, on the newest card that has one."""
        await self._take_the_page()
        menus = self._cards.locator(f'.select-trigger[aria-label*="{prompt}"]')
        assert await menus.count(), f"no menu “{prompt}” in:\n{await self.read()}"
        async with self._turn(dice):
            await self._choose(menus.last, labels)

    async def send(self, *dice, **answers):
        """Fill in the open form by its inputs' keys: text, or a menu's label or list of labels."""
        assert await self._form.count(), f"no form is open, under:\n{await self.read()}"
        for key, answer in answers.items():
            field = self._form.locator(f'.modal-field[data-custom-id="{key}"]')
            assert await field.count(), f"no input {key} in:\n{await self._form.inner_text()}"
            if await (menu := field.locator(".select-trigger")).count():
                await self._choose(menu, [answer] if isinstance(answer, str) else answer)
            else:
                self.taps += 1
                await field.locator("input, textarea").fill(str(answer))
        async with self._turn(dice):
            self.taps += 1
            await self._form.get_by_role("button", name="Submit").click(trial=True)
            await self.page.wait_for_function(_SUBMIT)

    async def read(self, holding=""):
        """All the words on the newest card, or on the newest that holds these."""
        await self._take_the_page()
        found = [each for each in await self._cards.all_inner_texts() if holding in each]
        assert found, f"no card holds “{holding}”"
        return found[-1]

    async def _choose(self, menu, labels):
        await self._tap(menu)
        opened = self.page.locator(".preview-select.is-open")
        options = opened.get_by_role("option")
        await options.first.wait_for()
        # A list of members is fetched again just after it opens, and a tap meanwhile is lost.
        await opened.locator('[role="listbox"][aria-busy="false"]').wait_for()
        takes_several = int(await opened.get_attribute("data-maximum")) > 1
        for label in labels:
            await self._tap(await self._find(options, label, first=True))
        if takes_several:
            await self._tap(opened.get_by_role("button", name="Apply"))

    async def _find(self, controls, label, *, first=False):
        texts = await controls.all_inner_texts()
        starts = re.compile(rf"^\W*{re.escape(label)}", re.MULTILINE)
        found = [n for n, text in enumerate(texts) if starts.search(text)]
        assert found, f"no “{label}” among {texts}"
        whole = [n for n in found if label in texts[n].splitlines()]
        return controls.nth((whole or found)[0 if first else -1])

    async def _tap(self, control):
        self.taps += 1
        await self._ready()
        await control.click()

    async def _ready(self, viewer=None):
        await self.page.wait_for_function(_READY, arg=viewer)

    async def _take_the_page(self):
        await self._ready()
        picker = self.page.locator("#viewer-picker")
        if await picker.input_value() != self._viewer:
            await picker.select_option(self._viewer)
            await self._ready(self._viewer)

    @asynccontextmanager
    async def _turn(self, dice=()):
        """Ends when the bot has answered what the block sent, and the page shows the answer."""
        table = self._table
        table.dice.faces.extend(dice)
        table.env._move_clock(table.env._virtual_time + table.pace)
        before = await self.page.evaluate("simcordPreview.activity.map(each => each.requestId)")
        yield
        receipt = await (await self.page.wait_for_function(_ANSWERED, arg=before)).json_value()
        assert not receipt["rejected"], receipt
        await self._ready()
        assert not table.dice.faces, f"these dice were not rolled: {table.dice.faces}"
