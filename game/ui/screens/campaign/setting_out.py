"""What is settled before a party sets out: a run's terms, and who is playing."""

from collections.abc import Mapping, Sequence
from functools import partial

from game.campaign import descent, history
from game.campaign.descent_file import Difficulty, Outfit
from game.campaign.file import Campaign
from game.campaign.progress import Journey
from game.campaign.run import Run
from game.generator import Recipe
from game.generator.sharing import fresh_seed, read_code
from game.match.sharing import dealt, given
from game.ui.art import theme
from game.ui.hud.seeds import seed_row
from game.ui.screens.campaign.places import advancing
from game.ui.shell.screen import Host
from game.ui.widgets import (
    Clickable,
    Column,
    Dropdown,
    GridLayout,
    Icon,
    Label,
    Option,
    Row,
    Text,
    TextField,
    Widget,
    caption,
    choices,
)
from game.ui.widgets.scene import Callback
from game.ui.words.phrasing import counted, supplies, times


class RunTerms:
    """They begin as those of `again`, or else of the last run but with a new seed."""

    def __init__(self, app: Host, campaign: Campaign, again: Run | None) -> None:
        assert campaign.descent
        self._app, self._campaign, self._descent = app, campaign, campaign.descent
        runs = history.runs_of(campaign)
        self._wins, like = history.wins(runs), again or (runs[0].run if runs else None)
        difficulties, outfits = self._descent.difficulties, self._descent.outfits
        self._difficulty = next(
            (it for it in difficulties if like and it.name == like.difficulty), difficulties[0]
        )
        self._outfit = next(
            (it for it in outfits if like and it.name == like.outfit and it.wins <= self._wins), outfits[0]
        )
        self._typed = str(again.seed if again else fresh_seed())

    def lock_on(self, kind: str) -> str | None:
        return self._lock(self._descent.locked.get(kind, 0))

    def _lock(self, wins: int) -> str | None:
        more = "more run" if self._wins else "run"
        return f"Win {counted(wins - self._wins, more)} to unlock" if wins > self._wins else None

    def _seed(self) -> int:
        """Raises ValueError with words for the player."""
        recipe = read_code(self._typed, Recipe())
        if recipe != Recipe(recipe.seed):
            raise ValueError("That is the code of one battle. A run's seed is only a number.")
        return recipe.seed

    @property
    def problem(self) -> str | None:
        try:
            self._seed()
        except ValueError as mistake:
            return str(mistake)
        return None

    def begin(self, kinds: Sequence[str], players: dict[str, str]) -> Journey:
        return descent.begin(self._campaign, kinds, self._seed(), self._difficulty, self._outfit, players)

    def rows(self, on_submit: Callback) -> list[Widget | None]:
        outfits = [
            Option(
                it,
                it.name,
                self._lock(it.wins),
                self._contents(it),
                "ui/lock" if it.wins > self._wins else "",
            )
            for it in self._descent.outfits
        ]
        retype, problem = partial(setattr, self, "_typed"), self.problem
        return [
            caption("Difficulty"),
            *map(self._difficulty_card, self._descent.difficulties),
            Text("The dice are honest at every difficulty.", 14, theme.SECONDARY),
            caption("Outfit"),
            Dropdown(outfits, self._outfit, partial(setattr, self, "_outfit"), key="outfit"),
            Text(self._contents(self._outfit), 14, theme.SECONDARY),
            caption("The same seed is the same route"),
            seed_row(
                self._app,
                self._typed,
                retype,
                on_submit,
                lambda: retype(str(fresh_seed())),
                lambda: f"seed {self._seed()}",
                problem,
            ),
            Text(problem, 14, theme.PROVOCATION) if problem else None,
        ]

    def _difficulty_card(self, level: Difficulty) -> Widget:
        foes = f"Foes at {level.strength}% strength"
        if len({it.foes for it in self._descent.difficulties}) > 1:
            foes = f"{level.foes.title()}s at {level.strength}% strength"
        stock = self._stock(level, self._outfit)
        title = Row(
            [
                Label(level.name, 18, face="title", grow=1),
                Label(f"Score {level.score}%", 14, theme.GOLD, "bold"),
            ]
        )
        return Clickable(
            Column([title, Text(f"{foes}  ·  start with {stock}", 14, theme.SECONDARY)], gap=0),
            partial(setattr, self, "_difficulty", level),
            selected=level == self._difficulty,
            padding=(12, 6),
            key=f"difficulty {level.name}",
        )

    def _contents(self, outfit: Outfit) -> str:
        things = [
            times(self._campaign.catalogue.item(id).name, outfit.loot.count(id))
            for id in dict.fromkeys(outfit.loot)
        ]
        things += [advancing(outfit.advances, len(self._campaign.party))] if outfit.advances else []
        things.append(f"{self._stock(self._difficulty, outfit)} in all")
        return f"{outfit.text} {', '.join(things)}.".strip()

    def _stock(self, level: Difficulty, outfit: Outfit) -> str:
        return supplies(self._campaign.supplies + level.supplies + outfit.supplies)


class Players:
    """Heroes are dealt to seats, so that a seat can be renamed."""

    def __init__(self, most: int, before: Mapping[str, str]) -> None:
        """`before` says who played each hero last time, if several did."""
        seats = {name: str(seat) for seat, name in enumerate(sorted(set(before.values()))[:most], 1)}
        self._names = {str(seat): f"Player {seat}" for seat in range(1, most + 1)}
        self._names |= {seat: name for name, seat in seats.items()}
        self._count = max(1, len(seats))
        self._given = {kind: seats[name] for kind, name in before.items() if name in seats}

    @property
    def _seats(self) -> list[str]:
        return list(self._names)[: self._count]

    @property
    def problem(self) -> str | None:
        names = {self._names[seat].strip().casefold() for seat in self._seats} - {""}
        return "Give each player a name of their own." if len(names) < self._count else None

    def of(self, kinds: Sequence[str]) -> dict[str, str]:
        """Who plays each. Nobody is named if one person plays them all."""
        seats = dealt(kinds, self._seats, self._given)
        return {kind: self._names[seats[kind]].strip() for kind in kinds if self._count > 1}

    def rows(self) -> list[Widget | None]:
        if len(self._names) == 1:
            return []
        counts = [Option(int(seat), seat) for seat in self._names]
        fields = [
            TextField(
                self._names[it],
                partial(self._names.__setitem__, it),
                placeholder="Name",
                longest=16,
                key=f"name {it}",
            )
            for it in self._seats
        ]
        return [
            caption("Players at this keyboard"),
            choices(counts, self._count, self._seat),
            GridLayout(fields, columns=2 if self._count in (2, 4) else 3, gap=6) if self._count > 1 else None,
        ]

    def picker(self, kind: str, kinds: Sequence[str]) -> Widget | None:
        if self._count == 1:
            return None
        seats = dealt(kinds, self._seats, self._given)
        options = [Option(it, self._names[it]) for it in self._seats]
        choose = Dropdown(
            options,
            seats[kind],
            lambda seat: setattr(self, "_given", given(seats, kind, seat)),
            colour=theme.ALLY,
            px=14,
            key=f"player of {kind}",
            grow=1,
        )
        return Row([Icon("ui/player", 18, theme.ALLY), choose])

    def _seat(self, count: int) -> None:
        self._count, self._given = count, {}
