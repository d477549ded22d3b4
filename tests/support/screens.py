"""Showing one screen by itself, and working it as a user would."""

import asyncio

from textual import events
from textual.app import App


class Host(App):
    """`results` holds what the screen dismissed with."""

    def __init__(self, screen):
        super().__init__()
        self._shown, self.results = screen, []
        self.animation_level = "none"

    def on_mount(self):
        self.push_screen(self._shown, self.results.append)


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def text(self):
        """All that is on the screen or in a notice, with runs of white space as one space."""
        strips = self.app.screen._compositor.render_strips()
        notices = [notice.message for notice in self.app._notifications]
        return " ".join(" ".join([*(strip.text.strip("│ ") for strip in strips), *notices]).split())

    async def settle(self):
        for _ in range(2):  # a dismissal or a worker takes a second round of messages
            await self.pilot.pause(0.01)

    async def press(self, *keys):
        for key in keys:
            await self.until(lambda: self.app.focused and self.app.screen.is_mounted)
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
            await self.settle()

    async def answer(self, question, *keys):
        """Press `keys` once `question` is on the screen."""
        await self.see(question)
        await self.press(*keys)

    async def paste(self, text):
        await self.until(lambda: self.app.focused)
        self.app.post_message(events.Paste(str(text)))
        await self.settle()

    async def see(self, text):
        """Wait until `text` is on the screen."""
        await self.until(lambda: text in self.text)

    async def until(self, condition):
        for _ in range(1800):
            if condition():
                return
            await asyncio.sleep(0.05)
        raise AssertionError(f"It never happened. The screen shows: {self.text}")
