"""Starting the app."""

import multiprocessing
import os
import sys
from typing import Any

from assistant.tui.chat.choices import Choices


def prepare_terminal() -> None:
    """Call before Textual is imported."""
    # The kitty keyboard protocol loses text from input methods.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    sys.setswitchinterval(0.001)  # a key waits this long for each thread that is busy ranking
    if os.name == "posix" and multiprocessing.get_all_start_methods()[0] != "fork":
        # Started later, for tqdm's lock, it would crash on macOS while stderr is captured.
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()


def open_chat(resume: int | None = None, **flags: Any) -> None:
    choices = Choices(**flags)  # a wrong option is reported before the screen opens
    prepare_terminal()
    from assistant.tui.app import OwnvoiceApp

    OwnvoiceApp(choices, resume).run()
