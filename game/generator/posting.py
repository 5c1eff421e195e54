"""Who stands where on a battlefield, and under what orders."""

from dataclasses import replace
from functools import cache

from game.content import Catalogue
from game.content.advances import advanced, open_to
from game.content.orders import orders_text, read_orders
from game.engine.creature import Creature, Team
from game.engine.grid import MAX_SIDE, Square, body
from game.engine.state import State
from game.formats.schema import SchemaError, usual_key
from game.generator import ways
from game.generator.band import Troop
from game.generator.difficulty import ADVANCES
from game.generator.encounters import Encounter, lots_for
from game.generator.ground import Ground
from game.generator.layout import DEPLOY, DOOR, POSTS, ZONE
from game.generator.lots import Lots
from game.scenario.armies import place_in_zone
from game.scenario.open_ground import middle, spread
from game.tiled.writer import Marker

_USUAL_ARRIVAL = 3
_AMBUSH_SIGHT = 5
_MOST_ATTACK = 20


def post_band(met: Encounter, ground: Ground, catalogue: Catalogue, lots: Lots) -> list[Marker]:
    """Raises `SchemaError` if somebody has no room."""
    grid, home = ground.grid, ground.marked(DEPLOY)
    foes = [it.creature(catalogue) for it in met.muster.foes]
    taken = {*ground.marked(ZONE), *ground.marked(DOOR), *home}

    @cache
    def allowed(span: int, flies: bool) -> dict[Square, int]:
        return ways.out_of_range(grid, home, span, flies=flies)

    placed = {}
    for number in sorted(range(len(foes)), key=lambda number: -foes[number].span):
        foe, troop = foes[number], met.muster.foes[number]
        posts = lots.shuffled(ground.marked(POSTS[troop.post]) or ground.marked(POSTS["front"]))
        gaps = allowed(foe.span, foe.flies)
        if troop.post == "late" and foe.span == 1:
            # A latecomer is announced a round ahead, so its post may be anywhere.
            gaps = gaps | dict.fromkeys(posts, MAX_SIDE)
        room = [at for at, _ in spread(grid, posts) if at in gaps and taken.isdisjoint(body(at, foe.span))]
        if not room:
            way = f", with a way {foe.span} squares wide to it; widen one or lower 'widest'" * (foe.span > 1)
            raise SchemaError(f"{foe.name} has no room over {ways.CHARGING_RANGE} squares from {DEPLOY}{way}")
        at = _out_of_charge(foe, room, gaps)
        taken.update(body(at, foe.span))
        name = "" if number else met.leader
        placed[number] = Marker(
            "creature", at, _properties(met, troop, foe, name), name, (foe.span, foe.span)
        )
    return [placed[number] for number in sorted(placed)]


def _out_of_charge(creature: Creature, room: list[Square], gaps: dict[Square, int]) -> Square:
    """The first square that is far enough off, or else the furthest. A charge ends beside its target."""
    enough = max(ways.CHARGING_RANGE, 2 * creature.speed) + 2
    return max(room, key=lambda at: min(gaps.get(at, 0), enough))


def _properties(met: Encounter, troop: Troop, foe: Creature, name: str) -> dict[str, str | int]:
    properties = {usual_key(key): value for key, value in troop.stats.items()}
    properties |= {"kind": troop.kind, "team": "red"}
    orders = read_orders(troop.orders, foe.orders) if troop.orders else foe.orders
    if orders.ward:
        orders = replace(orders, do="", ward="") if name else replace(orders, ward=met.leader)
    if troop.post == "ambush":
        orders = replace(orders, wait=_AMBUSH_SIGHT) if orders.wait is None else orders
    elif met.objective == "rout":
        # With nothing to defend, they are the ones who must come forward.
        orders = replace(orders, do="" if orders.do == "hold" else orders.do, wait=None)
    if orders != foe.orders:
        properties["orders"] = orders_text(orders) or "none"
    if troop.post == "late":
        properties["arrives"] = troop.arrives or _USUAL_ARRIVAL
    else:
        properties["band"] = "all"
    if edge := met.muster.edge:
        properties["max_hp"] = min(999, max(1, (foe.max_hp * (10 + edge) + 5) // 10))
        properties["base_attack"] = min(_MOST_ATTACK, max(0, foe.sheet.base_attack + edge))
    return properties


def post_heroes(
    met: Encounter, ground: Ground, catalogue: Catalogue, home: list[Square], foes: list[Square]
) -> list[Marker]:
    team: Team = "blue"
    heroes = [catalogue.creature(kind, kind, team, (0, 0)) for kind in met.heroes]
    placed = place_in_zone(State(ground.grid, {}), heroes, home, middle(foes), set())
    lots, markers = lots_for(met.recipe, "advances"), []
    gaps, free = dict(spread(ground.grid, foes)), set(home).difference(*(hero.squares for hero in placed))
    for number, hero in enumerate(placed):
        for _ in range(number, ADVANCES[met.recipe.depth], len(placed)):
            if choices := {it.id: it for it in open_to(catalogue, hero)}:
                hero = advanced(hero, choices[lots.choice(sorted(choices))])
        free.update(hero.squares)
        near = (at for at, _ in spread(ground.grid, [hero.at], hero.span))
        at = _out_of_charge(hero, [at for at in near if free.issuperset(body(at, hero.span))], gaps)
        free.difference_update(body(at, hero.span))
        grown = {"advances": ", ".join(hero.sheet.advances)} if hero.sheet.advances else {}
        properties = {"kind": hero.sheet.kind, "team": team} | grown
        markers.append(Marker("creature", at, properties, size=(hero.span, hero.span)))
    return markers
