"""Plans that harm nobody: tending, drinking, standing on guard and just moving."""

from collections.abc import Container, Iterator

from game.ai import reaching
from game.ai.veteran import spell_values, weights
from game.ai.veteran.distances import HORIZON
from game.ai.veteran.moves import MoveOption
from game.ai.veteran.openings import fallen_friends
from game.ai.veteran.plans import NOTHING, Planner, ScoredAction
from game.ai.veteran.sampling import sample
from game.engine.commands import FirstAid, FullDefence, Ready, Run, Treat, Use
from game.engine.grid import Square
from game.engine.queries import legal, what_if
from game.engine.rules import care, hands, movement, paths, rolls, space
from game.engine.rules.strike import FULL_DEFENCE

_ON_GUARD = ScoredAction(FullDefence(), -0.01, "stands on guard", FULL_DEFENCE.value)


def offer(planner: Planner, action: ScoredAction, places: Container[Square] | None) -> None:
    def actions_at(at: Square) -> list[ScoredAction]:
        return [action._replace(value=action.value - planner.risk(action.command, at))]

    if action.value > 0:
        planner.search(actions_at, action.value, places)


def potions(planner: Planner) -> None:
    """For itself, or for a fallen friend. One in the pack is got out at the friend's side, for next turn."""
    state, me = planner.state, planner.me.creature
    for item in dict.fromkeys(me.hands + me.pack) if planner.handy else ():
        if not item.potion:
            continue
        name, in_hand = item.name.lower(), item in me.hands
        if in_hand and 2 * me.hp <= me.sheet.max_hp:
            value = spell_values.healing(planner.survey, me, item.potion)
            offer(planner, ScoredAction(Use(item.id), value, f"drinks the {name}"), None)
        for friend in fallen_friends(state, me):
            value = spell_values.healing(planner.survey, friend, item.potion)
            places = reaching.touching_places(state, me, friend)
            if in_hand:
                offer(
                    planner,
                    ScoredAction(Use(item.id, friend.id), value, f"gives {friend.name} the {name}"),
                    places,
                )
            elif not (planner.opening or hands.no_room(me, item) or any(it.potion for it in me.hands)):
                words = f"gets the {name} out for {friend.name}"
                offer(planner, ScoredAction(Ready(item.id), weights.PROSPECT * value, words), places)


def care_for_friends(planner: Planner) -> None:
    state, survey, me = planner.state, planner.survey, planner.me.creature
    if planner.best_action <= planner.effort.worthwhile:
        planner.add(planner.stay, _ON_GUARD)
    if not planner.handy:
        return
    for other in state.creatures.values():
        if other.team == me.team and other.bleeding and space.steps_between(me, other) <= me.speed + 1:
            chance = rolls.heal_check(me).chance(care.first_aid_dc(other))
            urgency = 1 + 6 / (other.hp + other.sheet.stamina)
            action = ScoredAction(
                FirstAid(other.id), spell_values.STABLE * urgency * chance, f"stops {other.name}'s bleeding"
            )
            offer(planner, action, reaching.touching_places(state, me, other))
    for friend in (survey.me, *survey.allies):
        patient, kit = friend.creature, care.healers_kit(me) is not None
        for part in patient.wounded:
            cured = what_if.treated(patient, part)
            value = friend.gain(friend.become(cured)) * friend.lifetime
            value *= 1 if kit else rolls.heal_check(me).chance(care.TREAT_DC)
            action = ScoredAction(
                Treat(friend.id, part, kit), value, f"treats {friend.name}'s {part.replace('-', ' ')}"
            )
            places = None if friend is survey.me else reaching.touching_places(state, me, patient)
            offer(planner, action, places)


def open_the_way(planner: Planner) -> None:
    door = planner.squares.errand.door
    if door and door.opening and planner.state.turn.actions:
        action = ScoredAction(
            door.opening, weights.DOOR, "opens the door", why="the way lies through this door"
        )
        offer(planner, action, door.places)


def travel(planner: Planner) -> Iterator[None]:
    """Spending the rest of the turn on getting somewhere."""
    squares, move_options, me = planner.squares, planner.move_options, planner.me
    planner.add(planner.stay, NOTHING)
    if not planner.may_move:
        _go(planner, move_options.moves(me, "move") if planner.state.turn.actions else {})
        return
    if me.at in move_options.strikers:
        _go(planner, move_options.moves(me, "withdraw"))
    yield
    at_work = not (squares.task or squares.errand.station) and planner.best_action > planner.effort.worthwhile
    if at_work or not planner.could_beat(
        squares.prospects.best - (0 if me.creature.allowed("step-and-move") else move_options.toll((me.at,)))
    ):
        return
    # One who is very fast gets as far by deciding again after one move.
    moves = 2 if me.creature.speed <= HORIZON else 1
    far = {
        at: way
        for at, way in move_options.moves(me, "move", actions=moves).items()
        if at not in planner.reachable
    }
    yield
    _go(planner, far)
    yield
    _run(planner)


def _go(planner: Planner, ways: dict[Square, MoveOption]) -> None:
    squares = planner.squares
    weighed = sample(squares, ways, planner.effort.squares)
    weighed += [way for way in planner.move_options.trades.values() if ways.get(way.at) is way]
    for way in sorted(weighed, key=lambda way: way.toll - squares.value(way.at))[: planner.effort.tries]:
        planner.add(way, NOTHING)


def _run(planner: Planner) -> None:
    state, me = planner.state, planner.me.creature
    if legal.untimely(state, me, "run"):
        return
    route = planner.squares.errand.route[: movement.budget(state, me, "run")]
    # Nearer than two moves, walking does as well.
    for length in range(2 * me.speed + 1, len(route) + 1):
        to = route[length - 1]
        path = paths.straight(state, me, to, "run") if state.switches.straight_lines else route[:length]
        if path:
            way = MoveOption(to, "run", planner.move_options.toll(path), route=path)
            planner.add(way, NOTHING, check=Run(path))
