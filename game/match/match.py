"""A battle with everything around it: who plays, what they have sent, and what can be taken back."""

import secrets
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import InitVar, dataclass, field, replace
from pathlib import Path
from typing import Any
from uuid import uuid4

from game import ai, tiled
from game.engine.battle import Battle, is_offered
from game.engine.checks import Refusal, RollCall, objection
from game.engine.commands import Command, End, FullDefence, Prepare, Ready
from game.engine.creature import Team
from game.engine.dice import SeededDice
from game.engine.events import Entry, Triggered
from game.engine.questions import Answer, Question
from game.engine.rules.rulings import RULE
from game.engine.rulings import AddCreature, Ruling, TakeOver
from game.engine.state import State
from game.engine.well_formed import well_formed_answer
from game.formats.files import FileError
from game.match.players import Players
from game.match.players import Side as Side
from game.match.players import Stance as Stance
from game.match.players import Stances as Stances
from game.match.real_dice import RealDice, Throw, faces_typed, fits, how_to_type
from game.tiled.autotile import dress, tileset_of

# No condition can wait for these, so trying one says nothing about an enemy's plan.
_UNWATCHED = (Prepare, Ready, FullDefence)


@dataclass(frozen=True)
class Note:
    """A remark by a creature's player, which belongs just before log entry `at`."""

    at: int
    who: str
    text: str


@dataclass(frozen=True)
class Opening(Ruling):
    """The first input of a battle whose start stopped for real dice, which holds them."""


@dataclass(frozen=True)
class Input:
    """A command or a ruling with its answers so far, and the log's length and the dice's state before it."""

    by: str
    """Nobody, for a ruling."""
    command: Command | Ruling
    at: int
    dice: int
    answers: tuple[Answer, ...] = ()
    throws: tuple[Throw, ...] = ()
    """Each of its rolls so far, in a match with a game master."""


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
        if self.roll_wanted and not self._rolls_own(self.state, self.roll_wanted.who):
            self._go_on(self.inputs[-1].throws)

    def _go_on(self, throws: tuple[Throw, ...]) -> None:
        """Rules cannot wait for a die, so the last input is run again. Its log begins as it did."""
        sent, notes, shown = self.inputs[-1], self.notes, self.log
        self._go_back(len(self.inputs) - 1)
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

    @property
    def why_no_undo(self) -> str:
        """What stops the last command that a person sent from being taken back, if anything does."""
        if (index := self._last_by_human()) is None:
            return "There is nothing to undo."
        if self.game_master:
            return ""
        sent, waiting = self.inputs[index], self.battle.waiting_for
        creatures, since = self.state.creatures, self.log[sent.at :]
        team = creatures[sent.by].team
        if sent.dice != self.dice.state:
            return "Dice have been rolled since."
        if self.state.outcome:
            return "The battle is over."
        if self.question:
            return "A question is waiting for its answer."
        if waiting and self.human_of(waiting) and creatures[waiting].team != team:
            return "The last command was another side's."
        if self.secrecy and any(isinstance(entry.event, Triggered) for entry in since):
            return "A prepared action has been revealed since."
        harmless = sent is self.inputs[-1] and isinstance(sent.command, _UNWATCHED)
        states = [self.state_before(sent.at), *(entry.state for entry in since)]
        if self.secrecy and not harmless and any(_watched(state, team) for state in states):
            return "An enemy holds a secret prepared action, and undoing would let you test it."
        return ""

    @property
    def ending_costs_undo(self) -> bool:
        """Whether the last command can be taken back now, but might not be once this turn has ended."""
        if self.game_master or self.why_no_undo:
            return False
        actor, trial = self.state.active, Battle(self.state, SeededDice(0), snapshots=False)
        trial.send(End())
        after = self.state.creatures.get(trial.waiting_for or "")
        same_hands = after and after.team == actor.team and self.human_of(after.id) == self.human_of(actor.id)
        revealing = any(it.prepared for it in self.state.creatures.values())
        return revealing or bool(trial.dice_rolled or trial.question or not same_hands)

    def undo(self) -> None:
        """Take back a person's last command, ruling or real dice, and whatever the AI has done since."""
        if reason := self.why_no_undo:
            raise Refusal("initiative", reason)
        index = self._last_by_human() or 0
        sent, notes, throw = self.inputs[index], self.notes, self._last_typed(self.inputs[index])
        self._go_back(index)
        if throw is not None:
            self.redo(replace(sent, throws=sent.throws[:throw]))
            self.notes = [note for note in notes if note.at <= sent.at]

    def rewind(self, index: int) -> None:
        """Go back to just before input `index`, with the dice as they were then. An `Opening` stays."""
        sent = self.inputs[index]
        self._go_back(index)
        if isinstance(sent.command, Opening):
            self.redo(sent)

    def _go_back(self, index: int) -> None:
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

    def fork(self, at: int, sides: dict[Team, Side], *, in_play: bool = False) -> "Match":
        """A new match that goes on from the last command begun by log entry `at`.

        It has the same dice and secrets only if this battle is over, and no copy of it is `in_play`.
        """
        owners = dict(self.owners)
        lists = {"notes": list(self.notes), "inputs": list(self.inputs), "stances": dict(self.stances)}
        twin = replace(self, id=new_id(), sides=sides, owners=owners, score={}, journey=None, **lists)  # type: ignore[arg-type]
        twin.branch, twin.origin = self.branch + 1, ""
        twin.sides = {team: self.sides[team] for team in self.state.teams} | sides
        twin.resume(self.state, self.dice.state, self.log)
        if self.inputs and (at < len(self.log) or self.interrupted or self.state.outcome):
            twin.rewind(max([0, *(i for i, sent in enumerate(self.inputs) if sent.at <= at)]))
        if twin.roll_wanted:
            # Nothing has happened yet, so it is as a rematch.
            return replace(twin, seed=secrets.randbits(64), inputs=[])
        if in_play or not self.state.outcome:
            twin._forget_secrets(self.known_to())
        return twin

    def _forget_secrets(self, known: Collection[str]) -> None:
        """The past goes too, since a replay shows it once the battle is over, and can go on from it."""
        creatures = self.state.creatures
        self.seed, self.notes = secrets.randbits(64), self.notes_seen_by(known)
        self.inputs = [
            replace(sent, dice=secrets.randbits(64), throws=())
            for sent in self.inputs
            if not isinstance(sent.command, Prepare) or creatures[sent.by].team in known
        ]
        self.setup = _without_secrets(self.setup, known)
        log = [Entry(it.seen_by(known).event, it.depth, _without_secrets(it.state, known)) for it in self.log]
        self.resume(_without_secrets(self.state, known), self.seed, log)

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
        return RealDice(state, self._rolls_own, throws) if self.game_master else SeededDice(state)

    def _last_by_human(self) -> int | None:
        return next(
            (i for i in reversed(range(len(self.inputs))) if self._has_human_part(self.inputs[i])), None
        )

    def _has_human_part(self, sent: Input) -> bool:
        ruled = not sent.by and not isinstance(sent.command, Opening)
        return ruled or bool(self.human_of(sent.by)) or self._last_typed(sent) is not None

    def _last_typed(self, sent: Input) -> int | None:
        """The last of its throws that was asked for, and would be again."""
        asked = [i for i, it in enumerate(sent.throws) if it.faces and self._rolls_own(self.state, it.who)]
        return asked[-1] if asked else None


def _without_secrets(state: State, known: Collection[str]) -> State:
    state = state.seen_by(known)
    for creature in state.creatures.values():
        if creature.prepared and not creature.prepared.plan:
            creature.prepared = None
    return state


def _watched(state: State, team: Team) -> bool:
    return any(c.prepared and c.prepared.armed and c.team != team for c in state.creatures.values())
