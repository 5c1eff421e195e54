"""The recruit's simple habits of healing and of keeping a weapon in hand."""

from collections.abc import Iterator

from game.ai import arming, reaching
from game.ai.decision import Decision
from game.ai.routes import RouteSearch, zoned
from game.engine.commands import Attack, Cast, Command, Drop, Move, PickUp, Ready, Step, Stow, Use
from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.grid import Square
from game.engine.rules import actions, hands, movement, space, spells, strike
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
    offers: list[tuple[Item, Command]] = [(item, Ready(item.id)) for item in me.pack if item.weapon]
    offers += [(item, PickUp(item.id, square)) for square, item in near]
    if len(offers) > 1:
        offers.sort(key=lambda offer: _merit(state, me, offer[0]), reverse=True)
    for item, command in offers:
        if not hands.no_room(me, item):
            yield Decision(command, "Needs a weapon.")
    for item, command in offers:
        for gone in arming.ways_to_make_room(me, item):
            if gone and actions.is_possible(state, arming.emptied(me, gone), command):
                hurried = arming.is_hurried(state, me) and not arming.is_prize(state, gone[0])
                yield Decision(
                    (Drop if hurried else Stow)(gone[0].id), f"Frees a hand for the {item.name.lower()}."
                )
    for square, item in state.ground:
        if item.weapon and not hands.no_room(me, item) and 1 < space.steps_to(me, square) <= me.speed:
            barred, taken = movement.obstructions(state, me)
            places = space.places_around(state.grid, me.span, square, 1, space.TOUCH) - taken
            path = RouteSearch(state, me, places, barred).path(me.speed)
            yield Decision(Move(path), f"Goes for the {item.name.lower()}.")


def _merit(state: State, me: Creature, weapon: Item) -> tuple[bool, float]:
    """The best is one that it can use from here."""
    armed = arming.holding(me, weapon, me.hands)
    return arming.can_attack(state, armed), strike.weapon_damage(me, weapon)[0].mean


def fight_close(state: State, me: Creature, post: frozenset[Square] | None) -> Iterator[Decision]:
    """With an enemy inside its reach and no room to back off: a step, a shorter weapon, or a fist."""
    if not (arming.is_too_close(state, me) and (weapon := me.held_weapon)):
        return
    for to in movement.open_steps(state, me):
        if (
            (not post or to in post)
            and to not in zoned(state, me)
            and arming.can_attack(state, me.placed(to))
        ):
            yield Decision(Step(to), f"Makes room for the {weapon.name.lower()}.")
    if state.turn.actions < 2:
        return
    bare, reason = arming.emptied(me, [weapon]), f"Has no room for the {weapon.name.lower()}."
    spares = [
        it for it in me.pack if it.weapon and not hands.no_room(bare, it) and _merit(state, bare, it)[0]
    ]
    if spares and not (me.forbidden("handling") or arming.is_prize(state, weapon)):
        yield Decision(Drop(weapon.id), reason)
    for foe in state.enemies(me):
        yield Decision(Attack(foe.id, unarmed=True), reason)


def take_a_missile(state: State, me: Creature) -> Iterator[Decision]:
    """It puts its blade away if it would have a shot, and `arm` does the rest."""
    if (weapon := me.held_weapon) and not me.forbidden("handling"):
        for item in filter(arming.is_missile, me.pack):
            if arming.ways_to_make_room(me, item) and _merit(state, me, item)[0]:
                yield Decision(Stow(weapon.id), f"Can reach nobody, so changes to the {item.name.lower()}.")
