"""Runs `convert` in a process of its own, which takes torch's memory and noise with it."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from assistant.models.base import POLL_SECONDS, raise_if_stopped


def run(source: Path, target: Path, stop: threading.Event) -> str | None:
    """Why the conversion failed, if it did."""
    program = f"from {__name__} import main; main()"
    with subprocess.Popen(
        [sys.executable, "-P", "-c", program, source, target, str(os.getpid())],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env=os.environ | {"HF_HUB_OFFLINE": "1"},
    ) as process:
        try:
            said = None
            while said is None:
                raise_if_stopped(stop)
                with suppress(subprocess.TimeoutExpired):
                    said = process.communicate(timeout=POLL_SECONDS)[1]
        finally:
            process.kill()
    if process.returncode == 1:
        return said.decode(errors="replace").strip().rpartition("\n")[2].rstrip(".")
    return "its conversion was killed, perhaps for lack of memory" if process.returncode else None


def main() -> None:
    """The other process. Its last line on stderr says why it failed."""
    source, target, parent = sys.argv[1:]
    if os.name == "posix":  # elsewhere a launcher stands between the two
        threading.Thread(target=_end_with, args=[int(parent)], daemon=True).start()
    try:
        from assistant.models.embedded.convert import convert

        convert(Path(source), Path(target))
    except Exception as error:  # whatever is wrong with the files, the user gets one line
        sys.exit("\n" + (str(error).strip() or repr(error)).splitlines()[0])


def _end_with(parent: int) -> None:
    """Nobody would use the result, or clear it away, once the parent has been killed."""
    while os.getppid() == parent:
        time.sleep(POLL_SECONDS)
    os._exit(1)
