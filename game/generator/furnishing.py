"""What a battlefield's obstacles are, and what lies about, hangs and shines there. No rule reads it."""

from collections.abc import Iterable

from game.engine.grid import Square, body, steps
from game.generator.battlefield import Battlefield
from game.generator.ground import Ground
from game.generator.layout import FLOOR, FURNITURE, PIT, PLANKS, POSTS, ROUGH, WALL
from game.generator.lots import Lots
from game.tiled.autotile import Furnishing

_AMBIENTS = {
    "forest": ("#d8d8c4", "#c8ccc8", "#d0bca8", "#b0bcc4", "#98a0c4"),
    "mine": ("#9c98bc", "#a89cb4", "#94a0bc"),
    "crypt": ("#9096ba", "#8898b4", "#9498b0"),
}
_CLUTTER = {
    "forest": ("stump", "boulder", "stump", "boulder", "logs"),
    "mine": ("stump", "boulder", "stump", "boulder", "crate", "barrel"),
    "crypt": ("stump", "stores", "tomb", "stump", "tomb"),
}
_MONUMENTS = {"forest": ("boulder", "stump"), "mine": ("stump",), "crypt": ("statue", "tomb", "stump")}
_BELONGINGS = {
    "camp": ("crates", "barrel", "stores", "table", "chest", "crate", "cart"),
    "lair": ("boulder", "cart", "stump", "crate", "stores"),
    "tomb": ("tomb", "statue", "tomb", "stores", "tomb", "chest"),
}
_LEAVINGS = {
    "camp": ("bedroll", "bedroll", "bones"),
    "lair": ("bones",) * 4,
    "tomb": ("bones", "glow", "bones"),
}
_LITTER = {
    "forest": ("plants", "plants", "plants", "pebbles", "puddle"),
    "mine": ("pebbles", "plants", "puddle", "pebbles"),
    "crypt": ("bones", "plants", "pebbles", "puddle"),
}


def ambient(theme: str, lots: Lots) -> str:
    return lots.choice(_AMBIENTS[theme])


def furnishing(field: Battlefield, theme: str, home: str, lots: Lots) -> Furnishing:
    ground = field.ground
    props = _obstacles(ground, theme, home, lots)
    _hang(props, ground, theme, home, lots)
    used = {
        it for marker in field.markers if marker.role != "deploy" for it in body(marker.at, marker.size[0])
    }
    bare = lots.shuffled(it for it in ground.marked(FLOOR) if it not in ground.road | ground.goal | used)
    for square in bare:
        # The web is drawn in the top left of its tile.
        x, y = square
        in_corner = ground.signs.get((x - 1, y)) == ground.signs.get((x, y - 1)) == WALL
        if in_corner and theme != "forest" and lots.one_in(2 if home == "camp" else 1):
            props[square] = "cobweb"
    posts = ground.marked(POSTS["leader"]) + ground.marked(POSTS["back"])
    lived_in = [it for it in bare if it not in props and any(steps(it, post) <= 2 for post in posts)]
    props.update(zip(lived_in, _LEAVINGS[home], strict=False))
    for square in _spaced((it for it in bare if it not in props), 4, []):
        props[square] = lots.choice(_LITTER[theme])
    pits = ground.grid.pits
    wet = [(x, y) for x, y in ground.marked(ROUGH) if not pits.isdisjoint(body((x - 1, y - 1), 3))]
    props.update((square, "puddle") for square in wet if lots.one_in(2))
    reeds = frozenset(wet if theme == "forest" else ())
    return Furnishing(props, ground.road, frozenset(ground.marked(PLANKS)), reeds, lots.below(2**32))


def _obstacles(ground: Ground, theme: str, home: str, lots: Lots) -> dict[Square, str]:
    monument = lots.choice(_MONUMENTS[theme])
    belongings = lots.shuffled(_BELONGINGS[home])
    if (theme, home) == ("forest", "camp"):
        belongings = ["tent", *belongings[:2], "tent", *belongings[2:]]
    props = {}
    for sign, what in FURNITURE.items():
        for number, square in enumerate(lots.shuffled(ground.marked(sign))):
            props[square] = {
                "clutter": lots.choice(_CLUTTER[theme]),
                "camp": belongings[number % len(belongings)],
                "monument": monument,
                "fire": "shrine" if home == "lair" else "fire",
            }.get(what, what)
    return props


def _hang(props: dict[Square, str], ground: Ground, theme: str, home: str, lots: Lots) -> None:
    """Lights first, so that no part is left dark, and then beams and banners on what wall is left."""
    signs, walkable = ground.signs, ground.grid.walkable
    walls = lots.shuffled(ground.marked(WALL))
    faces = [(x, y) for x, y in walls if signs.get((x, y + 1), WALL) != WALL]
    others = [(x, y) for x, y in walls if not walkable.isdisjoint(((x - 1, y), (x + 1, y), (x, y - 1)))]
    lit = [square for square, prop in props.items() if prop in ("fire", "shrine")]
    for x, y in _spaced(faces, 4, lit) + _spaced(others, 5, lit):
        wild = lots.one_in(2 if theme == "forest" or home != "camp" else 4)
        props[x, y] = "glow" if wild or signs.get((x, y + 1)) == PIT else "torch"
    if theme == "mine":
        deeps = (it for it in lots.shuffled(ground.marked(PIT)) if it not in ground.road)
        props.update(dict.fromkeys(_spaced(deeps, 4, lit), "glow"))
        for x, y in _spaced(faces, 7, []):
            beam = {(x - 1, y): "beam-west", (x, y): "beam", (x + 1, y): "beam-east"}
            if all(it in faces and it not in props and (it[0], y + 1) in walkable for it in beam):
                props.update(beam)
    if home != "lair" and theme != "forest":
        props.update(dict.fromkeys(_spaced((it for it in faces if it not in props), 6, [])[:3], "banner"))


def _spaced(squares: Iterable[Square], gap: int, taken: list[Square]) -> list[Square]:
    """As many as lie `gap` apart from each other and from those `taken`, which they join."""
    before = len(taken)
    for square in squares:
        if all(steps(square, other) >= gap for other in taken):
            taken.append(square)
    return taken[before:]
