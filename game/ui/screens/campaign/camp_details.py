"""The panel in camp that spells out a choice, and then what came of it."""

from collections.abc import Callable, Sequence
from functools import partial

from game.campaign.camp import CampAction, CampForecast
from game.campaign.progress import Progress, awake
from game.content.descriptions import signed
from game.engine.checks import Refusal
from game.engine.creature import Creature
from game.engine.events import Checked, Entry
from game.engine.rules import hands
from game.ui.art import theme
from game.ui.art.figures import picture_of
from game.ui.hud.sheet import attack_line
from game.ui.screens.campaign.camp_changes import about, changes, listed
from game.ui.screens.campaign.parts import item_picture
from game.ui.screens.campaign.party_cards import PartyItem
from game.ui.widgets import Button, Column, DieGlyph, GridLayout, Label, Row, Scroll, Text, Widget, strong
from game.ui.words.phrasing import percent, supplies


def care(progress: Progress, offer: CampAction, view: CampForecast) -> list[Widget]:
    futures = zip(progress.party, view.best, view.worst, strict=True)
    rows = [listed([(hero.name, changes(hero, best, worst)) for hero, best, worst in futures])]
    if view.chance is not None:
        odds = f"{progress.hero(offer.by).name} succeeds {percent(view.chance)} of the time."
        rows.append(Text(odds, 15, theme.GOLD))
    if item := offer.item:
        rows.append(Text(f"Spends {'one use of ' if item.uses else ''}the {item.name}.", 15, theme.SECONDARY))
    return [Label(offer.name, 19, face="title"), Scroll(Column(rows, gap=4))]


def confirm(offer: CampAction, take: Callable[[CampAction], object]) -> Widget:
    words = f"Spend {supplies(offer.price)}" if offer.price else "Do it"
    return Button(words, partial(take, offer), kind="primary", px=17, hotkey="enter", key="confirm")


def result(
    offer: CampAction, log: Sequence[Entry], before: Sequence[Creature], after: Sequence[Creature]
) -> Widget:
    rows: list[Widget] = [Label(offer.name, 19, face="title")]
    for roll in (entry.event.roll for entry in log if isinstance(entry.event, Checked)):
        verdict = strong("Success", theme.SUCCESS) if roll.success else strong("Failure", theme.ENEMY)
        sums = f" {signed(roll.check.bonus)} = {roll.total} against {roll.against}  "
        rows.append(Text([DieGlyph(20, roll.natural), sums, verdict]))
    rows.append(listed([(old.name, changes(old, new)) for old, new in zip(before, after, strict=True)]))
    return Scroll(Column(rows))


def party_item(
    progress: Progress,
    chosen: PartyItem,
    rearm: Callable[[Creature], object],
    give: Callable[[PartyItem, str | None], object],
) -> list[Widget]:
    item, owner = chosen.item, progress.hero(chosen.owner) if chosen.owner else None
    rows: list[Widget] = [Text(about(item, owner), 15, theme.SECONDARY)]
    buttons: list[Widget] = []
    if owner:
        label, after, refused = "Stow" if chosen.in_hand else "Ready", owner, None
        try:
            after = (hands.stowed if chosen.in_hand else hands.readied)(owner, item)
        except Refusal as refusal:
            refused = refusal
        stowed = [[f"stows the {held.name}"] for held in owner.hands if held not in (*after.hands, item)]
        rows.append(listed([(label, [*changes(owner, after), *stowed])]))
        buttons.append(Button(label, partial(rearm, after), selected=True, disabled=refused))
        buttons.append(Button("Leave in the loot", partial(give, chosen, None)))
    others = [hero for hero in progress.party if hero is not owner]
    if item.weapon and not owner:
        rows.append(listed([(hero.name, [attack_line(awake(hero), item)]) for hero in others]))
    buttons += [Button(f"Give to {hero.name}", partial(give, chosen, hero.id)) for hero in others]
    return [
        Row([item_picture(picture_of(item), 48), Label(item.name, 19, face="title")]),
        Scroll(Column(rows, gap=4)),
        GridLayout(buttons, columns=2, gap=5),
    ]
