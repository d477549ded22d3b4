"""Two invented people, in model-written lines."""

from importlib.resources import files

CASUAL = (files("assistant.storage") / "example.txt").read_text("utf-8").splitlines()

_OPENINGS = (
    "I am pleased to confirm that",
    "It is my understanding that",
    "Please be advised that",
    "We regret to note that",
    "I should like to add that",
    "The committee has established that",
    "You will appreciate that",
    "It must be recorded that",
    "Our records indicate that",
    "I do not dispute that",
)
_MATTERS = (
    "the revised agreement has been circulated to all members",
    "the auditors have not yet completed their review",
    "the premises will remain closed until further notice",
    "your application is receiving careful consideration",
    "the schedule, as amended, takes effect next quarter",
    "several invoices remain outstanding; a reminder has been issued",
    "the minutes were approved without further discussion",
    "no decision can be taken before the annual meeting",
    "the enclosed statement supersedes the earlier one",
    "the trustees are content with the present arrangement",
)
FORMAL = [f"{opening} {matter}." for opening in _OPENINGS for matter in _MATTERS]
