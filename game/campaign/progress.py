"""How far a party has come, and what it has left."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from game import ai
from game.campaign.file import Campaign
from game.campaign.run import Run
from game.engine.creature import Creature
from game.engine.gear import Item
from game.match.match import new_id
from game.match.saves import branch_title
from game.match.sharing import dealt


@dataclass
class Progress:
    """It holds whole creatures and items, so a save outlives changes to the catalogue."""

    dice: int
    """Camp rolls and the seed of each battle come from here, so loading never rerolls."""
    party: tuple[Creature, ...]
    supplies: int
    foes: str = ai.USUAL
    """The AI level that plays them."""
    won: int = 0
    defeats: int = 0
    """At the battle ahead."""
    loot: tuple[Item, ...] = ()
    """What has not been shared out. It stays in camp."""
    dead: tuple[str, ...] = ()
    battle: str = ""
    """The id of the match under way, if one is."""
    id: str = field(default_factory=new_id)
    branch: int = 0
    """Tells it apart from the journey that it split off from, if it did."""
    owed: tuple[str, ...] = ()
    """A hero's id for each advance that it has yet to choose."""
    players: tuple[tuple[str, str], ...] = ()
    """Each hero's id with the person who plays it, if several share the party."""
    run: Run | None = None

    def hero(self, id: str) -> Creature:
        return next(hero for hero in self.party if hero.id == id)

    @property
    def people(self) -> dict[str, str]:
        """Who plays each hero. A newcomer goes to whoever has fewest."""
        ids, names = [hero.id for hero in self.party], [name for _, name in self.players] or ["You"]
        people = dealt(ids, names, dict(self.players))
        return {id: people[id] for id in ids}


@dataclass
class Journey:
    campaign: Campaign
    progress: Progress
    last_saved: Progress | None = field(default=None, compare=False)
    """What its file held when it was last read or written here."""

    @classmethod
    def begin(
        cls,
        campaign: Campaign,
        kinds: Sequence[str],
        seed: int,
        *,
        foes: str = ai.USUAL,
        players: Mapping[str, str] | None = None,
    ) -> "Journey":
        party, shared = tuple(fresh_hero(campaign, kind) for kind in kinds), tuple((players or {}).items())
        return cls(campaign, Progress(seed % 2**64, party, campaign.supplies, foes, players=shared))

    @property
    def run(self) -> Run:
        """Only for a journey that is a run."""
        assert self.progress.run
        return self.progress.run

    @property
    def length(self) -> int:
        return self.run.battles if self.progress.run else len(self.campaign.chapters)

    @property
    def title(self) -> str:
        return branch_title(self.campaign.title, self.progress.branch)

    @property
    def finished(self) -> bool:
        if self.progress.run:
            return bool(self.run.fate)
        return self.progress.won >= self.length and not self.progress.battle

    @property
    def cut_short(self) -> bool:
        """Whether the last battle that it fought has since been taken out of the campaign's file."""
        return self.progress.won + bool(self.progress.defeats) > self.length

    @property
    def reserves(self) -> list[str]:
        """Who could take a dead hero's place just now. On a run, only a recruit can."""
        progress = self.progress
        if progress.run or len(progress.party) >= len(self.campaign.party):
            return []
        taken = {*progress.dead, *(hero.id for hero in progress.party)}
        return [kind for kind in self.campaign.roster if kind not in taken]


def fresh_hero(campaign: Campaign, kind: str) -> Creature:
    return campaign.catalogue.creature(kind, kind, "blue", (0, 0))


def awake(hero: Creature) -> Creature:
    """As it will be once it is up, for numbers that are fit to compare."""
    return hero if hero.conscious else hero.changed(hp=1, prone=False, stable=False)


def recovered(hero: Creature) -> Creature:
    """What lasts from one battle to the next: HP, slots, items, wounds and Weavestrain."""

    def tidy(items: tuple[Item, ...]) -> tuple[Item, ...]:
        return tuple(replace(item, loaded=True, enchantment=None) for item in items)

    return replace(
        Creature.fresh(hero.id, hero.sheet, hero.team, (0, 0), hero.name),
        hp=hero.hp,
        hands=tidy(hero.hands),
        pack=tidy(hero.pack),
        slots=hero.slots,
        weavestrain=hero.weavestrain,
        wounded=hero.wounded,
        disabled=hero.disabled,
        prone=not hero.conscious,
        stable=not hero.conscious,
    )
