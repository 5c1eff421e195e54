"""A hero who is owed an advance chooses one."""

from game.campaign import advancement
from game.campaign.progress import Journey
from game.engine.creature import Creature
from game.ui.art import sound, theme
from game.ui.hud import Portrait, menu_page
from game.ui.screens.campaign.advances import advance_card, advances_taken
from game.ui.screens.campaign.hero_card import hero_card
from game.ui.screens.campaign.navigator import JourneyScreen
from game.ui.screens.campaign.parts import choice_cards, loot_reminder, progress_marks
from game.ui.shell.screen import Host
from game.ui.widgets import (
    Anchor,
    Button,
    Column,
    Label,
    Panel,
    Row,
    Widget,
    caption,
)
from game.ui.words.phrasing import times


class AdvanceScreen(JourneyScreen):
    def __init__(self, app: Host, journey: Journey) -> None:
        super().__init__(app, journey)
        self._backdrop = self.navigator.backdrop()
        self._waiting = advancement.waiting(journey)
        self.hero = self._waiting[0]
        self.offers = advancement.offers(journey, self.hero)
        self._chosen: int | None = None

    def build(self) -> Widget:
        journey, hero = self.journey, self.hero
        cards = [advance_card(journey.campaign.catalogue, it, hero) for it in self.offers]
        whose = f"{journey.progress.people[hero.id]}: " if journey.progress.players else ""
        top = menu_page.banner(
            journey.title, f"{whose}{hero.name} advances", progress_marks(journey), *self.navigator.buttons()
        )
        choice = Row(
            [self._hero(), choice_cards(cards, self._chosen, self._choose)], gap=14, align="fill", grow=1
        )
        page = Column(
            [choice, self._foot()], gap=14, height=min(700, self.room[1] - 120), width=self.room[0] - 56
        )
        return self._backdrop.behind(top, Anchor(page, grow=1))

    def _hero(self) -> Widget:
        taken = advances_taken(self.journey.campaign.catalogue, self.hero)
        so_far = [
            caption("Advances so far", colour=theme.GOLD),
            *(taken or [Label("None yet", 15, theme.FAINT)]),
        ]
        return Panel(hero_card(self.hero, more=so_far), width=340)

    def _foot(self) -> Widget:
        progress = self.journey.progress

        def in_line(hero: Creature) -> Widget:
            face = Portrait(
                hero,
                width=44,
                height=44,
                dim=hero != self.hero,
                edge=theme.GOLD if hero == self.hero else None,
            )
            return Row(
                [face, Label(times("", progress.owed.count(hero.id)).strip(), 15, theme.GOLD, "bold")],
                gap=3,
                tip=hero.name,
            )

        chosen = None if self._chosen is None else self.offers[self._chosen]
        confirm = Button(
            f"Take {chosen.name}" if chosen else "Take it",
            self._take,
            kind="primary",
            px=18,
            hotkey="enter",
            disabled=None if chosen else "First click one of the cards.",
            key="confirm",
        )
        line = [Label("To choose", 15, theme.SECONDARY), *map(in_line, self._waiting)]
        return Panel(
            Row([Row(line, gap=6), Row([loot_reminder(progress)], grow=1, justify="centre"), confirm], gap=24)
        )

    def _choose(self, index: int) -> None:
        self._chosen = index

    def _take(self) -> None:
        assert self._chosen is not None
        sound.play("heal")
        self.navigator.advance(self.hero, self.offers[self._chosen])
