"""The strokes that change a scene's design, and may change its ground too. Each is one undo."""

from dataclasses import replace

from game.engine.creature import Team
from game.engine.grid import Terrain
from game.lab import painting
from game.lab.painting import Squares, among, on_board
from game.lab.session import LabSession
from game.tiled.autotile import is_obstacle

_NEEDS_GROUND = "That needs floor or difficult ground."


def paint(session: LabSession, squares: Squares, terrain: Terrain) -> None:
    """A prop goes with the ground that it stood on."""
    was = session.position.grid
    session.edit(painting.paint(squares, terrain))
    look, grid = session.design.look, session.position.grid
    props = frozenset((at, prop) for at, prop in look.props if was[at] == grid[at])
    session.redesign(merge=True, look=replace(look, props=props))


def furnish(session: LabSession, squares: Squares, prop: str) -> None:
    """One that is an obstacle makes its square so, and any other takes an obstacle's place."""
    squares, solid = on_board(squares, session.position.grid), is_obstacle(prop)
    changed = squares if solid else session.position.grid.obstacles.intersection(squares)
    if changed:
        session.edit(painting.paint(changed, Terrain.OBSTACLE if solid else Terrain.FLOOR))
    look, obstacles = session.design.look, session.position.grid.obstacles
    props = dict(look.props) | {at: prop for at in squares if (at in obstacles) == solid}
    session.redesign(merge=bool(changed), look=replace(look, props=frozenset(props.items())))


def pave(session: LabSession, squares: Squares) -> None:
    look, ground = session.design.look, session.position.grid.opened.walkable
    session.redesign(
        look=replace(look, road=look.road.union(among(squares, ground, "terrain", _NEEDS_GROUND)))
    )


def deploy(session: LabSession, squares: Squares, team: Team) -> None:
    marked = set(among(squares, session.position.grid.walkable, "terrain", _NEEDS_GROUND))
    others = {(owner, at) for owner, at in session.design.deploy if at not in marked}
    session.redesign(deploy=frozenset(others | {(team, at) for at in marked}))


def goal(session: LabSession, squares: Squares, name: str) -> None:
    marked = among(squares, session.position.grid.opened.walkable, "terrain", _NEEDS_GROUND)
    session.redesign(goals=session.design.goals | {(name, at) for at in marked})


def erase(session: LabSession, squares: Squares) -> None:
    """Everything but creatures and the ground itself."""
    swept = set(on_board(squares, session.position.grid))
    session.edit(painting.sweep(swept))
    design, look = session.design, session.design.look
    props = frozenset((dict(look.props) | dict.fromkeys(swept, "")).items())
    session.redesign(
        merge=True,
        deploy=frozenset(it for it in design.deploy if it[1] not in swept),
        goals=frozenset(it for it in design.goals if it[1] not in swept),
        look=replace(look, props=props, road=look.road - swept),
    )
