"""What the foes stand to gain by the veteran's ending its turn on a square."""

from functools import cached_property

from game.ai.matchups import AttackOption
from game.ai.veteran import weights
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.pushing import NO_PUSH, Brinks, PushThreat
from game.ai.veteran.survey import Survey
from game.ai.veteran.threats import NO_HELP, Access, Help, Threats
from game.engine.creature import Creature
from game.engine.grid import Square
from game.engine.rules import space


def either(a: float, b: float) -> float:
    """What a foe makes of a choice of two targets: a little more than the better."""
    return float((a**weights.CHOOSINESS + b**weights.CHOOSINESS) ** (1 / weights.CHOOSINESS))


Sight = tuple[Combatant, Access, Help, bool, PushThreat]
"""How one foe could get at a square, and whether it would have to brave a longer reach."""


class Dangers:
    def __init__(self, survey: Survey, threats: Threats, commitment: float) -> None:
        self._survey, self._me, self._threats = survey, survey.me, threats
        self._commitment = commitment if survey.allies and survey.me.fights else 0.0
        self._brinks = Brinks(survey)
        self._elsewhere: dict[Combatant, float] = {}
        self._dangers: dict[tuple[Sight, int], float] = {}
        self._sights: dict[Square, list[tuple[int, Sight]]] = {}

    def elsewhere(self, foe: Combatant) -> float:
        """What a foe gains by attacking somebody else."""
        if foe not in self._elsewhere:
            next_turn, best = self._threats[foe], 0.0
            for other in foe.foes:
                if other is not self._me:
                    _, access, help = next_turn.on(other)
                    best = max(
                        best, next_turn.reply(other, access, help, other.stance, other.hp, other.reacts).value
                    )
            self._elsewhere[foe] = best
        return self._elsewhere[foe]

    def at(self, at: Square, armour: int = 0) -> float:
        """With `armour` added to its AC. The foes will attack somebody, so only what it adds counts."""
        danger, dangers = 0.0, self._dangers
        for _, sight in self.sights(at):
            if (found := dangers.get((sight, armour))) is None:
                found = dangers[sight, armour] = self._beyond_what_is_sunk(sight, armour)
            danger += found
        return danger

    def before_its_turn(self, at: Square) -> float:
        earlier = [it for _, it in self.sights(at) if self._survey.acts_before(it[0], self._me)]
        return sum([self._from(*it, 0) for it in earlier])

    def on_a_brink(self, at: Square) -> bool:
        return any(max(sight[-1]) > 1 for _, sight in self.sights(at))

    def _beyond_what_is_sunk(self, sight: Sight, armour: int) -> float:
        """A side that is committed takes a fighter's first blow whoever goes in first."""
        danger, foe = self._from(*sight, armour), sight[0]
        if not (danger and self._commitment and foe.fights):
            return danger
        bare, sunk = (
            self._from(*sight, 0) if armour else danger,
            self._survey.first_blow(foe) - self.elsewhere(foe),
        )
        return max(0.0, danger - self._commitment * max(0.0, min(bare, sunk)))

    def _from(
        self, foe: Combatant, access: Access, help: Help, counters: bool, push: PushThreat, armour: int
    ) -> float:
        me = self._me
        reply = self._threats[foe].reply(me, access, help, me.stance + armour, me.hp, me.reacts)
        value = max(reply.value + push.riding, push.instead)
        if counters and me.guard and reply.option and reply.option.melee:
            value = max(0.0, self.countered(foe, value, reply.likelihood))
        return value and either(value, self.elsewhere(foe)) - self.elsewhere(foe)

    @cached_property
    def _near(self) -> dict[Square, list[Creature]]:
        """The foes who would be next to it on each square, or threaten it there."""
        near: dict[Square, list[Creature]] = {}
        for foe in self._survey.foes:
            steps = range(foe.guard.reach.stop if foe.guard else 2)
            for at in space.places_around(self._survey.state.grid, self._me.span, foe.at, foe.span, steps):
                near.setdefault(at, []).append(foe.creature)
        return near

    def sights(self, at: Square) -> list[tuple[int, Sight]]:
        """For each foe, with the steps between them."""
        if at in self._sights:
            return self._sights[at]
        survey, me, guard, near = self._survey, self._me, self._me.guard, self._near.get(at)
        guarded = any(space.steps_to(it, at) <= me.span for it in survey.guards if it is not me.creature)
        there = me.creature.placed(at) if near or guarded else me.creature
        brink, sights = at in self._brinks.places, self._sights.setdefault(at, [])
        for foe in survey.foes:
            next_turn = self._threats[foe]
            steps, access = next_turn.access(at, me.span)
            help = next_turn.help_against(there, near or (), access) if near or guarded else NO_HELP
            counters = guard is not None and self.meets_with_reach(foe, guard, steps)
            push = self._brinks.threat(at, next_turn, access) if brink else NO_PUSH
            sights.append((steps, (foe, access, help, counters, push)))
        return sights

    def countered(self, foe: Combatant, value: float, likelihood: float) -> float:
        """What is left of the worth of an attack that has to come through its reach."""
        blow = self._me.opportunity_on(foe, moving=True)
        halts = blow.hit if self._me.creature.allowed("halt-movers") else 0
        return (1 - halts) * value - likelihood * foe.loss(blow)

    def meets_with_reach(self, foe: Combatant, guard: AttackOption, steps: int) -> bool:
        """Whether the foe must walk through its reach to get at it."""
        if not foe.guard or not self._me.creature.opportunities:
            return False
        return foe.guard.reach[-1] < guard.reach[-1] < steps and steps > foe.guard.reach[-1] + 1
