"""The party as it is now: a card for each hero, and the loot."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from game.campaign.progress import Progress, awake
from game.content import Catalogue
from game.engine.checks import total
from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.grid import Grid
from game.engine.rules import strike
from game.engine.state import State
from game.ui.art import figures, theme
from game.ui.art.theme import Colour
from game.ui.hud import Portrait
from game.ui.hud.card import health
from game.ui.hud.menu_page import miniature
from game.ui.hud.sheet import sheet_alone
from game.ui.screens.campaign.advances import advances_taken
from game.ui.screens.campaign.camp_changes import about, span
from game.ui.screens.campaign.parts import item_picture
from game.ui.widgets import (
    Bar,
    Clickable,
    Column,
    Icon,
    Label,
    Row,
    Scroll,
    Segments,
    Text,
    Widget,
    Wrap,
    caption,
    plates,
)
from game.ui.widgets.labels import EMPTY
from game.ui.words import body
from game.ui.words.phrasing import number, spaced, times
from game.ui.words.traits import trait_colour, trait_tip

_MOST_SEGMENTS = 40


class PartyItem(NamedTuple):
    item: Item
    owner: str | None
    """None while it is in the loot."""
    in_hand: bool = False


@dataclass
class PartyCards:
    progress: Progress
    catalogue: Catalogue
    chosen: object
    choose: Callable[[PartyItem], object]
    give: Callable[[PartyItem, str | None], object]

    def hero(self, hero: Creature, worst: Creature, best: Creature, cures: Sequence[Widget]) -> Widget:
        """`worst` and `best` are the hero after the choice that is being looked at."""
        armour = f"AC {total(strike.armour_class(awake(hero)))}  ·  Speed {hero.speed}"
        titles = [
            Label(hero.name, 22, face="title"),
            Label(self.progress.people[hero.id], 14, theme.ALLY) if self.progress.players else None,
            Label(hero.sheet.role, 14, theme.SECONDARY),
            Label(armour, 14, theme.SECONDARY),
        ]
        held = [item for item in hero.hands if not item.is_natural]
        traits = list(_traits(hero))
        taken = advances_taken(self.catalogue, hero, paths=False)
        rows = [
            *_conditions(hero, best),
            caption("In hand"),
            *self._item_chips(held, hero, in_hand=True),
            caption("Pack"),
            *self._item_chips(hero.pack, hero),
            caption("Cures", colour=theme.SUCCESS) if cures else None,
            *cures,
            caption("Advances") if taken else None,
            *taken,
            caption("Traits") if traits else None,
            *traits,
        ]
        figure = miniature(hero, 104) if len(self.progress.party) <= 4 else None
        top = Row([figure, Column(titles, gap=0, grow=1)], gap=4, tip=sheet_tip(hero))
        content = Column([top, _health(hero, worst.hp, best.hp), Scroll(Column(rows, gap=5))])
        return self._tray(content, hero.id, grow=1)

    def loot(self, items: Sequence[Item]) -> Widget:
        hint = "Click a thing, or drag it to a hero." if items else "Nothing is left to share out."
        title = Row([Icon("ui/pack", 20, theme.GOLD), Label("Loot", 20, face="title")])
        head = Column([title, Text(hint, 13, theme.SECONDARY)], gap=2, width=200)
        chips = Scroll(Wrap(self._item_chips(items, None)), most=84) if items else None
        return self._tray(Row([head, chips]), None, lit=bool(items))

    def taking(self, owner: str | None) -> Callable[[PartyItem, object], object]:
        """A button hides the card beneath it from a drop, so each must take things for that card."""
        return lambda party_item, _: self.give(party_item, owner)

    def _tray(self, content: Widget, owner: str | None, grow: float = 0, lit: bool = False) -> Widget:
        return Clickable(
            content,
            plate=plates.tinted(theme.GOLD) if lit else plates.BRASS,
            padding=(14, 12),
            on_drop=self.taking(owner),
            key=owner or "loot",
            grow=grow,
        )

    def _item_chips(
        self, items: Sequence[Item], owner: Creature | None, in_hand: bool = False
    ) -> list[Widget]:
        chips: list[Widget] = []
        for item, count in Counter(items).items():
            party_item = PartyItem(item, owner.id if owner else None, in_hand)
            words = times(f"{item.name} ({item.uses})" if item.uses else item.name, count)
            chip = Row([item_picture(figures.picture_of(item), 28), Label(words)])
            chips.append(
                Clickable(
                    chip,
                    partial(self.choose, party_item),
                    selected=party_item == self.chosen,
                    padding=(6, 2, 10, 2),
                    tip=None if party_item == self.chosen else Text(about(item, owner), 14),
                    cargo=party_item,
                    on_drop=self.taking(party_item.owner),
                    key=f"{party_item.owner or 'loot'} {item.id}",
                )
            )
        return chips or [Label("Nothing", 14, theme.FAINT)]


def state_of(heroes: Sequence[Creature]) -> State:
    """For the sheet and the rulebook, which expect a battle."""
    return State(Grid((".",)), {hero.id: hero for hero in heroes})


def sheet_tip(hero: Creature) -> Callable[[], Widget]:
    return partial(sheet_alone, hero)


def hero_in_short(progress: Progress, hero: Creature) -> Widget:
    hurts = [("unconscious", theme.ENEMY)] * (not hero.conscious)
    hurts += [(part, theme.ENEMY) for part in hero.disabled] + [
        (part, theme.PROVOCATION) for part in hero.wounded
    ]
    hurts += [("weavestrain", theme.REACTION)] * bool(hero.weavestrain)
    marks = [Icon(f"conditions/{name}", 16, colour) for name, colour in hurts[:3]]
    name = Row([Label(hero.name, 16, face="title", grow=1), *marks], gap=2)
    player = Label(progress.people[hero.id], 12, theme.ALLY) if progress.players else None
    words = Column([name, player, health(hero, 13)], gap=0, grow=1)
    return Row([Portrait(hero, width=44, height=46, tip=sheet_tip(hero)), words])


def _health(hero: Creature, low: int, high: int) -> Widget:
    most = hero.sheet.max_hp

    def colour(point: int) -> Colour:
        if point < hero.hp:
            return theme.ALLY if point < low else theme.PROVOCATION
        if point < low:
            return theme.SUCCESS
        return theme.mix(EMPTY, theme.SUCCESS, 0.45) if point < high else EMPTY

    bar: Widget = Bar(hero.hp, most, grow=1)
    if most <= _MOST_SEGMENTS:
        bar = Segments([colour(point) for point in range(most)], grow=1, height=12)
    if low == high == hero.hp:
        return Row([bar, Label(f"{number(hero.hp)} / {most}", 17, face="bold", width=70, align="end")])
    tone = theme.SUCCESS if low >= hero.hp else theme.PROVOCATION
    return Row([bar, Label(span(low, high), 17, tone, "bold", width=70, align="end")])


def _traits(hero: Creature) -> Iterator[Widget]:
    """Less those that are listed already, as advances of the same name."""
    for trait, effect in (it for it in hero.held_traits() if it[0].id not in hero.sheet.advances):
        colour = trait_colour(trait, timed=effect is not None)
        yield Row(
            [Icon(trait.icon, 19, colour), Label(trait.name, 15, colour)], tip=partial(trait_tip, trait)
        )


def _conditions(hero: Creature, after: Creature) -> Iterator[Widget]:
    def line(icon: str, colour: Colour, words: str, tip: str, cured: bool) -> Widget:
        tick = Icon("ui/yes", 16, theme.SUCCESS) if cured else None
        label = Label(words, 15, theme.FAINT if cured else colour, "bold")
        return Row([Icon(f"conditions/{icon}", 19, colour), label, tick], tip=tip)

    if not hero.conscious:
        yield line("unconscious", theme.ENEMY, "Unconscious", "Stable, until healed to 0 HP", after.conscious)
    for part in hero.disabled:
        yield line(
            part,
            theme.ENEMY,
            f"Disabled {spaced(part)}",
            body.when_disabled(part),
            part not in after.disabled,
        )
    for part in hero.wounded:
        cured = part not in after.wounded
        yield line(part, theme.PROVOCATION, f"Wounded {spaced(part)}", body.when_wounded(part), cured)
    if strain := hero.weavestrain:
        limit = f"Casting Limit {number(hero.casting_limit)}"
        yield line("weavestrain", theme.REACTION, f"Weavestrain {strain}", limit, not after.weavestrain)
    slots = hero.sheet.caster.slots if hero.sheet.caster else ()
    for level, (most, left, then) in enumerate(zip(slots, hero.slots, after.slots, strict=False), 1):
        pips = [
            Icon(
                "ui/pip-reaction" if index < then else "ui/pip-reaction-spent",
                15,
                theme.SUCCESS if left <= index < then else theme.REACTION if index < left else theme.FAINT,
            )
            for index in range(most)
        ]
        label = Label(f"Level {level} slots", 14, theme.SECONDARY, width=90)
        yield Wrap([label, Row(pips, gap=2)], gap=2, tip=f"{left} of {most} left")
