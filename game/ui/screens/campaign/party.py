"""Choosing who goes, and on what terms."""

import secrets
from functools import partial

from game import ai
from game.campaign.file import Campaign
from game.campaign.progress import Journey, Progress, fresh_hero
from game.engine.creature import Creature
from game.scenario import load_scenario
from game.ui.art import theme
from game.ui.hud import menu_page
from game.ui.screens.campaign import scenes
from game.ui.screens.campaign.hero_card import hero_card
from game.ui.screens.campaign.navigator import JourneyNavigator
from game.ui.screens.campaign.parts import difficulty_picker, prose
from game.ui.screens.campaign.party_cards import sheet_tip, state_of
from game.ui.screens.campaign.setting_out import Players, RunTerms
from game.ui.shell.screen import Host, OnShow, Screen
from game.ui.widgets import (
    Button,
    Clickable,
    Column,
    GridLayout,
    Icon,
    Label,
    Panel,
    Row,
    Scroll,
    Text,
    Widget,
    heading,
    plates,
)
from game.ui.words.phrasing import counted


class PartyScreen(Screen):
    least_room = (1500, 790)

    def __init__(self, app: Host, campaign: Campaign, again: Progress | None = None) -> None:
        """A run begins with the seed, the terms, the party and the players of `again`."""
        super().__init__(app)
        self._campaign, run = campaign, again.run if again else None
        if campaign.descent:
            self._backdrop = scenes.backdrop_of(campaign.descent.stages[0].theme)
        else:
            self._backdrop = menu_page.Backdrop(load_scenario(campaign.maps[0]).map)
        self._roster = state_of([fresh_hero(campaign, kind) for kind in campaign.roster])
        self._terms = RunTerms(app, campaign, run) if campaign.descent else None
        self._players = Players(len(campaign.party), dict(again.players) if again else {})
        kinds = run.first_party if run else ()
        fits = len(kinds) == len(campaign.party) and set(kinds) <= set(campaign.roster)
        self._chosen = list(kinds if fits else campaign.party)
        self._foes = ai.USUAL

    @property
    def on_show(self) -> OnShow:
        return OnShow((self._roster,), self._campaign.path)

    def build(self) -> Widget:
        campaign, terms = self._campaign, self._terms
        cards = GridLayout(list(map(self._card, self._roster.creatures.values())), columns=4, gap=10)
        begin = Button(
            "Set out", self._begin, kind="primary", px=18, hotkey="enter", disabled=self._problem()
        )
        count = f"{len(self._chosen)} of {len(campaign.party)} chosen"
        rest = (
            "You may meet the rest on the way."
            if terms
            else "The rest wait in reserve, in case one of you dies."
        )
        rows = (
            terms.rows(self._begin)
            if terms
            else [prose(campaign.summary, 17), difficulty_picker(self._foes, self._set_foes)]
        )
        options = Scroll(
            Column([Text(rest, 14, theme.SECONDARY), *rows, *self._players.rows()], gap=10 if terms else 14)
        )
        side = Panel(Column([heading(count), options, begin]), width=372)
        top = menu_page.banner(
            campaign.title, "Choose your party", Button("Back", self.app.pop, hotkey="esc")
        )
        return self._backdrop.behind(top, Row([Scroll(cards), side], gap=12, align="fill", grow=1))

    def _problem(self) -> str | None:
        if short := len(self._campaign.party) - len(self._chosen):
            return f"Choose {counted(short, 'more hero', 'more heroes')}."
        return self._players.problem or (self._terms.problem if self._terms else None)

    def _card(self, hero: Creature) -> Widget:
        chosen, lock = hero.id in self._chosen, self._terms.lock_on(hero.id) if self._terms else None
        mark = (
            Icon("ui/yes", 22, theme.GOLD)
            if chosen
            else Icon("ui/lock" if lock else "ui/plus", 18, theme.FAINT)
        )
        foot = self._players.picker(hero.id, self._chosen) if chosen else None
        if lock:
            foot = Row([Icon("ui/lock", 18, theme.PROVOCATION), Label(lock, 15, theme.PROVOCATION, "bold")])
        # Two rows fill the window.
        height = max(306, (self.room[1] - 112) / 2 - 29)
        return Clickable(
            Column([hero_card(hero, mark, grow=1), foot], gap=6, height=height),
            partial(self._toggle, hero.id),
            plate=plates.framed(theme.LINE),
            selected=chosen,
            disabled=lock and f"{lock} {hero.name}.",
            padding=12,
            key=hero.id,
            tip=sheet_tip(hero),
        )

    def _toggle(self, kind: str) -> None:
        if kind in self._chosen:
            self._chosen.remove(kind)
        elif len(self._chosen) < len(self._campaign.party):
            self._chosen.append(kind)
        else:
            self.app.refuse("The party is full. First click someone to leave behind.")

    def _set_foes(self, level: str) -> None:
        self._foes = level

    def _begin(self) -> None:
        # Enter in the seed's field comes here too.
        if problem := self._problem():
            self.app.refuse(problem)
            return
        players = self._players.of(self._chosen)
        if self._terms:
            journey = self._terms.begin(self._chosen, players)
        else:
            journey = Journey.begin(
                self._campaign, self._chosen, secrets.randbits(63), foes=self._foes, players=players
            )
        JourneyNavigator(self.app, journey).begin()
