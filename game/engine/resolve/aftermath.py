"""What waits until an attack, a spell, a push or a zone has done everything else."""

from game.engine.resolve import payloads, zones
from game.engine.resolve.resolution import Resolution


def settle(resolution: Resolution, since: int = 0) -> None:
    """Zones act on whoever was displaced into them, and the traits of the fallen are set off.

    The first `since` of the fallen belong to something that has been interrupted, and go on waiting for it.
    """
    while resolution.displaced:
        zones.enter(resolution, *resolution.displaced.pop(0))
    # A trait is set off by a fall, and nothing that a fall sets off can wake anyone, so this ends.
    while fallen := resolution.fallen[since:]:
        del resolution.fallen[since:]
        for creature, riders in sorted(fallen, key=lambda it: resolution.state.order.index(it.who.id)):
            for rider in riders:
                payloads.spread(resolution, creature, rider)
