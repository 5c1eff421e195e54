"""Opening and closing doors."""

from game.engine.checks import Refusal
from game.engine.commands import Close, Open
from game.engine.creature import Creature
from game.engine.grid import square_name
from game.engine.rules import space
from game.engine.state import State


def check_door(state: State, creature: Creature, command: Open | Close) -> None:
    door, name = command.door, square_name(command.door)
    is_open = dict(state.grid.doors).get(door)
    if is_open is None:
        raise Refusal("door", f"There is no door at {name}.")
    if is_open == isinstance(command, Open):
        raise Refusal("door", f"The door at {name} is already {'open' if is_open else 'closed'}.")
    if space.steps_to(creature, door) > 1:
        raise Refusal("door", f"The door at {name} is not adjacent.")
    for other in state.creatures.values() if is_open else ():
        if door in other.squares and not (other.absent or other.conceded):
            raise Refusal("door", f"{other.name} is in the doorway.")
