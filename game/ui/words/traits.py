"""Traits and conditions as they are shown. Name, icon and text always come from the entry."""

from collections.abc import Iterable, Sequence

from game.content.descriptions import describe
from game.engine.checks import NamedDice
from game.engine.creature import Creature
from game.engine.dice import Formula
from game.engine.questions import RiderOdds
from game.engine.rules import powers
from game.engine.rules.strike import Strike
from game.engine.spell import Spell
from game.engine.traits import Trait
from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.widgets import Column, Glyph, Span, Text, TextPart, Widget, strong
from game.ui.words.phrasing import counted, number, percent


def trait_colour(trait: Trait, *, timed: bool = True) -> Colour:
    if trait.is_harmful:
        return theme.PROVOCATION
    if trait.on_weapon:
        return theme.GOLD
    return theme.ALLY if timed else theme.REACTION


def with_icon(icon: str, words: str, colour: Colour) -> list[TextPart]:
    """The two stay on one line."""
    return [Glyph(icon, colour), strong(f"\xa0{words}", colour)]


def trait_title(trait: Trait) -> list[TextPart]:
    return with_icon(trait.icon, trait.name, trait_colour(trait, timed=trait.is_condition))


def trait_titles(traits: Iterable[Trait]) -> list[TextPart]:
    return [part for trait in traits for part in (",  ", *trait_title(trait))][1:]


def what_it_does(trait: Trait, power: Formula | None = None) -> str:
    """`power` is the strength at which an effect holds it, if one does."""
    return " ".join(describe(trait, str(power) if power else ""))


def trait_tip(trait: Trait, power: Formula | None = None) -> Widget:
    clauses = what_it_does(trait, power)
    rows = [
        Text(trait_title(trait), 15),
        Text(clauses, 14) if clauses else None,
        *(Text([*trait_title(it), f": {what_it_does(it)}"], 14) for it in dict.fromkeys(trait.gives)),
        Text(trait.text, 13, theme.SECONDARY) if trait.text else None,
    ]
    return Column(rows, gap=3)


def readiness(creature: Creature, trait: Trait) -> str:
    """Of the power that the trait grants."""
    turns = powers.turns_to_recharge(creature, trait.id)
    if not turns:
        return "ready"
    return f"ready in {counted(turns, 'turn')}" if trait.power and trait.power.recharge else "spent"


def landing(creature: Creature, spell: Spell) -> Trait | None:
    """The trait whose wound-up blow this is, if it is one."""
    trait = powers.granted(creature).get(spell.id)
    return trait if trait and trait.power and trait.power.winds_up else None


def added_words(added: NamedDice) -> str:
    """Such as `+2d6 Sneak attack`."""
    formula = added.formula
    return f"{'+' if formula.dice or formula.bonus >= 0 else ''}{number(formula)} {added.label}"


def added_damage(blow: Strike) -> list[list[TextPart]]:
    """What each of the attacker's traits adds to the damage, with its icon."""
    flat = [NamedDice(Formula(bonus=it.value), it.label, it.rule) for it in blow.damage_modifiers]
    lines: list[list[TextPart]] = []
    for trait, _ in blow.attacker.held_traits():
        if parts := [it for it in (*blow.added_dice, *flat) if it.rule == trait.id]:
            whole = parts[0]._replace(formula=sum((it.formula for it in parts), Formula()))
            lines.append(with_icon(trait.icon, added_words(whole), theme.GOLD))
    return lines


def _rider_result(rider: RiderOdds) -> tuple[str, str]:
    """The name and icon of what it leaves behind, or else of its own trait."""
    if effect := rider.payload.effect:
        return effect.name, effect.icon
    if rider.payload.knocks_prone:
        return "Prone", "conditions/prone"
    return rider.trait.name, rider.trait.icon


def rider_words(rider: RiderOdds) -> Span:
    """Such as `Poisoned 36%`."""
    return strong(f"{_rider_result(rider)[0]} {percent(rider.chance)}", theme.PROVOCATION)


def rider_chance(rider: RiderOdds) -> list[TextPart]:
    return with_icon(_rider_result(rider)[1], rider_words(rider).words, theme.PROVOCATION)


def rider_chances(riders: Iterable[RiderOdds]) -> list[list[TextPart]]:
    """Of those that could happen."""
    return [rider_chance(it) for it in riders if it.chance]


def dotted(items: Iterable[Sequence[TextPart]]) -> list[TextPart]:
    """To follow other words on a line."""
    return [part for parts in items for part in (" · ", *parts)]
