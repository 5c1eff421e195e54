"""A battle with everything around it: who plays, what they have sent, and what can be taken back."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import InitVar, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal
from uuid import uuid4

from game import ai, tiled
from game.engine.battle import Battle, is_offered
from game.engine.checks import Refusal
from game.engine.commands import Command, End, FullDefence, Prepare, Ready
from game.engine.creature import TEAMS, Team
from game.engine.dice import SeededDice
from game.engine.events import Entry, Triggered
from game.engine.orders import NO_ORDERS
from game.engine.questions import Answer, OpportunityQuestion, Question
from game.engine.state import State
from game.engine.well_formed import well_formed_answer
from game.formats.files import FileError
from game.tiled.autotile import dress, tileset_of

Stance = Literal["ask", "matters", "automatic", "never"]
"""`matters` asks only when the answer is a real choice, and is otherwise `automatic`."""

# No condition can wait for these, so trying one says nothing about an enemy's plan.
_UNWATCHED = (Prepare, Ready, FullDefence)


@dataclass(frozen=True)
class Side:
    """Who plays a team: an AI level, or else one or more people."""

    ai: str = ""
    humans: tuple[str, ...] = ()


@dataclass(frozen=True)
class Stances:
    reaction: Stance = "ask"
    opportunity: Stance = "ask"


@dataclass(frozen=True)
class Note:
    """A remark by a creature's player, which belongs just before log entry `at`."""

    at: int
    who: str
    text: str


@dataclass(frozen=True)
class Input:
    """A command with its answers so far, and the log's length and the dice's state before it."""

    by: str
    command: Command
    at: int
    dice: int
    answers: tuple[Answer, ...] = ()


def new_id() -> str:
    return uuid4().hex[:12]


@dataclass(eq=False)
class Match:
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
    scripted_dice: InitVar[SeededDice | None] = None
    """To roll in place of the seed's. Undoing and loading go back to ordinary dice."""

    def __post_init__(self, scripted_dice: SeededDice | None) -> None:
        self.setup = self.setup.copy()
        self.dice = scripted_dice or SeededDice(self.seed)
        self.battle = Battle(self.setup, self.dice, snapshots=self.snapshots)
        """Undoing replaces it, so do not keep it. Its log is always the whole battle's."""
        self._resolving = False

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
    def humans(self) -> list[str]:
        return list(dict.fromkeys(name for side in self.sides.values() for name in side.humans))

    @property
    def human_teams(self) -> list[Team]:
        return [team for team, side in self.sides.items() if side.humans]

    def ai_of(self, id: str) -> str:
        """The AI level that plays a creature, or nothing if a person does."""
        return self.sides[self.setup.creatures[id].team].ai

    def human_of(self, id: str) -> str:
        """The person who plays a creature, or nothing if the AI does."""
        team = self.setup.creatures[id].team
        if not (humans := self.sides[team].humans):
            return ""
        if self.owners.get(id) in humans:
            return self.owners[id]
        members = [creature.id for creature in self.setup.creatures.values() if creature.team == team]
        return humans[members.index(id) % len(humans)]

    def known_to(self) -> tuple[Team, ...]:
        """The teams whose secrets everyone at the screen may see."""
        if not self.secrecy or not self.human_teams:
            return TEAMS
        return tuple(self.human_teams) if len(self.human_teams) == 1 else ()

    def free_of_orders(self, state: State) -> State:
        """As bots should take it: a person's creatures go where they like, whatever the map told them."""
        bound = [
            id for id, it in state.creatures.items() if it.sheet.orders != NO_ORDERS and not self.ai_of(id)
        ]
        state = state.copy() if bound else state
        for id in bound:
            state.creatures[id] = state.creatures[id].freed()
        return state

    def stances_of(self, id: str) -> Stances:
        # With several people at one mouse, asking at every hit would pass it round too often.
        usual: Stance = "automatic" if len(self.humans) > 1 else "matters"
        return self.stances.get(id) or Stances(usual, usual)

    def stance_on(self, question: Question) -> Stance:
        stances = self.stances_of(question.who)
        return stances.opportunity if isinstance(question, OpportunityQuestion) else stances.reaction

    def scenery(self) -> tiled.TiledMap:
        """The map that it began on, or its bare terrain dressed, if that file has gone or changed."""
        try:
            found = tiled.load(self.map) if self.map else None
        except FileError:
            found = None
        grid = self.setup.grid
        return found if found and found.grid == grid else dress(grid, tileset_of(found))

    def send(self, command: Command, by: str | None = None) -> None:
        self.inputs.append(Input(by or self.state.turn.who, command, len(self.log), self.dice.state))
        self._resolving = True
        try:
            self.battle.send(command, by)
        except Refusal:
            self._resolving = False
            self.inputs.pop()
            raise
        self._resolving = False
        if (accepted := self.battle.last_command) and accepted is not command:
            self.inputs[-1] = replace(self.inputs[-1], command=accepted)

    def answer(self, answer: Answer) -> None:
        answer = well_formed_answer(answer)
        self._resolving = self.question is not None and is_offered(self.question, answer)
        self.battle.answer(answer)
        self._resolving = False
        self.inputs[-1] = replace(self.inputs[-1], answers=(*self.inputs[-1].answers, answer))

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
        team = {id: creature.team for id, creature in self.setup.creatures.items()}
        return [note for note in self.notes if team[note.who] in teams or (note.at, note.who) not in secret]

    def state_before(self, at: int) -> State:
        """The battle just before log entry `at`. Copy it before changing it."""
        return self.log[at - 1].state if at else self.setup

    @property
    def why_no_undo(self) -> str:
        """What stops the last command that a person sent from being taken back, if anything does."""
        if (index := self._last_by_human()) is None:
            return "There is nothing to undo."
        sent, waiting = self.inputs[index], self.battle.waiting_for
        creatures, since = self.setup.creatures, self.log[sent.at :]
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
        if self.why_no_undo:
            return False
        actor, trial = self.state.active, Battle(self.state, SeededDice(0), snapshots=False)
        trial.send(End())
        after = self.state.creatures.get(trial.waiting_for or "")
        same_hands = after and after.team == actor.team and self.human_of(after.id) == self.human_of(actor.id)
        revealing = any(it.prepared for it in self.state.creatures.values())
        return revealing or bool(trial.dice_rolled or trial.question or not same_hands)

    def undo(self) -> None:
        """Take back a person's last command, and whatever the AI has done since."""
        if reason := self.why_no_undo:
            raise Refusal("initiative", reason)
        self.rewind(self._last_by_human() or 0)

    def rewind(self, index: int) -> None:
        """Go back to just before input `index`, with the dice as they were then."""
        sent = self.inputs[index]
        self.resume(self.state_before(sent.at), sent.dice, self.log[: sent.at])
        del self.inputs[index:]
        self.notes = [note for note in self.notes if note.at < sent.at]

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
        twin.resume(self.state, self.dice.state, self.log)
        if self.inputs and (at < len(self.log) or self.question or self.state.outcome):
            twin.rewind(max([0, *(i for i, sent in enumerate(self.inputs) if sent.at <= at)]))
        if in_play or not self.state.outcome:
            twin._forget_secrets(self.known_to())
        return twin

    def _forget_secrets(self, known: Collection[str]) -> None:
        """The past goes too, since a replay shows it once the battle is over, and can go on from it."""
        creatures = self.setup.creatures
        self.seed, self.notes = secrets.randbits(64), self.notes_seen_by(known)
        self.inputs = [
            replace(sent, dice=secrets.randbits(64))
            for sent in self.inputs
            if creatures[sent.by].team in known or not isinstance(sent.command, Prepare)
        ]
        self.setup = _without_secrets(self.setup, known)
        log = [Entry(it.seen_by(known).event, it.depth, _without_secrets(it.state, known)) for it in self.log]
        self.resume(_without_secrets(self.state, known), self.seed, log)

    def resume(self, state: State, dice: int, log: Sequence[Entry]) -> None:
        """Go on from a moment between two commands."""
        self.dice = SeededDice(dice)
        self.battle = Battle(state, self.dice)
        self.battle.log[:] = log

    def _last_by_human(self) -> int | None:
        return next((i for i in reversed(range(len(self.inputs))) if self.human_of(self.inputs[i].by)), None)


def _without_secrets(state: State, known: Collection[str]) -> State:
    state = state.seen_by(known)
    for creature in state.creatures.values():
        if creature.prepared and not creature.prepared.plan:
            creature.prepared = None
    return state


def _watched(state: State, team: Team) -> bool:
    return any(c.prepared and c.prepared.armed and c.team != team for c in state.creatures.values())
