import json
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import tiled
from game.engine.grid import Grid
from game.engine.resolve import opportunity
from game.engine.state import State
from game.formats.files import MAPS, FileError
from game.match import records
from game.match.match import Match, Side, Stances
from game.match.records.upgrades import VERSION
from game.match.records.writer import seal
from game.match.undoing import why_no_undo
from tests.engine.positions import random_answer, random_command, tricky_setup
from tests.match.records.skirmish import play, play_one, skirmish
from tests.sweeps import sweep

SAMPLE = Path(__file__).with_name("version-1.json")


def reloaded(match, folder):
    path = folder / "save.json"
    path.write_bytes(records.encode(match))
    return records.load(path)


def resealed(folder, change):
    body = json.loads(SAMPLE.read_bytes())["match"]
    change(body)
    path = folder / "changed.json"
    path.write_bytes(seal(json.dumps(body).encode()).replace(b'"version":%d' % VERSION, b'"version":1'))
    return path


@pytest.mark.parametrize("seed", sweep(range(1, 6), quick=1))
def test_a_battle_reloaded_at_every_command_and_question_ends_like_its_twin(seed, tmp_path):
    steady, restless = skirmish(seed, max_hp=3), skirmish(seed, max_hp=3)
    while steady.battle.waiting_for:
        play_one(steady)
        play_one(restless)
        restless = reloaded(restless, tmp_path)
        assert (restless.question, why_no_undo(restless)) == (steady.question, why_no_undo(steady))
    assert steady.state.outcome
    assert (restless.state, restless.log, restless.inputs) == (steady.state, steady.log, steady.inputs)


@pytest.mark.slow
@pytest.mark.parametrize("seed", sweep(range(6), quick=1))
def test_so_does_one_with_random_traits_zones_and_doors(seed, tmp_path):
    rng = Random(seed)
    setup = tricky_setup(rng)
    steady, restless = (Match(setup, seed, dict.fromkeys(setup.teams, Side(ai="recruit"))) for _ in range(2))
    while steady.battle.waiting_for and len(steady.inputs) < 30:
        if steady.question:
            answer = random_answer(rng, steady.question)
            steady.answer(answer)
            restless.answer(answer)
        elif not steady.battle.refusal(command := random_command(rng, steady.state)[0]):
            steady.send(command)
            restless.send(command)
        restless = reloaded(restless, tmp_path)
        assert restless.question == steady.question
    assert (restless.state, restless.log, restless.inputs) == (steady.state, steady.log, steady.inputs)


def test_what_surrounds_the_battle_is_kept(tmp_path):
    match = skirmish(
        -5,
        briefing="Hold “it”",
        secrecy=False,
        owners={"A": "Zoë"},
        score={"red": 2},
        summary="Hold",
        journey={"#": 2},
    )
    match.stances["A"] = Stances("matters", "ask")
    match.note("o", "Closing in")
    twin = reloaded(play(match, 3), tmp_path)
    for name in (
        "id",
        "title",
        "briefing",
        "sides",
        "secrecy",
        "owners",
        "stances",
        "score",
        "summary",
        "journey",
        "notes",
    ):
        assert getattr(twin, name) == getattr(match, name)


def test_a_save_after_rewinding_forgets_what_was_taken_back(tmp_path):
    match = play(skirmish(1), 20)
    records.encode(match)
    match.rewind(4)
    match.seed += 1
    assert reloaded(play(match, 20), tmp_path).log == match.log


def test_the_sample_of_version_1_opens_in_mid_question_and_plays_on():
    match = records.load(SAMPLE)
    assert match.question
    assert (match.state.round, [c.hp for c in match.state.creatures.values()]) == (4, [3, 12, 12, -2])
    assert play(match, 500).state.outcome


def test_a_record_replays_as_it_happened_after_a_rule_has_changed(monkeypatch):
    before = records.load(SAMPLE)
    monkeypatch.setattr(opportunity, "may_strike", lambda *_, **__: False)
    after, settled = records.load(SAMPLE), before.inputs[-1].at
    assert after.log[:settled] == before.log[:settled]
    assert (bool(before.question), after.question) == (True, None)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda body: body.update(weather="rain"), "unknown field `weather`"),
        (
            lambda body: body["snapshot"]["creatures"]["A"].update(morale=3),
            "unknown key 'morale' in Creature",
        ),
        (lambda body: body["sides"]["red"].update(mood=1), "unknown key 'mood' in Side"),
        (lambda body: body["events"][0][2].update(luck=1), "unknown key 'luck' in InitiativeRolled"),
        (lambda body: body["events"][0][3].update(weather="rain"), "unknown key 'weather' in State"),
        (lambda body: body["events"].append(["Sang", 0, {}, {}]), "unknown event 'Sang'"),
        (lambda body: body["inputs"][0]["command"].update(do="sing"), "unknown command 'sing'"),
        (lambda body: body["shared"].append(["Song", {}]), "unknown shared value 'Song'"),
    ],
)
def test_what_the_game_does_not_know_is_refused_by_name(change, cause, tmp_path):
    with pytest.raises(FileError, match=cause):
        records.load(resealed(tmp_path, change))


def test_scenery_is_the_map_until_that_changes_or_goes(tmp_path):
    shutil.copytree(MAPS / "tilesets", tmp_path / "tilesets")
    path = Path(shutil.copy(MAPS / "bridge.tmx", tmp_path))
    match = Match(State(tiled.load(path).grid, {}), 0, {}, map=path)
    assert path in reloaded(match, tmp_path).scenery().files
    other = replace(match, setup=State(Grid(("...",)), {}))
    assert reloaded(other, tmp_path).scenery().grid == Grid(("...",))
    path.unlink()
    assert reloaded(match, tmp_path).scenery().grid == match.setup.grid


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda raw: raw[: len(raw) // 2], "is damaged"),
        (lambda raw: raw.replace(b'"hp":14', b'"hp":41'), "changed since it was saved"),
        (lambda raw: raw.replace(b'"version":1', b'"version":99'), "from a newer game"),
        (lambda raw: b"", "is empty"),
        (lambda raw: b'{"type": "map"}', "is not a saved battle"),
        (lambda raw: raw[:40] + b"[" * 100_000, "is damaged"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_left_alone(spoil, cause, tmp_path):
    path, spoilt = tmp_path / "bad.json", spoil(SAMPLE.read_bytes())
    path.write_bytes(spoilt)
    with pytest.raises(FileError, match=f"bad.json: .*{cause}"):
        records.load(path)
    assert path.read_bytes() == spoilt


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_laid_out_again_by_an_editor_opens(encoding, tmp_path):
    path = tmp_path / "pretty.json"
    path.write_text(json.dumps(json.loads(SAMPLE.read_bytes()), indent=2), encoding, newline="\r\n")
    assert records.load(path).log == records.load(SAMPLE).log


def test_a_board_past_the_limit_is_refused(tmp_path):
    path = resealed(tmp_path, lambda body: body["setup"].update(grid={"rows": ["." * 257]}))
    with pytest.raises(FileError, match="256 squares a side"):
        records.load(path)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 10**6), st.integers(0, 30), st.binary(max_size=4))
def test_mutated_bytes_give_the_same_battle_or_a_plain_error(tmp_path_factory, place, cut, junk):
    raw, path = SAMPLE.read_bytes(), tmp_path_factory.getbasetemp() / "mutant.json"
    place %= len(raw)
    path.write_bytes(raw[:place] + junk + raw[place + cut :])
    try:
        match = records.load(path)
    except FileError:
        return
    assert match.log == records.load(SAMPLE).log


@pytest.mark.slow
@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.randoms(use_true_random=False), st.sampled_from([None, -1, 10**30, "x", [], {}, {"#": 999}, [[]]]))
def test_a_sealed_record_of_the_wrong_shape_opens_or_gives_a_plain_error(tmp_path_factory, chance, junk):
    def mutate(node):
        key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if isinstance(node[key], dict | list) and node[key] and chance.random() < 0.85:
            mutate(node[key])
        else:
            node[key] = junk

    try:
        assert records.load(resealed(tmp_path_factory.getbasetemp(), mutate)).setup.grid.width
    except FileError as error:
        assert "changed.json: " in str(error)
