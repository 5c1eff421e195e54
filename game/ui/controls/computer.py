"""The computer's part in a battle on screen: thinking between frames, waiting, and giving up."""

from game import ai
from game.campaign.saves import progress_of
from game.engine.commands import Concede, End
from game.formats.files import FileError
from game.match.match import Side
from game.ui.controls.policy import BattlePolicy
from game.ui.controls.thinker import Thinker
from game.ui.shell.screen import Host


class Computer:
    def __init__(self, app: Host, policy: BattlePolicy) -> None:
        self._app, self._policy, self._match = app, policy, policy.match
        self.thinker = Thinker[ai.Decision]()

    @property
    def between_commands(self) -> bool:
        return not (self._match.question or self.thinker.active)

    def play(self, who: str) -> bool:
        """A frame's worth. Says whether the match has changed."""
        match = self._match
        if self.between_commands and self._surrenders(who):
            match.note(who, "Beaten, and with no hope left, they give up.")
            match.send(Concede())
            return True
        try:
            return self._policy.play_computer(self.thinker)
        except FileError as error:
            self.thinker.stop()
            match.sides[match.state.creatures[who].team] = Side(ai.USUAL)
            self._app.message("That bot has failed", f"{error}\n\nThe {ai.USUAL} takes its place.")
            return False

    def pass_over_waiters(self) -> None:
        """All at once, so that no frame shows their turns."""
        match = self._match
        for _ in () if self._policy.scripted else match.state.order:
            who = match.battle.waiting_for
            if not (who and match.ai_of(who) and match.state.active.waiting) or match.interrupted:
                return
            match.send(End())

    def _surrenders(self, who: str) -> bool:
        match = self._match
        ours = ai.LEVELS.get(match.ai_of(who)) in ai.SHIPPED
        if self._policy.scripted or not (ours and match.may_surrender(who)):
            return False
        if not (self._app.settings.foes_surrender and match.humans and ai.surrenders(match.state, match.log)):
            return False
        progress = progress_of(match)
        return not (progress and progress.run and progress.run.at_the_boss)
