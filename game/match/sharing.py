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
