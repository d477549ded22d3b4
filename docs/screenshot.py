"""Makes chat.svg from the real app, the example profile and the embedded model."""

import asyncio
import os
import tempfile
from pathlib import Path

from assistant.tui.app import OwnvoiceApp
from assistant.tui.chat.choices import Choices

MESSAGES = (
    ("fr", "We found a small restaurant near the station."),
    ("de", "I can't come tonight. Do you have time on Friday?"),
)


async def main():
    app = OwnvoiceApp(Choices(profile="example", private=True))
    async with app.run_test(size=(100, 22)) as pilot:
        for language, message in MESSAGES:
            app.chat.switch(to=language)
            app.chat.composer.set_text(message)
            await pilot.press("enter")
            await app.workers.wait_for_complete()
        await pilot.pause()
        Path(__file__).with_name("chat.svg").write_text(app.export_screenshot(), "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["OWNVOICE_HOME"] = home
        asyncio.run(main())
