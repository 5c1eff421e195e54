from dataclasses import replace
from itertools import pairwise

import pytest

from game.campaign import advancement, battles, camp, descent, history, inventory, saves
from game.campaign.file import DESCENT, load_campaign
from game.campaign.run import Place, Reward
from game.engine.checks import Refusal
from game.engine.state import Outcome
from game.formats.files import FileError


@pytest.fixture(scope="module")
def campaign():
    return load_campaign(DESCENT)


def begin(campaign, seed=1, difficulty=1, outfit=0, **more):
    rules = campaign.descent
    return descent.begin(
        campaign, campaign.party, seed, rules.difficulties[difficulty], rules.outfits[outfit], **more
    )


def win(journey, killing=()):
    match = battles.engage(journey, battles.field_ahead(journey))
    for creature in match.state.creatures.values():
        if creature.sheet.kind in killing:
            creature.hp = -100
    match.state.outcome = Outcome("blue", "rout")
    assert battles.conclude(journey, match)
    while waiting := advancement.waiting(journey):
        advancement.choose(journey, waiting[0], advancement.offers(journey, waiting[0])[0])


def after_one_battle(campaign, killing=(), **more):
    journey = begin(campaign, **more)
    descent.go(journey, journey.run.ahead[0])
    win(journey, killing)
    return journey


def arrive(journey, kind):
    """At the first such stop on the route, wherever it really is."""
    run = journey.run
    place = replace(next(it for row in run.rows for it in row if it.kind == kind), lane=run.ahead[0].lane)
    journey.progress.run = replace(run, rows=(run.rows[0], (place,), *run.rows[2:]))
    descent.go(journey, place)
    return descent.offers(journey, place)


def finish(journey):
    while not journey.finished:
        descent.go(journey, place := journey.run.ahead[0])
        if place.recipe:
            win(journey)
        elif journey.run.pending:
            descent.accept(journey, None)
    return journey


@pytest.mark.parametrize("seed", range(12))
def test_every_way_down_has_seven_battles_and_can_end_with_a_camp_and_the_boss(campaign, seed):
    rows = begin(campaign, seed).run.rows
    themes = [{it.recipe.theme for it in row} for row in rows[::2]]
    assert themes == [{"forest"}] * 2 + [{"mine"}] * 3 + [{"crypt"}] * 2
    assert not any(it.recipe for row in rows[1::2] for it in row)
    assert [it.kind for it in rows[-1]] == ["boss"]
    for row, onward in pairwise(rows):
        assert {lane for it in row for lane in it.onward} == {it.lane for it in onward}
        assert {len(it.onward) for it in row} == {min(2, len(onward))}
    assert all("camp" in [rows[-2][lane].kind for lane in it.onward] for it in rows[-3])
    assert all(len({it.band for it in row}) == len(row) for row in rows[::2])


def test_a_seed_gives_the_same_route_at_any_difficulty_but_for_the_foes_strength(campaign):
    def outline(rows):
        return [(it.kind, it.onward, it.band, it.rewards) for row in rows for it in row]

    easy, hard = (begin(campaign, 5, level).run.rows for level in (0, 2))
    assert easy == begin(campaign, 5, 0).run.rows
    assert outline(easy) == outline(hard) != outline(begin(campaign, 6, 0).run.rows)
    assert easy[0][0].recipe.strength < hard[0][0].recipe.strength


def test_the_first_fight_varies(campaign):
    firsts = [begin(campaign, seed).run.rows[0][0].recipe for seed in range(20)]
    assert len({(it.band, it.layout) for it in firsts}) > 10


def test_only_a_place_that_the_way_leads_to_can_be_reached(campaign):
    journey = begin(campaign)
    with pytest.raises(Refusal):
        descent.go(journey, journey.run.rows[2][0])
    descent.go(journey, journey.run.ahead[0])
    assert journey.run.ahead == ()
    win(journey)
    with pytest.raises(Refusal):
        descent.go(journey, journey.run.rows[1][2])


def test_a_victory_pays_what_the_route_showed(campaign):
    journey = begin(campaign)
    place = next(it for it in journey.run.ahead if it.rewards[0].loot)
    before = journey.progress.supplies
    descent.go(journey, place)
    win(journey)
    (pay,), progress = place.rewards, journey.progress
    assert (progress.supplies - before, progress.loot) == (pay.supplies, pay.loot)
    assert [len(hero.sheet.advances) for hero in progress.party] == [1] * 4


def test_a_defeat_ends_the_run(campaign):
    journey = begin(campaign)
    descent.go(journey, journey.run.ahead[0])
    match = battles.engage(journey, battles.field_ahead(journey))
    match.state.outcome = Outcome("red", "rout")
    assert not battles.conclude(journey, match)
    assert (journey.finished, journey.run.fate, journey.run.ahead, journey.run.score) == (True, "lost", (), 0)
    assert journey.run.deeds[-1].text.startswith("Beaten by")


def test_the_dead_stay_dead_until_a_recruit_takes_the_place_and_its_player(campaign):
    players = dict(zip(campaign.party, ("Ann", "Bo", "Cy", "Di"), strict=True))
    journey = after_one_battle(campaign, killing=["rogue"], players=players)
    progress = journey.progress
    assert (progress.dead, journey.reserves, "Pip died here." in journey.run.deeds[0].text) == (
        ("rogue",),
        [],
        True,
    )
    assert list(progress.people.values()) == ["Ann", "Cy", "Di"]
    first, second, _ = arrive(journey, "recruit")
    assert {first.recruit, second.recruit}.isdisjoint(campaign.party)
    descent.accept(journey, first)
    assert (progress.people[first.recruit], progress.owed) == ("Bo", (first.recruit,))
    descent.go(journey, journey.run.ahead[0])
    match = battles.engage(journey, battles.field_ahead(journey))
    assert list(match.owners.values()) == ["Ann", "Cy", "Di", "Bo"]
    assert {match.stances_of(id).reaction for id in match.owners} == {"matters"}


def test_a_full_party_must_send_someone_home_who_leaves_only_what_was_found(campaign):
    journey = after_one_battle(campaign)
    progress, flail = journey.progress, campaign.catalogue.item("flail")
    progress.loot = (flail,)
    inventory.hand_over(progress, flail, None, "guardian")
    offer = arrive(journey, "recruit")[0]
    with pytest.raises(Refusal):
        descent.accept(journey, offer)
    descent.accept(journey, offer, progress.hero("guardian"))
    assert ([hero.id for hero in progress.party], progress.loot) == (
        ["rogue", "mage", "cleric", offer.recruit],
        (flail,),
    )
    later = Place("recruit", 0, rewards=(Reward(recruit="guardian"),))
    assert descent.offers(journey, later) == []


def test_one_who_goes_home_leaves_found_things_that_are_like_its_own(campaign):
    journey = after_one_battle(campaign)
    progress = journey.progress
    progress.loot = spare = progress.hero("guardian").hands[:1] * 2
    for item in spare:
        inventory.hand_over(progress, item, None, "guardian")
    descent.accept(journey, arrive(journey, "recruit")[0], progress.hero("guardian"))
    assert progress.loot == spare


def test_a_lone_heros_replacement_catches_up(campaign):
    journey = after_one_battle(replace(campaign, party=("mage",)))
    offer = arrive(journey, "recruit")[0]
    descent.accept(journey, offer, journey.progress.hero("mage"))
    assert journey.progress.owed == (offer.recruit,)


def test_a_stop_gives_one_thing_once(campaign):
    journey = after_one_battle(campaign)
    before, (food, kit, _) = journey.progress.supplies, arrive(journey, "cache")
    with pytest.raises(Refusal):
        descent.accept(journey, Reward(99))
    descent.accept(journey, food)
    with pytest.raises(Refusal):
        descent.accept(journey, kit)
    assert journey.progress.supplies == before + 3


def test_a_shrine_restores_one_hero_whole(campaign):
    journey = after_one_battle(campaign)
    whole = journey.progress.hero("mage")
    hurt = replace(
        whole,
        hp=-2,
        slots=(0, 0),
        wounded=("head",),
        disabled=("legs",),
        weavestrain=1,
        prone=True,
        stable=True,
    )
    inventory.update(journey.progress, hurt)
    offer = arrive(journey, "shrine")[-1]
    assert descent.takers(journey, offer) == [hurt]
    descent.accept(journey, offer, hurt)
    assert journey.progress.hero("mage") == whole


def test_a_pact_does_not_put_a_hero_behind_in_the_queue_to_advance(campaign):
    journey = after_one_battle(campaign)
    offer = arrive(journey, "shrine")[0]
    hero = descent.takers(journey, offer)[0]
    descent.accept(journey, offer, hero)
    hero = journey.progress.hero(hero.id)
    assert (hero.sheet.advances[-1], advancement.growth(journey, hero)) == (offer.pact, 1)


def test_a_long_rest_needs_a_camp_and_holds_until_the_next_battle_is_fought(campaign):
    def refused():
        inventory.update(journey.progress, replace(journey.progress.party[0], hp=1))
        return [bool(camp.refusal(journey, rest)) for rest in camp.rests(journey)]

    journey = after_one_battle(campaign)
    assert refused() == [False, True]
    arrive(journey, "camp")
    assert refused() == [False, False]
    descent.go(journey, journey.run.ahead[0])
    assert refused() == [False, False]
    win(journey)
    assert refused() == [False, True]


def test_loading_rerolls_neither_the_offers_nor_the_battle(campaign):
    def future(journey):
        offers = [advancement.offers(journey, hero) for hero in journey.progress.party]
        match = battles.engage(journey, battles.field_ahead(journey))
        return offers, match.seed, match.setup, journey.run

    journey = begin(campaign, 9, outfit=1)
    descent.go(journey, journey.run.ahead[1])
    saves.save(journey)
    assert future(saves.load(saves.path_of(journey.progress))) == future(journey)


@pytest.mark.slow
def test_a_win_is_scored_kept_and_counted_once_whatever_its_branches(campaign):
    journey = finish(begin(campaign, 3))
    run = journey.run
    assert (run.fate, len(run.deeds), journey.progress.won) == ("won", 13, 7)
    assert run.score == sum(deed.points for deed in run.deeds) * 3 // 2 > 2000
    saves.save(journey)
    journey.progress.id = "branch"
    saves.save(journey)
    descent.abandon(other := begin(campaign, 4))
    saves.save(other)
    runs = history.runs_of(campaign)
    assert (sorted(it.run.seed for it in runs), history.wins(runs)) == ([3, 3, 4], 1)
    assert history.unlocked_by(campaign, 1) == ["Gudrun", "Drilled"]


OWN = """
title = "Cellar"
party = ["guardian"]
[descent]
stages = [{ name = "Down", theme = "Mine", battles = 2 }]
"""


def test_a_players_own_short_descent_can_be_won(tmp_path):
    (path := tmp_path / "own.toml").write_text(OWN)
    assert finish(begin(load_campaign(path), difficulty=0)).progress.won == 2


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"Mine"', '"mines"', r"descent.stages\[1\].theme: .*did you mean 'mine'"),
        ("battles = 2", "battles = 1", "from 2 to 7 battles"),
        ("battles = 2", "battles = 2, treasure = ['bite']", "natural weapon"),
        ("battles = 2", "battles = 2, sundries = ['pie']", "sundries: unknown item 'pie'"),
        ("[descent]", "[descent]\nlocked = { guardian = 1 }", "cannot be locked"),
        ("[descent]", "[descent]\nlocked = { wolf = 1 }", "unknown hero"),
        ("[descent]", "[descent]\ndifficulties = []", "difficulties: needs from 1"),
        ("[descent]", "[descent]\noutfits = [{ name = 'A', wins = 1 }]", "must need no wins"),
        ("[descent]", "battles = [{ map = 'bridge' }]\n[descent]", "both battles and a descent"),
    ],
)
def test_a_mistake_in_a_descent_is_named(tmp_path, old, new, words):
    (path := tmp_path / "own.toml").write_text(OWN.replace(old, new))
    with pytest.raises(FileError, match=words):
        load_campaign(path)


def test_a_run_waits_if_its_file_loses_its_descent(tmp_path):
    (path := tmp_path / "own.toml").write_text(OWN)
    saves.save(journey := begin(load_campaign(path), difficulty=0))
    path.write_text(OWN.split("[descent]")[0] + "battles = [{ map = 'bridge' }]")
    with pytest.raises(FileError, match="no longer has the descent"):
        saves.load(saves.path_of(journey.progress))
