"""The limits of a game master's rulings, and the traits and checks that they stand for."""

import string
from itertools import chain, count
from typing import cast, get_args

from game.engine import rulings
from game.engine.checks import Check, Refusal, named
from game.engine.creature import Creature, Team
from game.engine.dice import Formula
from game.engine.rules import doors, rolls, traits
from game.engine.rulings import LEAST_HP, MOST_BONUS, MOST_LETTERS, MOST_ROUNDS, Modified, Ruling, Tested
from game.engine.sheet import Skill
from game.engine.state import State, Turn
from game.engine.traits import Ability, Addition, Save, Stat, Trait

RULE = "game-master"
MOST_EFFECTS = 30

_CHECKS: tuple[Stat, ...] = ("block", "dodge", "parry", "concentration", "heal", "manoeuvre")
MODIFIED: dict[Modified, str] = {
    "attack": "attack rolls",
    "ac": "AC",
    "damage": "damage",
    "saves": "saves",
    "fortitude": "Fortitude",
    "reflex": "Reflex",
    "will": "Will",
    "checks": "checks",
    "speed": "speed",
}
_SEVERAL: dict[Modified, tuple[Stat, ...]] = {"saves": get_args(Save), "checks": _CHECKS}
_SKILLS: dict[Skill, tuple[Ability, ...]] = {
    "acrobatics": ("agility",),
    "blocking": ("strength", "agility"),
    "parrying": ("strength", "agility"),
}


def modifier_trait(ruling: rulings.AddModifier) -> Trait:
    """Traits count once by their ids, so the id tells apart any two that should both count."""
    words, stats = MODIFIED[ruling.on], _SEVERAL.get(ruling.on) or (cast(Stat, ruling.on),)
    name, amount = ruling.name.strip(), f"{ruling.bonus:+} to {words}".replace("-", "−")
    return Trait(
        f"{RULE}:{ruling.on}{ruling.bonus:+}:{name}",
        name,
        icon="ui/armour" if ruling.on == "ac" else "dice/d20",
        text=f"{amount}, by the game master's ruling.",
        adds=(Addition(stats, Formula(bonus=ruling.bonus)),),
        gained=f"has {amount} ({name})",
        lost=f"no longer has {amount} ({name})",
    )


def is_modifier(id: str) -> bool:
    """Whether a trait's id, or the rule that a number cites, is that of a named modifier."""
    return id.startswith(f"{RULE}:")


def replaced_by(creature: Creature, new: Trait) -> list[Trait]:
    """Its modifiers of the same name on the same number."""
    held = [it.trait for it in creature.effects if is_modifier(it.trait.id)]
    return [
        it for it in held if it.name.casefold() == new.name.casefold() and it.adds[0].to == new.adds[0].to
    ]


def asked_check(creature: Creature, of: Tested) -> Check:
    if of == "fortitude" or of == "reflex" or of == "will":
        return rolls.saving_throw(creature, of)
    if of == "heal":
        return rolls.heal_check(creature)
    if of == "concentration":
        return rolls.concentration_check(creature)
    # No trait names these, so only what adds to every check adds to them.
    first, *rest = (traits.modifiers(creature, stat) for stat in _CHECKS)
    general = [it for it in first if all(it in others for others in rest)]
    if of == "acrobatics" or of == "blocking" or of == "parrying":
        own = [rolls.ability(creature, *_SKILLS[of]), rolls.ranks(creature, of)]
    else:
        own = [rolls.ability(creature, of)]
    return Check(of.title(), named(*own, *general))


def unused_id(state: State, team: Team) -> str:
    """A letter in the case that a drill would give that team."""
    letters = string.ascii_uppercase if team == "blue" else string.ascii_lowercase
    ids = chain(letters, (f"{letters[0]}{number}" for number in count(2)))
    return next(id for id in ids if id not in state.creatures)


def place_in_order(state: State, creature: Creature, initiative: int) -> int:
    """How many of the others would go before it. Ties go to Agility, and then to those already there."""
    others, rank = [it for it in state.in_order() if it is not creature], (initiative, creature.sheet.agility)
    return next((i for i, it in enumerate(others) if (it.initiative, it.sheet.agility) < rank), len(others))


def subject_of(state: State, ruling: Ruling) -> Creature | None:
    """The creature that it names, if it names one."""
    who = getattr(ruling, "who", None)
    return None if who is None else state.creature(who, RULE)


def check(state: State, ruling: Ruling) -> None:
    """All but whether a creature has room, which shows once the change has been tried."""
    if state.outcome:
        raise Refusal(RULE, "The battle is over.")
    if isinstance(ruling, rulings.SetDoor):
        doors.check_change(state, ruling.door, ruling.beyond, is_open=ruling.is_open)
    elif isinstance(ruling, rulings.AddCreature):
        _within("An initiative", ruling.initiative or 0, -MOST_BONUS, MOST_BONUS)
        _on_board(state, ruling.at)
    elif creature := subject_of(state, ruling):
        _check_present(creature, ruling)
        _check_numbers(state, creature, ruling)
        _check_sense(state, creature, ruling)


def _check_present(creature: Creature, ruling: Ruling) -> None:
    if creature.conceded:
        raise Refusal(RULE, f"{creature.name} has left the battle.")
    from_afar = rulings.RemoveCreature | rulings.SetInitiative | rulings.TakeOver | rulings.HandBack
    if creature.absent and not isinstance(ruling, from_afar):
        raise Refusal("latecomer", f"{creature.name} has not arrived.")


def _check_numbers(state: State, creature: Creature, ruling: Ruling) -> None:
    match ruling:
        case rulings.SetHp():
            _within(f"{creature.name}'s HP", ruling.hp, LEAST_HP, creature.max_hp)
        case rulings.MoveCreature():
            _on_board(state, ruling.to)
        case rulings.SetInitiative():
            _within("An initiative", ruling.initiative, -MOST_BONUS, MOST_BONUS)
        case rulings.AskCheck():
            _within("A DC", ruling.dc, 0, MOST_BONUS)
        case rulings.TakeOver():
            _check_name("A player's name", ruling.person)
        case rulings.AddModifier():
            check_modifier(ruling)
        case rulings.SetCondition():
            _within("The number of rounds", ruling.rounds, 0, MOST_ROUNDS)


def check_modifier(ruling: rulings.AddModifier) -> None:
    _within("A modifier", ruling.bonus, -MOST_BONUS, MOST_BONUS)
    if not ruling.bonus:
        raise Refusal(RULE, "A modifier of 0 changes nothing.")
    _within("The number of rounds", ruling.rounds, 0, MOST_ROUNDS)
    _check_name("A modifier's name", ruling.name)


def _check_sense(state: State, creature: Creature, ruling: Ruling) -> None:
    name = creature.name
    match ruling:
        case rulings.SetInitiative() if creature is state.active:
            later = place_in_order(state, creature, ruling.initiative) - state.order.index(creature.id)
            if later < 0:
                raise Refusal("initiative", f"{name} is acting. Move it up once its turn has ended.")
            if later and (state.turn.actions < Turn().actions or state.turn.stepped):
                raise Refusal("initiative", f"{name} has begun to act, so its turn cannot be delayed.")
        case rulings.SetCondition() if ruling.trait.on_weapon:
            raise Refusal(RULE, f"{ruling.trait.name} is on a weapon, and only its spell gives or ends it.")
        case rulings.SetCondition(holds=False):
            if not creature.under(ruling.trait.id):
                raise Refusal(RULE, f"{name} does not have {ruling.trait.name}.")
        case rulings.SetCondition() if not (creature.conscious or ruling.trait.lingers):
            raise Refusal(RULE, f"{ruling.trait.name} does not stay on the fallen.")
        case rulings.SetCondition() | rulings.AddModifier() if len(creature.effects) >= MOST_EFFECTS:
            raise Refusal(RULE, f"The limit is {MOST_EFFECTS} conditions and modifiers on one creature.")
        case rulings.SetProne(prone=False) if not creature.conscious:
            raise Refusal(RULE, f"{name} has fallen, and cannot stand.")
        case rulings.AskCheck() if not creature.alive:
            raise Refusal(RULE, f"{name} is dead.")
        case rulings.HandBack() if not creature.taken_by:
            raise Refusal(RULE, f"{name} has not been taken over.")


def _within(what: str, number: int, least: int, most: int) -> None:
    if not least <= number <= most:
        raise Refusal(RULE, f"{what} must be from {least} to {most}.".replace(" -", " −"))


def _on_board(state: State, square: tuple[int, int]) -> None:
    if square not in state.grid:
        raise Refusal("terrain", "That square is off the map.")


def _check_name(what: str, name: str) -> None:
    if not 1 <= len(name.strip()) <= MOST_LETTERS or len(name.splitlines()) > 1:
        raise Refusal(RULE, f"{what} must be one line of 1 to {MOST_LETTERS} characters.")
