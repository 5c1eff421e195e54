"""Choosing who goes."""

import secrets
from functools import partial

from game import ai
from game.campaign.file import Campaign
from game.campaign.progress import Journey, fresh_hero
from game.engine.checks import total
from game.engine.creature import Creature
from game.engine.gear import UNARMED
from game.engine.rules import strike
from game.engine.rules.care import SURGERY_RANKS
from game.engine.state import State
from game.scenario import load_scenario
from game.ui.art import theme
from game.ui.hud import creature_sheet, menu_page
from game.ui.hud.sheet import attack_line
from game.ui.screens.campaign.navigator import JourneyNavigator
from game.ui.screens.campaign.parts import difficulty_picker
from game.ui.shell.screen import Host, OnShow, Screen
from game.ui.widgets import (
    Button,
    Clickable,
    Column,
    Divider,
    GridLayout,
    Icon,
    Label,
    Panel,
    Row,
    Scroll,
    Spacer,
    Text,
    Widget,
    plates,
)
from game.ui.words.phrasing import counted
from game.ui.words.traits import trait_titles


class PartyScreen(Screen):
    least_room = (1400, 790)

    def __init__(self, app: Host, campaign: Campaign) -> None:
        super().__init__(app)
        self._campaign = campaign
        first = load_scenario(campaign.maps[0])
        self._backdrop = menu_page.Backdrop(first.map)
        self._roster = State(first.setup.grid, {kind: fresh_hero(campaign, kind) for kind in campaign.roster})
        self._chosen = list(campaign.party)
        self._foes = ai.USUAL

    @property
    def on_show(self) -> OnShow:
        return OnShow((self._roster,), self._campaign.path)

    def build(self) -> Widget:
        campaign = self._campaign
        short = len(campaign.party) - len(self._chosen)
        back = Button("Back", self.app.pop, hotkey="esc")
        cards = GridLayout(list(map(self._card, self._roster.creatures.values())), columns=4, gap=12)
        begin = Button(
            "Set out",
            self._begin,
            kind="primary",
            px=18,
            hotkey="enter",
            width=220,
            disabled=f"Choose {counted(short, 'more hero', 'more heroes')}." if short else None,
        )
        count = Label(f"{len(self._chosen)} of {len(campaign.party)} chosen", 20, face="title")
        note = Label("The rest wait in reserve, in case one of you dies.", 14, theme.SECONDARY)
        foot = Row(
            [
                Column([count, note], gap=0),
                Spacer(),
                difficulty_picker(self._foes, self._set_foes),
                begin,
            ],
            gap=24,
        )
        top = menu_page.banner(campaign.title, "Choose your party", back)
        return self._backdrop.behind(top, Scroll(cards), Panel(foot))

    def _card(self, hero: Creature) -> Widget:
        sheet, chosen = hero.sheet, hero.id in self._chosen
        figures = ("HP", hero.hp), ("AC", total(strike.armour_class(hero))), ("Speed", hero.speed)
        numbers = [
            Column(
                [Label(str(n), 24, face="title"), Label(name, 12, theme.SECONDARY)],
                gap=0,
                align="centre",
                grow=1,
            )
            for name, n in figures
        ]
        mark = Icon("ui/yes", 22, theme.GOLD) if chosen else Icon("ui/plus", 18, theme.FAINT)
        titles = [
            Row([Label(hero.name, 24, face="title", grow=1), mark]),
            Label(sheet.role, 15, theme.SECONDARY),
            Row(numbers, padding=(0, 12, 0, 0)),
        ]
        traits = trait_titles(trait for trait, _ in hero.held_traits())
        talents = [spell.name for spell in hero.spells]
        if sheet.skills.get("heal", 0) >= SURGERY_RANKS:
            talents.append("Surgery")
        things = [item.name for item in hero.hands + hero.pack if item not in hero.weapons]
        lists = [
            Text(sheet.note, 15, theme.TEXT, "bold") if sheet.note else None,
            Text(traits, 15) if traits else None,
            Text(", ".join(talents), 15, theme.REACTION) if talents else None,
            Text(", ".join(things), 15, theme.SECONDARY),
        ]
        rows = [
            Row([menu_page.miniature(hero, 122), Column(titles, gap=0, grow=1)], gap=2),
            Divider(),
            Text(attack_line(hero, next(iter(hero.weapons), UNARMED)), 17),
            Scroll(Column(lists, gap=6), key=f"talents {hero.id}"),
        ]
        return Clickable(
            Column(rows, gap=6, height=306),
            partial(self._toggle, hero.id),
            plate=plates.framed(theme.LINE),
            selected=chosen,
            padding=(14, 12),
            key=hero.id,
            tip=partial(creature_sheet, self._roster, hero),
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
        journey = Journey.begin(self._campaign, self._chosen, secrets.randbits(63), foes=self._foes)
        JourneyNavigator(self.app, journey).begin()
