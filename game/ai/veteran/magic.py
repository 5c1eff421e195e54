"""Plans that cast a spell, read a scroll or use a power."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.ai import reaching
from game.ai.matchups import ExpectedHarm, option_for
from game.ai.veteran import spell_values, weights
from game.ai.veteran.attacks import odds_in_words
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.plans import Opening, Planner, ScoredAction
from game.engine.checks import objection
from game.engine.commands import Aim, Cast, Use, UsePower
from game.engine.creature import Creature
from game.engine.grid import DIRECTIONS, Square
from game.engine.queries import forecasts, what_if
from game.engine.rules import actions, areas, powers, rolls, space, spells, strike
from game.engine.rules.spells import Magic
from game.engine.sheet import Part

_BURSTS = 3
"""How many of the best centres are tried."""


class _Search(NamedTuple):
    """The arguments of `Planner.search`."""

    actions_at: Callable[[Square], Iterable[ScoredAction]]
    ceiling: float
    places: Container[Square] | None = None


class _Victim(NamedTuple):
    creature: Creature
    worth: float
    """Of catching it, which for a friend is negative."""
    combatant: Combatant | None


def castings(planner: Planner, item: str = "") -> Iterator[None]:
    """Whatever takes the standard action. With `item`, only from that scroll."""
    me = planner.me.creature
    commands: list[Magic] = [Use(it.id) for it in me.hands if it.scroll and item in ("", it.id)]
    for spell in () if item else me.spells:
        commands += [Cast(spell.id), Cast(spell.id, depth=True)] if spell.can_upcast else [Cast(spell.id)]
    for command in commands + ([] if item else _powers(planner, "standard")):
        if not objection(spells.check_means, me, command):
            for search in _Casting(planner, command).searches():
                planner.search(*search)
            yield
    for command in _powers(planner, "full-round") if planner.may_move else ():
        for way in (planner.stay, *planner.steps):
            if action := _Casting(planner, command).best_from(way.at):
                planner.add(way, action, whole_turn=True)


def free_power(planner: Planner) -> ScoredAction | None:
    """One that is worth using where it stands, before anything else."""
    usable = _powers(planner, "free") if planner.state.turn.standard else []
    found = [it for command in usable if (it := _Casting(planner, command).best_from(planner.me.at))]
    return max(found, key=lambda action: action.value, default=None)


def power_openings(planner: Planner) -> Iterator[Opening]:
    """Those that take a move action, from where it stands."""
    me = planner.me
    for command in _powers(planner, "move"):
        use = _Casting(planner, command)
        if action := use.best_from(me.at):
            on_itself = getattr(action.command, "target", None) == me.id
            after = me.become(what_if.affected(me.creature, use.cast_spell.payload)) if on_itself else me
            # The coming attack counts this round's share of a help to itself.
            value = action.value - me.gain(after)
            yield Opening((action.command,), value, action.words, after, places=(me.at,))


def _powers(planner: Planner, cost: actions.Cost) -> list[Magic]:
    me = planner.me.creature
    ids = powers.granted(me) if planner.me.loadout.powers else ()
    commands = [UsePower(id) for id in ids if not powers.is_wasted(me, id)]
    return [
        it
        for it in commands
        if actions.cost_for(me, it) == cost and not objection(spells.check_means, me, it)
    ]


class _Casting:
    def __init__(self, planner: Planner, command: Magic) -> None:
        self.planner, self.command, self.state, self.me = planner, command, planner.state, planner.me
        self.cast_spell = cast_spell = spells.cast_spell_of(self.me.creature, command)
        self.spell, self.option = cast_spell.spell, option_for(self.me.loadout, cast_spell)
        self.price = weights.SLOT * self.spell.level + spell_values.strain_price(self.me, cast_spell)
        if isinstance(command, UsePower):
            self.price += spell_values.power_price(powers.power_of(self.me.creature, command.power)[1])
        verb = "uses" if isinstance(command, UsePower) else "Depthcasts" if cast_spell.upcast else "casts"
        self.verb = f"{verb} {self.spell.name}"
        self._odds: dict[Square, forecasts.CastingOdds | None] = {}

    def searches(self) -> Iterator[_Search]:
        if self.spell.is_friendly:
            return self._on_friends()
        if self.spell.is_area:
            return self._in_cones() if self.spell.is_directed else self._in_bursts()
        return self._on_foes()

    def best_from(self, at: Square) -> ScoredAction | None:
        searches = [it for it in self.searches() if it.places is None or at in it.places]
        found = [action for search in searches for action in search.actions_at(at) if action.value > 0]
        return max(found, key=lambda action: action.value, default=None)

    def _aimed(self, target: str | None = None, aim: Aim | None = None, part: Part | None = None) -> Magic:
        command = replace(self.command, target=target, aim=aim)
        return command if isinstance(command, UsePower) else replace(command, part=part)

    def _actions(
        self,
        at: Square,
        command: Magic,
        value: float,
        words: str,
        harms: tuple[tuple[Combatant, ExpectedHarm], ...] = (),
    ) -> Iterator[ScoredAction]:
        """Cast the better way from this square: defensively, or risking the blows."""
        moves = self.planner.move_options
        if at in moves.strikers and at not in self._odds:
            self._odds[at] = forecasts.casting_odds(self.state, self.me.creature.placed(at), command)
        if (odds := self._odds.get(at)) and not isinstance(command, UsePower):
            value *= odds.best
            if odds.defensive_is_best:
                command, words = replace(command, defensive=True), f"{words}, defensively"
            else:
                value -= moves.provoking(at)
        is_spell = not isinstance(command, UsePower)
        why = f"its best spell: {odds_in_words(harms[0][1])}" if is_spell and len(harms) == 1 else ""
        yield ScoredAction(command, value - self.price, f"{self.verb} {words}", harms=harms, why=why)

    def _on_friends(self) -> Iterator[_Search]:
        state, me = self.state, self.me.creature
        for friend in [me] if self.spell.shape == "self" else state.creatures.values():
            if friend.team != me.team or not friend.alive or space.steps_between(me, friend) > me.speed + 1:
                continue
            own = friend.id == me.id
            places = None if own else reaching.touching_places(state, me, friend)
            if places is not None and places.isdisjoint(self.planner.reachable):
                continue
            value = spell_values.help_value(
                self.planner.survey, me if own else friend, self.cast_spell.payload
            )
            command = self._aimed(friend.id)
            # With the caster on top of its friend, only the spell's own demands are in question.
            if value > self.price and not objection(
                spells.check_target, state, me.placed(friend.at), self.spell, command
            ):
                words = "on itself" if own else f"on {friend.name}"
                yield _Search(
                    partial(self._actions, command=command, value=value, words=words), value, places
                )

    def _on_foes(self) -> Iterator[_Search]:
        for foe in self.planner.survey.foes:
            value, part = spell_values.harm_value(foe, self.option)
            if value > self.price:
                command = self._aimed(foe.id, part=part)
                yield _Search(partial(self._at_foe, command, foe), value - self.price + 0.5)

    def _at_foe(self, command: Magic, foe: Combatant, at: Square) -> Iterator[ScoredAction]:
        state, there = self.state, self.me.creature.placed(at)
        if space.steps_between(there, foe.creature) > self.spell.range or not self.planner.has_line(at, foe):
            return
        if objection(spells.check_target, state, there, self.spell, command):
            return
        if self.option.rolled:
            situation = strike.read_board(state, there, foe.creature, self.spell)[0]
            harm = foe.harm(self.option, situation, rolls.aided(there, "attack").value)
        else:
            harm = foe.harm(self.option)
        words = f"at {foe.name} ({odds_in_words(harm)})"
        yield from self._actions(at, command, foe.loss(harm), words, ((foe, harm),))

    def _victims(self) -> list[_Victim]:
        """Everyone else that an area could catch."""
        me, found = self.me, []
        most = me.creature.speed + self.option.reach[-1]
        for other in self.state.creatures.values():
            if other.alive and other.id != me.id and space.steps_between(me.creature, other) <= most:
                combatant, friendly = self.planner.survey.combatant(other.id), other.team == me.team
                loss = combatant.suffers(self.option) if combatant else 3.0 if friendly else 0.0
                found.append(_Victim(other, -1.2 * loss if friendly else loss, combatant))
        return found

    def _area(self, at: Square, aim: Aim, caught: list[_Victim]) -> Iterator[ScoredAction]:
        harms = tuple((it.combatant, it.combatant.harm(self.option)) for it in caught if it.combatant)
        words = "to catch " + " and ".join(combatant.name for combatant, _ in harms)
        command = self._aimed(aim=aim, part="weapon-arm" if self.spell.wounds else None)
        return self._actions(at, command, sum(it.worth for it in caught), words, harms)

    def _in_cones(self) -> Iterator[_Search]:
        state, spell, victims, span = self.state, self.spell, self._victims(), self.me.span
        places = {
            at
            for other, worth, _ in victims
            if worth > 0
            for at in space.places_around(state.grid, span, other.at, other.span, self.option.reach)
        }

        def actions_at(at: Square) -> Iterator[ScoredAction]:
            there = self.me.creature.placed(at)
            near = [it for it in victims if space.steps_between(there, it.creature) <= spell.range]
            covers = partial(areas.covers, state, there, spell)
            cones = {
                aim: [it for it in near if any(covers(aim, s) for s in it.creature.squares)]
                for aim in DIRECTIONS
            }
            aim = max(cones, key=lambda aim: sum([it.worth for it in cones[aim]]))
            return self._area(at, aim, cones[aim])

        best_three = sorted([max(0.0, it.worth) for it in victims])[-3:]
        yield _Search(actions_at, sum(best_three) - self.price, places)

    def _in_bursts(self) -> Iterator[_Search]:
        state, me, spell = self.state, self.me.creature, self.spell
        catches: dict[Square, list[_Victim]] = {}
        for victim in self._victims():
            for centre in areas.burst_centres(state, spell.radius, victim.creature.squares):
                catches.setdefault(centre, []).append(victim)
        worth = {centre: sum([it.worth for it in caught]) for centre, caught in catches.items()}

        def actions_at(centre: Square, at: Square) -> Iterator[ScoredAction]:
            there = me.placed(at)
            allowed = not objection(areas.check_aim, state, there, spell, centre)
            if allowed and not any(areas.covers(state, there, spell, centre, it) for it in there.squares):
                yield from self._area(at, centre, catches[centre])

        ranked = sorted(worth, key=lambda c: (-round(worth[c], 6), not space.line_to(state, me, c)))
        for centre in ranked[:_BURSTS]:
            yield _Search(partial(actions_at, centre), worth[centre] - self.price)
