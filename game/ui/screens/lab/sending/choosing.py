"""Which steps of a drill or a scene make its point, and so get a panel."""

from collections.abc import Sequence

from game.drills import Finding
from game.drills.steps import Played
from game.engine.commands import End, Prepare
from game.engine.creature import TEAMS
from game.lab.case import Case
from game.ui.screens.lab.sending.rulings import rulings_in
from game.ui.words.log_text import told_lines

MOST_PANELS = 6
_MOST_WEIGHED = 300
_BOOKKEEPING = "turn", "round", "number of attacks"


def _weight(played: Played, findings: Sequence[Finding], rule: str) -> int:
    """0 for a step that only sets another up."""
    command, checks = played.step.command, [it for it in findings if it.what not in _BOOKKEEPING]
    if not all(it.ok for it in findings):
        return 20
    if played.refusal:
        return 6 if played.refusal.rule == rule else 4
    if command is None:
        return 3 * bool(findings)
    lines = [told.line for told in told_lines(played.log, TEAMS)]
    if not lines or isinstance(command, Prepare):
        return bool(checks) * (2 if isinstance(command, End) else 1)
    cited = rule in (command.do, *(it.rule for line in lines for it in line.details))
    ruled = [it for it in rulings_in(Case.of_step(played), rule, None, 9) if it.bears_on(rule)]
    acts = any(it.verdict.holds for it in ruled)
    return 3 * bool(checks) + 2 * cited + 2 * acts + (bool(ruled) and bool(findings)) + (len(lines) > 1)


def telling_steps(steps: Sequence[Played], findings: dict[int, list[Finding]], rule: str) -> list[int]:
    """Their places in `steps`. Nothing after a failure counts, and of a long timeline only the end."""
    failing = (i for i, it in enumerate(steps) if not all(f.ok for f in findings.get(it.step.number, ())))
    places = [i for i in range(next(failing, len(steps) - 1) + 1)[-_MOST_WEIGHED:] if steps[i].has_actor]
    weights = {i: _weight(steps[i], findings.get(steps[i].step.number, ()), rule) for i in places}
    ranked = sorted(places, key=lambda i: (-weights[i], -i))
    acts = [i for i in places if steps[i].step.command and not isinstance(steps[i].step.command, End)]
    least = 2 if any(findings.values()) else 1
    chosen = [i for i in ranked if weights[i] >= least] or [i for i in ranked if weights[i]] or acts[-1:]
    # With nothing expected, the last thing done is what the scene was left showing.
    if not any(findings.values()):
        chosen = list(dict.fromkeys(acts[-1:] + chosen))
    return sorted(chosen[:MOST_PANELS])
