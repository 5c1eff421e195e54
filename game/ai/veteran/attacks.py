"""Plans that attack with a weapon."""

from collections.abc import Iterator
from functools import cached_property, partial

from game.ai import reaching
from game.ai.matchups import AttackOption, ExpectedHarm, matchup
from game.ai.veteran import weights
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.plans import Planner, ScoredAction
from game.engine.checks import Refusal
from game.engine.commands import Attack, Charge
from game.engine.gear import UNARMED, Item
from game.engine.grid import Square
from game.engine.queries import legal, what_if
from game.engine.rules import movement, paths, rolls, space, strike
from game.engine.rules.attacks import check_attack
from game.engine.rules.strike import Situation
from game.engine.sheet import Part


def attacks(planner: Planner) -> Iterator[None]:
    me, state = planner.me, planner.state
    for option in me.loadout.weapons:
        assert isinstance(option.means, Item)
        if not option.melee and not all(weapon.loaded for weapon in me.creature.weapons):
            continue
        for foe in planner.survey.foes:
            blows = _Blows(planner, option, foe)
            if option.melee:
                places = reaching.striking_places(state, me.creature, foe.creature, option.means)
                if not places.isdisjoint(planner.reachable):
                    planner.search(blows.actions_at, blows.ceiling(), places)
                if planner.may_move and option.means is not UNARMED:
                    _charges(planner, blows, places)
            else:
                planner.search(blows.actions_at, blows.ceiling())
            yield


def odds_in_words(harm: ExpectedHarm) -> str:
    drops = min(harm.drops, harm.hit)  # Rounding can put it a hair above.
    return f"{harm.hit:.0%} to land" + (f", {drops:.0%} to fell" if drops >= 0.1 else "")


class _Blows:
    """The ways to use one weapon on one foe."""

    def __init__(self, planner: Planner, option: AttackOption, foe: Combatant) -> None:
        self.planner, self.option, self.foe = planner, option, foe
        self._aid = rolls.aided(planner.me.creature, "attack").value
        self._variants: dict[Situation, list[tuple[Attack, float, ExpectedHarm]]] = {}

    def ceiling(self, *, charging: bool = False) -> float:
        """The most that it could be worth from any square."""
        best = Situation(flanking=self.option.melee, charging=charging)
        return self.foe.suffers(self.option, best, self._aid) + 1 + weights.LOADED * self.planner.me.offence

    @cached_property
    def _wounds(self) -> dict[Part, float]:
        """What a wound to the part that the foe most relies on would be worth."""
        foe, harm = self.foe, self.foe.harm(self.option)
        left = foe.hp - harm.damage / max(0.05, harm.hit)
        if not (self.planner.state.switches.active_defence and foe.favourite and left > 0):
            return {}
        part: Part = "head" if foe.favourite.cast_spell else "weapon-arm"
        loss = -foe.gain(foe.become(what_if.wounded(foe.creature, part)))
        return {part: loss * min(foe.lifetime, 0.5 + left / weights.FOCUS)}

    def actions_at(self, at: Square, charging: bool = False) -> Iterator[ScoredAction]:
        planner, option, foe, me = self.planner, self.option, self.foe, self.planner.me
        if not option.melee and not planner.has_line(at, foe):
            return
        there = me.creature.placed(at)
        try:
            weapon = check_attack(planner.state, there, Attack(foe.id))
        except Refusal:
            return
        if weapon.id != option.means.id:
            return
        situation = strike.read_board(
            planner.state, there, foe.creature, weapon, Situation(charging=charging)
        )[0]
        risk = planner.move_options.provoking(at)
        reload = weights.LOADED * me.offence if weapon.weapon and weapon.weapon.loads else 0.0
        price = reload + (risk if option.provokes else 0)
        verb = "charges" if charging else "attacks" if option.melee else "shoots"
        flank = "from the flank" if situation.flanking else ""
        for command, value, harm in self._best_variants(situation):
            aim = f", aiming at the {command.part.replace('-', ' ')}" if command.part else ""
            how = " ".join(filter(None, [verb, foe.name, "defensively" if command.defensive else "", flank]))
            stance = (strike.DEFENDING.value if command.defensive else 0) + (
                strike.CHARGED.value if charging else 0
            )
            why = f"its best blow{flank and f', {flank}'}: {odds_in_words(harm)}"
            words, spare = f"{how}{aim} ({odds_in_words(harm)})", max(0.0, reload - risk)
            yield ScoredAction(command, value - price, words, stance, ((foe, harm),), spare, why)

    def _best_variants(self, situation: Situation) -> list[tuple[Attack, float, ExpectedHarm]]:
        """The best attack, and in melee the best defensive one."""
        if situation not in self._variants:
            foe, option = self.foe, self.option
            harm = foe.harm(option, situation, self._aid)
            found = [(Attack(foe.id), foe.loss(harm), harm)]
            for part, worth in self._wounds.items():
                aimed = situation._replace(part=part)
                harm = foe.harm(option, aimed, self._aid)
                any_hit = (
                    matchup(option, foe.loadout).strike(aimed, self._aid, foe.stance).wounds(critical=False)
                )
                wounds = (harm.hit if any_hit else harm.critical) - harm.drops
                if (value := foe.loss(harm) + max(0.0, wounds) * worth) > found[0][1]:
                    found[0] = Attack(foe.id, part=part), value, harm
            if option.melee:
                harm = foe.harm(option, situation._replace(defensive=True), self._aid)
                found.append((Attack(foe.id, defensive=True), foe.loss(harm), harm))
            self._variants[situation] = found
        return self._variants[situation]


def _charges(planner: Planner, blows: _Blows, places: frozenset[Square]) -> None:
    state, me, foe = planner.state, planner.me.creature, blows.foe.creature
    if not 2 < space.steps_between(me, foe) <= movement.budget(state, me, "charge") + blows.option.reach[-1]:
        return
    if legal.untimely(state, me, "charge") or not space.sees(state, me, foe):
        return
    reach, toll = planner.move_options.moves(planner.me, "charge"), planner.move_options.toll
    ways = [reach[at] for at in sorted(places) if at in reach]
    if state.switches.straight_lines:
        lines = map(partial(paths.straight, state, me, gait="charge"), [way.at for way in ways])
        ways = [reach[path[-1]]._replace(toll=toll(path), flood=None, route=path) for path in lines if path]
    ceiling = blows.ceiling(charging=True) if ways else 0
    for way in ways:
        if planner.could_win(way, ceiling):
            for action in blows.actions_at(way.at, charging=True):
                assert isinstance(action.command, Attack)
                charge = Charge(way.path, foe.id, action.command.defensive, part=action.command.part)
                planner.add(way, action._replace(command=charge), check=charge)
