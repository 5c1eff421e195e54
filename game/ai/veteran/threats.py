"""What a creature could do on its next turn to somebody on a given square."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from game.ai.matchups import NO_HARM, AttackOption, ExpectedHarm, loadout_of, matchup
from game.ai.veteran import weights
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.distances import COVERED, HIDDEN, HORIZON, OPEN, sight_lines, view_along, walks
from game.ai.veteran.survey import Survey
from game.engine.checks import Check, objection
from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.grid import Grid, Square, body, gap
from game.engine.queries import next_turn
from game.engine.rules import cover, doors, manoeuvres, movement, opportunity, orders, space, strike, threat
from game.engine.rules.strike import PLAIN, Situation
from game.engine.state import State

OUT_OF_REACH, CHARGE, MOVE, CLOSE = range(4)
_FLANKING = Situation(flanking=True)

Access = tuple[int, int, tuple[int | None, ...]]
"""How it gets into melee; how the square looks to it; and for each of its shots, the range increments beyond
the first, or None if it falls short. A plain tuple, as one is made for every foe and square."""


class Help(NamedTuple):
    """What an attacker's friends make of a target's place."""

    engaged: bool = False
    """One stands next to it."""
    flanked: bool = False
    guards: tuple[Check, ...] = ()
    """The Blocks of the target's own friends."""


NO_HELP = Help()


class PossibleAttack(NamedTuple):
    option: AttackOption
    situation: Situation
    likelihood: float
    toll: float
    twice: bool = False
    """It can be a full attack."""


class Reply(NamedTuple):
    value: float
    harm: ExpectedHarm = NO_HARM
    option: AttackOption | None = None
    likelihood: float = 0.0


class NextTurnThreat:
    def __init__(self, survey: Survey, combatant: Combatant) -> None:
        """The thinker is in nobody's way."""
        self._survey = survey
        self._state = state = survey.state
        self.combatant, creature = combatant, combatant.acting
        self.mobility = next_turn.mobility(creature)
        self._sight = sight_lines(
            state.grid if self.mobility.busy else _ajar(state.grid, creature), creature.squares
        )
        if creature.waiting or (
            creature.orders.do == "hold" and space.steps_to(creature, orders.post_of(creature)) <= 1
        ):
            self.mobility = self.mobility._replace(move=0, charge=0)
        self._melee = [option for option in combatant.options if option.melee]
        self._reach = max([option.reach[-1] for option in self._melee], default=0)
        self._second = (
            None if self.mobility.busy else loadout_of(creature).second if creature.has_traits else None
        )
        self._close = self._reach + 1 if self.mobility.step else self._reach
        self._shots = [option for option in combatant.options if not option.melee]
        self._increments: dict[int, tuple[int | None, ...]] = {}
        self.aims = any(option.rolled for option in self._shots)
        self._bodies = cover.bodies(state, combatant.id, survey.me.id) if self.aims else set()
        self._bodies_seen = cover.BodiesSeenFrom(combatant.at, self._bodies)
        self._possible: dict[tuple[Access, Help], list[PossibleAttack]] = {}
        self._farthest = max(self.mobility.move, self.mobility.charge) + self._reach
        self._walks: dict[Square, int] | None = None
        self._other_foes = [foe for foe in combatant.foes if foe is not survey.me]
        strikers = [
            it for it in self._other_foes if it.guard and opportunity.may_strike(state, it.creature, creature)
        ]
        self.toll = sum([combatant.loss(foe.opportunity_on(combatant, moving=True)) for foe in strikers])
        """What leaving its square would cost it."""
        self._seeks_flanks = creature.has_traits and any(
            _gains_more_by_flanking(it, survey.me) for it in self._melee
        )
        self._replies: dict[object, Reply] = {}
        self._bystanders = [it.creature for it in survey.combatants if it is not survey.me]
        self._on: dict[Combatant, tuple[int, Access, Help]] = {}

    @property
    def walks(self) -> dict[Square, int]:
        """The cost in half squares of getting to each place, for one who would come to blows."""
        if self._walks is None:
            state, me, self._walks = self._state, self.combatant, {}
            if self.mobility.move and self._melee and me.favourite in (*self._melee, None):
                in_the_way = State(state.grid, {foe.id: foe.creature for foe in self._other_foes})
                blocked = frozenset(movement.obstructions(in_the_way, me.creature)[0])
                self._walks = walks(state, me.creature, me.at, min(self._farthest, HORIZON), blocked)
        return self._walks

    @cached_property
    def pushes(self) -> list[tuple[AttackOption, float]]:
        """Its attacks that may push the thinker, each with the chance."""
        foe, me = self.combatant, self._survey.me
        return [
            (option, chance)
            for option in (foe.options if foe.creature.has_traits or foe.creature.spells else ())
            for payload, chance in me.harm(option).payloads
            if payload.pushes
        ]

    @cached_property
    def shoves(self) -> float:
        """The chance that its shove would move the thinker."""
        foe = self.combatant.acting
        if objection(manoeuvres.check_able, self._state, foe, "shove"):
            return 0.0
        return manoeuvres.contest_in(foe, self._survey.me.creature, "shove", flanking=False).chance

    def on(self, target: Combatant) -> tuple[int, Access, Help]:
        """How it gets at somebody other than the thinker, with the steps between them."""
        if target not in self._on:
            steps, access = self.access(target.at, target.span, thinker=False)
            self._on[target] = steps, access, self.help_against(target.creature, self._bystanders, access)
        return self._on[target]

    def access(self, at: Square, span: int, *, thinker: bool = True) -> tuple[int, Access]:
        """With the steps between them. Any target but the `thinker` is among the bodies that give cover."""
        me = self.combatant
        if span == me.span == 1:
            apart, view = (abs(at[0] - me.at[0]), abs(at[1] - me.at[1])), self._sight[at]
        else:
            apart, view = gap(at, span, me.at, me.span), max([self._sight[it] for it in body(at, span)])
        steps, melee = apart[0] if apart[0] > apart[1] else apart[1], OUT_OF_REACH
        if view and steps <= self._close:
            melee = CLOSE
        elif steps <= self._farthest:
            if span == me.span == 1:
                halves = self.walks.get(at, 999)
            else:
                shifts = range(1 - me.span, span)
                halves = min([self.walks.get((at[0] + x, at[1] + y), 999) for x in shifts for y in shifts])
            if halves == 999 and self._farthest > HORIZON and self.walks:
                halves = 2 * max(HORIZON + 1, steps + steps // 4)
            walk = halves // 2 - self._reach
            if walk <= self.mobility.move:
                melee = MOVE
            elif view and walk <= self.mobility.charge:
                melee = CHARGE
        if not self._shots:
            return steps, (melee, HIDDEN, ())
        if view == OPEN and self._bodies:
            if span == me.span == 1 and thinker:
                view = COVERED if self._bodies_seen.cover(at) else OPEN
            else:
                bodies = self._bodies if thinker else self._bodies - set(body(at, span))
                view = view_along(
                    cover.clearest_line(self._state.grid, me.creature.squares, body(at, span), bodies)
                )
        distance = space.measure(self._state, apart)
        if distance not in self._increments:
            self._increments[distance] = tuple([self._increments_to(it, distance) for it in self._shots])
        return steps, (melee, view, self._increments[distance])

    def _increments_to(self, shot: AttackOption, distance: int) -> int | None:
        means = shot.means
        longest = (
            strike.longest_shot(means) if isinstance(means, Item) else shot.reach[-1] + self.mobility.move
        )
        return strike.increments(means, distance) if distance <= longest else None

    def _flanks(self, target: Creature, partners: Sequence[Creature]) -> bool:
        """With one of those who threaten the target. One with more than usual to gain will go round."""
        state, me = self._state, self.combatant.creature
        places = space.places_around(state.grid, me.span, target.at, target.span, self._melee[0].reach)
        spots = [me] if me.at in places else []
        if self._seeks_flanks:
            most = 2 * max(self.mobility.move, 1 if self.mobility.step else 0) + 1
            spots += [me.placed(at) for at in places if self.walks.get(at, 999) <= most]
        return any(threat.flanking_line(state, it, ally, target) for it in spots for ally in partners)

    def possible_attacks(self, access: Access, help: Help) -> list[PossibleAttack]:
        melee, view, increments = access
        found: list[PossibleAttack] = []
        auras, twice = self.combatant.auras, self._second is not None
        if melee:
            situation = Situation(flanking=help.flanked, charging=melee == CHARGE, auras=auras)
            likelihood, toll = (
                weights.CHARGES if melee == CHARGE else 1.0,
                0.0 if melee == CLOSE else self.toll,
            )
            if melee != CLOSE and self.combatant.creature.prepared:
                likelihood *= weights.STANDS
            found += [
                PossibleAttack(
                    it, situation, likelihood, toll, twice and melee == CLOSE and not it.cast_spell
                )
                for it in self._melee
                if melee != CHARGE or not it.cast_spell
            ]
        for shot, further in zip(self._shots, increments, strict=True):
            if further is None:
                continue
            clear = (
                Situation(into_melee=help.engaged, increments=further, auras=auras) if shot.rolled else PLAIN
            )
            if view:
                found.append(
                    PossibleAttack(
                        shot,
                        clear._replace(cover=True) if shot.rolled and view == COVERED else clear,
                        1.0,
                        0.0,
                        twice and shot.means == loadout_of(self.combatant.acting).weapons[0].means,
                    )
                )
            if view != OPEN and self.mobility.move:
                found.append(
                    PossibleAttack(shot, clear, weights.SHIFTS if view == HIDDEN else 0.8, self.toll)
                )
        return found

    def reply(
        self, target: Combatant, access: Access, help: Help, stance: int, hp: int, reacts: bool
    ) -> Reply:
        """Its best attack."""
        key = target, access, help, stance, hp, reacts
        if key not in self._replies:
            best = Reply(0.0)
            if (access, help) not in self._possible:
                self._possible[access, help] = self.possible_attacks(access, help)
            for option, situation, likelihood, toll, twice in self._possible[access, help]:
                harm = matchup(option, target.loadout).harm(hp, situation, 0, stance, reacts, help.guards)
                if (
                    harm.payloads
                    and option.cast_spell
                    and not (option.rolled or option.cast_spell.payload.effect)
                ):
                    # A spell's wound or knockdown is too costly to weigh for everyone that it might strike.
                    harm = harm._replace(payloads=())
                value = target.loss(harm, hp)
                if twice and self._second:
                    again = matchup(self._second, target.loadout).harm(
                        hp, situation._replace(second=True), 0, stance, False
                    )
                    value += (1 - harm.drops) * target.loss(again, hp)
                value = likelihood * max(0.3 * value, value - toll)
                if value > best.value:
                    best = Reply(value, harm, option, likelihood)
            self._replies[key] = best
        return self._replies[key]

    def help_against(self, target: Creature, others: Iterable[Creature], access: Access) -> Help:
        """`others` must include each of its friends who stands near the target."""
        state, me, in_melee = self._state, self.combatant, access[0] and self._melee
        if not (in_melee or self._shots):
            return NO_HELP
        friends = [it for it in others if it.team == me.team and it.id != me.id]
        protectors = self._survey.protectors_of(target) if self._survey.guards else ()
        guards = tuple([check for guard, check in protectors if space.sees(state, guard, me.acting)])
        if not friends:
            return Help(guards=guards)
        engaged = bool(self._shots) and any(space.engages(it, target) for it in friends)
        may_flank = in_melee and (access[0] == CLOSE or self._seeks_flanks)
        partners = [it for it in friends if threat.threatens(state, it, target)] if may_flank else []
        return Help(engaged, bool(partners) and self._flanks(target, partners), guards)


class Threats(dict[Combatant, NextTurnThreat]):
    """Each is worked out when it is first wanted."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey

    def __missing__(self, combatant: Combatant) -> NextTurnThreat:
        found = self[combatant] = NextTurnThreat(self._survey, combatant)
        return found


def _ajar(grid: Grid, creature: Creature) -> Grid:
    """With any door open that it could open and still attack. That takes its move, so it is one at hand."""
    if (
        grid.opened is grid
        or creature.forbidden("handling")
        or creature.waiting
        or creature.orders.do == "hold"
    ):
        return grid
    for door in grid.doors:
        if not door.is_open and doors.within_reach(door, creature.at, creature.span):
            grid = grid.with_door(door.at, door.beyond, is_open=True)
    return grid


def _gains_more_by_flanking(option: AttackOption, target: Combatant) -> bool:
    """Than the bonus that anyone would."""
    against = matchup(option, target.loadout)
    plain, flanking = against.strike(PLAIN), against.strike(_FLANKING)
    usual = plain.check.bonus + strike.FLANKING.value, plain.damage, plain.riders
    return (flanking.check.bonus, flanking.damage, flanking.riders) != usual
