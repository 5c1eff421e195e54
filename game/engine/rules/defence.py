"""Block, Dodge, Dodge & Roll and Parry: who may try which, and with what chance."""

from game.engine.checks import Check, Modifier, Reason, named
from game.engine.commands import AidKind
from game.engine.creature import Creature
from game.engine.events import Defence
from game.engine.gear import Item
from game.engine.questions import DefenceOption
from game.engine.rules import outcomes, rolls, space, strike, traits
from game.engine.rules.outcomes import Outcome
from game.engine.rules.strike import Strike
from game.engine.state import State

SKILLS: dict[Defence, AidKind] = {
    "block": "blocking",
    "dodge": "acrobatics",
    "roll": "acrobatics",
    "parry": "parrying",
}


def block_check(creature: Creature) -> Check | None:
    if not creature.shields or "shields" not in creature.sheet.trained:
        return None
    modifiers = named(
        rolls.ability(creature, "strength", "agility"),
        rolls.ranks(creature, "blocking"),
        Modifier(max(shield.blocking for shield in creature.shields), "shield", "block"),
        *traits.modifiers(creature, "block"),
        rolls.aided(creature, "blocking"),
    )
    return rolls.relying_on(creature, ("off-arm",), Check("Block", modifiers))


def dodge_check(creature: Creature) -> Check:
    sheet = creature.sheet
    weight = sheet.armour.weight if sheet.armour else "light"
    modifiers = named(
        rolls.ability(creature, "agility"),
        rolls.ranks(creature, "acrobatics"),
        Modifier(2 if weight == "light" else 0, "light or no armour", "dodge"),
        *traits.modifiers(creature, "dodge"),
        rolls.aided(creature, "acrobatics"),
    )
    disadvantage = (Reason("heavy armour", "dodge"),) if weight == "heavy" else ()
    return rolls.relying_on(creature, ("legs",), Check("Dodge", modifiers, disadvantage=disadvantage))


def parrying_weapon(creature: Creature) -> Item | None:
    weapon = creature.held_weapon
    return weapon if weapon and not weapon.is_ranged and weapon.id in creature.sheet.trained else None


def parry_check(creature: Creature) -> Check | None:
    weapon = parrying_weapon(creature)
    if weapon is None:
        return None
    modifiers = named(
        strike.weapon_ability(creature, weapon),
        rolls.ranks(creature, "parrying"),
        *traits.modifiers(creature, "parry"),
        rolls.aided(creature, "parrying"),
    )
    return rolls.relying_on(creature, strike.arms_for(weapon), Check("Parry", modifiers))


def parrying_power(creature: Creature) -> int:
    weapon = parrying_weapon(creature)
    return max(1, strike.weapon_damage(creature, weapon)[0].most) if weapon else 0


def can_react(creature: Creature) -> bool:
    return creature.reaction and creature.can_act and not creature.forbidden("reactions")


def defences(state: State, blow: Strike) -> dict[Defence, Check]:
    """What the target would be offered against an ordinary hit."""
    offered = state.switches.active_defence and space.line_between(state, blow.target, blow.attacker)
    return defences_in_the_open(blow) if offered else {}


def defences_in_the_open(blow: Strike) -> dict[Defence, Check]:
    """As `defences`, with active defence on and no wall between."""
    target = blow.target
    if not can_react(target) or not space.makes_out(target, blow.attacker):
        return {}
    dodge = dodge_check(target)
    checks: dict[Defence, Check | None] = {
        "block": block_check(target),
        "dodge": dodge,
        "roll": None if target.prone or target.forbidden("moving") else dodge,
        "parry": None if blow.ranged else parry_check(target),
    }
    return {defence: check for defence, check in checks.items() if check and not check.fails}


def against_a_miss(state: State, blow: Strike) -> dict[Defence, Check]:
    offered = defences(state, blow) if state.switches.reactions == "any-attack" else {}
    return {"roll": offered["roll"]} if "roll" in offered else {}


def ward_check(state: State, guard: Creature, target: Creature) -> Check | None:
    """The Block that it could make for another, against an attacker whom it sees."""
    if not (guard.team == target.team and space.engages(guard, target) and guard.allowed("guard")):
        return None
    able = state.switches.active_defence and target.conscious and can_react(guard)
    check = block_check(guard) if able else None
    return check if check and not check.fails else None


def guard_check(state: State, guard: Creature, blow: Strike) -> Check | None:
    """The Block that it could make for the target of a hit, if any."""
    check = ward_check(state, guard, blow.target)
    return check if check and space.sees(state, guard, blow.attacker) else None


def guards(state: State, blow: Strike) -> dict[str, Check]:
    """Who would be asked to block an ordinary hit for its target, in order."""
    return {it.id: check for it in state.in_order() if (check := guard_check(state, it, blow))}


def against_critical(checks: dict[Defence, Check]) -> dict[Defence, Check]:
    return {name: rolls.hindered(check, Reason("critical hit", "reaction")) for name, check in checks.items()}


def parried_amounts(blow: Strike, checks: dict[Defence, Check]) -> tuple[int, ...]:
    """What may be taken off the damage of a hit that gets through."""
    power = parrying_power(blow.target) if "parry" in checks else 0
    return (0, power, 2 * power) if power else (0,)


class HitOutlook:
    """What one hit, ordinary or critical, stands to do to its target under each defence."""

    def __init__(self, checks: dict[Defence, Check], by_parried: dict[int, Outcome]) -> None:
        """`by_parried` is what the hit does when whole, when parried, and when parried with a natural 20."""
        self.checks, self._outcomes, self._power = checks, by_parried, max(by_parried) // 2
        self.damage, self.drops = by_parried[0].damage, by_parried[0].drops

    @classmethod
    def of(cls, blow: Strike, checks: dict[Defence, Check], critical: bool) -> "HitOutlook":
        by_parried = {
            less: outcomes.damage_of_hit(blow, critical, less) for less in parried_amounts(blow, checks)
        }
        return cls(against_critical(checks) if critical else checks, by_parried)

    def options(self, attack_total: int) -> tuple[DefenceOption, ...]:
        options = []
        for defence, check in self.checks.items():
            chance, damage, drops = check.chance(attack_total), 0.0, 0.0
            for parried, share in self._past(defence, check, chance):
                outcome = self._outcomes[parried]
                damage, drops = damage + share * outcome.damage, drops + share * outcome.drops
            stops = (self.damage - damage) / chance if chance else 0.0
            options.append(DefenceOption(defence, check, chance, stops, drops))
        return tuple(options)

    def past(self, option: DefenceOption | None) -> list[tuple[int, float]]:
        """The ways in which the hit gets past a defence: what is parried of it, and the chance."""
        return self._past(option.defence, option.check, option.chance) if option else [(0, 1.0)]

    def _past(self, defence: Defence, check: Check, chance: float) -> list[tuple[int, float]]:
        if defence != "parry" or not chance:
            return [(0, 1 - chance)]
        doubled = check.at_least(20)
        return [(0, 1 - chance), (self._power, chance - doubled), (2 * self._power, doubled)]


def best_defence(options: tuple[DefenceOption, ...]) -> DefenceOption | None:
    """The one that saves most. Never a roll: it is no likelier than a dodge, and a failure costs more."""
    useful = [option for option in options if option.chance > 0 and option.defence != "roll"]
    return max(useful, key=lambda option: option.saves, default=None)
