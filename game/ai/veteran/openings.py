"""Standing up, escaping, loading, and changing what is in hand."""

from collections.abc import Iterator
from dataclasses import replace

from game.ai import reaching
from game.ai.veteran import footing, rearming, spell_values, weights
from game.ai.veteran.plans import Opening
from game.ai.veteran.square_values import SquareValues
from game.ai.veteran.survey import Survey
from game.engine.checks import objection
from game.engine.commands import Escape, Give, Load, Stand, Stow
from game.engine.creature import Creature
from game.engine.rules import actions, effects, hands, manoeuvres, space
from game.engine.state import State


def openings(squares: SquareValues) -> Iterator[Opening]:
    state, me = squares.survey.state, squares.survey.me
    creature, weapon = me.creature, me.creature.held_weapon
    if holds := effects.ended_by(creature.effects, "escape"):
        free = me.become(replace(creature, effects=tuple(it for it in creature.effects if it not in holds)))
        worth = weights.FREEDOM + weights.REFIT * me.gain(free)
        worth += sum([it.loss for it in footing.perils(squares.survey, me, me.at)])
        chance = manoeuvres.escape_contest(creature).chance
        yield Opening((Escape(),), chance * worth, f"struggles to get free ({chance:.0%})", me)
    if creature.prone:
        standing = me.become(replace(creature, prone=False))
        yield Opening((Stand(),), 2 + weights.REFIT * max(0.0, me.gain(standing)), "stands up", standing)
    if weapon and not weapon.loaded:
        loaded = creature.copy()
        hands.change(loaded, weapon, replace(weapon, loaded=True))
        yield Opening((Load(),), weights.LOADED * me.offence, "loads", me.become(loaded))
    if objection(actions.check_handy, creature, "ready"):
        return
    yield from _gifts(squares.survey)
    thirsty = 2 * me.hp <= creature.sheet.max_hp or fallen_friends(state, creature)
    for item in {item.id: item for item in reversed(creature.pack)}.values():
        if item.weapon or item.shield or item.scroll or (item.potion and thirsty):
            yield from rearming.readying(state, me, item)
    yield from rearming.picking_up(state, me)
    if len(me.loadout.spells) < len(creature.spells):
        for item in creature.hands:
            if item.hands and not item.weapon:
                after = me.become(replace(creature, hands=hands.without(creature.hands, item)))
                yield Opening((Stow(item.id),), rearming.worth(me, after), "frees a hand for spells", after)
    if (task := squares.task) and task.fetch:
        words = "hands the prize over" if isinstance(task.fetch, Give) else "takes the prize"
        yield Opening((task.fetch,), weights.DECISIVE / 2, words, me, task.places)


def fallen_friends(state: State, me: Creature) -> list[Creature]:
    """Those who are alive, and within a move."""
    fallen = [it for it in state.creatures.values() if it.team == me.team and it.alive and not it.conscious]
    return [it for it in fallen if space.steps_between(me, it) <= me.speed + 1]


def _gifts(survey: Survey) -> Iterator[Opening]:
    """From its pack: a weapon for a friend who has none, or a potion for one who needs it more."""
    state, me = survey.state, survey.me
    for ally in survey.allies if me.creature.pack else ():
        friend = ally.creature
        if space.steps_between(me.creature, friend) > 2 or objection(actions.check_handy, friend, "ready"):
            continue
        unarmed = not (friend.spells or any(it.weapon for it in friend.hands + friend.pack))
        needy = 3 * ally.hp <= friend.sheet.max_hp and not any(it.potion for it in friend.hands + friend.pack)
        for item in dict.fromkeys(me.creature.pack):
            if item.weapon and unarmed and me.creature.weapons and not hands.no_room(friend, item):
                value = rearming.worth(ally, ally.become(replace(friend, hands=(*friend.hands, item))))
            elif item.potion and needy and 2 * me.hp > me.creature.sheet.max_hp:
                value = weights.PROSPECT * spell_values.healing(survey, friend, item.potion) - rearming.FUSS
            else:
                continue
            words, places = (
                f"gives {ally.name} the {item.name.lower()}",
                reaching.touching_places(state, me.creature, friend),
            )
            yield Opening((Give(item.id, ally.id),), value, words, me, places)
