"""Every kind of plan, gathered a slice at a time."""

from collections.abc import Generator, Iterator

from game.ai.veteran import aiding, attacks, magic, manoeuvres, preparing, shutting_out, support, trading
from game.ai.veteran.ambush import ambushes
from game.ai.veteran.effort import Effort
from game.ai.veteran.moves import MoveOptions
from game.ai.veteran.openings import openings
from game.ai.veteran.plans import Opening, Planner, ScoredAction
from game.ai.veteran.square_values import SquareValues
from game.ai.veteran.survey import Survey
from game.engine.commands import Escape, Give, Ready, Stand, Stow, UsePower
from game.engine.state import State


def survey_the_board(state: State, effort: Effort) -> Generator[None, None, Planner]:
    survey = Survey(state, state.active, effort)
    yield from survey.weigh()
    squares = SquareValues(survey)
    yield from squares.study()
    move_options = MoveOptions(survey, squares.errand.unavoidable, ambushes(survey, squares.team))
    move_options.trades = {way.at: way for way in trading.trades(squares, move_options)}
    return Planner(squares, move_options, [])


def gather(planner: Planner) -> Iterator[None]:
    turn, aloof = planner.state.turn, planner.squares.aloof
    planner.spots()
    yield
    if turn.standard:
        yield from _main_actions(planner)
        support.care_for_friends(planner)
        aiding.aid(planner)
        if not aloof:
            yield from manoeuvres.manoeuvres(planner)
    for opening in (*openings(planner.squares), *magic.power_openings(planner)) if turn.actions else ():
        if aloof and _draws_a_blade(planner, opening):
            continue
        alone = ScoredAction(opening.commands[0], opening.value, opening.words)
        if opening.value > 0 and not isinstance(alone.command, UsePower):
            support.offer(planner, alone, opening.places)
        if turn.actions == 2:
            yield from _main_actions(Planner(planner.squares, planner.move_options, planner.plans, opening))
        yield
    magic.moving_powers(planner)
    support.open_the_way(planner)
    shutting_out.shut_doors(planner)
    preparing.preparations(planner)
    yield from support.travel(planner)


def _draws_a_blade(planner: Planner, opening: Opening) -> bool:
    weapon = opening.after.creature.held_weapon
    return bool(weapon and not weapon.is_ranged and weapon != planner.me.creature.held_weapon)


def _main_actions(planner: Planner) -> Iterator[None]:
    """After an opening, only what it has made possible."""
    opening, before = planner.opening, planner.survey.me.creature
    last = opening.commands[-1] if opening else None
    everything = last is None or isinstance(last, Stand | Escape | Give | UsePower)
    rearmed = planner.me.creature.weapons != before.weapons or planner.me.creature.shields
    if (everything or rearmed) and (planner.me.creature.shoots or not planner.squares.aloof):
        yield from attacks.attacks(planner)
    if everything or isinstance(last, Stow | Ready):
        yield from magic.castings(planner, last.item if isinstance(last, Ready) else "")
    support.potions(planner)
