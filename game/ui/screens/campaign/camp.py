"""Camp: choose a rest, a cure or a thing, see what it would do, and then do it."""

from functools import partial

from game.campaign import advancement, camp, inventory
from game.campaign.camp import CampAction, CampForecast
from game.campaign.progress import Journey, fresh_hero
from game.content.descriptions import in_words
from game.engine.checks import Refusal
from game.engine.commands import Rest
from game.engine.creature import Creature
from game.ui.art import sound, theme
from game.ui.hud import menu_page
from game.ui.hud.portrait import Portrait
from game.ui.screens.campaign import camp_details
from game.ui.screens.campaign.navigator import JourneyScreen
from game.ui.screens.campaign.parts import progress_marks, prose, supplies_left
from game.ui.screens.campaign.party_cards import PartyCards, PartyItem
from game.ui.screens.campaign.places import way_on
from game.ui.shell.dialogs import Message
from game.ui.shell.screen import Host
from game.ui.widgets import (
    Button,
    Clickable,
    Column,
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
from game.ui.words.phrasing import supplies

_CARE = plates.Plate(theme.rgb("#22323a"), theme.rgb("#192229"), theme.rgb("#3b5a4c"))


def _icon(offer: CampAction) -> str:
    if offer.item and offer.item.scroll:
        return "commands/use-scroll"
    return "commands/short-rest" if offer.command == Rest("short") else f"commands/{offer.command.do}"


class CampScreen(JourneyScreen):
    def __init__(self, app: Host, journey: Journey) -> None:
        super().__init__(app, journey)
        self._progress, self._backdrop = journey.progress, self.navigator.backdrop()
        self._is_camp = not journey.progress.run or journey.run.camped
        self._chosen: CampAction | PartyItem | None = None
        self._pointed: CampAction | None = None
        self._last_result: Widget | None = None
        self._offers: dict[CampAction, str | None] = {}
        self._list_offers()

    def build(self) -> Widget:
        journey, progress = self.journey, self._progress
        looking = self._pointed or self._chosen
        view = CampForecast(progress.party, progress.party, None)
        if isinstance(looking, CampAction):
            view = camp.outlook(progress, looking)
        party_cards = self._cards
        cures = [self._care_for(hero.id) for hero in progress.party]
        cards = list(map(party_cards.hero, progress.party, view.worst, view.best, cures))
        left = [
            self._news(),
            Row([*cards, self._reserves_panel()], gap=12, align="fill", grow=1),
            party_cards.loot(progress.loot),
        ]
        label = "Break camp" if self._is_camp else "Move on"
        # While a rest or a cure is chosen, the gold button and Enter confirm that.
        deciding = isinstance(self._chosen, CampAction)
        onward = Button(
            label,
            self._leave,
            kind="plain" if deciding else "primary",
            px=18,
            height=54,
            hotkey="" if deciding else "enter",
            disabled=self._unready(),
        )
        right = Column([self._rests(), self._detail(looking, view), onward], gap=12, width=350)
        top = menu_page.banner(
            journey.campaign.title,
            "Camp" if self._is_camp else "A halt",
            progress_marks(journey),
            *self.navigator.buttons("rest"),
        )
        body = Row([Column(left, gap=12, grow=1), right], gap=14, align="fill", grow=1)
        return self._backdrop.behind(top, body)

    def _news(self) -> Widget | None:
        journey, won = self.journey, self._progress.won
        if self._progress.run:
            return Panel(way_on(journey), plates.framed(theme.FAINT), padding=(16, 10))
        aftermath = journey.campaign.chapters[won - 1].aftermath if won else ""
        return (
            Panel(Scroll(prose(aftermath, 18), most=100), plates.framed(theme.FAINT)) if aftermath else None
        )

    @property
    def _cards(self) -> PartyCards:
        return PartyCards(
            self._progress, self.journey.campaign.catalogue, self._chosen, self._choose, self._give
        )

    def on_key(self, name: str) -> bool:
        if name == "esc":
            self._chosen = None
        return name == "esc"

    def _reserves_panel(self) -> Widget | None:
        def reserve(kind: str) -> Widget:
            hero = fresh_hero(self.journey.campaign, kind)
            words = Column(
                [Label(hero.name, 17, face="title"), Label(hero.sheet.role, 13, theme.SECONDARY)], gap=0
            )
            return Clickable(Row([Portrait(hero), words]), partial(self._enlist, kind), padding=5, key=kind)

        if not self.journey.reserves:
            return None
        why = "One of you is dead." if self._progress.dead else "The campaign now has room for another."
        prompt = Text(f"{why} Choose who takes the place.", 15, theme.SECONDARY)
        reserves = Scroll(Column(list(map(reserve, self.journey.reserves)), gap=6))
        return Panel(
            Column([heading("An empty place"), prompt, reserves]), plates.framed(theme.ENEMY), grow=1
        )

    def _care_for(self, patient: str) -> list[Widget]:
        return [self._offer(offer, no) for offer, no in self._offers.items() if offer.patient == patient]

    def _offer(self, offer: CampAction, refusal: str | None) -> Widget:
        icon = Icon(_icon(offer), 20, theme.FAINT if refusal else theme.SUCCESS)
        name = Text(offer.name, 15 if offer.patient else 17, theme.FAINT if refusal else theme.TEXT, grow=1)
        cost = supplies(offer.price)
        price = (
            Label(cost, 13 if offer.patient else 15, theme.FAINT if refusal else theme.GOLD, "bold")
            if offer.price
            else None
        )
        return Clickable(
            Row([icon, name, price]),
            partial(self._choose, offer),
            plate=_CARE,
            on_drop=self._cards.taking(offer.patient) if offer.patient else None,
            selected=offer == self._chosen,
            disabled=refusal,
            on_hover=None if refusal else partial(self._point, offer),
            padding=(9, 6) if offer.patient else 12,
            key=f"{offer.patient} {offer.name}".strip(),
        )

    def _rests(self) -> Widget:
        stock = supplies_left(self._progress)
        note = "Everyone rests for the one price. Supplies that you do not spend, you keep for later."
        rows = [heading("Rest", stock), *self._care_for(""), Text(note, 14, theme.SECONDARY)]
        return Panel(Column(rows))

    def _detail(self, looking: CampAction | PartyItem | None, view: CampForecast) -> Widget:
        if isinstance(looking, CampAction):
            rows = camp_details.care(self._progress, looking, view)
            rows += [camp_details.confirm(looking, self._take)] if looking == self._chosen else []
        elif looking:
            rows = camp_details.party_item(self._progress, looking, self._rearm, self._give)
        else:
            hint = "Point at a rest or a cure to see what it would do, and click to choose it."
            rows = [self._last_result or Text(hint, 15, theme.SECONDARY)]
        return Panel(Column(rows), plates.framed(theme.SUCCESS if looking else theme.FAINT), grow=1)

    def _list_offers(self) -> None:
        journey = self.journey
        cures = [cure for hero in self._progress.party for cure in camp.cures(journey, hero)]
        self._offers = {offer: camp.refusal(journey, offer) for offer in camp.rests(journey) + cures}

    def _changed(self, result: Widget | None = None) -> None:
        self._chosen, self._pointed, self._last_result = None, None, result
        self._list_offers()
        self.navigator.save()

    def _point(self, offer: CampAction, over: bool) -> None:
        self._pointed = offer if over else None if self._pointed == offer else self._pointed

    def _choose(self, choice: CampAction | PartyItem) -> None:
        self._chosen = None if choice == self._chosen else choice

    def _take(self, offer: CampAction) -> None:
        before = self._progress.party
        log = camp.take(self.journey, offer)
        sound.play("heal")
        self._changed(camp_details.result(offer, log, before, self._progress.party))

    def _give(self, party_item: PartyItem, taker: str | None) -> None:
        try:
            if party_item.owner != taker:
                inventory.hand_over(self._progress, party_item.item, party_item.owner, taker)
        except Refusal as refusal:
            self.app.refuse(refusal)
        self._changed()
        # A weapon goes into the pack, where it is no use, so Ready must be the next thing on offer.
        item = party_item.item
        if taker and (item.weapon or item.shield) and item in self._progress.hero(taker).pack:
            self._chosen = PartyItem(item, taker, False)

    def _rearm(self, hero: Creature) -> None:
        inventory.update(self._progress, hero)
        self._changed()

    def _enlist(self, kind: str) -> None:
        advancement.enlist(self.journey, kind)
        self._changed()
        if advancement.waiting(self.journey):
            self.navigator.resume()

    def _unready(self) -> str | None:
        return "First choose who fills the empty place." if self.journey.reserves else None

    def _leave(self) -> None:
        run, asleep = self._progress.run, [hero.name for hero in self._progress.party if not hero.conscious]
        if asleep and not (run and any(not place.recipe for place in run.ahead)):
            warning = f"{in_words(asleep)} will begin the battle unconscious. Any rest would be enough."
            self.app.push(
                Message(self.app, "Not everyone is up", warning, ("Go on", self.navigator.break_camp))
            )
        else:
            self.navigator.break_camp()
