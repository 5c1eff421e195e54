"""Verdicts on what is no attack roll: manoeuvres, pushes, zones, a turn's start, and whatever ends."""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from game.engine import events
from game.engine.checks import Modifier, Reason, objection
from game.engine.commands import Escape, Shove, Trip
from game.engine.creature import Creature
from game.engine.events import Entry
from game.engine.grid import Square, square_name
from game.engine.queries import why
from game.engine.queries.why import Topic, Verdict, either
from game.engine.queries.why_traits import QUESTION, acted, nothing_to_do, resistances, verdict
from game.engine.queries.why_walls import barrier_on
from game.engine.rules import actions, areas, effects, manoeuvres, pushes, space, traits, zones
from game.engine.state import State
from game.engine.traits import DamageKind, Trait

GROUND, ENDS = "Does a zone act?", "What ends?"
_BARRIERS = {"wall": "A wall", "door": "A closed door", "obstacle": "An obstacle", "pit": "A pit"}


def topics(log: Sequence[Entry], index: int) -> Iterator[Topic]:
    """What there is to say of one entry. `log` runs on as far as what follows from it."""
    state = log[index].state
    yield _traits(log, index)
    match log[index].event:
        case events.Declared(who, Shove() | Trip() | Escape() as command):
            if not objection(actions.check_possible, state, state.creatures[who], command):
                yield Topic("What is rolled?", tuple(_contest(state, state.creatures[who], command)))
        case events.Collided() as crash:
            yield Topic("What stops the push?", (_collision(state, crash),))
        case events.Moved(who, origin, to):
            entered = zones.newly_entered(state.creatures[who], origin, to)
            yield _zones(log, index, state, who, entered, f"It enters {square_name(to)}.")
        case events.ZoneChanged(_, squares, "laid"):
            for it in areas.standing_in(state, squares):
                yield _zones(log, index, state, it.id, set(squares) & {*it.squares}, "It is laid under it.")
        case events.TurnStarted(who):
            creature = state.creatures[who]
            if creature.wind_up:
                words = "Nothing has called it off, so it falls on the marked squares."
                yield Topic(ENDS, (verdict(creature, creature.wind_up.trait, True, words, "Lands"),))
            yield _zones(log, index, log[-1].state, who, creature.squares, "Its turn starts there.")
        case events.CalledOff(who, trait):
            yield Topic(ENDS, (_called_off(state.creatures[who], trait),))
        case events.ConditionChanged(who, _, False, Trait() as trait) if state.creatures[who].conscious:
            yield Topic(
                ENDS, (verdict(state.creatures[who], trait, True, _ending(log, index, who, trait), "Ends"),)
            )


def _sum(modifiers: Sequence[Modifier]) -> str:
    return ", ".join(f"{it.value:+} {it.label}" for it in modifiers).replace("-", "−")


def _contest(state: State, actor: Creature, command: Shove | Trip | Escape) -> Iterator[Verdict]:
    if isinstance(command, Escape):
        odds, rule = manoeuvres.escape_contest(actor), "escape"
    else:
        odds, rule = manoeuvres.contest(state, actor, command), "manoeuvre"
    check = odds.check
    words = f"{_sum(check.modifiers) or 'No bonus'}. It wins {odds.chance:.0%} of the time"
    if isinstance(command, Shove):
        words += f", and pushes two squares {odds.wide_chance:.0%}"
    words += "".join(f". Disadvantage: {it.text}" for it in check.disadvantage)
    yield Verdict(actor.id, False, f"d20 {check.bonus:+}".replace("-", "−"), Reason(f"{words}.", rule))
    if isinstance(command, Escape):
        hold = odds.defence[0].label
        words = "The DC of the save that held it."
        yield Verdict(
            actor.id, False, f"DC {odds.dc}", Reason(words, rule), about=hold, icon="commands/escape"
        )
    else:
        words = f"{_sum(odds.defence).removeprefix('+')}. It has no Reaction to this."
        yield Verdict(command.target, False, f"DC {odds.dc}", Reason(words, rule))


def _collision(state: State, crash: events.Collided) -> Verdict:
    target = state.creatures[crash.who]
    what = _BARRIERS.get(crash.met) or space.standing_at(state, target, crash.place)[0].name
    edges = state.grid.edges_met(target.at, target.span, crash.place)
    what = barrier_on(state.grid, edges[0]) if edges else what
    dice = pushes.damage_at(target, crash.met)
    result = f"it takes {dice}" if dice else "it flies, so the push just ends"
    floored = " and is prone where it stands" if pushes.floors(target, crash.met) else ""
    words = f"{what} keeps it from {square_name(crash.place)}: {result}{floored}."
    return Verdict(target.id, True, "Stopped", Reason(words, "push"))


def _zones(
    log: Sequence[Entry], index: int, state: State, who: str, squares: Collection[Square], cause: str
) -> Topic:
    """`state` has the zones in question."""
    before, found = log[index].state, []
    creature = before.creatures[who]

    def stays(entry: Entry) -> bool:
        return not (isinstance(entry.event, events.Moved) and entry.event.who == who)

    later = [entry.event for entry in takewhile(stays, log[index + 1 :])]
    for zone, patch in {patch.zone: patch for patch in zones.under(state, squares)}.items():
        acts = events.ZoneActed(who, zone) in later
        if acts:
            words = f"{cause} Its own movement ends, and the trap is gone." if zone.trap else cause
        elif isinstance(log[index].event, events.TurnStarted) and not zone.at_turn_start:
            words = "It acts only on one who enters."
        elif patch.team == creature.team:
            words = f"It spares the {patch.team} team."
        elif zone.spares_fliers and creature.flies:
            words = f"{creature.name} is flying."
        elif creature.conscious and not zones.heeds(before, creature, patch):
            words = f"It has acted on {creature.name} once in this turn."
        elif creature.conscious and effects.changes_nothing(zone.payload, creature, creature):
            words = nothing_to_do(zone.payload, creature)
        else:
            words = "It acts only on the conscious."
        word = "Acts" if acts else "Does not act"
        found.append(Verdict(who, acts, word, Reason(words, "zone"), about=zone.name, icon="ui/warning"))
    return Topic(GROUND, tuple(found))


def _called_off(creature: Creature, trait: Trait) -> Verdict:
    cause = "has left its square"
    if not creature.conscious:
        cause = "has fallen"
    elif ban := creature.forbidden("actions"):
        cause = f"is {ban.name.lower()}"
    elif creature.prone:
        cause = "is prone"
    return verdict(creature, trait, True, f"{creature.name} {cause}.", "Called off")


def _ending(log: Sequence[Entry], index: int, who: str, trait: Trait) -> str:
    state = log[index].state
    bearer = state.creatures[who].copy()
    earlier = (it for entry in reversed(log[:index]) for it in entry.state.creatures[who].effects)
    bearer.effects = tuple(it for it in earlier if it.trait == trait)[:1]
    for effect in effects.slipped(state, bearer):
        if holder := state.creatures.get(effect.holder or ""):
            return f"{holder.name} no longer threatens it. {why.no_threat(state, holder, bearer).text}"
        return f"No {effect.source.lower() or 'zone'} is under it now."
    for entry in reversed(log[:index]):
        match entry.event:
            case events.TurnStarted():
                break
            case events.Checked(purpose="escape") if "escape" in trait.ends_on:
                return "It has broken free."
            case events.Moved(gait="pushed") if "push" in trait.ends_on:
                return "A push that moves it frees it."
            case events.Damaged() if "damage" in trait.ends_on:
                return "Any damage ends it."
            case events.Healed() if "healing" in trait.ends_on:
                return "Any healing ends it."
            case events.Declared() | events.AttackRolled() if "attacking" in trait.ends_on:
                return "Attacking ends it."
    return "Its time has run out."


def _traits(log: Sequence[Entry], index: int) -> Topic:
    """What traits make of anything but an attack roll."""
    event, state = log[index].event, log[index].state
    found: list[Verdict] = []
    if isinstance(event, events.TurnStarted):
        found += _turn_start(log, index, state.creatures[event.who])
    elif isinstance(event, events.TraitSpread) and not (bearer := state.creatures[event.who]).conscious:
        found.append(verdict(bearer, event.trait, True, f"{bearer.name} has fallen.", "Acts"))
    elif isinstance(event, events.Damaged) and (kind := _kind_of_payload(log, index)):
        victim = state.creatures[event.who]
        evaded = [
            it for it in victim.traits_about("half-damage") if Reason(it.name, it.id) in event.changed_by
        ]
        found += [verdict(victim, it, True, "It made its save, so it takes no damage.") for it in evaded]
        found += () if evaded else resistances(victim, kind, frozenset())
    return Topic(QUESTION, tuple(found))


def _kind_of_payload(log: Sequence[Entry], index: int) -> DamageKind | None:
    """Of the damage at `index`, if a spell, a power or a zone dealt it with no attack roll."""
    for entry in reversed(log[:index]):
        match entry.event if entry.depth == log[index].depth else None:
            case events.SpellReleased(spell=spell):
                return spell.look
            case events.ZoneActed(zone=zone):
                return zone.payload.look
            case events.AttackRolled() | events.Collided() | events.TraitActed() | events.TraitSpread():
                break
            case events.Declared() | events.SpellBegun():
                break
    return None


def _turn_start(log: Sequence[Entry], index: int, creature: Creature) -> Iterator[Verdict]:
    # The turn's start has wiped out what it had suffered.
    after = log[-1].state.creatures[creature.id]
    suffered = log[max(0, index - 1)].state.creatures[creature.id].suffered + after.suffered
    for trait, clause, _ in traits.riders(creature, "turn-start"):
        if acted(log[index:], creature, trait):
            yield verdict(creature, trait, True, "Its turn starts.", "Acts")
        elif stopped := [kind for kind in clause.stopped_by if kind in suffered]:
            words = f"It has taken {either(stopped)} damage since its last turn started."
            yield verdict(creature, trait, False, words, "Stopped")
        elif after.conscious and any(it == trait for it, _ in after.held_traits()):
            words = (
                nothing_to_do(clause.payload, creature)
                if clause.shape == "self"
                else "Nobody is in its reach."
            )
            yield verdict(creature, trait, False, words)
