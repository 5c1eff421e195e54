"""Every kind of plan, gathered a slice at a time."""

from collections.abc import Generator, Iterator

from game.ai.veteran import attacks, magic, preparing, support
from game.ai.veteran.moves import MoveOptions
from game.ai.veteran.openings import openings
from game.ai.veteran.plans import Planner, ScoredAction
from game.ai.veteran.square_values import SquareValues
from game.ai.veteran.survey import Survey
from game.engine.commands import Escape, Ready, Stand, Stow, UsePower
from game.engine.state import State


def survey_the_board(state: State) -> Generator[None, None, Planner]:
    survey = Survey(state, state.active)
    yield from survey.weigh()
    squares = SquareValues(survey)
    yield from squares.study()
    return Planner(squares, MoveOptions(survey), [])


def gather(planner: Planner) -> Iterator[None]:
    turn = planner.state.turn
    yield from planner.warm()
    if turn.standard:
        yield from _main_actions(planner)
        support.care_for_friends(planner)
    for opening in (*openings(planner.squares), *magic.power_openings(planner)) if turn.actions else ():
        alone = ScoredAction(opening.commands[0], opening.value, opening.words)
        if opening.value > 0:
            support.offer(planner, alone, opening.places)
        if turn.actions == 2:
            yield from _main_actions(Planner(planner.squares, planner.move_options, planner.plans, opening))
        yield
    preparing.preparations(planner)
    yield from support.travel(planner)


def _main_actions(planner: Planner) -> Iterator[None]:
    """After an opening, only what it has made possible."""
    opening, before = planner.opening, planner.survey.me.creature
    last = opening.commands[-1] if opening else None
    everything = last is None or isinstance(last, Stand | Escape | UsePower)
    if everything or planner.me.creature.weapons != before.weapons or planner.me.creature.shields:
        yield from attacks.attacks(planner)
    if everything or isinstance(last, Stow | Ready):
        yield from magic.castings(planner, last.item if isinstance(last, Ready) else "")
    support.drink(planner)
