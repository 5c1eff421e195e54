"""A battle's state, in the terms that a drill's `expect` uses."""

from game.drills.drill import BattleSeen, CreatureSeen, DoorState
from game.engine.checks import total
from game.engine.creature import Creature
from game.engine.grid import Path, Square
from game.engine.rules import strike, threat
from game.engine.state import State


def creature_seen(state: State, creature: Creature) -> CreatureSeen:
    weapon = creature.held_weapon
    return CreatureSeen(
        at=creature.at,
        hp=creature.hp,
        speed=creature.speed,
        weavestrain=creature.weavestrain,
        slots=creature.slots,
        ac=total(strike.armour_class(creature)),
        conditions=creature.conditions,
        hands=tuple(item.id for item in creature.hands),
        pack=tuple(item.id for item in creature.pack),
        wounded=creature.wounded,
        disabled=creature.disabled,
        loaded=bool(weapon and weapon.weapon and weapon.weapon.loads and weapon.loaded),
        prepared=creature.prepared is not None,
        reaction=creature.reaction,
        opportunities=creature.opportunities,
        threatens=len(threat.threatened_squares(state, creature)),
    )


def doors_seen(state: State) -> dict[Path, DoorState]:
    return {door.squares: "open" if door.is_open else "closed" for door in state.grid.doors}


def battle_seen(state: State) -> BattleSeen:
    ground: dict[Square, tuple[str, ...]] = {}
    for square, item in state.ground:
        ground[square] = (*ground.get(square, ()), item.id)
    winner = state.outcome.winner if state.outcome else None
    zones = {patch.square: patch.zone.id for patch in state.zones}
    return BattleSeen(
        state.turn.who, state.round, state.order, winner or "", ground, zones, doors_seen(state)
    )
