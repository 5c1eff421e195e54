"""Carrying out a game master's ruling, and going on from it."""

from game.engine import rulings
from game.engine.creature import Creature
from game.engine.events import Checked, ConditionChanged, InitiativeRolled
from game.engine.resolve import editing, effects, harm, objectives, orders, turns
from game.engine.resolve.resolution import Resolution
from game.engine.rules import rolls, space, stalemate
from game.engine.rules.hands import without
from game.engine.rules.orders import note_places
from game.engine.rules.rulings import (
    asked_check,
    modifier_trait,
    place_in_order,
    replaced_by,
    subject_of,
    unused_id,
)
from game.engine.rules.turns import cut_short
from game.engine.rulings import Ruled, Ruling
from game.engine.state import Lying
from game.engine.traits import Effect, Trait

_LEAVE_THE_FIELD_ALONE = (rulings.AskCheck, rulings.TakeOver, rulings.HandBack)


async def rule(resolution: Resolution, ruling: Ruling) -> None:
    state, logged = resolution.state, len(resolution.log)
    place = state.order.index(state.turn.who)
    apply(resolution, ruling)
    if isinstance(ruling, _LEAVE_THE_FIELD_ALONE):
        return
    if state.on_map:
        # The count towards a draw begins again, from how things now stand.
        state.last_advance, state.least_gaps = state.round, tuple(stalemate.gaps(state).items())
    orders.review(resolution, logged)
    delayed = isinstance(ruling, rulings.SetInitiative) and ruling.who == state.turn.who
    if delayed and state.order[place] != state.turn.who:
        # Its turn starts again at its new place, and must not count twice for what it has timed.
        state.active.turns -= 1
        await turns.run_on(resolution, place)
    elif state.turn.cut_short or not state.active.can_act:
        await turns.run_on(resolution)
    else:
        objectives.judge(resolution)


def apply(resolution: Resolution, ruling: Ruling) -> None:
    """The change itself. It refuses part-way if a creature has no room, so try it on a copy first."""
    state = resolution.state
    if isinstance(ruling, rulings.AddCreature):
        _add(resolution, ruling)
    elif isinstance(ruling, rulings.SetDoor):
        state.grid = state.grid.with_door(ruling.door, ruling.beyond, is_open=ruling.is_open)
        resolution.emit(Ruled(ruling))
    elif creature := subject_of(state, ruling):
        _change(resolution, creature, ruling)
    if not isinstance(ruling, _LEAVE_THE_FIELD_ALONE):
        for creature in state.creatures.values():
            editing.tidy(resolution, creature)
        editing.set_nothing_off(resolution)


def _change(resolution: Resolution, creature: Creature, ruling: Ruling) -> None:
    state, ruled = resolution.state, Ruled(ruling, creature.id)
    match ruling:
        case rulings.SetHp():
            editing.set_hp(resolution, creature, ruling.hp, ruled)
            if creature.conscious:
                harm.displace(resolution, creature, space.nearest_room(state, creature))
        case rulings.RemoveCreature():
            _remove(resolution, creature, ruled)
        case rulings.SetInitiative():
            editing.reorder(state, creature.id, place_in_order(state, creature, ruling.initiative))
            creature.initiative = ruling.initiative
            resolution.emit(ruled)
        case rulings.TakeOver() | rulings.HandBack():
            creature.taken_by = ruling.person if isinstance(ruling, rulings.TakeOver) else ""
            resolution.emit(ruled)
        case _:
            resolution.emit(ruled)
            _change_with_events(resolution, creature, ruling)


def _change_with_events(resolution: Resolution, creature: Creature, ruling: Ruling) -> None:
    match ruling:
        case rulings.MoveCreature():
            editing.check_place(resolution.state, creature.placed(ruling.to))
            harm.displace(resolution, creature, ruling.to)
        case rulings.SetCondition():
            editing.cure(resolution, creature, ruling.trait)
            if ruling.holds:
                _give(resolution, creature, ruling.trait, ruling.rounds)
        case rulings.AddModifier():
            trait = modifier_trait(ruling)
            for old in replaced_by(creature, trait):
                editing.cure(resolution, creature, old)
            _give(resolution, creature, trait, ruling.rounds)
        case rulings.SetProne(prone=True):
            harm.knock_prone(resolution, creature)
        case rulings.SetProne() if creature.prone:
            creature.prone = False
            resolution.emit(ConditionChanged(creature.id, "prone", False))
        case rulings.SetWound():
            editing.injure(resolution, creature, ruling.part, ruling.now)
        case rulings.AskCheck():
            check = asked_check(creature, ruling.of)
            if ruling.of == "heal" or ruling.of == "concentration":
                roll = resolution.roll_aided(creature, ruling.of, check, ruling.dc)
            else:
                roll = resolution.roll(creature, check, ruling.dc)
            resolution.emit(Checked(creature.id, "asked", roll))


def _give(resolution: Resolution, creature: Creature, trait: Trait, rounds: int) -> None:
    """Rounds run from this place in the order, as a spell's do."""
    # Whoever times a trait is blamed for its damage, so such a trait is timed by its bearer's own turns.
    hurts = any(it.on == "turn-start" for it in trait.sets_off)
    timer = creature if hurts else resolution.state.active
    # It would run out as a turn starts, just before it hurt for the last time.
    until = timer.turns + rounds + hurts
    effects.bestow(
        resolution, creature, Effect(trait, caster=timer.id, until=until) if rounds else Effect(trait)
    )


def _add(resolution: Resolution, ruling: rulings.AddCreature) -> None:
    state = resolution.state
    creature = editing.place(state, unused_id(state, ruling.team), ruling.sheet, ruling.team, ruling.at)
    editing.check_place(state, creature)
    note_places(state)

    def join(initiative: int) -> None:
        editing.reorder(state, creature.id, place_in_order(state, creature, initiative))
        creature.initiative = initiative

    if ruling.initiative is not None:
        join(ruling.initiative)
    resolution.emit(Ruled(ruling, creature.id))
    if ruling.initiative is None:
        roll = resolution.roll(creature, rolls.initiative_check(creature), 0)
        join(roll.total)
        resolution.emit(InitiativeRolled(creature.id, roll))


def _remove(resolution: Resolution, creature: Creature, ruled: Ruled) -> None:
    """It keeps its place in the order, so that what it has timed still runs out."""
    state = resolution.state
    prizes = {it.target for it in state.objectives if it.kind == "carry"}
    for item in [it for it in creature.hands + creature.pack if it.id in prizes]:
        if item in creature.pack:
            creature.pack = without(creature.pack, item)
        else:
            creature.hands = without(creature.hands, item)
        state.ground += (Lying(creature.at, item),)
    state.objectives = tuple(it for it in state.objectives if (it.kind, it.target) != ("slay", creature.id))
    creature.conceded, creature.wind_up = True, None
    cut_short(state, creature)
    resolution.emit(ruled)
    editing.release(resolution, creature.id)
