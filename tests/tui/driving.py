"""Pressing keys in an app, and reading its screen."""

import asyncio

from textual import events
from textual.keys import _character_to_key


class Driver:
    """Keeps the text of every screen that it has seen."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.seen = []

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def press(self, *keys):
        """All at once, as from a fast typist."""
        for key in keys:
            character = key if len(key) == 1 else None
            self.app.post_message(events.Key(_character_to_key(key) if character else key, character))
        await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def click(self, selector):
        assert await self.pilot.click(selector)
        await self.settle()

    async def click_on(self, words):
        row, line = next((row, line) for row, line in enumerate(self.text.splitlines()) if words in line)
        await self.pilot.click(offset=(line.index(words), row))
        await self.settle()

    async def settle(self):
        for _ in range(3):
            await self.pilot.pause(0)
            while self.app.stray_keys and self.app.stray_keys.held:
                await asyncio.sleep(0.01)
        self.app.screen._on_timer_update()
        self.seen.append(self.text)

    async def until(self, words):
        async with asyncio.timeout(30):
            while words not in self.text:
                await asyncio.sleep(0.05)
                await self.settle()


def drive(app, script, size=(80, 24)):
    """Run `script(driver)` on `app`, and return the driver."""

    async def run():
        async with app.run_test(size=size) as pilot:
            driver = Driver(pilot)
            await driver.settle()
            try:
                await script(driver)
            except Exception:
                print(driver.seen[-1])
                raise
        return driver

    return asyncio.run(run())
