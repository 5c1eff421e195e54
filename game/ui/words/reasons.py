"""What a computer player's note adds to the line that declares its action.

A note is a whole sentence, which a hint shows alone and a save keeps, so it is only trimmed for the log.
"""

import re

from game.ui.words.phrasing import capitalised

_NO_REASON = re.compile(
    "|".join(
        (
            # The commands to come will have lines of their own, as will what a hand is being freed for.
            r", then [A-Za-z]+s\b.*",
            r"^Moves to \w+, (?=.*slipping out of reach first)",
            r"^(Readies|Picks up) the [^,]*",
            # Whatever it does is the best that it found.
            r"^Its best (blow|spell)[:,] ",
            # The deed itself, in other words.
            r"^(Gets back up|Struggles to get free|Takes the prize|Hands the prize over)",
            r"^Holds its attack until .* stirs, ",
            r"(^S|, so s)tands on guard",
        )
    )
)
_DECLARED_AS = {
    "steps": "step",
    "depthcasts": "casts",
    "casts": "uses",
    "drinks": "uses",
    "waits": "prepares",
}
_JOINING = {"a", "an", "at", "for", "on", "the", "to", "up", "with"}


def reasons_in(note: str, declaration: str) -> list[str]:
    """Such as `Out of the fire` from `Steps to k8, out of the fire, then attacks Bo.` There may be none."""
    told = {*map(_bare, declaration.split())}
    sentences = (_NO_REASON.sub("", it.removesuffix(".")) for it in re.split(r"(?<=\.) (?=[A-Z])", note))
    reasons = (re.sub(r"^\((.*?)\)", r"\1", _past(told, it.split())) for it in sentences)
    return [capitalised(it) for it in reasons if it]


def _bare(word: str) -> str:
    return word.lower().rstrip(",:.").removesuffix("'s")


def _past(told: set[str], words: list[str]) -> str:
    """The sentence from where it stops restating what has been told."""
    bare = [*map(_bare, words)]
    if not words or bare[0] in _JOINING or not (bare[0] in told or _DECLARED_AS.get(bare[0]) in told):
        return " ".join(words)
    new = next((i for i, word in enumerate(bare) if i and word not in told | _JOINING), len(words))
    # Whom a spell is cast on is told by what it does to them.
    if new == len(words) or (bare[0] in ("casts", "depthcasts", "uses") and "on" in bare[:new]):
        return ""
    while bare[new - 1] in _JOINING:
        new -= 1
    return " ".join(words[new:]).removeprefix("is ")
