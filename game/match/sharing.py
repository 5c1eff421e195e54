"""Several people on one side."""

from collections import Counter
from collections.abc import Mapping, Sequence

MOST_PEOPLE = 6
"""On one side."""


def dealt(ids: Sequence[str], people: Sequence[str], owners: Mapping[str, str]) -> dict[str, str]:
    """Who plays each creature: its owner, if that is one of the `people`, or else whoever has fewest."""
    found = {id: owners[id] for id in ids if owners.get(id) in people}
    held = Counter(found.values())
    for id in ids:
        if id not in found:
            found[id] = min(people, key=held.__getitem__)
            held[found[id]] += 1
    return found


def given(owners: Mapping[str, str], id: str, person: str) -> dict[str, str]:
    """With that creature played by `person`. If it was its owner's last, they take one in exchange."""
    former, found = owners[id], {**owners, id: person}
    if former not in found.values() and (theirs := [it for it in owners if owners[it] == person]):
        found[theirs[-1]] = former
    return found
