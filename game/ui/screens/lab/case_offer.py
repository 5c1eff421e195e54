"""A question's marks on the board and its card of odds, made from its commands alone."""

from game.engine.commands import Attack, Charge, FullAttack
from game.engine.queries.forecasts import forecast
from game.engine.queries.previews import path_of
from game.engine.queries.rehearsal import rehearse
from game.engine.rules import spells
from game.lab.case import Case
from game.ui.board.overlay.marks import Bracket, Focus, Overlay, Space
from game.ui.controls import cards, spellbook
from game.ui.controls.attack_card import attack_card
from game.ui.controls.offer import Offer, combined
from game.ui.controls.spell_card import spell_card, spell_overlay
from game.ui.screens.lab import why_marks


def case_offer(case: Case) -> Offer:
    state, plan = case.state, case.plan
    if case.refusal and case.who in state.creatures:
        return Offer(overlay=combined(*why_marks.refused(case)), refusal=case.refusal)
    if not plan:
        return Offer(overlay=combined(Overlay(), *map(why_marks.strikers, case.moments[:1])))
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
