"""Asking a player for a Reaction or an attack of opportunity."""

from collections.abc import Callable
from functools import cached_property, partial

from game import ai
from game.content.descriptions import signed
from game.engine.grid import Path, Square
from game.engine.queries import ground, worst_cases
from game.engine.queries.rehearsal import Exposure
from game.engine.questions import Answer, DefenceOption, OpportunityQuestion, Question, ReactionQuestion
from game.engine.rules import attacks, defence
from game.engine.state import State
from game.match.match import Stance
from game.ui.art import theme
from game.ui.board.overlay.marks import Bracket, Focus, Overlay, Route, Sight, Space, Tag
from game.ui.controls import aftermath, cards
from game.ui.controls.answer_row import AnswerRow
from game.ui.widgets import (
    Button,
    Clickable,
    Column,
    Glyph,
    Icon,
    KeyCap,
    Label,
    Panel,
    Row,
    Text,
    TextPart,
    Widget,
    Wrap,
    caption,
    card,
    plates,
    strong,
)
from game.ui.words.phrasing import DEFENCES, PROVOCATIONS, name, percent, spaced
from game.ui.words.traits import added_damage, dotted, rider_chances

_STANCES: dict[Stance, str] = {
    "ask": "Always ask",
    "matters": "When it matters",
    "automatic": "Automatic",
    "never": "Never",
}
_KEYS = {choice: str(number) for number, choice in enumerate([*DEFENCES, "take"], 1)}
"""A defence keeps its key, whichever others are on offer."""


class Prompt:
    """`player` names the person who must answer, where there are several. `stance` is the one that asked."""

    def __init__(
        self,
        state: State,
        question: Question,
        answer: Callable[[Answer], object],
        set_stance: Callable[[Stance], object] | None = None,
        player: str = "",
        stance: Stance = "ask",
        advice: ai.Advice | None = None,
    ) -> None:
        self.stance, self.advice = stance, advice or ai.advise(state, question)
        self.state, self.question, self.answer, self.set_stance = state, question, answer, set_stance
        self.player, self.who = player, state.creatures[question.who]
        self.other = state.creatures[
            question.target if isinstance(question, OpportunityQuestion) else question.attacker
        ]
        ward = question.protects if isinstance(question, ReactionQuestion) else None
        self.struck = state.creatures[ward or question.who]
        """For a Reaction, the target of the attack: a guard is asked about an ally."""
        self.rolls: dict[Square, Path] = {}
        """While the player is choosing where to roll, the safest way to each square."""

    def overlay(self, square: Square | None) -> Overlay:
        who, other = Space.of(self.who), Space.of(self.other)
        brackets = (Bracket(who), Bracket(other, Focus.TARGET))
        if not self.rolls:
            ends = (
                (who, other)
                if isinstance(self.question, OpportunityQuestion)
                else (other, Space.of(self.struck))
            )
            return Overlay(brackets=brackets, sights=(Sight(*ends, theme.PROVOCATION, arrow=True),))
        path = self.rolls.get(square) if square else None
        tags: tuple[Tag, ...] = ()
        if path:
            tags = aftermath.hazard_overlay(self.who, ground.hazards(self.state, self.who, path)).tags
            if blows := self._ways_to_roll[path]:
                tags += (Tag(path[-1], f"A failed roll provokes {self._names(blows)}", theme.PROVOCATION),)
        return Overlay(
            pickable=frozenset(self.rolls),
            brackets=brackets,
            route=Route(self.who.id, path) if path else None,
            tags=tags,
        )

    def click(self, square: Square) -> None:
        if square in self.rolls:
            self.answer(Answer("roll", self.rolls[square]))

    def back(self) -> bool:
        rolling, self.rolls = bool(self.rolls), {}
        return rolling

    @cached_property
    def _ways_to_roll(self) -> dict[Path, tuple[Exposure, ...]]:
        assert isinstance(self.question, ReactionQuestion)
        return worst_cases.safest_rolls(self.state, self.question)

    def _names(self, blows: tuple[Exposure, ...]) -> str:
        return ", ".join(self.state.creatures[it.enemy].name for it in blows)

    def _roll(self, question: ReactionQuestion) -> None:
        if not question.paths:
            self.answer(Answer("roll"))
        self.rolls = {path[-1]: path for path in self._ways_to_roll}

    def _failed_roll(self, question: ReactionQuestion) -> Widget | None:
        """What it risks even by the safest way."""
        if not any(it.defence == "roll" for it in question.options):
            return None
        risks, chance = list(self._ways_to_roll.values()), worst_cases.roll_goes_wrong(question)
        words: list[TextPart] = [strong(DEFENCES["roll"]), ": "]
        if not risks:
            words.append("with no room, you fall prone even if it works.")
        elif not chance:
            return None
        else:
            words += [strong(percent(chance), theme.PROVOCATION), " that you fail"]
            words.append(", outlast the hit, land prone" if question.drops else ", land prone")
            for number, it in enumerate(risks[0]):
                words += [", " if number else " and provoke ", name(self.state.creatures[it.enemy])]
                words.append(f" ({percent(it.odds.hit)}\xa0hit)")
            words.append(" and, by some ways, provoke." if any(risks) and not risks[0] else ".")
        return Text([Glyph("ui/warning", theme.PROVOCATION), " ", *words], 14, theme.SECONDARY)

    def panel(self) -> Widget:
        question, who, other = self.question, self.who, self.other
        mine, theirs = (strong(it.name, theme.team_colour(it.team)) for it in (who, other))
        if isinstance(question, OpportunityQuestion):
            colour, title = theme.PROVOCATION, "Attack of opportunity"
            words: list[TextPart] = [theirs, f" {PROVOCATIONS[question.provocation]}. ", mine, " may strike."]
            options = self._opportunity(question)
        else:
            colour, title = theme.REACTION, "Reaction"
            hit = " lands a critical hit on " if question.critical else " hits "
            words = [theirs, " misses " if question.missed else hit, name(self.struck)]
            words += [", on a total of ", strong(question.total), "."]
            if question.protects:
                words += [" ", mine, " may block it for them."]
            if question.missed:
                words.append(" It does no harm, but you may still roll away.")
            if question.wounds:
                words.append(strong(f" It would wound the {spaced(question.wounds)}.", theme.PROVOCATION))
            if riders := rider_chances(question.riders):
                words += [" If taken: ", *dotted(riders)[1:]]
            options = self._reaction(question)
        advised = self.advice.answer.choice
        middle: Widget = AnswerRow(
            options, "strike" if advised == "attack" else advised, bool(self.set_stance)
        )
        if self.rolls:
            back = Button("Back", self.back, hotkey="esc", key="back")
            middle = Row([Text("Choose the square to roll to.", grow=1), back])
        decides = (
            Label(f"{self.player} decides", 17, theme.team_colour(who.team), "title") if self.player else None
        )
        top = Row(
            [Label(title, 17, colour, "title"), Text(words, 15, theme.SECONDARY, grow=1), decides], gap=12
        )
        worst = self._failed_roll(question) if isinstance(question, ReactionQuestion) else None
        return Panel(Column([top, middle, worst], gap=5), plates.framed(colour), padding=(14, 8))

    def notes(self) -> Widget | None:
        """Why it asks, and how to be asked less."""
        if not self.set_stance:
            return None
        noun = "attacks of opportunity" if isinstance(self.question, OpportunityQuestion) else "Reactions"
        rows = [
            Text([strong(self.advice.dilemma, theme.GOLD)], 15) if self.advice.dilemma else None,
            None
            if self.rolls
            else Row([KeyCap("enter"), Label("The gold answer, under the board", 13, theme.SECONDARY)]),
            caption(f"{self.who.name}'s {noun}"),
            Wrap(stance_buttons(self.stance, self.set_stance, 12), gap=4),
        ]
        return card(Column(rows, gap=6), theme.REACTION)

    def _opportunity(self, question: OpportunityQuestion) -> list[Clickable]:
        moving, odds = question.provocation == "moving", question.odds
        blow = attacks.opportunity_strike(self.state, self.who, self.other, moving=moving)
        lines = [*cards.sums(blow), " · drops it ", strong(percent(odds.drops))]
        lines += dotted([*added_damage(blow), *rider_chances(odds.riders)])
        lines += [" · damage stops it"] if question.halts else []
        left = f"Keep it for someone else ({self.who.opportunities} left)"
        return [
            _choice(
                "strike",
                "1",
                "commands/opportunity",
                "Strike",
                odds.hit,
                lines,
                partial(self.answer, Answer("attack")),
            ),
            _choice("pass", "2", "commands/pass", "Pass", None, [left], partial(self.answer, Answer("pass"))),
        ]

    def _reaction(self, question: ReactionQuestion) -> list[Clickable]:
        def option(it: DefenceOption) -> Clickable:
            act = (
                partial(self._roll, question)
                if it.defence == "roll"
                else partial(self.answer, Answer(it.defence))
            )
            lines: list[TextPart] = [f"{signed(it.check.bonus)} · would stop ", strong(f"{it.stops:.1f}")]
            if question.missed:
                lines = [f"{signed(it.check.bonus)} · prone if it fails"]
            elif it.drops:
                lines += [" · falls\xa0", strong(percent(it.drops), theme.ENEMY)]
            icon, label = f"defences/{it.defence}", DEFENCES[it.defence]
            return _choice(it.defence, _KEYS[it.defence], icon, label, it.chance, lines, act)

        risk: list[TextPart] = [strong(f"{question.damage:.1f}"), " damage"]
        risk += [" · falls ", strong(percent(question.drops), theme.ENEMY)] if question.drops else []
        if question.protects:
            risk += [f", unless {self.struck.name} stops it"] if defence.can_react(self.struck) else []
        if question.missed:
            risk = ["Keep the Reaction"]
        take = _choice(
            "take",
            _KEYS["take"],
            "defences/take",
            "Stay" if question.missed else "Let it by" if question.protects else "Take it",
            None,
            risk,
            partial(self.answer, Answer("take")),
        )
        return [*map(option, question.options), take]


def stance_buttons(chosen: Stance | None, choose: Callable[[Stance], object], px: float) -> list[Widget]:
    return [
        Button(label, partial(choose, stance), selected=stance == chosen, px=px, key=f"stance {stance}")
        for stance, label in _STANCES.items()
    ]


def _choice(
    key: str,
    hotkey: str,
    icon: str,
    label: str,
    chance: float | None,
    detail: list[TextPart],
    on_click: Callable[[], object],
) -> Clickable:
    odds = Label(percent(chance), 22, theme.SUCCESS, "title") if chance is not None else None
    top = Row([Icon(icon, 22), Label(label, 15, face="bold", grow=1), odds], gap=6, height=28)
    foot = Row([KeyCap(hotkey), Text(detail, 13, theme.SECONDARY, grow=1)])
    return Clickable(
        Column([top, foot], gap=2),
        on_click,
        hotkey=hotkey,
        key=key,
        padding=(10, 6),
        grow=max(1, len(label) / 9.5),
    )
