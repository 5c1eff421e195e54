"""Rests and cures between battles. Camp sets their prices; the engine says what they do."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.campaign import inventory
from game.campaign.progress import Journey, Progress, recovered
from game.engine.battle import Battle
from game.engine.checks import Refusal
from game.engine.commands import Cast, Command, Ready, Rest, Rite, Surgery, Treat, Use
from game.engine.creature import Creature
from game.engine.dice import Dice, Purpose, SeededDice
from game.engine.events import Checked, Entry
from game.engine.gear import Item
from game.engine.grid import Grid
from game.engine.rules import care, hands, rolls, spells
from game.engine.spell import Spell
from game.engine.state import State, Turn

_FIRESIDE = Grid(("....", "...."))


@dataclass(frozen=True)
class CampAction:
    """One thing that camp offers."""

    name: str
    command: Command
    price: int = 0
    by: str = ""
    patient: str = ""
    """This and `by` are empty for a rest, which everyone takes."""
    item: Item | None = None
    """What it draws on: from `by`'s things if there, and else from the loot."""


class CampForecast(NamedTuple):
    """The party after some care, with every die at its lowest and at its highest."""

    worst: tuple[Creature, ...]
    best: tuple[Creature, ...]
    chance: float | None
    """Of passing its check, if it has one."""


class _Loaded:
    def __init__(self, *, high: bool) -> None:
        self._high = high

    def roll(self, sides: int, purpose: str, need: int | None) -> int:
        # The worst that can follow a failed check is the most damage.
        return sides if self._high or purpose == Purpose.DAMAGE else 1


def rests(journey: Journey) -> list[CampAction]:
    prices = journey.campaign.prices
    return [
        CampAction("Short rest", Rest("short"), prices.short_rest),
        CampAction("Long rest", Rest("long"), prices.long_rest),
    ]


def cures(journey: Journey, patient: Creature) -> list[CampAction]:
    """Whatever the party has that might help this hero, each by whoever is best placed to give it."""
    found: dict[str, CampAction] = {}
    healers = sorted(journey.progress.party, key=lambda h: (not h.conscious, -rolls.heal_check(h).bonus))
    for healer in healers:
        for cure in _cures_by(journey, healer, patient):
            rival = found.get(cure.name)
            if rival is None or (refusal(journey, rival) and not refusal(journey, cure)):
                found[cure.name] = cure
    return sorted(found.values(), key=lambda cure: (cure.price, cure.name))


def _cures_by(journey: Journey, healer: Creature, patient: Creature) -> Iterator[CampAction]:
    prices, by, target = journey.campaign.prices, healer.id, patient.id
    hurt = patient.hp < patient.sheet.max_hp or bool(patient.wounded)

    def helps(spell: Spell | None) -> bool:
        return bool(spell and ((spell.healing and hurt) or (spell.mends and (hurt or patient.disabled))))

    for item in healer.pack + healer.hands + journey.progress.loot:
        if item.uses:
            for part in patient.wounded:
                yield CampAction(
                    f"Bandage the {_spoken(part)}", Treat(target, part, kit=True), 0, by, target, item
                )
        if helps(item.scroll) or (item.potion and hurt and by == target):
            yield CampAction(item.name, Use(item.id, target), 0, by, target, item)
    for spell in filter(helps, healer.spells):
        yield CampAction(spell.name, Cast(spell.id, target), 0, by, target)
        with suppress(Refusal):
            spells.check_slot(healer, spell)
            spells.check_depth(healer, spell)
            yield CampAction(f"{spell.name}, Depthcast", Cast(spell.id, target, depth=True), 0, by, target)
    for part in patient.disabled:
        yield CampAction(f"Surgery on the {_spoken(part)}", Surgery(target, part), prices.surgery, by, target)
    if patient.disabled:
        yield CampAction("Rite of Regeneration", Rite(target), prices.rite, by, target)


def _spoken(part: str) -> str:
    return part.replace("-", " ")


def refusal(journey: Journey, offer: CampAction) -> str | None:
    progress = journey.progress
    needs_camp = offer.command == Rest("long") or isinstance(offer.command, Rite)
    if needs_camp and progress.run and not progress.run.camped:
        return "That takes the safety of a camp. Look for one on the route."
    try:
        best = outlook(progress, offer).best
    except Refusal as refused:
        return refused.reason
    if best == progress.party:
        return "Nobody would be the better for it."
    if offer.price > progress.supplies:
        return f"That takes {offer.price} supplies, and you have {progress.supplies}."
    return None


def outlook(progress: Progress, offer: CampAction) -> CampForecast:
    """Raises Refusal if the rules forbid it."""
    worst, best = replace(progress), replace(progress)
    _carry_out(worst, offer, _Loaded(high=False))
    log = _carry_out(best, offer, _Loaded(high=True))
    checks = (entry.event.roll for entry in log if isinstance(entry.event, Checked))
    return CampForecast(
        worst.party, best.party, next((roll.check.chance(roll.against) for roll in checks), None)
    )


def take(journey: Journey, offer: CampAction) -> list[Entry]:
    """Pay for some care and give it. Returns what happened."""
    if reason := refusal(journey, offer):
        raise Refusal("rest", reason)
    progress, dice = journey.progress, SeededDice(journey.progress.dice)
    log = _carry_out(progress, offer, dice)
    progress.supplies -= offer.price
    progress.dice = dice.state
    return log


def restored(hero: Creature) -> Creature:
    """After a long rest and the Rite, neither of which rolls a die."""
    alone = Progress(0, (hero,), 0)
    _attend(alone, hero.id, hero.id, Rest("long"), _Loaded(high=True))
    if hero.disabled:
        _attend(alone, hero.id, hero.id, Rite(hero.id), _Loaded(high=True))
    return alone.party[0]


def _carry_out(progress: Progress, offer: CampAction, dice: Dice) -> list[Entry]:
    if not offer.by:
        rested = [_attend(progress, hero.id, hero.id, offer.command, dice) for hero in progress.party]
        return [entry for log in rested for entry in log]
    healer = progress.hero(offer.by)
    if not healer.conscious:
        raise Refusal("rest", f"{healer.name} is unconscious.")
    if isinstance(offer.command, Cast) and spells.cast_spell_of(healer, offer.command).overcast:
        raise Refusal("weavestrain", f"{healer.name} is too strained, and will not Overcast in camp.")
    borrowed = isinstance(offer.command, Treat) and care.healers_kit(healer)
    if offer.item and not borrowed and offer.item not in healer.pack + healer.hands:
        inventory.hand_over(progress, offer.item, None, offer.by)
    return _attend(progress, offer.by, offer.patient, offer.command, dice)


def _attend(progress: Progress, by: str, patient: str, command: Command, dice: Dice) -> list[Entry]:
    """Play one command in a battle of the two concerned, the healer's hands emptied for it."""
    healer = progress.hero(by).placed((0, 0))
    held = healer.hands
    healer.hands, healer.pack = (), healer.pack + held
    present = {patient: progress.hero(patient).placed((healer.span, 0)), by: healer}
    battle = Battle(State(_FIRESIDE, present, order=tuple(present), round=1, turn=Turn(by)), dice)
    if isinstance(command, Use):
        battle.send(Ready(command.item))
    battle.send(command)
    after = battle.state.creatures[by].copy()
    for item in filter(None, (hands.find(after.pack, item.id) for item in held)):
        after.hands, after.pack = (*after.hands, item), hands.without(after.pack, item)
    inventory.update(progress, recovered(battle.state.creatures[patient]), recovered(after))
    return battle.log
