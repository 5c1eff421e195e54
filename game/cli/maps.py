"""`fivefoot map` and `fivefoot new`. Each imports pygame only when it runs."""

import io
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game import tiled
from game.cli.options import quoted
from game.content import load_catalogue, names_in_content, shipped_catalogue
from game.content.orders import orders_text
from game.engine.grid import Terrain, edge_name, reading_order, square_name
from game.engine.state import State, Switches
from game.formats.files import FileError, listed, write_atomically
from game.scenario import Scenario, armies, inspect_map, new_project
from game.scenario.doubts import doubts
from game.tiled.writer import TILE, Stamp

if TYPE_CHECKING:
    from pygame import Surface

_SQUARE_PX = 72
_LONGEST_SIDE_PX = 4096
_MOST_LISTED = 60


@click.command("map")
@click.argument("name", metavar="MAP")
@click.option("--png", type=click.Path(dir_okay=False, path_type=Path), help="Draw the map into this file.")
@click.option("--plain", is_flag=True, help="Draw tile and image layers alone, unlit, pixel for pixel.")
def check_map(name: str, png: Path | None, plain: bool) -> None:
    """Check a map and say what it holds."""
    from game.ui.board.map.plain import plain_picture
    from game.ui.board.map.scenery import Scenery
    from game.ui.board.map_picture import map_picture
    from game.ui.words.undrawable import undrawable_words

    if plain and not png:
        raise click.UsageError("--plain only draws, so say where with --png OUT.")
    tiled_map = tiled.load(tiled.find(name))
    if png and png.resolve() in {path.resolve() for path in tiled_map.files}:
        raise FileError(png, "is one of the map's own files; draw into another")
    scenario, problems = _inspected(tiled_map)
    if scenario:
        click.echo("\n".join(_findings(scenario)))
        for warning in (*doubts(scenario), *undrawable_words(scenario)):
            click.echo(f"Warning: {tiled_map.path}: {warning}", err=True)
        problems += _unreadable_pictures(scenario)
    if png and plain:
        write_atomically(png, _encoded(plain_picture(tiled_map)))
        if problems:
            click.echo(f"Warning: cannot be played: {tiled_map.path}: {listed(problems)}", err=True)
        return
    try:
        Scenery(tiled_map)
    except FileError as error:
        raise FileError(tiled_map.path, listed([*problems, _about(error, tiled_map.path)])) from error
    if png and scenario:
        side = min(_SQUARE_PX, _LONGEST_SIDE_PX // max(tiled_map.grid.width, tiled_map.grid.height))
        write_atomically(png, _encoded(map_picture(tiled_map, side, scenario.setup, scenario.zones)))
    if problems:
        raise FileError(tiled_map.path, listed(problems))
    click.echo("Ready to play.")


@click.command("new")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def new(folder: Path) -> None:
    """Write a starter Tiled project, with a small battle to change."""
    from game.ui.art.features import feature
    from game.ui.board.map_picture import token
    from game.ui.board.pieces.features import zone_frames

    catalogue = load_catalogue(new_project.STARTER)

    def stamp(role: str, picture: "Surface", **properties: str | bool) -> Stamp:
        return Stamp(role, properties, picture.size, _encoded(picture))

    figures = []
    for kind in catalogue.creatures:
        creature = catalogue.creature(kind, kind, catalogue.usual_team(kind), (0, 0))
        figures.append(stamp("creature", token(creature, TILE), kind=kind, team=creature.team))
    features = [stamp("zone", zone_frames(zone, TILE)[0], kind=id) for id, zone in catalogue.zones.items()]
    features += [
        stamp("door", feature(f"door-{state}-{run}", TILE), open=state == "open")
        for state in ("closed", "open")
        for run in ("ew", "ns")
    ]
    # A thin picture makes a door on an edge.
    for run, size in ("ew", (TILE, TILE // 3)), ("ns", (TILE // 3, TILE)):
        picture = feature(f"edge-door-closed-{run}", TILE)
        strip = picture.subsurface(picture.get_rect(size=size, center=picture.get_rect().center))
        features.append(stamp("door", strip, open=False))
    path = new_project.write_project(folder, catalogue, {"figures": figures, "features": features})
    click.echo(f"Open {path.with_suffix('.tiled-project')} in Tiled, and {path.name} within it.")
    click.echo(f"Play it with: fivefoot play {quoted(path)}")


def _inspected(tiled_map: tiled.TiledMap) -> tuple[Scenario | None, list[str]]:
    """With a faulty content file there is no battle, but the map's own problems can still be found."""
    try:
        return inspect_map(tiled_map)
    except FileError as error:
        _, problems = inspect_map(tiled_map, shipped_catalogue(), names_in_content(tiled_map.path.parent))
        return None, [f"the content file {error}", *problems]


def _unreadable_pictures(scenario: Scenario) -> Iterator[str]:
    """In a battle these get a stand-in, so this is where their maker hears of them."""
    from game.ui.art.own_pictures import read_picture

    catalogue = scenario.catalogue
    names = {it.figure for it in catalogue.creatures.values()} | {
        it.picture for it in catalogue.items.values()
    }
    names |= {it.picture for it in catalogue.zones.values()}
    for path in sorted(Path(name) for name in names if Path(name).suffix):
        try:
            read_picture(path)
        except FileError as error:
            yield str(error)


def _about(error: FileError, path: Path) -> str:
    return error.cause if error.path == path else str(error)


def _encoded(picture: "Surface") -> bytes:
    import pygame

    file = io.BytesIO()
    pygame.image.save(picture, file, "png")
    return file.getvalue()


def _battlefield(setup: State) -> Iterator[str]:
    found = defaultdict[str, list[str]](list)
    found["latecomers"] = [f"{it.name} in round {it.arrives}" for it in setup.creatures.values() if it.absent]
    for it in setup.creatures.values():
        if words := orders_text(it.orders):
            found[f"orders to {words}"].append(it.name)
        if it.band:
            found[f"{it.team}'s band {it.band}"].append(it.name)
    found["doors"] = [
        f"{edge_name(it.squares)} {'open' if it.is_open else 'closed'}" for it in setup.grid.doors
    ]
    found["thin walls"] = list(map(edge_name, setup.grid.thin_walls))
    for patch in sorted(setup.zones, key=lambda it: reading_order(it.square)):
        spared = f", sparing {patch.team}" if patch.team else ""
        found[f"zone of {patch.zone.id}{spared}"].append(square_name(patch.square))
    for what, places in found.items():
        if places:
            more = f" and {len(places) - _MOST_LISTED:,} more" if places[_MOST_LISTED:] else ""
            yield f"{what}: {', '.join(places[:_MOST_LISTED])}{more}"


def _findings(scenario: Scenario) -> Iterator[str]:
    setup, grid = scenario.setup, scenario.setup.grid
    signs = Counter("".join(grid.rows))
    terrain = ", ".join(f"{signs[kind]} {kind.name.lower()}" for kind in Terrain if signs[kind])
    yield f"{scenario.title}: {grid.width}×{grid.height} squares ({terrain})"
    for team in setup.teams:
        army = scenario.army(team)
        points = armies.cost(scenario.catalogue, (creature.sheet.kind for creature in army))
        zone = f", deploy zone of {len(scenario.zones[team])}" if team in scenario.zones else ""
        yield f"{team} ({points} points{zone}): " + ", ".join(f"{c.name} {square_name(c.at)}" for c in army)
    yield from _battlefield(setup)
    if setup.ground:
        yield "items: " + ", ".join(f"{item.id} {square_name(square)}" for square, item in setup.ground)
    for goal in setup.objectives:
        place = "–".join(dict.fromkeys(map(square_name, goal.squares[:1] + goal.squares[-1:])))
        rest = {
            "slay": goal.target,
            "carry": f"{goal.target} to {place}",
            "hold": f"{place} for {goal.rounds} rounds",
        }
        yield f"objective for {goal.team}: {goal.kind} {rest[goal.kind]}"
    if scenario.briefings:
        yield f"briefed in their own words: {', '.join(scenario.briefings)}"
    for key, value in vars(setup.switches).items():
        if value != getattr(Switches(), key):
            yield f"rule: {key}={str(value).lower()}"
    yield from (f"assumed: {assumption}" for assumption in scenario.assumptions)
