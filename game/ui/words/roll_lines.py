"""Each roll as its sums, with the named reasons behind it."""

from collections.abc import Sequence

from game.content.descriptions import in_words, signed
from game.engine import events as ev
from game.engine.checks import DiceRoll, Modifier, Roll
from game.engine.dice import Formula
from game.engine.rules import manoeuvres
from game.engine.rules.rulings import RULE
from game.engine.state import State
from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.widgets import DieGlyph, Glyph, Span, TextPart, strong
from game.ui.words import phrasing
from game.ui.words.log_line import Detail, LogLine, quiet
from game.ui.words.phrasing import name, number

_CHECK_RULES = {"save": "casting", "concentration": "casting", "surgery": "rest", "asked": RULE}


def _details(modifiers: Sequence[Modifier]) -> list[Detail]:
    return [Detail(signed(value), label, rule) for value, label, rule in modifiers]


def _plus(bonus: int) -> str:
    return f" {'−' if bonus < 0 else '+'} {abs(bonus)}" if bonus else ""


def _rolled(
    lead: Sequence[TextPart], roll: Roll, against: str, verdict: Span, rule: str, *more: Detail
) -> LogLine:
    check = roll.check
    if check.fails:
        return LogLine([*lead, verdict, quiet(f": {check.fails.text}")], [Detail("", *check.fails)])
    spare = list(roll.dice)
    spare.remove(roll.natural)
    dice = [*(DieGlyph(20, face, theme.FAINT) for face in spare), DieGlyph(20, roll.natural)]
    sum_ = [quiet(f"{_plus(check.bonus)} = "), strong(number(roll.total)), quiet(f"{against}  ")]
    details = [Detail("", f"{check.name} roll", rule), Detail(str(roll.natural), "d20", "checks")]
    details += _details(check.modifiers)
    details += [Detail("Adv.", *reason) for reason in check.advantage]
    details += [Detail("Dis.", *reason) for reason in check.disadvantage]
    return LogLine([*lead, *dice, *sum_, verdict], [*details, *more])


def _verdict(roll: Roll, success: str, failure: str, colour: Colour = theme.SUCCESS) -> Span:
    return strong(success, colour) if roll.success else quiet(failure)


def _amount(roll: DiceRoll, colour: Colour, state: State) -> tuple[list[TextPart], list[Detail]]:
    shown = sum(face for _, face in roll.dice)
    bonus = _plus(roll.total - shown)
    if not all(face for _, face in roll.dice):
        thrown = Formula(tuple(sides for sides, _ in roll.dice))
        added = [Span(f" with {it}", theme.GOLD) for it in dict.fromkeys(roll.sources) if it]
        typed: list[TextPart] = [strong(shown, colour), quiet(f" on {thrown}"), *added, quiet(f"{bonus} = ")]
        return typed, _details(roll.modifiers)
    by_source: dict[str, list[tuple[int, int]]] = {"": []}
    for die, source in zip(roll.dice, roll.sources or [""] * len(roll.dice), strict=True):
        by_source.setdefault(source, []).append(die)
    rules = {trait.name: trait.id for trait in state.traits()} if roll.sources else {}
    parts: list[TextPart] = [DieGlyph(sides, face, colour) for sides, face in by_source[""]]
    details = [Detail(str(face), f"d{sides}", "attack") for sides, face in by_source.pop("")]
    for source, dice in by_source.items():
        parts += [quiet(" + " if parts else ""), *(DieGlyph(*die, theme.GOLD) for die in dice)]
        parts.append(Span(f" {source}", theme.GOLD))
        details += [
            Detail(str(face), f"d{sides} {source}", rules.get(source, "trait")) for sides, face in dice
        ]
    joint = f"{bonus} = " if bonus or len(parts) > 1 else " "
    return [*parts, quiet(joint)] if parts else [], details + _details(roll.modifiers)


def _attack(event: ev.AttackRolled, state: State) -> LogLine:
    roll = event.roll
    verdict = _verdict(roll, "Hit, a threat" if event.threat else "Hit", "Miss", theme.PROVOCATION)
    armour = [Detail("", f"AC {number(roll.against)}", "attack"), *_details(event.armour)]
    # A second blow has no line of its own to say whom it is for.
    second = any(it.rule == "full-attack" for it in roll.check.modifiers)
    lead: list[TextPart] = ["Then ", name(state.creatures[event.target]), ": "] if second else []
    return _rolled(lead, roll, f" vs AC {number(roll.against)}", verdict, "attack", *armour)


def _contest(event: ev.Checked, state: State, awaited: bool) -> LogLine:
    actor, roll = state.creatures[event.who], event.roll
    if event.target:
        target = state.creatures[event.target]
        defence = manoeuvres.contest_in(actor, target, event.purpose, flanking=False).defence
    else:
        defence = manoeuvres.escape_contest(actor).defence
    against = [Detail("", f"Against {number(roll.against)}", event.purpose), *_details(defence)]
    verdict = _verdict(roll, "succeeds" if event.target or awaited else "breaks free", "fails")
    return _rolled(
        [] if awaited else [f"{roll.check.name} "],
        roll,
        f" vs {number(roll.against)}",
        verdict,
        event.purpose,
        *against,
    )


def _hp_change(before: int, after: int) -> str:
    return f"{number(before)}\xa0→\xa0{number(after)}\xa0HP"


def _damage(event: ev.Damaged, state: State, by_trait: bool) -> LogLine:
    parts, details = _amount(event.roll, theme.DAMAGE, state)
    if event.critical:
        details.append(Detail("×2", "critical hit: everything is rolled twice", "critical"))
    if event.amount != event.roll.total and (event.changed_by or event.amount < event.roll.total):
        parts.append(quiet(f"{event.roll.total}, {'cut' if event.amount < event.roll.total else 'raised'}"))
        causes = in_words([label for label, _ in event.changed_by])
        parts += [quiet(" by "), Span(causes, theme.REACTION), quiet(" to ")] if causes else [quiet(" to ")]
    details += [Detail("", *reason) for reason in event.changed_by]
    hp = quiet(f": {_hp_change(event.hp + event.amount, event.hp)}" if event.amount else "")
    victim, amount = name(state.creatures[event.who]), strong(f"{event.amount} damage")
    still_up = (
        [", and fights on"] if event.amount and not event.hp and state.creatures[event.who].conscious else []
    )
    if still_up:
        details.append(Detail("0 HP", "it falls only below 0", "bleeding"))
    if by_trait:
        return LogLine([victim, " takes ", *parts, amount, hp, *still_up], details)
    return LogLine([*parts, amount, "  ", victim, hp, *still_up], details)


def _healing(event: ev.Healed, state: State, by_trait: bool) -> LogLine:
    roll, amount, who = event.roll, event.amount, name(state.creatures[event.who])
    parts, details = _amount(roll, theme.SUCCESS, state) if roll else ([], [])
    if roll and roll.total != amount:
        parts.append(quiet(f"{roll.total}, cut to " if by_trait else f"{roll.total}: "))
    hp = quiet(f": {_hp_change(event.hp - amount, event.hp)}" if amount else "")
    if by_trait:
        return LogLine([who, " heals ", *parts, strong(amount, theme.SUCCESS), hp], details)
    return LogLine([*parts, strong(f"{amount} healed", theme.SUCCESS), "  ", who, hp], details)


def roll_line(event: ev.Event, state: State, who: Span, by_trait: bool, awaited: bool) -> LogLine | None:
    match event:
        case ev.InitiativeRolled(roll=roll):
            joins = any(it.turns for it in state.creatures.values())
            return _rolled([who, ", Initiative " if joins else " "], roll, "", Span(""), "initiative")
        case ev.AttackRolled():
            return _attack(event, state)
        case ev.Confirmed(roll=roll):
            verdict = _verdict(roll, "Critical hit", "No critical", theme.ENEMY)
            return _rolled([], roll, f" vs AC {number(roll.against)}", verdict, "critical")
        case ev.Defended(defence=defence, roll=roll, power=power):
            label = strong(f" {phrasing.DEFENCES[defence]} ", theme.REACTION)
            verdict = _verdict(roll, f"stops {power}" if power else "succeeds", "fails")
            lead: list[TextPart] = [Glyph("ui/pip-reaction", theme.REACTION), label]
            if event.protects:
                lead = [lead[0], " ", who, " shields ", name(state.creatures[event.protects]), ":", label]
            guard = state.creatures[event.who].allowed("guard") if event.protects else None
            more = [Detail("", guard.name, guard.id)] if guard else []
            return _rolled(lead, roll, f" vs {number(roll.against)}", verdict, defence, *more)
        case ev.Checked(purpose="shove" | "trip" | "escape"):
            return _contest(event, state, awaited)
        case ev.Checked(purpose=purpose, roll=roll):
            verdict = _verdict(roll, *(("saves", "fails") if purpose == "save" else ("succeeds", "fails")))
            lead = [] if awaited else [who, f", {'Aid' if purpose == 'aid' else roll.check.name} "]
            return _rolled(lead, roll, f" vs {roll.against}", verdict, _CHECK_RULES.get(purpose, purpose))
        case ev.Damaged():
            return _damage(event, state, by_trait)
        case ev.Healed():
            return _healing(event, state, by_trait)
        case ev.Bled(die=die, stamina=stamina, stable=stable):
            # This roll must be low, unlike any other, so it stays out of the line.
            hp = state.creatures[event.who].hp
            words = [" stops bleeding"] if stable else [" bleeds", quiet(f": {_hp_change(hp + 1, hp)}")]
            details = [
                Detail(str(die), "d100", "bleeding"),
                Detail(str(stamina), "Stamina: stable on this or less", "bleeding"),
            ]
            return LogLine([who, *words], details, theme.FAINT)
    return None
