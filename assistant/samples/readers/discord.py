"""What Discord's exporters write into the message column of a table."""

import re
from collections.abc import Sequence

from assistant.samples.names import plain

_NOTICE = re.compile(
    r"(?:Pinned a message|Joined the server|Left the group|Changed the channel icon"
    r"|Started a (?:thread|call(?: that lasted .{1,40})?)|(?:Added|Removed) a recipient"
    r"|Added .{1,80} to the group|Removed .{1,80} from the group)\.|Changed the channel name[:.].*"
)
_SERVER_EMOJI = re.compile(r"(?<![\w<]):[A-Za-z]\w{1,31}:(?!\w)")


def recognises(header: Sequence[str]) -> bool:
    return {"authorid", "content"} <= {plain(cell[:40]) for cell in header}


def typed_part(cell: str) -> str:
    return "" if _NOTICE.fullmatch(cell) else _SERVER_EMOJI.sub("", cell)
