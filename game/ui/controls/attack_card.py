"""The card of an attack: its odds, and all that may follow from it."""

from collections.abc import Sequence
from contextlib import suppress

from game.content.descriptions import describe_payload, signed
from game.engine.checks import Refusal
from game.engine.commands import Attack, Charge, Command, FullAttack
from game.engine.gear import Item
from game.engine.grid import square_name
from game.engine.queries import next_blows, worst_cases
from game.engine.queries.ground import PushCourse
from game.engine.queries.previews import Preview
from game.engine.questions import Odds, RiderOdds
from game.engine.rules import attacks, defence, odds
from game.engine.rules.strike import Strike
from game.engine.state import State
from game.ui.art import theme
from game.ui.controls import aftermath, cards
from game.ui.widgets import (
    Column,
    Divider,
    Glyph,
    Row,
    Text,
    TextPart,
    Widget,
    caption,
    strong,
)
from game.ui.words.phrasing import CHARGED, name, percent, spaced
from game.ui.words.traits import added_damage, rider_chance, trait_title, with_icon


def _rider(rider: RiderOdds) -> Widget:
    how = Text(f"{rider.trait.name}: {describe_payload(rider.payload)}", 13, theme.SECONDARY)
    return Column([Text(rider_chance(rider), 14), how], gap=0)


def _resists_wounds(blow: Strike) -> Widget | None:
    if blow.part == blow.wounds(critical=False):
        return None
    names = ", ".join(trait.name for trait, _ in blow.target.held_traits() if "aimed-wounds" in trait.waives)
    return Text(f"{names}: only a critical hit wounds it.", 13, theme.PROVOCATION)


def _resistance(blow: Strike) -> Widget | None:
    resisted = blow.resisted
    if not resisted.reasons:
        return None
    share = {0: "no", 1: "half", 2: "", 4: "double"}[resisted.halves]
    amount = " and ".join(filter(None, [share, f"{resisted.less} less" if resisted.less else ""]))
    names = ", ".join(reason.text for reason in resisted.reasons)
    return Text(f"{names}: it takes {amount} damage.", 13, theme.PROVOCATION)


def _thrown(blow: Strike) -> Widget | None:
    item = blow.means
    if not (isinstance(item, Item) and item.weapon and item.is_thrown):
        return None
    fate = "breaks" if item.weapon.breaks else f"lands at {square_name(blow.target.at)}"
    return Text(f"The {item.name.lower()} leaves your hand and {fate}.", 13, theme.PROVOCATION)


def strike_rows(
    state: State, blow: Strike, chances: Odds, defended: Odds, pushes: Sequence[PushCourse] = ()
) -> list[Widget | None]:
    need, target = blow.check.need(blow.ac), blow.target
    figures = [
        cards.figure(chances.hit, f"hit on {need}+", theme.SUCCESS),
        cards.figure(chances.critical, "crit", theme.GOLD),
        cards.figure(chances.drops, "drops it", theme.TEXT) if target.conscious else None,
    ]
    reacts = bool(defence.defences(state, blow))
    reaction = "Has its Reaction" if reacts else "Cannot react" if target.reaction else "Reaction spent"
    pip = (
        Glyph("ui/pip-reaction", theme.REACTION)
        if reacts
        else Glyph("ui/pip-reaction-spent", theme.SECONDARY)
    )
    foot = [
        Text([strong(blow.damage), " damage"], 14, theme.SECONDARY, grow=1),
        Text([pip, f" {reaction}"], 14, theme.SECONDARY) if state.switches.active_defence else None,
    ]
    guards = [
        Text([name(state.creatures[id]), f" may Block for it, at {signed(check.bonus)}."], 13, theme.REACTION)
        for id, check in defence.guards(state, blow).items()
    ]
    after: list[TextPart] = [
        "Past the best defence: " if guards else "Past its best defence: ",
        strong(percent(defended.hit)),
        " lands, ",
        strong(percent(defended.drops)),
        " drops",
    ]
    return [
        Text(cards.sums(blow), 15, theme.SECONDARY),
        cards.edge_note(blow.check),
        cards.faces(need, blow.threat),
        Row(figures),
        Divider(),
        Row(foot),
        *(Text([*added, " included"], 14, theme.SECONDARY) for added in added_damage(blow)),
        *map(_rider, chances.riders),
        *(aftermath.push_lines(state, push, ["With that, it "]) for push in pushes),
        _resists_wounds(blow),
        _resistance(blow),
        _thrown(blow),
        *guards,
        Text(after, 13, theme.REACTION) if reacts or guards else None,
    ]


def _blow(blow: Strike) -> list[TextPart]:
    chances = odds.odds(blow)
    return [
        f"{signed(blow.check.bonus)} vs AC\xa0{blow.ac}, ",
        strong(f"{percent(chances.hit)}\xa0hit", theme.SUCCESS),
    ]


def _second_blow(plan: Preview) -> list[Widget | None]:
    first, second = plan.strike, plan.second
    if not (first and second):
        return []
    same = second.target.id == first.target.id
    whom: list[TextPart] = [] if same else [", at ", name(second.target)]
    drops: list[TextPart] = (
        ["The two drop it: ", strong(percent(next_blows.either_drops(first, second)))] if same else []
    )
    line = [*with_icon("commands/full-attack", "Second blow", theme.GOLD), *whom, ": ", *_blow(second)]
    return [
        Divider(),
        Text([*line, f", {second.damage}"], 14, theme.SECONDARY),
        Text(drops, 14, theme.SECONDARY) if drops else None,
    ]


def if_it_falls(state: State, blow: Strike, command: Command | None = None) -> list[Widget]:
    """`command` is that of a weapon's blow, which alone can lead to another."""
    lines: list[list[TextPart]] = []
    if found := command and next_blows.cleave_after(state, blow):
        trait, onward = found
        lines.append([*trait_title(trait), " into ", name(onward.target), ": ", *_blow(onward)])
    if isinstance(command, FullAttack) and (again := next_blows.second_if_felled(state, blow, command)):
        lines.append(["The second blow goes to ", name(again.target), ": ", *_blow(again)])
    for trait, _ in blow.target.held_traits():
        for it in trait.sets_off:
            if it.on == "fall":
                whom = "its side" if it.shape == "allies" else f"all within {it.range}"
                lines.append([*trait_title(trait), f", on {whom}: {describe_payload(it.payload)}"])
    for _, peril in worst_cases.caught_by_its_fall(state, blow):
        fate = aftermath.fate(peril)
        lines.append([name(peril.creature), " is caught", strong(f": {fate}", theme.ENEMY) if fate else ""])
    if not (lines and blow.target.conscious):
        return []
    return [caption("If it falls"), *(Text(line, 14, theme.SECONDARY) for line in lines)]


def attack_card(state: State, plan: Preview) -> Widget:
    blow, last = plan.strike, plan.commands[-1]
    assert blow and plan.odds and plan.defended
    thrown = isinstance(blow.means, Item) and blow.means.is_thrown
    verb = "throw" if thrown else "shoot" if blow.ranged else "attack"
    rows = [
        *aftermath.provoked_fall(state, plan.exposures),
        *strike_rows(state, blow, plan.odds, plan.defended, plan.pushes),
        *_second_blow(plan),
        *if_it_falls(state, blow, last),
    ]
    if isinstance(last, Charge):
        rows.append(Text(f"Takes the whole turn, and {CHARGED} until your next.", 13, theme.PROVOCATION))
    if plan.path and isinstance(last, Attack) and (now := _from_here(state, last)):
        words = f"From here: {percent(now.hit)} hit. Right-click yourself to stay put."
        rows.append(Text(words, 13, theme.SECONDARY))
    return cards.of_plan(plan, verb if isinstance(last, Attack) else spaced(last.do), blow.target, rows)


def _from_here(state: State, last: Attack) -> Odds | None:
    with suppress(Refusal):
        return odds.odds(attacks.declared_strike(state, state.active, last))
    return None
