"""A cache, a shrine or a meeting: one thing to choose, and perhaps a hero to choose it for."""

from functools import partial

from game.campaign import descent, way_ahead
from game.campaign.progress import Journey, fresh_hero
from game.campaign.run import Reward
from game.engine.creature import Creature
from game.ui.art import sound, theme
from game.ui.art.figures import picture_of
from game.ui.hud import menu_page
from game.ui.screens.campaign import scenes
from game.ui.screens.campaign.advances import advance_card
from game.ui.screens.campaign.camp_changes import about, changes, joined
from game.ui.screens.campaign.hero_card import hero_card
from game.ui.screens.campaign.navigator import JourneyScreen
from game.ui.screens.campaign.parts import (
    choice_cards,
    emblem,
    item_picture,
    offer_card,
    progress_marks,
    prose,
    supplies_left,
)
from game.ui.screens.campaign.party_cards import hero_in_short
from game.ui.screens.campaign.places import LOOKS, advancing, place_icon
from game.ui.shell.dialogs import Message
from game.ui.shell.screen import Host
from game.ui.widgets import (
    Anchor,
    Button,
    Clickable,
    Column,
    GridLayout,
    Panel,
    Row,
    Spacer,
    Text,
    TextPart,
    Widget,
    heading,
    plates,
    strong,
)
from game.ui.words.phrasing import counted, supplies


class StopScreen(JourneyScreen):
    def __init__(self, app: Host, journey: Journey) -> None:
        super().__init__(app, journey)
        assert journey.run.place
        self._place, self._backdrop = journey.run.place, self.navigator.backdrop()
        self._stage = way_ahead.stage_of(journey, len(journey.run.path) - 1)
        self._offers = descent.offers(journey, self._place)
        self._chosen: int | None = None
        self._taker: Creature | None = None

    def build(self) -> Widget:
        journey, place = self.journey, self._place
        flavour = prose(scenes.FLAVOUR[place.kind][self._stage.theme])
        story = Row([place_icon(place.kind, 40), Column([flavour], grow=1)], gap=16)
        refusals = [
            "Nobody would be the better for it." if descent.takers(journey, it) == [] else None
            for it in self._offers
        ]
        cards = choice_cards(list(map(self._card, self._offers)), self._chosen, self._choose, refusals)
        over = f"{journey.title}  ·  {self._stage.name}"
        top = menu_page.banner(over, place.title, progress_marks(journey), *self.navigator.buttons())
        body = [Panel(story, plates.framed(LOOKS[place.kind].colour)), cards, self._party()]
        return self._backdrop.behind(top, Anchor(Column(body, gap=14, width=1240), down="fill", grow=1))

    @property
    def _reward(self) -> Reward | None:
        return None if self._chosen is None else self._offers[self._chosen]

    @property
    def _takers(self) -> list[Creature] | None:
        return descent.takers(self.journey, self._reward) if self._reward else None

    def _card(self, reward: Reward) -> Widget:
        journey, progress = self.journey, self.journey.progress
        if reward.pact:
            return advance_card(journey.campaign.catalogue, journey.campaign.catalogue.advance(reward.pact))
        if reward.recruit:
            full = strong(" Someone must go home, to make room.", theme.PROVOCATION)
            joins = "Joins fresh, and catches up with whoever has advanced least."
            note = Text([joins, full] if descent.takers(journey, reward) else joins, 15, theme.SUCCESS)
            return Column(
                [hero_card(fresh_hero(journey.campaign, reward.recruit), grow=1, in_full=True), note]
            )
        if reward.restores:
            words = (
                "One hero regains all HP and spell slots, and loses all wounds and at least two stacks of "
                "Weavestrain. Even a Disabled part is mended. It costs no supplies."
            )
            return offer_card(
                emblem("commands/rite", theme.SUCCESS), "A blessing", "Made whole", [Text(words, 19)]
            )
        if reward.advances:
            who = advancing(reward.advances, len(progress.party))
            words = f"{who}: whoever has advanced least. Nobody joins."
            return offer_card(
                emblem("ui/star", theme.REACTION), "No new faces", "Trade lessons", [Text(words, 19)]
            )
        several = len(reward.loot) > 1
        rows: list[Widget] = [
            Text([strong(f"{it.name}\n" if several else ""), *about(it, None)], 17, theme.SECONDARY)
            for it in reward.loot
        ]
        if reward.supplies:
            more = strong(progress.supplies + reward.supplies, theme.SUCCESS)
            rows.append(Text([strong("Supplies"), f" {progress.supplies} → ", more], 18))
        if not reward.loot:
            return offer_card(emblem("ui/pack", theme.GOLD), "Provisions", supplies(reward.supplies), rows)
        pictures = Row([item_picture(picture_of(it), 64) for it in reward.loot])
        return offer_card(pictures, "Loot", "Odds and ends" if several else reward.loot[0].name, rows)

    def _party(self) -> Widget:
        progress, reward, takers = self.journey.progress, self._reward, self._takers
        question = (
            "Your party"
            if takers is None
            else "Who goes home, to make room?"
            if reward and reward.recruit
            else "For whom?"
        )
        why = (
            "First click one of the offers."
            if not reward
            else "Now click a hero."
            if takers and not self._taker
            else None
        )
        leave = Message(
            self.app,
            "Walk on?",
            "You take nothing, and cannot come back.",
            ("Walk on", partial(self.navigator.accept, None, None)),
        )
        buttons = [
            Button("Walk on", partial(self.app.push, leave)),
            Spacer(),
            Button(
                self._label(),
                self._accept,
                kind="primary",
                px=17,
                hotkey="enter",
                disabled=why,
                key="confirm",
            ),
        ]
        heroes = GridLayout(list(map(self._hero, progress.party)), columns=max(4, len(progress.party)))
        return Panel(Column([heading(question, supplies_left(progress)), heroes, Row(buttons)], gap=10))

    def _label(self) -> str:
        reward, taker = self._reward, self._taker
        if reward and reward.recruit:
            name = fresh_hero(self.journey.campaign, reward.recruit).name
            return f"Take {name} in place of {taker.name}" if taker else f"Take {name}"
        return f"Take it for {taker.name}" if taker else "Take it"

    def _hero(self, hero: Creature) -> Widget:
        reward, takers = self._reward, self._takers
        effect: list[TextPart] = []
        if reward and takers and hero in takers:
            if reward.recruit:
                effect = [
                    f"Leaves with {counted(len(hero.sheet.advances), 'advance')}. Borrowed things stay."
                ]
            else:
                effect = joined(changes(hero, descent.after_taking(self.journey, reward, hero)))
        return Clickable(
            Column(
                [
                    hero_in_short(self.journey.progress, hero),
                    Text(effect, 14, theme.SECONDARY) if effect else None,
                ],
                gap=4,
            ),
            partial(setattr, self, "_taker", hero) if takers else None,
            plate=plates.RAISED if takers else plates.INSET,
            selected=hero == self._taker,
            disabled=f"{hero.name} has no use for it." if takers and hero not in takers else None,
            key=hero.id,
        )

    def _choose(self, index: int) -> None:
        self._chosen = index
        takers = self._takers or []
        self._taker = takers[0] if len(takers) == 1 else None

    def _accept(self) -> None:
        sound.play("heal")
        self.navigator.accept(self._reward, self._taker)
