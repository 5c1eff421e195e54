import pytest

from game.engine.checks import Refusal
from game.engine.rulings import AddModifier
from game.match.typed_modifiers import modifiers_typed


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("+2 high ground, 3 rounds", ("high ground", 2, "attack", 3)),
        ("  + 2\xa0High Ground (3 Rounds).\n", ("High Ground", 2, "attack", 3)),
        ("high ground +2 for three rounds", ("high ground", 2, "attack", 3)),
        ("+2 high ground - 3 rds", ("high ground", 2, "attack", 3)),
        ("2 high ground 3r", ("high ground", 2, "attack", 3)),
        ("−2 AC, mud, 1 round", ("mud", -2, "ac", 1)),
        ("–1 to saves: cursed", ("cursed", -1, "saves", 0)),
        ("+1 to hit from bless for a minute", ("bless", 1, "attack", 10)),
        ("AC +4 cover", ("cover", 4, "ac", 0)),
        ("+2 cover AC 3 rounds", ("cover", 2, "ac", 3)),
        ("+2 rage (damage)", ("rage", 2, "damage", 0)),
        ("-2 shaken, all checks", ("shaken", -2, "checks", 0)),
        ("-2 on Reflex saves, this round", ("ruling", -2, "reflex", 1)),
        ("+1 will of iron", ("will of iron", 1, "attack", 0)),
        ("+2 hit and run", ("hit and run", 2, "attack", 0)),
        ("+2 {0} [b] %s 高地", ("{0} [b] %s 高地", 2, "attack", 0)),
    ],
)
def test_it_is_read_as_it_was_meant(text, meant):
    assert modifiers_typed("A", text) == [AddModifier("A", *meant)]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("+2 to attack and damage, rage", "attack damage"),
        ("rage: attack and damage +2", "attack damage"),
        ("+2 rage (hit/dmg)", "attack damage"),
        ("+2 attack, AC, and Reflex saves from rage", "attack ac reflex"),
        ("+2 rage, to hit & to damage rolls", "attack damage"),
    ],
)
def test_one_text_may_name_several_numbers(text, numbers):
    assert modifiers_typed("A", text) == [AddModifier("A", "rage", 2, on) for on in numbers.split()]


def test_what_the_text_names_comes_before_what_was_chosen():
    assert [modifiers_typed("A", text, "ac")[0].on for text in ("+2 cover", "+2 damage")] == ["ac", "damage"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *(
            (text, "one whole number")
            for text in ("", "luck", "+1d4 bless", "+1.5 luck", "+2 +3", "luck - 2")
        ),
        *((f"+2 luck{end}", "one duration") for end in (", 2 hours", ", 1.5 rounds", ", 3", " until dawn")),
        *((text, "is to attack, AC") for text in ("+2 to Stealth", "+10 ft speed", "+2 damage reduction")),
        ("+2 attack, damage rage", "in brackets"),
        ("+2 to attack and Stealth", "is to attack, AC"),
        ("+2 luck, 0 rounds", "a round at least"),
        ("+2 luck, 201 rounds", "0 to 200"),
        ("+100 luck", "−99 to 99"),
        ("+0 luck", "changes nothing"),
        ("+2 " + "x" * 41, "40 characters"),
        ("9" * 5000, "200 characters"),
    ],
    ids=lambda it: it[:24],
)
def test_what_might_be_misread_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        modifiers_typed("A", text)
