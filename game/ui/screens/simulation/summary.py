"""The verdict on an encounter, and the party's three chief figures."""

from game.engine.creature import Creature, Team
from game.engine.state import State
from game.simulation.simulation_stats import SPENT, Figures
from game.simulation.verdict import UNKNOWN
from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.screens.simulation.charts import IntervalBar
from game.ui.widgets import Box, Column, Label, Panel, Row, Spacer, Text, Widget, caption, plates
from game.ui.words.phrasing import capitalised, percent

DIES = "Dead when the battle ends. As in a campaign, winners who are still bleeding are saved."
LEFT_DOWN = (
    "Alive but unconscious at the end of a battle that its team did not win, and at the enemy's mercy."
)
_INTERVAL = "The band is the 95% interval: where the true chance probably lies. More battles narrow it."
_BOTS = "Bots play every side, from where they stand, and never surrender. People will do better or worse."
_COLOURS = {
    UNKNOWN: theme.SECONDARY,
    "easy": theme.SUCCESS,
    "dangerous": theme.PROVOCATION,
    "deadly": theme.ENEMY,
    "overwhelming": theme.ENEMY,
}


def summary(setup: State, figures: Figures, party: Team) -> Widget:
    members = [creature for creature in setup.creatures.values() if creature.team == party]
    tiles = _wins(figures, party), _deaths(figures, party), _spent(figures, party, members)
    boxes = [Box(tile, plates.INSET, padding=(14, 10), grow=1) for tile in tiles]
    return Panel(Row([_verdict(figures, party, members), *boxes], gap=12, align="fill"), height=178)


def _verdict(figures: Figures, party: Team, members: list[Creature]) -> Widget:
    toll, battles = figures["teams"][party], figures["battles"]
    words = "No battle has ended yet."
    if battles:
        wins = figures["wins"][party]
        words = f"{party.title()} won {wins:,} of {battles:,}. {_fates(figures, party, members)}"
    colour = _COLOURS.get(toll["verdict"], theme.GOLD)
    known = toll["verdict"] != UNKNOWN
    verdict = Label(capitalised(toll["verdict"]), 40 if known else 30, colour, "title", key="verdict")
    whose = Label(f"for {party.title()}", 22, theme.SECONDARY, "title", height=37) if known else None
    rows = [
        Row([verdict, whose], gap=10, align="end", height=50),
        Text(words, 16),
        Spacer(),
        Text(_BOTS, 13, theme.SECONDARY),
    ]
    return Column(rows, gap=2, grow=2.1, padding=(6, 0))


def _fates(figures: Figures, party: Team, members: list[Creature]) -> str:
    toll, creatures = figures["teams"][party], figures["creatures"]
    if not toll["anyone_falls"]:
        return "None of them ever fell."
    falls = f"Someone fell in {percent(toll['anyone_falls'])} of battles"
    if not toll["anyone_dies"]:
        return f"{falls}, but nobody died."
    likeliest = max(members, key=lambda it: creatures[it.id]["dies"])
    who = f", most often {likeliest.name[:30]}" if members[1:] else ""
    return f"{falls} and someone died in {percent(toll['anyone_dies'])}{who}."


def _chance(
    title: str,
    chance: float | None,
    interval: list[float],
    colour: Colour,
    remark: Widget,
    key: str,
    tip: str,
) -> Widget:
    low, high = interval
    number = Label("–" if chance is None else percent(chance), 40, colour, "title", key=key)
    span = (
        None
        if chance is None
        else Label(f"{low:.0%} to {high:.0%}", 15, theme.SECONDARY, align="end", grow=1)
    )
    bar = IntervalBar(chance, low, high, colour)
    return Column([caption(title), Row([number, span]), bar, Spacer(), remark], gap=2, tip=tip)


def _wins(figures: Figures, party: Team) -> Widget:
    battles, wins, draws = figures["battles"], figures["wins"][party], figures["draws"]
    rest = (
        f"Loses {percent((battles - wins - draws) / battles)}, draws {percent(draws / battles)}"
        if battles
        else ""
    )
    chance, colour = wins / battles if battles else None, theme.team_colour(party)
    remark = Label(rest, 14, theme.SECONDARY)
    return _chance(
        f"{party.title()} wins", chance, figures["intervals"][party], colour, remark, "wins", _INTERVAL
    )


def _deaths(figures: Figures, party: Team) -> Widget:
    toll, battles = figures["teams"][party], figures["battles"]
    rest = f"Dead or left down: {percent(toll['anyone_dies_or_is_left_down'])}" if battles else ""
    remark = Label(rest, 14, theme.SECONDARY, tip=f"Left down: {LEFT_DOWN[0].lower()}{LEFT_DOWN[1:]}")
    chance, title = toll["anyone_dies"] if battles else None, f"Anyone of {party.title()} dies"
    return _chance(
        title, chance, toll["anyone_dies_interval"], theme.TEXT, remark, "deaths", f"{DIES} {_INTERVAL}"
    )


def carried(creature: Creature, key: str) -> int:
    """How many of one of `SPENT` it starts with."""
    if key == "slots":
        return sum(creature.slots)
    return sum(f"{item.kind}s" == key for item in creature.hands + creature.pack)


def _spent(figures: Figures, party: Team, members: list[Creature]) -> Widget:
    def line(key: str) -> Widget:
        mean, most = figures["teams"][party][key], sum(carried(it, key) for it in members)
        number = f"{mean:.1f}" if figures["battles"] and (mean or most) else "–" if most else "none"
        parts = [
            Label("Spell slots" if key == "slots" else key.title(), 15, grow=1),
            Label(
                number, 22 if mean or most else 16, theme.REACTION if mean else theme.FAINT, "title", key=key
            ),
            Label(f"of {most}" if most else "", 14, theme.SECONDARY, width=40),
        ]
        return Row(parts, grow=1)

    tip = "The mean for one battle, out of what the party starts with."
    return Column([caption(f"{party.title()} spends"), *map(line, SPENT)], gap=2, tip=tip)
