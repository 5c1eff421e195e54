"""Widgets that several of the campaign's screens show."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pygame import Surface

from game.campaign.file import Campaign
from game.campaign.progress import Journey, Progress, awake
from game.campaign.run import Run
from game.content.descriptions import in_words
from game.engine.creature import Creature
from game.engine.state import State
from game.scenario.stories import paragraphs
from game.ui.art import figures, theme
from game.ui.art.theme import Colour
from game.ui.hud import Portrait, creature_sheet
from game.ui.widgets import (
    Anchor,
    Box,
    Clickable,
    Column,
    Divider,
    Icon,
    KeyCap,
    Label,
    Option,
    PictureBox,
    Row,
    Scroll,
    Span,
    Stack,
    Text,
    Widget,
    Wrap,
    choices,
    plates,
    strong,
)
from game.ui.words.phrasing import supplies, times


def prose(words: str, px: float = 19, colour: Colour = theme.TEXT) -> Widget:
    return Column([Text(paragraph, px, colour, "serif") for paragraph in paragraphs(words)], gap=px * 0.7)


def item_picture(name: str, side: float) -> Widget:
    return PictureBox(partial(_item_picture, name), width=side, height=side)


def _item_picture(name: str, size: tuple[int, int]) -> Surface:
    return figures.item_picture(name, min(size))


def progress_marks(journey: Journey) -> Widget:
    """A mark for each battle: won, next, or still to come."""
    won, count = journey.progress.won, journey.length
    marks: list[Widget] = []
    shown: Sequence[int] = range(max(0, min(won - 4, count - 8)), count)[:8]
    for index in shown:
        if index < won:
            face: Widget = Icon("ui/yes", 16, theme.INK)
        else:
            colour = theme.TEXT if index == won else theme.FAINT
            face = Label(str(index + 1), 15, colour, "bold", align="centre")
        plate = plates.GILT if index < won else plates.tinted(theme.GOLD, strong=True)
        marks.append(Divider(theme.GOLD if index <= won else theme.LINE, width=18, height=2))
        marks.append(Box(face, plates.DIMMED if index > won else plate, padding=0, width=30, height=30))
    return Row(marks[1:], gap=3, padding=(14, 0), tip=f"{min(won, count)} of {count} battles won")


def difficulty_picker(foes: str, on_change: Callable[[str], object]) -> Widget:
    levels = [
        Option("recruit", "Recruits", tip="Easier: they go straight for you, and take needless risks."),
        Option("veteran", "Veterans", tip="They flank, focus, and make you pay for every mistake."),
        Option("master", "Masters", tip="Veterans who weigh more plans, and look a round ahead."),
    ]
    return Row([Label("Foes", 15, theme.SECONDARY), choices(levels, foes, on_change)], gap=10)


def enemies(setup: State) -> Widget:
    """A portrait for each kind, with its sheet under the pointer."""
    kinds: dict[str, list[Creature]] = {}
    for creature in setup.creatures.values():
        if creature.team != "blue":
            kinds.setdefault(creature.sheet.name or creature.name, []).append(creature)

    def kind(name: str, members: list[Creature]) -> Widget:
        label = Text(times(name, len(members)), 13, theme.SECONDARY, align="centre", height=34)
        sheet = partial(creature_sheet, setup, members[0])
        return Column([Portrait(members[0]), label], gap=2, align="centre", width=68, tip=sheet)

    return Wrap([kind(*pair) for pair in kinds.items()], gap=4)


def run_facts(run: Run) -> str:
    return f"{run.difficulty}  ·  seed {run.seed}"


def fate_of(journey: Journey) -> str:
    depth = f"battle {journey.progress.won + 1} of {journey.length}"
    fates = {"won": "Won", "lost": f"Lost at {depth}", "abandoned": f"Abandoned at {depth}"}
    return fates.get(journey.run.fate, f"Under way at {depth}")


def party_at_the_end(journey: Journey) -> list[Creature]:
    """All fallen if the run was lost, though its save has them as they set out; and otherwise all up."""
    lost = journey.progress.run and journey.run.fate == "lost"
    return [hero.changed(hp=-1) if lost else awake(hero) for hero in journey.progress.party]


def supplies_left(progress: Progress) -> Widget:
    return Label(supplies(progress.supplies), 20, theme.GOLD, "title", key="supplies")


def loot_reminder(progress: Progress) -> Widget | None:
    """Loot is no use in a battle until someone carries it."""
    if not progress.loot:
        return None
    names = [times(name, count) for name, count in Counter(it.name for it in progress.loot).items()]
    # The newest comes last in the loot, and is the news.
    shown = ", ".join(names[:-4:-1]) + (f" and {len(names) - 3} more" if names[3:] else "")
    words = Text(["Loot to share out: ", strong(shown, theme.GOLD)], 15)
    mark = item_picture(figures.picture_of(progress.loot[-1]), 30)
    return Box(Row([mark, words]), plates.tinted(theme.GOLD), padding=(8, 4, 12, 4))


def emblem(icon: str, colour: Colour) -> Widget:
    plate = replace(plates.tinted(colour, strong=True), cut=18)
    return Box(Anchor(Icon(icon, 40, colour)), plate, padding=0, width=64, height=64)


def offer_card(picture: Widget, over: str, title: str, rows: Sequence[Widget | None]) -> Widget:
    head = [
        picture,
        Widget(height=8),
        Label(over, 12, theme.GOLD, "caps"),
        Text(title, 26, face="title", align="centre"),
    ]
    top = Column(head, gap=2, align="centre", padding=0)
    return Column([top, Divider(), Scroll(Column(rows, gap=8))], gap=12)


def choice_cards(
    cards: Sequence[Widget],
    chosen: int | None,
    choose: Callable[[int], object],
    refusals: Sequence[str | None] = (),
) -> Widget:
    """Side by side, each with a number key."""

    def card(index: int, content: Widget) -> Widget:
        number, refusal = str(index + 1), refusals[index] if refusals else None
        note = Text(refusal, 15, theme.PROVOCATION) if refusal else None
        return Clickable(
            Stack([content, Anchor(KeyCap(number), "end", "start"), note and Anchor(note, down="end")]),
            partial(choose, index),
            plate=plates.framed(theme.FAINT),
            selected=index == chosen,
            disabled=refusal,
            padding=(20, 16),
            hotkey=number,
            key=f"offer {number}",
            grow=1,
        )

    return Row([card(*it) for it in enumerate(cards)], gap=14, align="fill", grow=1)


def unlocks(campaign: Campaign, names: Sequence[str]) -> Span:
    outfits = {it.name for it in campaign.descent.outfits} if campaign.descent else set()
    return strong(in_words([f"the {it} outfit" if it in outfits else it for it in names]), theme.GOLD)
