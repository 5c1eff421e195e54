"""Block, Dodge, Dodge & Roll and Parry: who may try which, and with what chance."""

from game.engine.checks import Check, Modifier, Reason, named
from game.engine.creature import Creature
from game.engine.dice import Spread, damage_spread
from game.engine.events import Defence
from game.engine.gear import Item
from game.engine.questions import DefenceOption
from game.engine.rules import rolls, space, strike
from game.engine.rules.strike import Strike
from game.engine.state import State


def block_check(creature: Creature) -> Check | None:
    if not creature.shields or "shields" not in creature.sheet.trained:
        return None
    modifiers = named(
        rolls.ability(creature, "strength", "agility"),
        rolls.ranks(creature, "blocking"),
        Modifier(max(shield.blocking for shield in creature.shields), "shield", "block"),
    )
    return rolls.relying_on(creature, ("off-arm",), Check("Block", modifiers))


def dodge_check(creature: Creature) -> Check:
    sheet = creature.sheet
    weight = sheet.armour.weight if sheet.armour else "light"
    if weight == "light":
        freedom = (5, "Happy Feet") if "happy-feet" in sheet.feats else (2, "light or no armour")
    else:
        freedom = (2 * (weight == "medium" and "medium-armour-master" in sheet.feats), "Medium Armour Master")
    modifiers = named(
        rolls.ability(creature, "agility"), rolls.ranks(creature, "acrobatics"), Modifier(*freedom, "dodge")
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
    modifiers = named(strike.weapon_ability(creature, weapon), rolls.ranks(creature, "parrying"))
    return rolls.relying_on(creature, strike.arms_for(weapon), Check("Parry", modifiers))


def parrying_power(creature: Creature) -> int:
    weapon = parrying_weapon(creature)
    return max(1, strike.weapon_damage(creature, weapon)[0].most) if weapon else 0


def defences(state: State, blow: Strike) -> dict[Defence, Check]:
    """What the target would be offered against an ordinary hit."""
    target = blow.target
    if not (state.switches.active_defence and target.conscious and target.reaction):
        return {}
    if not space.sees(state, target, blow.attacker):
        return {}
    dodge = dodge_check(target)
    checks: dict[Defence, Check | None] = {
        "block": block_check(target),
        "dodge": dodge,
        "roll": None if target.prone else dodge,
        "parry": None if blow.ranged else parry_check(target),
    }
    return {defence: check for defence, check in checks.items() if check and not check.fails}


def harm_done(spread: Spread, hp: int, less: int = 0) -> tuple[float, float]:
    """The mean damage, and the chance that it fells a creature with `hp`."""
    mean = sum([(amount - less) * chance for amount, chance in spread if amount > less])
    return mean, sum([chance for amount, chance in spread if amount - less > hp >= 0])


def against_critical(checks: dict[Defence, Check]) -> dict[Defence, Check]:
    return {name: rolls.hindered(check, Reason("critical hit", "reaction")) for name, check in checks.items()}


class Outlook:
    """What one hit, ordinary or critical, stands to do to its target under each defence."""

    def __init__(self, blow: Strike, checks: dict[Defence, Check], critical: bool) -> None:
        spread, hp = damage_spread(blow.damage, 1 + critical), blow.target.hp
        self.checks = against_critical(checks) if critical else checks
        self.damage, self.drops = harm_done(spread, hp)
        power = parrying_power(blow.target) if "parry" in checks else 0
        self._parried = [harm_done(spread, hp, power * times) for times in (1, 2) if power]

    def options(self, attack_total: int) -> tuple[DefenceOption, ...]:
        options = []
        for defence, check in self.checks.items():
            chance = check.chance(attack_total)
            damage, drops = (1 - chance) * self.damage, (1 - chance) * self.drops
            if defence == "parry" and chance:
                doubled = check.at_least(20)
                for share, (through, felled) in zip((chance - doubled, doubled), self._parried, strict=True):
                    damage, drops = damage + share * through, drops + share * felled
            stops = (self.damage - damage) / chance if chance else 0.0
            options.append(DefenceOption(defence, check, chance, stops, drops))
        return tuple(options)


def best_defence(options: tuple[DefenceOption, ...]) -> DefenceOption | None:
    """The one that saves most. Never a roll: it is no likelier than a dodge, and a failure costs more."""
    useful = [option for option in options if option.chance > 0 and option.defence != "roll"]
    return max(useful, key=lambda option: option.saves, default=None)
