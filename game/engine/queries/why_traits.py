"""Why a trait did or did not apply to a blow. Its clauses are read, so a player's own is explained too.

Every yes and no comes from the function that the rule itself calls, or from the log.
"""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

from game.engine import events
from game.engine.checks import Reason
from game.engine.creature import Creature
from game.engine.dice import NOTHING, Formula
from game.engine.events import Entry
from game.engine.gear import UNARMED, Item
from game.engine.queries.why import Need, Topic, Verdict, either
from game.engine.rules import defence, resistance, space, strike, threat
from game.engine.rules.strike import Situation, Strike
from game.engine.state import State
from game.engine.traits import Clause, DamageKind, Fact, Payload, Stat, Trait, Waiver

QUESTION = "Which traits apply?"
FACTS: dict[Fact, str] = {
    "melee": "a melee attack",
    "ranged": "a ranged attack",
    "weapon": "a weapon or a fist",
    "armed": "a weapon",
    "flanking": "a flank",
    "charging": "a charge",
    "opportunity": "an attack of opportunity",
    "leaving": "an attack for leaving a square",
    "prepared": "a prepared attack",
    "unseen": "an unseen attacker",
    "target-prone": "a prone target",
    "target-helpless": "a target that cannot act",
    "target-blinded": "a blinded target",
    "target-lighter": "a target with less bulk",
    "light-armour": "light or no armour",
    "medium-armour": "medium armour",
    "heavy-armour": "heavy armour",
}
_STATS: dict[Stat, str] = {"attack": "to hit", "damage": "damage", "ac": "AC"}


def verdict(bearer: Creature, trait: Trait, holds: bool, words: str, word: str = "") -> Verdict:
    word = word or ("Applies" if holds else "Does not apply")
    return Verdict(bearer.id, holds, word, Reason(words, trait.id), about=trait.name, icon=trait.icon)


def _lack(clause: Clause, facts: Set[Fact]) -> str:
    missing = [FACTS[fact] for fact in clause.when if fact not in facts]
    wanted = " and ".join(missing) or either([FACTS[fact] for fact in clause.when_any])
    return f"It needs {wanted}."


def _by_clauses(
    bearer: Creature, trait: Trait, clauses: Sequence[Clause], facts: Set[Fact], does: str
) -> Verdict:
    """`does` is empty if the rule passed it over."""
    facts = bearer.sheet.facts | facts
    met = [clause for clause in clauses if clause.holds(facts)]
    if not does:
        return verdict(
            bearer, trait, False, "A stronger one counts instead." if met else _lack(clauses[0], facts)
        )
    true = dict.fromkeys(fact for it in met for fact in (*it.when, *it.when_any) if fact in facts)
    needs = tuple(Need(True, FACTS[fact], trait.id) for fact in true)
    return replace(verdict(bearer, trait, True, does), needs=needs)


def of_blow(log: Sequence[Entry], index: int, manner: Situation, is_action: bool) -> Topic:
    """Entry `index` is the attack roll."""
    roll, state, depth = log[index].event, log[index - 1].state, log[index].depth
    assert isinstance(roll, events.AttackRolled)
    attacker, target = state.creatures[roll.who], state.creatures[roll.target]
    blow = strike.strike(state, attacker, target, roll.means, manner, NOTHING)
    facts = strike.facts_of(attacker, target, roll.means, blow.situation)
    weapon = roll.means if isinstance(roll.means, Item) else None
    following: list[Entry] = []
    for entry in (it for it in log[index + 1 :] if it.depth == depth):
        if isinstance(entry.event, events.AttackRolled):
            break
        following.append(entry)
    found = [
        *_additions(attacker, ("attack", "damage"), facts, weapon),
        *_auras(state, blow),
        *_waivers(blow, weapon),
        *_additions(target, ("ac",), facts, None),
        *_guards(state, blow),
        *resistances(target, blow.kind, facts),
        *_riders(blow, facts, weapon, following),
        *_verbs(blow, following, is_action),
    ]
    return Topic(QUESTION, tuple(found))


def _signed(formula: Formula) -> str:
    return f"+{formula}".replace("+-", "-").replace("-", "−")


def _additions(
    bearer: Creature, stats: tuple[Stat, ...], facts: Set[Fact], weapon: Item | None
) -> Iterator[Verdict]:
    added = [(it, stat) for stat in stats for it in bearer.additions(stat, facts, weapon)]
    for trait, _ in bearer.held_traits(attacking="attack" in stats, weapon=weapon):
        if clauses := [it for it in trait.adds if not set(stats).isdisjoint(it.to)]:
            parts = [f"{_signed(it.formula)} {_STATS[stat]}" for it, stat in added if it.rule == trait.id]
            yield _by_clauses(bearer, trait, clauses, facts, f"{', '.join(parts)}." if parts else "")


def _auras(state: State, blow: Strike) -> Iterator[Verdict]:
    """Of several allies with one aura, only the likeliest to give it."""
    attacker, given = blow.attacker, {it.rule: it.value for it in blow.situation.auras}
    others = (it for it in state.in_order() if it.team == attacker.team and it.id != attacker.id)
    nearest: dict[Trait, Creature] = {}
    for ally in sorted(others, key=lambda it: (not it.conscious, space.steps_between(it, attacker))):
        for trait in ally.traits_about("aura") if not ally.absent else ():
            nearest.setdefault(trait, ally)
    for trait, ally in nearest.items():
        assert trait.aura
        steps = space.steps_between(ally, attacker)
        words = f"{attacker.name} is {steps} away, and it reaches {trait.aura.steps}."
        if trait.id in given:
            words = f"{_signed(Formula(bonus=given[trait.id]))} to hit: {words}"
        yield verdict(ally, trait, trait.id in given, words if ally.conscious else f"{ally.name} has fallen.")


def _waivers(blow: Strike, weapon: Item | None) -> Iterator[Verdict]:
    waived: dict[Waiver, tuple[bool, str]] = {
        "into-melee": (blow.situation.into_melee, "No penalty for shooting into melee."),
        "cover": (blow.situation.cover, "The target's cover does not count."),
    }
    for trait, _ in blow.attacker.held_traits(attacking=True, weapon=weapon):
        for waiver, (matters, words) in waived.items():
            if matters and waiver in trait.waives:
                yield verdict(blow.attacker, trait, True, words)


def _guards(state: State, blow: Strike) -> Iterator[Verdict]:
    """Those who are beside the target, or else the nearest."""
    target = blow.target
    guards = [it for it in state.allies(target) if it.allowed("guard")]
    nearest = sorted(guards, key=lambda it: space.steps_between(it, target))[:1]
    for guard in [it for it in guards if space.engages(it, target)] or nearest:
        if trait := guard.allowed("guard"):
            may = defence.guard_check(state, guard, blow) is not None
            hindrances = {
                "Active defence is switched off.": not state.switches.active_defence,
                f"{target.name} has fallen.": not target.conscious,
                f"It is not adjacent to {target.name}.": not space.engages(guard, target),
                "It has no Reaction to spend.": not defence.can_react(guard),
                f"It cannot see {blow.attacker.name}.": not space.sees(state, guard, blow.attacker),
                "It has no shield that it can Block with.": True,
            }
            words = f"It may Block a hit on {target.name}." if may else _first(hindrances)
            yield verdict(guard, trait, may, words)


def _first(causes: dict[str, bool]) -> str:
    return next(words for words, holds in causes.items() if holds)


def resistances(victim: Creature, kind: DamageKind | None, facts: Set[Fact]) -> Iterator[Verdict]:
    resisted = resistance.against(victim, kind, facts)
    share = {0: "no", 1: "half", 2: "", 4: "double"}[resisted.halves]
    takes = " and ".join(filter(None, [share, f"{resisted.less} less" if resisted.less else ""]))
    for trait in victim.traits_about("resists"):
        if clauses := [it for it in trait.resists if not it.to or kind in it.to]:
            counts = any(it.rule == trait.id for it in resisted.reasons)
            yield _by_clauses(victim, trait, clauses, facts, f"It takes {takes} damage." if counts else "")
        else:
            kinds = either([kind for it in trait.resists for kind in it.to])
            yield verdict(
                victim, trait, False, f"It is for {kinds} damage, and this is {kind or 'of no kind'}."
            )


def acted(entries: Sequence[Entry], bearer: Creature, trait: Trait) -> bool:
    acts = (it.event for it in entries if isinstance(it.event, events.TraitActed | events.TraitSpread))
    return any((it.who, it.trait) == (bearer.id, trait) for it in acts)


def _hurt(following: Sequence[Entry], target: Creature) -> Entry | None:
    """The blow's own damage, if it dealt any."""
    for entry in following:
        if isinstance(entry.event, events.Damaged):
            return entry if entry.event.who == target.id and entry.event.amount else None
    return None


def nothing_to_do(payload: Payload, target: Creature) -> str:
    """Why a payload that would change nothing is passed over."""
    if payload.effect:
        immune = resistance.is_immune(target, payload.effect.id)
        state = (
            f"cannot be {payload.effect.name.lower()}"
            if immune
            else f"is {payload.effect.name.lower()} already"
        )
        return f"{target.name} {state}."
    return f"{target.name} is {'prone already' if payload.knocks_prone else 'unhurt'}."


def _riders(blow: Strike, facts: Set[Fact], weapon: Item | None, following: list[Entry]) -> Iterator[Verdict]:
    attacker, hurt = blow.attacker, _hurt(following, blow.target)
    for trait, _ in attacker.held_traits(attacking=True, weapon=weapon):
        if not (clauses := [it for it in trait.sets_off if it.on == "hit"]):
            continue
        rider = next((it for it in blow.riders if it.trait == trait), None)
        if not rider:
            yield _by_clauses(attacker, trait, clauses, facts, "")
        elif acted(following, attacker, trait):
            yield replace(_by_clauses(attacker, trait, clauses, facts, "The blow dealt damage."), word="Acts")
        elif not hurt:
            words = "It acts only if the blow deals damage."
            yield replace(_by_clauses(attacker, trait, clauses, facts, words), word="On a hit")
        elif not following[-1].state.creatures[blow.target.id].conscious:
            yield verdict(attacker, trait, False, f"{blow.target.name} has fallen.")
        else:
            yield verdict(attacker, trait, False, nothing_to_do(rider.payload, blow.target))


def _verbs(blow: Strike, following: list[Entry], is_action: bool) -> Iterator[Verdict]:
    attacker, target, hurt = blow.attacker, blow.target, _hurt(following, blow.target)
    if trait := attacker.allowed("cleave"):
        after = following[-1].state if following else None
        causes = {
            "It needs a melee weapon.": blow.ranged or blow.means is UNARMED,
            "It has cleaved once since its turn started.": attacker.cleaved,
            "It needs an attack action or a charge.": blow.situation.opportunity and not is_action,
            f"Only if the blow fells {target.name}.": not hurt or hurt.state.creatures[target.id].conscious,
            "It threatens nobody else.": not (
                after and threat.next_target(after, after.creatures[attacker.id])
            ),
            "It was interrupted.": True,
        }
        if acted(following, attacker, trait):
            words = f"{target.name} fell, so it strikes whoever has fewest HP in its reach."
            yield verdict(attacker, trait, True, words, "Acts")
        else:
            yield verdict(attacker, trait, False, _first(causes))
    if blow.situation.opportunity and (trait := attacker.allowed("halt-movers")):
        if acted(following, attacker, trait):
            yield verdict(attacker, trait, True, f"The blow dealt damage, so {target.name} stops.", "Acts")
        else:
            yield verdict(attacker, trait, False, "It needs damage to one who is moving of its own will.")
