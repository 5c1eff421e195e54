from dataclasses import replace
from random import Random

import pygame
import pytest

from game import tiled
from game.engine.grid import Grid
from game.formats.files import MAPS
from game.tiled.autotile import dress
from game.ui.art.theme import INK
from game.ui.board.map.scaling import SurfaceCache
from game.ui.board.map.scenery import Scenery
from tests.tiled.sketch import COLOURS, TILESET, layer, letters, load, png, properties


def view(scenery, size, origin, square_px, time_ms=0):
    surface = pygame.Surface(size, depth=32)
    scenery.draw(surface, origin, square_px, time_ms)
    return surface


def middle(tmp_path, body, tileset=TILESET, time_ms=0, files=None):
    """The middle square of a 3×3 map, at twice its size."""
    scenery = Scenery(load(tmp_path, body, tileset, files, width=3, height=3))
    return letters(view(scenery, (4, 4), (-4, -4), 4, time_ms))


def test_a_map_without_light_is_unlit_and_its_pixel_art_stays_crisp(tmp_path):
    assert middle(tmp_path, layer(*[[1] * 3] * 3)) == ("aabb", "aabb", "ccdd", "ccdd")


@pytest.mark.parametrize(
    ("thing", "rows"),
    [
        ('gid="2" x="2" y="4"', ("eeff", "eeff", "gghh", "gghh")),
        ('gid="2" x="2" y="2" rotation="90"', ("ggee", "ggee", "hhff", "hhff")),
        ('gid="2" x="2" y="4" width="4" height="2"', ("eeee", "eeee", "gggg", "gggg")),
        ('gid="2" x="2" y="4" visible="0"', ("aabb", "aabb", "ccdd", "ccdd")),
        ('gid="2" x="2" y="4" type="creature"', ("aabb", "aabb", "ccdd", "ccdd")),
    ],
    ids=["upright", "turned", "stretched", "hidden", "a creature is no scenery"],
)
def test_tile_objects(tmp_path, thing, rows):
    assert middle(tmp_path, layer(*[[1] * 3] * 3) + f"<objectgroup><object {thing}/></objectgroup>") == rows


def test_an_animation_plays(tmp_path):
    frames = (
        '<tile id="0"><animation><frame tileid="0" duration="100"/>'
        '<frame tileid="1" duration="300"/></animation></tile>'
    )
    scenery = Scenery(
        load(tmp_path, layer(*[[1] * 3] * 3), TILESET.replace("<image", frames + "<image"), width=3, height=3)
    )
    shown = [letters(view(scenery, (1, 1), (-4, -4), 4, now))[0] for now in (0, 150, 420)]
    assert shown == ["a", "e", "a"]


def test_light_fades_from_its_tile_to_the_ambient(tmp_path):
    lamp = TILESET.replace("<image", f'<tile id="1">{properties(light="#00ff00", radius=4)}</tile><image')
    body = properties(ambient="#404040") + layer([1] * 9, [1, 2, *[1] * 7], [1] * 9)
    picture = view(Scenery(load(tmp_path, body, lamp, width=9, height=3)), (180, 60), (0, 0), 20)
    near, further, far = (picture.get_at((20 * x + 5, 25)).g for x in (2, 3, 7))
    assert near > further > far == pytest.approx(COLOURS["a"][1] / 4, abs=3)


def lamplit(tmp_path):
    """A green lamp at b2 of a dim 9×3 map, and how green a square is once the light has settled."""
    lamp = TILESET.replace("<image", f'<tile id="1">{properties(light="#00ff00", radius=6)}</tile><image')
    body = properties(ambient="#404040") + layer([1] * 9, [1, 2, *[1] * 7], [1] * 9)
    scenery = Scenery(load(tmp_path, body, lamp, width=9, height=3))

    def green(grid, x, y):
        scenery.follow(grid)
        return settled(scenery, (180, 60), 20).get_at((20 * x + 5, 20 * y + 5)).g

    return scenery.map.grid, green


def settled(scenery, size, square_px):
    picture = view(scenery, size, (0, 0), square_px)
    return settled(scenery, size, square_px) if scenery.relighting else picture


def test_thin_walls_and_closed_doors_stop_light_and_an_open_door_lets_a_beam_through(tmp_path):
    bare, green = lamplit(tmp_path)
    dark, lit = green(bare, 8, 1), green(bare, 4, 1)
    walled = replace(bare, thin_walls=tuple(((2, y), (3, y)) for y in range(3)))
    ajar = walled.with_door((2, 1), (3, 1), is_open=True)
    assert green(walled, 4, 1) == green(walled.with_door((2, 1), (3, 1), is_open=False), 4, 1) == dark < lit
    assert green(ajar, 4, 1) == lit and green(ajar, 3, 0) < green(bare, 3, 0)
    assert [green(bare.with_door((2, 1), is_open=it), 4, 1) for it in (False, True)] == [dark, lit]


def test_a_door_relights_only_what_it_touches_and_as_if_the_map_were_lit_afresh(monkeypatch):
    rows = ("." * 30, "." * 30, "." * 30, "." * 30)
    shut = Grid(rows, thin_walls=tuple(((5, y), (6, y)) for y in range(4))).with_door(
        (5, 1), (6, 1), is_open=False
    )
    scenery, baked, bake = Scenery(dress(shut)), [], Scenery._bake
    first, fresh = (settled(it, (1800, 240), 60) for it in (scenery, Scenery(dress(shut.opened))))
    monkeypatch.setattr(Scenery, "_bake", lambda self, *args: baked.append(args[0]) or bake(self, *args))
    for grid, expected in (shut.opened, fresh), (shut, first):
        scenery.follow(grid)
        now = settled(scenery, (1800, 240), 60)
        assert pygame.image.tobytes(now, "RGB") == pygame.image.tobytes(expected, "RGB")
    assert baked and max(squares.right for squares in baked) <= 15


def test_a_large_picture_is_drawn_in_the_part_that_shows(tmp_path):
    body = '<imagelayer><image source="p.png"/></imagelayer>'
    scenery = Scenery(load(tmp_path, body, files={"p.png": png(["ab" * 10] * 10)}, width=10, height=5))
    assert letters(view(scenery, (4, 1), (-698, -400), 200)) == ("aabb",)


def test_panning_shows_the_same_picture_and_the_edge_sinks_into_ink():
    scenery = Scenery(tiled.load(tiled.find("bridge")))
    whole = view(scenery, (900, 500), (150, 100), 24)
    part = view(scenery, (300, 200), (-100, -50), 24)
    assert pygame.image.tobytes(part, "RGB") == pygame.image.tobytes(
        whole.subsurface(250, 150, 300, 200), "RGB"
    )
    rails = [whole.get_at((x, 224))[:3] for x in range(150)]
    assert rails[0] == INK
    assert rails[56] == pytest.approx(INK, abs=4)
    assert sum(rails[149]) > sum(rails[110]) > sum(INK)


def test_a_thumbnail_keeps_the_maps_shape():
    assert Scenery(dress(Grid(("....", "..#.")))).thumbnail((50, 50)).size == (50, 25)


def test_the_cache_forgets_what_was_used_least_recently():
    cache, made = SurfaceCache(200), []
    for key in "abacab":
        cache.get(key, lambda key=key: made.append(key) or pygame.Surface((10, 10)))
    assert (made, cache.held) == (list("abcb"), 200)


@pytest.mark.slow
def test_after_any_pan_or_zoom_the_picture_is_as_if_drawn_afresh():
    bridge, random = tiled.load(MAPS / "bridge.tmx"), Random(1)
    scenery, origin = Scenery(bridge), (0, 0)
    for now in range(0, 1200, 100):
        stride, square_px = random.choice([0, 9, 90, 900]), random.choice([40, 40, 40, 50])
        origin = tuple(n + random.randint(-stride, stride) for n in origin)
        moved, fresh = (view(it, (500, 300), origin, square_px, now) for it in (scenery, Scenery(bridge)))
        assert pygame.image.tobytes(moved, "RGB") == pygame.image.tobytes(fresh, "RGB")


@pytest.mark.slow
def test_a_pan_past_torches_bakes_one_chunk_a_frame_at_most_and_is_exact_once_it_stops(monkeypatch):
    cave = dress(Grid(("#" * 40, "." * 40, "." * 40) * 5))
    scenery, baked, baking = Scenery(cave), [], Scenery._baking
    view(scenery, (800, 500), (0, 0), 50)
    monkeypatch.setattr(Scenery, "_baking", lambda *args: baked.append(args[2]) or baking(*args))
    for frame in range(1, 80):
        before = len(baked)
        view(scenery, (800, 500), (-10 * frame, 0), 50, 16 * frame)
        assert len(baked) - before <= 1
    assert len(baked) > 12
    moved, fresh = (view(it, (800, 500), (-790, 0), 50, 1300) for it in (scenery, Scenery(cave)))
    assert pygame.image.tobytes(moved, "RGB") == pygame.image.tobytes(fresh, "RGB")
