"""Plans that attack with a weapon."""

from collections.abc import Iterator
from functools import cached_property, partial

from game.ai import reaching
from game.ai.matchups import AttackOption, ExpectedHarm, has_spare_weapon, matchup, option_for
from game.ai.veteran import pushing, weights
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.distances import HORIZON
from game.ai.veteran.plans import Plan, Planner, ScoredAction
from game.engine.checks import Check, Refusal
from game.engine.commands import Attack, Charge, FullAttack
from game.engine.creature import Creature
from game.engine.gear import UNARMED, Item
from game.engine.grid import Square
from game.engine.queries import legal
from game.engine.rules import hands, movement, paths, pushes, rolls, space, strike, threat
from game.engine.rules.attacks import check_attack, cleave_strike
from game.engine.rules.strike import Situation
from game.engine.sheet import Part
from game.engine.state import State


def attacks(planner: Planner) -> Iterator[None]:
    me, state = planner.me, planner.state
    for option in me.loadout.weapons:
        assert isinstance(option.means, Item)
        if not option.melee and not all(weapon.loaded for weapon in me.creature.weapons):
            continue
        farthest = 2 * planner.range + option.reach[-1]
        for foe in planner.survey.foes:
            if option.melee and space.steps_between(me.creature, foe.creature) > farthest:
                continue
            blows = _Blows(planner, option, foe)
            if option.melee:
                places = reaching.striking_places(state, me.creature, foe.creature, option.means)
                if not places.isdisjoint(planner.reachable):
                    planner.search(blows.actions_at, blows.ceiling(), places)
                if planner.may_move and option.means is not UNARMED:
                    _charges(planner, blows, places)
            else:
                planner.search(blows.actions_at, blows.ceiling())
            if me.loadout.second and planner.may_move and not option.gives_up_its_blade:
                for way in (planner.stay, *planner.steps):
                    for action in blows.full_attacks_at(way.at):
                        planner.add(way, action, whole_turn=True)
            yield


def blows_of(
    planner: Planner, attacker: Combatant, plan: Plan, *, prepared: bool = False
) -> list[ExpectedHarm]:
    """A plan's attack, as it would be if made by the thinker in another state or manner."""
    state, command, foe = planner.state, plan.action.command, plan.action.harms[0][0]
    assert isinstance(command, Attack | Charge | FullAttack)
    there, twice = attacker.creature.placed(plan.before.at), isinstance(command, FullAttack)
    part = None if isinstance(command, FullAttack) else command.part
    manner = Situation(
        charging=isinstance(command, Charge), defensive=command.defensive, part=part, prepared=prepared
    )
    found = []
    for second in (False, True) if twice else (False,):
        weapon = check_attack(state, there, Attack(foe.id), second=second)
        situation = strike.read_board(state, there, foe.creature, weapon, manner._replace(second=second))[0]
        found.append(foe.harm(option_for(attacker.loadout, weapon), situation))
    return found


def odds_in_words(harm: ExpectedHarm) -> str:
    drops = min(harm.drops, harm.hit)  # Rounding can put it a hair above.
    return f"{harm.hit:.0%} to land" + (f", {drops:.0%} to fell" if drops >= 0.1 else "")


class _Blows:
    """The ways to use one weapon on one foe."""

    def __init__(self, planner: Planner, option: AttackOption, foe: Combatant) -> None:
        self.planner, self.option, self.foe = planner, option, foe
        self._aid = rolls.aided(planner.me.creature, "attack").value
        self._variants: dict[object, list[tuple[Attack, float, ExpectedHarm]]] = {}

    def ceiling(self, *, charging: bool = False) -> float:
        """The most that it could be worth from any square."""
        me, best = self.planner.me, Situation(flanking=self.option.melee, charging=charging)
        harm = self.foe.harm(self.option, best, self._aid, ())
        most = self.foe.loss(harm) + 1 + self._spare + (weights.AIDED if self._aid else 0)
        most += sum([chance * 2 * pushes.FALL.mean for payload, chance in harm.payloads if payload.pushes])
        return most + (harm.drops * 3 * me.offence if me.creature.allowed("cleave") else 0)

    @cached_property
    def _price(self) -> float:
        """Of an empty crossbow or an empty hand."""
        me, weapon = self.planner.me, self.option.means
        assert isinstance(weapon, Item) and weapon.weapon
        price = weights.LOADED * me.offence if weapon.weapon.loads or weapon.is_thrown else 0.0
        if not (self.option.gives_up_its_blade and (held := me.creature.held_weapon)):
            return price
        left = hands.without(me.creature.hands, held)
        choices = [left, *((*left, it) for it in me.creature.pack if it.weapon)]
        lost = -max(me.gain(me.become(me.creature.changed(hands=it))) for it in choices)
        rounds = weights.SHIFTS if has_spare_weapon(me.creature) else weights.ROUNDS_LEFT
        return (price + rounds * max(0.0, lost)) * max(weights.RECKLESS, self.planner.survey.patience)

    @property
    def _spare(self) -> float:
        """What a move that is left over would win back of that."""
        return min(self._price, weights.LOADED * self.planner.me.offence)

    @cached_property
    def _once_felled(self) -> State:
        return self.planner.state.with_creatures(self.foe.creature.changed(hp=-1))

    def _cleaving(self, there: Creature, situation: Situation) -> tuple[float, str]:
        """What felling the foe from there would lead to."""
        felling = matchup(self.option, self.foe.loadout).strike(situation)
        onward = cleave_strike(self._once_felled, there, felling)
        if not (onward and (victim := self.planner.survey.combatant(onward.target.id))):
            return 0.0, ""
        return victim.suffers(self.option, onward.situation), f", with {victim.name} to cleave into"

    @cached_property
    def _wounds(self) -> dict[Part, float]:
        """What a wound to the part that the foe most relies on would be worth."""
        foe, harm = self.foe, self.foe.harm(self.option)
        left = foe.hp - harm.damage / max(0.05, harm.hit)
        if not (self.planner.state.switches.active_defence and foe.favourite and left > 0):
            return {}
        part: Part = "head" if foe.favourite.cast_spell else "weapon-arm"
        loss = foe.wound_loss(part)
        return {part: loss * min(foe.lifetime, 0.5 + left / weights.FOCUS)}

    def _situation(self, there: Creature, charging: bool = False) -> Situation | None:
        """None if this weapon could not be used on the foe from there."""
        planner, option, foe = self.planner, self.option, self.foe
        if not option.melee and not planner.has_line(there.at, foe):
            return None
        try:
            weapon = check_attack(planner.state, there, Attack(foe.id))
        except Refusal:
            return None
        if (weapon.id, weapon.is_ranged) != (option.means.id, not option.melee):
            return None
        return strike.read_board(planner.state, there, foe.creature, weapon, Situation(charging=charging))[0]

    def actions_at(self, at: Square, charging: bool = False, *, aims: bool = True) -> Iterator[ScoredAction]:
        planner, option, foe = self.planner, self.option, self.foe
        there = planner.me.creature.placed(at)
        if (situation := self._situation(there, charging)) is None:
            return
        risk = planner.move_options.provoking(at)
        price = self._price + (risk if option.provokes else 0)
        if situation.increments and isinstance(option.means, Item) and option.means.is_thrown:
            near = foe.suffers(option, situation._replace(increments=0))
            price += weights.WASTE * planner.survey.patience * (near - foe.suffers(option, situation))
        verb = "charges" if charging else "attacks" if option.melee else "shoots"
        if isinstance(option.means, Item) and option.means.is_thrown:
            verb = f"throws the {option.means.name.lower()} at"
        flank = "from the flank" if situation.flanking else ""
        onward, cleave = self._cleaving(there, situation) if there.allowed("cleave") else (0.0, "")
        spare = max(0.0, self._spare - risk)
        for command, value, harm in self._best_variants(
            situation, foe.guards_against(planner.state, there), aims
        ):
            aim = f", aiming at the {command.part.replace('-', ' ')}" if command.part else ""
            how = " ".join(filter(None, [verb, foe.name, "defensively" if command.defensive else "", flank]))
            stance = (strike.DEFENDING.value if command.defensive else 0) + (
                strike.CHARGED.value if charging else 0
            )
            pushed, fate = pushing.riding(planner.survey, there, foe, harm)
            more = fate + (cleave if harm.drops >= 0.1 else "")
            more += (
                ", to finish it with the others"
                if foe is planner.squares.team.mark and harm.drops < 0.5
                else ""
            )
            why = f"its best blow{flank and f', {flank}'}: {odds_in_words(harm)}{more}"
            value += pushed + harm.drops * onward - price + (weights.AIDED if self._aid else 0)
            yield ScoredAction(
                command,
                value,
                f"{how}{aim} ({odds_in_words(harm)}){more}",
                stance,
                ((foe, harm),),
                spare,
                why,
            )

    def full_attacks_at(self, at: Square) -> Iterator[ScoredAction]:
        planner, foe, option = self.planner, self.foe, self.planner.me.loadout.second
        there = planner.me.creature.placed(at)
        if not option or (situation := self._situation(there)) is None:
            return
        following = threat.next_target(self._once_felled, there)
        other = planner.survey.combatant(following.id) if following else None
        for first in self.actions_at(at, aims=False):
            assert isinstance(first.command, Attack)
            second, harm = (
                situation._replace(second=True, defensive=first.command.defensive),
                first.harms[0][1],
            )
            again = foe.harm(option, second).times(1 - harm.drops)
            value = (
                first.value + foe.loss(again) + (harm.drops * other.suffers(option, second) if other else 0)
            )
            odds = f"{harm.hit:.0%} and {foe.harm(option, second).hit:.0%} to land"
            command, harms = FullAttack(foe.id, first.command.defensive), ((foe, harm), (foe, again))
            words, why = (
                f"attacks {foe.name} twice ({odds})",
                f"it need not move, so it strikes twice: {odds}",
            )
            yield ScoredAction(command, value, words, first.armour, harms, why=why)

    def _best_variants(
        self, situation: Situation, guards: tuple[Check, ...], aims: bool
    ) -> list[tuple[Attack, float, ExpectedHarm]]:
        """The best attack, and in melee the best defensive one."""
        if (key := (situation, guards, aims)) not in self._variants:
            foe, option = self.foe, self.option
            harm = foe.harm(option, situation, self._aid, guards)
            found = [(Attack(foe.id), foe.loss(harm), harm)]
            for part, worth in self._wounds.items() if aims else ():
                aimed = situation._replace(part=part)
                harm = foe.harm(option, aimed, self._aid, guards)
                any_hit = (
                    matchup(option, foe.loadout).strike(aimed, self._aid, foe.stance).wounds(critical=False)
                )
                wounds = (harm.hit if any_hit else harm.critical) - harm.drops
                if (value := foe.loss(harm) + max(0.0, wounds) * worth) > found[0][1]:
                    found[0] = Attack(foe.id, part=part), value, harm
            if option.melee:
                harm = foe.harm(option, situation._replace(defensive=True), self._aid, guards)
                found.append((Attack(foe.id, defensive=True), foe.loss(harm), harm))
            self._variants[key] = found
        return self._variants[key]


def _charges(planner: Planner, blows: _Blows, places: frozenset[Square]) -> None:
    state, me, foe = planner.state, planner.me.creature, blows.foe.creature
    if not 2 < space.steps_between(me, foe) <= movement.budget(state, me, "charge") + blows.option.reach[-1]:
        return
    # The flood would cost more than the charge could add to a walk.
    if me.speed > HORIZON and not places.isdisjoint(planner.reachable):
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
