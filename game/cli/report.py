"""A simulation's progress and figures, for a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from game.cli.options import quoted
from game.simulation.simulation_stats import SPENT, Figures

_COLOURS = {"blue": "bright_blue", "red": "red", "green": "green", "gold": "yellow"}
_BAR, _MOST_ROWS = 40, 16


@contextmanager
def progress(battles: int) -> Iterator[Callable[[], None]]:
    console = Console(stderr=True)
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    # With no thread of its own, so that workers can be forked safely.
    bar = Progress(
        *columns, console=console, transient=True, auto_refresh=False, disable=not console.is_terminal
    )
    with bar:
        task, stride = bar.add_task("", total=battles), battles // 500 + 1
        yield lambda: bar.update(task, advance=1, refresh=bar.tasks[0].completed % stride == 0)


def show(title: str, figures: Figures, record: Path | None) -> None:
    console, battles = Console(markup=False, highlight=False, emoji=False), figures["battles"]
    if not battles:
        return
    noun = "battle" if battles == 1 else "battles"
    played = f"{battles:,} {noun} from seed {figures['seed']}"
    console.print(f"{title}: {played}, in {figures['seconds']:.1f} s\n", style="bold")
    block = "#" if console.options.ascii_only else "█"
    for table in (_wins(figures), _tolls(figures), _rounds(figures, block), _creatures(figures)):
        console.print(table, "")
    console.print("Left down: unconscious at the end of a battle that its team did not win.")
    endings = ", ".join(f"{how} {count}" for how, count in figures["endings"].items())
    thinking = figures["think_ms"]
    console.print(f"Endings: {endings}. Refused commands: {figures['refused']}.")
    console.print(f"Thinking for a turn: median {thinking['p50']:.1f} ms, p95 {thinking['p95']:.1f} ms.")
    if record:
        console.print(f"To watch it: fivefoot replay {quoted(record)}", soft_wrap=True)
    else:
        examples = ", ".join(f"{number} ({what})" for what, number in figures["examples"].items())
        team, toll = next(iter(figures["teams"].items()))
        picks = f"{toll['typical']} (typical), {toll['worst']} (the worst for {team})"
        console.print(f"To watch one, add --record N FILE. Try {picks}, {examples}.")


def _table(*headings: str) -> Table:
    """A heading that starts with > is of a column of numbers."""
    table = Table(box=None, pad_edge=False, header_style="dim")
    for heading in headings:
        table.add_column(heading.removeprefix(">"), justify="right" if heading[:1] == ">" else "left")
    return table


def _wins(figures: Figures) -> Table:
    table, battles = _table("team", "player", ">wins", ">rate", ">95% interval"), figures["battles"]
    for team, wins in figures["wins"].items():
        low, high = figures["intervals"][team]
        name, player = Text(team, _COLOURS[team]), figures["players"][team]
        table.add_row(name, player, str(wins), f"{wins / battles:.1%}", f"{low:.1%} to {high:.1%}")
    table.add_row("draws", "", str(figures["draws"]), f"{figures['draws'] / battles:.1%}")
    return table


def _tolls(figures: Figures) -> Table:
    table = _table("for", "the fight is", ">anyone dies", ">95% interval", ">or is left down")
    for team, it in figures["teams"].items():
        low, high = it["anyone_dies_interval"]
        chances = (
            f"{it['anyone_dies']:.1%}",
            f"{low:.1%} to {high:.1%}",
            f"{it['anyone_dies_or_is_left_down']:.1%}",
        )
        table.add_row(Text(team, _COLOURS[team]), it["verdict"], *chances)
    return table


def _rounds(figures: Figures, block: str) -> Table:
    table, rounds = _table(">rounds", ">battles", f"mean {figures['mean_rounds']:.1f}"), figures["rounds"]
    width = (max(rounds) - min(rounds)) // _MOST_ROWS + 1
    bins = [range(low, low + width) for low in range(min(rounds), max(rounds) + 1, width)]
    counts = [sum(rounds.get(length, 0) for length in lengths) for lengths in bins]
    for lengths, count in zip(bins, counts, strict=True):
        label = f"{lengths[0]}-{lengths[-1]}" if width > 1 else str(lengths[0])
        table.add_row(label, str(count), block * ceil(_BAR * count / max(counts)))
    return table


def _creatures(figures: Figures) -> Table:
    creatures = figures["creatures"].values()
    spent = [key for key in SPENT if any(it[key] for it in creatures)]
    headings = ["deals", "takes", "falls", "dies", "left\ndown", *spent]
    table = _table("in each battle", "team", *(f">{heading}" for heading in headings))
    for it in creatures:
        cells = [f"{it[key]:.1f}" for key in ("dealt", "taken")]
        cells += [f"{it[key]:.0%}" for key in ("falls", "dies", "left_down")]
        cells += [f"{it[key]:.2f}" if it[key] else "" for key in spent]
        table.add_row(it["name"], Text(it["team"], _COLOURS[it["team"]]), *cells)
    return table
