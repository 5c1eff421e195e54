"""What a square holds for one who waits on it: blows that will land there, fire, and the company."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from game.ai.veteran import stakes, weights
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.survey import Survey
from game.ai.veteran.threats import MOVE, NextTurnThreat
from game.engine.grid import Square, body, places_covering
from game.engine.rules import defence, space, traits, zones
from game.engine.state import Patch

Footing = dict[Square, dict[str, float]]
"""For each square, what it is worth for each reason. A loss is named as a reason to leave."""


class Peril(NamedTuple):
    loss: float
    name: str
    owner: Combatant | None = None
    """Whose wind-up it is, if it is one."""


def zone_loss(who: Combatant, patch: Patch) -> float:
    return 0.0 if zones.passes_over(patch, who.creature) else who.struck_by(zones.payload_of(patch))


def perils(survey: Survey, who: Combatant, at: Square) -> list[Peril]:
    """What will strike one who is there and does not leave."""
    squares, found = set(body(at, who.span)), []
    for owner in survey.combatants:
        wind_up = owner.creature.wind_up
        if wind_up and wind_up.trait.power and owner is not who and not squares.isdisjoint(wind_up.squares):
            loss = who.struck_by(wind_up.trait.power.payload)
            found.append(Peril(loss, f"{owner.name}'s {wind_up.trait.name}", owner))
    lasting = {it.zone: it for it in zones.under(survey.state, squares) if it.zone.at_turn_start}
    return found + [Peril(zone_loss(who, it), f"the {zone.name.lower()}") for zone, it in lasting.items()]


def unavoidable(survey: Survey, who: Combatant, at: Square) -> float:
    """What those perils would cost one who is put there out of its turn."""
    return sum(
        loss * (stakes.stays(who, weights.LINGERS) if owner and survey.acts_before(who, owner) else 1)
        for loss, _, owner in perils(survey, who, at)
    )


def footing(survey: Survey, threats: Mapping[Combatant, NextTurnThreat], caution: float) -> Footing:
    found: Footing = defaultdict(dict)
    for reason, worth, places in (
        *_perilous(survey),
        *_splashed(survey, caution),
        *_company(survey, threats),
    ):
        for at in places if worth else ():
            found[at][reason] = max(worth, found[at].get(reason, 0), key=abs)
    return dict(found)


_Entry = tuple[str, float, Iterable[Square]]


def _perilous(survey: Survey) -> Iterator[_Entry]:
    me = survey.me
    marked = [it.square for it in survey.state.zones if it.zone.at_turn_start]
    marked += [at for it in survey.combatants if it.creature.wind_up for at in it.creature.wind_up.squares]
    for at in places_covering(marked, me.span):
        for loss, name, _ in perils(survey, me, at):
            yield f"out of {name}", -loss, [at]
    if me.creature.wind_up:
        yield "to let its blow land", weights.DECISIVE, [me.at]


def _splashed(survey: Survey, caution: float) -> Iterator[_Entry]:
    """What it risks by standing so near a friend that one area could catch both."""
    for foe in survey.foes:
        for option in [it for it in foe.options if it.area][-1:]:
            assert option.cast_spell
            spell = option.cast_spell.spell
            spread, far = 2 * max(1, spell.radius), foe.creature.speed + option.reach[-1]
            for ally in survey.allies:
                if space.steps_between(foe.creature, ally.creature) <= far:
                    risk = weights.SPLASH * min(ally.suffers(option), survey.me.suffers(option))
                    places = survey.state.grid.around(ally.at, spread, ally.span)
                    yield "to spread out", -caution * risk, places


def _company(survey: Survey, threats: Mapping[Combatant, NextTurnThreat]) -> Iterator[_Entry]:
    state, me = survey.state, survey.me

    def within(steps: int, other: Combatant) -> frozenset[Square]:
        return places_covering(state.grid.around(other.at, steps, other.span), me.span)

    for other in (*survey.allies, *survey.foes):
        friendly = other.team == me.team
        for bearer, led in ((other, me), (me, other)) if friendly else ():
            for trait in bearer.creature.traits_about("aura"):
                assert trait.aura
                gain = stakes.aura_gain(led, trait.aura) * (weights.PROSPECT if led is me else 1)
                yield f"to keep near {other.name}", gain, within(trait.aura.steps, other)
        if friendly and me.creature.allowed("guard"):
            yield f"to shield {other.name}", _shielding(survey, other, threats), within(1, other)
        for bearer, victim in ((other, me), (me, other)):
            for rider in traits.riders(bearer.creature, "fall"):
                if rider.clause.shape == "around":
                    falls = min(1.0, weights.TARGETED * bearer.exposure / (1 + bearer.hp))
                    worth = falls * victim.struck_by(rider.payload) * (-1 if victim.team == me.team else 1)
                    reason = f"to take {other.name} with it" if worth > 0 else f"away from {other.name}"
                    yield reason, worth, within(rider.clause.range, other)
            for rider in traits.riders(bearer.creature, "turn-start"):
                if (shape := rider.clause.shape) == "around" or (shape == "allies" and friendly):
                    healing, missing = rider.payload.healing, victim.creature.sheet.max_hp - victim.hp
                    loss = victim.struck_by(rider.payload) - weights.HIT_POINT * min(
                        missing, healing.mean if healing else 0
                    )
                    worth = loss * (-1 if victim.team == me.team else 1)
                    reason = f"{'to keep near' if worth > 0 else 'away from'} {other.name}"
                    yield reason, worth, within(rider.clause.range, other)


def _shielding(survey: Survey, ally: Combatant, threats: Mapping[Combatant, NextTurnThreat]) -> float:
    """What its Block would spare a friend."""
    block, spared = defence.ward_check(survey.state, survey.me.creature.placed(ally.at), ally.creature), [0.0]
    for foe in survey.foes if block else ():
        option, (melee, view, _) = foe.favourite, threats[foe].on(ally)[1]
        if block and option and option.rolled and (melee >= MOVE if option.melee else view):
            spared.append(
                ally.loss(ally.harm(option, guards=())) - ally.loss(ally.harm(option, guards=(block,)))
            )
    return weights.TARGETED * max(spared)
