import pytest

from game.engine.events import AttackRolled, Defended, Triggered
from game.formats.files import MAPS, FileError
from game.lessons import LessonRun, load_lesson

FOLDER = MAPS / "lessons"


def played(name):
    run = LessonRun(load_lesson(FOLDER / f"{name}.toml"))
    while run.beat:
        run.advance()
    return run.match


def events(match, kind):
    return [entry.event for entry in match.log if isinstance(entry.event, kind)]


@pytest.mark.parametrize(
    ("name", "blows", "fallen"),
    [
        ("1-actions", "brenna hits, miner misses, brenna hits", {"miner"}),
        ("2-threat", "miner hits, miner misses, tamsin hits", {"miner"}),
        ("3-flanking", "pip hits, brenna hits", {"orc"}),
        (
            "4-reach",
            "pikeman misses, gudrun hits, halvard hits, wolf misses, halvard hits",
            {"pikeman", "wolf"},
        ),
        ("5-reactions", "orc hits, miner hits, skeleton hits", set()),
        ("6-preparing", "brenna hits", {"skulker"}),
    ],
)
def test_what_happens_is_what_the_words_say(name, blows, fallen):
    match = played(name)
    seen = [f"{it.who} {'hits' if it.roll.success else 'misses'}" for it in events(match, AttackRolled)]
    assert ", ".join(seen) == blows
    assert {id for id, creature in match.state.creatures.items() if not creature.conscious} == fallen


def test_each_lesson_makes_its_point():
    flanked = events(played("3-flanking"), AttackRolled)[0].roll
    assert flanked.total - 2 < flanked.against <= flanked.total
    assert [it.roll.success for it in events(played("5-reactions"), Defended)] == [True, True]
    prepared = played("6-preparing")
    assert events(prepared, Triggered)
    assert prepared.state.order != prepared.setup.order


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("d20=12 d10=3", "d20=12", "step 4.dice: a d10 is rolled here"),
        ('"d20=8"', '"d20=8 d6=1"', "step 7.dice: d6=1 is never rolled"),
        ('"f5", "g5"', '"g5"', "step 3: is against the rules"),
        ('point = "card"', 'point = "cart"', "step 2.point: .*did you mean 'card'"),
        ('rule = "actions"', 'rule = "action"', "did you mean 'actions'"),
        ('["brenna", "miner"]', '["brenna"]', "order: must name each of brenna, miner once"),
        ('say = "She has nothing left to spend. Click End turn."', "", "step 6: is for the player to do"),
        ('point = "card"', 'answer = "block"', "Nothing has been asked"),
        ("version = 1", "version = 3", "from a newer game"),
    ],
)
def test_a_lesson_that_would_go_wrong_does_not_open(tmp_path, old, new, message):
    text = (FOLDER / "1-actions.toml").read_text(encoding="utf-8").replace(old, new)
    path = tmp_path / "mine.toml"
    path.write_text(text.replace("1-actions.tmx", (FOLDER / "1-actions.tmx").as_posix()), encoding="utf-8")
    with pytest.raises(FileError, match=message):
        load_lesson(path)


def test_a_players_own_content_does_not_break_the_games_lessons(data_folder):
    data_folder.mkdir()
    (data_folder / "mine.toml").write_text('[items]\nwarhammer = { damage = "3d4" }')
    assert played("1-actions").state.outcome.winner == "blue"
