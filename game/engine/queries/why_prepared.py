"""Why a prepared action fires, waits, is armed or lapses."""

from collections.abc import Sequence
from dataclasses import replace

from game.engine import events
from game.engine.checks import Reason, Refusal
from game.engine.commands import End, Prepare
from game.engine.creature import Creature
from game.engine.events import Entry
from game.engine.queries.prepared_cases import cases
from game.engine.queries.why import AT_CHECKPOINTS, Topic, Verdict, need, refusal_of
from game.engine.rules import actions, prepared, space
from game.engine.state import State

_ORDINALS = ("first", "second", "third")
_UNMET = {
    "moves": "This is not the first square of a movement.",
    "approaches": "This brings nobody closer to it.",
    "attacks": "This is not an attack action.",
    "casts": "No spell is being cast.",
    "damaged": "Nobody it watches has taken enough damage.",
    "falls": "Nobody it watches has been felled.",
    "in-range": "Nobody has newly come into range.",
    "unengaged": "Nobody has newly become unengaged.",
    "enters": "No marked square has been entered.",
    "does": "This is not the action that it waits for.",
}
_MET = {
    "moves": "{} is about to move",
    "approaches": "{} is about to come closer",
    "attacks": "{} is about to attack",
    "casts": "{} begins a spell",
    "damaged": "{} has been hurt",
    "falls": "{} has been felled",
    "in-range": "{} has come into range",
    "unengaged": "{} is no longer engaged",
    "enters": "{} has entered a marked square",
    "does": "{} is about to do it",
    "clear-area": "the area is clear of friends",
    "called": "the game master has called it",
}
_GAITS = (*actions.MOVEMENTS, "step", "roll")
_SET_OFF_BY = {
    "moves": _GAITS,
    "approaches": _GAITS,
    "attacks": ("attack", "full-attack", "shove", "trip"),
    "casts": ("cast", "use"),
}


def topic(log: Sequence[Entry], index: int) -> Topic:
    """What an entry does to a prepared action, short of firing it."""
    state, found = log[index].state, []
    match log[index].event:
        case events.Prepared(who, Prepare() as plan):
            words = "It starts watching when its turn ends, and until its next one starts."
            found = [Verdict(who, False, "Prepared", Reason(words, "prepare")), *_trials(state, plan)]
        case events.Declared(who, End()) if state.creatures[who].prepared:
            words = "Its turn ends, so it starts watching."
            found = [Verdict(who, False, "Armed", Reason(words, "prepare"))]
        case events.Lapsed(who):
            words = "Its turn has come round, and the action never fired."
            found = [Verdict(who, False, "Lapses", Reason(words, "prepare"))]
    return Topic("What of the prepared action?", tuple(found))


def _trials(state: State, plan: Prepare) -> list[Verdict]:
    """For each condition, whether the action could be done if it came true now."""
    found = []
    for nth, alternative in zip(_ORDINALS, plan.alternatives, strict=False):
        for case in cases(state, alternative)[:1]:
            refused = case.response if isinstance(case.response, Refusal) else None
            reason = Reason(refused.reason, refused.rule) if refused else Reason("It could act.", "prepare")
            about = f"If {f'the {nth}' if plan.or_when else 'it'} came true now"
            word = "Would wait" if refused else "Would fire"
            found.append(Verdict(state.turn.who, False, word, reason, about=about))
    return found


def fired(state: State, owner: Creature, plan: Prepare, firing: events.Triggered) -> Verdict:
    when = firing.plan.when
    which = f"{_ORDINALS[plan.conditions.index(when)]} " if plan.or_when else ""
    cause = _MET[when.event].format(state.creatures[firing.subject].name if firing.subject else "")
    return Verdict(owner.id, True, "Fires", Reason(f"Its {which}condition came true: {cause}.", "prepare"))


def waiting(before: State, after: State, owner: str, plan: Prepare, actor: str, doing: str) -> Verdict:
    """Why an armed action did not answer something that `actor` did. `doing` is its command or its gait."""
    each = []
    for it in plan.alternatives:
        if unrelated := _unrelated(before, after, owner, it, actor, doing):
            each.append(Verdict(owner, False, "Waits", unrelated))
        else:
            state = after if it.when.event in AT_CHECKPOINTS else before
            each.append(_hindered(state, state.creatures[owner], it, state.creatures[actor]))
    if len({it.reason for it in each}) == 1:
        return each[0]
    words = [f"{nth.title()}: {it.reason.text}" for nth, it in zip(_ORDINALS, each, strict=False)]
    return replace(each[0], reason=Reason(" ".join(words), "prepare"), needs=())


def _unrelated(before: State, after: State, owner: str, plan: Prepare, who: str, doing: str) -> Reason | None:
    """If this is not what it waits for at all, so that whether it could act is beside the point."""
    event, watcher, actor = plan.when.event, before.creatures[owner], before.creatures[who]
    if event == "called":
        return Reason("It fires only when it is called.", "prepare")
    if event in (*_SET_OFF_BY, "enters", "does") and not prepared.is_subject(watcher, plan, actor):
        return Reason(f"It is not watching {actor.name}.", "prepare")
    if event in ("moves", "approaches") and doing == "pushed":
        return Reason("Being pushed is not moving.", "push")
    if event == "moves" and doing not in _GAITS:
        return Reason("This is not a movement.", "prepare")
    moved = after.creatures[who]
    away = moved.at != actor.at and space.steps_between(watcher, moved) >= space.steps_between(watcher, actor)
    awaited = (plan.when.action,) if event == "does" else _SET_OFF_BY.get(event, (doing,))
    if doing not in awaited or (event == "approaches" and away):
        return Reason(_UNMET[event], "prepare")
    return None


def _hindered(state: State, owner: Creature, plan: Prepare, actor: Creature) -> Verdict:
    event = plan.when.event
    subjects = [c for c in (actor, *state.in_order()) if prepared.is_subject(owner, plan, c)]
    # A bystander that lies fallen explains nothing, while another could still set it off.
    subject = min(subjects, key=lambda it: it is not actor and not it.conscious, default=None)
    unnoticed = subject and refusal_of(lambda: prepared.check_noticed(state, owner, plan, subject))
    impossible = refusal_of(lambda: prepared.respond(state, owner, plan, subject))
    unmet = Reason(_UNMET.get(event, "Its condition has not come true."), "prepare")
    if event == "unengaged" and subject and (engaged := space.engaged_with(state, owner, subject)):
        unmet = Reason(f"{subject.name} is still adjacent to {engaged[0].name}.", "prepare")
    needs = (
        need(not unnoticed, "Notices it", "Does not notice", unnoticed.rule if unnoticed else "prepare"),
        need(
            not impossible,
            "Action possible",
            "Action impossible",
            impossible.rule if impossible else "prepare",
        ),
    )
    return Verdict(owner.id, False, "Waits", unnoticed or impossible or unmet, needs)
