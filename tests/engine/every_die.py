"""Runs the real rules over every face of every die."""

from game.engine.battle import Battle
from game.engine.questions import plain_answer


class Unrolled(Exception):
    pass


class Faces:
    def __init__(self, faces):
        self.faces = list(faces)

    def roll(self, sides, purpose, need):
        if not self.faces:
            raise Unrolled(sides, purpose, need)
        return self.faces.pop(0)


def distinct_faces(sides, purpose, need):
    """Each with how many faces it stands for. Of these checks the rules read only whether they succeed."""
    if purpose in ("Confirmation", "Fortitude", "Reflex", "Will", "Concentration", "Block", "Dodge"):
        return [(face, count) for face, count in ((1, need - 1), (20, 21 - need)) if count]
    return [(face, 1) for face in range(1, sides + 1)]


def outcomes(state, command, answer=plain_answer, faces=(), chance=1.0):
    """Every way that the command can turn out, with its chance."""
    battle = Battle(state, Faces(faces), snapshots=False)
    try:
        battle.send(command)
        while battle.question:
            battle.answer(answer(battle.question))
    except Unrolled as unrolled:
        for face, count in distinct_faces(*unrolled.args):
            yield from outcomes(state, command, answer, (*faces, face), chance * count / unrolled.args[0])
    else:
        yield battle, chance
