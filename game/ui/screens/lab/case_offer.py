"""A question's marks on the board and its card of odds, made from its commands alone."""

from game.engine.commands import Attack, Charge, FullAttack
from game.engine.queries.forecasts import forecast
from game.engine.queries.previews import path_of
from game.engine.queries.rehearsal import rehearse
from game.engine.rules import spells
from game.lab.case import Case
from game.ui.art import theme
from game.ui.board.overlay.marks import Bracket, Focus, Overlay, ProvokedMark, Route, Space, Tag
from game.ui.controls import cards, spellbook
from game.ui.controls.attack_card import attack_card
from game.ui.controls.offer import Offer
from game.ui.controls.spell_card import spell_card, spell_overlay


def case_offer(case: Case) -> Offer:
    state, plan = case.state, case.plan
    if case.refusal or not plan:
        return Offer(overlay=_bare_marks(case), refusal=case.refusal)
    *first, last = plan.commands
    if isinstance(last, Attack | Charge | FullAttack):
        return Offer.of(state, plan, attack_card(state, plan))
    after = rehearse(state, first)[0]
    if isinstance(last, spells.Magic) and spells.spell_of(after.active, last):
        outlook = forecast(after, after.active, last)
        card = spell_card(after, outlook, [], spellbook.summary(outlook.cast_spell))
        return Offer.of(state, plan, card, spell_overlay(after, outlook))
    if contest := plan.contest:
        title = last.do.capitalize()
        return Offer.of(state, plan, cards.check(title, contest.check, contest.dc, ""), _target(case))
    return Offer.of(state, plan, cards.movement(state, plan, None) if path_of(last) else None, _target(case))


def _target(case: Case) -> Overlay:
    aimed = (case.state.creatures.get(getattr(it, "target", None) or "") for it in case.commands)
    return Overlay(brackets=tuple(Bracket(Space.of(it), Focus.TARGET) for it in aimed if it))


def _bare_marks(case: Case) -> Overlay:
    """Where it tried to go and whom it aimed at; or, with no command, who would strike if it left."""
    state, targets = case.state, _target(case).brackets
    if not (actor := state.creatures.get(case.who)):
        return Overlay()
    if not case.refusal:
        verdicts = [it for moment in case.moments[:1] for it in moment.opportunity or () if it.holds]
        strikers = tuple(Space.of(state.creatures[it.who]) for it in verdicts)
        return Overlay(provoked=(ProvokedMark(Space.of(actor), strikers),) if strikers else ())
    path = tuple(at for command in case.commands for at in path_of(command))
    place = Space(path[-1], actor.span) if path else targets[0].place if targets else Space.of(actor)
    route = Route(actor.id, path) if path else None
    return Overlay(route=route, brackets=targets, tags=(Tag(place, "Refused", theme.ENEMY),))
