"""Asking a player what their real dice show."""

from collections.abc import Callable
from functools import partial

from game.content.descriptions import signed
from game.engine.checks import Refusal, RollCall
from game.engine.dice import Formula
from game.engine.state import State
from game.match.real_dice import how_to_type
from game.ui.art import theme
from game.ui.board.overlay.marks import Bracket, Overlay, Space
from game.ui.widgets import (
    Button,
    Clickable,
    Column,
    Icon,
    Label,
    Panel,
    Row,
    Text,
    TextField,
    TextPart,
    Widget,
    card,
    plates,
    strong,
)
from game.ui.widgets.scene import Callback
from game.ui.words.phrasing import name, number

FIELD = "roll"
"""The key of the field that takes the number."""
_MOST_FACES = 20


class RollPrompt:
    """`give` takes what was typed, or None to have the game roll. It may raise a `Refusal`."""

    def __init__(
        self, state: State, call: RollCall, player: str, give: Callable[[str | None], object]
    ) -> None:
        self.call, self.who, self._player, self._give = call, state.creatures[call.who], player, give
        self._typed = self._mistake = ""
        self._tens: int | None = None
        """Of a big die that is being clicked in two goes, as percentile dice are read."""

    def overlay(self) -> Overlay:
        return Overlay(brackets=(Bracket(Space.of(self.who)),))

    def panel(self) -> Widget:
        call, colour = self.call, theme.team_colour(self.who.team)
        title = Label(
            f"{self._player}, roll {'a ' * (len(call.sides) == 1)}{self._dice}", 20, colour, "title"
        )
        top = Row([Icon(f"dice/d{call.sides[0]}", 24, colour), title, Text(self._need(), 16, grow=1)], gap=10)
        field = TextField(self._typed, self._type, on_submit=self._submit, longest=400, key=FIELD, width=120)
        hint = self._mistake or how_to_type(call)
        entry = [
            field,
            Button("Take it", self._submit, hotkey="enter", px=14, selected=True),
            Text(hint, 14, theme.PROVOCATION if self._mistake else theme.SECONDARY, grow=1),
            Button("Roll for me", partial(self._give, None), icon="dice/d20-line", hotkey="ctrl+r", px=14),
        ]
        rows = [top, Row(self._faces(), gap=3), Row(entry, gap=10)]
        return Panel(Column(rows, gap=7), plates.framed(colour), padding=(14, 9))

    def notes(self) -> Widget | None:
        """What the bonus is made of."""
        if not ((check := self.call.check) and (check.modifiers or check.edge)):
            return None
        reasons = [f"{signed(it.value)}\xa0{it.label}" for it in check.modifiers]
        reasons += [f"Advantage: {it.text}" for it in check.advantage]
        reasons += [f"Disadvantage: {it.text}" for it in check.disadvantage]
        title = Label(f"{check.name} {signed(check.bonus)}", 17, face="title")
        return card(Column([title, Text(", ".join(reasons), 14, theme.SECONDARY)], gap=2), theme.GOLD)

    @property
    def _dice(self) -> str:
        sides = self.call.sides
        return f"d{sides[0]}" if len(sides) == 1 else str(self.call.dice)

    def _need(self) -> list[TextPart]:
        call, check = self.call, self.call.check
        parts: list[TextPart] = [name(self.who), f": {call.purpose} "]
        if call.at_most is not None:
            return [*parts, strong(f" {call.at_most} or less", theme.SUCCESS), " stops it."]
        if not check:
            return [
                *parts,
                strong(number(Formula(call.sides, call.bonus))),
                ". The game adds the bonus." * bool(call.bonus),
            ]
        parts.append(strong(signed(call.bonus)))
        if check.edge:
            parts.append(", with Advantage" if check.edge > 0 else ", with Disadvantage")
        if (need := call.need) is None:
            return [*parts, "."]
        parts += [f" against {'AC ' * check.is_attack}{number(call.against)}. "]
        if need > 20 or need <= 1:
            return [*parts, strong("No roll is enough." if need > 20 else "Any roll will do.")]
        die = {1: "The better die", 0: "The die", -1: "The worse die"}[check.edge]
        return [*parts, f"{die} needs ", strong(f"{need} or more" if need < 20 else 20, theme.SUCCESS), "."]

    def _faces(self) -> list[Widget]:
        """Those of the next die that has not been given."""
        listed = sorted(self.call.sides, key=self.call.sides.index)
        sides = listed[min(len(self._typed.split()), len(listed) - 1)]
        if sides <= _MOST_FACES:
            faces = range(1, sides + 1)
        elif self._tens is None:
            return [
                self._face(f"{tens + 1}–{min(sides, tens + 10)}", partial(setattr, self, "_tens", tens), None)
                for tens in range(0, sides, 10)
            ]
        else:
            faces = range(self._tens + 1, min(sides, self._tens + 10) + 1)
        return [
            self._face(str(it), partial(self._click, it), it, narrow=len(faces) < _MOST_FACES) for it in faces
        ]

    def _face(self, label: str, click: Callback, face: int | None, *, narrow: bool = False) -> Widget:
        need, at_most = self.call.need, self.call.at_most
        good = face is not None and (face >= need if need is not None else face <= (at_most or 0))
        return Clickable(
            Label(label, 16, theme.SUCCESS if good else theme.TEXT, "bold", align="centre"),
            click,
            plate=plates.tinted(theme.SUCCESS) if good else plates.RAISED,
            padding=(0, 6),
            key=f"face {label}",
            width=54 if narrow else None,
            grow=0 if narrow else 1,
        )

    def _type(self, typed: str) -> None:
        self._typed, self._mistake = typed, ""

    def _click(self, face: int) -> None:
        given = [*self._typed.split()[: len(self.call.sides) - 1], str(face)]
        self._typed, self._mistake, self._tens = " ".join(given), "", None
        if len(given) == len(self.call.sides):
            self._submit()

    def _submit(self) -> None:
        typed, self._typed = self._typed.strip(), ""
        try:
            self._give(typed)
        except Refusal as refused:
            self._mistake = f"“{typed[:20]}” is not that roll. " * bool(typed) + refused.reason
