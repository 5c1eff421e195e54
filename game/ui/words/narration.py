"""Each event as a line of words, with the named reasons behind its roll."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.engine import events as ev
from game.engine.checks import DiceRoll, Modifier, Roll
from game.engine.commands import Concede
from game.engine.events import Entry
from game.engine.grid import square_name
from game.engine.state import State
from game.engine.traits import Trait
from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.widgets import DieGlyph, Glyph, Span, TextPart, strong
from game.ui.words import phrasing
from game.ui.words.phrasing import counted, name, number, signed, spaced
from game.ui.words.traits import trait_colour, trait_title

_CONDITIONS = {
    "unconscious": ("falls unconscious", "wakes"),
    "dead": ("dies", "lives"),
    "stable": ("is stable", "bleeds again"),
    "prone": ("falls prone", "is standing"),
}
_HANDLED = {
    "readied": "readies",
    "stowed": "stows",
    "dropped": "drops",
    "picked-up": "picks up",
    "loaded": "loads",
    "used": "uses",
    "given": "gives away",
    "thrown": "throws",
}
_GAITS = {
    "roll": "rolls",
    "step": "steps",
    "displaced": "is moved",
    "pushed": "is pushed",
    "traded": "trades places",
}
_CHECK_RULES = {"save": "casting", "concentration": "casting", "surgery": "rest"}


class Detail(NamedTuple):
    """One reason behind a roll. Without a `value` it heads those that follow."""

    value: str
    label: str
    rule: str


@dataclass(frozen=True)
class LogLine:
    parts: Sequence[TextPart]
    details: Sequence[Detail] = ()
    opens: Colour | None = None
    """Set on a line that begins an action or an interrupt."""


def _quiet(words: str) -> Span:
    return Span(words, theme.SECONDARY)


def _details(modifiers: Sequence[Modifier]) -> list[Detail]:
    return [Detail(signed(value), label, rule) for value, label, rule in modifiers]


def _plus(bonus: int) -> str:
    return f" {'−' if bonus < 0 else '+'} {abs(bonus)}" if bonus else ""


def _rolled(
    lead: Sequence[TextPart], roll: Roll, against: str, verdict: Span, rule: str, *more: Detail
) -> LogLine:
    check = roll.check
    if check.fails:
        return LogLine([*lead, verdict, _quiet(f": {check.fails.text}")], [Detail("", *check.fails)])
    spare = list(roll.dice)
    spare.remove(roll.natural)
    dice = [*(DieGlyph(20, face, theme.FAINT) for face in spare), DieGlyph(20, roll.natural)]
    sum_ = [_quiet(f"{_plus(check.bonus)} = "), strong(number(roll.total)), _quiet(f"{against}  ")]
    details = [Detail("", f"{check.name} roll", rule), Detail(str(roll.natural), "d20", "checks")]
    details += _details(check.modifiers)
    details += [Detail("Adv.", *reason) for reason in check.advantage]
    details += [Detail("Dis.", *reason) for reason in check.disadvantage]
    return LogLine([*lead, *dice, *sum_, verdict], [*details, *more])


def _verdict(roll: Roll, success: str, failure: str, colour: Colour = theme.SUCCESS) -> Span:
    return strong(success, colour) if roll.success else _quiet(failure)


def _amount(roll: DiceRoll, colour: Colour, state: State) -> tuple[list[TextPart], list[Detail]]:
    by_source: dict[str, list[tuple[int, int]]] = {"": []}
    for die, source in zip(roll.dice, roll.sources or [""] * len(roll.dice), strict=True):
        by_source.setdefault(source, []).append(die)
    rules = {trait.name: trait.id for trait in state.traits()} if roll.sources else {}
    parts: list[TextPart] = [DieGlyph(sides, face, colour) for sides, face in by_source[""]]
    details = [Detail(str(face), f"d{sides}", "attack") for sides, face in by_source.pop("")]
    for source, dice in by_source.items():
        parts += [_quiet(" + " if parts else ""), *(DieGlyph(*die, theme.GOLD) for die in dice)]
        parts.append(Span(f" {source}", theme.GOLD))
        details += [
            Detail(str(face), f"d{sides} {source}", rules.get(source, "trait")) for sides, face in dice
        ]
    bonus = roll.total - sum(face for _, face in roll.dice)
    joint = f"{_plus(bonus)} = " if bonus or len(parts) > 1 else " "
    return [*parts, _quiet(joint)] if parts else [], details + _details(roll.modifiers)


def _attack(event: ev.AttackRolled) -> LogLine:
    roll = event.roll
    verdict = _verdict(roll, "Hit, a threat" if event.threat else "Hit", "Miss", theme.PROVOCATION)
    armour = [Detail("", f"AC {number(roll.against)}", "attack"), *_details(event.armour)]
    return _rolled([], roll, f" vs AC {number(roll.against)}", verdict, "attack", *armour)


def _hp_change(before: int, after: int) -> str:
    return f"{number(before)}\xa0→\xa0{number(after)}\xa0HP"


def _damage(event: ev.Damaged, state: State, by_trait: bool) -> LogLine:
    parts, details = _amount(event.roll, theme.DAMAGE, state)
    if event.critical:
        details.append(Detail("×2", "critical hit: everything is rolled twice", "critical"))
    if event.amount < event.roll.total:
        parts.append(_quiet(f"{event.roll.total}, cut to "))
    hp = _quiet(f": {_hp_change(event.hp + event.amount, event.hp)}" if event.amount else "")
    victim, amount = name(state.creatures[event.who]), strong(f"{event.amount} damage")
    if by_trait:
        return LogLine([victim, " takes ", *parts, amount, hp], details)
    return LogLine([*parts, amount, "  ", victim, hp], details)


def _healing(event: ev.Healed, state: State, by_trait: bool) -> LogLine:
    roll, amount, who = event.roll, event.amount, name(state.creatures[event.who])
    parts, details = _amount(roll, theme.SUCCESS, state) if roll else ([], [])
    if roll and roll.total != amount:
        parts.append(_quiet(f"{roll.total}, cut to " if by_trait else f"{roll.total}: "))
    hp = _quiet(f": {_hp_change(event.hp - amount, event.hp)}")
    if by_trait:
        return LogLine([who, " heals ", *parts, strong(amount, theme.SUCCESS), hp], details)
    return LogLine([*parts, strong(f"{amount} healed", theme.SUCCESS), "  ", who, hp], details)


def _owed_to(trait: Trait, line: LogLine, opens: Colour | None) -> LogLine:
    """Such as `Poisoned: Orc takes 3 damage`."""
    return LogLine(
        [*trait_title(trait), ": ", *line.parts], [Detail("", trait.name, trait.id), *line.details], opens
    )


def _roll_line(event: ev.Event, state: State, who: Span, by_trait: bool) -> LogLine | None:
    match event:
        case ev.InitiativeRolled(roll=roll):
            return _rolled([who, " "], roll, "", Span(""), "initiative")
        case ev.AttackRolled():
            return _attack(event)
        case ev.Confirmed(roll=roll):
            verdict = _verdict(roll, "Critical hit", "No critical", theme.ENEMY)
            return _rolled([], roll, f" vs AC {number(roll.against)}", verdict, "critical")
        case ev.Defended(defence=defence, roll=roll, power=power):
            label = strong(f" {phrasing.DEFENCES[defence]} ", theme.REACTION)
            verdict = _verdict(roll, f"stops {power}" if power else "succeeds", "fails")
            lead: list[TextPart] = [Glyph("ui/pip-reaction", theme.REACTION), label]
            return _rolled(lead, roll, f" vs {number(roll.against)}", verdict, defence)
        case ev.Checked(purpose=purpose, roll=roll):
            verdict = _verdict(roll, *(("saves", "fails") if purpose == "save" else ("succeeds", "fails")))
            lead = [who, f", {'Aid' if purpose == 'aid' else roll.check.name} "]
            return _rolled(lead, roll, f" vs {roll.against}", verdict, _CHECK_RULES.get(purpose, purpose))
        case ev.Damaged():
            return _damage(event, state, by_trait)
        case ev.Healed():
            return _healing(event, state, by_trait)
        case ev.Bled(die=die, stamina=stamina, stable=stable):
            hp = state.creatures[event.who].hp
            verdict = (
                strong("stable", theme.SUCCESS) if stable else strong(_hp_change(hp + 1, hp), theme.ENEMY)
            )
            details = [Detail(str(stamina), "Stamina: stable on this or less", "bleeding")]
            parts: list[TextPart] = [who, " bleeds ", DieGlyph(100, die), _quiet(f" vs {stamina}  "), verdict]
            return LogLine(parts, details, theme.FAINT)
    return None


def _opening(event: ev.Event, state: State, id: str, known: Collection[str]) -> LogLine | None:
    creature = state.creatures[id]
    who = name(creature)
    parts: list[TextPart]
    match event:
        case ev.Declared(command=Concede()):
            colour = theme.team_colour(creature.team)
            return LogLine([strong(creature.team.title(), colour), " concedes"], opens=colour)
        case ev.Declared(command=command):
            return LogLine(
                phrasing.statement(state, creature, command), opens=theme.team_colour(creature.team)
            )
        case ev.Provoked(target=target, provocation=provocation, taken=taken):
            why = _quiet(f"{state.creatures[target].name} {phrasing.PROVOCATIONS[provocation]}")
            act = " takes an attack of opportunity: " if taken else " passes up an attack of opportunity: "
            parts = [Glyph("commands/opportunity", theme.PROVOCATION), " ", who, act, why]
            return LogLine(parts, [Detail("", "Attacks of opportunity", "opportunity")], theme.PROVOCATION)
        case ev.Prepared(plan=plan) if plan and creature.team in known:
            return LogLine([who, " prepares: ", *phrasing.plan(state, creature, plan)], opens=theme.REACTION)
        case ev.Prepared():
            return LogLine([who, " prepares an action", _quiet(", in secret")], opens=theme.REACTION)
        case ev.Triggered(plan=plan, subject=subject):
            cause = phrasing.condition(state, plan.when, subject)
            parts = [Glyph("commands/prepare", theme.REACTION), " ", who, " was waiting: “", *cause, "”"]
            count = _quiet(f"  Initiative is now {number(creature.initiative)}")
            return LogLine([*parts, count], [Detail("", "Prepared actions", "prepare")], theme.REACTION)
        case ev.TurnStarted() if trait := creature.forbidden("actions"):
            return _owed_to(trait, LogLine([who, " cannot act as its turn comes"]), theme.FAINT)
        case ev.Lapsed():
            return LogLine([who, _quiet(" waited in vain: the prepared action lapses")], opens=theme.FAINT)
    return None


def _trait_line(event: ev.Event, state: State, who: Span) -> LogLine | None:
    parts: list[TextPart]
    match event:
        case ev.TraitActed(trait=trait, target=target):
            parts = [*trait_title(trait), " acts on ", name(state.creatures[target])]
        case ev.ConditionChanged(trait=Trait() as trait, holds=holds):
            mark = Glyph(trait.icon, trait_colour(trait) if holds else theme.FAINT)
            parts = [mark, " ", who, f" {trait.gained if holds else trait.lost}"]
        case _:
            return None
    return LogLine(parts, [Detail("", trait.name, trait.id)])


def _words(event: ev.Event) -> str:
    """What follows the creature's name."""
    match event:
        case ev.TurnStarted():
            return "begins a turn"
        case ev.Foiled():
            return "is stopped short"
        case ev.Moved(to=to, gait=gait):
            return f"{_GAITS.get(gait, 'moves')} to {square_name(to)}"
        case ev.ConditionChanged(condition=condition, holds=holds):
            begins, ends = _CONDITIONS[condition]
            return begins if holds else ends
        case ev.TraitSpread(trait=trait):
            return f"sets off {trait.name}"
        case ev.Pushed(squares=squares):
            return f"is pushed {counted(squares, 'square')}"
        case ev.Collided(met=met):
            return f"meets the {met}"
        case ev.WoundUp(trait=trait):
            return f"winds up {trait.name}"
        case ev.CalledOff(trait=trait):
            return f"loses {trait.name}"
        case ev.ZoneActed(zone=zone):
            return f"is in the {zone.name.lower()}"
        case ev.DoorWorked(door=door, is_open=is_open):
            return f"{'opens' if is_open else 'closes'} the door at {square_name(door)}"
        case ev.Arrived():
            return "arrives"
        case ev.PartChanged(part=part, now=now):
            return f"is {'mended' if now == 'sound' else now.title()} in the {spaced(part)}"
        case ev.Handled(item=item, how=how):
            return f"{_HANDLED[how]} the {item.name.lower()}"
        case ev.SpellBegun(spell=spell, upcast=upcast, overcast=overcast):
            depth = f", upcast by {upcast}" if upcast else ""
            over = f", Overcast by {overcast}" if overcast else ""
            return f"begins {spell.name}{depth}{over}"
        case ev.SpellReleased(spell=spell):
            return f"releases {spell.name}"
        case ev.SpellLost(spell=spell):
            return f"loses {spell.name}"
        case ev.StrainChanged(change=change, stacks=stacks):
            return f"{'gains' if change > 0 else 'sheds'} Weavestrain: {counted(stacks, 'stack')}"
    raise AssertionError(f"{event} has no narration")


def narrate(entry: Entry, known: Collection[str] = (), before: ev.Event | None = None) -> LogLine:
    """A plan is told only if its owner's team is among those `known`. `Settled` has no words.

    If the event `before` is a trait acting, the line tells of both.
    """
    event, state = entry.event, entry.state
    match event:
        case ev.Settled():
            return LogLine([])
        case ev.RoundStarted(round=count):
            return LogLine([f"Round {count} begins"])
        case ev.ZoneChanged(zone=zone, how=how):
            return LogLine([f"{zone.name} is {how}"])
        case ev.Held(objective=goal):
            held = (
                f"has held the goal for {goal.held} of {goal.rounds} rounds"
                if goal.held
                else "loses the goal"
            )
            return LogLine(
                [strong(goal.team.title(), theme.team_colour(goal.team)), f" {held}"], opens=theme.GOLD
            )
        case ev.BattleEnded(outcome=outcome):
            result = strong(f"{outcome.winner.title()} wins. " if outcome.winner else "A draw. ", theme.GOLD)
            return LogLine([result, phrasing.ending(outcome)], opens=theme.GOLD)
    id = vars(event)["who"]
    who = name(state.creatures[id])
    cause = before if isinstance(before, ev.TraitActed) and before.target == id else None
    line = (
        _roll_line(event, state, who, by_trait=cause is not None)
        or _opening(event, state, id, known)
        or _trait_line(event, state, who)
        or LogLine([who, f" {_words(event)}"])
    )
    if not cause:
        return line
    return _owed_to(cause.trait, line, theme.FAINT if cause.who == cause.target else None)
