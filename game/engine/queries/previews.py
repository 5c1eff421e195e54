"""What a few commands would risk and achieve, and the best way to attack someone."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from game.engine.battle import refusal
from game.engine.checks import Refusal
from game.engine.commands import (
    Attack,
    Charge,
    Command,
    Escape,
    FullAttack,
    Load,
    Move,
    Ready,
    Shove,
    Stand,
    Step,
    Trip,
)
from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.grid import Path, Square, steps
from game.engine.queries.as_asked import as_asked
from game.engine.queries.forecasts import Caught, forecast
from game.engine.queries.ground import Hazard, PushCourse, hazards, push_course
from game.engine.queries.rehearsal import Exposure, check_still_up, rehearse
from game.engine.queries.routes import Router, dread
from game.engine.queries.workings import Work
from game.engine.questions import Odds
from game.engine.rules import actions, attacks, manoeuvres, movement, odds, opportunity, space, spells, threat
from game.engine.rules.manoeuvres import Contest
from game.engine.rules.strike import Situation, Strike
from game.engine.state import State
from game.engine.well_formed import well_formed_command

FELLING = 4
"""What felling the target is worth beside the damage, in hit points."""
_EFFORT = 0.02
"""What a square of movement is worth, so that of two equal plans the shorter wins."""
_SHOOTING_SPOTS, _REHEARSALS = 40, 16
"""How many of the nearest squares a shot is judged from, and how many of the likeliest are rehearsed."""
_NEVER = Odds(0, 0, 0, 0)
"""Of a charge that a trap will stop short."""


@dataclass(frozen=True)
class Preview:
    commands: tuple[Command, ...]
    exposures: tuple[Exposure, ...]
    strike: Strike | None = None
    """The last command's, if that is an attack."""
    odds: Odds | None = None
    defended: Odds | None = None
    """The odds once the target has used its best defence."""
    hazards: tuple[Hazard, ...] = ()
    """The zones that its movement would set off."""
    contest: Contest | None = None
    """The last command's, if that is a shove, a trip or an escape."""
    pushes: tuple[PushCourse, ...] = ()
    """For a shove, of one square and of two. For an attack, of all its riders together."""
    second: Strike | None = None
    """A full attack's second blow, if the first changes nothing."""
    caught: tuple[Caught, ...] = ()
    """Whom a final spell, scroll or power would fall on, if it is not lost."""

    @property
    def path(self) -> Path:
        return tuple(square for command in self.commands for square in path_of(command))

    @property
    def worth(self) -> float:
        """In hit points: what it stands to deal, less what it stands to suffer."""
        gain = _gain(self.odds) if self.odds else 0
        effort = _EFFORT * (len(self.path) + len([c for c in self.commands if not isinstance(c, Step)]))
        risk = sum(exposure.odds.damage for exposure in self.exposures) + sum(map(dread, self.hazards))
        # A weapon that is thrown is then out of hand, so striking with it is better if it can be done.
        thrown = self.strike and isinstance(self.strike.means, Item) and self.strike.means.is_thrown
        return gain - risk - effort - (FELLING if thrown else 0)


def _gain(chances: Odds) -> float:
    return chances.damage + FELLING * chances.drops


def path_of(command: Command) -> Path:
    return (command.to,) if isinstance(command, Step) else getattr(command, "path", ())


def preview(state: State, commands: Sequence[Command], *, prepared: bool = False) -> Preview:
    """For the creature whose turn it is. Raises the `Refusal` of a command that is not allowed."""
    commands = [well_formed_command(command) for command in commands]
    if not commands:
        raise Refusal("actions", "A preview needs at least one command.")
    *first, last = commands
    before, early = rehearse(state, first) if first else (state, ())
    check_still_up(before, state.turn.who, first)
    exposures = early + rehearse(before, [last])[1]
    path = tuple(square for command in commands for square in path_of(command))
    found, actor = (
        Preview(tuple(commands), exposures, hazards=hazards(state, state.active, path)),
        before.active,
    )
    if isinstance(last, spells.Magic) and spells.spell_of(actor, last):
        return replace(found, caught=forecast(before, actor, last).everyone)
    if isinstance(last, Escape):
        return replace(found, contest=manoeuvres.escape_contest(actor))
    if isinstance(last, Shove | Trip):
        target, lengths = before.creatures[last.target], (1, 2) if isinstance(last, Shove) else ()
        courses = tuple(push_course(before, actor, target, squares) for squares in lengths)
        return replace(found, contest=manoeuvres.contest(before, actor, last), pushes=courses)
    if isinstance(last, FullAttack):
        return replace(
            _with_strike(found, before, attacks.first_blow(last)), second=_second_strike(before, last)
        )
    return _with_strike(found, before, last, prepared) if isinstance(last, Attack | Charge) else found


def previewed(router: Router, commands: Sequence[Command]) -> Preview:
    """As `preview`, in the router's state, and worked out only once."""
    return router.workings.once(("preview", *commands), partial(preview, router.state, commands))


def _with_strike(found: Preview, state: State, command: Attack | Charge, prepared: bool = False) -> Preview:
    attacker = state.active.placed(command.path[-1]) if isinstance(command, Charge) else state.active
    blow = attacks.declared_strike(state, attacker, command, Situation(prepared=prepared))
    if isinstance(command, Charge) and any(it.zone.trap and it.at != attacker.at for it in found.hazards):
        return replace(found, strike=blow, odds=_NEVER, defended=_NEVER)
    squares = sum(rider.payload.pushes for rider in blow.riders)
    courses = (push_course(state, attacker, blow.target, squares),) if squares else ()
    return replace(
        found, strike=blow, odds=odds.odds(blow), defended=odds.defended_odds(state, blow), pushes=courses
    )


def _second_strike(state: State, command: FullAttack) -> Strike | None:
    after = rehearse(state, [attacks.first_blow(command)])[0]
    return attacks.second_strike(after, after.creatures[state.turn.who], command)


def best_attack(router: Router, attack: Attack, *, via: Sequence[Square] = ()) -> Preview:
    """The best way to make an attack this turn, or a `Refusal`. The last of `via` is where to strike from,
    which may be where it stands.

    A charge lowers AC, so it is chosen only when nothing else gets there.
    """
    if router.stays:
        return previewed(router, as_asked(router, [attack], via))
    state, actor = router.state, router.mover
    actions.check_affordable(state, actor, "attack")
    attacks.require_living_enemy(actor, state.creature(attack.target, "attack"), "attack")
    plans: list[Preview] = []
    if via and tuple(via) != (actor.at,):
        openings = [[router.go(via), attack]]
    else:
        openings = router.workings.once(("openings", attack), lambda: list(_openings(router, attack)))
        openings = [commands for commands in openings if not (via and any(map(path_of, commands)))]
    for commands in openings:
        with suppress(Refusal):
            plans.append(previewed(router, commands))
    if not via:
        plans += _approaches(router, attack, "move", max((plan.worth for plan in plans), default=None))
    if plans:
        return max(plans, key=lambda plan: plan.worth)
    with suppress(Refusal):
        return best_charge(router, attack, via=via)
    raise refusal(state, attack, actor.id) or Refusal("threat", "That cannot be done from there.")


def best_charge(router: Router, attack: Attack, *, via: Sequence[Square] = ()) -> Preview:
    state, actor = router.state, router.mover
    actions.check_affordable(state, actor, "charge")
    movement.check_able(actor, "charge")
    target = state.creature(attack.target, "charge")
    if via:
        path = router.safest(via, movement.budget(state, actor, "charge"), "charge")
        return previewed(router, [_charge(path, attack)])
    space.require_sight(state, actor, target)
    if plans := _approaches(router, attack, "charge", None):
        return plans[-1]
    with_what = "" if threat.melee_weapons(actor) else " with a melee weapon"
    raise Refusal("charge", f"No charge of 2 to {2 * actor.speed} squares reaches {target.name}{with_what}.")


def _charge(path: Path, attack: Attack) -> Charge:
    return Charge(path, attack.target, attack.defensive, attack.unarmed, attack.part)


def _openings(router: Router, attack: Attack) -> Iterator[list[Command]]:
    """The ways to attack without a move: at once or after a step, having stood, loaded or readied."""
    state, actor = router.state, router.mover
    weapons = [] if attack.unarmed else [Ready(item.id) for item in actor.pack if item.weapon]
    needed = [[it] for it in (Stand(), Load(), *weapons) if not refusal(state, it, actor.id)]
    open_steps = map(Step, movement.open_steps(state, actor) if actions.may_step(state, actor) else [])
    for first in [[], *needed]:
        yield [*first, attack]
    # Every step is judged cheaply, and only the likeliest few are rehearsed.
    armed = rehearse(state, [Load()])[0].active if [Load()] in needed else actor
    hopes = {it: hope for it in open_steps if (hope := _hope(state, armed.placed(it.to), attack)) is not None}
    for step in sorted(hopes, key=lambda step: -hopes[step])[:2]:
        yield [step, attack] if armed is actor else [step, Load(), attack]


def _hope(state: State, actor: Creature, attack: Attack | Charge) -> float | None:
    """The most that the attack could be worth from where `actor` stands."""
    try:
        blow = attacks.declared_strike(state, actor, attack)
    except Refusal:
        return None
    strikers = opportunity.strikers(state, actor) if opportunity.attack_provocation(actor, blow.means) else []
    risk = sum(odds.odds(attacks.opportunity_strike(state, enemy, actor)).damage for enemy in strikers)
    return _gain(odds.odds(blow)) - risk


def _approaches(router: Router, attack: Attack, gait: str, to_beat: float | None) -> list[Preview]:
    """Ever better plans that move or charge first."""
    state, actor = router.state, router.mover
    if state.turn.actions < 2 or not actions.may_move(state, actor) or actor.prone:
        return []
    most = actor.speed if gait == "move" else movement.budget(state, actor, gait)
    shoots = gait == "move" and not attack.unarmed and actor.shoots
    target, aimed = state.creatures[attack.target], attack if gait == "move" else _charge((), attack)
    spots = router.workings.once(
        ("spots", target.id, gait, shoots), partial(_spots, router, target, gait, most, shoots)
    )
    judging = partial(_likeliest, state, actor, aimed, spots, _SHOOTING_SPOTS if shoots else len(spots))
    plans: list[Preview] = []
    for hope, to in router.workings.search(("likeliest", aimed), judging):
        if to_beat is not None and hope <= to_beat + _EFFORT:
            break
        path = router.safest([to], most, gait)
        with suppress(Refusal):
            plan = previewed(router, [Move(path), attack] if gait == "move" else [_charge(path, attack)])
            if to_beat is None or plan.worth > to_beat:
                plans.append(plan)
                to_beat = plan.worth
    return plans


def _spots(router: Router, target: Creature, gait: str, most: int, shoots: bool) -> list[Square]:
    """Where it could get to that is near enough to attack from. For a shot, the cheapest come first."""
    state, actor = router.state, router.mover
    farthest = attacks.farthest_attack(actor) if shoots else threat.longest_reach(actor)
    if space.steps_between(actor, target) > most + farthest:
        return []
    reach = router.reach(gait)
    if shoots:
        cheapest = sorted(router.one_move, key=reach.cost)
        return space.within_steps(cheapest, actor.span, target, farthest)
    near = state.grid.around(target.at, farthest + actor.span - 1, target.span)
    stops = [to for to in near if to in reach.came_from and to not in reach.taken and reach.cost(to) <= most]
    return space.within_steps(stops, actor.span, target, farthest)


def _likeliest(
    state: State, actor: Creature, attack: Attack | Charge, spots: Sequence[Square], enough: int
) -> Work[list[tuple[float, Square]]]:
    """The spots that are worth a rehearsal, best first, each with its hope."""
    hopes: list[tuple[float, Square]] = []
    for to in spots:
        if len(hopes) >= enough:
            break
        if (hope := _hope(state, actor.placed(to), attack)) is not None:
            hopes.append((hope - _EFFORT * (steps(actor.at, to) + 1), to))
        yield
    return sorted(hopes, reverse=True)[:_REHEARSALS]
