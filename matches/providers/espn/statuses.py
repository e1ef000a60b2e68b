"""What ESPN's states and words say of a match's status."""

import re

from matches.data import Status
from matches.providers.vendor_json import Json, Malformed

STATES: dict[str, Status] = {"pre": "scheduled", "in": "live", "post": "final"}
STOPPAGES: dict[str, Status] = {
    "POSTPONED": "postponed",
    "CANCEL": "cancelled",
    "SUSPENDED": "suspended",
}
STUMPS = re.compile(r"\bstumps\b", re.IGNORECASE)
WAITING = re.compile(r"\b(?:starts (?:at|in)|(?:scheduled|yet) to begin)\b", re.IGNORECASE)


def of_game(progress: Json) -> Status:
    kind = progress["type"]
    broad = STATES.get(kind["state"].text)
    if broad is None:
        raise Malformed("status")
    name = (kind["name"] or kind["description"]).text.upper()  # cricket has no name
    for word, status in STOPPAGES.items():
        if word in name:
            return status
    if broad == "live" and "DELAY" in name:
        return "suspended"
    if broad == "final" and kind["completed"].value is False:
        return "cancelled" if "ABANDONED" in name else "suspended"
    return broad


def of_cricket(progress: Json, competitors: Json) -> Status:
    """Cricket's state is "in" from before the first ball, and through every night of a Test."""
    status = of_game(progress)
    if status != "live":
        return status
    words = " ".join(progress[path].text for path in ("type.description", "type.detail", "summary"))
    if STUMPS.search(words):
        return "suspended"
    if not WAITING.search(words):
        return "live"
    lines = (line for side in competitors for line in side["linescores"])
    return "suspended" if any(line["runs"].count for line in lines) else "scheduled"
