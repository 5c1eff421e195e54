"""A place on the route, and what it pays, in words and pictures."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game import generator
from game.campaign import descent, way_ahead
from game.campaign.progress import Journey, fresh_hero
from game.campaign.run import Place, PlaceKind, Reward
from game.formats.files import FileError
from game.generator.library import library
from game.ui.art import theme
from game.ui.art.figures import picture_of
from game.ui.art.theme import Colour
from game.ui.hud import Portrait, menu_page
from game.ui.hud.seeds import danger_line, danger_marks
from game.ui.screens.campaign.advances import advance_icon, advance_tip
from game.ui.screens.campaign.camp_changes import about
from game.ui.screens.campaign.parts import enemies, item_picture, prose
from game.ui.screens.campaign.party_cards import sheet_tip, state_of
from game.ui.widgets import Column, Divider, Icon, Label, Row, Text, Widget, caption
from game.ui.widgets.base import Tip
from game.ui.words.phrasing import counted, supplies


class Look(NamedTuple):
    name: str
    colour: Colour
    note: str = ""


LOOKS: dict[PlaceKind, Look] = {
    "fight": Look("Fight", theme.DAMAGE),
    "elite": Look("Elite fight", theme.ENEMY),
    "boss": Look("The bottom", theme.ENEMY),
    "camp": Look("Camp", theme.SUCCESS, "The only place safe enough for a long rest, or for the Rite."),
    "cache": Look("Cache", theme.GOLD, "Somebody meant to come back for this."),
    "shrine": Look("Shrine", theme.REACTION, "Something here listens, and keeps accounts."),
    "recruit": Look("Recruit", theme.ALLY, "Other people are lost down here too."),
}


def place_icon(kind: PlaceKind, px: float) -> Widget:
    return Icon(f"places/{kind}", px, LOOKS[kind].colour)


def place_details(journey: Journey, place: Place) -> Widget:
    look = LOOKS[place.kind]
    over = Label(look.name, 12, look.colour, "caps") if place.recipe else None
    title = Row(
        [place_icon(place.kind, 38), Column([over, Text(place.title, 22, face="title")], gap=0, grow=1)],
        gap=12,
    )
    first, last = _battle(place) if place.recipe else ([prose(look.note, 17)], None)
    rows = [title, *first]
    if offers := descent.offers(journey, place):
        rows.append(caption("Pays" if place.recipe else "One of these", colour=theme.GOLD))
        for number, reward in enumerate(offers):
            rows += [caption("or", colour=theme.FAINT)] if number else []
            rows.append(Column(list(reward_lines(journey, reward)), gap=2))
    if place.kind == "camp":
        prices = journey.campaign.prices
        rows.append(caption("Prices", colour=theme.GOLD))
        rows.append(
            _line(Icon("commands/rest", 20, theme.SUCCESS), f"Long rest: {supplies(prices.long_rest)}")
        )
        rows.append(
            _line(
                Icon("commands/rite", 20, theme.SUCCESS),
                f"The Rite, for Disabled parts: {supplies(prices.rite)}",
            )
        )
    return Column([*rows, last], gap=7)


def _battle(place: Place) -> tuple[list[Widget], Widget | None]:
    """What goes above its pay, and below."""
    assert place.recipe
    try:
        met, catalogue = generator.encounter(place.recipe), library().catalogue
    except FileError as error:
        return [menu_page.unreadable(error)], None
    foes = [replace(troop.creature(catalogue), id=str(n)) for n, troop in enumerate(met.muster.foes)]
    return [
        danger_line(place.band, place.danger),
        enemies(state_of(foes)),
        Row([Icon("ui/victory", 20, theme.GOLD), Text(met.aim, 16, theme.GOLD, "bold", grow=1)]),
    ], Column([Divider(), Text(met.briefing, 14, theme.SECONDARY)])


def reward_lines(journey: Journey, reward: Reward) -> Iterator[Widget]:
    campaign = journey.campaign
    if reward.recruit:
        hero = fresh_hero(campaign, reward.recruit)
        yield _line(
            Portrait(hero, width=30, height=30),
            f"{hero.name} joins: {hero.sheet.role.lower()}",
            sheet_tip(hero),
        )
    if reward.pact:
        pact = campaign.catalogue.advance(reward.pact)
        yield _line(advance_icon(pact, 20), f"A pact: {pact.name}", partial(advance_tip, pact))
    if reward.restores:
        yield _line(Icon("commands/rite", 20, theme.SUCCESS), "One hero is made whole")
    for item in reward.loot:
        yield _line(item_picture(picture_of(item), 28), item.name, Text(about(item, None), 14))
    if reward.supplies:
        yield _line(Icon("ui/pack", 20, theme.GOLD), supplies(reward.supplies))
    if reward.advances:
        yield _line(
            Icon("ui/star", 20, theme.REACTION), advancing(reward.advances, len(journey.progress.party))
        )


def advancing(count: int, party: int) -> str:
    return "Everyone advances" if count >= party else counted(count, "hero advances", "heroes advance")


def _line(mark: Widget, words: str, tip: Tip = None) -> Widget:
    return Row([Row([mark], width=30, justify="centre"), Text(words, 16, grow=1)], tip=tip)


def way_on(journey: Journey) -> Widget:
    """What supplies must be weighed against: the places that come next, and how far it is to a camp."""
    run = journey.run
    places = [run.place] if run.pending and run.place else run.ahead

    def summary(place: Place) -> Widget:
        pay = sum(it.supplies for it in place.rewards)
        signs = Row(
            [
                danger_marks(place.danger, 60),
                Label(f"pays {supplies(pay)}" if pay else "", 13, theme.SECONDARY),
            ]
        )
        words = Column(
            [Label(place.band or place.title, 15, face="bold"), signs if place.recipe else None], gap=0
        )
        return Row(
            [place_icon(place.kind, 28), words],
            tip=lambda: Column([place_details(journey, place)], width=350),
            grow=1,
        )

    battles = way_ahead.battles_to_camp(run)
    far = (
        "No more camps"
        if battles is None
        else f"Next camp in {counted(battles, 'battle')}"
        if battles
        else "A camp is next"
    )
    left = f"{counted(journey.length - journey.progress.won, 'battle')} to go"
    outlook = Column(
        [Label(far, 15, theme.SUCCESS, "bold"), Label(left, 13, theme.SECONDARY)], gap=0, align="end"
    )
    return Row([Label("Ahead", 20, face="title"), *map(summary, places), outlook], gap=18)
