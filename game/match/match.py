"""A battle with everything around it: who plays, and what they have sent."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import InitVar, dataclass, field, replace
from pathlib import Path
from typing import Any
from uuid import uuid4

from game import ai, tiled
from game.engine.battle import Battle, is_offered
from game.engine.checks import Refusal, RollCall, objection
from game.engine.commands import Command, End, Prepare
from game.engine.creature import Team
from game.engine.dice import SeededDice
from game.engine.events import Entry
from game.engine.questions import Answer, Question
from game.engine.rules.rulings import RULE
from game.engine.rulings import AddCreature, Ruling, TakeOver
from game.engine.state import State
from game.engine.well_formed import well_formed_answer
from game.formats.files import FileError
from game.match.inputs import Input, Note, Opening
from game.match.players import Players
from game.match.players import Side as Side
from game.match.players import Stance as Stance
from game.match.players import Stances as Stances
from game.match.real_dice import RealDice, Throw, faces_typed, fits, how_to_type
from game.tiled.autotile import dress, tileset_of


def new_id() -> str:
    return uuid4().hex[:12]


@dataclass(eq=False)
class Match(Players):
    setup: State
    seed: int
    sides: dict[Team, Side]
    title: str = ""
    briefing: str = ""
    map: Path | None = None
    secrecy: bool = True
    owners: dict[str, str] = field(default_factory=dict)
    """The person who plays each creature. Where it names nobody on the side, they are dealt out in turn."""
    stances: dict[str, Stances] = field(default_factory=dict)
    summary: str = ""
    """What the battle is for, in a line."""
    briefings: dict[Team, str] = field(default_factory=dict)
    """What a team is told in place of the `briefing`."""
    score: dict[Team, int] = field(default_factory=dict)
    """The battles won before this one, in a series of rematches."""
    journey: dict[str, Any] | None = None
    """The campaign that it is part of, as `campaign.saves` packs it."""
    notes: list[Note] = field(default_factory=list)
    inputs: list[Input] = field(default_factory=list)
    id: str = field(default_factory=new_id)
    branch: int = 0
    """Tells it apart from the battle that it split off from, if it did."""
    origin: str = ""
    """The id of the first battle that had these dice and secrets, if this went on from a save of another."""
    snapshots: bool = True
    """Without them it plays faster, but cannot be shown, saved or undone."""
    game_master: bool = False
    """Whether it takes rulings and real dice."""
    real_dice: frozenset[str] = frozenset()
    """The people who roll their own dice. Change it with `set_real_dice`."""
    scripted_dice: InitVar[SeededDice | None] = None
    """To roll in place of the seed's. Undoing and loading go back to ordinary dice."""

    def __post_init__(self, scripted_dice: SeededDice | None) -> None:
        self.setup = self.setup.copy()
        self._resolving = False
        self._set_out(self.setup, scripted_dice or self._dice_from(self.seed), ())
        if self.roll_wanted and not self.inputs:
            self.inputs = [Input("", Opening(), 0, SeededDice(self.seed).state, throws=self._throws)]

    @property
    def state(self) -> State:
        return self.battle.state

    @property
    def log(self) -> list[Entry]:
        return self.battle.log

    @property
    def question(self) -> Question | None:
        return self.battle.question

    @property
    def roll_wanted(self) -> RollCall | None:
        """The real dice that it is waiting for. The state is then part-way through a command."""
        return self.battle.roll_wanted

    @property
    def interrupted(self) -> bool:
        """Whether the last input is waiting for an answer or for dice."""
        return bool(self.question or self.roll_wanted)

    @property
    def state_at_rest(self) -> State:
        """The battle before any input that is waiting."""
        return self.state_before(self.inputs[-1].at) if self.interrupted else self.state

    @property
    def is_new(self) -> bool:
        return all(isinstance(sent.command, Opening) for sent in self.inputs)

    def scenery(self) -> tiled.TiledMap:
        """The map that it began on, or its bare terrain dressed, if that file has gone or changed."""
        try:
            found = tiled.load(self.map) if self.map else None
        except FileError:
            found = None
        grid = self.setup.grid
        return found if found and found.grid == grid else dress(grid, tileset_of(found))

    def send(self, command: Command, by: str | None = None) -> None:
        sent = Input(by or self.state.turn.who, command, len(self.log), self.dice.state)
        self._take(sent, lambda: self.battle.send(command, by))
        if (accepted := self.battle.last_command) and accepted is not command:
            self.inputs[-1] = replace(self.inputs[-1], command=accepted)

    def answer(self, answer: Answer) -> None:
        answer = well_formed_answer(answer)
        self._resolving = self.question is not None and is_offered(self.question, answer)
        self.battle.answer(answer)
        self._resolving = False
        sent = self.inputs[-1]
        self.inputs[-1] = replace(sent, answers=(*sent.answers, answer), throws=self._throws)

    def ruling_refusal(self, ruling: Ruling) -> Refusal | None:
        """Why `rule` would refuse it, if it would."""
        return objection(self._admit, ruling)

    def rule(self, ruling: Ruling) -> None:
        """Carry out a game master's ruling, or raise a `Refusal`."""
        self.redo(Input("", self._admit(ruling), 0, 0))

    def _admit(self, ruling: Ruling) -> Ruling:
        if not self.game_master:
            raise Refusal(RULE, "This battle has no game master.")
        ruling = self.battle.admit_ruling(ruling)
        if isinstance(ruling, TakeOver) and (person := self.human_of(ruling.who)):
            raise Refusal(RULE, f"{self.state.creatures[ruling.who].name} is already played by {person}.")
        return ruling

    def _take(self, sent: Input, carry_out: Callable[[], None]) -> None:
        if isinstance(self.dice, RealDice) and not self.interrupted:
            self.dice.start(sent.throws)
        self.inputs.append(sent)
        self._resolving = True
        try:
            carry_out()
        except Refusal:
            self._resolving = False
            self.inputs.pop()
            raise
        self._resolving = False
        if self.game_master:
            self.inputs[-1] = replace(sent, throws=self._throws)

    def redo(self, sent: Input) -> None:
        """Send an input again, with its dice and answers, as far as they take it."""
        what, fresh = sent.command, replace(sent, at=len(self.log), dice=self.dice.state, answers=())
        if isinstance(what, Opening):
            dice, self.inputs = self._dice_from(sent.dice, sent.throws), []
            self._set_out(self.setup, dice, ())
            self.inputs.append(replace(sent, answers=(), throws=self._throws))
        elif isinstance(what, Ruling):
            if isinstance(what, AddCreature):
                self.sides = self.sides | {what.team: self.sides.get(what.team, Side(ai.USUAL))}
            self._take(fresh, lambda: self.battle.rule(what))
        else:
            self._take(fresh, lambda: self.battle.send(what, sent.by))
        for answer in sent.answers:
            if not self.roll_wanted:
                self.answer(answer)

    def give_roll(self, faces: str | Sequence[int] | None = None) -> None:
        """Give the `roll_wanted` as it was typed, or as faces. With neither, the game rolls it."""
        if not (call := self.roll_wanted):
            raise Refusal(RULE, "No roll is waiting.")
        if faces is None:
            ahead = SeededDice(self.dice.state)
            faces = [ahead.roll(sides) for sides in call.sides]
        elif isinstance(faces, str):
            faces = faces_typed(call, faces)
        if not fits(call, faces):
            raise Refusal(RULE, how_to_type(call))
        self._go_on((*self.inputs[-1].throws, Throw(call.who, tuple(faces))))

    def set_real_dice(self, people: Iterable[str]) -> None:
        """If one who is no longer among them is being waited for, the game rolls for them."""
        if not self.game_master:
            raise Refusal(RULE, "This battle has no game master.")
        self.real_dice = frozenset(people)
        if self.roll_wanted and not self.rolls_own(self.state, self.roll_wanted.who):
            self._go_on(self.inputs[-1].throws)

    def _go_on(self, throws: tuple[Throw, ...]) -> None:
        """Rules cannot wait for a die, so the last input is run again. Its log begins as it did."""
        sent, notes, shown = self.inputs[-1], self.notes, self.log
        self.go_back(len(self.inputs) - 1)
        self.redo(replace(sent, throws=throws))
        self.notes, self.log[: len(shown)] = notes, shown

    @property
    def _throws(self) -> tuple[Throw, ...]:
        return tuple(self.dice.throws) if isinstance(self.dice, RealDice) else ()

    def send_for_bot(self, decision: ai.Decision) -> bool:
        """Says whether its command was allowed. If not, its turn ends, so that the battle goes on."""
        who, at = self.state.turn.who, len(self.log)
        try:
            self.send(decision.command)
        except Refusal as refused:
            self.note(who, f"Its command was refused: {refused.reason}")
            self.send(End())
            return False
        if decision.reason:
            self.notes.append(Note(at, who, str(decision.reason)))
        return True

    def answer_for_bot(self, question: Question) -> bool:
        """Says whether its answer was allowed. If not, the automatic one is given."""
        try:
            self.answer(ai.answer(self.ai_of(question.who), self.state, question))
        except Refusal:
            self.answer(ai.automatic(question))
            return False
        return True

    def note(self, who: str, text: str) -> None:
        """Give the reason for the command that `who` is about to send."""
        self.notes.append(Note(len(self.log), who, text))

    def notes_seen_by(self, teams: Collection[str]) -> list[Note]:
        """The notes, less those that explain another team's prepared action."""
        secret = {(sent.at, sent.by) for sent in self.inputs if isinstance(sent.command, Prepare)}
        team = {id: creature.team for id, creature in self.state.creatures.items()}
        return [note for note in self.notes if team[note.who] in teams or (note.at, note.who) not in secret]

    def state_before(self, at: int) -> State:
        """The battle just before log entry `at`. Copy it before changing it."""
        return self.log[at - 1].state if at else self.setup

    def rewind(self, index: int) -> None:
        """Go back to just before input `index`, with the dice as they were then. An `Opening` stays."""
        sent = self.inputs[index]
        self.go_back(index)
        if isinstance(sent.command, Opening):
            self.redo(sent)

    def go_back(self, index: int) -> None:
        """As `rewind`, but an `Opening` goes too, and must be redone."""
        sent, undone = self.inputs[index], [it.command for it in self.inputs[index:]]
        self.resume(self.state_before(sent.at), sent.dice, self.log[: sent.at])
        del self.inputs[index:]
        self.notes = [note for note in self.notes if note.at < sent.at]
        gone = {it.team for it in undone if isinstance(it, AddCreature)}.difference(self.state.teams)
        if gone:
            self.sides = {team: side for team, side in self.sides.items() if team not in gone}

    def recover(self) -> None:
        """After a crash, go back to before the command that it left half done, if there is one."""
        if self._resolving:
            self._resolving = False
            self.rewind(len(self.inputs) - 1)

    def resume(self, state: State, dice: int, log: Sequence[Entry]) -> None:
        """Go on from a moment between two commands."""
        self._set_out(state, self._dice_from(dice), log)

    def _set_out(self, state: State, dice: SeededDice, log: Sequence[Entry]) -> None:
        self.dice = dice
        before_roll = dice.expect if isinstance(dice, RealDice) else None
        self.battle = Battle(state, dice, snapshots=self.snapshots, before_roll=before_roll)
        """Undoing and real dice replace it, so do not keep it. Its log is always the whole battle's."""
        if log:
            self.battle.log[:] = log

    def _dice_from(self, state: int, throws: Sequence[Throw] = ()) -> SeededDice:
        return RealDice(state, self.rolls_own, throws) if self.game_master else SeededDice(state)
