"""Plans that cast a spell, read a scroll or use a power."""

from collections.abc import Iterable, Iterator
from functools import partial

from game.ai import reaching
from game.ai.veteran import area_magic, boosts, pushing, spell_values
from game.ai.veteran.attacks import odds_in_words
from game.ai.veteran.casting import Casting, Search
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.moves import MoveOption
from game.ai.veteran.plans import Opening, Planner, ScoredAction
from game.engine.checks import objection
from game.engine.commands import Cast, Use, UsePower
from game.engine.grid import Square
from game.engine.queries import what_if
from game.engine.rules import actions, powers, pushes, rolls, space, spells, strike
from game.engine.rules.spells import Magic

_TARGETS = 3
"""On how many a power is tried as an opening."""


def castings(planner: Planner, item: str = "") -> Iterator[None]:
    """Whatever takes the standard action. With `item`, only from that scroll."""
    me = planner.me.creature
    commands: list[Magic] = [
        Use(it.id) for it in me.hands if it.scroll and item in ("", it.id) and planner.handy
    ]
    for spell in () if item else me.spells:
        commands += [Cast(spell.id), Cast(spell.id, depth=True)] if spell.can_upcast else [Cast(spell.id)]
    usable = [Casting(planner, it) for it in commands if not objection(spells.check_means, me, it)]
    for casting in usable + ([] if item else _powers(planner, "standard")):
        for search in _searches(casting):
            planner.search(*search)
        yield
    for casting in _powers(planner, "full-round") if planner.may_move else ():
        for way in (planner.stay, *planner.steps):
            if found := _from(_searches(casting), way.at):
                planner.add(way, max(found, key=lambda it: it.value), whole_turn=True)


def free_power(planner: Planner) -> ScoredAction | None:
    """One that is worth using where it stands, before anything else."""
    usable = _powers(planner, "free") if planner.state.turn.standard else []
    early = [it for it in usable if it.power and not boosts.is_boost(planner.me, it.power)]
    found = [action for it in early for action in _from(_searches(it), planner.me.at)]
    return max(found, key=lambda action: action.value, default=None)


def moving_powers(planner: Planner) -> None:
    """Those that take a move action, as the last thing that it does."""
    for casting in _powers(planner, "move"):
        for search in _searches(casting):
            planner.search(*search)


def power_openings(planner: Planner) -> Iterator[Opening]:
    """The same before its main action, from where it stands or a step away. A push would spoil the aim."""
    me = planner.me

    def worth(use: tuple[MoveOption, ScoredAction]) -> float:
        """The foes whom it is likeliest to attack come first."""
        way, action = use
        prey = [foe.suffers(me.favourite) for foe, _ in action.harms if me.favourite]
        return action.value + planner.squares.value(way.at) - way.toll + max(prey, default=0)

    for casting in _powers(planner, "move") if planner.may_move else ():
        ways = (planner.stay, *planner.steps) if casting.winds_up or not casting.spell.pushes else ()
        searches = list(_searches(casting))
        uses = sorted([(way, action) for way in ways for action in _from(searches, way.at)], key=worth)
        best_for_each = {action.command: (way, action) for way, action in uses}
        for way, action in sorted(best_for_each.values(), key=worth)[
            -1 if casting.option.area else -_TARGETS :
        ]:
            yield _opening(casting, way.at, action)


def _opening(casting: Casting, at: Square, action: ScoredAction) -> Opening:
    me, payload = casting.me, casting.cast_spell.payload
    on_itself = getattr(action.command, "target", None) == me.id
    after = me.become(what_if.affected(me.creature, payload)) if on_itself else me
    # The coming attack counts this round's share of a help to its blows.
    value = action.value - (after.offence - me.offence)
    opening = Opening((action.command,), value, action.words, after, (at,), action.rooted)
    if len(action.harms) != 1 or not (me.favourite and payload.effect):
        return opening
    foe, harm = action.harms[0]
    gain = foe.become(what_if.affected(foe.creature, payload)).suffers(me.favourite) - foe.suffers(
        me.favourite
    )
    return opening._replace(weakens=foe, bonus=harm.hit * gain)


def _powers(planner: Planner, cost: actions.Cost) -> list[Casting]:
    """Trading places is left out, as it is a way to move."""
    state, me = planner.state, planner.me.creature
    return [
        Casting(planner, UsePower(id))
        for id, trait in (powers.granted(me).items() if planner.me.loadout.powers else ())
        if trait.power and trait.power.cost == cost and not trait.power.swaps
        if not powers.is_wasted(me, id)
        if not (powers.turns_to_recharge(me, id) or objection(actions.check_power_timely, state, me, id))
    ]


def _searches(casting: Casting) -> Iterator[Search]:
    if casting.spell.is_area or casting.spell.is_centred:
        return area_magic.searches(casting)
    return _on_friends(casting) if casting.spell.is_friendly else _on_foes(casting)


def _from(searches: Iterable[Search], at: Square) -> list[ScoredAction]:
    """The uses from one square that are worth anything."""
    here = [it for it in searches if it.places is None or at in it.places]
    return [action for search in here for action in search.actions_at(at) if action.value > 0]


def _on_friends(casting: Casting) -> Iterator[Search]:
    state, me, spell = casting.state, casting.me.creature, casting.spell
    for friend in [me] if spell.shape == "self" else state.creatures.values():
        if friend.team != me.team or not friend.alive or space.steps_between(me, friend) > me.speed + 1:
            continue
        own = friend.id == me.id
        places = None if own else reaching.touching_places(state, me, friend)
        if places is not None and places.isdisjoint(casting.planner.reachable):
            continue
        value = spell_values.help_value(
            casting.planner.survey, me if own else friend, casting.cast_spell.payload
        )
        command = casting.aimed(friend.id)
        # With the caster on top of its friend, only the spell's own demands are in question.
        if value > casting.price and not objection(
            spells.check_target, state, me.placed(friend.at), spell, command
        ):
            words = "on itself" if own else f"on {friend.name}"
            yield Search(partial(casting.actions, command=command, value=value, words=words), value, places)


def _on_foes(casting: Casting) -> Iterator[Search]:
    farthest = casting.planner.range + casting.option.reach[-1]
    for foe in casting.planner.survey.foes:
        if space.steps_between(casting.me.creature, foe.creature) > farthest:
            continue
        value, part = spell_values.harm_value(foe, casting.option)
        value += pushes.FALL.mean if casting.spell.pushes else 0
        if value > casting.price:
            command = casting.aimed(foe.id, part=part)
            yield Search(partial(_at_foe, casting, command, foe), value - casting.price + 0.5)


def _at_foe(casting: Casting, command: Magic, foe: Combatant, at: Square) -> Iterator[ScoredAction]:
    planner, state, spell, option = casting.planner, casting.state, casting.spell, casting.option
    there = casting.me.creature.placed(at)
    if space.steps_between(there, foe.creature) > option.reach[-1] or not planner.has_line(at, foe):
        return
    if objection(spells.check_target, state, there, spell, command):
        return
    if option.rolled:
        situation = strike.read_board(state, there, foe.creature, spell)[0]
        harm = foe.harm(
            option, situation, rolls.aided(there, "attack").value, foe.guards_against(state, there)
        )
    else:
        harm = foe.harm(option)
    pushed, fate = pushing.riding(planner.survey, there, foe, harm)
    words = (
        f"at {foe.name} ({odds_in_words(harm)}){fate}" if harm.damage or harm.hit < 1 else f"on {foe.name}"
    )
    yield from casting.actions(at, command, foe.loss(harm) + pushed, words, ((foe, harm),))
