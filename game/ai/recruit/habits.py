"""The recruit's simple habits of healing and of keeping a weapon in hand."""

from collections.abc import Iterator

from game.ai import reaching
from game.ai.decision import Decision
from game.ai.routes import RouteSearch
from game.engine.commands import Cast, Drop, Move, PickUp, Ready, Use
from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.rules import hands, movement, space, spells, strike
from game.engine.state import State


def _badly_hurt(creature: Creature) -> bool:
    return creature.alive and 3 * creature.hp <= creature.sheet.max_hp


def heal(state: State, me: Creature, *, may_move: bool) -> Iterator[Decision]:
    cure = next((spell for spell in spells.castable(me) if spell.healing and spell.is_friendly), None)
    if cure is None:
        return
    team = [creature for creature in state.creatures.values() if creature.team == me.team]
    # One who is too far gone to wake would waste the slot.
    for patient in sorted(filter(_badly_hurt, team), key=lambda patient: abs(patient.hp)):
        if patient.hp < -me.sheet.max_hp // 3:
            continue
        yield Decision(Cast(cure.id, patient.id, defensive=True), f"{patient.name} is badly hurt.")
        if may_move and state.turn.actions == 2 and space.steps_between(me, patient) > 1:
            barred, taken = movement.obstructions(state, me)
            places = reaching.touching_places(state, me, patient) - taken
            yield Decision(
                Move(RouteSearch(state, me, places, barred).path(me.speed)), f"Goes to {patient.name}."
            )


def drink(state: State, me: Creature) -> Iterator[Decision]:
    potion = _badly_hurt(me) and next((item for item in me.hands + me.pack if item.potion), None)
    if not potion:
        return
    yield Decision(Use(potion.id), "Is badly hurt.")
    if state.turn.actions == 2 and all(space.steps_between(me, foe) > 2 for foe in state.enemies(me)):
        yield Decision(Ready(potion.id), "Is badly hurt, and has a moment to drink.")
        if weapon := me.held_weapon:
            yield Decision(Drop(weapon.id), "Frees a hand for a potion.")


def arm(state: State, me: Creature) -> Iterator[Decision]:
    """Take up the best weapon that lies at hand or in the pack, and a shield if a hand is spare."""
    if me.held_weapon:
        if not me.spells and not me.shields and not state.turn.standard:
            yield from (Decision(Ready(item.id), "Has a hand to spare.") for item in me.pack if item.shield)
        return
    if me.weapons or me.forbidden("handling"):
        return
    near = [lying for lying in state.ground if lying.item.weapon and space.steps_to(me, lying.square) <= 1]
    offers = [(item, Decision(Ready(item.id), "Needs a weapon.")) for item in me.pack if item.weapon]
    offers += [(item, Decision(PickUp(item.id, square), "Needs a weapon.")) for square, item in near]

    def force(offer: tuple[Item, Decision]) -> float:
        return strike.weapon_damage(me, offer[0])[0].mean

    for item, decision in sorted(offers, key=force, reverse=True):
        if not hands.no_room(me, item):
            yield decision
    for square, item in state.ground:
        if item.weapon and not hands.no_room(me, item) and 1 < space.steps_to(me, square) <= me.speed:
            barred, taken = movement.obstructions(state, me)
            places = space.places_around(state.grid, me.span, square, 1, space.TOUCH) - taken
            path = RouteSearch(state, me, places, barred).path(me.speed)
            yield Decision(Move(path), f"Goes for the {item.name.lower()}.")
